package grid

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/ecs"
)

func TestTheVectorScanEqualsThePlainOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		now := rapid.Int64Range(0, 1<<60).Draw(t, "now")
		place, speed := rapid.Float32Range(-8, 40), rapid.Float32Range(-1, 1)
		end := rapid.OneOf(rapid.Int64Range(now-20, now+20), rapid.Int64())
		w := ecs.NewWorld()
		var r rows
		for range rapid.IntRange(1, 40).Draw(t, "rows") {
			r.set(r.push(w.Create(0)), path{
				place.Draw(t, "x"), place.Draw(t, "z"), speed.Draw(t, "vx"), speed.Draw(t, "vz"), end.Draw(t, "end"),
			})
			if len(r.entities) > 1 && rapid.IntRange(0, 3).Draw(t, "removes") == 0 {
				r.remove(rapid.Uint32Max(uint32(len(r.entities)-1)).Draw(t, "row"))
			}
		}
		radiusSquared := rapid.OneOf(rapid.Float32Range(0, 900), rapid.Just(float32(math.Inf(1)))).Draw(t, "radius squared")
		q, room := circle{place.Draw(t, "x"), place.Draw(t, "z"), radiusSquared}, len(r.blocks)*blockRows
		want := make([]ecs.Entity, room)
		want = want[:scanPlainly(want, r.entities[:room], r.blocks, q, now)]
		if got := r.within(nil, q, now); !slices.Equal(got, want) {
			t.Fatalf("found %v, want %v", got, want)
		}
		if math.IsInf(float64(radiusSquared), 1) && !slices.Equal(want, r.entities) {
			t.Fatalf("a boundless circle found %v of %v", want, r.entities)
		}
	})
}
