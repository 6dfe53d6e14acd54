package engine

import (
	"math/rand/v2"

	"github.com/throng/throng/components"
)

// MaxNearMeters is the furthest that [View.Near] looks, and MaxNear the most things that it returns.
const (
	MaxNearMeters = 64
	MaxNear       = 256
)

// View reads the world. Only the server implements it, so it may gain methods.
type View interface {
	Now() components.Ticks
	// Lookup returns the thing with an id, if it is in memory. Trees, rocks and bushes are not things.
	Lookup(components.EntityID) (Entity, bool)
	// Thing returns a thing's identity and built-in components, as of now. They are only to be read, and only until
	// the world next changes.
	Thing(Entity) components.Entity
	// Near lists the things in memory whose positions are within some distance along the ground, nearest first.
	Near(at components.Vec3, meters float64) []Entity
	// Rights returns what somebody may do with a thing, by its owner's leave and by the land that it is on.
	Rights(who components.OwnerID, e Entity) components.Permission
}

// Tx changes the world. All that one tick changes reaches the disk together, or not at all.
// A method that returns an error has changed nothing.
type Tx interface {
	View
	// Random is seeded by the world, so that a test can be replayed.
	Random() *rand.Rand
	// Show puts a caption or a bar over a thing, in place of any with its label. Hide takes it down.
	Show(Entity, components.Readout) error
	Hide(e Entity, label string)
	// Demolish takes a built thing down as if somebody had: they need Destroy, its items go to its owner, and the history
	// says who did it. Every piece of its composite goes too, and their handles are dead.
	Demolish(e Entity, by components.OwnerID) error
	// Changed notes that a thing's component was written. [Component.Set] and [Component.Remove] call it.
	Changed(Entity, AnyComponent)
}
