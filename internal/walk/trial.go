package walk

import (
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/prefetch"
)

// Scouts is what lets strolls be planned on all cores. Its methods, and Host.Awake, are called from several
// goroutines at once, while nothing changes the world.
type Scouts interface {
	// NewScout returns a scout that is allowed the work of a leg that is free.
	NewScout() *geom.Scout
	// Free reports whether the budget would neither delay nor charge such a leg, for one of the world's own walkers.
	Free(chunk components.Chunk) bool
	// Restarts reports what Host.Crossed would return.
	Restarts(from, to components.Chunk) bool
	// Prefetch says that the host is about to hear of some walkers. It is called only on the world's goroutine.
	Prefetch([]ecs.Entity)
}

// UseScouts has the strolls of the world's own walkers tried on all cores. The outcome is what it would be without.
// The rows must be [Packed].
func (w *Walkers) UseScouts(scouts Scouts) { w.round.scouts, w.round.packed = scouts, w.Rows.(*Packed) }

// trial attends to a copy of a walker, by the usual rules, as its host. It is given up if the real host would have to
// do more than note a stroll. The walker is then left as it was, for the world's goroutine.
type trial struct {
	stepper
	round           *round
	scout           *geom.Scout
	failed, strolls bool
	entities        [batchRows]ecs.Entity
}

// batchRows is how many walkers' memory is asked for together.
const batchRows = 64

// crossing is a walker whose trial took it into another chunk.
type crossing struct {
	entity ecs.Entity
	from   components.Chunk
	filing
}

func (t *trial) run(r *round, b *block, from int, due []uint16) {
	if t.scout == nil {
		t.round, t.scout = r, r.scouts.NewScout()
		t.stepper = stepper{ground: t.scout, open: t.scout, host: t, budget: unlimited{}, chunkSize: r.chunkSize}
	}
	for rows := range slices.Chunk(due, batchRows) {
		t.runBatch(b, from, rows)
	}
}

func (t *trial) runBatch(b *block, from int, due []uint16) {
	r := t.round
	entities, transforms := r.table.Entities()[from:], r.Transforms.Column(r.table)[from:]
	rows, dues := r.packed.rows.Column(r.table)[from:], r.dues.Column(r.table)[from:]
	for _, i := range due {
		prefetch.Of(&entities[i])
		prefetch.Of(&rows[i])
		prefetch.Of(&transforms[i])
	}
	for n, i := range due {
		t.entities[n] = entities[i]
		if rows[i].ends(r.now) && !(*State)(r.packed.manners.Get(rows[i].manner)).led() {
			t.scout.Expect(rows[i].chunk)
		}
	}
	r.Grid.Prefetch(t.entities[:len(due)])
	t.scout.Prefetch()
	var k walker
	for _, i := range due {
		k.entity, k.Transform, k.due, k.filing.pending = entities[i], transforms[i], dues[i], false
		r.packed.unpack(&rows[i], &k.State)
		k.counted, k.asks = k.Target.Set, false
		began := k.chunk
		done := t.try(&k)
		started := k.started()
		if !done || !r.packed.repack(&rows[i], &k.State) {
			b.waiting = append(b.waiting, k.entity)
			continue
		}
		transforms[i], dues[i] = k.Transform, k.due
		b.started += started
		if t.strolls {
			b.strolled = append(b.strolled, k.entity)
		}
		if k.asks {
			b.asking = append(b.asking, k.entity)
		}
		if k.filing.pending && !r.Grid.Retrack(k.entity, k.filing.chunk, k.filing.track) {
			b.crossed = append(b.crossed, crossing{k.entity, began, k.filing})
		}
	}
}

// try reports whether it has brought a walker up to now.
func (t *trial) try(k *walker) bool {
	t.failed, t.strolls = k.Goal.Set && !k.led() || !k.who.IsWorld(), false
	for !t.failed && k.due <= t.round.now {
		if !t.round.scouts.Free(k.chunk) {
			return false
		}
		t.scout.Begin()
		t.attend(k, k.due, t.round.now)
		t.failed = t.failed || t.scout.Failed()
	}
	return !t.failed
}

// followUp does for a block's trials what only the world's goroutine may.
func (w *Walkers) followUp(b *block) {
	w.walking += b.started
	w.asking = append(w.asking, b.asking...)
	r := &w.round
	r.crossers = r.crossers[:0]
	for i := range b.crossed {
		r.crossers = append(r.crossers, b.crossed[i].entity)
	}
	r.scouts.Prefetch(r.crossers)
	r.scouts.Prefetch(b.strolled)
	w.Grid.Prefetch(r.crossers)
	for i := range b.crossed {
		c := &b.crossed[i]
		w.host.Crossed(c.entity, c.from, c.chunk)
		w.Grid.PutMoving(c.entity, c.chunk, c.track)
	}
	for _, e := range b.strolled {
		w.host.Moved(e, false)
	}
}

func (t *trial) Awake(chunk components.Chunk) bool { return t.round.host.Awake(chunk) }

func (t *trial) Moved(_ ecs.Entity, promised bool) { t.strolls, t.failed = true, t.failed || promised }

func (t *trial) Crossed(_ ecs.Entity, from, to components.Chunk) bool {
	t.failed = t.failed || t.round.scouts.Restarts(from, to)
	return false
}

func (t *trial) Fall(ecs.Entity, float64, components.Ticks) { t.failed = true }

// The rest concern walkers that make for a goal by themselves, which are not tried.

func (t *trial) Approach(ecs.Entity, geom.Rect) components.OwnerID { panic(hasGoal) }
func (t *trial) Ended(ecs.Entity, components.Blocked)              { panic(hasGoal) }
func (t *trial) Steer(ecs.Entity) components.Vec3                  { panic(hasGoal) }
func (t *trial) Reroute(ecs.Entity, components.Ticks) bool         { panic(hasGoal) }

const hasGoal = "walk: a walker with a goal is in a trial"
