package nav

import (
	"math"
	"time"
)

// units is a distance.
type units uint16

const (
	unitsPerMeter = 5
	// far is no way at all, or one of over 6.5 km.
	far units = 1<<15 - 1
	// relaxWork is one look at a link or a port, and settleWork what else is done for a node.
	relaxWork, settleWork = 2 * time.Nanosecond, 40 * time.Nanosecond
)

func unitsOf(meters float64) units { return units(min(meters*unitsPerMeter+0.5, float64(far))) }

// value is a node's distance from the goal, doubled, and one more if the way leads on into its second area. For a port
// that is the next tile.
type value uint16

const unreached = value(far)<<1 | 1

func (v value) units() units { return units(v >> 1) }

func (v value) meters() float64 { return float64(v>>1) / unitsPerMeter }

// apart is the distance between two spots, by how far they differ each way. It is never zero, so no way has a loop.
var apart = func() (table [2*lastPoint + 1][2*lastPoint + 1]uint8) {
	for dz := range table {
		for dx := range table {
			table[dz][dx] = uint8(max(unitsOf(math.Hypot(float64(dx), float64(dz))*stepMeters/2), 1))
		}
	}
	return table
}()

// queue gives out nodes in the order of their distances, which never fall below the last that it gave.
type queue struct {
	first   [far]int32 // of the entries, counted from 1
	entries []queued
	waiting int
	least   units
}

type queued struct{ node, next int32 }

func (q *queue) add(node int, distance units) {
	if q.waiting == 0 {
		q.entries, q.least = q.entries[:0], distance
	}
	q.entries = append(q.entries, queued{int32(node), q.first[distance]})
	q.first[distance], q.least = int32(len(q.entries)), min(q.least, distance)
	q.waiting++
}

func (q *queue) take() (node int, distance units) {
	for q.first[q.least] == 0 {
		q.least++
	}
	entry := q.entries[q.first[q.least]-1]
	q.first[q.least] = entry.next
	q.waiting--
	return int(entry.node), q.least
}

// offer gives a node a value, if it is nearer so.
func (q *queue) offer(values []value, node int, distance units, side uint16) (taken bool) {
	if distance >= values[node].units() {
		return false
	}
	values[node] = value(distance)<<1 | value(side)
	q.add(node, distance)
	return true
}

func unreachedValues(values []value) []value {
	for i := range values {
		values[i] = unreached
	}
	return values
}

// spread gives a tile's nodes their distances, from those that are in the queue.
func (t *tile) spread(q *queue, values []value) (work time.Duration) {
	for q.waiting > 0 {
		i, distance := q.take()
		behind := values[i]&1 ^ 1
		if values[i].units() != distance || behind == 1 && i < len(t.ports) {
			continue
		}
		n := &t.nodes[i]
		a := &t.areas[n.areas[behind]]
		for _, l := range t.links[a.first:a.end] {
			dx, dz := int(l.x)-int(n.x), int(l.z)-int(n.z)
			q.offer(values, int(l.ref>>1), distance+units(apart[max(dz, -dz)][max(dx, -dx)]), l.ref&1)
		}
		work += settleWork + time.Duration(a.end-a.first)*relaxWork
	}
	return work
}

// measure works out the distances between a new tile's ports.
func (t *tile) measure(q *queue, spend func(time.Duration)) {
	t.across = make([]units, 0, len(t.ports)*len(t.ports))
	values := make([]value, len(t.nodes))
	for from := range t.ports {
		q.offer(unreachedValues(values), from, 0, 1)
		spend(t.spread(q, values))
		for _, v := range values[:len(t.ports)] {
			t.across = append(t.across, v.units())
		}
	}
}
