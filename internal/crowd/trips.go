package crowd

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/nav"
	"github.com/throng/throng/internal/prefetch"
)

// phase is how far a walker has got with a stop.
type phase uint8

const (
	going   phase = iota
	nearing       // it has been given a spot, and follows the field until it can see that
	closing       // it makes straight for its spot
	resting
)

// trip is what is remembered of a led walker between its legs. None of it is stored. It fills one cache line.
type trip struct {
	entity ecs.Entity
	party  *party
	field  *nav.Field // that it last steered by
	square nav.Square // in which its leg ends
	progress

	body, queued, dozing bool
	pace                 uint8 // tenths of a metre a second
}

func paceOf(stepMeters float64) uint8 {
	return uint8(min(10*stepMeters*components.TicksPerSecond, math.MaxUint8))
}

// progress starts afresh for each stop.
type progress struct {
	until   uint32     // the low bits of the tick at which its wait is over
	spot    [2]float32 // from the stop
	left    uint16     // half metres to go, when it last came nearer
	walked  uint16     // quarter metres
	stalled uint16     // ticks for which it has not moved
	heading [2]int8
	ring    uint8 // half metres from the stop at which it stops, if it has not seen its spot by then
	press   uint8 // how hard it has been to get on of late
	misses  uint8 // legs that the ground has stopped, since it last came nearer
	hops    uint8 // looks for room
	phase   phase
	spotted bool  // it has a spot
	lost    bool  // the stop cannot be reached
	astray  uint8 // legs since it last came nearer
}

// blockedRestSeconds is the least that a routine waits where it could not reach a stop.
const blockedRestSeconds = 10

func (t *trip) rest(since components.Ticks, seconds float64, blocked bool) {
	if blocked {
		seconds = max(seconds, blockedRestSeconds)
	}
	t.progress = progress{phase: resting, until: uint32(since + components.Ticks(seconds*components.TicksPerSecond))}
}

// restLeft returns how long a resting walker has yet to wait. It is below zero once that is over.
func (t *trip) restLeft(now components.Ticks) components.Ticks {
	return components.Ticks(int32(t.until - uint32(now)))
}

// pageTrips leaves room in 4 KiB for the allocator's header.
const pageTrips = 63

// trips holds a trip at each led walker's index, in pages that exist while they have any. A column would move the
// walker to another table at each order.
type trips struct {
	pages  []*[pageTrips]trip
	counts []uint8
	count  int
}

func (s *trips) slot(e ecs.Entity) *trip {
	if page := int(e.Index() / pageTrips); page < len(s.pages) && s.pages[page] != nil {
		return &s.pages[page][e.Index()%pageTrips]
	}
	return nil
}

func (s *trips) get(e ecs.Entity) *trip {
	if t := s.slot(e); t != nil && t.entity == e {
		return t
	}
	return nil
}

func (s *trips) prefetch(entities []ecs.Entity) {
	for _, e := range entities {
		if t := s.slot(e); t != nil {
			prefetch.Of(t)
		}
	}
}

func (s *trips) put(t trip) {
	page := int(t.entity.Index() / pageTrips)
	for page >= len(s.pages) {
		s.pages, s.counts = append(s.pages, nil), append(s.counts, 0)
	}
	if s.pages[page] == nil {
		s.pages[page] = new([pageTrips]trip)
	}
	*s.slot(t.entity) = t
	s.counts[page]++
	s.count++
}

func (s *trips) remove(e ecs.Entity) {
	page := e.Index() / pageTrips
	*s.slot(e) = trip{}
	s.count--
	if s.counts[page]--; s.counts[page] == 0 {
		s.pages[page] = nil
	}
}
