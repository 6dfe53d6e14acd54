package schedule

// Turns is a line for each key, in which the keys take turns. The zero value is empty.
type Turns[Key comparable, Item any] struct {
	lines map[Key][]Item
	order []Key
	items int
}

// Add puts an item at the back of its key's line.
func (t *Turns[Key, Item]) Add(key Key, item Item) {
	if t.lines == nil {
		t.lines = map[Key][]Item{}
	}
	if len(t.lines[key]) == 0 {
		t.order = append(t.order, key)
	}
	t.lines[key] = append(t.lines[key], item)
	t.items++
}

// Serve gives the first item of the key whose turn it is to a function, which says whether that is the end of it.
// If not, it stays first in its line. The function may add items. There must be one to serve.
func (t *Turns[Key, Item]) Serve(serve func(Item) (done bool)) {
	key := t.order[0]
	if serve(t.lines[key][0]) {
		line := t.lines[key]
		clear(line[:1])
		t.lines[key] = line[1:]
		t.items--
	}
	if t.order = t.order[1:]; len(t.lines[key]) > 0 {
		t.order = append(t.order, key)
	} else {
		delete(t.lines, key)
	}
}

// Line returns a key's items, first to last. The caller must not keep the slice.
func (t *Turns[Key, Item]) Line(key Key) []Item { return t.lines[key] }

// Len returns the number of items.
func (t *Turns[Key, Item]) Len() int { return t.items }

// Keys returns the number of keys that have an item.
func (t *Turns[Key, Item]) Keys() int { return len(t.order) }
