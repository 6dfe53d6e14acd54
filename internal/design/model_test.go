package design

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/terrain"
)

func TestAModelIsTheColourOfWhatIsOnTop(t *testing.T) {
	m := admit(t, withParts(`{"colour":"00f"},{"colour":{"r":0.5},"position":[0,1,0]}`)).Model()
	if m.Colour != (color.RGBA{R: 188, A: 255}) || m.Size() != vec(1, 2, 1) {
		t.Errorf("it is %v, and %v", m.Colour, m.Size())
	}
}

func TestOnlySolidPartsBlock(t *testing.T) {
	if admit(t, withParts(`{"solid":false}`)).Model().Shape != nil || admit(t, withParts(`{}`)).Model().Shape == nil {
		t.Error("a model's shape does not follow its solid parts")
	}
}

func TestDrapingIsBoundedHoweverLongTheRibbons(t *testing.T) {
	zigzag := series(64, func(i int) string { return []string{"[-15,0,0]", "[15,0,1]"}[i%2] })
	d := admit(t, withParts(numbered(16, `{"shape":"ribbon","draped":true,"scale":[0.5,0.1,1],"path":[`+zigzag+`]}`)))
	asked := 0
	shape := d.Posed(nil).Shape(func(_, _ float64) float64 { asked++; return 1 })
	if asked > 0 {
		t.Errorf("the ground was asked %d times before anybody came", asked)
	}
	flatGround(shape).Surface(vec(0, 1, 0.5), components.OwnerID{})
	if most := 4 * (16*64 + maxDrapeCuts); !d.Model().Draped || shape == d.Model().Shape || asked == 0 || asked > most {
		t.Errorf("the ground was asked for %d times, want at most %d", asked, most)
	}
}

// flatGround has one thing of a shape at its origin.
func flatGround(shape *geom.Shape) *geom.Ground {
	ground := geom.NewGround(terrain.New(terrain.Flat, 0, 32), geom.OpenLand{}, 32, 1000)
	if shape != nil {
		ground.Add(geom.Obstacle{Pose: geom.NewPose(vec(0, 1, 0), 0), Shape: shape})
	}
	return ground
}

// plainPose moves a design's parts, and makes every solid.
func plainPose(d *Design, states []components.PartState) (form.Box, *geom.Shape) {
	parts, index, hidden := slices.Clone(d.Parts), indexParts(d.Parts), map[string]bool{}
	for _, state := range states {
		p := &parts[index[state.PartID]]
		p.Position, p.Rotation, hidden[p.ID] = p.Position.Add(state.Offset), p.Rotation.Add(state.Rotation), state.Hidden
	}
	var solids []geom.Solid
	m := newModel(&Design{Parts: parts})
	for i, placed := range m.Parts {
		solid := placed.Part.Solid
		for above, more := i, true; more; above, more = index[parts[above].Parent] {
			solid = solid && !hidden[parts[above].ID]
		}
		if solid {
			solids = placed.Form.AppendSolids(solids)
		}
	}
	return m.Bounds(), geom.NewShape(solids)
}

func TestAPoseEqualsTheDesignWithItsPartsMoved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		within := func(most float64) components.Vec3 {
			return vec(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Times(2 * most).Rounded()
		}
		d, shapes := new(Design), components.Members[components.PrimitiveShape]()
		var states []components.PartState
		for i := range 1 + random.IntN(30) {
			p := Part{
				ID: fmt.Sprint("p", i), Shape: shapes[random.IntN(len(shapes))], Solid: random.IntN(8) > 0,
				Position: within(3), Rotation: within(180 * float64(random.IntN(2))), Scale: within(1).Add(vec(1.1, 1.1, 1.1)),
			}
			if i > 0 && random.IntN(2) == 0 {
				p.Parent = d.Parts[random.IntN(i)].ID
			}
			for range 20 {
				if p.Shape == components.ShapeRibbon {
					p.Path = append(p.Path, within(3))
				}
			}
			if d.Parts = append(d.Parts, p); random.IntN(5) == 0 {
				states = append(states, components.PartState{
					PartID: p.ID, Hidden: random.IntN(4) == 0, Offset: within(2), Rotation: within(90 * float64(random.IntN(2))),
				})
			}
		}
		pose := d.Posed(states)
		bounds, shape := plainPose(d, states)
		if exact := pose.exactBounds(); exact.Min.Sub(bounds.Min).Length()+exact.Max.Sub(bounds.Max).Length() > 0.003 ||
			pose.Union(bounds).Size().Sub(pose.Size()).Length() > 0.003 {
			t.Fatalf("the bounds are %v, and exactly %v, where they should be %v", pose.Box, exact, bounds)
		}
		lazy, plain := flatGround(pose.Shape(nil)), flatGround(shape)
		for range 100 {
			from, to := within(9), within(9)
			walk := geom.Walk{From: from, ToX: to.X, ToZ: to.Z, MaxMeters: 8}
			if got, want := lazy.Sweep(walk), plain.Sweep(walk); got != want && !got.Cut && !want.Cut {
				t.Fatalf("%+v gives %+v, and not %+v", walk, got, want)
			}
		}
	})
}
