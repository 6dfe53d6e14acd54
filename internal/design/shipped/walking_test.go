package shipped

import (
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/terrain"
)

// walk stands a design on level ground and walks towards -Z, from a point of its frame. It returns the end, in that
// frame.
func walk(d *design.Design, x, fromZ, toZ float64) components.Vec3 {
	ground := geom.NewGround(terrain.New(terrain.Flat, 0, 32), geom.OpenLand{}, 32, 1000)
	ground.Add(geom.Obstacle{Pose: geom.NewPose(v(0, 1, 0), 0), Shape: d.Model().Shape})
	return ground.Sweep(geom.Walk{From: v(x, 1, fromZ), ToX: x, ToZ: toZ, MaxMeters: 100}).End.Sub(v(0, 1, 0)).Rounded()
}

func TestWhereAWalkerGets(t *testing.T) {
	for _, c := range []struct {
		name          string
		design        *design.Design
		x, fromZ, toZ float64
		want          components.Vec3
	}{
		{"a hut is closed, even at its door", hut(), 0, 6.05, 0, v(0, 0, 2.35)},
		{"a hut's eaves are overhead", hut(), 2.31, 6, -6, v(2.31, 0, -6)},
		{"a house's doorway leads to its back wall", house(), 0, 8.05, -8, v(0, 0.1, -3.35)},
		{"a house's doorway has room to one side", house(), 0.45, 8, 0, v(0.45, 0.1, 0)},
		{"a house's doorway has room to the other", house(), -0.45, 8, 0, v(-0.45, 0.1, 0)},
		{"a house's front wall blocks", house(), 2, 8.05, 0, v(2, 0, 4.35)},
		{"a road carries", road(), 0, 12, 0, v(0, 0.08, 0)},
		{"a bridge can be climbed", bridge(), 0, 12, 0, v(0, 1.46, 0)},
		{"a bridge can be crossed", bridge(), 1, 12, -12, v(1, 0, -12)},
		{"a door is shut", door(), 0, 3.02, -3, v(0, 0.1, 0.42)},
		{"a crate is more than a step", crate(), 0, 3, -3, v(0, 0, 0.8)},
	} {
		if got := walk(c.design, c.x, c.fromZ, c.toZ); got != c.want {
			t.Errorf("%s: the walker ended at %v, want %v", c.name, got, c.want)
		}
	}
}

func TestWhatTheCrowdIsMadeOf(t *testing.T) {
	if got := *settler().Components.Movement; got != (components.Movement{SpeedMetersPerSecond: 4}) {
		t.Errorf("a settler moves as %+v", got)
	}
	if got := *townsfolk().Components.Movement; got != (components.Movement{SpeedMetersPerSecond: 1.4,
		WanderRadiusMeters: 16}) {
		t.Errorf("townsfolk move as %+v", got)
	}
	if got := crate().Components.Inventory.Stacks; len(got) != 1 ||
		got[0] != (components.Stack{Item: "plank", Count: 10}) {
		t.Errorf("a crate holds %+v", got)
	}
	for _, d := range []*design.Design{settler(), townsfolk(), robot()} {
		if d.Model().Shape != nil {
			t.Errorf("%s has a solid part, and things that move block nobody", d.Name)
		}
	}
	solids := 0
	for _, p := range hut().Parts {
		if p.Solid {
			solids++
		}
	}
	if solids > 2 {
		t.Errorf("a hut has %d solid parts, and a town has thousands of huts", solids)
	}
}
