package design

import (
	"slices"
	"strings"

	"github.com/throng/throng/components"
)

// leafTag is what shorthand gives the leaves that it makes.
const leafTag = "leaf"

var leafNames = []string{leafTag, "door", "gate"}

// IsLeaf reports whether a part is the moving part of a door, by its tag or by the last word of its id. So front_door
// is one, and door_post is not.
func (p *Part) IsLeaf() bool {
	id := strings.TrimRight(p.ID, "0123456789_-")
	last := id[strings.LastIndexAny(id, "_-")+1:]
	return p.Solid && slices.ContainsFunc(leafNames, func(name string) bool {
		return strings.EqualFold(last, name) || strings.EqualFold(p.Tag, name)
	})
}

// ShutLeaves returns the leaves of a thing that can be used, if all of them are where its design has them.
func (d *Design) ShutLeaves(states []components.PartState) (leaves []*Placed) {
	if d.Components.Interactable == nil {
		return nil
	}
	parts := d.Model().Parts
	for i := range parts {
		if p := parts[i].Part; p.IsLeaf() {
			leaves = append(leaves, &parts[i])
		}
	}
	for _, state := range states {
		if Collides(state) && slices.ContainsFunc(leaves, func(leaf *Placed) bool { return leaf.Part.ID == state.PartID }) {
			return nil
		}
	}
	return leaves
}

// Opened returns the pose of a shut door with its leaves out of the way.
func (d *Design) Opened(states []components.PartState) *Pose {
	opened := slices.Clone(states)
	for _, leaf := range d.ShutLeaves(states) {
		opened = append(opened, components.PartState{PartID: leaf.Part.ID, Hidden: true})
	}
	return d.Posed(opened)
}
