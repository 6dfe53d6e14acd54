package walk

import (
	"testing"
	"unsafe"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

func TestARowIsOneCacheLine(t *testing.T) {
	if size := unsafe.Sizeof(row{}); size != 64 {
		t.Errorf("a row is %d bytes", size)
	}
}

// anyState draws a state with any movement. Its lengths and times mostly fit a row.
func anyState(t *rapid.T) (s State) {
	fits := rapid.Bool().Draw(t, "fits")
	length := func() float64 {
		if fits || rapid.IntRange(0, 4).Draw(t, "whole") > 0 {
			return float64(rapid.Int32().Draw(t, "mm")) / 1000
		}
		return rapid.Float64().Draw(t, "metres")
	}
	span := func(most int64) components.Ticks {
		if !fits && rapid.IntRange(0, 4).Draw(t, "long") == 0 {
			most = 1 << 50
		}
		return components.Ticks(rapid.Int64Range(-most, most).Draw(t, "ticks"))
	}
	s.Movement = rapid.Make[components.Movement]().Draw(t, "movement")
	s.Since, s.aimX, s.aimZ = span(1<<60), length(), length()
	s.Home = components.Vec3{X: length(), Y: length(), Z: length()}
	s.Target.Value = components.Vec3{}
	if s.Target.Set {
		s.Target.Value, s.arrives = components.Vec3{X: length(), Y: length(), Z: length()}, s.Since+span(1<<31-1)
		s.over = s.arrives + span(1<<15-1)
	}
	for _, flag := range []*bool{&s.overshoots, &s.announced, &s.resuming, &s.heavy, &s.held, &s.stale} {
		*flag = rapid.Bool().Draw(t, "flag")
	}
	s.chunk, s.seed = rapid.Make[components.Chunk]().Draw(t, "chunk"), rapid.Uint32().Draw(t, "seed")
	s.blocked, s.who = rapid.Make[components.Blocked]().Draw(t, "blocked"), rapid.Make[components.OwnerID]().Draw(t, "who")
	return s
}

func TestAnyStateComesBackAsItWasPacked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		world := ecs.NewWorld()
		p := NewPacked(world)
		folk := []ecs.Entity{world.Create(p.Mask()), world.Create(p.Mask())}
		var want [2]State
		for i := range 6 {
			want[i%2] = anyState(t)
			p.Store(folk[i%2], want[i%2])
			for n, e := range folk {
				if got := p.Load(e); got != want[n] || p.Get(e) != got.Movement || p.Target(e) != got.Target {
					t.Fatalf("got  %+v\nwant %+v", got, want[n])
				}
			}
		}
		for _, e := range folk {
			p.Release(e)
		}
		if p.manners.Len() > 0 {
			t.Fatalf("%d manners are left", p.manners.Len())
		}
	})
}
