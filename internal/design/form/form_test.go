package form

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
)

func TestRotationsAreYThenXThenZ(t *testing.T) {
	for _, c := range []struct{ degrees, from, to Vec3 }{
		{Vec3{Y: 90}, Vec3{Z: 1}, Vec3{X: 1}},
		{Vec3{X: 90}, Vec3{Y: 1}, Vec3{Z: 1}},
		{Vec3{Z: 90}, Vec3{X: 1}, Vec3{Y: 1}},
		{Vec3{X: 90, Y: 90}, Vec3{Y: 1}, Vec3{X: 1}},
		{Vec3{X: 90, Z: 90}, Vec3{X: 1}, Vec3{Z: 1}},
	} {
		frame := NewFrame(Vec3{}, c.degrees)
		if got := frame.Turn(c.from); got != c.to {
			t.Errorf("%v turns %v to %v, want %v", c.degrees, c.from, got, c.to)
		}
	}
}

// A surface has the right volume only if it is closed, faces outwards and is the right shape.
func TestEachSurfaceEnclosesItsVolume(t *testing.T) {
	const bevel = 2 * bevelShare
	for shape, want := range map[components.PrimitiveShape]float64{
		components.ShapeCube:        24,
		components.ShapeBeveledCube: 24 - 2*bevel*bevel*(2+6+2) + 16*bevel*bevel*bevel/3,
		components.ShapeSphere:      4 * math.Pi,
		components.ShapeCylinder:    6 * math.Pi,
		components.ShapeCone:        2 * math.Pi,
		components.ShapeCapsule:     4*math.Pi + 4*math.Pi/3,
		components.ShapeWedge:       12,
		components.ShapePyramid:     8,
		components.ShapeTorus:       math.Pi * 1.5 * math.Pi,
		components.ShapePlane:       0,
		components.ShapeRibbon:      2 * 6 * 20,
	} {
		f := Form{
			shape, Vec3{X: 2, Y: 6, Z: 2}, []Vec3{{}, {Z: 10}, {X: 10, Z: 10}}, NewFrame(Vec3{X: 5}, Vec3{X: 10, Y: 20, Z: 30}),
		}
		got := 0.0
		for _, face := range f.AppendFaces(nil, 128) {
			got += face.Normal().Dot(face[0]) / 6
		}
		if math.Abs(got-want) > 0.003*want+1e-9 {
			t.Errorf("a %v holds %v, want %v", shape, got, want)
		}
		if solids := f.AppendSolids(nil); len(solids) != f.Solids() {
			t.Errorf("a %v has %d solids, and says %d", shape, len(solids), f.Solids())
		}
	}
}

func TestAWedgeRisesTowardsMinusZ(t *testing.T) {
	f := Form{Shape: components.ShapeWedge, Size: Vec3{X: 2, Y: 2, Z: 2}, Frame: NewFrame(Vec3{}, Vec3{})}
	if top := f.Furthest(Vec3{Y: 1}); top.Y != 1 || top.Z != -1 {
		t.Errorf("its top is at %v", top)
	}
}

func TestFacesFurthestAndHoldsAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vector := func(label string, low, high float64) Vec3 {
			axis := rapid.Float64Range(low, high)
			return Vec3{X: axis.Draw(t, label), Y: axis.Draw(t, label), Z: axis.Draw(t, label)}
		}
		shape := rapid.SampledFrom(components.Members[components.PrimitiveShape]()[:components.ShapeRibbon]).Draw(t, "shape")
		f := Form{
			Shape: shape, Size: vector("size", 0.2, 4), Frame: NewFrame(vector("at", -9, 9), vector("degrees", -180, 180)),
		}
		direction := NewFrame(Vec3{}, vector("direction", -180, 180)).Z
		tip, reach := f.Furthest(direction), math.Inf(-1)
		for _, face := range f.AppendFaces(nil, 32) {
			reach = max(reach, face[0].Dot(direction), face[1].Dot(direction), face[2].Dot(direction), face[3].Dot(direction))
			if f.IsConvex() && !f.Holds(face[0], 1e-6) {
				t.Fatalf("it does not hold its corner %v", face[0])
			}
		}
		// The tube of an oval torus is cut towards its middle, and so is drawn a little thinner than it is measured.
		oval := !f.IsConvex() && f.Size.X != f.Size.Z
		if short := tip.Dot(direction) - reach; short < -1e-9 || short > 0.03 && !oval {
			t.Fatalf("its faces fall %v short of its furthest point", short)
		}
		if f.IsConvex() && (!f.Holds(tip, 1e-6) || f.Holds(tip.Add(direction.Times(0.001)), 1e-6)) {
			t.Fatalf("it does not end at %v", tip)
		}
	})
}

func TestADrapedRibbonFollowsTheGround(t *testing.T) {
	f := Form{components.ShapeRibbon, Vec3{X: 2, Y: 0.2}, []Vec3{{}, {Z: 10}}, NewFrame(Vec3{}, Vec3{})}
	hill := func(x, z float64) float64 { return x + z*(10-z) }
	draped := f.Sections().Draped(2, hill)
	if draped.Links() != 5 {
		t.Errorf("10 m in steps of 2 makes %d links", draped.Links())
	}
	for _, p := range draped.Points {
		if above := p.Y - hill(p.X, p.Z); math.Abs(math.Abs(above)-0.1) > 1e-9 {
			t.Errorf("%v is %v above the ground", p, above)
		}
	}
}
