package compact_test

import (
	"bytes"
	"math"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/wire/compact"
)

type vec = components.Vec3

// sender makes one connection's messages as the feed does.
type sender struct {
	compact.Writer
	compact.Sections
	now   components.Ticks
	given map[int]*compact.Template
}

func newSender(grid compact.Grid, templates int, now components.Ticks) *sender {
	s := &sender{now: now, given: map[int]*compact.Template{}}
	s.Writer = compact.Writer{Grid: grid, Templates: compact.NewTemplates(0, templates)}
	s.NextMessage(now)
	return s
}

func (s *sender) message() []byte {
	whole := compact.Sections{Bytes: compact.AppendHead(nil, s.now)}
	for _, template := range s.Needs {
		if s.given[template.Number] != template {
			s.given[template.Number] = template
			s.Template(&whole, template)
		}
	}
	message := append(whole.Bytes, s.Bytes...)
	s.Sections, s.now = compact.Sections{}, s.now+2
	s.NextMessage(s.now)
	return message
}

func (s *sender) flatLand(plot compact.Plot) {
	heights := make([]int32, 289)
	for i := range heights {
		heights[i] = int32(plot.BaseMm)
	}
	s.BeginLand(&s.Sections, plot, heights, make([]components.BiomeType, 289), nil)
	s.End()
}

func apply(t rapid.TB, decoder *compact.Decoder, view *client.View, message []byte) []wire.Message {
	t.Helper()
	messages, err := decoder.Decode(message)
	for i := 0; err == nil && i < len(messages); i++ {
		err = view.Apply(messages[i])
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return messages
}

func anyMotion(t *rapid.T, now components.Ticks) (*components.Transform, *components.Movement) {
	meters := rapid.Map(rapid.Int64Range(-9e10, 9e10), func(mm int64) float64 { return float64(mm) / 1000 })
	place := rapid.Custom(func(t *rapid.T) vec {
		return vec{X: meters.Draw(t, "x"), Y: meters.Draw(t, "y"), Z: meters.Draw(t, "z")}
	})
	maybe := func(label string) (v components.Optional[vec]) {
		if rapid.Bool().Draw(t, "has "+label) {
			v = components.Some(place.Draw(t, label))
		}
		return v
	}
	transform := &components.Transform{Position: place.Draw(t, "position"), Yaw: meters.Draw(t, "yaw")}
	m := &components.Movement{
		SpeedMetersPerSecond: 1.4, Since: components.Ticks(rapid.Int64Range(0, int64(now)).Draw(t, "since")),
		Target: maybe("target"), Goal: maybe("goal"), Home: maybe("home").Value,
		Routed: rapid.Bool().Draw(t, "routed"), Flying: rapid.Bool().Draw(t, "flying"),
	}
	if m.Order[9] = rapid.ByteRange(0, 4).Draw(t, "order"); !m.Order.IsZero() {
		m.Stop = rapid.IntRange(0, 1000).Draw(t, "stop")
	}
	if rapid.Bool().Draw(t, "ends at its goal") {
		m.Target = m.Goal
	}
	if leg := m.Target.Value.Sub(transform.Position); rapid.Bool().Draw(t, "faces its way") {
		transform.Yaw = math.Floor(math.Atan2(leg.X, leg.Z)*180/math.Pi + 0.5)
	}
	if rapid.Bool().Draw(t, "blocked") {
		m.Blocked = components.Some(components.Blocked{
			Reason: components.BlockReason(rapid.IntRange(1, 5).Draw(t, "reason")),
			Entity: components.EntityID{7: rapid.Byte().Draw(t, "by")},
		})
	}
	return transform, m
}

func TestEntitiesAndMotionsComeBackExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		grid := compact.Grid{
			ChunkSizeMeters: rapid.IntRange(8, 128).Draw(t, "size"), ViewRadiusChunks: rapid.IntRange(1, 16).Draw(t, "radius"),
		}
		s := newSender(grid, rapid.IntRange(1, 3).Draw(t, "templates"),
			components.Ticks(rapid.Int64Range(0, 1<<40).Draw(t, "now")))
		plot := compact.Plot{Chunk: components.Chunk{X: rapid.Int32Range(-1e5, 1e5).Draw(t, "x"), Z: -3}, BaseMm: 4100}
		decoder, view := compact.NewDecoder(grid), new(client.View)
		s.flatLand(plot)
		for range 3 {
			docs := make([]components.Entity, 4)
			s.BeginPage(&s.Sections, plot)
			for i := range docs {
				d := &docs[i]
				d.ID = components.EntityID{0: rapid.Byte().Draw(t, "id"), 3: byte(i), 15: 1}
				d.Type, d.Name = "thing", rapid.StringOfN(rapid.RuneFrom([]rune(`a1,"é家`)), 0, 1000, -1).Draw(t, "name")
				d.BlueprintID[0] = rapid.ByteRange(0, 3).Draw(t, "design")
				switch d.Components.Transform, d.Components.Movement = anyMotion(t, s.now); rapid.IntRange(0, 4).Draw(t, "shape") {
				case 0:
					d.Components.Movement = nil
				case 1:
					d.Components.Transform.Position.X = 0.0005
				}
				s.Entity(uint32(300*i), d, compact.Full)
			}
			s.End()
			s.BeginLegs(&s.Sections, plot)
			for i := range docs {
				if set := &docs[i].Components; set.Movement != nil && rapid.Bool().Draw(t, "moves") {
					home := set.Movement.Home
					set.Transform, set.Movement = anyMotion(t, s.now)
					set.Movement.Home = home
					s.Leg(uint32(300*i), set.Transform, set.Movement, compact.Exact)
				}
			}
			s.End()
			apply(t, decoder, view, s.message())
			for _, want := range docs {
				got := view.Entities[want.ID]
				if got == nil || !bytes.Equal(codec.Append(nil, got.Entity), codec.Append(nil, want)) {
					t.Fatalf("got  %s\nwant %s", codec.Append(nil, got), codec.Append(nil, want))
				}
			}
			if len(view.Entities) != len(docs) {
				t.Fatalf("%d entities are in view", len(view.Entities))
			}
		}
	})
}

