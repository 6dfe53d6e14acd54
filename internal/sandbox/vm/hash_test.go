package vm

import "testing"

func TestAKeyThatComesAndGoesTakesOneSlot(t *testing.T) {
	const others = 1000
	var tb Table
	tb.rebuild(2*others, &cost{})
	for i := range others {
		tb.put(Int(-i), Int(i))
	}
	for range others {
		tb.put(Int(2), Int(2))
		tb.put(Int(1), Int(1))
		tb.put(Int(2), Nil)
		tb.put(Int(1), Nil)
	}
	used := 0
	for _, slot := range tb.index {
		used += min(int(slot), 1)
	}
	if used != others+1 {
		t.Errorf("%d slots are in use", used)
	}
}
