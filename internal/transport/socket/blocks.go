package socket

import (
	"math/bits"
	"sync"
	"time"
)

// Blocks come in powers of two between these sizes.
const (
	minBlockBits = 12
	maxBlockBits = 16
)

// block is some bytes of one or more frames.
type block struct {
	bytes    []byte
	boundary int // where the first frame to start in it does, or noBoundary
	queuedAt time.Time
	next     *block
}

const noBoundary = -1

// Blocks are shared among connections, since most have nothing to send most of the time.
var spareBlocks [maxBlockBits - minBlockBits + 1]sync.Pool

func sizeClass(bytes int) int {
	return min(max(bits.Len(uint(bytes-1)), minBlockBits), maxBlockBits) - minBlockBits
}

func newBlock(wantedBytes int) *block {
	class := sizeClass(wantedBytes)
	b, ok := spareBlocks[class].Get().(*block)
	if !ok {
		b = &block{bytes: make([]byte, 0, 1<<(minBlockBits+class))}
	}
	*b = block{bytes: b.bytes[:0], boundary: noBoundary, queuedAt: time.Now()}
	return b
}

func (b *block) recycle() {
	b.next = nil
	spareBlocks[sizeClass(cap(b.bytes))].Put(b)
}

// blocks is a queue of frames. Every block but the last is full, so it keeps little more than it holds.
type blocks struct {
	first, last *block
	bytes       int
}

func (q *blocks) push(header, payload []byte) {
	left, begun := len(header)+len(payload), false
	for _, rest := range [...][]byte{header, payload} {
		for len(rest) > 0 {
			b := q.withRoom(left)
			if !begun && b.boundary == noBoundary {
				b.boundary = len(b.bytes)
			}
			n := min(len(rest), cap(b.bytes)-len(b.bytes))
			b.bytes, rest, begun = append(b.bytes, rest[:n]...), rest[n:], true
			q.bytes, left = q.bytes+n, left-n
		}
	}
}

// withRoom returns the last block, which is new if need be. Blocks grow with the queue, since each is a system call.
func (q *blocks) withRoom(wantedBytes int) *block {
	if q.last == nil {
		q.first = newBlock(wantedBytes)
		q.last = q.first
	} else if len(q.last.bytes) == cap(q.last.bytes) {
		q.last.next = newBlock(max(wantedBytes, q.bytes))
		q.last = q.last.next
	}
	return q.last
}

// pop returns nil if the queue is empty.
func (q *blocks) pop() *block {
	b := q.first
	if b != nil {
		q.first, q.bytes = b.next, q.bytes-len(b.bytes)
	}
	if q.first == nil {
		q.last = nil
	}
	return b
}

// popJoined is pop with as many of the next blocks as fit in one, since each write is a system call.
func (q *blocks) popJoined() *block {
	first := q.pop()
	if first == nil || q.first == nil || len(first.bytes)+len(q.first.bytes) > 1<<maxBlockBits {
		return first
	}
	joined := newBlock(len(first.bytes) + q.bytes)
	joined.queuedAt = first.queuedAt
	for b := first; ; b = q.pop() {
		joined.bytes = append(joined.bytes, b.bytes...)
		if b.recycle(); q.first == nil || len(joined.bytes)+len(q.first.bytes) > cap(joined.bytes) {
			return joined
		}
	}
}

// cut drops all but the rest of a frame that has been partly taken, so that another frame can still follow.
func (q *blocks) cut() {
	q.bytes = 0
	for b := q.first; b != nil; b = b.next {
		if b.boundary != noBoundary {
			b.bytes, b.boundary, b.next, q.last = b.bytes[:b.boundary], noBoundary, nil, b
		}
		q.bytes += len(b.bytes)
	}
}
