package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
)

// View is where a design is seen from.
type View string

// The views. A design faces +Z, so Front looks from there. Left and Right look from -X and +X, and Top has -Z at the
// top.
const (
	Isometric View = "isometric"
	Front     View = "front"
	Back      View = "back"
	Left      View = "left"
	Right     View = "right"
	Top       View = "top"
)

// Views returns all six.
func Views() []View { return []View{Isometric, Front, Back, Left, Right, Top} }

// UnmarshalText reads a view's name, in any letter case.
func (v *View) UnmarshalText(text []byte) error {
	named := View(strings.ToLower(strings.TrimSpace(string(text))))
	if !slices.Contains(Views(), named) {
		return fmt.Errorf("%s is not a view: use isometric, front, back, left, right or top", components.Quote(string(text)))
	}
	*v = named
	return nil
}

// angles returns the bearing of the viewer from the design, and how far above the level they are.
func (v View) angles() (bearingDegrees, pitchDegrees float64) {
	return map[View]float64{Isometric: 45, Back: 180, Left: -90, Right: 90}[v], map[View]float64{Isometric: 30, Top: 90}[v]
}

// Looking returns the frame of an eye, whose X is the picture's right, Y its top and Z the way to the viewer. At a
// bearing of 0 the viewer is on the +Z side of what they see, and at 90 on its +X side. At a pitch of 90 they are over
// it.
func Looking(from vec, bearingDegrees, pitchDegrees float64) form.Frame {
	return form.NewFrame(from, vec{X: -pitchDegrees, Y: bearingDegrees})
}

// Size is the side of a square picture, in pixels.
type Size int

// The usual sizes, and the bounds on any other.
const (
	Thumb  Size = 190
	Medium Size = 256
	Full   Size = 460

	MinSize Size = 64
	MaxSize Size = 1024
)

// UnmarshalText reads a size's name or its pixels.
func (s *Size) UnmarshalText(text []byte) error {
	name := strings.ToLower(strings.TrimSpace(string(text)))
	pixels, _ := strconv.Atoi(name) // what is no number is out of bounds
	size := cmp.Or(map[string]Size{"thumb": Thumb, "full": Full}[name], Size(pixels))
	if size < MinSize || size > MaxSize {
		return fmt.Errorf("%s is not a size: use thumb (190), full (460) or from %d to %d pixels",
			components.Quote(string(text)), MinSize, MaxSize)
	}
	*s = size
	return nil
}
