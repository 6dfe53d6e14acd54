package nav

import (
	"slices"
	"time"

	"github.com/throng/throng/components"
)

const (
	// keepTicks is how long a field or a tile that nobody uses is kept.
	keepTicks  = 10 * 60 * components.TicksPerSecond
	sweepTicks = keepTicks / 10
	// pinTicks is how long a new field is safe from eviction, so that its walkers get on however many others wait.
	pinTicks = 3 * components.TicksPerSecond
)

// memory is what the tiles and fields take. Past its limit, whoever has the most loses the field that they used longest
// ago, and gets no new one.
type memory struct {
	maxBytes, total int
	held            map[components.PlayerID]int
	sweptAt         components.Ticks
	surveying       *known
}

// Bytes returns about how much memory the tiles and fields take.
func (m *memory) Bytes() int { return m.total }

func (m *memory) charge(payer components.PlayerID, bytes int) {
	m.total += bytes
	if m.held[payer] += bytes; m.held[payer] == 0 {
		delete(m.held, payer)
	}
}

// admits reports whether a player may have another field solved.
func (m *memory) admits(payer components.PlayerID) bool {
	return m.total <= m.maxBytes || m.held[payer] < m.maxBytes/max(len(m.held), 1)/2
}

func (f *Field) reset() {
	f.solution, f.wanted, f.pending, f.stale = solution{}, nil, nil, false
	f.asked, f.margin = span{f.goalSquare(), f.goalSquare()}, firstMargin
}

func (a *Atlas) evict(f *Field) {
	if f.cells != nil {
		a.charge(f.payer, -f.bytes)
		last := len(a.solved) - 1
		a.solved[f.place], a.solved[last].place = a.solved[last], f.place
		a.solved = slices.Delete(a.solved, last, last+1)
	}
	f.reset()
}

func (a *Atlas) trim() {
	if a.now-a.sweptAt >= sweepTicks {
		for _, f := range slices.Clone(a.solved) {
			if a.now-f.usedAt > keepTicks && !f.queued {
				a.evict(f)
			}
		}
		a.sweep(keepTicks)
	}
	if a.total > a.maxBytes && a.now-a.sweptAt >= pinTicks {
		a.sweep(pinTicks)
	}
	for a.total > a.maxBytes {
		f := a.victim()
		if f == nil {
			return
		}
		a.evict(f)
	}
}

// victim returns the field to evict, or nil. Nobody with less than an even share loses one.
func (a *Atlas) victim() (victim *Field) {
	most := a.maxBytes / len(a.held)
	for _, f := range a.solved {
		if held := a.held[f.payer]; a.now-f.solvedAt >= pinTicks &&
			(held > most || held == most && (victim == nil || f.usedAt < victim.usedAt)) {
			victim, most = f, held
		}
	}
	return victim
}

// sweep drops the tiles that no field has had for some time.
func (a *Atlas) sweep(ticks components.Ticks) {
	a.sweptAt = a.now
	for _, f := range a.solved {
		for i := range f.cells {
			if k := f.cells[i].known; k != nil {
				k.usedAt = a.now
			}
		}
		a.worked += time.Duration(len(f.cells)) * relaxWork
	}
	for q, variants := range a.tiles {
		variants = slices.DeleteFunc(variants, func(k *known) bool {
			if a.now-k.usedAt < ticks || k == a.surveying {
				return false
			}
			a.charge(k.payer, -knownBytes-k.tile.bytes())
			k.dirty = true // for a solution that is under way, and will hear of no change to it
			return true
		})
		if a.tiles[q] = variants; len(variants) == 0 {
			delete(a.tiles, q)
		}
	}
}
