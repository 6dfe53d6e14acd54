package systems

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

// plodder is the plain walker: it sweeps one step every tick, and remembers no leg.
type plodder struct {
	at      vec
	goal    components.Optional[vec]
	blocked components.Blocked
	meters  float64 // a tick
	who     components.OwnerID
}

func (p *plodder) next(ground Ground) Leg {
	return ground.Sweep(Walk{From: p.at, ToX: p.goal.Value.X, ToZ: p.goal.Value.Z, MaxMeters: p.meters, Who: p.who})
}

func (p *plodder) step(ground Ground) {
	if p.goal.Set {
		p.at = p.next(ground).End
	}
}

// look ends the walk as soon as the next step would go nowhere.
func (p *plodder) look(ground Ground) {
	if leg := p.next(ground); p.goal.Set && distance(leg.End, p.at) == 0 {
		if p.goal = (components.Optional[vec]{}); leg.Blocked.Reason != components.BlockNone {
			p.blocked = leg.Blocked
		}
	}
}

// A sweep's samples lie 0.1 m apart from its start. With these headings and speeds they are the same whole
// millimetres however a walk is cut up, so the two must agree exactly, even where a corner is grazed.
func TestWalkersEqualPlodders(t *testing.T) {
	stops := map[components.BlockReason]int{}
	rapid.Check(t, func(t *rapid.T) {
		w := newTown()
		plodders := make([]plodder, 4)
		for i := range plodders {
			speed := oneOf[float64](t, 2, 4, 6, 12)
			e := w.settler(oneOf(t, 0, roll(t, -60, 60)), oneOf(t, -32, roll(t, -60, 60)), speed, 0)
			plodders[i] = plodder{at: w.row(e).Position, meters: speed / components.TicksPerSecond, who: ownerOf(e)}
		}
		compare := func() {
			for i, e := range w.folk {
				p := &plodders[i]
				p.look(w.ground)
				// The height of one who rests is not kept up when the ground changes under it.
				is := w.present(e)
				if distance(is.Position, p.at) != 0 || is.Goal != p.goal || is.Blocked.Value != p.blocked ||
					is.Blocked.Set != (p.blocked != components.Blocked{}) || is.Target.Set != p.goal.Set {
					t.Fatalf("tick %d, walker %d:\n got %+v\nwant %+v", w.now, i, is, *p)
				}
				if standing, _ := w.ground.Surface(p.at, p.who); p.goal.Set && is.Position != standing {
					t.Fatalf("tick %d, walker %d is at %v, want %v", w.now, i, is.Position, standing)
				}
				stops[p.blocked.Reason]++
			}
			w.audit(t)
		}
		for range 18 {
			i := oneOf(t, 0, 1, 2, 3)
			switch p, kind := &plodders[i], roll(t, 0, 10); {
			case kind < 5:
				h := oneOf(t, vec{X: 1}, vec{X: 0.6, Z: 0.8}, vec{X: 0.8, Z: 0.6}, vec{X: 0.28, Z: 0.96})
				h = oneOf(t, h, h.Times(-1), vec{X: -h.Z, Z: h.X}, vec{X: h.Z, Z: -h.X})
				p.goal, p.blocked = components.Some(p.at.Add(h.Times(math.Round(roll(t, 0, 900))/10)).Rounded()),
					components.Blocked{}
				p.goal.Value.Y = 1
				w.Send(w.folk[i], p.goal.Value, w.now)
			case kind < 6:
				p.goal, p.blocked = components.Optional[vec]{}, components.Blocked{}
				w.Halt(w.folk[i], w.now)
			default:
				upheaval(t, w)(w)
			}
			compare()
			for range oneOf(t, 0, 1, 7, 25, 50) {
				for i := range plodders {
					plodders[i].step(w.ground)
				}
				w.run(1)
				compare()
			}
		}
	})
	if t.Log(stops); !t.Failed() && len(stops) != 4 {
		t.Errorf("want walks that arrive and that meet solids, closed land and the edge: %v", stops)
	}
}

func TestAWalkInTheOpenIsStraightAndSteady(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, speed := newTown(), roll(t, 1.4, 12)
		e := w.settler(roll(t, -40, 40), roll(t, -40, 40), speed, 0)
		from, goal, start := w.row(e).Position, vec{X: roll(t, -40, 40), Y: 1, Z: roll(t, -40, 40)}, w.now
		w.Send(e, goal, w.now)
		for meters := 0.0; meters < distance(from, goal)+0.01; {
			w.run(1)
			w.audit(t)
			meters = speed * (w.now - start).Seconds()
			if want := from.Add(goal.Sub(from).Times(min(1,
				meters/max(distance(from, goal), 1e-9)))); distance(w.present(e).Position, want) > 0.01 {
				t.Fatalf("after %d ticks it is at %v, want %v", w.now-start, w.present(e).Position, want)
			}
		}
		if is := w.present(e); is.Position != goal || is.Goal.Set || is.Blocked.Set || w.heard[0].moves > 16 {
			t.Fatalf("it ends as %+v after %d changes", is, w.heard[0].moves)
		}
	})
}

