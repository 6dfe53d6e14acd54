// Package raster draws a valid drawing in software, as a browser would. Any goroutine may call it, and its work is
// bounded whatever the drawing holds: past the bound, the rest of the drawing is left out.
package raster

import (
	"image"

	"github.com/throng/throng/internal/design/svg"
	"github.com/throng/throng/internal/design/svg/markup"
)

type (
	point  = markup.Point
	matrix = markup.Matrix
)

// What things cost, against blending one pixel.
const (
	workPerLayerPixel  = 6 // which bounds memory too
	workPerShadedPixel = 4
	workPerCrossing    = 8
	workPerPoint       = 24
	workPerByte        = 8
	workPerElement     = 2048
)

// MaxWork is the bound on drawing at a size, in pixels blended or their like.
func MaxWork(side int) int { return 6<<20 + 192*side*side }

// Draw stretches a drawing over an opaque square, which is white where the drawing is clear.
func Draw(drawing string, side int) *image.NRGBA {
	picture, _ := DrawCounted(drawing, side)
	return picture
}

// DrawCounted is Draw, and also returns the work that it took. That is over MaxWork if anything was left out.
func DrawCounted(drawing string, side int) (*image.NRGBA, int) {
	side = max(side, 1)
	p := painter{maxWork: MaxWork(side), painting: map[*markup.Node]bool{}, tiles: map[tileKey]*layer{}}
	page := p.newLayer(side, side)
	if root, err := markup.Parse(drawing, markup.Limits{Elements: svg.MaxElements, Depth: svg.MaxDepth}); err == nil {
		if view, ok := root.ViewBox(); ok {
			p.byID = root.ByID()
			p.spend(len(drawing) * workPerByte)
			p.element(root, place{page, markup.Fit(view, page.size(), "none"), view.Size})
		}
	}
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i, c := range page.pixels {
		for channel := range 3 {
			picture.Pix[4*i+channel] = uint8(min(c[channel]+1-c[3], 1)*255 + 0.5)
		}
		picture.Pix[4*i+3] = 255
	}
	return picture, p.work
}

// painter is one drawing being drawn.
type painter struct {
	byID          map[string]*markup.Node
	painting      map[*markup.Node]bool // the patterns whose tiles are being drawn
	tiles         map[tileKey]*layer
	crossings     [][]int32 // for each scan line
	work, maxWork int
}

// place is where an element is drawn.
type place struct {
	layer    *layer
	toPixels matrix
	viewport point
}

// spend reports whether there is room for some work. Once there is not, there is none for any other.
func (p *painter) spend(work int) bool {
	p.work = min(p.work+work, p.maxWork+1)
	return p.work <= p.maxWork
}

func (p *painter) children(n *markup.Node, at place) {
	for _, child := range n.Children {
		p.element(child, at)
	}
}

func (p *painter) element(n *markup.Node, at place) {
	if !p.spend(workPerElement + workPerByte*(len(n.Attr["d"])+len(n.Attr["points"])+len(n.Attr["transform"]))) {
		return
	}
	at.toPixels = at.toPixels.Mul(markup.ParseTransform(n.Attr["transform"]))
	opacity := markup.Share(n.Attr["opacity"], 1)
	switch {
	case n.Name == "g" || n.Parent == nil:
		p.faded(at, opacity, nil, func(at place) { p.children(n, at) })
	case n.Name == "svg":
		box, inward, inner := n.Viewport(at.viewport)
		p.faded(at, opacity, &box, func(at place) { p.children(n, place{at.layer, at.toPixels.Mul(inward), inner}) })
	default:
		p.shape(n, at, opacity)
	}
}

// faded draws something as one, with an opacity and within any clip.
func (p *painter) faded(at place, opacity float64, clip *markup.Box, draw func(place)) {
	if opacity == 1 && clip == nil {
		draw(at)
		return
	}
	apart := p.newLayer(at.layer.width, at.layer.height)
	if apart == nil {
		return
	}
	draw(place{apart, at.toPixels, at.viewport})
	if clip == nil {
		clip, at.toPixels = &markup.Box{Size: apart.size()}, markup.Identity
	}
	p.fill(at, []markup.Line{{Points: clip.Corners()}}, false, ink{opacity: opacity, shade: func(at point) pixel {
		return apart.pixels[int(at.Y)*apart.width+int(at.X)]
	}})
}

func (p *painter) shape(n *markup.Node, at place, opacity float64) {
	lines := n.Outline(at.viewport).Flatten(at.toPixels.Zoom())
	if len(lines) == 0 {
		return
	}
	for _, line := range lines {
		p.spend(workPerPoint * len(line.Points))
	}
	box := markup.Bounds(lines)
	fill, stroke := p.ink(n, "fill", "black", at, box), p.ink(n, "stroke", "none", at, box)
	if fill.opacity == 0 || stroke.opacity == 0 { // nothing overlaps, so no layer is needed
		fill.opacity, stroke.opacity, opacity = fill.opacity*opacity, stroke.opacity*opacity, 1
	}
	p.faded(at, opacity, nil, func(at place) {
		p.fill(at, lines, p.inherited(n, "fill-rule") == "evenodd", fill)
		if stroke.opacity > 0 {
			p.stroke(n, at, lines, stroke)
		}
	})
}

// inherited charges for a value, since a long one may be read again for every element under it.
func (p *painter) inherited(n *markup.Node, name string) string {
	value := n.Inherited(name)
	if !p.spend(workPerByte * len(value)) {
		return ""
	}
	return value
}
