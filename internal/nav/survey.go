package nav

import (
	"math"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
)

const (
	// maxPoints and maxSurveyWork bound a survey. What it has not reached by then counts as solid.
	maxPoints     = 16_000
	maxSurveyWork = 60 * time.Millisecond
	// seedSteps is the spacing at which ground is looked for that no walk leads into, such as a shut room's.
	seedSteps = 4
	// latticeWork is what a survey takes beside its sweeps, unless the ground is all open.
	latticeWork = 150 * time.Microsecond
	none        = -1
)

// point is a place on the lattice at which a walker can stand. There may be several above each other.
type point struct {
	y     float64
	next  [4]int16 // by a clear step each way
	above int16    // another at the same place
	area  int16
	rise  rise
	x, z  uint8
	bare  bool // it is on the terrain, away from anything that could stop a walker. Its y has not been worked out.
}

// survey is a flood of a square's lattice, by sweeps of one step. Steps between bare points need none.
type survey struct {
	ground     *geom.Ground
	who        components.OwnerID
	x, z       float64 // the corner
	first      [lastPoint + 1][lastPoint + 1]int16
	points     []point
	diagonals  [][2]int16
	flooded    int
	spend      func(time.Duration) // may pause, and the ground may then change
	worked     time.Duration
	incomplete bool // some ground left memory meanwhile
}

// markBare starts a survey, and reports whether any of the square is not bare.
func (s *survey) markBare(square Square) (rough bool) {
	s.x, s.z = square.corner()
	s.first = [len(s.first)][len(s.first)]int16{}
	s.points, s.diagonals, s.flooded, s.worked, s.incomplete = s.points[:0], s.diagonals[:0], 0, 0, false
	for patch := range s.ground.Rough(square.Rect(), s.who) {
		rough = true
		from := func(meters float64) int { return max(int(math.Ceil(meters/stepMeters)), 0) }
		to := func(meters float64) int { return min(int(math.Floor(meters/stepMeters)), lastPoint) }
		for z, lastZ := from(patch.MinZ-s.z), to(patch.MaxZ-s.z); z <= lastZ; z++ {
			for x, lastX := from(patch.MinX-s.x), to(patch.MaxX-s.x); x <= lastX; x++ {
				s.first[z][x] = none
			}
		}
	}
	return rough
}

// linkBare makes the bare points, with the steps between them.
func (s *survey) linkBare() {
	for z := range s.first {
		for x := range s.first[z] {
			if s.first[z][x] == none {
				continue
			}
			s.first[z][x] = none
			i := s.add(x, z, point{bare: true})
			if x > 0 && s.first[z][x-1] != none {
				s.link(s.first[z][x-1], east, i)
			}
			if z > 0 && s.first[z-1][x] != none {
				s.link(s.first[z-1][x], north, i)
			}
		}
	}
}

func (s *survey) add(x, z int, p point) int16 {
	p.x, p.z, p.above, p.area, p.next = uint8(x), uint8(z), s.first[z][x], none, [4]int16{none, none, none, none}
	s.first[z][x], s.points = int16(len(s.points)), append(s.points, p)
	return s.first[z][x]
}

func (s *survey) link(from int16, heading int, to int16) {
	s.points[from].next[heading], s.points[to].next[opposite(heading)] = to, from
}

func (s *survey) floor(x, z int) geom.Vec3 {
	return s.ground.Floor(s.x+float64(x)*stepMeters, s.z+float64(z)*stepMeters)
}

func (s *survey) place(i int16) geom.Vec3 {
	p := &s.points[i]
	if p.bare {
		return s.floor(int(p.x), int(p.z))
	}
	return geom.Vec3{X: s.x + float64(p.x)*stepMeters, Y: p.y, Z: s.z + float64(p.z)*stepMeters}
}

// pointAt finds or makes the point at which a walker stands.
func (s *survey) pointAt(x, z int, y float64) int16 {
	for i := s.first[z][x]; i != none; i = s.points[i].above {
		if p := &s.points[i]; p.bare || math.Abs(p.y-y) < geom.Headroom/2 {
			return i
		}
	}
	return s.add(x, z, point{y: y, rise: riseOf(y - s.floor(x, z).Y)})
}

