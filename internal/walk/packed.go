package walk

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/intern"
)

// Packed keeps each walker in one cache line, with no pointer. Any state comes back as it was stored, but that a
// walker with no Target has no time of arrival.
type Packed struct {
	rows    *ecs.Component[row]
	manners intern.Pool[manner]
}

// row is what differs from one walker of a crowd to the next. Places are in millimetres.
type row struct {
	since        components.Ticks
	target, home [3]int32
	aim          [2]int32
	chunk        components.Chunk
	seed         uint32
	legTicks     int32 // from Since until it arrives
	pauseTicks   int16
	flags        flags
	manner       intern.Ref
}

// manner is a state without what its row holds, so a crowd has one between them. It also takes whatever does not fit a
// row exactly.
type manner State

// ends reports whether a row's leg and pause will be over by a tick. It is only a hint.
func (r *row) ends(by components.Ticks) bool {
	return r.since+components.Ticks(r.legTicks)+components.Ticks(r.pauseTicks) <= by
}

type flags uint16

const (
	onLeg flags = 1 << iota
	overshoots
	announced
	resuming
	held
	stale
	inManner // its places and times are in its manner
)

// NewPacked registers a column.
func NewPacked(world *ecs.World) *Packed { return &Packed{rows: ecs.Register[row](world)} }

// Mask returns the column.
func (p *Packed) Mask() ecs.Mask { return p.rows.Mask() }

// Has reports whether an entity is a walker.
func (p *Packed) Has(e ecs.Entity) bool { return p.rows.Get(e) != nil }

// Get returns an entity's movement, which is zero if it has none.
func (p *Packed) Get(e ecs.Entity) components.Movement {
	var s State
	if r := p.rows.Get(e); r != nil {
		p.unpack(r, &s)
	}
	return s.Movement
}

// Update changes a walker's movement. It must be at rest.
func (p *Packed) Update(e ecs.Entity, change func(*components.Movement)) {
	s := p.Load(e)
	change(&s.Movement)
	p.Store(e, s)
}

// Set gives a new walker its movement.
func (p *Packed) Set(e ecs.Entity, m components.Movement) { p.Store(e, State{Movement: m}) }

// Release is for an entity that is about to be destroyed.
func (p *Packed) Release(e ecs.Entity) {
	if r := p.rows.Get(e); r != nil {
		p.manners.Release(r.manner)
		r.manner = 0
	}
}

// Load returns a walker's state.
func (p *Packed) Load(e ecs.Entity) (s State) {
	p.unpack(p.rows.Get(e), &s)
	return s
}

// Store replaces a walker's state.
func (p *Packed) Store(e ecs.Entity, s State) {
	r := p.rows.Get(e)
	next := strip(&s)
	next.manner = p.manners.Swap(r.manner, manner(s))
	*r = next
}

// Target returns the end of an entity's leg.
func (p *Packed) Target(e ecs.Entity) components.Optional[components.Vec3] {
	switch r := p.rows.Get(e); {
	case r == nil || r.flags&onLeg == 0:
		return components.Optional[components.Vec3]{}
	case r.flags&inManner != 0:
		return p.manners.Get(r.manner).Target
	default:
		return components.Some(inMeters(r.target))
	}
}

// repack is Store for any goroutine. It reports false, and leaves the row alone, if the walker's manner would change.
// It spoils the state.
func (p *Packed) repack(r *row, s *State) bool {
	next := strip(s)
	if *p.manners.Get(r.manner) != manner(*s) {
		return false
	}
	next.manner = r.manner
	*r = next
	return true
}

func (p *Packed) unpack(r *row, s *State) {
	*s = State(*p.manners.Get(r.manner))
	s.Since, s.chunk, s.seed = r.since, r.chunk, r.seed
	s.overshoots, s.announced, s.resuming = r.flags&overshoots != 0, r.flags&announced != 0, r.flags&resuming != 0
	s.held, s.stale = r.flags&held != 0, r.flags&stale != 0
	if r.flags&inManner != 0 {
		return
	}
	s.Home, s.aimX, s.aimZ = inMeters(r.home), float64(r.aim[0])/1000, float64(r.aim[1])/1000
	if r.flags&onLeg != 0 {
		s.Target, s.arrives = components.Some(inMeters(r.target)), r.since+components.Ticks(r.legTicks)
		s.over = s.arrives + components.Ticks(r.pauseTicks)
	}
}

// strip takes out of a state all that a row holds. What is left is its manner, so a new field is never lost.
func strip(s *State) (r row) {
	r.since, r.chunk, r.seed = s.Since, s.chunk, s.seed
	r.flags = flag(s.Target.Set, onLeg) | flag(s.overshoots, overshoots) | flag(s.announced, announced) |
		flag(s.resuming, resuming) | flag(s.held, held) | flag(s.stale, stale)
	var fit fitting
	r.home, r.aim = fit.vector(s.Home), [2]int32{fit.millimetres(s.aimX), fit.millimetres(s.aimZ)}
	if s.Target.Set {
		r.target, r.legTicks, r.pauseTicks = fit.vector(s.Target.Value), int32(s.arrives-s.Since), int16(s.over-s.arrives)
		fit.lost = fit.lost || s.arrives != s.Since+components.Ticks(r.legTicks) ||
			s.over != s.arrives+components.Ticks(r.pauseTicks)
	}
	s.Since, s.chunk, s.seed = 0, components.Chunk{}, 0
	s.overshoots, s.announced, s.resuming, s.held, s.stale = false, false, false, false, false
	if fit.lost {
		r.flags |= inManner
		return r
	}
	s.Home, s.Target = components.Vec3{}, components.Optional[components.Vec3]{}
	s.aimX, s.aimZ, s.arrives, s.over = 0, 0, 0, 0
	return r
}

func flag(set bool, f flags) flags {
	if set {
		return f
	}
	return 0
}

// fitting notes whether any length has failed to be a whole number of millimetres that a row can hold.
type fitting struct{ lost bool }

func (f *fitting) millimetres(meters float64) int32 {
	whole := int32(math.Floor(meters*1000 + 0.5))
	if float64(whole)/1000 != meters {
		f.lost = true
	}
	return whole
}

func (f *fitting) vector(v components.Vec3) [3]int32 {
	return [3]int32{f.millimetres(v.X), f.millimetres(v.Y), f.millimetres(v.Z)}
}

func inMeters(v [3]int32) components.Vec3 {
	return components.Vec3{X: float64(v[0]) / 1000, Y: float64(v[1]) / 1000, Z: float64(v[2]) / 1000}
}
