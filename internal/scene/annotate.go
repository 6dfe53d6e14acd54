package scene

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// How many names a picture bears. A camera's has fewer, since they would cover what it is for.
const (
	maxNamesOnMap, maxNamesInView = 24, 8
	maxNamedClaims                = 8
	// maxNamesakes is how many things of other people's are labelled with any one name.
	maxNamesakes = 2
	// pixelsPerGridLine is the least, which leaves room for their numbers.
	pixelsPerGridLine = 60
)

// NamedThing is a thing whose name is in a picture.
type NamedThing struct {
	*world.Appearance
	Pixel image.Point
}

// NamedClaim is a claim on a map, which bears its holder's name if there was room.
type NamedClaim struct {
	*world.Claim
	Own    bool
	Extent geom.Rect
}

func (d *drawing) annotate(picture *image.RGBA) {
	s, eye := newSheet(picture), &d.Camera.Eye
	if d.shot.Map {
		d.rule(s)
	}
	back := eye.X.Cross(vec{Y: 1})
	s.compass(axis{"+x", eye.X.X, back.X}, axis{"+z", eye.X.Z, back.Z})
	if d.shot.OwnerName == nil {
		return
	}
	if d.nameThings(s); d.shot.Map {
		d.nameClaims(s)
	}
}

// onMap returns the pixel of a map that has a place in its top left corner.
func (d *drawing) onMap(x, z float64) image.Point {
	at := func(offset float64) int {
		return int(math.Round((offset + d.shot.RadiusMeters) / d.Camera.MetersPerPixel))
	}
	return image.Pt(at(x-d.Target.X), at(z-d.Target.Z))
}

// rule draws a map's grid and the borders of claims.
func (d *drawing) rule(s *sheet) {
	const borderPixels = 2
	for _, d.GridMeters = range []float64{1, 2, 5, 10, 20, 50, 100} {
		if d.GridMeters >= pixelsPerGridLine*d.Camera.MetersPerPixel {
			break
		}
	}
	lines := func(middle float64, each func(meters float64)) {
		for n := math.Ceil((middle - d.shot.RadiusMeters) / d.GridMeters); n*d.GridMeters < middle+d.shot.RadiusMeters; n++ {
			each(cmp.Or(n*d.GridMeters, 0)) // never a negative zero
		}
	}
	faint, side := color.NRGBA{0, 0, 0, 72}, s.Rect.Dx()
	lines(d.Target.X, func(x float64) { s.fill(image.Rect(0, 0, 1, side).Add(image.Pt(d.onMap(x, 0).X, 0)), faint) })
	lines(d.Target.Z, func(z float64) { s.fill(image.Rect(0, 0, side, 1).Add(image.Pt(0, d.onMap(0, z).Y)), faint) })
	for strip, claim := range d.borders(borderPixels * d.Camera.MetersPerPixel) {
		s.fill(image.Rectangle{d.onMap(strip.MinX, strip.MinZ), d.onMap(strip.MaxX, strip.MaxZ)},
			design.OnScreen(d.colourOfClaim(claim)))
	}
	lines(d.Target.X, func(x float64) {
		s.tag(fmt.Sprintf("x %.0f", x), white, func(size image.Point) []image.Point {
			return []image.Point{{X: d.onMap(x, 0).X - size.X/2}}
		})
	})
	lines(d.Target.Z, func(z float64) {
		s.tag(fmt.Sprintf("z %.0f", z), white, func(size image.Point) []image.Point {
			return []image.Point{{Y: d.onMap(0, z).Y - size.Y/2}}
		})
	})
}

