package codec

import (
	"bytes"
	"unique"

	"github.com/throng/throng/components"
)

// quick reads the rows of a crowd, which hold only a transform, a movement and a visual, in just the spelling that
// [AppendEntity] gives them. It is several times faster than the general decoder, and leaves all else to that.
type quick struct {
	rest []byte
	lost bool
}

type crowdRow struct {
	components.Transform
	components.Movement
	components.Visual
}

func decodeQuickly(data []byte) (e components.Entity, ok bool) {
	ok = new(crowdRow).decode(data, &e)
	return e, ok
}

// decode overwrites an entity, and the row that holds its components. It keeps their strings where they are the same.
func (row *crowdRow) decode(data []byte, e *components.Entity) bool {
	q := quick{rest: data}
	*e = components.Entity{Identity: components.Identity{Type: e.Type, Name: e.Name}}
	*row = crowdRow{Visual: components.Visual{Key: row.Key}}
	q.check(e.ID.UnmarshalText(q.text(`{"Id":"`)))
	e.Type, e.Name = q.shared(`,"Type":"`, e.Type), q.shared(`,"Name":"`, e.Name)
	q.check(e.Owner.UnmarshalText(q.text(`,"Owner":"`)))
	q.check(e.BlueprintID.UnmarshalText(q.text(`,"BlueprintId":"`)))
	q.expect(`,"Persistence":"Persistent","Components":{"transform":{"Position":`)
	e.Persistence, e.Components.Transform, e.Components.Visual = components.PersistencePersistent, &row.Transform,
		&row.Visual
	if row.Position = q.vector(); q.take(`,"Yaw":`) {
		row.Yaw = q.number()
	}
	if q.take(`},"movement":{"SpeedMetersPerSecond":`) {
		e.Components.Movement = &row.Movement
		q.movement(&row.Movement)
	}
	row.Key = q.shared(`},"visual":{"Key":"`, row.Key)
	q.expect(`,"Scale":`)
	row.Scale = q.number()
	return !q.lost && string(q.rest) == "}}}"
}

func (q *quick) movement(m *components.Movement) {
	if m.SpeedMetersPerSecond = q.number(); q.take(`,"Target":`) {
		m.Target = components.Some(q.vector())
	}
	if q.take(`,"Since":`) {
		m.Since = components.Ticks(q.whole())
	}
	if q.take(`,"WanderRadiusMeters":`) {
		m.WanderRadiusMeters = q.number()
	}
	if q.take(`,"Home":`) {
		m.Home = q.vector()
	}
	if q.take(`,"Goal":`) {
		m.Goal = components.Some(q.vector())
	}
	if m.Routed = q.take(`,"Routed":true`); q.take(`,"Order":`) {
		q.check(m.Order.UnmarshalText(q.text(`"`)))
	}
	if q.take(`,"Stop":`) {
		m.Stop = int(q.whole())
	}
}

func (q *quick) check(err error) { q.lost = q.lost || err != nil }

func (q *quick) take(text string) bool {
	if len(q.rest) < len(text) || string(q.rest[:len(text)]) != text {
		return false
	}
	q.rest = q.rest[len(text):]
	return true
}

func (q *quick) expect(text string) { q.lost = !q.take(text) || q.lost }

// text reads the rest of a string that is plain ASCII.
func (q *quick) text(before string) (text []byte) {
	q.expect(before)
	text, q.rest, _ = bytes.Cut(q.rest, []byte{'"'})
	for _, b := range text {
		q.lost = q.lost || b < ' ' || b > '~' || b == '\\'
	}
	return text
}

// shared is text, for a string that a whole crowd has in common.
func (q *quick) shared(before, last string) string {
	if text := q.text(before); string(text) != last {
		return unique.Make(string(text)).Value()
	}
	return last
}

// digits reads up to so many digits onto the end of a number, and returns it and the power of ten that it grew by.
func (q *quick) digits(n int64, most int) (_, power int64) {
	for power = 1; most > 0 && len(q.rest) > 0 && q.rest[0]-'0' <= 9; most-- {
		n, power, q.rest = n*10+int64(q.rest[0]-'0'), power*10, q.rest[1:]
	}
	q.lost = q.lost || power == 1
	return n, power
}

func (q *quick) whole() (n int64) {
	if !q.take("0") {
		n, _ = q.digits(0, 12)
	}
	return n
}

// number reads a number of whole thousandths. Both sides of its division are exact, so it rounds as parsing would.
func (q *quick) number() float64 {
	sign, power := 1.0, int64(1)
	if q.take("-") {
		sign = -1
	}
	n := q.whole()
	if q.take(".") {
		n, power = q.digits(n, 3)
	}
	return sign * float64(n) / float64(power)
}

func (q *quick) vector() (v components.Vec3) {
	q.expect(`{"X":`)
	v.X = q.number()
	q.expect(`,"Y":`)
	v.Y = q.number()
	q.expect(`,"Z":`)
	v.Z = q.number()
	q.expect("}")
	return v
}
