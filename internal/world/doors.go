package world

import (
	"cmp"
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/sandbox"
)

const (
	// MaxDoorsPerRoute is how often one journey uses a door.
	MaxDoorsPerRoute = 16
	// doorPasses is how long a door's script has to open it, and doorLookTicks how often that is looked at.
	doorPasses    = 3 * PassesPerSecond / 2
	doorLookTicks = 2
	// atLeafMeters is how near a leaf a walker stands when that is what has stopped it.
	atLeafMeters = geom.WalkerRadius + 0.3
	// partPoseWork is the work of placing one part.
	partPoseWork = 200 * time.Nanosecond
)

func (w *World) statesOf(e ecs.Entity) []components.PartState {
	return cmp.Or(w.PartStates.Get(e), &components.PartStates{}).Parts
}

// IsShutDoor reports whether a thing can be used, and has leaves that are all as they were designed.
func (w *World) IsShutDoor(e ecs.Entity) bool {
	standing := w.obstacles[e]
	return standing != nil && standing.ShutDoor
}

// AtLeaf reports whether a walker stands against a leaf of a shut door.
func (w *World) AtLeaf(walker, door ecs.Entity) bool {
	if !w.IsShutDoor(door) {
		return false
	}
	d, _ := w.Designs.Get(w.Identities.Get(door).BlueprintID)
	at := w.obstacles[door].ToLocal(w.Position(walker))
	for _, leaf := range d.ShutLeaves(w.statesOf(door)) {
		if box := leaf.Bounds; geom.Between(box.Min, box.Max).Grown(atLeafMeters).Holds(at.X, at.Z) &&
			box.Min.Y < at.Y+geom.Headroom && box.Max.Y > at.Y {
			return true
		}
	}
	return false
}

// MayOpen reports whether somebody may use a door, and it has the power and a script to answer with.
func (w *World) MayOpen(who components.OwnerID, door ecs.Entity) bool {
	return w.RightsOf(who, door).Has(components.PermitUse) && w.Powered(door) && len(w.Minders(door)) > 0
}

func (w *World) wouldOpen(j *walkPath, door ecs.Entity) bool {
	return j.doorsUsed < MaxDoorsPerRoute && !slices.Contains(j.stuck, w.Identities.Get(door).ID) &&
		w.MayOpen(w.Identities.Get(j.walker).Owner, door)
}

// doorways is the doors as one search sees them. The first search of a journey takes them all for open, so that a
// walker with no other way can be brought to the door that keeps it out.
type doorways struct {
	world     *World
	journey   *walkPath
	onlyOwn   bool // those that the walker would not open stay shut
	metBarred bool // it has met such a door
	seen      map[*geom.Obstacle]*geom.Obstacle
}

// Opened returns what is left of a door once the walker has got through it.
func (d *doorways) Opened(shut *geom.Obstacle) *geom.Obstacle {
	left, seen := d.seen[shut]
	if seen {
		return left
	}
	w := d.world
	door, _ := w.Lookup(shut.Entity)
	barred := !w.wouldOpen(d.journey, door)
	if d.metBarred, left = d.metBarred || barred, shut; !barred || !d.onlyOwn {
		made, _ := w.Designs.Get(w.Identities.Get(door).BlueprintID)
		w.budget.worked += time.Duration(len(made.Parts)) * partPoseWork
		if left = new(w.posedObstacle(door, made.Opened(w.statesOf(door)))); left.Shape == nil {
			left = nil
		}
	}
	if d.seen == nil {
		d.seen = map[*geom.Obstacle]*geom.Obstacle{}
	}
	d.seen[shut] = left
	return left
}

// useDoor has a routed walker that a door has stopped use it and wait, and reports whether it does. The door's script
// gets no consent to deal with the walker's owner, who did not choose it.
func (w *World) useDoor(j *walkPath, aim components.Vec3) bool {
	who := w.Identities.Get(j.walker).Owner
	id := w.Ground.Sweep(geom.Walk{From: w.Position(j.walker), ToX: aim.X, ToZ: aim.Z, MaxMeters: 1, Who: who}).
		Blocked.Entity
	door, built := w.Lookup(id)
	if !built || !w.AtLeaf(j.walker, door) || !w.wouldOpen(j, door) {
		return false
	}
	j.doorsUsed++
	j.Planned, j.Via = false, nil
	// A second use may shut it again, so those who come meanwhile only wait.
	if w.paths.atDoors[id] = append(w.paths.atDoors[id], j); len(w.paths.atDoors[id]) == 1 {
		for _, m := range w.Minders(door) {
			w.Raise(m.ID, EventUse, sandbox.Text(who), sandbox.Text(id))
		}
		w.awaitDoor(id, w.pass+doorPasses)
	}
	return true
}

// awaitDoor has those who wait at a door look for their way again once it is open, or has had its time.
func (w *World) awaitDoor(id components.EntityID, until Passes) {
	w.At(w.now+doorLookTicks, func() {
		door, built := w.Lookup(id)
		shut := built && w.IsShutDoor(door)
		if shut && w.pass < until {
			w.awaitDoor(id, until)
			return
		}
		for _, j := range w.paths.atDoors[id] {
			if shut {
				j.stuck = append(j.stuck, id)
			}
			if w.awaitsWay(j) {
				w.plan(j.walker, j, w.now)
			}
		}
		delete(w.paths.atDoors, id)
	})
}
