package world

import (
	"fmt"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/storage"
)

// Survey visits the stored things that stand still in and about an area, until a visit returns false. It reads the
// store and wakes nothing, so it is for any goroutine but the world's.
func (w *World) Survey(area geom.Rect, visit func(*components.Entity) (more bool)) error {
	near, more := area.Grown(w.ChunkSize()), true
	return w.store.Scan(regionCounts.key(), func(key, _ []byte) error {
		if !more {
			return storage.ErrStop
		}
		at := readRegion(key[1:])
		if !w.regionRect(at).Touches(near) {
			return nil
		}
		return w.store.Scan(stillRows.key(appendRegion(at, nil)), func(key, value []byte) error {
			doc, err := codec.DecodeEntity(value)
			if err != nil {
				return fmt.Errorf("row %x: %w", key, err)
			}
			if p := doc.Components.Transform.Position; near.Holds(p.X, p.Z) {
				if more = visit(&doc); !more {
					return storage.ErrStop
				}
			}
			return nil
		})
	})
}
