package raster

import (
	"cmp"
	"math"
	"strings"

	"github.com/throng/throng/internal/design/svg/markup"
)

// maxPatternDepth bounds patterns that are painted with patterns.
const maxPatternDepth = 4

// ink is one colour, or else a shade for each place on a layer. With no opacity it is nothing.
type ink struct {
	colour  pixel
	shade   func(point) pixel
	opacity float64
}

// ink reads a shape's fill or stroke. The box is the shape's own.
func (p *painter) ink(n *markup.Node, property, initial string, at place, box markup.Box) ink {
	text := cmp.Or(p.inherited(n, property), initial)
	with := ink{opacity: markup.Share(p.inherited(n, property+"-opacity"), 1)}
	if target, fallback, ok := markup.Reference(text); ok {
		if server := p.byID[strings.TrimPrefix(target, "#")]; server != nil {
			with.shade = p.shade(server, at, box)
		}
		if with.shade != nil {
			return with
		}
		text = cmp.Or(fallback, "none")
	}
	colour, ok := markup.ParseColour(text)
	if !ok && !strings.EqualFold(text, "currentColor") && (strings.EqualFold(text, "none") || initial == "none") {
		return ink{}
	} else if !ok {
		colour = markup.Colour{3: 1}
	}
	with.colour = pixelOf(colour)
	return with
}

// shade returns nil for what cannot paint.
func (p *painter) shade(server *markup.Node, at place, box markup.Box) func(point) pixel {
	if !p.read(server) {
		return nil
	}
	switch server.Name {
	case "linearGradient", "radialGradient":
		return p.gradient(server, at, box)
	case "pattern":
		return p.pattern(server, at, box)
	default:
		return nil
	}
}

// read charges for the attributes of an element that many shapes may refer to.
func (p *painter) read(n *markup.Node) bool {
	for _, value := range n.Attr {
		p.spend(workPerByte * len(value))
	}
	return p.spend(workPerElement / 8)
}

type tileKey struct {
	pattern       *markup.Node
	width, height int
	toPixels      matrix
}

func (p *painter) pattern(n *markup.Node, at place, box markup.Box) func(point) pixel {
	units, whole := box.Unit(), point{X: 1, Y: 1}
	if n.Attr["patternUnits"] == "userSpaceOnUse" {
		units, whole = markup.Identity, at.viewport
	}
	cell := units.Mul(markup.Box{At: n.Pair("x", "y", whole, point{}),
		Size: n.Pair("width", "height", whole, point{})}.Unit())
	size := point{X: cell[0], Y: cell[3]}
	if !(size.X > 0 && size.Y > 0) || p.painting[n] || len(p.painting) == maxPatternDepth {
		return nil
	}
	content := markup.Identity
	if view, has := n.ViewBox(); has {
		content = markup.Fit(view, size, n.Attr["preserveAspectRatio"])
	} else if n.Attr["patternContentUnits"] == "objectBoundingBox" {
		content = markup.Scale(box.Size.X, box.Size.Y)
	}
	cell = at.toPixels.Mul(markup.ParseTransform(n.Attr["patternTransform"])).Mul(cell)
	key := tileKey{
		pattern: n, width: max(within(cell.Stretch().X+0.99, 2*at.layer.width), 1),
		height: max(within(cell.Stretch().Y+0.99, 2*at.layer.height), 1),
	}
	key.toPixels = markup.Scale(float64(key.width)/size.X, float64(key.height)/size.Y).Mul(content)
	tile := p.tiles[key]
	if tile == nil {
		if tile = p.newLayer(key.width, key.height); tile == nil {
			return nil
		}
		p.painting[n] = true
		p.children(n, place{tile, key.toPixels, at.viewport})
		delete(p.painting, n)
		p.tiles[key] = tile
	}
	toCell := cell.Inverse()
	return func(at point) pixel { return tile.repeated(toCell.Apply(at)) }
}

// repeated blends the four pixels round a place, given in widths and heights of a layer that repeats.
func (l *layer) repeated(at point) pixel {
	between := func(share float64, count int) (before, after int, t float32) {
		x := (share-math.Floor(share))*float64(count) + 0.5
		if !(x > 0) {
			return 0, 0, 0
		}
		return (int(x) + count - 1) % count, int(x) % count, float32(x - math.Floor(x))
	}
	left, right, tx := between(at.X, l.width)
	top, bottom, ty := between(at.Y, l.height)
	above, below := l.pixels[top*l.width:], l.pixels[bottom*l.width:]
	return above[left].towards(above[right], tx).towards(below[left].towards(below[right], tx), ty)
}
