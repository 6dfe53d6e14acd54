package vm

// MaxIndexChain is how many tables one read or write may pass through, as in Lua.
const MaxIndexChain = 100

// The names of metamethods.
var (
	EventToString  Value = String("__tostring")
	EventMetatable Value = String("__metatable")
	EventIndex     Value = String("__index")
	eventNewIndex  Value = String("__newindex")
	eventCall      Value = String("__call")
	eventConcat    Value = String("__concat")
	eventEqual     Value = String("__eq")
	eventLess      Value = String("__lt")
	eventAtMost    Value = String("__le")
)

// Metatable gives a value's metatable, or nil.
func (t *Thread) Metatable(v Value) *Table {
	switch v := v.(type) {
	case *Table:
		return v.Meta
	case String:
		return t.Heap.StringMeta
	}
	return nil
}

// Metamethod gives a value's handler of an event, or Go's nil.
func (t *Thread) Metamethod(v, event Value) Value {
	if meta := t.Metatable(v); meta != nil {
		if handler := meta.Get(event); !isNil(handler) {
			return handler
		}
	}
	return nil
}

func (t *Thread) eitherMetamethod(a, b, event Value) Value {
	if handler := t.Metamethod(a, event); handler != nil {
		return handler
	}
	return t.Metamethod(b, event)
}

func (t *Thread) sharedMetamethod(a, b, event Value) Value {
	if handler := t.Metamethod(a, event); handler != nil && handler == t.Metamethod(b, event) {
		return handler
	}
	return nil
}

// Index is object[key].
func (t *Thread) Index(object, key Value) Value {
	for hops := range MaxIndexChain {
		tb, isTable := object.(*Table)
		if isTable {
			if value := t.RawGet(tb, key); tb.Meta == nil || !isNil(value) {
				return value
			}
		}
		handler := t.Metamethod(object, EventIndex)
		if handler == nil {
			if !isTable {
				t.refuseIndex(object, hops)
			}
			return Nil
		}
		if _, ok := handler.(*Function); ok {
			return t.Apply(handler, object, key)
		}
		object = handler
		t.Spend(1)
	}
	t.refuse("loop in gettable")
	return nil
}

func (t *Thread) setIndex(object, key, value Value) {
	for hops := range MaxIndexChain {
		handler := t.Metamethod(object, eventNewIndex)
		if tb, isTable := object.(*Table); isTable {
			if handler == nil || !isNil(t.RawGet(tb, key)) {
				t.RawSet(tb, key, value)
				return
			}
			t.checkKey(key)
		} else if handler == nil {
			t.refuseIndex(object, hops)
		}
		if _, ok := handler.(*Function); ok {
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
	t.refuseType("index", object, t.operand(0))
}

// Less is a < b.
func (t *Thread) Less(a, b Value) bool { return t.order(a, b, false) }

func (t *Thread) order(a, b Value, orEqual bool) bool {
	switch x := a.(type) {
	case Number:
		if y, ok := b.(Number); ok {
			return x < y || orEqual && x == y
		}
	case String:
		if y, ok := b.(String); ok {
			t.SpendBytes(min(len(x), len(y)))
			return x < y || orEqual && x == y
		}
	case *Table:
		if handler := t.sharedMetamethod(a, b, eventAtMost); orEqual && handler != nil {
			return Truthy(t.Apply(handler, a, b))
		}
		if handler := t.sharedMetamethod(a, b, eventLess); handler != nil && orEqual {
			return !Truthy(t.Apply(handler, b, a))
		} else if handler != nil {
			return Truthy(t.Apply(handler, a, b))
		}
	}
	if a.Type() == b.Type() {
		t.refuse("attempt to compare two " + TypeName(a) + " values")
	}
	t.refuse("attempt to compare " + TypeName(a) + " with " + TypeName(b))
	return false
}
