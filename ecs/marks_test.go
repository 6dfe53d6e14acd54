package ecs

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// markList is Marks done slowly.
type markList []mark

func (l *markList) mark(e Entity, mask Mask) {
	if i := slices.IndexFunc(*l, func(m mark) bool { return m.entity == e }); i >= 0 {
		(*l)[i].mask |= mask
	} else if mask != 0 {
		*l = append(*l, mark{e, mask})
	}
}

func (l *markList) of(e Entity) (mask Mask) {
	for _, m := range *l {
		if m.entity == e {
			mask |= m.mask
		}
	}
	return mask
}

func TestMarksEqualAList(t *testing.T) {
	// Few slots and several generations, so that handles keep sharing a slot.
	var handles []Entity
	for _, index := range []uint32{0, 1, 8, 3000} {
		handles = append(handles, newEntity(index, 1), newEntity(index, 2), newEntity(index, 3))
	}
	rapid.Check(t, func(t *rapid.T) {
		var marks Marks
		var model markList
		markSome := func(t *rapid.T) {
			for _, e := range rapid.SliceOfN(rapid.SampledFrom(handles), 0, 5).Draw(t, "entities") {
				mask := Mask(rapid.Uint64().Draw(t, "mask"))
				marks.Mark(e, mask)
				model.mark(e, mask)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"mark": markSome,
			"drain": func(t *rapid.T) {
				var got, want markList
				want, model = model, nil
				marking := rapid.Bool().Draw(t, "mark while draining")
				marks.Drain(func(e Entity, mask Mask) {
					if got = append(got, mark{e, mask}); marking {
						markSome(t)
					}
				})
				if !slices.Equal(got, want) {
					t.Fatalf("drained %v, want %v", got, want)
				}
			},
			"": func(t *rapid.T) {
				if marks.Len() != len(model) {
					t.Fatalf("Len() = %d, want %d", marks.Len(), len(model))
				}
				for _, e := range handles {
					if got, want := marks.Of(e), model.of(e); got != want {
						t.Fatalf("Of(%v) = %b, want %b", e, got, want)
					}
				}
			},
		})
	})
}

func TestSteadyMarksDoNotAllocate(t *testing.T) {
	w := NewWorld()
	var marks Marks
	for range 500 {
		marks.Mark(w.Create(0), 1)
	}
	allocations := testing.AllocsPerRun(10, func() {
		marks.Drain(func(e Entity, mask Mask) {
			if w.Alive(e) {
				marks.Mark(e, mask)
				w.Destroy(e)
				marks.Mark(w.Create(0), mask)
			}
		})
	})
	if allocations != 0 || marks.Len() != 1000 {
		t.Errorf("%v allocations a round and %d marks, want 0 and 1000", allocations, marks.Len())
	}
}
