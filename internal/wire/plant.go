package wire

import "github.com/throng/throng/components"

// Plant puts a sapling on a claim. It stands on the ground, whatever Y is given.
type Plant struct {
	At      *Place
	Species components.Species `json:",omitzero"`
	DryRun  bool               `json:",omitzero"`
}

func (*Plant) ActionName() string { return "plant" }
