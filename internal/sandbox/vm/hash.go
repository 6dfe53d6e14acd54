package vm

import (
	"math/bits"
	"slices"
)

// scannedNodes is how many nodes are searched one by one, with no index.
const scannedNodes = 8

// A node whose value is nil keeps its key until the next rebuild, since a visit may still go on from there.
type node struct{ key, value Value }

// hash is the part of a table that is not a list. Its index holds node numbers from 1, and is at most half full.
type hash struct {
	nodes   []node
	index   []int32
	live    int32
	emptied bool
	// What is borrowed belongs to a table that never changes, and is copied before it is written to.
	borrowsNodes, borrowsIndex bool
}

func (h *hash) ownNodes() {
	if h.borrowsNodes {
		h.nodes, h.borrowsNodes = append(make([]node, 0, cap(h.nodes)), h.nodes...), false
	}
}

// find gives the number of a key's node, or -1.
func (h *hash) find(key Value) int {
	if key.isShortString() {
		if i := h.likely(key); i < 0 || key.spells(h.nodes[i].key) {
			return i
		}
	}
	switch {
	case key.IsNil(): // which is also the key of a node that was taken
		return -1
	case h.index == nil:
		return slices.IndexFunc(h.nodes, func(n node) bool { return key.Equal(n.key) })
	}
	mask := len(h.index) - 1
	for slot := key.hash() & mask; h.index[slot] != 0; slot = (slot + 1) & mask {
		if i := int(h.index[slot] - 1); key.Equal(h.nodes[i].key) {
			return i
		}
	}
	return -1
}

// likely gives the first node whose key has a short string's hash and length, or -1. It nearly always is that string.
func (h *hash) likely(key Value) int {
	if h.index == nil {
		for i := range h.nodes {
			if h.nodes[i].key.bits == key.bits {
				return i
			}
		}
		return -1
	}
	for slot := key.shortHash(); ; slot++ {
		if i := int(h.index[slot&(len(h.index)-1)]) - 1; i < 0 || h.nodes[i].key.bits == key.bits {
			return i
		}
	}
}

func (h *hash) store(key, value Value, c *cost) {
	i := h.find(key)
	if i < 0 {
		if value.IsNil() {
			return
		}
		if len(h.nodes) == cap(h.nodes) {
			h.rebuild(int(h.live+max(4, h.live/2)), c)
		}
		h.ownNodes()
		i = len(h.nodes)
		h.nodes = append(h.nodes, node{key, Nil})
		h.enter(i)
	}
	h.assign(i, value)
}

func (h *hash) assign(i int, value Value) {
	h.ownNodes()
	if !h.nodes[i].value.IsNil() {
		h.live--
	}
	if !value.IsNil() {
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
	h.ownNodes()
	value := h.nodes[i].value
	h.nodes[i].key = Nil
	h.assign(i, Nil)
	return value
}

func (h *hash) enter(i int) {
	if h.index == nil {
		return
	}
	if h.borrowsIndex {
		h.index, h.borrowsIndex = slices.Clone(h.index), false
	}
	mask := len(h.index) - 1
	slot := h.nodes[i].key.hash() & mask
	// The slot of a taken key is used again, or one key that came and went would make every search near it long.
	for h.index[slot] != 0 && !h.nodes[h.index[slot]-1].key.IsNil() {
		slot = (slot + 1) & mask
	}
	h.index[slot] = int32(i + 1)
}

func (h *hash) rebuild(capacity int, c *cost) {
	old := h.nodes
	h.nodes, h.index, h.borrowsNodes, h.borrowsIndex = make([]node, 0, capacity), nil, false, false
	if capacity > scannedNodes {
		h.index = make([]int32, 1<<bits.Len(uint(2*capacity-1)))
	}
	for _, n := range old {
		if !n.value.IsNil() {
			h.nodes = append(h.nodes, n)
			h.enter(len(h.nodes) - 1)
			c.steps += 4 + stepsPerInstruction*reading(n.key)
		}
	}
	c.bytes += capacity*nodeBytes + len(h.index)*indexBytes
}
