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
	if declared := set.Movement; declared != nil {
		set.Movement = &components.Movement{
			SpeedMetersPerSecond: speedOf(d),
			WanderRadiusMeters:   declared.WanderRadiusMeters, Since: w.now,
		}
		if declared.WanderRadiusMeters > 0 {
			set.Movement.Home = where.Position
		}
	}
	if declared := set.Physics; declared != nil {
		set.Physics = &components.Physics{MassKilograms: declared.MassKilograms, Gravity: cmp.Or(declared.Gravity, components.EarthGravity)}
	}
	if declared := set.Inventory; declared != nil {
		set.Inventory = &components.Inventory{Slots: declared.Slots, Stacks: append([]components.Stack(nil), declared.Stacks...)}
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
