package ecs

import "testing"

func TestAPlannedGrowthKeepsWhatChangedMeanwhile(t *testing.T) {
	for name, meanwhile := range map[string]int{"a few are added": 10, "it outgrows the plan": 20_000} {
		w := NewWorld()
		numbers := Register[int](w)
		var all []Entity
		add := func(count int) {
			for range count {
				all = append(all, w.Create(numbers.Mask()))
				*numbers.Get(all[len(all)-1]) = len(all)
			}
		}
		add(2000)
		table := w.created
		growth := table.PlanGrowth(5000, 1000)
		allocated := make(chan struct{})
		go func() { growth.Allocate(); close(allocated) }()
		add(meanwhile)
		<-allocated
		growth.Apply()
		if table.Len()+table.Room() < 7000 {
			t.Errorf("%s: %d rows have room for %d more", name, table.Len(), table.Room())
		}
		add(100)
		table.Trim()
		if table.Room() > smallRows {
			t.Errorf("%s: trimmed, it has room for %d", name, table.Room())
		}
		for i, e := range all {
			if *numbers.Get(e) != i+1 || w.At(e.Index()) != e {
				t.Fatalf("%s: entity %d holds %d", name, i, *numbers.Get(e))
			}
		}
		w.Destroy(all[0])
		if !w.At(all[0].Index()).IsZero() || !w.At(1<<30).IsZero() {
			t.Errorf("%s: an entity is at a slot that is vacant", name)
		}
	}
}
