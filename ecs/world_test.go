package ecs

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"weak"
)

func TestMisusePanicsWithTheCause(t *testing.T) {
	w := NewWorld()
	c := Register[int](w)
	dead := w.Create(c.Mask())
	w.Destroy(dead)
	heir := w.Create(c.Mask())
	c.Add(heir, 7)

	for name, test := range map[string]struct {
		call func()
		want string
	}{
		"destroy twice":    {func() { w.Destroy(dead) }, "entity 0v1 is not alive"},
		"destroy zero":     {func() { w.Destroy(Entity{}) }, "entity 0v0 is not alive"},
		"add to dead":      {func() { c.Add(dead, 1) }, "entity 0v1 is not alive"},
		"remove from dead": {func() { c.Remove(dead) }, "entity 0v1 is not alive"},
		"unknown bit":      {func() { w.Create(0b10) }, "beyond the 1 registered"},
		"65 components": {func() {
			for full := NewWorld(); len(full.components) <= 64; {
				Register[int](full)
			}
		}, "at most 64 components"},
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, test.want) {
					t.Errorf("panic = %q, want one that says %q", got, test.want)
				}
				if w.Len() != 1 || *c.Get(heir) != 7 {
					t.Error("the refused call changed the world")
				}
			}()
			test.call()
		})
	}
}

func TestLastComponentMayBeAnEmptyTag(t *testing.T) {
	w := NewWorld()
	for range 63 {
		Register[int](w)
	}
	tag := Register[struct{}](w)
	e := w.Create(1)
	if tag.Add(e, struct{}{}); tag.Get(e) == nil || w.MaskOf(e) != 1<<63|1 {
		t.Fatalf("after Add, the mask is %b", w.MaskOf(e))
	}
	if tag.Remove(e); tag.Get(e) != nil || w.MaskOf(e) != 1 {
		t.Fatalf("after Remove, the mask is %b", w.MaskOf(e))
	}
}

func TestSlotIsRetiredBeforeItsGenerationWraps(t *testing.T) {
	w := NewWorld()
	first := w.Create(0)
	w.Destroy(first)
	w.slots.all[0].generation = math.MaxUint32 - 1
	last := w.Create(0)
	w.Destroy(last)
	next := w.Create(0)
	if last.Index() != 0 || next.Index() != 1 {
		t.Errorf("issued %v and then %v, want slots 0 and 1", last, next)
	}
	for _, e := range []Entity{{}, first, last} {
		if w.Alive(e) {
			t.Errorf("%v is alive", e)
		}
	}
}

func TestVacatedRowsAreCollected(t *testing.T) {
	w := NewWorld()
	held, other := Register[*[64]byte](w), Register[int](w)
	for name, drop := range map[string]func(Entity){
		"destroy":           w.Destroy,
		"remove":            held.Remove,
		"move then destroy": func(e Entity) { other.Add(e, 1); w.Destroy(e) },
	} {
		e := w.Create(0)
		held.Add(e, new([64]byte))
		value := weak.Make(*held.Get(e))
		drop(e)
		if runtime.GC(); value.Value() != nil {
			t.Errorf("%s: the value is still reachable", name)
		}
	}
	runtime.KeepAlive(w)
}

func TestColumnsFollowTheTableUpAndDown(t *testing.T) {
	const count, keepEvery = largeRows + 100, 100
	w := NewWorld()
	c := Register[int](w)
	capacity := func(e Entity) int { return cap(c.columns[w.slots.find(e).table]) }
	entities := make([]Entity, count)
	for i := range entities {
		entities[i] = w.Create(c.Mask())
		*c.Get(entities[i]) = i
		if got := capacity(entities[i]); i >= largeRows && got > i*3/2 {
			t.Fatalf("%d rows have room for %d", i+1, got)
		}
	}
	for i, e := range entities {
		if i%keepEvery != 0 {
			w.Destroy(e)
		}
	}
	if got := capacity(entities[0]); got > w.Len()*sparseRatio {
		t.Errorf("%d rows still have room for %d", w.Len(), got)
	}
	for i := 0; i < count; i += keepEvery {
		if got := *c.Get(entities[i]); got != i {
			t.Fatalf("entity %d holds %d", i, got)
		}
	}
}

func TestTablesStopsAtBreak(t *testing.T) {
	w := NewWorld()
	w.Create(0)
	w.Create(Register[int](w).Mask())
	calls := 0
	w.Tables(0)(func(*Table) bool { calls++; return false })
	if calls != 1 {
		t.Errorf("yielded %d tables, want 1", calls)
	}
}

func TestSteadyWorldDoesNotAllocate(t *testing.T) {
	w := NewWorld()
	a, b := Register[int](w), Register[string](w)
	entities := make([]Entity, 500)
	allocations := testing.AllocsPerRun(10, func() {
		for i := range entities {
			entities[i] = w.Create(a.Mask())
			b.Add(entities[i], "b")
		}
		for table := range w.Tables(a.Mask() | b.Mask()) {
			for row, e := range table.Entities() {
				a.Column(table)[row] += len(*b.Get(e))
			}
		}
		for _, e := range entities {
			a.Remove(e)
			w.Destroy(e)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations a round, want 0", allocations)
	}
}
