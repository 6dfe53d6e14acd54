package wire

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
)

// Action is a pointer to the struct of an action's fields.
type Action interface {
	// ActionName returns the word that names the action on the socket.
	ActionName() string
}

// Place is a position whose height may be left to the ground.
type Place struct {
	X float64
	Y *float64 `json:",omitzero"`
	Z float64
}

// Items is a count for each item's name. A count is any number here, so that a wrong one is refused as an action is.
type Items map[string]float64

// MoveEntity sends a thing, or else the caller's body, towards a place. With Route it finds a way round.
type MoveEntity struct {
	Entity components.EntityID `json:",omitzero"`
	Target *Place
	Route  bool `json:",omitzero"`
}

// StopEntity stops a thing, or else the caller's body.
type StopEntity struct {
	Entity components.EntityID `json:",omitzero"`
}

// ReturnHome puts the caller's body on a claim of their own or on unclaimed land, or else on the common.
// With Near, the nearest place in At's chunk with room to stand will do.
type ReturnHome struct {
	At   *Place `json:",omitzero"`
	Near bool   `json:",omitzero"`
}

// InspectEntity describes a thing as it is now.
type InspectEntity struct {
	Entity components.EntityID
}

// InspectLand describes the claim that covers a place, if any does, and what the caller may do there.
type InspectLand struct {
	At *Place
}

// SpawnBlueprint builds a thing from a design. It is the Group's, or that of a group of the caller's whose land it is.
type SpawnBlueprint struct {
	BlueprintID components.BlueprintID `json:"BlueprintId"`
	At          *Place
	Yaw         float64 `json:",omitzero"`
	Name        string  `json:",omitzero"`
	DryRun      bool    `json:",omitzero"`
	Group       string  `json:",omitzero"`
}

// PlaceEntity puts a built thing down elsewhere. With no Yaw it keeps the one that it has.
type PlaceEntity struct {
	Entity components.EntityID
	At     *Place
	Yaw    *float64 `json:",omitzero"`
	DryRun bool     `json:",omitzero"`
}

// RenameEntity names a thing.
type RenameEntity struct {
	Entity components.EntityID
	Name   string
}

// DemolishEntity takes down a built thing.
type DemolishEntity struct {
	Entity       components.EntityID
	DiscardItems bool `json:",omitzero"`
}

// ReturnEntity moves somebody else's thing off a claim of the caller's, whole, to the nearest free land.
type ReturnEntity struct {
	Entity components.EntityID
}

// TransferOwnership offers a thing to a player, who is named by OwnerId or by login name, or gives it to a group.
type TransferOwnership struct {
	Entity components.EntityID
	To     string
}

// TransferItems moves items between two things. An end that is left out is the caller's body.
type TransferItems struct {
	From  components.EntityID `json:",omitzero"`
	To    components.EntityID `json:",omitzero"`
	Items Items
}

// ExchangeItems moves items both ways at once. Give leaves From.
type ExchangeItems struct {
	From components.EntityID `json:",omitzero"`
	To   components.EntityID `json:",omitzero"`
	Give Items
	Take Items
}

// DiscardItems destroys items that a thing holds, or else the caller's body.
type DiscardItems struct {
	From  components.EntityID `json:",omitzero"`
	Items Items
}

// OfferItems proposes a gift or a trade to the player whose body To is.
type OfferItems struct {
	To   components.EntityID
	Give Items
	Take Items `json:",omitempty"`
}

// AnswerPrompt picks one of a question's answers, counting from 1, and fills in its fields.
type AnswerPrompt struct {
	PromptID components.PromptID `json:"PromptId"`
	Option   int
	Values   map[string]jsontext.Value `json:",omitempty"`
}

// ClaimLand claims all of some chunks, or none.
type ClaimLand struct {
	Chunks []components.Chunk
	DryRun bool   `json:",omitzero"`
	Group  string `json:",omitzero"` // of players, to claim for
}

// ReleaseLand gives up the whole claim that covers a place.
type ReleaseLand struct {
	At *Place
}

// AccessSubject is a thing, or else the claim that covers a place.
type AccessSubject struct {
	Entity components.EntityID `json:",omitzero"`
	At     *Place              `json:",omitzero"`
}

// GrantAccess adds to what one player may do.
type GrantAccess struct {
	To          string
	Permissions components.Permission
	AccessSubject
}

// RevokeAccess takes from what one player was granted: with no Permissions, all of it.
type RevokeAccess struct {
	To          string
	Permissions components.Permission `json:",omitzero"`
	AccessSubject
}

