package vm

import "strings"

func (v Value) joinable() bool { return v.isNumber() || v.is(KindString) }

// concat does a chain of .. operators, from the right. Its operands are on the stack from a slot on, and have the
// given names. The result takes the first one's place.
func (t *Thread) concat(slot int, names []Name) {
	for t.top > slot+1 {
		first := t.top
		for first > slot && t.values[first-1].joinable() {
			first--
		}
		if t.top-first > 1 {
			t.put(first, t.join(t.values[first:t.top]))
		} else {
			first = t.top - 2
			t.put(first, t.concatObjects(t.values[first], t.values[first+1], names[first-slot:]))
		}
		t.top = first + 1
	}
}

func (t *Thread) join(values []Value) Value {
	pieces, length := make([]string, 0, 8), 0
	for _, v := range values {
		piece, _ := t.ToText(v)
		pieces, length = append(pieces, piece), length+len(piece)
	}
	t.AllocateString(length)
	return String(strings.Join(pieces, ""))
}

func (t *Thread) concatObjects(a, b Value, names []Name) Value {
	handler := t.eitherMetamethod(a, b, eventConcat)
	if handler.IsNil() && a.joinable() {
		t.refuseType("concatenate", b, names[1])
	} else if handler.IsNil() {
		t.refuseType("concatenate", a, names[0])
	}
	return t.Apply(handler, a, b)
}
