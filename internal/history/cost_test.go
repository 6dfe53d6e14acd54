package history_test

import (
	"bytes"
	"runtime"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/world"
)

const fileBytes = 6 << 20

// demolition is of machines that hold fileBytes in all. Its summary looks like the start of its Undo.
func demolition() history.Event {
	undo := new(history.Undo)
	for range 96 {
		undo.Machines = append(undo.Machines, history.Machine{Rows: map[string][]byte{"/a": make([]byte, fileBytes/96)}})
	}
	return history.Event{Kind: kind(1), Actor: actor(0), Summary: `demolished ,"Undo":{,`, Undo: undo}
}

func TestALargeEventIsCountedAndCopiedLittle(t *testing.T) {
	r, event := testworld.New(t), demolition()
	var before, after runtime.MemStats
	began := r.World.Work()
	runtime.ReadMemStats(&before)
	r.World.Record(event)
	r.World.Record(history.Event{Kind: kind(0)})
	runtime.ReadMemStats(&after)
	if work := r.World.Work() - began; work < 2*world.TickWork {
		t.Errorf("it counted as %v", work)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 4*fileBytes {
		t.Errorf("%d bytes of files took %d to record", fileBytes, allocated)
	}
}

func TestAPageNeitherHoldsNorReadsEveryDemolishedFile(t *testing.T) {
	const events = 6
	r, recorded := testworld.New(t), demolition()
	for range events {
		r.World.Record(recorded)
		r.Step(1)
	}
	for _, backwards := range []bool{false, true} {
		query := history.Query{Actor: components.Some(recorded.Actor), Limit: 100, Backwards: backwards}
		page, next, err := r.World.History(query)
		if err != nil || len(page) == 0 || len(page) == events || next.IsZero() {
			t.Fatalf("a page of %d, then %v, and %v", len(page), next, err)
		}
		if page[0].Undo != nil || page[0].Summary != recorded.Summary {
			t.Errorf("a page has the summary %q, and an Undo: %v", page[0].Summary, page[0].Undo != nil)
		}
		if all := summaries(t, r, query); len(all) != events {
			t.Errorf("the pages have %d events of %d", len(all), events)
		}
		whole, err := history.Undoable(r.Store, page[0].ID)
		if err != nil || !bytes.Equal(whole.Undo.Machines[95].Rows["/a"], recorded.Undo.Machines[95].Rows["/a"]) {
			t.Errorf("the files are not kept for a rollback: %v", err)
		}
	}
}
