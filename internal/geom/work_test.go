package geom

import (
	"testing"
	"time"

	"github.com/throng/throng/components"
)

// pile stands many things of 200 low slabs on one spot, from X 4 to 8.
func (s *scene) pile(things int, riseMeters float64) {
	solids := make([]Solid, 200)
	for i := range solids {
		solids[i] = block(4, 8, 0, 0.2)
	}
	shape := NewShape(solids)
	for i := range things {
		s.Add(Obstacle{Pose: NewPose(Vec3{Y: 1 + riseMeters*float64(i)}, 0), Shape: shape, Entity: components.EntityID{1}})
	}
}

// walkOn sweeps until it is not cut short, and returns the most work that one sweep took.
func (s *scene) walkOn(from Vec3, toX float64) (leg Leg, most time.Duration) {
	s.Surface(from, stranger) // the terrain is no part of it
	for leg = (Leg{End: from, Cut: true}); leg.Cut; {
		began := s.Work()
		leg = s.Sweep(Walk{From: leg.End, ToX: toX, ToZ: from.Z, MaxMeters: 32})
		most = max(most, s.Work()-began)
	}
	return leg, most
}

func TestAPileCostsASweepNoMoreHoweverHighAndIsSolidOnceItIsDense(t *testing.T) {
	for things, dense := range map[int]bool{1: false, 10: false, 20: true, 4000: true} {
		s := level()
		s.pile(things, 0)
		leg, most := s.walkOn(Vec3{X: 1, Y: 1, Z: 1}, 20)
		if stopped := leg.Blocked.Reason == components.BlockSolid && leg.End.X < 4; stopped != dense ||
			!dense && leg.End.X != 20 {
			t.Errorf("a walk over %d ends with %+v", things, leg)
		}
		out, mostOut := s.walkOn(Vec3{X: 6, Y: 1.2, Z: 1}, 20)
		if out.End != (Vec3{X: 20, Y: 1, Z: 1}) || max(most, mostOut) > 3*MaxPlaceWork*workTime {
			t.Errorf("a walk out of %d ends with %+v, and a sweep took up to %v", things, out, max(most, mostOut))
		}
		if _, free := s.Surface(Vec3{X: 6, Y: 1.2}, stranger); free == dense {
			t.Errorf("on %d there is room to stand: %v", things, free)
		}
	}
}

func TestATowersOtherFloorsCostNextToNothing(t *testing.T) {
	s := level()
	s.pile(300, 3)
	top := 1 + 3*299 + 0.2
	if leg, _ := s.walkOn(Vec3{X: 4, Y: top, Z: 1}, 8); leg.End != (Vec3{X: 8, Y: top, Z: 1}) {
		t.Errorf("a walk on the top floor ends with %+v", leg)
	}
	if got := s.Top(Vec3{X: 6, Y: top - 1}, components.EntityID{}); got != top-3 {
		t.Errorf("under the top floor is %v", got)
	}
	if leg, _ := s.walkOn(Vec3{X: 4, Y: top, Z: 1}, 12); leg.End != (Vec3{X: 12, Y: 1, Z: 1}) {
		t.Errorf("a walk off the top floor ends with %+v", leg)
	}
}

func TestEmptyingAPileTakesWorkInProportionToIt(t *testing.T) {
	s, shape := level(), NewShape([]Solid{block(1, 2, 0, 3)})
	var all []*Standing
	for range 4000 {
		all = append(all, s.Add(Obstacle{Pose: NewPose(Vec3{Y: 1, Z: 4}, 0), Shape: shape}))
	}
	began := s.Work()
	for _, o := range all {
		s.Remove(o)
	}
	if work := s.Work() - began; work > 4000*2*fileWork*workTime {
		t.Errorf("it took %v", work)
	}
	if leg, _ := s.walkOn(Vec3{Y: 1, Z: 4}, 5); leg.End.X != 5 {
		t.Errorf("a walk there ends with %+v", leg)
	}
}
