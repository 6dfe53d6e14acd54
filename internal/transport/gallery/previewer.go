package gallery

import (
	"cmp"
	"context"
	"time"

	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/design/review"
	"github.com/throng/throng/internal/ratelimit"
)

// Previewer draws for another transport, out of the gallery's own ration and in its studio.
type Previewer struct{ gallery *gallery }

// Preview is a design as it was read, reviewed and drawn.
type Preview struct {
	Design *design.Design
	review.Report
	PNGs [][]byte // one for each view
}

// pixelsPerPreview is how many pixels one preview of the ration pays for: every view, at the full size.
const pixelsPerPreview = 6 * int(render.Full*render.Full)

// surcharge takes from an address's ration what some pixels cost beyond the first preview.
func (g *gallery) surcharge(payer ratelimit.Address, pixels int) {
	g.previews.Charge(payer, (pixels-1)/pixelsPerPreview, time.Now())
}

// Picture spends one of an address's previews on the world, whose largest picture is within pixelsPerPreview. It calls
// prepare at once, and draw in its turn.
func (p Previewer) Picture(ctx context.Context, payer ratelimit.Address, prepare, draw func() error) error {
	err := p.gallery.previews.Take(payer, time.Now())
	if err == nil {
		err = prepare()
	}
	if err != nil {
		return err
	}
	var failed error
	err = p.gallery.studio.do(ctx, func() { failed = draw() })
	return cmp.Or(err, failed)
}

// Draw spends an address's previews on the design that read returns. Reading is costly, so it too is done in turn.
func (p Previewer) Draw(ctx context.Context, payer ratelimit.Address, read func() (*design.Design, error),
	views []render.View, size render.Size, options render.Options) (made Preview, err error) {
	g := p.gallery
	if err := g.previews.Take(payer, time.Now()); err != nil {
		return made, err
	}
	g.surcharge(payer, len(views)*int(size*size))
	var refused error
	if err := g.studio.do(ctx, func() { made.Design, refused = read() }); err != nil {
		return made, err
	} else if refused != nil {
		return made, refused
	}
	pieces := g.Designs.PiecesOf(made.Design)
	for _, view := range views {
		if err := g.studio.do(ctx, func() { made.PNGs = append(made.PNGs, options.PNG(pieces, view, size)) }); err != nil {
			return made, err
		}
	}
	err = g.studio.do(ctx, func() { made.Report = review.Whole(made.Design) })
	return made, err
}
