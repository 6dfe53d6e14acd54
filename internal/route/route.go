// Package route finds a way round obstacles, a little at a time. It knows the ground only by asking it for sweeps, so
// a route obeys the rules of walking without repeating them.
//
// The search is a weighted A* over a lattice laid from the start. It takes strides across open ground, and short
// steps near whatever has stopped it, which is how it finds a doorway. A place is a lattice point and a storey.
package route

import (
	"math"
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/schedule"
)

const (
	// MaxMeters is how far away a goal may be.
	MaxMeters = 256
	// DetourMeters is how far a route may stray from the rectangle between its ends.
	DetourMeters = 96

	stepMeters   = 0.5
	strideSteps  = 4
	storeyMeters = 1.5
	// greed is the weight of the distance left. It trades a slightly longer route for a much shorter search.
	greed = 1.4
	// maxPlaces bounds a search's memory, and maxIdle how long it goes on getting no nearer to a goal where nobody
	// could stand.
	maxPlaces = 120_000
	maxIdle   = 1500
	// maxWork is how long a search goes on in all. Only among piles of things is it met before maxPlaces.
	maxWork = 3 * time.Second
	// walkWork is what the search itself takes for each walk that it tries.
	walkWork = 300 * time.Nanosecond
	// maxSweepsPerWalk is how often a walk goes on after being cut short, before it counts as hindered.
	maxSweepsPerWalk = 3
	// maxLineMeters keeps each straight line within one leg, which is then swept just as it was here.
	maxLineMeters = 24
)

// Ground judges walks.
type Ground interface {
	Sweep(geom.Walk) geom.Leg
	Surface(at geom.Vec3, who components.OwnerID) (standing geom.Vec3, free bool)
	Work() time.Duration
}

// Trip is what is asked for.
type Trip struct {
	From, To geom.Vec3
	Level    bool // To.Y says which storey
	Who      components.OwnerID
	Doors    geom.Doors // or nil, to take them as they stand
}

// Area returns the ground that a search may use.
func (t *Trip) Area() geom.Rect { return geom.Between(t.From, t.To).Grown(DetourMeters) }

type key struct{ x, z, storey int16 }

type place struct {
	key
	at       geom.Vec3
	meters   float64
	parent   int32
	patience int8 // how many more short steps may follow with nothing in the way
	done     bool
}

// Search is a search under way.
type Search struct {
	Trip
	ground  Ground
	places  []place
	index   map[key]int32
	open    schedule.Queue[int64, int32]
	nearest int32
	idle    int
	doomed  bool
	fan     fan
	spent   time.Duration
	// OwnWork is the work that it has done beside the ground's.
	OwnWork time.Duration

	path, via []geom.Vec3 // what is left to straighten, and what has been
	reach     int         // how far along path a straight line is known to go
	// Found says, once the search is over, whether it reached the goal.
	Found bool
}

// New starts a search.
func New(ground Ground, trip Trip) *Search {
	s := &Search{Trip: trip, ground: ground, index: map[key]int32{}}
	_, free := ground.Surface(trip.To, trip.Who)
	s.doomed = !free
	s.visit(place{at: trip.From, parent: -1})
	return s
}

// Run goes on for some work, and at most one walk more. When it is over, it returns the points to walk through: to the
// goal, or else to the nearest place that can be reached.
func (s *Search) Run(work time.Duration) (via []geom.Vec3, over bool) {
	began := s.work()
	for s.work()-began < work && len(s.path) != 1 {
		switch {
		case s.path != nil:
			s.straighten()
		case s.fan.steps > 0:
			s.spread()
		default:
			s.expand()
		}
	}
	s.spent += s.work() - began
	return s.via, len(s.path) == 1
}

func (s *Search) work() time.Duration { return s.ground.Work() + s.OwnWork }

// Places returns how many places the search holds.
func (s *Search) Places() int { return len(s.places) }

// GiveUp has a search that is still looking settle for the nearest place so far.
func (s *Search) GiveUp() {
	if s.path == nil {
		s.trace(s.nearest)
	}
}

func flat(a, b geom.Vec3) float64 { return math.Hypot(a.X-b.X, a.Z-b.Z) }

func (s *Search) left(from geom.Vec3) float64 {
	if s.Level {
		return flat(from, s.To) + math.Abs(from.Y-s.To.Y)
	}
	return flat(from, s.To)
}

