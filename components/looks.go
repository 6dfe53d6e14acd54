package components

// How many parts of one thing may carry state, and how many readouts it may show.
const (
	MaxPartStates = 128
	MaxReadouts   = 4
)

// Visual says how to draw an entity: "design" for a built thing, or a key such as "tree.2" for a natural one.
type Visual struct {
	Key   string  `json:",omitzero"`
	Scale float64 `json:",omitzero"`
}

// Interactable marks a thing that can be used, and words the offer.
type Interactable struct {
	Verb string `json:",omitzero"`
	Hint string `json:",omitzero"`
}

// PartColour is linear and unpremultiplied, each channel from 0 to 1.
type PartColour struct{ R, G, B, A float64 }

// PartStates holds the parts of a built thing that differ from its design.
type PartStates struct {
	Parts []PartState `json:",omitempty"`
}

// PartState is how one part differs from its design.
type PartState struct {
	PartID   string      `json:"PartId"`
	Hidden   bool        `json:",omitzero"`
	Colour   *PartColour `json:",omitzero"`
	Offset   Vec3        `json:",omitzero"`
	Rotation Vec3        `json:",omitzero"`
	Motion   *PartMotion `json:",omitzero"`
}

// PartMotion animates one channel of a part. It is only drawn, and never collides.
type PartMotion struct {
	Channel       MotionChannel
	Kind          MotionKind
	Amount        float64 `json:",omitzero"`
	PeriodSeconds float64 `json:",omitzero"`
	Since         Ticks   `json:",omitzero"`
}

// Readouts are the captions above a thing. The simulation never reads them.
type Readouts struct {
	Items []Readout `json:",omitempty"`
}

// Readout is one caption. With the source Given, Value is its number at Since.
type Readout struct {
	Label         string `json:",omitzero"`
	Kind          ReadoutKind
	Source        ReadoutSource
	Text          string      `json:",omitzero"`
	Value         float64     `json:",omitzero"`
	Max           float64     `json:",omitzero"`
	RatePerSecond float64     `json:",omitzero"`
	Since         Ticks       `json:",omitzero"`
	Colour        *PartColour `json:",omitzero"`
}
