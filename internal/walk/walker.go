package walk

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/ecs/grid"
)

// Leg is what is remembered of a walker's present leg. None of it is stored.
type Leg struct {
	aimX, aimZ float64          // the line that was swept, which Target may stop short of
	arrives    components.Ticks // when it reaches Target, if it has one
	over       components.Ticks // when what follows begins: a wanderer's pause is part of its leg
	chunk      components.Chunk
	seed       uint32
	overshoots bool // the grid's track passes Target in its last tick
	announced  bool // the host last heard that it was on a leg
	resuming   bool // it came from the store in mid-walk, and owes the distance since Movement.Since
	heavy      bool // it falls
	held       bool
	stale      bool // the ground has changed since it was swept
	blocked    components.Blocked
	who        components.OwnerID
}

// State is all of a walker but its transform.
type State struct {
	components.Movement
	Leg
}

// Rows is where walkers' states are kept.
type Rows interface {
	// Mask returns the columns that hold them.
	Mask() ecs.Mask
	Load(ecs.Entity) State
	Store(ecs.Entity, State)
	// Target is Load for one field. It is null for an entity that is no walker.
	Target(ecs.Entity) components.Optional[components.Vec3]
}

// walker is a copy of one entity's rows, which is worked on and then stored. The host reads the rows and may give
// orders, so the copy is stored before the host is told anything, and loaded again afterwards.
type walker struct {
	entity ecs.Entity
	components.Transform
	State
	due     components.Ticks
	counted bool // among those that are walking, when it was loaded
	asks    bool // it is led, and has come to need a leg
	filing  filing
}

// filing is a walker's new track, which the grid has yet to be given.
type filing struct {
	chunk   components.Chunk
	track   grid.Track
	pending bool
}

func (w *Walkers) load(e ecs.Entity) walker {
	k := walker{entity: e, Transform: *w.Transforms.Get(e), State: w.Rows.Load(e), due: *w.dues.Get(e)}
	k.counted = k.Target.Set
	return k
}

// store ends the work on a walker.
func (w *Walkers) store(k *walker) {
	w.write(k)
	w.earliest = min(w.earliest, k.due)
}

func (w *Walkers) write(k *walker) {
	*w.Transforms.Get(k.entity), *w.dues.Get(k.entity) = k.Transform, k.due
	w.Rows.Store(k.entity, k.State)
	w.walking += k.started()
	if k.filing.pending {
		w.Grid.PutMoving(k.entity, k.filing.chunk, k.filing.track)
	}
	if k.asks {
		w.asking = append(w.asking, k.entity)
	}
	k.counted, k.asks, k.filing.pending = k.Target.Set, false, false
}

// started returns what a walker has added to the number that are walking, since it was loaded.
func (k *walker) started() int {
	switch {
	case k.Target.Set == k.counted:
		return 0
	case k.counted:
		return -1
	}
	return 1
}

func (k *walker) file(track grid.Track) { k.filing = filing{k.chunk, track, true} }

func (k *walker) stand(at components.Vec3) { k.file(grid.Track{X: at.X, Z: at.Z}) }

// stepper holds the rules of walking, and changes nothing but the walker that it is given.
type stepper struct {
	ground    Ground
	open      openGround // the ground, if it is one
	host      Host
	budget    Budget
	chunkSize float64
	tables    *Walkers // nil in a trial, whose host reads no row
}

func (w *stepper) chunkAt(x, z float64) components.Chunk { return grid.ChunkAt(x, z, w.chunkSize) }

// tell calls the host about a walker.
func (w *stepper) tell(k *walker, call func(Host, ecs.Entity)) {
	if w.tables == nil {
		call(w.host, k.entity)
		return
	}
	w.tables.write(k)
	call(w.host, k.entity)
	*k = w.tables.load(k.entity)
}

func (w *stepper) moved(k *walker, promised bool) {
	w.tell(k, func(host Host, e ecs.Entity) { host.Moved(e, promised) })
}