// nameClaims writes each holder's name in a corner of one of the claim's chunks: the viewer's first, then the nearest.
func (d *drawing) nameClaims(s *sheet) {
	const inset = 4
	chunks, written := d.claimedChunks(), map[*world.Claim]bool{}
	meters := func(chunk components.Chunk) float64 {
		r := d.vista.ChunkRect(chunk)
		return d.fromMiddle(vec{X: (r.MinX + r.MaxX) / 2, Z: (r.MinZ + r.MaxZ) / 2})
	}
	slices.SortStableFunc(chunks, func(a, b components.Chunk) int {
		own, claims := d.vista.Own, d.vista.Claims
		return cmp.Or(first(own[claims[a]], own[claims[b]]), cmp.Compare(meters(a), meters(b)))
	})
	for _, chunk := range chunks {
		claim, r := d.vista.Claims[chunk], d.vista.ChunkRect(chunk)
		within := image.Rectangle{d.onMap(r.MinX, r.MinZ), d.onMap(r.MaxX, r.MaxZ)}.Intersect(s.Rect).Inset(inset)
		done, listed := written[claim]
		if done || within.Empty() || !listed && len(d.Claims) == maxNamedClaims {
			continue
		}
		written[claim] = s.tag("land of "+d.shot.OwnerName(claim.Owner), design.OnScreen(d.colourOfClaim(claim)),
			func(size image.Point) []image.Point {
				far := within.Max.Sub(size)
				return []image.Point{within.Min, {X: within.Min.X, Y: far.Y}, {X: far.X, Y: within.Min.Y}, far,
					within.Min.Add(far).Div(2)}
			})
		if !listed {
			for _, other := range claim.Chunks {
				r = r.Union(d.vista.ChunkRect(other))
			}
			d.Claims = append(d.Claims, NamedClaim{claim, d.vista.Own[claim], r})
		}
	}
}

// first orders what is true before what is false.
func first(a, b bool) int {
	rank := map[bool]int{false: 1}
	return rank[a] - rank[b]
}

// nameThings labels the viewer's body and things, then people, then the rest, each from the middle outwards. Names that
// are already there come last.
func (d *drawing) nameThings(s *sheet) {
	var firsts, repeats []NamedThing
	seen := map[string]int{}
	slices.SortStableFunc(d.figures, func(a, b figure) int { return cmp.Compare(a.rank(), b.rank()) })
	for i := range d.figures {
		f := &d.figures[i]
		if !f.drawn || f.Name == "" || !f.Own && !f.IsPerson() && seen[f.Name] == maxNamesakes {
			continue
		}
		if pixel, shows := d.pixelOf(f); !shows {
			continue
		} else if seen[f.Name]++; seen[f.Name] == 1 || f.IsPerson() || f.Own && seen[f.Name] <= maxNamesakes {
			firsts = append(firsts, NamedThing{f.Appearance, pixel})
		} else {
			repeats = append(repeats, NamedThing{f.Appearance, pixel})
		}
	}
	most := maxNamesInView
	if d.shot.Map {
		most = maxNamesOnMap
	}
	for _, t := range slices.Concat(firsts, repeats) {
		colour := commonColour
		if t.Own {
			colour = ownColour
		} else if t.IsPerson() {
			colour = personColour
		}
		if len(d.Things) < most && s.point(t.Pixel, t.Name, design.OnScreen(colour)) {
			d.Things = append(d.Things, t)
		}
	}
}

func (f *figure) rank() int {
	switch {
	case f.Own && f.IsPerson():
		return 0
	case f.Own:
		return 1
	case f.IsPerson():
		return 2
	}
	return 3
}

// pixelOf returns where a figure's name points: on a map to its own place, and else to its top, if that is in sight.
func (d *drawing) pixelOf(f *figure) (_ image.Point, shows bool) {
	if d.shot.Map {
		return d.canvas.Pixel(f.frame.At, math.Inf(1))
	}
	box := f.pose.Box
	top := f.frame.Place(vec{X: box.Centre().X, Y: box.Max.Y, Z: box.Centre().Z})
	if cut := d.shot.CutAboveY; cut != nil {
		top.Y = min(top.Y, *cut)
	}
	return d.canvas.Pixel(top, box.Size().Length()/2)
}
