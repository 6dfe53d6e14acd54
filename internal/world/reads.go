package world

import (
	"cmp"
	"sync"
	"sync/atomic"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/storage"
)

// workers is the work that waits for the disk or the compiler, away from the tick.
type workers struct {
	inline                      bool
	hindrance                   *Hindrance
	workers                     sync.WaitGroup
	readers, compilers, growers chan struct{} // each holds a token for a job that is under way
	mu                          sync.Mutex
	done                        []func() // to run on the world's goroutine

	searches map[components.EntityID]*search
	compiles map[source]*compiling
}

// search is a look-up in the index of entities.
type search struct {
	done, found bool
	region      Region
	err         error
}

// maxReaders bounds the reads under way. More would only take the tick's core.
const maxReaders = 2

// Hindrance is the trouble that a test gives an Inline world's reads. It may be changed between passes.
type Hindrance struct {
	// Read, if set, is asked at each read of the store for the passes that it takes, and an error that it ends in.
	Read func() (delay Passes, err error)
	// EntitiesPerPass, if over zero, is how many entities one pass takes into memory or out of it.
	EntitiesPerPass int
}

func newReads(inline bool, hindrance *Hindrance) workers {
	return workers{
		inline: inline, hindrance: cmp.Or(hindrance, new(Hindrance)), readers: make(chan struct{}, maxReaders),
		compilers: make(chan struct{}, 1), growers: make(chan struct{}, 1),
		searches: map[components.EntityID]*search{}, compiles: map[source]*compiling{},
	}
}

// read runs a job that reads the store on a worker, and hands its error to then in a later TendRegions.
func (w *World) read(job func() error, then func(error)) {
	var delay Passes
	var injected error
	if w.workers.hindrance.Read != nil {
		delay, injected = w.workers.hindrance.Read()
	}
	start := func() {
		w.workers.work(w.workers.readers, func() func() {
			err := cmp.Or(job(), injected)
			return func() { then(err) }
		})
	}
	if delay > 0 {
		w.chores.Add(w.pass+delay, start)
	} else {
		start()
	}
}

// work runs a job on a worker, and what the job returns in a later TendRegions.
func (r *workers) work(turns chan struct{}, job func() (then func())) {
	run := func() {
		turns <- struct{}{}
		then := job()
		<-turns
		r.mu.Lock()
		defer r.mu.Unlock()
		r.done = append(r.done, then)
	}
	if r.inline {
		run()
	} else {
		r.workers.Go(run)
	}
}

func (r *workers) takeReads() {
	r.mu.Lock()
	done := r.done
	r.done = nil
	r.mu.Unlock()
	for _, then := range done {
		then()
	}
}

func (r *workers) wait() { r.workers.Wait() }

// Find returns the entity with an id, with the ground about it in memory. Its errors are those of [World.Need],
// and a refusal if there is no such entity.
func (w *World) Find(id components.EntityID, loadLimiter RegionLoadLimiter) (ecs.Entity, error) {
	if e, ok := w.Lookup(id); ok {
		chunk, _ := w.Grid.ChunkOf(e)
		return e, w.Need(w.ChunkRect(chunk), loadLimiter)
	}
	if _, away := w.bodies.away[id]; away {
		return ecs.Entity{}, wire.Refuse(wire.NotFound, "That player is away, and their body is not in the world.")
	}
	s := w.workers.searches[id]
	if s == nil && w.regions.unloaded > 0 && !id.IsZero() {
		s = w.search(id)
	}
	switch {
	case s != nil && !s.done:
		return ecs.Entity{}, ErrWait
	case s != nil && s.err != nil:
		return ecs.Entity{}, unreadable("The store could not be read", PassesPerSecond)
	case s != nil && s.found && !w.loaded(s.region):
		area := w.regionRect(s.region)
		middle := components.Vec3{X: (area.MinX + area.MaxX) / 2, Z: (area.MinZ + area.MaxZ) / 2}
		if err := w.Need(geom.Around(middle, 0), loadLimiter); err != nil {
			return ecs.Entity{}, err
		}
		return ecs.Entity{}, ErrWait
	}
	return ecs.Entity{}, wire.Refuse(wire.NotFound, "There is no entity %v.", id)
}

// unreadable refuses what needs a read that has failed, and that may be tried again after some passes.
func unreadable(what string, wait Passes) error {
	return &wire.Refusal{
		Code: wire.Unavailable, Sentence: what + "; the server's log says why.",
		RetryAfter: time.Duration(wait) * time.Second / PassesPerSecond,
	}
}

// search starts a look-up. Its answer is kept for a second: too short a time for the entity to be loaded, moved
// and evicted again.
func (w *World) search(id components.EntityID) *search {
	s := new(search)
	w.workers.searches[id] = s
	var row []byte
	w.read(func() (err error) {
		row, err = w.store.Get(entityIndex.key(id[:]))
		return err
	}, func(err error) {
		if s.done, s.err, s.found = true, err, row != nil; s.found {
			s.region = readRegion(row)
		}
		if err != nil {
			w.log.Error("the index of entities cannot be read", "error", err)
		}
		w.chores.Add(w.pass+PassesPerSecond, func() { delete(w.workers.searches, id) })
	})
	return s
}

// FreshRead is one request's read of the store. The zero value has not begun.
type FreshRead struct {
	asked, begun, done bool
	durable            atomic.Bool
	err                error
}

// ReadFresh runs a job once, on a worker, when the store holds all that had happened at the first call. It returns
// [ErrWait] until that has ended, and then nil or a refusal.
func (w *World) ReadFresh(r *FreshRead, job func(*storage.Store) error) error {
	switch {
	case !r.asked:
		r.asked = true
		w.WhenDurable(func() { r.durable.Store(true) })
	case !r.begun && r.durable.Load():
		r.begun = true
		w.read(func() error { return job(w.store) }, func(err error) {
			if r.done, r.err = true, err; err != nil {
				w.log.Error("the store cannot be read", "error", err)
			}
		})
	case r.err != nil:
		return unreadable("The store could not be read", PassesPerSecond)
	case r.done:
		return nil
	}
	return ErrWait
}
