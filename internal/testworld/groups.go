package testworld

import (
	"maps"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// Carts puts down things that walk at 4 m/s, in rows of 100 that are a metre apart, and returns them by their ids.
func (p *Player) Carts(count int, x, z float64) []components.EntityID {
	p.t.Helper()
	before := p.Entities()
	cart := p.Design("Cart", 0.5, `"Components":{"movement":{"SpeedMetersPerSecond":4}}`)
	p.Crowd(count, func(i int) (float64, float64) { return x + float64(i%100), z + float64(i/100) }, cart)
	added := p.Entities()
	maps.DeleteFunc(added, func(id components.EntityID, doc components.Entity) bool {
		_, old := before[id]
		return old || doc.BlueprintID != cart || doc.Components.Transform.Position.X < x ||
			doc.Components.Transform.Position.X >= x+100
	})
	return slices.SortedFunc(maps.Keys(added), components.EntityID.Compare)
}

// These names a group by its ids.
func These(ids ...components.EntityID) wire.Members { return wire.Members{Entities: ids} }

// Within names a group by a circle.
func Within(x, z, radiusMeters float64) wire.Members {
	return wire.Members{Within: &wire.Circle{Center: At(x, z), RadiusMeters: radiusMeters}}
}

// Following returns the things in memory that follow an order, by their ids.
func (r *Harness) Following(order components.OrderID) (ids []components.EntityID) {
	for e := range r.World.All() {
		if r.World.Movements.Has(e) && r.World.Movements.Get(e).Order == order {
			ids = append(ids, r.World.Identities.Get(e).ID)
		}
	}
	slices.SortFunc(ids, components.EntityID.Compare)
	return ids
}
