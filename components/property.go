package components

// The bounds on what a thing holds and on who it lets in.
const (
	MaxStackCount = 1_000_000
	MaxGrants     = 64
)

// Group makes an entity a piece of a composite, which is built, handed over and demolished as one.
type Group struct {
	Root   EntityID
	Tag    string     `json:",omitzero"`
	Pieces []EntityID `json:",omitempty"` // on the root alone: every other piece
}

// Inventory is what a thing holds: one stack for each item.
type Inventory struct {
	Slots  int     `json:",omitzero"`
	Stacks []Stack `json:",omitempty"`
}

// Stack is a count of one item. It keeps its slot until it is emptied.
type Stack struct {
	Slot  int
	Item  string
	Count int
}

// Ownership is what an owner lets others do.
type Ownership struct {
	Public Permission `json:",omitzero"`
	Sealed bool       `json:",omitzero"` // no claim widens anything over a sealed thing
	Grants []Grant    `json:",omitempty"`
	// Followers is the things that a machine's scripts may command, in the order of their ids.
	Followers []Follower `json:",omitempty"`
	Handovers int        `json:",omitzero"` // how often a thing that can move has changed owner
}

// Follower is a thing that has been put under a machine. The entry is void once the thing's Handovers differ.
type Follower struct {
	ID        EntityID `json:"Id"`
	Handovers int      `json:",omitzero"`
}

// Grant gives one owner rights.
type Grant struct {
	To          OwnerID
	Permissions Permission
}
