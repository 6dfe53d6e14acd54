package wild

import (
	"errors"
	"fmt"
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/goods"
)

func (t *Thing) growth() components.Growth {
	switch {
	case t.override.Growth != nil:
		return *t.override.Growth
	case t.Kind == components.NaturalBush:
		return components.Growth{PlantedAt: -bushSeconds * components.TicksPerSecond, SecondsToMature: bushSeconds}
	}
	return components.Growth{
		PlantedAt:       -treeSeconds * components.TicksPerSecond / 100 * components.Ticks(t.Maturity),
		SecondsToMature: treeSeconds,
	}
}

func (t *Thing) water() components.Water {
	if t.override.Water != nil {
		return *t.override.Water
	}
	return components.Water{Litres: springLitres, CapacityLitres: springLitres, LitresPerSecond: springLitresPerSecond}
}

// Ripe reports whether a tree is grown, a bush can be picked or a spring can be drawn from.
func (t *Thing) Ripe(now components.Ticks) bool {
	if t.Kind == components.NaturalSpring {
		return t.water().At(now).Litres >= 1
	}
	return t.Kind != components.NaturalRock && t.growth().At(now).Progress == 1
}

// Gather returns what using the thing gives, and the override that it leaves. An error continues a sentence that starts
// with the thing's name.
func (t *Thing) Gather(now components.Ticks) (goods.Bundle, NaturalOverride, error) {
	growth, water := t.growth(), t.water().At(now)
	switch {
	case t.Kind == components.NaturalBush && t.Ripe(now):
		return goods.Bundle{"berries": berriesPerPicking}, NaturalOverride{
			ID: t.ID, Growth: &components.Growth{PlantedAt: now, SecondsToMature: bushSeconds}, Planter: t.override.Planter,
		}, nil
	case t.Kind == components.NaturalBush:
		return nil, NaturalOverride{},
			fmt.Errorf("is not ripe for another %v s", math.Ceil(growth.SecondsToMature-(now-growth.PlantedAt).Seconds()))
	case t.Kind == components.NaturalSpring && t.Ripe(now):
		water.Litres = components.Round(water.Litres - 1)
		return goods.Bundle{"water": 1}, NaturalOverride{ID: t.ID, Water: &water}, nil
	case t.Kind == components.NaturalSpring:
		return nil, NaturalOverride{},
			fmt.Errorf("has run dry for another %v s", math.Ceil((1-water.Litres)/water.LitresPerSecond))
	}
	if len(t.Remains(now)) == 0 {
		return nil, NaturalOverride{}, errors.New("is a sapling, and has nothing to give yet")
	}
	return nil, NaturalOverride{}, fmt.Errorf("has nothing to gather: removing it gives %v", t.Remains(now))
}

// Remains returns what removing the thing gives to somebody who is near it. A sapling gives nothing.
func (t *Thing) Remains(now components.Ticks) goods.Bundle {
	switch t.Kind {
	case components.NaturalTree:
		if wood := int(float64(t.Size) * t.growth().At(now).Progress / 2); wood > 0 {
			return goods.Bundle{"wood": wood}
		}
		return goods.Bundle{}
	case components.NaturalRock:
		return goods.Bundle{"stone": t.Size / 2}
	case components.NaturalBush:
		if t.override.Young && !t.Ripe(now) {
			return goods.Bundle{}
		}
		return goods.Bundle{"wood": 1}
	default:
		return goods.Bundle{"stone": 1}
	}
}
