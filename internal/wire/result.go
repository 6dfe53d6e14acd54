package wire

import (
	"math"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/review"
)

// Result is the answer to an action. It shares no memory with the world, so a transport may keep it.
type Result struct {
	RequestID         string `json:"RequestId"`
	Success           bool
	Error             string  `json:",omitzero"`
	Code              Code    `json:",omitzero"`
	RetryAfterSeconds float64 `json:",omitzero"`
	Ticks             components.Ticks

	Details

	Entity      jsontext.Value                `json:",omitzero" shape:"Entity"`
	Permissions *components.Permission        `json:",omitzero"`
	Affordances []Affordance                  `json:",omitzero"`
	Findings    []Finding                     `json:",omitzero"`
	Gained      map[string]int                `json:",omitempty"`
	Paid        map[string]int                `json:",omitempty"` // in a trade
	Reaction    *Reaction                     `json:",omitzero"`
	Access      *Access                       `json:",omitzero"`
	Shaped      *Shaped                       `json:",omitzero"`
	Levelling   *Levelling                    `json:",omitzero"`
	Cleared     int                           `json:",omitzero"` // natural objects that gave way to a building
	Discarded   map[string]int                `json:",omitempty"`
	PromptID    components.PromptID           `json:"PromptId,omitzero"`
	OrderID     components.OrderID            `json:"OrderId,omitzero"`
	Sent        int                           `json:",omitzero"` // the things of a group
	Order       *Order                        `json:",omitzero"`
	Claim       *Claim                        `json:",omitzero"`
	Grant       *components.Grant             `json:",omitzero"` // all that a grantee now has
	Design      *SavedDesign                  `json:",omitzero"`
	Blueprint   *design.Design                `json:",omitzero"`
	Designs     []DesignSummary               `json:",omitzero"`
	Next        components.BlueprintID        `json:",omitzero"`
	ProcessID   int64                         `json:"ProcessId,omitzero"`
	Machine     *Machine                      `json:",omitzero"`
	Agent       *Agent                        `json:",omitzero"`
	Undone      *Undone                       `json:",omitzero"`
	Copies      []Copy                        `json:",omitzero"`
	Settings    []Setting                     `json:",omitempty"` // of a machine that the caller may program
	Groups      []*PlayerGroup                `json:",omitzero"`
	Muted       []string                      `json:",omitempty"`
	Mind        *Mind                         `json:",omitzero"`
	Source      *string                       `json:",omitzero"`
	Version     string                        `json:",omitzero"`  // of the design or file that was read or saved
	Names       map[components.OwnerID]string `json:",omitempty"` // of the owners and grantees in Entity and Claim
}

// Details is what some refusals say beside their sentence.
type Details struct {
	Problems     []string                   `json:",omitempty"` // all that is wrong with a design
	ClaimRefusal components.ClaimRefusal    `json:"Refusal,omitzero"`
	ScriptError  components.ScriptError     `json:",omitzero"`
	FileError    components.FileSystemError `json:",omitzero"`
	Overflow     map[string]int             `json:",omitempty"` // what would be lost with DiscardItems
	Displaced    []DisplacedDesign          `json:",omitempty"` // what a save would replace, and Replaces does not list
	Stale        bool                       `json:",omitzero"`  // the file does not have IfVersion
	Deed         *Undone                    `json:",omitzero"`  // that cannot be undone now, and that Skip would pass over
	LostFiles    []string                   `json:",omitempty"` // what would be lost with DiscardFiles
	Kind         components.RefusalKind     `json:"-"`
	Onward                                  // also what travel returns
}

// PointOn finishes the refusal of the wrong kind of removal with the right one, as the caller's transport names the
// two.
func (r *Result) PointOn(removeNatural, demolish string) {
	switch r.Kind {
	case components.RefusalIsNatural:
		r.Error += " Use " + removeNatural + "."
	case components.RefusalIsBuilt:
		r.Error += " Use " + demolish + "."
	case components.RefusalNone:
	}
}

// Affordance is something that the caller could do with a thing. Subject is the field of the action that takes the
// thing's id, if any does, and Fields are the others that need a value.
type Affordance struct {
	Verb     string
	Action   string
	Audience components.AffordanceAudience
	Subject  string  `json:",omitzero"`
	Fields   []Field `json:",omitempty"`
}

// Field is a value to ask a person for.
type Field struct {
	Name  string
	Label string
	Kind  components.InputFieldKind
}

// Finding is something about a site that its builder may want to know.
type Finding struct {
	Severity components.RouteSeverity
	Code     string
	At       components.Vec3
	Entity   components.EntityID `json:",omitzero"`
	Message  string
}

// SavedDesign is what became of a design. NameAsked is set if the design that it turned out to be has another name.
type SavedDesign struct {
	ID        components.BlueprintID `json:"Id"`
	Name      string
	NameAsked string `json:",omitzero"`
	Outcome   components.DesignSaveOutcome
	Findings  []review.Finding
	Floors    review.Floors `json:",omitempty"`
}

// DisplacedDesign is a design that a save would replace, or take the name of.
type DisplacedDesign struct {
	ID      components.BlueprintID `json:"Id"`
	Name    string
	Version string
}

// Refused returns the result of an action that was refused.
func Refused(refusal *Refusal) Result {
	return Result{
		Error: refusal.Sentence, Code: refusal.Code, RetryAfterSeconds: refusal.retrySeconds(), Details: refusal.Details,
	}
}

// Refusal returns why the action was refused, or nil.
func (r *Result) Refusal() *Refusal {
	if r.Success {
		return nil
	}
	return &Refusal{
		Code: r.Code, Sentence: r.Error, RetryAfter: time.Duration(r.RetryAfterSeconds * float64(time.Second)),
		Details: r.Details,
	}
}

func (r *Refusal) retrySeconds() float64 { return math.Ceil(r.RetryAfter.Seconds()*1000) / 1000 }

// DesignSummary is a line of the catalogue.
type DesignSummary struct {
	ID         components.BlueprintID `json:"Id"`
	Name       string
	EntityType string
	Author     components.OwnerID
	AuthorName string `json:",omitzero"` // of a design that is not shipped
	Superseded bool   `json:",omitzero"` // its name has passed to a revision
}
