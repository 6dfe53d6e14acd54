package feed_test

import (
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func TestOrdersToThousandsKeepToAViewsBudgetAndTakeNobodyOutOfIt(t *testing.T) {
	const walkers, seconds = 5000, 4
	for name, crowd := range map[string]struct {
		gapMeters float64
		strolls   bool
	}{"strolling": {1, true}, "packed and strolling": {0.6, true}, "packed and at rest": {0.6, false}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := testworld.New(t)
			ada := r.Join("ada")
			design := shipped.Townsfolk
			if !crowd.strolls {
				design = ada.Design("Cart", 0.5, `"Components":{"movement":{"SpeedMetersPerSecond":1.4}}`)
			}
			ada.Crowd(walkers, func(i int) (x, z float64) {
				return crowd.gapMeters * float64(i%100-50), crowd.gapMeters*float64(i/100) + 2
			}, design)
			near, far := ada.WatchBinary(true), ada.WatchBinary(true)
			look(t, far, 0, -40, 4)
			frames(r, 40)
			all, budget := testworld.Within(0, 30, 120), r.World.Config.Transport.ViewBytesPerSecond
			places := []wire.RoutinePlace{{Place: *testworld.At(60, 60)}, {Place: *testworld.At(-60, 60)}}
			for _, order := range []wire.Action{
				&wire.MoveGroup{Members: all, Target: testworld.At(0, -60)},
				&wire.SetRoutine{Members: all, Places: places, Random: true},
				&wire.StopGroup{Members: all},
			} {
				near.Bytes, far.Bytes = 0, 0
				id := ada.Must(order).OrderID
				for second := 1; second <= seconds; second++ {
					frames(r, 10)
					for _, w := range []*testworld.Watcher{near, far} {
						if w.Bytes > (second+1)*budget { // a view may have saved up a second's worth
							t.Errorf("%T: %d bytes were sent in %d s", order, w.Bytes, second)
						}
						removed := 0
						for _, update := range testworld.News[*wire.WorldUpdate](w) {
							removed += len(update.Removed)
						}
						if removed > 0 {
							t.Errorf("%T: %d walkers left the view in second %d", order, removed, second)
						}
					}
				}
				for _, w := range []*testworld.Watcher{near, far} {
					w.AgreesSoFar()
					if seen := seenFollowing(w, id); seen < walkers {
						t.Errorf("%T: only %d are seen to obey", order, seen)
					}
				}
			}
		})
	}
}

func TestAnExactViewHasAWanderersNewHomeWhenItsOrderEnds(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	walker, w := ada.Build(shipped.Townsfolk, 70, 4), ada.WatchBinary(false)
	frames(r, 10)
	seen := func() components.Movement { return *w.View().Entities[walker].Components.Movement }
	home := seen().Home
	ada.Must(&wire.MoveGroup{Members: testworld.These(walker), Target: testworld.At(78, 12)})
	for range 150 {
		frames(r, 1)
		w.Agrees()
	}
	if m := seen(); m.Home == home || !m.Order.IsZero() {
		t.Errorf("it is seen with %+v", m)
	}
}

func seenFollowing(w *testworld.Watcher, order components.OrderID) (count int) {
	for _, seen := range w.View().Entities {
		if m := seen.Components.Movement; m != nil && m.Order == order {
			count++
		}
	}
	return count
}
