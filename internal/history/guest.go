package history

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/disk"
)

// These are the parts of an [Undo] that are kept of a deed on somebody else's thing. Each says what the deed left as
// well as what it found, so that a later change can be told from it.

// Move is a thing that was placed anew.
type Move struct{ From, To components.Transform }

// Rename is a change of a thing's name.
type Rename struct{ From, To string }

// Items is a transfer, an exchange or a discarding.
type Items struct {
	From Holder
	To   *Holder        `json:",omitzero"`  // nil if they were discarded
	Give map[string]int `json:",omitempty"` // out of From
	Take map[string]int `json:",omitempty"` // into From
}

// Holder is an inventory.
type Holder struct {
	Entity components.EntityID `json:",omitzero"` // zero for its owner's body
	Owner  components.OwnerID
	Player components.PlayerID `json:",omitzero"` // who answered for that owner
	Own    bool                `json:",omitzero"` // it was the actor's, their player's or a fellow agent's
}

// File is a path that was written or deleted.
type File struct {
	Path    disk.Path
	Kind    disk.Kind   `json:",omitzero"`  // of what was there
	Text    []byte      `json:",omitempty"` // that it had
	Version string      `json:",omitzero"`  // of what was written
	Folders []disk.Path `json:",omitempty"` // that were made above it, the deepest first
}

// Scripts is a change in what a machine runs.
type Scripts struct {
	Before []Process `json:",omitempty"`
	After  []Process `json:",omitempty"`
}

// Process is a run of a file.
type Process struct {
	ID   int64 `json:"Id"`
	Path string
}
