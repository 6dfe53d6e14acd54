package action

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/wire"
)

// standing is how a thing stands to the caller.
type standing uint16

const (
	isOwnBody standing = 1 << iota
	isOthersBody
	isBuilt
	isOwned
	canMove
	canHold
	canCompute
	isIntruder
	isOutdated
)

func field(name, label string, kind components.InputFieldKind) wire.Field {
	return wire.Field{Name: name, Label: label, Kind: kind}
}

var (
	whoField         = field("To", "Who", components.InputOwner)
	permissionsField = field("Permissions", "May", components.InputPermissions)
)

// verbs is what can be offered on a thing: to a caller with some permissions, where the thing stands as said.
var verbs = []struct {
	verb     string
	action   wire.Action
	audience components.AffordanceAudience
	needs    components.Permission
	when     standing
	unless   standing
	subject  string
	fields   []wire.Field
}{
	{"Take", &wire.TransferItems{}, components.AudiencePlay, components.PermitHandle, canHold, isOwnBody, "From",
		[]wire.Field{field("Items", "What", components.InputItem)}},
	{"Put", &wire.TransferItems{}, components.AudiencePlay, components.PermitHandle, canHold, isOwnBody, "To",
		[]wire.Field{field("Items", "What", components.InputItem)}},
	{"Offer", &wire.OfferItems{}, components.AudiencePlay, 0, isOthersBody, 0, "To",
		[]wire.Field{field("Give", "Give", components.InputItem), field("Take", "For", components.InputItem)}},
	{"Send", &wire.MoveEntity{}, components.AudienceEverything, components.PermitControl, canMove, 0, "Entity",
		[]wire.Field{field("Target", "Where", components.InputPosition)}},
	{"Stop", &wire.StopEntity{}, components.AudienceEverything, components.PermitControl, canMove, 0, "Entity", nil},
	{"Return home", &wire.ReturnHome{}, components.AudiencePlay, 0, isOwnBody, 0, "", nil},
	{"Change body", &wire.SetBody{}, components.AudienceEverything, 0, isOwnBody, 0, "",
		[]wire.Field{field("BlueprintId", "Design", components.InputDesign)}},
	{"Program", &wire.ReadMachine{}, components.AudienceAuthoring, components.PermitProgram, canCompute, 0, "Entity", nil},
	{"Move", &wire.PlaceEntity{}, components.AudienceAuthoring, components.PermitModify, isBuilt, 0, "Entity",
		[]wire.Field{field("At", "Where", components.InputPosition), field("Yaw", "Facing", components.InputNumber)}},
	{"Rename", &wire.RenameEntity{}, components.AudienceAuthoring, components.PermitModify, isBuilt, 0, "Entity",
		[]wire.Field{field("Name", "Name", components.InputText)}},
	{"Upgrade", &wire.UpgradeEntity{}, components.AudienceAuthoring, components.PermitModify, isOutdated, 0, "Entity",
		nil},
	{"Demolish", &wire.DemolishEntity{}, components.AudienceAuthoring, components.PermitDestroy, isBuilt, 0,
		"Entity", nil},
	{"Return", &wire.ReturnEntity{}, components.AudienceEverything, 0, isIntruder, 0, "Entity", nil},
	{"Hand over", &wire.TransferOwnership{}, components.AudienceAuthoring, components.PermitTransfer, isBuilt, 0, "Entity",
		[]wire.Field{whoField}},
	{"Grant", &wire.GrantAccess{}, components.AudienceAuthoring, 0, isOwned, 0, "Entity",
		[]wire.Field{whoField, permissionsField}},
	{"Revoke", &wire.RevokeAccess{}, components.AudienceAuthoring, 0, isOwned, 0, "Entity",
		[]wire.Field{whoField, permissionsField}},
	{"Open to all", &wire.SetPublicAccess{}, components.AudienceAuthoring, 0, isOwned, 0, "Entity",
		[]wire.Field{permissionsField}},
}

// affordances lists what the caller is permitted to do with a thing. It leaves distance and quotas to the action.
func (c *Call) affordances(e ecs.Entity, rights components.Permission) []wire.Affordance {
	var is standing
	for flag, holds := range map[standing]bool{
		isOwnBody: e == c.body, isOthersBody: e != c.body && c.isBody(e),
		isBuilt: c.Identities.Get(e).Persistence == components.PersistencePersistent,
		isOwned: c.actor.Holds(c.Party(c.Identities.Get(e).Owner)),
		canMove: c.Movements.Has(e), canHold: c.Inventories.Get(e) != nil, canCompute: c.Computers.Get(e) != nil,
		isIntruder: c.mayReturn(e) == nil, isOutdated: c.outdated(e),
	} {
		if holds {
			is |= flag
		}
	}
	offered := []wire.Affordance{}
	if use := c.Interactables.Get(e); use != nil && c.signedIn() && rights.Has(components.PermitUse) {
		offered = append(offered, useAffordance(use))
	}
	for _, v := range verbs {
		if c.signedIn() && rights.Has(v.needs) && is&v.when != 0 && is&v.unless == 0 {
			offered = append(offered, wire.Affordance{
				Verb: v.verb, Action: v.action.ActionName(), Audience: v.audience, Subject: v.subject, Fields: v.fields,
			})
		}
	}
	if c.signedIn() {
		offered = append(offered, c.pluginAffordances(e, rights)...)
	}
	return offered
}
