package ecs

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// modelled is a world beside a plain copy of what it should hold.
type modelled struct {
	world      *World
	components []*Component[int]
	issued     []Entity
	values     map[Entity]map[int]int // of the live ones, by component
	masks      []Mask                 // in the order first needed
	peak       int
}

func (m *modelled) maskOf(e Entity) (mask Mask) {
	for bit := range m.values[e] {
		mask |= m.components[bit].Mask()
	}
	return mask
}

func (m *modelled) noteMask(e Entity) {
	if mask := m.maskOf(e); !slices.Contains(m.masks, mask) {
		m.masks = append(m.masks, mask)
	}
}

func (m *modelled) drawMask(t *rapid.T) Mask {
	return Mask(rapid.IntRange(0, 1<<len(m.components)-1).Draw(t, "mask"))
}

func (m *modelled) drawLive(t *rapid.T) Entity {
	live := slices.DeleteFunc(slices.Clone(m.issued), func(e Entity) bool { return m.values[e] == nil })
	if len(live) == 0 {
		t.Skip("nothing is alive")
	}
	return rapid.SampledFrom(live).Draw(t, "entity")
}

func (m *modelled) register(t *rapid.T) {
	if len(m.components) == 5 {
		t.Skip("more components would leave each table nearly empty")
	}
	m.components = append(m.components, Register[int](m.world))
}

func (m *modelled) create(t *rapid.T) {
	mask := m.drawMask(t)
	for range rapid.IntRange(1, 6).Draw(t, "count") {
		e := m.world.Create(mask)
		if slices.Contains(m.issued, e) {
			t.Fatalf("%v was issued twice", e)
		}
		m.issued, m.values[e] = append(m.issued, e), map[int]int{}
		if m.peak = max(m.peak, len(m.values)); int(e.Index()) >= m.peak {
			t.Fatalf("%v has a new slot, though at most %d entities were ever alive", e, m.peak)
		}
		for bit, c := range m.components {
			if mask.Has(c.Mask()) {
				m.values[e][bit] = 0
			}
		}
		m.noteMask(e)
	}
}

func (m *modelled) destroy(t *rapid.T) {
	e := m.drawLive(t)
	m.world.Destroy(e)
	delete(m.values, e)
}

func (m *modelled) add(t *rapid.T) {
	e, bit := m.drawLive(t), rapid.IntRange(0, len(m.components)-1).Draw(t, "component")
	m.values[e][bit] = rapid.IntMin(1).Draw(t, "value")
	m.components[bit].Add(e, m.values[e][bit])
	m.noteMask(e)
}

func (m *modelled) remove(t *rapid.T) {
	e, bit := m.drawLive(t), rapid.IntRange(0, len(m.components)-1).Draw(t, "component")
	m.components[bit].Remove(e)
	delete(m.values[e], bit)
	m.noteMask(e)
}

func (m *modelled) checkHandles(t *rapid.T) {
	if m.world.Len() != len(m.values) {
		t.Fatalf("Len() = %d, want %d", m.world.Len(), len(m.values))
	}
	for _, e := range append([]Entity{{}}, m.issued...) {
		want, alive := m.values[e]
		got := map[int]int{}
		for bit, c := range m.components {
			if value := c.Get(e); value != nil {
				got[bit] = *value
			}
		}
		if m.world.Alive(e) != alive || m.world.MaskOf(e) != m.maskOf(e) || !maps.Equal(got, want) {
			t.Fatalf("%v: alive %v, mask %b, values %v; want %v, %b, %v",
				e, m.world.Alive(e), m.world.MaskOf(e), got, alive, m.maskOf(e), want)
		}
	}
}

func (m *modelled) checkTables(t *rapid.T) {
	query := m.drawMask(t)
	sizes := map[Mask]int{}
	for e := range m.values {
		sizes[m.maskOf(e)]++
	}
	want := slices.DeleteFunc(slices.Clone(m.masks), func(mask Mask) bool {
		return mask&query != query || sizes[mask] == 0
	})
	var got []Mask
	for table := range m.world.Tables(query) {
		got = append(got, table.Mask())
		if size := sizes[table.Mask()]; table.Len() != size || len(table.Entities()) != size {
			t.Fatalf("table %b has %d rows, want %d", table.Mask(), table.Len(), size)
		}
		for _, c := range m.components {
			checkColumn(t, c, table)
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("Tables(%b) = %b, want %b", query, got, want)
	}
}

func checkColumn(t *rapid.T, c *Component[int], table *Table) {
	column := c.Column(table)
	if !table.Mask().Has(c.Mask()) {
		if column != nil {
			t.Fatalf("table %b has a column for %b", table.Mask(), c.Mask())
		}
		return
	}
	if len(column) != table.Len() {
		t.Fatalf("a column of %d in a table of %d", len(column), table.Len())
	}
	for row, e := range table.Entities() {
		if c.Get(e) != &column[row] {
			t.Fatalf("row %d of table %b is not the value of %v", row, table.Mask(), e)
		}
	}
}

func TestWorldEqualsMaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &modelled{world: NewWorld(), values: map[Entity]map[int]int{}, masks: []Mask{0}}
		m.register(t)
		t.Repeat(map[string]func(*rapid.T){
			"register": m.register, "create": m.create, "destroy": m.destroy, "add": m.add, "remove": m.remove,
			"": func(t *rapid.T) { m.checkHandles(t); m.checkTables(t) },
		})
	})
}
