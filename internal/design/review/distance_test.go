package review

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
)

// Two convex shapes that are set tip to tip along some direction are exactly as far apart as their tips.
func TestWithinAgreesWithAKnownDistance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vector := func(low, high float64) vec {
			axis := rapid.Float64Range(low, high)
			return vec{X: axis.Draw(t, "x"), Y: axis.Draw(t, "y"), Z: axis.Draw(t, "z")}.Rounded()
		}
		shape := func() *form.Form {
			convex := components.Members[components.PrimitiveShape]()[:components.ShapeTorus]
			return &form.Form{
				Shape: rapid.SampledFrom(convex).Draw(t, "shape"), Size: vector(0.01, 30),
				Frame: form.NewFrame(vec{}, vector(-180, 180)),
			}
		}
		a, b, direction := shape(), shape(), form.NewFrame(vec{}, vector(-180, 180)).Z
		b.Frame.At = a.Furthest(direction).Add(direction.Times(touchMeters)).Sub(b.Furthest(direction.Times(-1)))
		first, second := &lump{form: a, bounds: a.Bounds()}, &lump{form: b, bounds: b.Bounds()}
		if !within(first, second, touchMeters+0.001) || within(first, second, touchMeters-0.001) {
			t.Fatalf("%+v and %+v are not found to be %v apart", a, b, touchMeters)
		}
	})
}
