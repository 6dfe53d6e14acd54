package geom

import "github.com/throng/throng/components"

// Areas is a queue of chunks, each with one rectangle that holds all that have been added for it. The zero value is
// empty.
type Areas struct {
	areas map[components.Chunk]Rect
	order []components.Chunk
}

// Add queues an area for a chunk, or widens the one that waits.
func (a *Areas) Add(chunk components.Chunk, area Rect) {
	if a.areas == nil {
		a.areas = map[components.Chunk]Rect{}
	}
	if held, waiting := a.areas[chunk]; waiting {
		area = area.Union(held)
	} else {
		a.order = append(a.order, chunk)
	}
	a.areas[chunk] = area
}

// Take removes the chunk that has waited longest. There must be one.
func (a *Areas) Take() (components.Chunk, Rect) {
	chunk := a.order[0]
	area := a.areas[chunk]
	delete(a.areas, chunk)
	a.order = a.order[1:]
	return chunk, area
}

// Len returns the number of chunks that wait.
func (a *Areas) Len() int { return len(a.order) }
