package world

import (
	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/storage"
)

// migrations leads from each released format to the next.
var migrations = []storage.Migration{weighThings}

// weighedSince is the first format that has weightCounts and copyIndex.
const weighedSince = 2

// weighThings copies every row, and works out those two. A row that cannot be read counts for nothing: it must not
// keep the rest of its world from opening, and Check reports it.
func weighThings(from, to *storage.Store) error {
	w := &World{writes: newPendingWrites(to), Agents: Agents{byID: map[components.AgentID]*Agent{}}}
	files := map[components.EntityID]int{}
	err := storage.Rewrite(func(key, value []byte, batch *storage.Batch) error {
		batch.Set(key, value)
		if len(key) < idEnd {
			return nil
		}
		switch space(key[0]) { // in the order of their keys
		case agentRows:
			var a Agent
			if err := codec.Decode(value, &a); err == nil {
				w.Agents.byID[a.ID] = &Agent{Master: a.Master}
			}
		case fileRows:
			files[components.EntityID(key[1:idEnd])]++
		case walkerRows, stillRows:
			doc, err := codec.DecodeEntity(value)
			if player, charged := w.Payer(doc.Identity); charged && err == nil {
				w.writes.weights.add(player, weight(&doc.Components, len(value))+files[doc.ID]*FileWeight)
				if key := w.copyKey(doc.Identity, doc.Components.Group); key != nil {
					w.writes.batch.Set(key, []byte(copyValue))
				}
			}
		}
		return nil
	})(from, to)
	w.writes.weights.write(w.writes.batch)
	to.Commit(w.writes.batch)
	return err
}
