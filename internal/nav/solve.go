package nav

import (
	"math"
	"slices"
	"time"
)

const (
	// A field covers so many squares about its goal and its walkers at first, and more where the way is long or shut.
	firstMargin, maxMargin = 2, 16
	// MaxMeters is how far from its goal a field is sure to reach, and maxReach how many squares it ever does.
	MaxMeters = 2048
	maxReach  = MaxMeters/tileMeters + maxMargin
	// A way through a tile that has not been surveyed counts for an eighth more, so that a good known way is kept to.
	guessShift = 3
	// turnMeters is how much a tile's ports must move against each other before its walkers look again at once.
	turnMeters = 2
	cellWork   = 200 * time.Nanosecond
)

// solver is Dijkstra's search over the ports of a field's tiles, outwards from the goal.
type solver struct {
	*Atlas
	solution
	field    *Field
	remapped bool // some tile has changed, and not only the traffic
}

// solve brings a field up to date with the tiles, and lists those that its walkers' ways need surveyed.
func (a *Atlas) solve(f *Field) {
	covered := f.asked.grown(f.margin).within(span{f.goalSquare(), f.goalSquare()}.grown(maxReach))
	s := solver{Atlas: a, field: f, solution: solution{span: covered, reach: f.margin, sealed: true}}
	s.cells = make([]cell, s.count())
	ports := 0
	for i := range s.cells {
		c := cell{tile: openTile, first: int32(ports)}
		if known := a.find(s.square(i), f.Who); known != nil {
			c.tile, c.known = known.tile, known
		}
		if old := f.cell(s.square(i)); old != nil {
			c.used, s.remapped = old.used, s.remapped || old.tile != c.tile
		} else {
			s.remapped = true
		}
		s.cells[i], ports = c, ports+len(c.tile.ports)
		a.spend(cellWork)
	}
	if s.keepsPorts() {
		s.ports, s.sealed = f.ports, f.sealed || s.reach == maxMargin
		s.findGoal()
		s.publish()
		return
	}
	s.ports = unreachedValues(make([]value, ports))
	s.cellOf, s.next = slices.Grow(s.cellOf[:0], ports)[:ports], slices.Grow(s.next[:0], ports)[:ports]
	f.steers, f.tolledAt = 0, a.now
	s.start()
	s.search()
	s.sealed = s.sealed || s.reach == maxMargin
	s.trace()
	s.publish()
}

// keepsPorts reports whether all that has changed is inside tiles, as with a door to one room.
func (s *solver) keepsPorts() bool {
	f := s.field
	if f.cells == nil || f.span != s.span || f.needsTolls(s.now) {
		return false
	}
	for i := range s.cells {
		was, is := &f.cells[i], &s.cells[i]
		if was.known != is.known ||
			was.tile != is.tile && (f.Nearest || s.square(i) == f.goalSquare() || !was.tile.sameFromOutside(is.tile)) {
			return false
		}
	}
	return true
}

func (s *solver) findGoal() {
	f := s.field
	x, z := f.goalSquare().corner()
	c, height := s.cell(f.goalSquare()), 0.0
	if f.Level && c.known != nil {
		height = f.At.Y - s.ground.Floor(f.At.X, f.At.Z).Y
	}
	s.goalArea = c.tile.anchor(f.At.X-x, f.At.Z-z, height, f.Level)
}

func (s *solver) start() {
	f := s.field
	s.findGoal()
	for i := range s.cells {
		c, q := &s.cells[i], s.square(i)
		for p := range c.tile.ports {
			s.cellOf[int(c.first)+p], s.next[int(c.first)+p] = int32(i), none
		}
		if f.Nearest {
			for p, n := range c.tile.nodes[:len(c.tile.ports)] {
				endX, endZ, meters := f.endIn(q, &c.tile.areas[n.areas[0]])
				x, z := n.meters()
				s.wide.offer(s.ports, int(c.first)+p, unitsOf(meters+math.Hypot(x-endX, z-endZ)), 0)
			}
			s.spend(time.Duration(len(c.tile.ports)) * settleWork)
		}
	}
	if c := s.cell(f.goalSquare()); !f.Nearest {
		values, work := s.solution.fill(s.local, &f.Goal, f.goalSquare())
		for p, v := range values[:len(c.tile.ports)] {
			s.wide.offer(s.ports, int(c.first)+p, v.units(), 0)
		}
		s.spend(work)
	}
}

func (s *solver) search() {
	for s.wide.waiting > 0 {
		at, distance := s.wide.take()
		if s.ports[at].units() != distance {
			continue
		}
		c := &s.cells[s.cellOf[at]]
		p, count := at-int(c.first), len(c.tile.ports)
		// One that was reached from within its tile is no shorter way to the tile's other ports.
		if s.ports[at]&1 == 1 || s.next[at] == none {
			shift := 16
			if c.known == nil {
				shift = guessShift
			}
			for other, more := range c.tile.across[p*count:][:count] {
				if more != far && s.wide.offer(s.ports, int(c.first)+other, distance+more+more>>shift, 0) {
					s.next[int(c.first)+other] = int32(at)
				}
			}
		}
		s.cross(c, p, distance)
		s.spend(2*settleWork + time.Duration(count)*relaxWork)
	}
}

