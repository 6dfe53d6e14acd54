package schedule

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAQueueEqualsAStablySortedList(t *testing.T) {
	type event struct {
		due    int64
		number int
	}
	rapid.Check(t, func(t *rapid.T) {
		var q Queue[int64, event]
		var list []event
		for number := range 200 {
			moment := rapid.Int64Range(-3, 3).Draw(t, "moment")
			if rapid.Bool().Draw(t, "add") {
				q.Add(moment, event{moment, number})
				list = append(list, event{moment, number})
				slices.SortStableFunc(list, func(a, b event) int { return cmp.Compare(a.due, b.due) })
			} else if got, ok := q.Take(moment); ok != (len(list) > 0 && list[0].due <= moment) || ok && got != list[0] {
				t.Fatalf("at %d it gave %v, %t from %v", moment, got, ok, list)
			} else if ok {
				list = list[1:]
			}
			if number%50 == 49 {
				unwanted := func(e event) bool { return e.number%3 == 0 }
				q.DeleteFunc(unwanted)
				list = slices.DeleteFunc(list, unwanted)
			}
			if due, ok := q.Next(); q.Len() != len(list) || ok != (len(list) > 0) || ok && due != list[0].due {
				t.Fatalf("it holds %d, next at %d, %t; want %v", q.Len(), due, ok, list)
			}
		}
	})
}

func TestASteadyQueueAllocatesNothingAndKeepsNothing(t *testing.T) {
	var q Queue[int64, *int]
	event := new(int)
	if n := testing.AllocsPerRun(100, func() { q.Add(1, event); q.Take(1) }); n != 0 || q.entries[:1][0].event != nil {
		t.Errorf("%v allocations, and it holds %v", n, q.entries[:1])
	}
}
