package codec

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
)

func sameAsGeneral(t interface{ Fatalf(string, ...any) }, row []byte) (quickly bool) {
	got, quickly := decodeQuickly(row)
	var want components.Entity
	if err := Decode(row, &want); quickly && (err != nil || !reflect.DeepEqual(got, want)) {
		t.Fatalf("%s\nread quickly is %+v\nand in general %+v, %v", row, got, want, err)
	}
	return quickly
}

func TestACrowdsRowIsReadQuicklyAndTheSameEvenIfDamaged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		length := rapid.Map(rapid.IntRange(-1e9, 1e9), func(mm int) float64 { return float64(mm) / 1000 })
		vector := func() components.Vec3 {
			return components.Vec3{X: length.Draw(t, "x"), Y: length.Draw(t, "y"), Z: length.Draw(t, "z")}
		}
		e := components.Entity{
			Identity: components.Identity{
				ID: components.EntityID{1}, Type: "character", Name: "Townsfolk", BlueprintID: components.BlueprintID{2},
				Persistence: components.PersistencePersistent,
			},
			Components: components.Set{
				Transform: &components.Transform{Position: vector(), Yaw: length.Draw(t, "yaw")},
				Visual:    &components.Visual{Key: "design", Scale: 1},
			},
		}
		if rapid.Bool().Draw(t, "walks") {
			e.Owner, e.Components.Movement = components.PlayerOwner(components.PlayerID{3}), &components.Movement{
				SpeedMetersPerSecond: 1.4, Target: components.Some(vector()),
				Since:              components.Ticks(rapid.IntRange(0, 1e11).Draw(t, "since")),
				WanderRadiusMeters: length.Draw(t, "radius"), Home: vector(),
			}
			if m := e.Components.Movement; rapid.Bool().Draw(t, "led") {
				m.Goal, m.Routed = components.Some(vector()), rapid.Bool().Draw(t, "routed")
				m.Order, m.Stop = components.OrderID{4}, rapid.IntRange(0, 127).Draw(t, "stop")
			}
		}
		row := AppendEntity(nil, &e, components.AllKinds)
		if !sameAsGeneral(t, row) {
			t.Fatalf("%s was left to the general decoder", row)
		}
		damage := rapid.SampledFrom([]byte(`09-.e,"\\} `+"\x00\xff")).Draw(t, "damage")
		for i, was := range row {
			row[i] = damage
			sameAsGeneral(t, row)
			row[i] = was
		}
	})
}

func TestADecoderLeavesNothingOfOneRowInTheNextAndAllocatesNothingForACrowd(t *testing.T) {
	hut := components.Entity{
		Identity: components.Identity{
			ID: components.EntityID{1}, Type: "building", Name: "Hut", BlueprintID: components.BlueprintID{2},
			Persistence: components.PersistencePersistent,
		},
		Components: components.Set{Transform: &components.Transform{}, Visual: &components.Visual{Key: "design", Scale: 1}},
	}
	walker, hurt := hut, hut
	walker.Name, walker.Components.Transform = "Townsfolk", &components.Transform{Yaw: 90}
	walker.Components.Movement = &components.Movement{SpeedMetersPerSecond: 1, Since: 7, Home: components.Vec3{X: 1}}
	hurt.Components.Health = &components.Health{Max: 5}
	var d Decoder
	for _, want := range []components.Entity{walker, hut, hurt, hut, walker} {
		got, reused, err := d.Entity(AppendEntity(nil, &want, components.AllKinds))
		if err != nil || reused != (want.Components.Health == nil) || !reflect.DeepEqual(*got, want) {
			t.Fatalf("got %+v, reused %t, %v; want %+v", got, reused, err, want)
		}
	}
	row := AppendEntity(nil, &walker, components.AllKinds)
	if n := testing.AllocsPerRun(100, func() { _, _, _ = d.Entity(row) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
