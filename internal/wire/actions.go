package wire

import "github.com/throng/throng/components"

// Action is a pointer to one of the structs in this file.
type Action interface {
	// ActionName returns the word that names the action on the socket.
	ActionName() string
}

// Actions returns an empty one of each action.
func Actions() []Action {
	return []Action{
		&MoveEntity{}, &StopEntity{}, &InspectEntity{}, &SpawnBlueprint{}, &DemolishEntity{}, &ListBlueprints{},
	}
}

// Place is a position whose height may be left to the ground.
type Place struct {
	X float64
	Y *float64 `json:",omitzero"`
	Z float64
}

// MoveEntity sends a thing, or else the caller's body, towards a place.
type MoveEntity struct {
	Entity components.EntityID `json:",omitzero"`
	Target *Place
}

// StopEntity stops a thing, or else the caller's body.
type StopEntity struct {
	Entity components.EntityID `json:",omitzero"`
}

// InspectEntity describes a thing as it is now.
type InspectEntity struct {
	Entity components.EntityID
}

// SpawnBlueprint builds a thing from a design.
type SpawnBlueprint struct {
	BlueprintID components.BlueprintID `json:"BlueprintId"`
	At          *Place
	Yaw         float64 `json:",omitzero"`
	Name        string  `json:",omitzero"`
	DryRun      bool    `json:",omitzero"`
}

// DemolishEntity takes down a built thing.
type DemolishEntity struct {
	Entity       components.EntityID
	DiscardItems bool `json:",omitzero"`
}

// ListBlueprints returns a page of the catalogue.
type ListBlueprints struct {
	Search string                 `json:",omitzero"`
	After  components.BlueprintID `json:",omitzero"`
}

func (*MoveEntity) ActionName() string     { return "move_entity" }
func (*StopEntity) ActionName() string     { return "stop_entity" }
func (*InspectEntity) ActionName() string  { return "inspect_entity" }
func (*SpawnBlueprint) ActionName() string { return "spawn_blueprint" }
func (*DemolishEntity) ActionName() string { return "demolish_entity" }
func (*ListBlueprints) ActionName() string { return "list_blueprints" }