// SetPublicAccess replaces what everybody may do.
type SetPublicAccess struct {
	Permissions components.Permission
	AccessSubject
	Sealed *bool `json:",omitzero"`
}

// CreateBlueprint saves a design.
type CreateBlueprint struct {
	Design   jsontext.Value  `json:",omitzero" shape:"Design"`
	Spelling design.Spelling `json:"-"`
	// Replaces, if given, is the versions of the only designs that the save may replace or take the name of.
	Replaces []string `json:",omitzero"`
	KeepName bool     `json:",omitzero"` // save it even if the same design is there under another name
	Wear     bool     `json:",omitzero"` // also make it the caller's body, or else do neither
}

// PatchBlueprint saves a design that is a saved one with some changes.
type PatchBlueprint struct {
	BlueprintID components.BlueprintID `json:"BlueprintId"`
	Patch       jsontext.Value         `json:",omitzero"`
	Spelling    design.Spelling        `json:"-"`
}

// DeleteBlueprint removes a design of the caller's that is not in use.
type DeleteBlueprint struct {
	BlueprintID components.BlueprintID `json:"BlueprintId"`
}

// ListBlueprints returns a page of the catalogue.
type ListBlueprints struct {
	Search string                 `json:",omitzero"`
	After  components.BlueprintID `json:",omitzero"`
}

// GetBlueprint returns a whole design.
type GetBlueprint struct {
	BlueprintID components.BlueprintID `json:"BlueprintId"`
}

// SetBody gives the caller's body the looks and the speed of a design.
type SetBody struct {
	BlueprintID components.BlueprintID `json:"BlueprintId"`
}

// Say speaks a line. To names the one who hears a Direct line, or the group of a Group one.
type Say struct {
	Scope components.ChatScope
	Text  string
	To    string `json:",omitzero"`
	// AllRealms has a Public line relayed to the linked realms.
	AllRealms bool `json:",omitzero"`
}

// UseEntity operates a thing, or gathers from it.
type UseEntity struct {
	Entity components.EntityID
}

// RemoveNatural fells or clears a natural object. With DiscardItems it does so even if what that gives does not fit.
type RemoveNatural struct {
	Entity       components.EntityID
	DiscardItems bool `json:",omitzero"`
}

// SurveyRoute says what lies along the straight lines between some places.
type SurveyRoute struct {
	Points []Place
}

func (*InspectLand) ActionName() string       { return "inspect_land" }
func (*ReturnEntity) ActionName() string      { return "return_entity" }
func (*UseEntity) ActionName() string         { return "use_entity" }
func (*RemoveNatural) ActionName() string     { return "remove_natural" }
func (*SurveyRoute) ActionName() string       { return "survey_route" }
func (*MoveEntity) ActionName() string        { return "move_entity" }
func (*StopEntity) ActionName() string        { return "stop_entity" }
func (*ReturnHome) ActionName() string        { return "return_home" }
func (*InspectEntity) ActionName() string     { return "inspect_entity" }
func (*SpawnBlueprint) ActionName() string    { return "spawn_blueprint" }
func (*PlaceEntity) ActionName() string       { return "place_entity" }
func (*RenameEntity) ActionName() string      { return "rename_entity" }
func (*DemolishEntity) ActionName() string    { return "demolish_entity" }
func (*TransferOwnership) ActionName() string { return "transfer_ownership" }
func (*TransferItems) ActionName() string     { return "transfer_items" }
func (*ExchangeItems) ActionName() string     { return "exchange_items" }
func (*DiscardItems) ActionName() string      { return "discard_items" }
func (*OfferItems) ActionName() string        { return "offer_items" }
func (*AnswerPrompt) ActionName() string      { return "answer_prompt" }
func (*ClaimLand) ActionName() string         { return "claim_land" }
func (*ReleaseLand) ActionName() string       { return "release_land" }
func (*GrantAccess) ActionName() string       { return "grant_access" }
func (*RevokeAccess) ActionName() string      { return "revoke_access" }
func (*SetPublicAccess) ActionName() string   { return "set_public_access" }
func (*CreateBlueprint) ActionName() string   { return "create_blueprint" }
func (*PatchBlueprint) ActionName() string    { return "patch_blueprint" }
func (*DeleteBlueprint) ActionName() string   { return "delete_blueprint" }
func (*ListBlueprints) ActionName() string    { return "list_blueprints" }
func (*GetBlueprint) ActionName() string      { return "get_blueprint" }
func (*SetBody) ActionName() string           { return "set_body" }
func (*Say) ActionName() string               { return "say" }
