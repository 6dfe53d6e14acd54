package compact

import (
	"math"

	"github.com/throng/throng/components"
)

// Precision is how much of a walker's motion is written.
type Precision uint8

// The precisions.
const (
	// Exact leaves out only Home, which a reader keeps from before.
	Exact Precision = iota
	// Full is Exact with Home.
	Full
	// Rough has a leg's ends to a quarter of a metre, and no Goal, Routed, Stop or Home.
	Rough
)

const (
	roughMm = 250
	// maxMeters is beyond any world, and leaves room in a number for the difference between two places.
	maxMeters = 1e8
	// yawMargin is how near a half degree a heading may be for any reader's atan2 to round it the same way.
	yawMargin = 0.001
)

// point is a place or an offset in millimetres.
type point struct{ x, y, z int64 }

func millimetres(meters float64) int64 { return int64(math.Floor(meters*1000 + 0.5)) }

func pointOf(v components.Vec3) point {
	return point{millimetres(v.X), millimetres(v.Y), millimetres(v.Z)}
}

func (p point) plus(q point) point  { return point{p.x + q.x, p.y + q.y, p.z + q.z} }
func (p point) minus(q point) point { return point{p.x - q.x, p.y - q.y, p.z - q.z} }

func (p point) vec() components.Vec3 {
	return components.Vec3{X: float64(p.x) / 1000, Y: float64(p.y) / 1000, Z: float64(p.z) / 1000}
}

func (p point) rough() point {
	round := func(mm int64) int64 { return int64(math.Floor(float64(mm)/roughMm + 0.5)) }
	return point{round(p.x), round(p.y), round(p.z)}
}

func (p point) heading() float64 { return math.Atan2(float64(p.x), float64(p.z)) * (180 / math.Pi) }

// alongX reports whether an offset is further along X than along Z.
func (p point) alongX() bool { return max(p.x, -p.x) > max(p.z, -p.z) }

// across returns where the line of an offset is on its lesser axis, at some distance along its greater.
func (p point) across(along int64) int64 {
	greater, lesser := p.z, p.x
	if p.alongX() {
		greater, lesser = p.x, p.z
	}
	if greater == 0 {
		return 0
	}
	return int64(math.Floor(float64(along) * float64(lesser) / float64(greater)))
}

func whole(x float64) bool { return math.Abs(x) < maxMeters && float64(millimetres(x))/1000 == x }

func wholeVec(v components.Vec3) bool { return whole(v.X) && whole(v.Y) && whole(v.Z) }

// Fits reports whether the encoding holds a motion exactly. The movement may be nil. What does not fit goes as JSON.
func Fits(t *components.Transform, m *components.Movement, now components.Ticks) bool {
	return t != nil && wholeVec(t.Position) && whole(t.Yaw) && (m == nil || m.Since >= 0 && m.Since <= now &&
		wholeVec(m.Target.Value) && wholeVec(m.Goal.Value) && wholeVec(m.Home) &&
		m.Stop >= 0 && m.Stop <= math.MaxInt32 && (m.Stop == 0 || !m.Order.IsZero()))
}

// Move is a walker's motion as it is read.
type Move struct {
	ID components.EntityID `json:"Id"`
	components.Transform
	Since          components.Ticks                        `json:",omitzero"`
	Target, Goal   components.Optional[components.Vec3]    `json:",omitzero"`
	Home           components.Optional[components.Vec3]    `json:",omitzero"` // or else it is as it was
	Blocked        components.Optional[components.Blocked] `json:",omitzero"`
	Routed, Flying bool                                    `json:",omitzero"`
	Order          components.OrderID                      `json:",omitzero"`
	Stop           int                                     `json:",omitzero"`
}

// Apply writes the move into a walker's components.
func (m *Move) Apply(set *components.Set) {
	var movement components.Movement
	if set.Movement != nil {
		movement = *set.Movement
	}
	m.into(&movement)
	set.Transform, set.Movement = new(m.Transform), &movement
}

func (m *Move) into(movement *components.Movement) {
	movement.Since, movement.Target, movement.Goal = m.Since, m.Target, m.Goal
	movement.Blocked, movement.Routed, movement.Flying = m.Blocked, m.Routed, m.Flying
	movement.Order, movement.Stop = m.Order, m.Stop
	if m.Home.Set {
		movement.Home = m.Home.Value
	}
}

// Gait returns what is left of a movement without all that a move gives.
func Gait(m components.Movement) components.Movement {
	(&Move{Home: components.Some(components.Vec3{})}).into(&m)
	return m
}

func (w *Writer) offset(f field, p point) {
	w.signed(f, p.x)
	w.signed(f, p.z)
	w.signed(fieldHeight, p.y)
}

func (r *reader) offset(f field) point {
	x, z := r.signed(f), r.signed(f)
	return point{x, r.signed(fieldHeight), z}
}

func (w *Writer) yaw(degrees float64) {
	if thousandths := millimetres(degrees); w.flag(thousandths%1000 == 0) {
		w.signed(fieldYaw, thousandths/1000)
	} else {
		w.signed(fieldYaw, thousandths)
	}
}

func (r *reader) yaw() float64 {
	if r.flag() {
		return float64(r.signed(fieldYaw))
	}
	return float64(r.signed(fieldYaw)) / 1000
}

