package codec

import (
	"fmt"
	"maps"
	"slices"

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

// AppendComponents appends an object that has each of kinds, as null where the set lacks it, and then the set's
// Extras.
func AppendComponents(b []byte, set *components.Set, kinds components.Kind) []byte {
	o, held := open(b), set.Kinds()
	for kind := range kinds.Each() {
		b = o.key(kind.String())
		if kind&held == 0 {
			o.b = append(b, "null"...)
		} else {
			o.b = appendComponent(b, set, kind)
		}
	}
	if set.Extras != nil {
		for _, name := range slices.Sorted(maps.Keys(*set.Extras)) {
			o.b = append(o.key(name), (*set.Extras)[name]...)
		}
	}
	return o.close()
}

// AppendChunk appends a chunk's coordinates.
func AppendChunk(b []byte, c components.Chunk) []byte {
	b = appendInt(append(b, `{"X":`...), int64(c.X))
	return append(appendInt(append(b, `,"Z":`...), int64(c.Z)), '}')
}

// appendStacks appends a list that is not empty.
func appendStacks(b []byte, stacks []components.Stack) []byte {
	before := byte('[')
	for _, s := range stacks {
		b = appendInt(append(append(b, before), `{"Slot":`...), int64(s.Slot))
		b = appendString(append(b, `,"Item":`...), s.Item)
		b, before = append(appendInt(append(b, `,"Count":`...), int64(s.Count)), '}'), ','
	}
	return append(b, ']')
}

func appendBlocked(b []byte, blocked *components.Blocked) []byte {
	b = appendMember(append(b, `{"Reason":`...), blocked.Reason.String())
	if !blocked.Entity.IsZero() {
		b, _ = blocked.Entity.AppendText(append(b, `,"Entity":"`...))
		b = append(b, '"')
	}
	return append(b, '}')
}
