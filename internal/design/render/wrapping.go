package render

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/svg/markup"
)

// uv is a place on a drawing, from its bottom left corner. The drawing repeats past 1.
type uv = markup.Point

// wrapping lays a drawing over a form's faces as the browser does, in web/src/model/shapes.ts and ribbon.ts.
type wrapping struct {
	form   *form.Form
	sides  int
	faces  []form.Face
	meters []float64 // along a ribbon, at each point of its path
}

// corners returns where on the drawing each corner of a face lies.
func (w *wrapping) corners(face int) [4]uv {
	switch {
	case w.form.Shape == components.ShapeRibbon:
		return w.ribbon(face)
	case w.form.Shape == components.ShapeTorus:
		each := len(w.faces) / w.sides
		u, v := float64(face/each)/float64(w.sides), 1-float64(face%each)/float64(each)
		nextU, nextV := u+1/float64(w.sides), v-1/float64(each)
		return [4]uv{{X: u, Y: v}, {X: u, Y: nextV}, {X: nextU, Y: nextV}, {X: nextU, Y: v}}
	case w.form.IsRound():
		return w.round(face)
	default:
		return w.flat(face)
	}
}

// triangles returns the corners of each half of a face. The diagonal matters where the face is no parallelogram.
func (w *wrapping) triangles() [2][3]int {
	if w.form.Shape == components.ShapeRibbon {
		return [2][3]int{{0, 1, 3}, {1, 2, 3}}
	}
	return [2][3]int{{0, 1, 2}, {0, 2, 3}}
}

// inUnits returns a face as it is on the same shape with sides of 1, unturned, at the origin.
func (w *wrapping) inUnits(face int) (unit form.Face) {
	size := w.form.Size
	share := func(meters, side float64) float64 {
		if w.form.Shape == components.ShapeBeveledCube { // whose bevel is as wide on every side
			return math.Copysign(0.5-(side/2-math.Abs(meters))/min(size.X, size.Y, size.Z), meters)
		}
		return meters / max(side, 1e-9)
	}
	for i, corner := range w.faces[face] {
		p := w.form.Frame.TurnIn(corner.Sub(w.form.Frame.At))
		unit[i] = vec{X: share(p.X, size.X), Y: share(p.Y, size.Y), Z: share(p.Z, size.Z)}
	}
	return unit
}

// flat lays the drawing once over each side, upright, and on the top with -Z at its head.
func (w *wrapping) flat(face int) (places [4]uv) {
	unit := w.inUnits(face)
	n := form.Unit(unit.Normal())
	for i, p := range unit {
		switch {
		case math.Abs(n.Y) > 0.9:
			places[i] = uv{X: 0.5 + p.X, Y: 0.5 - p.Z*math.Copysign(1, n.Y)}
		case math.Abs(n.X) > math.Abs(n.Z)+1e-6:
			places[i] = uv{X: 0.5 - p.Z*math.Copysign(1, n.X), Y: 0.5 + p.Y}
		default:
			places[i] = uv{X: 0.5 + p.X*math.Copysign(1, n.Z), Y: 0.5 + p.Y}
		}
	}
	return places
}

// round wraps the drawing once about the upright axis, and lays it again on a flat end.
func (w *wrapping) round(face int) (places [4]uv) {
	unit, size := w.inUnits(face), w.form.Size
	domed := w.form.Shape == components.ShapeSphere || w.form.Shape == components.ShapeCapsule
	for i, p := range unit {
		u := float64(face%w.sides+[4]int{0, 1, 1, 0}[i]) / float64(w.sides)
		switch {
		case domed:
			dome := 0.5 // of the height
			if w.form.Shape == components.ShapeCapsule {
				dome = min(size.X, size.Y, size.Z) / 2 / size.Y
			}
			straight := min(math.Abs(p.Y), 0.5-dome)
			along := straight + dome*math.Asin(min((math.Abs(p.Y)-straight)/dome, 1))
			places[i] = uv{X: u + 0.25, Y: 0.5 + math.Copysign(along, p.Y)/(1-2*dome+math.Pi*dome)}
		case math.Abs(unit[0].Y-unit[2].Y) < 0.5:
			places[i] = uv{X: 0.5 + p.Z, Y: 0.5 + p.X*math.Copysign(1, p.Y)}
		default:
			places[i] = uv{X: u, Y: 0.5 + p.Y}
		}
	}
	return places
}

// ribbon lays the drawing across each side, and repeats it along the path once in each width.
func (w *wrapping) ribbon(face int) [4]uv {
	path := w.form.Path
	if w.meters == nil {
		w.meters = make([]float64, len(path))
		for i := 1; i < len(path); i++ {
			w.meters[i] = w.meters[i-1] + path[i].Sub(path[i-1]).Length()
		}
	}
	along := func(point int) float64 { return w.meters[point] / w.form.Size.X }
	switch link, end := face/4, along(len(path)-1); len(w.faces) - face {
	case 2:
		return [4]uv{{}, {}, {X: 1}, {X: 1}}
	case 1:
		return [4]uv{{Y: end}, {Y: end}, {X: 1, Y: end}, {X: 1, Y: end}}
	default:
		return [4]uv{{X: 1, Y: along(link)}, {Y: along(link)}, {Y: along(link + 1)}, {X: 1, Y: along(link + 1)}}
	}
}
