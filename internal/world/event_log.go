package world

import (
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/history"
)

// Record adds an event to the history, as of now, and counts the work against whoever causes it. It returns
// the size of the event's row.
func (w *World) Record(event history.Event) (rowBytes int) {
	event.ID, event.Ticks, event.Time = w.NewGUID(), w.now, w.Clock()
	rowBytes = w.eventLog.Append(w.writes.batch, &event)
	w.budget.worked += rowByteWork * time.Duration(rowBytes)
	return rowBytes
}

// History returns a page of events. It reads the store, so it is for any goroutine but the world's.
func (w *World) History(query history.Query) ([]history.Event, components.EventID, error) {
	return history.Read(w.store, query)
}

// pruneHistory looks each second for events to drop, and goes straight on while there are many.
func (w *World) pruneHistory() {
	pruning := w.eventLog.Prune(w.Clock())
	if pruning == nil {
		w.chores.Add(w.pass+PassesPerSecond, w.pruneHistory)
		return
	}
	w.read(pruning.Find, func(err error) {
		wait := seconds(1)
		if err != nil {
			w.log.Error("the history cannot be pruned", "error", err)
			wait = seconds(3600)
		} else if pruning.Finish(w.writes.batch) {
			wait = 1
		}
		w.chores.Add(w.pass+wait, w.pruneHistory)
	})
}
