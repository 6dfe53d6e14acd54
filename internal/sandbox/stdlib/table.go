package stdlib

import "github.com/throng/throng/internal/sandbox/vm"

func tableTable() *vm.Table {
	return tableOf(map[string]vm.Builtin{
		"concat": concat, "insert": insert, "remove": remove, "maxn": maxn, "sort": sortTable,
		"foreach": forEach, "foreachi": forEachPosition,
		"getn": func(t *vm.Thread) int { return t.Return(vm.Int(t.TableArg(1).Len())) },
	})
}

func concat(t *vm.Thread) int {
	separator := ""
	if t.Given(2) {
		separator = t.TextArg(2)
	}
	tb, out := t.TableArg(1), vm.Buffer{Thread: t}
	for i, last := t.IntArgOr(3, 1), t.IntArgOr(4, tb.Len()); i <= last; i++ {
		t.Spend(1)
		text, ok := t.ToText(tb.At(i))
		if !ok {
			t.Errorf("invalid value (%s) at index %d in table for 'concat'", tb.At(i).TypeName(), i)
		}
		if out.Add(text); i < last {
			out.Add(separator)
		}
	}
	return t.Return(out.Value())
}

func insert(t *vm.Thread) int {
	tb := t.TableArg(1)
	end := tb.Len() + 1
	at := end
	if t.Count() == 3 {
		at = t.IntArg(2)
	} else if t.Count() != 2 {
		t.Errorf("wrong number of arguments to 'insert'")
	}
	if at < end {
		t.RawSet(tb, vm.Int(end), tb.At(end-1))
		t.Shift(tb, at, end-2, 1)
	}
	t.RawSet(tb, vm.Int(at), t.Arg(t.Count()))
	return 0
}

func remove(t *vm.Thread) int {
	tb := t.TableArg(1)
	last := tb.Len()
	at := t.IntArgOr(2, last)
	if at < 1 || at > last {
		return 0
	}
	t.Return(tb.At(at))
	t.Shift(tb, at+1, last, -1)
	t.RawSet(tb, vm.Int(last), vm.Nil)
	return 1
}

func maxn(t *vm.Thread) int {
	tb := t.TableArg(1)
	t.SpendSteps(tb.Span() - tb.Len())
	greatest := float64(tb.Len())
	for key, _, place := tb.From(tb.Len()); !key.IsNil(); key, _, place = tb.From(place) {
		if n, ok := key.Number(); ok && n > greatest {
			greatest = n
		}
	}
	return t.Return(vm.Number(greatest))
}

func forEach(t *vm.Thread) int {
	tb, visit := t.TableArg(1), t.FunctionArg(2)
	for key, value := nextEntry(t, tb, vm.Nil); !key.IsNil(); key, value = nextEntry(t, tb, key) {
		t.Keep(2)
		t.Return(key)
		if result := t.Apply(visit, key, value); !result.IsNil() {
			return t.Return(result)
		}
	}
	return 0
}

func forEachPosition(t *vm.Thread) int {
	tb, visit := t.TableArg(1), t.FunctionArg(2)
	for i := range tb.Len() {
		if result := t.Apply(visit, vm.Int(i+1), tb.At(i+1)); !result.IsNil() {
			return t.Return(result)
		}
	}
	return 0
}

// sorter is a quicksort on the median of three. It makes the comparisons that Lua 5.1 makes, so that values that
// tie end in the same order, and it reads the table afresh each time, since the script's function may change it.
type sorter struct {
	thread *vm.Thread
	table  *vm.Table
	order  vm.Value
}

func sortTable(t *vm.Thread) int {
	s := sorter{thread: t, table: t.TableArg(1)}
	if t.Given(2) {
		s.order = t.FunctionArg(2)
	}
	s.sort(1, s.table.Len())
	return 0
}

func (s *sorter) less(a, b vm.Value) bool {
	s.thread.Spend(1)
	if s.order.IsNil() {
		return s.thread.Less(a, b)
	}
	return s.thread.Apply(s.order, a, b).Truthy()
}

func (s *sorter) swap(i, j int) { s.thread.Swap(s.table, i, j) }

// arrange puts two positions in order, and says whether they were not.
func (s *sorter) arrange(i, j int) bool {
	wrong := s.less(s.table.At(j), s.table.At(i))
	if wrong {
		s.swap(i, j)
	}
	return wrong
}

func (s *sorter) sort(low, high int) {
	for low < high {
		if s.arrange(low, high); high-low == 1 {
			return
		}
		middle := (low + high) / 2
		if !s.arrange(low, middle) {
			s.arrange(middle, high)
		}
		if high-low == 2 {
			return
		}
		// Recursion takes the shorter side, so it is never deep.
		if split := s.partition(low, middle, high); split-low < high-split {
			s.sort(low, split-1)
			low = split + 1
		} else {
			s.sort(split+1, high)
			high = split - 1
		}
	}
}

func (s *sorter) partition(low, middle, high int) int {
	pivot := s.table.At(middle)
	s.thread.Return(pivot)
	s.swap(middle, high-1)
	for up, down := low, high-1; ; s.swap(up, down) {
		for up++; s.less(s.table.At(up), pivot); up++ {
			s.within(up <= high)
		}
		for down--; s.less(pivot, s.table.At(down)); down-- {
			s.within(down >= low)
		}
		if down < up {
			s.swap(high-1, up)
			s.thread.Pop()
			return up
		}
	}
}

func (s *sorter) within(bounds bool) {
	if !bounds {
		s.thread.Errorf("invalid order function for sorting")
	}
}
