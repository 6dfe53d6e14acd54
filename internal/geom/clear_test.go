package geom

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
)

// line draws a start and an aim, which is often along a cell's side.
func (d dice) line(s *scene, middle Vec3) (from, to Vec3) {
	from, to = d.near(middle, s.size/2), d.near(middle, s.size)
	if d.oneIn(4) {
		from.X = math.Round(from.X/s.cellSize)*s.cellSize + pick(d, 0, 0.001, -0.003, 0.003)
		to.X = from.X + pick(d, 0, 0.001, -0.004)
	}
	from.Y = components.Round(s.column(from.X, from.Z).floor)
	return from, to
}

func TestWhatIsClearIsSweptToItsEnd(t *testing.T) {
	whole, part := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		d := dice{t}
		s, middle := d.scene()
		for range 30 {
			d.change(s, middle)
			from, to := d.line(s, middle)
			meters := math.Hypot(to.X-from.X, to.Z-from.Z)
			if meters == 0 {
				continue
			}
			dirX, dirZ := (to.X-from.X)/meters, (to.Z-from.Z)/meters
			clear := s.Clear(from, dirX, dirZ, meters)
			switch clear {
			case 0:
				continue
			case meters:
				whole++
			default:
				part++
			}
			walk := Walk{From: from, ToX: to.X, ToZ: to.Z, MaxMeters: clear, Who: stranger, Careful: true}
			if got, want := (Leg{End: s.Floor(from.X+dirX*clear, from.Z+dirZ*clear)}), s.slowSweep(walk); got.End.Sub(
				want.End).Length() > 0.002 || want != (Leg{End: want.End}) {
				t.Fatalf("%+v\n got %+v\nwant %+v", walk, got, want)
			}
		}
	})
	if !t.Failed() && (whole == 0 || part == 0) {
		t.Errorf("%d lines were clear to their ends, and %d for a part", whole, part)
	}
}

func TestClearGroundEndsWhereALineThatGrazesClosedLandCouldBeRoundedOntoIt(t *testing.T) {
	s := level()
	s.claims[components.Chunk{}] = components.ClaimID{1}
	const slope = 0.0005
	if clear := s.Clear(Vec3{X: 0.5, Y: 1, Z: -0.003}, math.Sqrt(1-slope*slope), slope, 7); math.Abs(clear-2) > 0.01 {
		t.Errorf("%v m is clear", clear)
	}
}

func TestAScoutFailsOrAgreesWithTheGroundAndChangesNothing(t *testing.T) {
	outcomes := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		d := dice{t}
		s, middle := d.scene()
		scout := s.NewScout(pick(d, time.Microsecond, 20*time.Microsecond))
		for range 30 {
			d.change(s, middle)
			from, to := d.line(s, middle)
			walk := Walk{From: from, ToX: to.X, ToZ: to.Z, MaxMeters: d.between(0, 20), Who: stranger, Careful: d.oneIn(2)}
			work, tiles := s.Work(), len(s.tiles)
			scout.Begin()
			leg, clear, floor := scout.Sweep(walk), scout.Clear(from, 0.6, 0.8, 5), scout.Floor(from.X, from.Z)
			if s.Work() != work || len(s.tiles) != tiles {
				t.Fatal("the scout has changed the ground")
			}
			outcomes[scout.Failed()]++
			if want := s.Sweep(walk); !scout.Failed() &&
				(leg != want || clear != s.Clear(from, 0.6, 0.8, 5) || floor != s.Floor(from.X, from.Z)) {
				t.Fatalf("%+v\n got %+v, %v, %v\nwant %+v", walk, leg, clear, floor, want)
			}
		}
	})
	if !t.Failed() && len(outcomes) != 2 {
		t.Errorf("by whether it failed: %v", outcomes)
	}
}
