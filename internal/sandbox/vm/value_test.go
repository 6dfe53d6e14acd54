package vm

import (
	"math"
	"strconv"
	"testing"
)

func TestANumberIsNeverTakenForWhatItsBitsSpell(t *testing.T) {
	for _, other := range []Value{Nil, Bool(false), String(""), String("key"), (&Table{}).Value(), NewBuiltin(nil)} {
		n := Number(math.Float64frombits(other.bits))
		_, isText := n.Text()
		_, isTable := n.Table()
		_, isFunction := n.Function()
		if n.Kind() != KindNumber || !n.Truthy() || isText || isTable || isFunction || n.Equal(other) || other.Equal(n) {
			t.Errorf("a number passes for a %s", other.TypeName())
		}
	}
}

// twins finds two strings of one length that have one hash. Among 24 bits that takes some thousands of tries.
func twins() (a, b Value) {
	seen := map[uint64]Value{}
	for i := 100_000_000; ; i++ {
		b = String(strconv.Itoa(i))
		if a, ok := seen[b.bits]; ok {
			return a, b
		}
		seen[b.bits] = b
	}
}

func TestKeysWithTheSameBitsAreToldApart(t *testing.T) {
	a, b := twins()
	keys := []Value{Number(math.Float64frombits(a.bits)), a, b}
	for _, others := range []int{0, 4 * scannedNodes} {
		var tb Table
		for i := range others {
			tb.put(Int(-i), Int(i))
		}
		for i, key := range keys {
			if !tb.Get(key).IsNil() || tb.held(key) != nil {
				t.Errorf("among %d, key %d is there before it is written", others, i)
			}
			tb.put(key, Int(i))
		}
		for i, key := range keys {
			if held := tb.held(key); !tb.Get(key).Equal(Int(i)) || held != nil && !held.Equal(Int(i)) {
				t.Errorf("among %d, key %d has another's value", others, i)
			}
		}
	}
}
