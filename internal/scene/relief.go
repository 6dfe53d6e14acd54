package scene

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/mesh"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/world"
)

// maxSquaresOut bounds the squares of ground between the middle of a picture's site and its edge.
const maxSquaresOut = 128

// landOf has the world's own mesh, or a coarser one if that would be past maxSquaresOut. Its places are the world's.
func landOf(v *world.Vista) *land {
	stride := 1
	for v.Site.RadiusMeters > maxSquaresOut*float64(stride)*v.Ground.StepMeters() {
		stride *= 2
	}
	return newLand(world.Site{}, v.Ground, stride)
}

func (d *drawing) paintLand() {
	area, side := d.vista.Site.Square(), chunkSquares*d.land.squareMeters
	first, last := d.land.squareAt(area.MinX, area.MinZ), d.land.squareAt(area.MaxX, area.MaxZ)
	for row := first.row &^ (chunkSquares - 1); row <= last.row; row += chunkSquares {
		for column := first.column &^ (chunkSquares - 1); column <= last.column; column += chunkSquares {
			corner := point{column, row}
			middle := d.land.place(corner.plus(chunkSquares/2, chunkSquares/2), 0)
			ground := vec{X: middle.X, Y: d.land.terrain.HeightAt(middle.X, middle.Z), Z: middle.Z}
			if d.fromMiddle(middle) < d.vista.Site.RadiusMeters+side &&
				(d.canvas.Sees(render.Ball{Middle: ground, RadiusMeters: side + steepestMeters}) ||
					ground.Y < 0 && d.canvas.Sees(render.Ball{Middle: middle, RadiusMeters: side})) {
				d.paintPatch(corner)
			}
		}
	}
	if !d.shot.Map {
		d.paintBorders()
	}
}

// steepestMeters allows for a cliff in a patch whose middle is out of the picture.
const steepestMeters = 16

func (d *drawing) paintPatch(corner point) {
	var points [terrain.Points][terrain.Points]mesh.Vertex
	for row := range points {
		for column := range points[row] {
			points[row][column] = d.land.ground(corner.plus(column, row))
		}
	}
	triangle := func(a, b, c *mesh.Vertex) {
		d.canvas.Ground(&form.Face{a.At, b.At, c.At, c.At}, colourOf(a.Colour.Add(b.Colour).Add(c.Colour).Times(1.0/3), 1),
			form.Unit(a.Normal.Add(b.Normal).Add(c.Normal)))
	}
	for row := range chunkSquares {
		for column := range chunkSquares {
			near, left := &points[row][column], &points[row+1][column]
			far, right := &points[row+1][column+1], &points[row][column+1]
			triangle(near, left, far)
			triangle(near, far, right)
			if square := corner.plus(column, row); min(near.At.Y, left.At.Y, far.At.Y, right.At.Y) < 0 {
				at := func(columns, rows int) vec { return d.land.place(square.plus(columns, rows), 0) }
				d.canvas.Water(&form.Face{at(0, 0), at(0, 1), at(1, 1), at(1, 0)},
					colourOf(d.land.water(square).Colour, seaOpacity))
			}
		}
	}
}

func colourOf(rgb vec, opacity float64) components.PartColour {
	return components.PartColour{R: rgb.X, G: rgb.Y, B: rgb.Z, A: opacity}
}
