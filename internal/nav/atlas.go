package nav

import (
	"iter"
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/schedule"
)

// Land is what an atlas asks of the world.
type Land interface {
	// Known reports whether sweeps in an area would find its ground in memory.
	Known(area geom.Rect) bool
	// Closed returns a number that is the same for all to whom the same parts of an area are closed.
	Closed(area geom.Rect, who components.OwnerID) uint64
	// Turned says that a field now leads another way within an area, and returns the work that this has made.
	Turned(field *Field, area geom.Rect) time.Duration
}

const (
	// turnWork is the surveying and solving that one player gets at a time.
	turnWork = time.Millisecond
	// roundTiles is the most that are surveyed for a field before it is solved again.
	roundTiles = 128
	// checkTicks is how often fields are looked over, and half of the least time between two repairs of one.
	checkTicks = 5
	// inUseTicks is how long after it was last steered by a field is kept up to date.
	inUseTicks = 15 * components.TicksPerSecond
)

// Atlas is a world's tiles and fields. Both follow from the ground, so neither is stored.
type Atlas struct {
	ground  *geom.Ground
	land    Land
	tiles   map[Square][]*known
	fields  map[Goal]*Field
	solved  []*Field
	changed map[Square]struct{} // since the fields were last looked over
	memory

	now, checkedAt, fadedAt, tolledAt components.Ticks
	rounds                            schedule.Turns[components.PlayerID, *round]
	owed                              map[components.PlayerID]time.Duration // what each has had beyond their turns
	worked, until                     time.Duration
	others                            time.Duration // the work that was done while the coroutine was paused
	// One survey or solution is under way at a time, as a coroutine that pauses when the tick has no more work for it.
	resume func() (struct{}, bool)
	cancel func()
	pause  func(struct{}) bool

	survey      *survey
	wide, local *queue
	// For each port of the field that is being solved: its cell, and the port that its way leads to.
	cellOf, next []int32
}

// known is the latest tile of a square, for those to whom the same parts of it are closed.
type known struct {
	tile    *tile
	closed  uint64
	payer   components.PlayerID
	dirty   bool
	usedAt  components.Ticks
	seeds   []seed
	traffic []uint16 // out through each port, of late
}

// round is a field's turn at being brought up to date.
type round struct {
	field   *Field
	begun   bool
	squares []Square // that are yet to be surveyed
}

// New returns an empty atlas that keeps within some memory.
func New(ground *geom.Ground, land Land, maxBytes int) *Atlas {
	return &Atlas{
		ground: ground, land: land, tiles: map[Square][]*known{}, fields: map[Goal]*Field{},
		changed: map[Square]struct{}{}, owed: map[components.PlayerID]time.Duration{},
		memory: memory{maxBytes: maxBytes, held: map[components.PlayerID]int{}},
	}
}

// Close gives up the work that is under way. The atlas is not used again.
func (a *Atlas) Close() {
	if a.cancel != nil {
		a.cancel()
	}
}

// Work returns about how long all that the atlas has done should have taken, but for the ground's part.
func (a *Atlas) Work() time.Duration { return a.worked }

// Busy reports whether any field waits for work.
func (a *Atlas) Busy() bool { return a.rounds.Len() > 0 }

// Hold returns the field of a goal, which is shared until each Hold has had its Release. The first holder pays for it.
func (a *Atlas) Hold(goal Goal, payer components.PlayerID) *Field {
	f := a.fields[goal]
	if f == nil {
		f = &Field{Goal: goal, payer: payer}
		f.reset()
		a.fields[goal] = f
	}
	f.holders++
	return f
}

// Release undoes one Hold.
func (a *Atlas) Release(f *Field) {
	if f.holders--; f.holders == 0 {
		delete(a.fields, f.Goal)
		a.evict(f)
	}
}

// Changed says that what stops walkers has changed within an area.
func (a *Atlas) Changed(area geom.Rect) {
	if len(a.tiles) == 0 {
		return
	}
	area = area.Grown(0.01) // a border is in two tiles
	touched := span{SquareAt(area.MinX, area.MinZ), SquareAt(area.MaxX, area.MaxZ)}
	for i := range touched.count() {
		q := touched.square(i)
		for _, k := range a.tiles[q] {
			k.dirty, a.changed[q] = true, struct{}{}
		}
	}
}

// Answer does what a way says is lacking: at once if it is quick, and otherwise in later calls of Tend.
// Call it for every way, since it also notes that the field is in use.
func (a *Atlas) Answer(f *Field, way Report) {
	f.usedAt = a.now
	if f.steers++; way.through != nil {
		way.through.count(way.port)
	}
	switch way.Status {
	case Unfilled:
		a.fill(f, way.square)
	case Unmapped:
		f.asked = f.asked.with(way.square)
		if f.want(way.square); f.cells == nil {
			a.enqueue(f)
		}
	case Unreached:
		f.asked = f.asked.with(way.square)
		f.widen(&f.solution)
	case OffMap:
		a.suggest(f, way.square, way.seed)
	}
}

