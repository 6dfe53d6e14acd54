package world

import (
	"cmp"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

// designKey is the visual key of everything that is drawn from its design.
const designKey = "design"

// Instance returns a thing as its design makes it, with no id yet. It shares nothing with the design that the
// world would change.
func (w *World) Instance(d *design.Design, owner components.OwnerID, where components.Transform) components.Entity {
	set := d.Components
	where.Position = where.Position.Rounded()
	set.Transform, set.Visual = &where, &components.Visual{Key: designKey, Scale: 1}
	// Each is copied whole and then changed, so that no field is left behind.
	if set.Movement != nil {
		m := *set.Movement
		if m.SpeedMetersPerSecond, m.Since = speedOf(d), w.now; m.WanderRadiusMeters > 0 {
			m.Home = where.Position
		}
		set.Movement = &m
	}
	if set.Physics != nil {
		set.Physics = new(*set.Physics)
		set.Physics.Gravity = cmp.Or(set.Physics.Gravity, components.EarthGravity)
	}
	if set.Inventory != nil {
		set.Inventory = new(*set.Inventory)
		set.Inventory.Stacks = append([]components.Stack(nil), set.Inventory.Stacks...)
	}
	if len(d.Shows) > 0 {
		set.Readouts = &components.Readouts{Items: append([]components.Readout(nil), d.Shows...)}
		for i := range set.Readouts.Items {
			set.Readouts.Items[i].Since = w.now
		}
	}
	if set.Interactable != nil {
		set.Ownership = &components.Ownership{Public: components.PermitUse}
	}
	return components.Entity{
		Identity: components.Identity{
			Type: d.EntityType, Name: d.Name, Owner: owner, BlueprintID: d.ID, Persistence: components.PersistencePersistent,
		},
		Components: set,
	}
}