func TestTheOutcomeDoesNotDependOnTheSizeOfAnAdvance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		steady, hasty := newTown(), newTown()
		both := func(act func(*town)) { act(steady); act(hasty) }
		for i := range 5 {
			x, z, speed, radius := roll(t, -40, 40), oneOf(t, 0, roll(t, -40, 40)), oneOf(t, 1.4, roll(t, 0.1, 12)),
				float64(i%3)*roll(t, 1, 30)
			both(func(w *town) { w.settler(x, z, speed, radius) })
		}
		for range 16 {
			e, at := oneOf(t, steady.folk...), vec{X: roll(t, -80, 80), Z: oneOf(t, 0, roll(t, -80, 80))}
			switch kind := roll(t, 0, 12); {
			case kind < 4:
				both(func(w *town) { w.Send(e, at, w.now) })
			case kind < 5:
				both(func(w *town) { w.Halt(e, w.now) })
			case kind < 6:
				both(func(w *town) { w.toggle(w.unknown, components.Chunk{X: 1, Z: -1}) })
			case kind < 7:
				both(func(w *town) { w.asleep = !w.asleep; w.Rouse(e, w.now) })
			default:
				both(upheaval(t, steady))
			}
			steady.audit(t)
			n := oneOf[ticks](t, 0, 2, 10, 37, 100)
			for range n {
				steady.run(1)
				steady.audit(t)
			}
			hasty.run(n)
			hasty.audit(t)
			for i := range steady.folk {
				if steady.heard[i] != hasty.heard[i] {
					t.Fatalf("tick %d, walker %d:\nby ones %+v\nat once %+v", steady.now, i, steady.heard[i], hasty.heard[i])
				}
			}
		}
	})
}

func TestAWalkerWaitsForUnknownGround(t *testing.T) {
	w := newTown()
	w.unknown[components.Chunk{X: 2}] = true
	e := w.settler(0, 0, 4, 0)
	w.Send(e, vec{X: 40}, w.now)
	w.run(500)
	w.expect(t, e, 15.9, true)
	w.toggle(w.unknown, components.Chunk{X: 2})
	w.run(11)
	w.expect(t, e, 17.9, true)
}

func TestAStoredWalkMakesUpTheTimeSinceItsLegBegan(t *testing.T) {
	for name, waited := range map[string]bool{"under way": false, "sent while its ground was unknown": true} {
		t.Run(name, func(t *testing.T) {
			before, after := newTown(), newTown()
			before.unknown[components.Chunk{}] = waited
			before.Send(before.settler(0, 0, 4, 0), vec{X: 60}, before.now)
			after.now += 100
			after.unknown[components.Chunk{}] = true
			e := after.load(before.heard[0].saved)
			after.run(100)
			after.toggle(after.unknown, components.Chunk{})
			after.run(1)
			after.expect(t, e, 40.2, true)
		})
	}
}

func TestOddOrders(t *testing.T) {
	for name, c := range map[string]struct {
		speed, goalX, wantX float64
		underWay            bool
	}{
		"to where it stands":        {4, 0, 0, false},
		"to half a millimetre":      {4, 0.0005, 0.001, false},
		"with no speed":             {0, 10, 0, false},
		"at the least speed":        {math.SmallestNonzeroFloat64 * 20, 10, 0, true},
		"at a speed that overflows": {1e-20, 10, 0, true},
	} {
		t.Run(name, func(t *testing.T) {
			w := newTown()
			e := w.settler(0, 0, c.speed, 0)
			w.Send(e, vec{X: c.goalX}, w.now)
			w.run(100)
			w.expect(t, e, c.wantX, c.underWay)
		})
	}
}

func TestAWalkerFacesItsWay(t *testing.T) {
	w := newTown()
	for yaw, goal := range map[float64]vec{0: {Z: 5}, 90: {X: 5}, -135: {X: -5, Z: -5}} {
		e := w.settler(0, 0, 4, 0)
		if w.Send(e, goal, w.now); w.row(e).Yaw != yaw {
			t.Errorf("towards %v the yaw is %v", goal, w.row(e).Yaw)
		}
	}
}

func TestTheHostMayGiveOrdersDuringAPass(t *testing.T) {
	w := newTown()
	second, first := w.settler(0, 0, 4, 0), w.settler(0, 5, 4, 0)
	w.Send(first, vec{X: 2, Z: 5}, w.now)
	w.onMoved = func(ecs.Entity) {
		w.onMoved = nil
		w.Send(second, vec{X: 2}, w.now)
	}
	w.run(10)
	w.run(10)
	w.expect(t, second, 2, false)
}

func TestOneWhoLeavesIsForgotten(t *testing.T) {
	w := newTown()
	e := w.settler(0, 0, 4, 0)
	w.Send(e, vec{X: 20}, w.now)
	w.Leave(e)
	w.World.Destroy(e)
	if w.run(200); w.Walking() != 0 || w.Grid.Len() != 0 {
		t.Errorf("%d are walking and %d are in the grid", w.Walking(), w.Grid.Len())
	}
}