func (a *Atlas) fill(f *Field, q Square) {
	c := f.cell(q)
	if c == nil || c.values != nil {
		return
	}
	values, work := f.fill(a.local, &f.Goal, q)
	c.values, c.used, f.bytes, a.worked = values, true, f.bytes+sizeOf(values), a.worked+work
	a.charge(f.payer, sizeOf(values))
	f.asked = f.asked.with(q)
	// The tiles about it are surveyed before anybody strays into them.
	for about, i := (span{q, q}).grown(1), 0; i < about.count(); i++ {
		if c := f.cell(about.square(i)); c != nil && !c.current() && a.land.Known(about.square(i).Rect()) {
			f.want(about.square(i))
		}
	}
}

func (a *Atlas) enqueue(f *Field) {
	if a.survey == nil {
		a.survey, a.wide, a.local = &survey{ground: a.ground, spend: a.spend}, new(queue), new(queue)
	}
	if !f.queued {
		f.queued = true
		a.rounds.Add(f.payer, &round{field: f})
	}
}

// Tend does about so much work on the fields that need it. Players take turns.
func (a *Atlas) Tend(now components.Ticks, work time.Duration) {
	if a.now = now; now-a.checkedAt >= checkTicks {
		a.checkedAt = now
		a.fadeTraffic()
		a.check()
		a.trim()
	}
	for a.until = a.work() + work; a.work() < a.until && a.Busy(); {
		if a.resume == nil {
			a.resume, a.cancel = iter.Pull(a.serve)
		}
		if _, paused := a.resume(); !paused {
			a.resume, a.cancel = nil, nil
		}
	}
}

func (a *Atlas) work() time.Duration { return a.worked + a.ground.Work() }

// spend counts some of the coroutine's work, and pauses it if that was the last of the tick's. Once it has been
// cancelled, it runs to the end of its survey or solution.
func (a *Atlas) spend(work time.Duration) {
	if a.worked += work; a.work() >= a.until && a.pause != nil {
		before := a.work()
		if !a.pause(struct{}{}) {
			a.pause = nil
		}
		a.others += a.work() - before
	}
}

func (a *Atlas) serve(pause func(struct{}) bool) {
	for a.pause = pause; a.pause != nil && a.Busy(); {
		a.rounds.Serve(func(r *round) (done bool) {
			payer := r.field.payer
			for a.owed[payer] -= turnWork; a.owed[payer] < 0 && !done && a.pause != nil; {
				began := a.work() - a.others
				done = a.advance(r)
				a.owed[payer] += a.work() - a.others - began
			}
			if a.owed[payer] <= 0 || done && a.rounds.Len() == 1 {
				delete(a.owed, payer)
			}
			return done
		})
	}
}

// advance surveys one tile for a round, or ends it.
func (a *Atlas) advance(r *round) (done bool) {
	f := r.field
	switch {
	case f.holders == 0 || f.cells == nil && !r.begun && !a.admits(f.payer):
		f.queued = false // its walkers will ask again
		return true
	case !r.begun:
		r.begun, r.squares = true, a.listSurveys(f)
	case len(r.squares) > 0:
		a.surveyFor(f, r.squares[0])
		r.squares = r.squares[1:]
	default:
		a.solve(f)
		f.queued, f.checkedAt = false, a.now
		if f.holders == 0 {
			a.evict(f)
		} else if f.margin > f.reach || slices.ContainsFunc(f.wanted, func(q Square) bool { return a.lacks(f, q) }) {
			a.enqueue(f)
		}
		return true
	}
	return false
}

// check has the fields that are in use follow the changes to the ground.
func (a *Atlas) check() {
	for _, f := range a.solved {
		for q := range a.changed {
			if c := f.cell(q); c != nil && c.known != nil {
				if f.stale = true; !c.outdated {
					c.outdated, f.bytes = true, f.bytes+c.tile.bytes()
					a.charge(f.payer, c.tile.bytes())
				}
			}
		}
		retolls := f.needsTolls(a.now) && a.now-a.tolledAt >= tollTicks/components.Ticks(len(a.solved))
		if (f.stale || len(f.wanted) > 0 || retolls) && a.now-f.usedAt < inUseTicks && a.now-f.checkedAt >= 2*checkTicks {
			if a.enqueue(f); retolls {
				a.tolledAt = a.now
			}
		}
	}
	a.worked += time.Duration(len(a.solved)*(1+len(a.changed))) * 5 * relaxWork
	clear(a.changed)
}