func (s *survey) spent() bool { return len(s.points) >= maxPoints || s.worked > maxSurveyWork }

func (s *survey) charge(groundWas time.Duration) {
	const ownWork = 100 * time.Nanosecond
	s.worked += s.ground.Work() - groundWas + ownWork
	s.spend(ownWork)
}

func (s *survey) walk(from geom.Vec3, x, z float64) (end geom.Vec3, clear bool) {
	defer s.charge(s.ground.Work())
	leg := s.ground.Sweep(geom.Walk{From: from, ToX: x, ToZ: z, MaxMeters: 1, Who: s.who, Careful: true})
	s.incomplete = s.incomplete || leg.Unknown
	return leg.End, !leg.Unknown && !leg.Cut && leg.Blocked.Reason == components.BlockNone
}

// step returns the point that a step leads to, if it can be walked both ways.
func (s *survey) step(i int16, dx, dz int) int16 {
	x, z := int(s.points[i].x)+dx, int(s.points[i].z)+dz
	if min(x, z) < 0 || max(x, z) > lastPoint || s.spent() {
		return none
	}
	from := s.place(i)
	end, clear := s.walk(from, from.X+float64(dx)*stepMeters, from.Z+float64(dz)*stepMeters)
	// A steep face can be walked down and not up.
	if clear && end.Y != from.Y && (s.points[i].rise != 0 || end.Y != s.floor(x, z).Y) {
		_, clear = s.walk(end, from.X, from.Z)
	}
	if !clear {
		return none
	}
	return s.pointAt(x, z, end.Y)
}

// flood takes every step from the points that are new.
func (s *survey) flood() {
	for ; s.flooded < len(s.points); s.flooded++ {
		i := int16(s.flooded)
		if p := &s.points[i]; p.next[east]|p.next[north]|p.next[west]|p.next[south] >= 0 {
			continue
		}
		for heading, h := range headings {
			if s.points[i].next[heading] != none {
				continue
			}
			if to := s.step(i, h.x, h.z); to != none && s.points[to].next[opposite(heading)] == none {
				s.link(i, heading, to)
			}
		}
		// A narrow way that runs aslant has no straight steps.
		for heading, h := range headings {
			turned := (heading + 1) % len(headings)
			if p := &s.points[i]; p.next[heading] == none && p.next[turned] == none {
				if to := s.step(i, h.x+headings[turned].x, h.z+headings[turned].z); to > i {
					s.diagonals = append(s.diagonals, [2]int16{i, to})
				}
			}
		}
	}
}

// seed floods from a place at some height above the terrain, if a walker could stand there.
func (s *survey) seed(x, z int, height rise) {
	for i := s.first[z][x]; i != none; i = s.points[i].above {
		if p := &s.points[i]; p.bare || max(p.rise-height, height-p.rise) < 10 {
			return
		}
	}
	if s.spent() {
		return
	}
	at, began := s.floor(x, z), s.ground.Work()
	at.Y += float64(height) / 10
	standing, free := s.ground.Surface(at, s.who)
	if s.charge(began); free {
		s.pointAt(x, z, standing.Y)
		s.flood()
	}
}

// seedTerrain floods from the ground floor of the border, and of a coarser lattice within it.
func (s *survey) seedTerrain() {
	for side := range headings {
		for along := range lastPoint + 1 {
			x, z := onSide(side, along)
			s.seed(x, z, 0)
		}
	}
	for z := seedSteps; z < lastPoint; z += seedSteps {
		for x := seedSteps; x < lastPoint; x += seedSteps {
			s.seed(x, z, 0)
		}
	}
}

func onSide(side, along int) (x, z int) {
	edge := 0
	if side == east || side == north {
		edge = lastPoint
	}
	if side == east || side == west {
		return edge, along
	}
	return along, edge
}
