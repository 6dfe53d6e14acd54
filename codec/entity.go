package codec

import (
	"fmt"
	"reflect"

	"github.com/throng/throng/components"
)

// AppendEntity appends an entity with those of its components that are among kinds.
// With every kind, the bytes are those of [Append].
func AppendEntity(b []byte, e *components.Entity, kinds components.Kind) []byte {
	b, _ = e.ID.AppendText(append(b, `{"Id":"`...))
	b = appendString(append(b, `","Type":`...), e.Type)
	b = appendString(append(b, `,"Name":`...), e.Name)
	b, err := e.Owner.AppendText(append(b, `,"Owner":"`...))
	if err != nil {
		panic(fmt.Errorf("codec: %w", err))
	}
	if !e.BlueprintID.IsZero() {
		b, _ = e.BlueprintID.AppendText(append(b, `","BlueprintId":"`...))
	}
	b = appendMember(append(b, `","Persistence":`...), e.Persistence.String())
	if e.Natural.Set {
		o := open(append(b, `,"Natural":`...))
		o.b = appendMember(o.key("Kind"), e.Natural.Value.Kind.String())
		o.b = appendInt(o.key("Variant"), int64(e.Natural.Value.Variant))
		b = o.close()
	}
	b = AppendComponents(append(b, `,"Components":`...), &e.Components, kinds&e.Components.Kinds())
	return append(b, '}')
}

// AppendComponents appends an object that has each of kinds, as null where the set lacks it.
func AppendComponents(b []byte, set *components.Set, kinds components.Kind) []byte {
	o, held := open(b), set.Kinds()
	for kind := range kinds.Each() {
		b = o.key(kind.String())
		switch kind & held {
		case 0:
			o.b = append(b, "null"...)
		case components.KindTransform:
			o.b = appendTransform(b, set.Transform)
		case components.KindMovement:
			o.b = appendMovement(b, set.Movement)
		case components.KindVisual:
			o.b = appendVisual(b, set.Visual)
		case components.KindPhysics:
			o.b = appendPhysics(b, set.Physics)
		case components.KindHealth:
			o.b = appendHealth(b, set.Health)
		default:
			o.b = Append(b, reflect.ValueOf(*set).Field(kind.Index()).Interface())
		}
	}
	return o.close()
}

// AppendChunk appends a chunk's coordinates.
func AppendChunk(b []byte, c components.Chunk) []byte {
	b = appendInt(append(b, `{"X":`...), int64(c.X))
	return append(appendInt(append(b, `,"Z":`...), int64(c.Z)), '}')
}

func appendTransform(b []byte, t *components.Transform) []byte {
	o := open(b)
	o.vector("Position", t.Position)
	o.number("Yaw", t.Yaw)
	return o.close()
}

func appendMovement(b []byte, m *components.Movement) []byte {
	o := open(b)
	o.number("SpeedMetersPerSecond", m.SpeedMetersPerSecond)
	if m.Target.Set {
		o.vector("Target", m.Target.Value)
	}
	o.ticks("Since", m.Since)
	if m.Blocked.Set {
		o.b = appendBlocked(o.key("Blocked"), &m.Blocked.Value)
	}
	o.number("WanderRadiusMeters", m.WanderRadiusMeters)
	if m.Home != (components.Vec3{}) {
		o.vector("Home", m.Home)
	}
	if m.Goal.Set {
		o.vector("Goal", m.Goal.Value)
	}
	o.flag("Routed", m.Routed)
	o.flag("Flying", m.Flying)
	return o.close()
}

func appendBlocked(b []byte, blocked *components.Blocked) []byte {
	b = appendMember(append(b, `{"Reason":`...), blocked.Reason.String())
	if !blocked.Entity.IsZero() {
		b, _ = blocked.Entity.AppendText(append(b, `,"Entity":"`...))
		b = append(b, '"')
	}
	return append(b, '}')
}

func appendVisual(b []byte, v *components.Visual) []byte {
	o := open(b)
	o.text("Key", v.Key)
	o.number("Scale", v.Scale)
	return o.close()
}

func appendPhysics(b []byte, p *components.Physics) []byte {
	o := open(b)
	o.number("MassKilograms", p.MassKilograms)
	o.number("Gravity", p.Gravity)
	o.number("VerticalSpeed", p.VerticalSpeed)
	o.flag("Grounded", p.Grounded)
	if p.Fall.Set {
		o.b = Append(o.key("Fall"), p.Fall.Value)
	}
	return o.close()
}

func appendHealth(b []byte, h *components.Health) []byte {
	o := open(b)
	o.number("Current", h.Current)
	o.number("Max", h.Max)
	o.number("RegenPerSecond", h.RegenPerSecond)
	o.ticks("Since", h.Since)
	return o.close()
}
