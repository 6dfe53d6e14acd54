package action

import (
	"math/rand/v2"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// view is an [engine.View].
type view struct{ world *world.World }

func (v view) Now() components.Ticks                            { return v.world.Now() }
func (v view) Lookup(id components.EntityID) (ecs.Entity, bool) { return v.world.Lookup(id) }

func (v view) Thing(e ecs.Entity) components.Entity {
	v.world.Spend(thingLooks)
	return v.world.PresentBuiltIn(e)
}

// thingLooks is the work of describing a thing, as a number of looks at one.
const thingLooks = 10

func (v view) Near(at components.Vec3, meters float64) (near []ecs.Entity) {
	around := v.world.Around(at, min(meters, engine.MaxNearMeters), world.Sought{Made: true, Most: engine.MaxNear})
	v.world.Spend(around.Considered + thingLooks*len(around.Found))
	for _, found := range around.Found[:min(len(around.Found), engine.MaxNear)] {
		near = append(near, found.Entity)
	}
	return near
}

func (v view) Rights(who components.OwnerID, e ecs.Entity) components.Permission {
	return access.Rights(v.world.Party(who), v.world.Subject(e, new(access.Property)))
}

// tx is an [engine.Tx]. It goes through the same rules as any action.
type tx struct{ view }

// NewTx returns what plugins read and change a world through.
func NewTx(w *world.World) engine.Tx { return tx{view{world: w}} }

func (t tx) Random() *rand.Rand                          { return t.world.Random }
func (t tx) Changed(e ecs.Entity, c engine.AnyComponent) { t.world.PluginChanged(e, c) }

func (t tx) Show(e ecs.Entity, readout components.Readout) error {
	return (&Call{World: t.world}).show(e, readout)
}

func (t tx) Hide(e ecs.Entity, label string) { (&Call{World: t.world}).hide(e, label) }

func (t tx) Demolish(e ecs.Entity, by components.OwnerID) error {
	c := &Call{World: t.world, actor: t.world.Party(by)}
	change, err := demolish(c, &wire.DemolishEntity{Entity: c.Identities.Get(e).ID})
	if err == nil {
		change(new(wire.Result))
	}
	return err
}
