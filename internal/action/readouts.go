package action

import (
	"cmp"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/wire"
)

func (c *Call) readouts(e ecs.Entity, label string) (shown []components.Readout, at int) {
	shown = slices.Clone(cmp.Or(c.Readouts.Get(e), &components.Readouts{}).Items)
	return shown, slices.IndexFunc(shown, func(r components.Readout) bool { return r.Label == label })
}

func (c *Call) show(e ecs.Entity, readout components.Readout) error {
	if err := design.CheckReadout(&readout, c.Kinds(e)); err != nil {
		return err
	}
	readout.Since = c.Now()
	shown, at := c.readouts(e, readout.Label)
	switch {
	case at >= 0:
		shown[at] = readout
	case len(shown) >= components.MaxReadouts:
		return wire.Refuse(wire.OverLimit, "This already shows MaxReadouts (%d).", components.MaxReadouts)
	default:
		shown = append(shown, readout)
	}
	return c.grow(c.readoutGrowth(e, shown), func() { c.SetReadouts(e, shown) })
}

func (c *Call) hide(e ecs.Entity, label string) bool {
	shown, at := c.readouts(e, components.CleanLine(label))
	if at >= 0 {
		c.SetReadouts(e, slices.Delete(shown, at, at+1))
	}
	return at >= 0
}
