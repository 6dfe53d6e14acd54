package world_test

import (
	"testing"

	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func TestFallsThatAreAimedAnewLeaveNoTimersBehind(t *testing.T) {
	const things, seconds = 200, 20
	r := testworld.New(t)
	p := r.Join("pat")
	p.Stand(1100, 1100)
	floor := p.Machine(1104, 1104, "")
	feather := p.Design("Feather", 0.5, `"Components":{"physics":{"Gravity":0.1}}`)
	ids := many(p, things, func(int) wire.Action {
		return &wire.SpawnBlueprint{BlueprintID: feather, At: &wire.Place{X: 1104, Y: new(50.0), Z: 1104}}
	})
	p.Run(floor, `local on schedule.every(0.1, function() on = not on world.setPart("box", {hidden = on}) end)`)
	most, floors := 0, map[float64]bool{}
	for range seconds * 20 {
		r.Step(1)
		e, _ := r.World.Lookup(ids[0])
		most, floors[r.World.Physics.Get(e).Fall.Value.ToY] = max(most, r.World.Timers()), true
	}
	if len(floors) < 2 {
		t.Fatalf("the falls were never aimed anew: %v", floors)
	}
	if most > 2*things+1100 {
		t.Errorf("%d things that fall had %d timers", things, most)
	}
	for _, id := range ids {
		p.AtRest(id)
	}
}
