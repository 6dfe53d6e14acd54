package design

import (
	"iter"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/geom"
)

// Pose is where the parts of one thing are. It is small, and takes a time that grows only with their number.
type Pose struct {
	// Box holds every part. It is the least that does, unless a ribbon has been turned.
	form.Box

	model       *Model
	moves       []move
	solidParts  int
	solidExtent geom.Extent
}

// move is a state that changes what a part blocks.
type move struct {
	part             int
	hidden           bool
	offset, rotation components.Vec3
}

// place is where one part is.
type place struct {
	frame                form.Frame
	known, moved, hidden bool
	solid                bool
}

// Posed returns the pose of one thing whose parts have state. A state's offset and rotation add to the part's own,
// and its children go with it. A hidden part, and all that hangs on it, is not solid.
func (d *Design) Posed(states []components.PartState) *Pose {
	m := d.Model()
	if !slices.ContainsFunc(states, Collides) {
		return m.rest
	}
	var moves []move
	index := indexParts(d.Parts)
	for _, state := range states {
		if i, exists := index[state.PartID]; exists && Collides(state) {
			moves = append(moves, move{i, state.Hidden, state.Offset, state.Rotation})
		}
	}
	return m.newPose(slices.Clone(moves))
}

// Parts yields each part that is not hidden, and where it is.
func (p *Pose) Parts() iter.Seq2[*Placed, form.Frame] {
	return func(yield func(*Placed, form.Frame) bool) {
		var places []place
		if len(p.moves) > 0 {
			places = p.places()
		}
		for i := range p.model.Parts {
			placed := &p.model.Parts[i]
			at := place{frame: placed.Form.Frame}
			if places != nil {
				at = places[i]
			}
			if !at.hidden && !yield(placed, at.frame) {
				return
			}
		}
	}
}

func (m *Model) newPose(moves []move) *Pose {
	p := &Pose{model: m, moves: moves}
	places := p.places()
	p.Box = p.bounds(places, false)
	for i := range places {
		if at := &places[i]; at.solid {
			extent := m.Parts[i].extent(&at.frame)
			if p.solidParts++; p.solidParts > 1 {
				extent = extent.Union(p.solidExtent)
			}
			p.solidExtent = extent
		}
	}
	return p
}

// exactBounds returns the least box that holds every part. It takes a time that grows with the ribbons' points.
func (p *Pose) exactBounds() form.Box { return p.bounds(p.places(), true) }

func (p *Pose) bounds(places []place, exact bool) (all form.Box) {
	for i := range places {
		placed, at := &p.model.Parts[i], &places[i]
		box, was := placed.Bounds, &placed.Form.Frame
		switch shape := placed.Part.form(at.frame); {
		case !at.moved:
		case at.frame.X == was.X && at.frame.Y == was.Y:
			shift := at.frame.At.Sub(was.At)
			box = form.Box{Min: box.Min.Add(shift), Max: box.Max.Add(shift)}
		case shape.Shape == components.ShapeRibbon && !exact:
			box = at.frame.Enclose(placed.own)
		default:
			box = shape.Bounds()
		}
		if i > 0 {
			box = box.Union(all)
		}
		all = box
	}
	return form.Box{Min: all.Min.Rounded(), Max: all.Max.Rounded()}
}

func (p *Pose) places() []place {
	parts := p.model.Parts
	places, moveOf := make([]place, len(parts)), make([]*move, len(parts))
	for i := range p.moves {
		moveOf[p.moves[i].part] = &p.moves[i]
	}
	origin := place{frame: form.NewFrame(components.Vec3{}, components.Vec3{})}
	var settle func(i int) *place
	settle = func(i int) *place {
		at, placed := &places[i], &parts[i]
		if at.known {
			return at
		}
		var own move
		above := &origin
		at.known = true
		if placed.parent >= 0 {
			above = settle(int(placed.parent))
		}
		if moveOf[i] != nil {
			own = *moveOf[i]
		}
		at.frame, at.moved, at.hidden = placed.Form.Frame, above.moved || moveOf[i] != nil, above.hidden || own.hidden
		if at.moved {
			part := placed.Part
			at.frame = above.frame.Carry(form.NewFrame(part.Position.Add(own.offset), part.Rotation.Add(own.rotation)))
		}
		at.solid = placed.Part.Solid && !at.hidden
		return at
	}
	for i := range parts {
		settle(i)
	}
	return places
}

// Collides reports whether a state changes what its part blocks.
func Collides(state components.PartState) bool {
	return state.Hidden || state.Offset != components.Vec3{} || state.Rotation != components.Vec3{}
}
