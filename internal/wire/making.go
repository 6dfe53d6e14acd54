package wire

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
)

// Undo takes back the caller's last build, move, upgrade or demolition. With Skip it only passes over that deed, so
// that the one before is next.
type Undo struct {
	Skip         bool `json:",omitzero"`
	DiscardItems bool `json:",omitzero"`
}

// Undone is a deed that undo has met.
type Undone struct {
	Kind    components.WorldEventKind
	Entity  components.EntityID `json:",omitzero"` // none for ground
	Summary string
	Skipped bool `json:",omitzero"`
}

// UpgradeEntity brings a built thing to its design's latest revision, or else to the design that BlueprintId names.
type UpgradeEntity struct {
	Entity       components.EntityID
	BlueprintID  components.BlueprintID `json:"BlueprintId,omitzero"`
	DiscardItems bool                   `json:",omitzero"`
	DiscardFiles bool                   `json:",omitzero"`
}

// ListCopies lists the things of the caller and their agents that are built from any revision of a player's design,
// but for the one that Except names.
type ListCopies struct {
	BlueprintID components.BlueprintID `json:"BlueprintId"`
	Except      components.BlueprintID `json:",omitzero"`
}

// Copy is a thing, and the revision that it is built from.
type Copy struct {
	ID          components.EntityID    `json:"Id"`
	BlueprintID components.BlueprintID `json:"BlueprintId"`
}

// SetSetting gives a value to a setting that a machine's script has declared. With none, the default holds again.
// With IfVersion, a setting that has changed since it had that Version is left alone.
type SetSetting struct {
	Entity    components.EntityID
	Name      string
	Value     jsontext.Value `json:",omitzero"`
	IfVersion *string        `json:",omitzero"`
}

// Setting is something about a script that can be changed with no Lua.
type Setting struct {
	Name    string
	Label   string
	Kind    SettingKind
	Choices []string `json:",omitempty"`
	Min     *float64 `json:",omitzero"`
	Max     *float64 `json:",omitzero"`
	Value   jsontext.Value
	Version string `json:",omitzero"` // empty while the default holds
}

// SettingKind is the type of a setting's value.
type SettingKind string

// The kinds.
const (
	SettingText   SettingKind = "text"
	SettingNumber SettingKind = "number"
	SettingFlag   SettingKind = "flag"
	SettingChoice SettingKind = "choice" // one of Choices
	SettingItems  SettingKind = "items"  // a count for each item's name
	SettingDeals  SettingKind = "deals"  // a list of {give, take}, each of them items
)

func (*Undo) ActionName() string          { return "undo" }
func (*UpgradeEntity) ActionName() string { return "upgrade_entity" }
func (*ListCopies) ActionName() string    { return "list_copies" }
func (*SetSetting) ActionName() string    { return "set_setting" }