func TestARoughLegIsWithinAnEighthOfAMetreOnEachAxis(t *testing.T) {
	grid, plot := compact.Grid{ChunkSizeMeters: 32, ViewRadiusChunks: 4}, compact.Plot{BaseMm: 77}
	rapid.Check(t, func(t *rapid.T) {
		s, view := newSender(grid, 1, 900), new(client.View)
		doc := components.Entity{Identity: components.Identity{ID: components.EntityID{1}, Type: "thing"}}
		doc.Components.Transform, doc.Components.Movement = anyMotion(t, s.now)
		s.flatLand(plot)
		s.BeginPage(&s.Sections, plot)
		s.Entity(0, &doc, compact.Rough)
		s.End()
		apply(t, compact.NewDecoder(grid), view, s.message())
		got, want := view.Entities[doc.ID].Components, doc.Components
		start := got.Transform.Position.Sub(want.Transform.Position)
		end := got.Movement.Target.Value.Sub(want.Movement.Target.Value)
		most := 0.1251
		if !want.Movement.Target.Set || want.Movement.Flying {
			most = 0
		}
		for _, off := range []float64{start.X, start.Y, start.Z, end.X, end.Z} {
			if math.Abs(off) > most || got.Movement.Since != want.Movement.Since ||
				got.Movement.Target.Set != want.Movement.Target.Set || got.Movement.Order != want.Movement.Order ||
				most == 0 && got.Movement.Blocked != want.Movement.Blocked {
				t.Fatalf("got  %s\nwant %s", codec.Append(nil, got), codec.Append(nil, want))
			}
		}
	})
}

func TestLandComesBackExactly(t *testing.T) {
	grid := compact.Grid{ChunkSizeMeters: 32, ViewRadiusChunks: 4}
	rapid.Check(t, func(t *rapid.T) {
		heights := rapid.SliceOfN(rapid.Int32(), 289, 289).Draw(t, "heights")
		biomes := rapid.SliceOfN(rapid.SampledFrom([]components.BiomeType{0, 0, 0, 7}), 289, 289).Draw(t, "biomes")
		var want wire.Terrain
		for i := range heights {
			want.Heights, want.Biomes = append(want.Heights, float64(heights[i])/1000), append(want.Biomes, int(biomes[i]))
		}
		s := newSender(grid, 1, 0)
		s.BeginLand(&s.Sections, compact.Plot{BaseMm: int64(heights[9])}, heights, biomes, nil)
		s.End()
		got := apply(t, compact.NewDecoder(grid), new(client.View), s.message())[0].(*wire.ChunkSnapshot)
		if diff := cmp.Diff(want, got.Terrain); diff != "" {
			t.Fatal(diff)
		}
	})
}

// A field that is added to Movement goes with the rest of its gait. One added to Transform would be lost.
func TestAMotionHasAllOfATransform(t *testing.T) {
	if fields := reflect.TypeFor[components.Transform]().NumField(); fields != 2 {
		t.Errorf("a transform has %d fields: have Fits refuse one that uses the new ones", fields)
	}
}