// walk returns where a straight walk ends, and whether that is where it was aimed.
func (s *Search) walk(from, to geom.Vec3) (geom.Vec3, bool) {
	s.OwnWork += walkWork
	leg := geom.Leg{End: from, Cut: true}
	for sweeps := 0; leg.Cut && sweeps < maxSweepsPerWalk; sweeps++ {
		leg = s.ground.Sweep(geom.Walk{
			From: leg.End, ToX: to.X, ToZ: to.Z, MaxMeters: math.Inf(1), Who: s.Who, Careful: true, Doors: s.Doors,
		})
	}
	return leg.End, !leg.Unknown && !leg.Cut && leg.Blocked.Reason == components.BlockNone
}

func (s *Search) visit(p place) {
	p.storey = int16(math.Round((p.at.Y - s.From.Y) / storeyMeters))
	i, seen := s.index[p.key]
	switch {
	case !seen:
		i, s.places = int32(len(s.places)), append(s.places, p)
		s.index[p.key] = i
	case !s.places[i].done && p.meters < s.places[i].meters:
		p.patience = max(p.patience, s.places[i].patience)
		s.places[i] = p
	default:
		return
	}
	s.open.Add(int64((p.meters+greed*s.left(p.at))*1000), i)
}

var headings = [...]struct{ x, z int16 }{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// fan is the walks of some steps each way from one place, which are tried one at a time.
type fan struct {
	from     int32
	steps    int16 // zero if there is no fan
	patience int8  // of the places that it reaches, if nothing is in the way
	tried    int
	hindered bool
	reached  [len(headings)]place
	count    int
}

// expand takes the most promising place, and starts to look on from it.
func (s *Search) expand() {
	s.OwnWork += walkWork
	i, more := s.open.Take(math.MaxInt64)
	if !more || len(s.places) > maxPlaces || s.spent > maxWork || s.doomed && s.idle > maxIdle {
		s.GiveUp()
		return
	}
	p := s.places[i]
	if p.done {
		return
	}
	s.places[i].done = true
	if s.idle++; s.left(p.at) < s.left(s.places[s.nearest].at) {
		s.nearest, s.idle = i, 0
	}
	if meters := flat(p.at, s.To); meters <= 2*strideSteps*stepMeters || i == 0 && meters <= maxLineMeters {
		if end, clear := s.walk(p.at, s.To); clear && (!s.Level || math.Abs(end.Y-s.To.Y) <= storeyMeters/2) {
			s.trace(i)
			s.path, s.Found = append(s.path, end), true
			return
		}
	}
	if p.x%strideSteps == 0 && p.z%strideSteps == 0 {
		s.fan = fan{from: i, steps: strideSteps}
	} else {
		s.stepFrom(i, p.patience)
	}
}

// stepFrom starts a fan of short steps, if there is any patience left for them.
func (s *Search) stepFrom(from int32, patience int8) {
	if s.fan.steps = 0; patience > 0 {
		s.fan = fan{from: from, steps: 1, patience: patience - 1}
	}
}

// spread tries the fan's next heading. After the last it visits what was reached, and follows strides with steps.
func (s *Search) spread() {
	f := &s.fan
	p, h := &s.places[f.from], headings[f.tried]
	k := key{x: p.x + h.x*f.steps, z: p.z + h.z*f.steps}
	to := geom.Vec3{X: s.From.X + float64(k.x)*stepMeters, Z: s.From.Z + float64(k.z)*stepMeters}
	if s.Area().Holds(to.X, to.Z) {
		if end, clear := s.walk(p.at, to); clear {
			f.reached[f.count] = place{key: k, at: end, meters: p.meters + flat(p.at, end), parent: f.from, patience: f.patience}
			f.count++
		} else {
			f.hindered = true
		}
	}
	if f.tried++; f.tried < len(headings) {
		return
	}
	patience := p.patience
	for _, next := range f.reached[:f.count] {
		if f.hindered {
			next.patience = strideSteps
		}
		s.visit(next)
	}
	if f.steps == 1 {
		patience = 0
	} else if f.hindered {
		patience = strideSteps
	}
	s.stepFrom(f.from, patience)
}

func (s *Search) trace(end int32) {
	for i := end; i >= 0; i = s.places[i].parent {
		s.path = append(s.path, s.places[i].at)
	}
	slices.Reverse(s.path)
	s.places, s.index, s.open, s.reach = nil, nil, schedule.Queue[int64, int32]{}, 1
}

// straighten tries to stretch the present line by one more point.
func (s *Search) straighten() {
	if next := s.reach + 1; next < len(s.path) && flat(s.path[0], s.path[next]) <= maxLineMeters {
		if end, clear := s.walk(s.path[0], s.path[next]); clear && end == s.path[next] {
			s.reach = next
			return
		}
	}
	s.via, s.path, s.reach = append(s.via, s.path[s.reach]), s.path[s.reach:], 1
}
