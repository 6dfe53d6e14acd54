package render

import (
	"math"

	"github.com/throng/throng/internal/design/form"
)

const (
	// nearMeters is the least depth that shows in perspective.
	nearMeters = 0.1
	// nearnessMeters over a depth is a nearness in perspective. It makes a tie 2 mm deep at 100 m.
	nearnessMeters = 1e5
	// outlineSamples is how far a thing must stand before another to be outlined.
	outlineSamples = 5
)

// lens takes places in the world to samples of a picture.
type lens struct {
	eye              form.Frame // as [Looking] gives it
	middleX, middleY float64
	perMeter         float64 // samples; in perspective, at a depth of one metre
	perspective      bool
}

func newLens(eye form.Frame, width, height int, perMeter float64) lens {
	return lens{eye: eye, middleX: float64(width) / 2, middleY: float64(height) / 2, perMeter: perMeter}
}

func (l *lens) toEye(point vec) vec { return l.eye.TurnIn(point.Sub(l.eye.At)) }

// project returns a point's column, row and nearness. Along a flat face the third is linear in the other two.
func (l *lens) project(point vec) vec {
	seen := l.toEye(point)
	if l.perspective {
		by := -1 / seen.Z
		return vec{X: l.middleX + seen.X*by*l.perMeter, Y: l.middleY - seen.Y*by*l.perMeter, Z: nearnessMeters * by}
	}
	seen = seen.Times(l.perMeter)
	return vec{X: l.middleX + seen.X, Y: l.middleY - seen.Y, Z: seen.Z}
}

func (l *lens) projectFace(face *form.Face) form.Face {
	return form.Face{l.project(face[0]), l.project(face[1]), l.project(face[2]), l.project(face[3])}
}

// sightline returns the way from the eye to a sample, at a depth of one metre if the lens has perspective, and else
// at none.
func (l *lens) sightline(x, y float64) vec {
	way := vec{X: (x - l.middleX) / l.perMeter, Y: (l.middleY - y) / l.perMeter}
	if l.perspective {
		way.Z = -1
	}
	return l.eye.Turn(way)
}

// place returns what lies at some nearness along a sightline.
func (l *lens) place(sightline vec, nearness float64) vec {
	if l.perspective {
		return l.eye.At.Add(sightline.Times(nearnessMeters / nearness))
	}
	return l.eye.At.Add(sightline).Add(l.eye.Z.Times(nearness / l.perMeter))
}

// faced reports whether the outside of a face is towards the eye.
func (l *lens) faced(face *form.Face, normal vec) bool {
	if l.perspective {
		return normal.Dot(l.eye.At.Sub(face[0])) > 0
	}
	return normal.Dot(l.eye.Z) > 0
}

// scale returns the most samples that a metre of a ball can span.
func (l *lens) scale(b Ball) float64 {
	if l.perspective {
		return l.perMeter / max(-l.toEye(b.Middle).Z-b.RadiusMeters, nearMeters)
	}
	return l.perMeter
}

// sees reports whether any of a ball may be in the picture.
func (l *lens) sees(b Ball) bool {
	at, x, y := l.toEye(b.Middle), l.middleX/l.perMeter, l.middleY/l.perMeter
	if l.perspective {
		return math.Abs(at.X)+at.Z*x < b.RadiusMeters*math.Sqrt(1+x*x) &&
			math.Abs(at.Y)+at.Z*y < b.RadiusMeters*math.Sqrt(1+y*y)
	}
	return math.Abs(at.X)-x < b.RadiusMeters && math.Abs(at.Y)-y < b.RadiusMeters
}

// Ball holds something, so that it can be passed over if it is out of the picture.
type Ball struct {
	Middle       vec
	RadiusMeters float64
}

// BallOf returns the ball that holds a box in a frame.
func BallOf(frame *form.Frame, box form.Box) Ball {
	return Ball{frame.Place(box.Centre()), box.Size().Length() / 2}
}
