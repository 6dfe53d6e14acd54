package design

import (
	"slices"

	"github.com/throng/throng/components"
)

// Posed returns the model of one thing whose parts have state. A state's offset and rotation add to the part's own,
// and its children go with it. A hidden part, and all that hangs on it, is not solid.
func (d *Design) Posed(states []components.PartState) *Model {
	if !slices.ContainsFunc(states, Collides) {
		return d.Model()
	}
	parts, index := slices.Clone(d.Parts), indexParts(d.Parts)
	hidden := map[string]bool{}
	for _, state := range states {
		if i, exists := index[state.PartID]; exists {
			parts[i].Position, parts[i].Rotation = parts[i].Position.Add(state.Offset), parts[i].Rotation.Add(state.Rotation)
			hidden[state.PartID] = state.Hidden
		}
	}
	for i := range parts {
		for above, more := i, true; more && parts[i].Solid; above, more = index[parts[above].Parent] {
			parts[i].Solid = !hidden[parts[above].ID]
		}
	}
	return newModel(&Design{Parts: parts})
}

// Collides reports whether a state changes what its part blocks.
func Collides(state components.PartState) bool {
	return state.Hidden || state.Offset != components.Vec3{} || state.Rotation != components.Vec3{}
}
