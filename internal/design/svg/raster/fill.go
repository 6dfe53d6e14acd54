package raster

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/design/svg/markup"
)

const (
	scanLines = 8   // in a row of pixels
	steps     = 256 // along a pixel, at which a scan line can be crossed
)

// pixel is sRGB, multiplied by its opacity.
type pixel [4]float32

func pixelOf(c markup.Colour) pixel {
	return pixel{float32(c[0] * c[3]), float32(c[1] * c[3]), float32(c[2] * c[3]), float32(c[3])}
}

func (a pixel) towards(b pixel, t float32) pixel {
	return pixel{a[0] + (b[0]-a[0])*t, a[1] + (b[1]-a[1])*t, a[2] + (b[2]-a[2])*t, a[3] + (b[3]-a[3])*t}
}

type layer struct {
	width, height int
	pixels        []pixel
}

// newLayer returns nil if there is no room for the work.
func (p *painter) newLayer(width, height int) *layer {
	if !p.spend(workPerLayerPixel * width * height) {
		return nil
	}
	return &layer{width, height, make([]pixel, width*height)}
}

func (l *layer) size() point { return point{X: float64(l.width), Y: float64(l.height)} }

// within returns the whole part of a figure, held between 0 and a limit. What is not a number is 0.
func within(figure float64, limit int) int {
	if figure > 0 {
		return int(min(figure, float64(limit)))
	}
	return 0
}

// fill inks what some lines enclose. A crossing is its place along a scan line, doubled, plus 1 if it goes upwards.
func (p *painter) fill(at place, lines []markup.Line, evenOdd bool, with ink) {
	if with.opacity == 0 {
		return
	}
	top, bottom := p.cross(at, lines)
	cover := make([]int32, at.layer.width+2) // how much more of each pixel is covered than of the one before
	inside := int32(-1)
	if evenOdd {
		inside = 1
	}
	for y := top / scanLines; y*scanLines < bottom; y++ {
		left, right := int32(len(cover)), int32(-1)
		for line := y * scanLines; line < (y+1)*scanLines; line++ {
			crossings := p.crossings[line]
			if p.crossings[line] = crossings[:0]; p.work > p.maxWork {
				continue
			}
			slices.Sort(crossings)
			var winding, was int32
			for _, crossing := range crossings {
				winding += crossing&1*2 - 1
				var is int32
				if winding&inside != 0 {
					is = 1
				}
				x, part := crossing>>1/steps, crossing>>1%steps
				cover[x], cover[x+1] = cover[x]+(is-was)*(steps-part), cover[x+1]+(is-was)*part
				left, right, was = min(left, x), max(right, x+1), is
			}
		}
		if left <= right {
			p.blendRow(at.layer, y, int(left), cover[left:right+1], with)
		}
	}
}

// cross notes where edges cross each scan line, and returns the scan lines between which they do.
func (p *painter) cross(at place, lines []markup.Line) (top, bottom int) {
	count := at.layer.height * scanLines
	p.crossings = append(p.crossings, make([][]int32, max(count-len(p.crossings), 0))...)
	toGrid := markup.Scale(steps, scanLines).Mul(at.toPixels)
	top = count
	for _, line := range lines {
		last := toGrid.Apply(line.Points[len(line.Points)-1])
		for _, next := range line.Points {
			a, b, upwards := last, toGrid.Apply(next), int32(0)
			if last = b; a.Y > b.Y {
				a, b, upwards = b, a, 1
			}
			from, to := within(math.Ceil(a.Y-0.5), count), within(math.Ceil(b.Y-0.5), count)
			if !p.spend(2 + workPerCrossing*max(to-from, 0)) {
				return top, bottom
			}
			slope := (b.X - a.X) / (b.Y - a.Y)
			for y := from; y < to; y++ {
				x := within(a.X+(float64(y)+0.5-a.Y)*slope+0.5, at.layer.width*steps)
				p.crossings[y] = append(p.crossings[y], int32(x)<<1|upwards)
			}
			top, bottom = min(top, from), max(bottom, to)
		}
	}
	p.spend(max(bottom-top, 0))
	return top, bottom
}

// blendRow inks a row from a column on, and clears its cover.
func (p *painter) blendRow(l *layer, y, left int, cover []int32, with ink) {
	if p.spend(len(cover)); with.shade != nil {
		p.spend(workPerShadedPixel * len(cover))
	}
	row, full := l.pixels[y*l.width:][left:l.width], float32(with.opacity/(steps*scanLines))
	var covered int32
	for i := range min(len(cover), len(row)) {
		if covered += cover[i]; covered == 0 {
			continue
		}
		c, k := with.colour, float32(covered)*full
		if with.shade != nil {
			c = with.shade(point{X: float64(left+i) + 0.5, Y: float64(y) + 0.5})
		}
		under, kept := &row[i], 1-c[3]*k
		*under = pixel{c[0]*k + under[0]*kept, c[1]*k + under[1]*kept, c[2]*k + under[2]*kept, c[3]*k + under[3]*kept}
	}
	clear(cover)
}
