package cli

import (
	"context"

	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/world"
)

type populateCommand struct {
	Walkers      int     `placeholder:"N" help:"How many wandering Townsfolk to add."`
	Buildings    int     `placeholder:"N" help:"How many Huts to add."`
	Destinations int     `placeholder:"N" help:"Makes the Townsfolk commuters, who go between so many places. One is a market."`
	Side         float64 `required:"" placeholder:"METRES" help:"The side of the square about the origin to fill."`
	settings
	reporting
}

func (c *populateCommand) Run(ctx context.Context, data dataDir) error {
	loaded, err := c.load(data)
	if err != nil {
		return err
	}
	plan := populate.Plan{Walkers: c.Walkers, Buildings: c.Buildings, Destinations: c.Destinations, SideMeters: c.Side}
	if err := plan.Check(&loaded); err != nil {
		return errWrongCall{err}
	}
	bar := progress(plan.Walkers+plan.Buildings, "populating")
	plan.Progress = func(placed int) { _ = bar.Set(placed) }
	placed, err := populate.Folder(ctx, string(data), world.Options{Config: loaded}, plan)
	_ = bar.Finish()
	if err != nil {
		return err
	}
	return report(c.reporting, placed)
}
