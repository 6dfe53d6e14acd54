package render

import (
	"fmt"
	"math"

	"github.com/throng/throng/internal/design/form"
)

// Options change where a design is seen from, and cut some of it away to show its inside. Each may be left out.
type Options struct {
	// BearingDegrees and PitchDegrees take the place of a view's own. [Looking] says what they mean.
	BearingDegrees, PitchDegrees *float64
	// CutAboveHeight removes all that is higher, in metres.
	CutAboveHeight *float64
	// CutNearFraction removes so much of the design, from whichever of its four sides is most towards the viewer.
	CutNearFraction *float64
}

// Check refuses an option that is out of its range.
func (o Options) Check() error {
	for _, option := range []struct {
		name        string
		value       *float64
		least, most float64
	}{
		{"bearing, in degrees,", o.BearingDegrees, -360, 360},
		{"pitch, in degrees,", o.PitchDegrees, 0, 90},
		{"height to cut above, in metres,", o.CutAboveHeight, -64, 1024},
		{"near fraction to cut", o.CutNearFraction, 0, 0.95},
	} {
		if v := option.value; v != nil && !(*v >= option.least && *v <= option.most) {
			return fmt.Errorf("The %s must be from %v to %v, not %v", option.name, option.least, option.most, *v)
		}
	}
	return nil
}

// Angles returns the bearing and the pitch from which a view is drawn.
func (o Options) Angles(view View) (bearingDegrees, pitchDegrees float64) {
	bearingDegrees, pitchDegrees = view.angles()
	if o.BearingDegrees != nil {
		bearingDegrees = *o.BearingDegrees
	}
	if o.PitchDegrees != nil {
		pitchDegrees = *o.PitchDegrees
	}
	return bearingDegrees, pitchDegrees
}

// cutMeters is how far short of its place a cut is made. A ceiling that starts at that very height then goes whole.
const cutMeters = 0.001

// kept returns the space that is not cut away from a design with some bounds.
func (o Options) kept(whole form.Box, eye form.Frame) form.Box {
	far := math.Inf(1)
	kept := form.Box{Min: vec{X: -far, Y: -far, Z: -far}, Max: vec{X: far, Y: far, Z: far}}
	if o.CutAboveHeight != nil {
		kept.Max.Y = *o.CutAboveHeight - cutMeters
	}
	if o.CutNearFraction == nil || *o.CutNearFraction == 0 {
		return kept
	}
	depth, near := whole.Size().Times(*o.CutNearFraction), eye.X.Cross(vec{Y: 1})
	switch sideways := math.Abs(near.X) > math.Abs(near.Z)+1e-9; {
	case sideways && near.X > 0:
		kept.Max.X = whole.Max.X - depth.X - cutMeters
	case sideways:
		kept.Min.X = whole.Min.X + depth.X + cutMeters
	case near.Z > 0:
		kept.Max.Z = whole.Max.Z - depth.Z - cutMeters
	default:
		kept.Min.Z = whole.Min.Z + depth.Z + cutMeters
	}
	return kept
}
