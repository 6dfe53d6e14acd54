package render

import (
	"slices"
	"sync"

	"github.com/throng/throng/internal/design"
)

const (
	// maxSurfaceWork bounds the drawings of one picture, in the rasteriser's units. It allows for two of the worst,
	// or about thirty of the usual kind. Past it a part has its drawing's average colour.
	maxSurfaceWork = 36 << 20
	// maxKeptTextures bounds those kept between pictures, at half a MiB each.
	maxKeptTextures = 32
)

// surfaces are the textures of one picture.
type surfaces struct {
	byID map[string]*texture // a saved drawing's id is its digest
	work int
}

// of returns a part's texture, or nil. One that was kept counts as if it were drawn, so that a picture never
// depends on those before it.
func (s *surfaces) of(p *Part) *texture {
	id := p.surface
	if id == "" {
		return nil
	}
	t := s.byID[id]
	if t == nil {
		at := slices.IndexFunc(p.drawings, func(m design.Material) bool { return m.ID == id })
		if at < 0 || s.work >= maxSurfaceWork {
			return nil
		}
		t = kept.texture(p.drawings[at].SVG)
		s.byID[id], s.work = t, s.work+t.work
	}
	if t.levels == nil {
		return nil
	}
	return t
}

var kept = shelf{byDrawing: map[string]*texture{}}

// shelf keeps the textures that were made last. It is safe for concurrent use.
type shelf struct {
	mu        sync.Mutex
	byDrawing map[string]*texture
	order     [maxKeptTextures]string
	next      int
}

func (s *shelf) texture(drawing string) *texture {
	s.mu.Lock()
	t := s.byDrawing[drawing]
	s.mu.Unlock()
	if t != nil {
		return t
	}
	t = newTexture(drawing)
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.byDrawing, s.order[s.next])
	s.byDrawing[drawing], s.order[s.next], s.next = t, drawing, (s.next+1)%len(s.order)
	return t
}
