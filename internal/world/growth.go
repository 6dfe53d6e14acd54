package world

import (
	"github.com/throng/throng/ecs"
)

const (
	// sampleRows is the size from which a table says something of what is to come.
	sampleRows = 1000
	// largeRows is the size from which a table is grown off the tick.
	largeRows = 40_000
	// aheadRows is the room that is kept for regions that nobody has asked for yet, so that none waits for a table.
	aheadRows = 36_000
)

// makeRoom has a worker grow a table once for all that is coming, which is taken to be like what is there. Growing
// step by step would copy a large table again and again, and hold two copies of it each time.
func (w *World) makeRoom() {
	if len(w.regions.coming) == 0 {
		return
	}
	rows := 0
	for _, r := range w.regions.queue {
		rows += w.writes.rowsIn.counts[r.at]
	}
	ahead := 0
	if w.regions.unloaded > len(w.regions.queue)+len(w.regions.coming) {
		ahead = min(aheadRows, w.entities.Len())
	}
	room := max(w.roomForRows(readPercent), 0)
	rows, ahead = min(rows, room), min(ahead, max(room-rows, 0))
	for _, r := range w.regions.coming {
		if r.arrivals != nil {
			rows += r.arrivals.left()
		} else {
			rows += w.writes.rowsIn.counts[r.at]
		}
	}
	for table := range w.entities.Tables(0) {
		share := func(rows int) int { return int(int64(rows) * int64(table.Len()) / int64(w.entities.Len())) }
		if w.regions.growing == nil && table.Len() >= sampleRows && table.Room() < share(rows-rows/8+ahead) &&
			w.roomToCopy(int64(table.Len())) {
			w.grow(table, share(rows+rows/16+ahead), share(rows))
		}
	}
}

func (w *World) grow(table *ecs.Table, more, soon int) {
	if table.Len() < largeRows {
		table.Reserve(more)
		return
	}
	growth := table.PlanGrowth(more, soon)
	w.regions.growing = table
	w.workers.work(w.workers.growers, func() func() {
		growth.Allocate()
		return func() {
			growth.Apply()
			w.regions.growing = nil
		}
	})
}

// awaitsGrowth reports whether entering some things could make a table grow on the tick that a worker is growing.
func (w *World) awaitsGrowth(things int) bool {
	table := w.regions.growing
	return table != nil && int64(table.Room())*int64(w.entities.Len()) < int64(things+things/16)*int64(table.Len())
}

// Expect makes room for more things with the components of one.
func (w *World) Expect(like ecs.Entity, more int) {
	for table := range w.entities.Tables(w.entities.MaskOf(like)) {
		if table.Mask() == w.entities.MaskOf(like) {
			table.Reserve(more)
		}
	}
}
