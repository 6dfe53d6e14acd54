package gltf

import (
	"fmt"
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/mesh"
)

// Thing is one design's own parts, somewhere.
type Thing struct {
	Design     *design.Design
	At         mesh.Vec3
	YawDegrees float64
	// States changes its parts. One that is in motion is given at rest.
	States []components.PartState
	// Ground gives the height that a draped ribbon follows, in the frame of At. With none it is level with the thing.
	Ground func(x, z float64) float64
}

// geometryKey tells apart the shapes of parts that follow no ground.
type geometryKey struct {
	shape components.PrimitiveShape
	size  mesh.Vec3
	path  string
}

// assembly is a thing whose parts are being added.
type assembly struct {
	*File
	Thing
	children   map[string][]*design.Placed // by their parent's id
	states     map[string]components.PartState
	drawings   map[string]string
	stepMeters float64 // between the cuts of a draped ribbon
}

// Thing adds a node for each part that shows, and returns the node that holds them, for its caller to name and add.
func (f *File) Thing(t Thing) Node {
	a := assembly{
		File: f, Thing: t, children: map[string][]*design.Placed{}, states: map[string]components.PartState{},
		drawings: map[string]string{},
	}
	var draped [][]mesh.Vec3
	parts := t.Design.Model().Parts
	for i := range parts {
		p := parts[i].Part
		a.children[p.Parent] = append(a.children[p.Parent], &parts[i])
		if p.Draped {
			draped = append(draped, p.Path)
		}
	}
	for _, state := range t.States {
		a.states[state.PartID] = state
	}
	for _, m := range t.Design.Materials {
		a.drawings[m.ID] = m.SVG
	}
	a.stepMeters = mesh.DrapeStep(draped)
	n := Node{Name: t.Design.Name, At: t.At, Rotation: mesh.Vec3{Y: t.YawDegrees}}
	n.Children = a.under("", form.NewFrame(n.At, n.Rotation))
	return n
}

// under adds the parts that hang on one, whose frame is given. Sizes are in the meshes, so no child takes a scale.
func (a *assembly) under(parent string, above form.Frame) (nodes []int) {
	for _, placed := range a.children[parent] {
		p, state := placed.Part, a.states[placed.Part.ID]
		if state.Hidden || a.Err() != nil {
			continue
		}
		n := Node{Name: p.ID, Tag: p.Tag, At: p.Position.Add(state.Offset), Rotation: p.Rotation.Add(state.Rotation)}
		frame := above.Carry(form.NewFrame(n.At, n.Rotation))
		paint := Paint{p.Material, p.OwnColour(), a.drawings[p.Surface]}
		if state.Colour != nil {
			paint.Colour = *state.Colour
		}
		primitive := Primitive{a.geometry(p, frame), a.Material(paint)}
		n.Mesh = new(shared(a.meshOf, primitive, func() int { return a.Mesh(p.Shape.String(), primitive) }))
		n.Children = a.under(p.ID, frame)
		nodes = append(nodes, a.Node(n))
	}
	return nodes
}

func (a *assembly) geometry(p *design.Part, frame form.Frame) Geometry {
	if p.Draped && a.Ground != nil {
		m := mesh.Of(p.Shape, p.Scale, p.Path, a.stepMeters)
		m.Drape(frame, func(x, z float64) float64 { return a.Ground(x, z) - a.At.Y })
		return a.Geometry(m)
	}
	// Most parts of a large file have been met before, and spelling out a path costs more than all the rest.
	return shared(a.geometryOfPart, p, func() Geometry {
		return shared(a.geometryOf, geometryKey{p.Shape, p.Scale, fmt.Sprint(p.Path)}, func() Geometry {
			return a.Geometry(mesh.Of(p.Shape, p.Scale, p.Path, math.Inf(1)))
		})
	})
}
