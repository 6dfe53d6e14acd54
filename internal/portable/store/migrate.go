package store

import (
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/storage"
)

// migrations leads from each released format to the next, and never back.
var migrations = []storage.Migration{addLineages}

// addLineages copies every row, and gives each character the lineage that its history proves. Format 1 took any file
// with a higher number, so a revision that was unpacked is not known to descend from the one before it.
func addLineages(from, to *storage.Store) error {
	err := storage.Rewrite(func(key, value []byte, batch *storage.Batch) error {
		batch.Set(key, value)
		return nil
	})(from, to)
	t := txn{rows: from, batch: to.NewBatch(), err: err}
	for _, c := range scan[Summary](&t, characterRows.key()) {
		var line portable.Lineage
		for _, r := range scan[Revision](&t, revisionRows.key(c.ID[:])) {
			if r.Source == unpackedSource || r.Revision != line.Revision+1 {
				line = portable.Lineage{Revision: r.Revision - 1}
			}
			line = line.Next(r.ContentHash)
		}
		put(&t, lineageRows.key(c.ID[:]), line)
	}
	to.Commit(t.batch)
	return t.err
}
