package gallery

import (
	"context"
	"time"

	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/design/review"
	"github.com/throng/throng/internal/ratelimit"
)

// Previewer draws designs for another transport, out of the gallery's own ration and in its studio.
type Previewer struct{ gallery *gallery }

// Preview is a design as it was read, reviewed and drawn.
type Preview struct {
	Design *design.Design
	review.Report
	PNGs [][]byte // one for each view
}

// Draw spends one of an address's previews on the design that read returns. Reading is costly, so it too is done in
// turn.
func (p Previewer) Draw(ctx context.Context, payer ratelimit.Address, read func() (*design.Design, error),
	views []render.View, size render.Size) (made Preview, err error) {
	g := p.gallery
	if err := g.previews.Take(payer, time.Now()); err != nil {
		return made, err
	}
	var refused error
	if err := g.studio.do(ctx, func() { made.Design, refused = read() }); err != nil {
		return made, err
	} else if refused != nil {
		return made, refused
	}
	pieces := g.Designs.PiecesOf(made.Design)
	for _, view := range views {
		if err := g.studio.do(ctx, func() { made.PNGs = append(made.PNGs, render.PNG(pieces, view, size)) }); err != nil {
			return made, err
		}
	}
	err = g.studio.do(ctx, func() { made.Report = review.Whole(made.Design) })
	return made, err
}
