// Package shipped holds the designs that a new world starts with. It may not touch a world: it only makes designs.
package shipped

import (
	"slices"
	"sync"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

// The ids of the shipped designs. A number is kept for good, since portable characters name designs by it.
var (
	Settler    = design.ShippedID(1)
	Townsfolk  = design.ShippedID(2)
	Robot      = design.ShippedID(3)
	Crate      = design.ShippedID(4)
	Hut        = design.ShippedID(5)
	House      = design.ShippedID(6)
	Road       = design.ShippedID(7)
	Bridge     = design.ShippedID(8)
	Lamp       = design.ShippedID(9)
	Sheep      = design.ShippedID(10)
	SolarPanel = design.ShippedID(11)
	Windmill   = design.ShippedID(12)
	Door       = design.ShippedID(13)
	FirstShop  = design.ShippedID(14) // superseded by Shop
	ClosedTram = design.ShippedID(15) // superseded by Tram
	Lift       = design.ShippedID(16)
	Hamlet     = design.ShippedID(17)
	Tram       = design.ShippedID(18)
	Tower      = design.ShippedID(19)
	Shop       = design.ShippedID(20)
)

var all = sync.OnceValue(func() []*design.Design {
	return []*design.Design{
		settler(), townsfolk(), robot(), crate(), hut(), house(), road(), bridge(), lamp(), sheep(),
		solarPanel(), windmill(), door(), firstShop(), closedTram(), lift(), hamlet(), tram(), tower(), shop(),
	}
})

// firstShop keeps its number in use. The worlds that stored it with its deals in its script keep that.
func firstShop() *design.Design {
	first := shop()
	first.ID, first.Superseded, first.Components.Interactable.Hint = FirstShop, true, "See what is for sale"
	return first
}

// Catalogue returns the designs that a world starts with, by number. Every caller shares them.
func Catalogue(which components.StartingCatalogue) []*design.Design {
	return slices.DeleteFunc(slices.Clone(all()), func(d *design.Design) bool {
		return which == components.CatalogueMinimal && d.ID != Settler && d.ID != Robot
	})
}