// cross offers a port's distance to those of the next tile that meet it.
func (s *solver) cross(c *cell, p int, distance units) {
	at, side, own := int(c.first)+p, c.tile.sideOf(p), &c.tile.ports[p]
	beyond := s.cell(s.square(int(s.cellOf[at])).beside(side))
	if beyond == nil {
		s.sealed = false
		return
	}
	first, facing := int(beyond.first)+int(beyond.tile.sides[opposite(side)]), beyond.tile.portsOn(opposite(side))
	for i := range facing {
		if other := &facing[i]; own.meets(other, c.known == nil || beyond.known == nil) {
			aside := int(own.at) - int(other.at)
			more := units(apart[0][2*max(aside, -aside)])
			if free := s.field.TollsBeyondMeters; free > 0 && distance > unitsOf(free) {
				more += toll(beyond.traffic(int(beyond.tile.sides[opposite(side)])+i), c.traffic(p))
			}
			if s.wide.offer(s.ports, first+i, distance+more, 1) {
				s.next[first+i] = int32(at)
			}
		}
	}
}

// trace follows the way from wherever walkers have been. The field wants the tiles on it that are still a guess, and
// more ground if it is so long that there might be a shorter one outside.
func (s *solver) trace() {
	f := s.field
	for i := range s.cells {
		c, q := &s.cells[i], s.square(i)
		if old := f.cell(q); c.known == nil || !c.used && old != nil && old.known != nil {
			continue
		}
		// A wall may part a tile, and the walkers may be on either side.
		ports, best, worst := s.portsOf(c), none, none
		for p, v := range ports {
			if v != unreached && (best == none || v < ports[best]) {
				best = p
			}
			if v != unreached && (worst == none || v > ports[worst]) {
				worst = p
			}
		}
		straight := tileMeters * math.Hypot(float64(q.X-f.goalSquare().X), float64(q.Z-f.goalSquare().Z))
		if c.used && !f.Nearest && (best == none || ports[best].meters() > 1.25*straight+float64(s.reach)*tileMeters) {
			f.widen(&s.solution)
		}
		if best != none {
			s.traceFrom(c.first + int32(best))
			s.traceFrom(c.first + int32(worst))
		}
	}
}

func (s *solver) traceFrom(at int32) {
	for at != none {
		if on := s.square(int(s.cellOf[at])); s.cells[s.cellOf[at]].known == nil && s.land.Known(on.Rect()) {
			s.field.want(on)
		}
		next := s.next[at]
		s.next[at], at = none, next // so no stretch is followed twice
	}
}

// publish puts the solution in the old one's place, keeps what it can of that, and says where the way has turned.
func (s *solver) publish() {
	f := s.field
	var turned []Square
	for i := range f.cells {
		old, q := &f.cells[i], f.span.square(i)
		if !old.used {
			continue
		}
		c := s.cell(q)
		if c != nil {
			c.used = true
		}
		if c == nil || c.tile != old.tile {
			turned = append(turned, q)
			continue
		}
		least, most, alike := compare(f.portsOf(old), s.portsOf(c))
		if most-least > turnMeters*unitsPerMeter && s.remapped {
			turned = append(turned, q)
		}
		if alike && c.current() && least == most && (least == 0 || !f.Nearest && q != f.goalSquare()) {
			c.values = shifted(old.values, least)
		}
	}
	for i := range s.cells { // the ground may have changed since the round began
		if c := &s.cells[i]; c.known != nil && !c.current() && s.land.Known(s.square(i).Rect()) {
			f.stale = true
		}
	}
	if f.cells == nil {
		f.solvedAt, f.place, s.solved = s.now, len(s.solved), append(s.solved, f)
	}
	s.weigh()
	s.charge(f.payer, s.solution.bytes-f.bytes)
	f.solution = s.solution
	s.spend(time.Duration(len(s.cells)) * cellWork)
	for _, q := range turned {
		s.spend(s.land.Turned(f, q.Rect()))
	}
}

// compare returns the least and the most by which some ports' distances have changed, and whether each leads the same
// way.
func compare(was, is []value) (least, most int, alike bool) {
	least, most, alike = math.MaxInt32, math.MinInt32, true
	for i := range was {
		if was[i] == unreached && is[i] == unreached {
			continue
		}
		if was[i] == unreached || is[i] == unreached {
			return 0, int(far), false
		}
		change := int(is[i].units()) - int(was[i].units())
		least, most, alike = min(least, change), max(most, change), alike && was[i]&1 == is[i]&1
	}
	if least > most {
		return 0, 0, true
	}
	return least, most, alike
}

func shifted(values []value, by int) []value {
	for i, v := range values {
		if v != unreached && by != 0 {
			values[i] = value(min(max(int(v)+2*by, 0), int(unreached)))
		}
	}
	return values
}
