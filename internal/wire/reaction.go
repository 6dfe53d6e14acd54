package wire

import "github.com/throng/throng/components"

// Reaction is what a machine's scripts did about a use or an answer, within the same tick.
type Reaction struct {
	Effects    []Effect       `json:",omitempty"`
	Gave       map[string]int `json:",omitempty"` // to the caller
	Unfinished bool           `json:",omitzero"`  // a script had yet to finish with it
}

// Effect is one thing that a piece did.
type Effect struct {
	Kind   EffectKind
	Entity components.EntityID
	Name   string
	Text   string `json:",omitzero"` // the line that it said, the caption that it showed, or the id of the part
}

// EffectKind is what a piece did.
type EffectKind string

// The kinds of effect.
const (
	Opened      EffectKind = "opened"
	Shut        EffectKind = "shut"
	ChangedPart EffectKind = "changed"
	Said        EffectKind = "said"
	Showed      EffectKind = "showed"
	SetOff      EffectKind = "moved"
	Carried     EffectKind = "carried"
	Failed      EffectKind = "failed"
	Woke        EffectKind = "woke"       // it is an agent, which answers in its own time
	Unattended  EffectKind = "unattended" // no script runs on it
)

// Access is what really holds on a thing or a claim, with all that the land under a thing adds.
type Access struct {
	Everybody components.Permission
	Others    []components.Grant     `json:",omitempty"` // all that each may do who may do more
	FromLand  components.Permission  `json:",omitzero"`  // what anybody has only by the claim under a thing
	Named     *components.Permission `json:",omitzero"`  // all that the To of a grant or a revocation may now do
}
