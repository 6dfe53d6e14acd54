package feed

import (
	"cmp"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
)

const (
	// nearMeters is how close a chunk must come for its legs to be prompt even in a crowd.
	nearMeters = 8
	// exactShare is how much of the budget goes to making whole chunks exact.
	exactShare = 1.0 / 64
	// exactLegBytes is about what an exact leg takes.
	exactLegBytes = 14
	// keptShare is what an exact chunk counts for when tiers are chosen again, so that none goes back and forth.
	keptShare  = 0.75
	tierFrames = framesPerSecond / 2
)

// binaryView is what is kept for a watcher that is sent binary: some stamps for each chunk, and nothing for an entity.
type binaryView struct {
	recipient
	purse
	holdings  []holding  // about nearest first
	index     []uint16   // into holdings, by cell
	paused    int        // how many are
	body      ecs.Entity // or zero
	eye       geom.Vec3
	exactRate float32 // the bytes a second that its exact chunks are expected to take
	closeLeft int     // of the closest legs, that it may be sent in this frame
	tiersAt   stamp
	turns
	pins [1 + maxDealings]pin
}

// holding is how much of a chunk a binary view has had.
type holding struct {
	*board
	meters     float32 // from the eye
	exact      bool    // its tier: legs are to be exact and prompt
	exactSince stamp   // since when

	motionAt     stamp // it has had every leg begun until then
	roughAfter   stamp // if rough, it has exactly only what has not changed or moved since then
	rough        bool
	blurredAt    stamp // when it was last sent anything rough,
	blurredAfter stamp // of what had changed or moved since this
	landedAt     stamp

	paused   bool  // it is sent no changes as they happen
	first    bool  // it has yet to be sent every slot once
	pausedAt stamp // it has had every change until then
	passAt   stamp // when the pass over its slots began, or zero
	cursor   uint32
}

// holding returns that of a chunk which the watcher sees. It is valid until a chunk is added, let go or ranked.
func (w *Watcher) holding(c components.Chunk) *holding {
	return &w.binary.holdings[w.binary.index[w.cell(c)]]
}

func (f *Feed) take(w *Watcher, b *board) {
	v := w.binary
	b.holders++
	v.paused++
	v.index[w.cell(b.Chunk)] = uint16(len(v.holdings))
	v.holdings = append(v.holdings, holding{board: b, paused: true, first: true, passAt: f.now, landedAt: f.now})
	f.findEye(w)
	h := w.holding(b.Chunk)
	h.meters = f.metersTo(v.eye, b.Chunk)
	v.chooseTier(h, f.now)
}

func (f *Feed) letGo(w *Watcher, chunk components.Chunk) {
	v, h := w.binary, w.holding(chunk)
	if h.holders--; h.holders == 0 {
		delete(f.boards, chunk)
	}
	if h.paused {
		v.paused--
	}
	last := len(v.holdings) - 1
	v.index[w.cell(v.holdings[last].Chunk)] = v.index[w.cell(chunk)]
	*h, v.holdings[last] = v.holdings[last], holding{}
	v.holdings = v.holdings[:last]
}

func (f *Feed) findEye(w *Watcher) {
	if v := w.binary; w.wanted.centre.Set {
		v.eye = w.wanted.centre.Value
	} else if v.body != (ecs.Entity{}) {
		v.eye = f.world.Walkers.Over(v.body, f.world.Now())
	}
}

// metersTo measures along the axis on which the chunk is further.
func (f *Feed) metersTo(eye geom.Vec3, chunk components.Chunk) float32 {
	size := f.world.ChunkSize()
	x, z := float64(chunk.X)*size-eye.X, float64(chunk.Z)*size-eye.Z
	return float32(max(0, x, -x-size, z, -z-size))
}

// chooseTiers makes chunks exact, nearest first, as far as the budget goes.
func (f *Feed) chooseTiers(w *Watcher) {
	v := w.binary
	for i := range v.holdings {
		v.holdings[i].meters = f.metersTo(v.eye, v.holdings[i].Chunk)
	}
	slices.SortFunc(v.holdings, func(a, b holding) int { return cmp.Compare(a.meters, b.meters) })
	v.exactRate = 0
	for i := range v.holdings {
		v.index[w.cell(v.holdings[i].Chunk)] = uint16(i)
		v.chooseTier(&v.holdings[i], f.now)
	}
}

func (v *binaryView) chooseTier(h *holding, now stamp) {
	cost, slack, limit := h.legsPerSecond*exactLegBytes, float32(1), float32(v.rate)*exactShare
	if h.exact {
		slack = keptShare
	} else {
		h.exactSince = now
	}
	if h.exact = cost == 0 || (v.exactRate+cost)*slack <= limit; h.exact {
		v.exactRate += cost
	}
}

// blur notes that a view is being sent something rough, of what changed after a frame.
func (h *holding) blur(after, now stamp) {
	if !h.rough || after < h.roughAfter {
		h.roughAfter = after
	}
	if h.blurredAt != now || after < h.blurredAfter {
		h.blurredAfter = after
	}
	h.rough, h.blurredAt = true, now
}

// pause stops a chunk's changes, of which the view has had all until a frame.
func (v *binaryView) pause(h *holding, at stamp) {
	if !h.paused {
		h.paused, h.pausedAt, h.passAt, h.cursor = true, at, 0, 0
		v.paused++
	}
}

// Exact reports whether the watcher has been sent all of a chunk that it sees, exactly. It belongs on the world's
// goroutine.
func (w *Watcher) Exact(chunk components.Chunk) bool {
	if w.binary == nil {
		return true
	}
	h := w.holding(chunk)
	return !h.paused && !h.rough && h.motionAt >= h.movedAt
}
