package vm

// MaxIndexChain is how many tables one read or write may pass through, as in Lua.
const MaxIndexChain = 100

// The names of metamethods.
var (
	EventToString  = String("__tostring")
	EventMetatable = String("__metatable")
	EventIndex     = String("__index")
	eventNewIndex  = String("__newindex")
	eventCall      = String("__call")
	eventConcat    = String("__concat")
	eventEqual     = String("__eq")
	eventLess      = String("__lt")
	eventAtMost    = String("__le")
)

// Metatable gives a value's metatable, or nil.
func (t *Thread) Metatable(v Value) *Table {
	if tb, ok := v.Table(); ok {
		return tb.Meta
	} else if v.is(KindString) {
		return t.Heap.StringMeta
	}
	return nil
}

// Metamethod gives a value's handler of an event, or Nil.
func (t *Thread) Metamethod(v, event Value) Value {
	if meta := t.Metatable(v); meta != nil {
		return meta.Get(event)
	}
	return Nil
}

func (t *Thread) eitherMetamethod(a, b, event Value) Value {
	if handler := t.Metamethod(a, event); !handler.IsNil() {
		return handler
	}
	return t.Metamethod(b, event)
}

func (t *Thread) sharedMetamethod(a, b, event Value) Value {
	if handler := t.Metamethod(a, event); !handler.IsNil() && handler.Equal(t.Metamethod(b, event)) {
		return handler
	}
	return Nil
}

// Index is object[key].
func (t *Thread) Index(object, key Value) Value {
	for hops := range MaxIndexChain {
		tb, isTable := object.Table()
		if isTable {
			if value := t.RawGet(tb, key); tb.Meta == nil || !value.IsNil() {
				return value
			}
		}
		handler := t.Metamethod(object, EventIndex)
		if handler.IsNil() {
			if !isTable {
				t.refuseIndex(object, hops)
			}
			return Nil
		}
		if handler.is(KindFunction) {
			return t.Apply(handler, object, key)
		}
		object = handler
		t.Spend(1)
	}
	t.refuse("loop in gettable")
	return Nil
}

func (t *Thread) setIndex(object, key, value Value) {
	for hops := range MaxIndexChain {
		handler := t.Metamethod(object, eventNewIndex)
		if tb, isTable := object.Table(); isTable {
			if handler.IsNil() || !t.RawGet(tb, key).IsNil() {
				t.RawSet(tb, key, value)
				return
			}
			t.checkKey(key)
		} else if handler.IsNil() {
			t.refuseIndex(object, hops)
		}
		if handler.is(KindFunction) {
			t.Apply(handler, object, key, value)
			return
		}
		object = handler
		t.Spend(1)
	}
	t.refuse("loop in settable")
}

func (t *Thread) refuseIndex(object Value, hops int) {
	if hops > 0 {
		t.refuseType("index", object, Name{})
	}
	t.refuseType("index", object, t.frame().operand(0))
}

// equalsPlainly says whether Equal is all that == does with the value, whatever the other is.
func (v Value) equalsPlainly() bool {
	if tb, ok := v.Table(); ok {
		return tb.Meta == nil
	}
	return !v.is(KindString) || v.isShortString()
}

// equal is a == b.
func (t *Thread) equal(a, b Value) bool {
	if a.is(KindString) && a.bits == b.bits && a.address() != b.address() {
		t.Spend(reading(a))
	}
	if same := a.Equal(b); same || !a.is(KindTable) || !b.is(KindTable) {
		return same
	}
	handler := t.sharedMetamethod(a, b, eventEqual)
	return !handler.IsNil() && t.Apply(handler, a, b).Truthy()
}

// Less is a < b.
func (t *Thread) Less(a, b Value) bool { return t.order(a, b, false) }

func (t *Thread) order(a, b Value, orEqual bool) bool {
	if a.isNumber() && b.isNumber() {
		return a.number() < b.number() || orEqual && a.number() == b.number()
	}
	if a.is(KindString) && b.is(KindString) {
		x, y := a.text(), b.text()
		t.SpendBytes(min(len(x), len(y)))
		return x < y || orEqual && x == y
	}
	if a.is(KindTable) {
		if handler := t.sharedMetamethod(a, b, eventAtMost); orEqual && !handler.IsNil() {
			return t.Apply(handler, a, b).Truthy()
		}
		if handler := t.sharedMetamethod(a, b, eventLess); !handler.IsNil() && orEqual {
			return !t.Apply(handler, b, a).Truthy()
		} else if !handler.IsNil() {
			return t.Apply(handler, a, b).Truthy()
		}
	}
	if a.Kind() == b.Kind() {
		t.refuse("attempt to compare two " + a.TypeName() + " values")
	}
	t.refuse("attempt to compare " + a.TypeName() + " with " + b.TypeName())
	return false
}