// motion writes what [Fits].
func (w *Writer) motion(t *components.Transform, m *components.Movement, precision Precision) {
	w.number(fieldAge, uint64(w.now-m.Since))
	w.order(m.Order)
	from := pointOf(t.Position).minus(w.origin)
	if precision == Rough && m.Target.Set && !m.Flying {
		start := from.rough()
		if leg := pointOf(m.Target.Value).minus(w.origin).rough().minus(start); leg.x != 0 || leg.z != 0 {
			w.flag(true)
			w.signed(fieldRoughPlace, start.x)
			w.signed(fieldRoughPlace, start.z)
			w.signed(fieldRoughHeight, start.y)
			w.signed(fieldRoughReach, leg.x)
			w.signed(fieldRoughReach, leg.z)
			return
		}
	}
	w.flag(false)
	w.offset(fieldPlace, from)
	told, from := precision != Rough, from.plus(w.origin)
	if !m.Order.IsZero() && w.flag(told && m.Stop != 0) {
		w.number(fieldStop, uint64(m.Stop-1))
	}
	goal := pointOf(m.Goal.Value).minus(from)
	if w.flag(told && m.Goal.Set) {
		w.offset(fieldReach, goal)
	}
	derived := false
	if w.flag(m.Target.Set) {
		leg := pointOf(m.Target.Value).minus(from)
		w.leg(leg, goal, told && m.Goal.Set)
		derived = w.flag((leg.x != 0 || leg.z != 0) && t.Yaw == math.Floor(t.Yaw) &&
			math.Abs(leg.heading()-t.Yaw) < 0.5-yawMargin)
	}
	if !derived {
		w.yaw(t.Yaw)
	}
	routed, blocked, home := told && m.Routed, m.Blocked.Set, precision == Full && m.Home != components.Vec3{}
	if !w.flag(routed || m.Flying || blocked || home) {
		return
	}
	w.flag(routed)
	w.flag(m.Flying)
	if w.flag(home) {
		w.offset(fieldReach, pointOf(m.Home).minus(from))
	}
	if w.flag(blocked) {
		w.text([]byte(m.Blocked.Value.Reason.String()))
		if id := m.Blocked.Value.Entity; w.flag(!id.IsZero()) {
			w.align()
			w.out = append(w.out, id[:]...)
		}
	}
}

// leg writes the offset to a leg's end, which is mostly at its goal or on the way there.
func (w *Writer) leg(leg, goal point, hasGoal bool) {
	switch {
	case !hasGoal:
		w.offset(fieldReach, leg)
	case w.flag(leg == goal):
	default:
		along, across := leg.z, leg.x
		if goal.alongX() {
			along, across = leg.x, leg.z
		}
		w.signed(fieldReach, along)
		w.signed(fieldMiss, across-goal.across(along))
		w.signed(fieldHeight, leg.y)
	}
}

func (r *reader) leg(goal point, hasGoal bool) point {
	switch {
	case !hasGoal:
		return r.offset(fieldReach)
	case r.flag():
		return goal
	}
	along := r.signed(fieldReach)
	across := goal.across(along) + r.signed(fieldMiss)
	if goal.alongX() {
		return point{along, r.signed(fieldHeight), across}
	}
	return point{across, r.signed(fieldHeight), along}
}

func (r *reader) motion() (m Move) {
	m.Since = r.now - components.Ticks(r.number(fieldAge))
	m.Order = r.order()
	if r.flag() {
		x, z := r.signed(fieldRoughPlace), r.signed(fieldRoughPlace)
		from := r.origin.plus(point{x * roughMm, r.signed(fieldRoughHeight) * roughMm, z * roughMm})
		leg := point{x: r.signed(fieldRoughReach) * roughMm, z: r.signed(fieldRoughReach) * roughMm}
		m.Position, m.Target, m.Yaw = from.vec(), components.Some(from.plus(leg).vec()), math.Floor(leg.heading()+0.5)
		return m
	}
	from := r.origin.plus(r.offset(fieldPlace))
	m.Position = from.vec()
	if !m.Order.IsZero() && r.flag() {
		m.Stop = int(r.number(fieldStop)) + 1
	}
	var goal point
	if r.flag() {
		goal = r.offset(fieldReach)
		m.Goal = components.Some(from.plus(goal).vec())
	}
	derived := false
	if r.flag() {
		leg := r.leg(goal, m.Goal.Set)
		m.Target, m.Yaw, derived = components.Some(from.plus(leg).vec()), math.Floor(leg.heading()+0.5), r.flag()
	}
	if !derived {
		m.Yaw = r.yaw()
	}
	if !r.flag() {
		return m
	}
	if m.Routed, m.Flying = r.flag(), r.flag(); r.flag() {
		m.Home = components.Some(from.plus(r.offset(fieldReach)).vec())
	}
	if m.Blocked.Set = r.flag(); m.Blocked.Set {
		if r.fail(m.Blocked.Value.Reason.UnmarshalText(r.appendText(nil))); r.flag() {
			copy(m.Blocked.Value.Entity[:], r.bytes(uint64(len(m.ID))))
		}
	}
	return m
}
