package render

import (
	"fmt"
	"slices"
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

// eye returns a frame whose X is the picture's right, Y its top and Z the way to the viewer.
func (v View) eye() form.Frame {
	degrees := map[View]vec{Isometric: {X: -30, Y: 45}, Back: {Y: 180}, Left: {Y: -90}, Right: {Y: 90}, Top: {X: -90}}
	return form.NewFrame(vec{}, degrees[v])
}

// Size is the side of a square picture, in pixels.
type Size int

// The sizes.
const (
	Thumb  Size = 190
	Medium Size = 256
	Full   Size = 460
)

var sizes = map[string]Size{"thumb": Thumb, "190": Thumb, "256": Medium, "full": Full, "460": Full}

// UnmarshalText reads a size's name or its pixels.
func (s *Size) UnmarshalText(text []byte) error {
	size, known := sizes[strings.ToLower(strings.TrimSpace(string(text)))]
	if !known {
		return fmt.Errorf("%s is not a size: use thumb (190), 256 or full (460)", components.Quote(string(text)))
	}
	*s = size
	return nil
}
