package walk

import (
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/parallel"
	"github.com/throng/throng/internal/prefetch"
)

const (
	// blockRows is how many rows one job searches for due walkers.
	blockRows = 4096
	// roundBlocks is how many blocks are shared among the cores at once, which bounds the lists that they make.
	roundBlocks = 128
)

// round is part of a pass: some blocks of one table. While the cores work on it, each writes only its own block's rows
// and lists. All else is done afterwards, in the order of the rows, so nothing depends on how many cores there are.
type round struct {
	*Walkers
	group   *parallel.Group
	table   *ecs.Table
	from    int // the first block's first row
	now     components.Ticks
	trying  bool
	blocks  [roundBlocks]block
	workers [parallel.MaxWorkers]*worker
	scouts  Scouts
	packed  *Packed

	crossers []ecs.Entity
}

// block is what a job leaves to be done on the world's goroutine.
type block struct {
	waiting  []ecs.Entity // are due, and have not been attended to
	strolled []ecs.Entity // have new legs, of which the host has not heard
	asking   []ecs.Entity
	crossed  []crossing
	started  int
	soonest  components.Ticks // none is due before this, but those that are waiting
	_        [64]byte         // keeps two cores from writing to one cache line
}

type worker struct {
	due    [blockRows]uint16
	trial  trial
	busyAt components.Ticks // the last tick at which it found a walker due
}

func (r *round) init(w *Walkers) { r.Walkers, r.group = w, parallel.NewGroup(r.search) }

// Advance brings every walker up to now. Call it before anything else is done at a new tick.
func (w *Walkers) Advance(now components.Ticks) {
	w.markStale(now)
	if w.advanced = now; now < w.earliest {
		return
	}
	w.earliest = never
	r := &w.round
	for table := range w.World.Tables(w.Mask()) {
		for r.from = 0; r.from < table.Len(); r.from += roundBlocks * blockRows {
			r.table, r.now, r.trying = table, now, r.scouts != nil && !w.budget.Spent()
			blocks := r.blocks[:min((table.Len()-r.from+blockRows-1)/blockRows, roundBlocks)]
			r.group.Run(len(blocks))
			// Every trial is followed up first, since attending to one walker may give another an order.
			for i := range blocks {
				w.earliest = min(w.earliest, blocks[i].soonest)
				if r.trying {
					w.followUp(&blocks[i])
				}
			}
			for i := range blocks {
				for _, e := range blocks[i].waiting {
					w.catchUp(e, now)
				}
			}
		}
	}
}

func (w *Walkers) catchUp(e ecs.Entity, now components.Ticks) {
	k := w.load(e)
	for k.due <= now && w.afford(&k, now) {
		w.attend(&k, k.due, now)
		w.budget.Attended()
	}
	w.store(&k)
}

// search is the job for one block.
func (r *round) search(number, job int) {
	if r.workers[number] == nil {
		r.workers[number] = new(worker)
	}
	own, b, from := r.workers[number], &r.blocks[job], r.from+job*blockRows
	b.waiting, b.strolled, b.crossed, b.started = b.waiting[:0], b.strolled[:0], b.crossed[:0], 0
	b.asking = b.asking[:0]
	var due []uint16
	dues := r.dues.Column(r.table)[from:min(from+blockRows, r.table.Len())]
	due, b.soonest = dueRows(&own.due, dues, r.now, own.busyAt == r.now)
	if len(due) > 0 {
		own.busyAt = r.now
	}
	if r.trying && len(due) > 0 {
		own.trial.run(r, b, from, due)
		return
	}
	for _, offset := range due {
		b.waiting = append(b.waiting, r.table.Entities()[from+int(offset)])
	}
}

// dueRows lists the rows that are due by now, and returns a tick before which none of the others is.
//
//go:noinline
func dueRows(list *[blockRows]uint16, dues []components.Ticks, now components.Ticks, busy bool) (rows []uint16,
	soonest components.Ticks) {
	prefetch.Slice(dues)
	count, row := uint(0), 0
	// Few are due, so most runs of eight are passed over with one test. Each difference is below zero for one that is.
	for after := now + 1; row < len(dues); row += 8 {
		if row+8 <= len(dues) {
			d := (*[8]components.Ticks)(dues[row:])
			if (d[0]-after)|(d[1]-after)|(d[2]-after)|(d[3]-after)|(d[4]-after)|(d[5]-after)|(d[6]-after)|(d[7]-after) >= 0 {
				continue
			}
		}
		for i, due := range dues[row:min(row+8, len(dues))] {
			list[count%blockRows] = uint16(row + i)
			count += uint(uint64(due-after) >> 63)
		}
	}
	if count > 0 {
		return list[:count], now + 1
	}
	if busy { // the next tick is sure to make a pass, so nothing would be saved by knowing more
		return nil, now + 1
	}
	return nil, slices.Min(dues)
}
