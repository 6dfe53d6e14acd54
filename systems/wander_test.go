package systems

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

func TestWanderersKeepAboutHomeAndOutOfSolids(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newTown()
		for range 12 {
			w.build(roll(t, -20, 20), roll(t, -20, 20), roll(t, 0, 360),
				vec{X: roll(t, 0.01, 2), Y: oneOf(t, 0.4, 0.8, 3), Z: roll(t, 1, 4)})
		}
		for range 4 {
			if at, free := w.ground.Surface(vec{X: roll(t, -20, 20), Z: roll(t, -20, 20)}, components.OwnerID{}); free &&
				at.Y == 1 {
				w.settler(at.X, at.Z, roll(t, 1, 12), roll(t, 0.5, 64))
			}
		}
		for range 300 {
			w.run(1)
			w.audit(t)
			for _, e := range w.folk {
				is := w.present(e)
				standing, free := w.ground.Surface(is.Position, components.OwnerID{})
				if !free || standing != is.Position || distance(is.Position, is.Home) > is.WanderRadiusMeters+0.01 ||
					is.Blocked.Set {
					t.Fatalf("tick %d: %+v, on a surface at %v, free: %t", w.now, is, standing.Y, free)
				}
			}
		}
	})
}

// The yard lies within one region, so that no leg is cut in two at a border.
func TestStrollsAreLongWhereThereIsRoomAndPausesAreShort(t *testing.T) {
	for name, c := range map[string]struct{ radius, yardHalf, leastMeters float64 }{
		"in the open": {12, 15, 3.998},
		"in a yard":   {15, 8, 3.998},
		"in a closet": {15, 2, 0.5},
		"on a tether": {1.5, 15, 0.5},
	} {
		t.Run(name, func(t *testing.T) {
			w := newTown()
			for _, side := range []float64{-c.yardHalf, c.yardHalf} {
				w.build(16+side, 16, 0, vec{X: 0.1, Y: 3, Z: 16})
				w.build(16, 16+side, 90, vec{X: 0.1, Y: 3, Z: 16})
			}
			const folk = 20
			legs, short, ends := 0, 0, map[vec]bool{}
			w.onMoved = func(e ecs.Entity) {
				row := w.row(e)
				if legs, ends[row.Target.Value] = legs+1, true; !row.Target.Set ||
					distance(row.Position, row.Target.Value) < c.leastMeters {
					short++
				}
			}
			for range folk {
				w.settler(16, 16, 1.4, c.radius)
			}
			w.run(100)
			var was [folk]vec
			var still [folk]int
			for range 2000 {
				w.run(1)
				for i, e := range w.folk {
					if at := w.present(e).Position; at != was[i] {
						was[i], still[i] = at, 0
					} else if still[i]++; still[i] > components.TicksPerSecond {
						t.Fatalf("walker %d has stood at %v for over a second", i, at)
					}
				}
			}
			if short > 0 || legs < 10*folk || len(ends) < legs*9/10 {
				t.Errorf("of %d legs to %d places, %d are under %v m", legs, len(ends), short, c.leastMeters)
			}
		})
	}
}

func TestAWandererSleepsAndMovesHome(t *testing.T) {
	w := newTown()
	e := w.settler(0, 0, 4, 8)
	w.run(200)
	if w.heard[0].saved != (state{}) {
		t.Fatalf("a stroll was promised: %+v", w.heard[0].saved)
	}
	w.asleep = true
	w.run(200)
	rested := w.heard[0]
	if rested.shown.Target.Set || rested.saved != rested.shown {
		t.Fatalf("asleep, it is not saved at rest: %+v", rested)
	}
	w.asleep = false
	if w.run(200); w.heard[0] != rested {
		t.Fatalf("it stirred before it was roused: %+v", w.heard[0])
	}
	w.Rouse(e, w.now)
	if w.run(100); w.heard[0] == rested {
		t.Fatal("it was roused and has not moved")
	}
	goal := vec{X: 50, Y: 1}
	w.Send(e, goal, w.now)
	w.run(1000)
	if is := w.present(e); is.Home != goal || is.Position == goal || distance(is.Position, goal) > 8.01 {
		t.Fatalf("it does not stroll about where it was sent: %+v", is)
	}
}

func TestAWandererDoesNotStepOffARoof(t *testing.T) {
	w := newTown()
	w.build(0, 0, 20, vec{X: 5, Y: 3, Z: 5})
	e := w.load(state{
		components.Transform{Position: vec{Y: 4}}, components.Movement{SpeedMetersPerSecond: 4, WanderRadiusMeters: 16},
	})
	for range 2000 {
		if w.run(1); w.present(e).Position.Y != 4 {
			t.Fatalf("it is at %v", w.present(e).Position)
		}
	}
	w.demolish(0)
	if w.run(100); w.present(e).Position.Y != 1 {
		t.Fatalf("with the roof gone it is at %v", w.present(e).Position)
	}
}

func TestASteadyAdvanceAllocatesNothing(t *testing.T) {
	w := newTown()
	for i := range 200 {
		x, z := float64(i%20*4-40), float64(i/20*8-40)
		if w.settler(x, z, 4, 16); i%5 == 0 {
			w.build(x+2, z+4, float64(i), vec{X: 1, Y: 3, Z: 2})
		}
	}
	w.run(10_000) // the grid's chunks grow to their crowds
	moves := w.heard[0].moves
	// AllocsPerRun rounds down, which forgives a chunk that meets its largest crowd yet, and nothing done for each leg.
	if n := testing.AllocsPerRun(200, func() { w.run(1); w.run(9) }); n != 0 || w.heard[0].moves == moves {
		t.Errorf("%v allocations in ten ticks; the first walker set off %d times", n, w.heard[0].moves-moves)
	}
}
