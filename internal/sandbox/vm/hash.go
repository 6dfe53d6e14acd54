package vm

import (
	"hash/maphash"
	"math/bits"
)

// scannedNodes is how many nodes are searched one by one, with no index.
const scannedNodes = 8

// A script cannot know the seed, so it cannot choose keys that collide. The order of a visit does not depend on it.
var hashSeed = maphash.MakeSeed()

// A node whose value is nil keeps its key until the next rebuild, since a visit may still go on from there.
type node struct{ key, value Value }

// hash is the part of a table that is not a list. Its index holds node numbers from 1, and is at most half full.
type hash struct {
	nodes   []node
	index   []int32
	live    int32
	emptied bool
}

func hashOf(key Value) int {
	switch key := key.(type) {
	case String:
		return int(maphash.String(hashSeed, string(key)))
	case Number:
		return int(maphash.Comparable(hashSeed, key))
	}
	return int(maphash.Comparable(hashSeed, key))
}

func (h *hash) find(key Value) int {
	if h.index != nil {
		mask := len(h.index) - 1
		for slot := hashOf(key) & mask; h.index[slot] != 0; slot = (slot + 1) & mask {
			if i := int(h.index[slot] - 1); h.nodes[i].key == key {
				return i
			}
		}
		return -1
	}
	name, named := key.(String)
	for i := range h.nodes {
		if other, ok := h.nodes[i].key.(String); ok == named && (named && other == name || !named && h.nodes[i].key == key) {
			return i
		}
	}
	return -1
}

func (h *hash) store(key, value Value, c *cost) {
	i := h.find(key)
	if i < 0 {
		if isNil(value) {
			return
		}
		if len(h.nodes) == cap(h.nodes) {
			h.rebuild(int(h.live+max(4, h.live/2)), c)
		}
		i = len(h.nodes)
		h.nodes = append(h.nodes, node{detach(key), Nil})
		h.enter(i)
	}
	h.assign(i, detach(value))
}

func (h *hash) assign(i int, value Value) {
	if !isNil(h.nodes[i].value) {
		h.live--
	}
	if !isNil(value) {
		h.live++
	}
	if h.nodes[i].value = value; h.live == 0 && len(h.nodes) > scannedNodes {
		*h = hash{emptied: true}
	}
}

// take removes a key so that no visit can go on from it, and gives its value.
func (h *hash) take(key Value) Value {
	i := h.find(key)
	if i < 0 {
		return Nil
	}
	value := h.nodes[i].value
	h.nodes[i].key = nil
	h.assign(i, Nil)
	return value
}

func (h *hash) enter(i int) {
	if h.index == nil {
		return
	}
	mask := len(h.index) - 1
	slot := hashOf(h.nodes[i].key) & mask
	// The slot of a taken key is used again, or one key that came and went would make every search near it long.
	for h.index[slot] != 0 && h.nodes[h.index[slot]-1].key != nil {
		slot = (slot + 1) & mask
	}
	h.index[slot] = int32(i + 1)
}

func (h *hash) rebuild(capacity int, c *cost) {
	old := h.nodes
	h.nodes, h.index = make([]node, 0, capacity), nil
	if capacity > scannedNodes {
		h.index = make([]int32, 1<<bits.Len(uint(2*capacity-1)))
	}
	for _, n := range old {
		if !isNil(n.value) {
			h.nodes = append(h.nodes, n)
			h.enter(len(h.nodes) - 1)
			c.steps += 4 + stepsPerInstruction*reading(n.key)
		}
	}
	c.bytes += capacity*nodeBytes + len(h.index)*indexBytes
}
