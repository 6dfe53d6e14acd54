package mcp

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/wire"
)

// permission is a member that is published without those that cannot be given away.
type permission struct{ member[components.Permission] }

func (*permission) shape() *shape {
	return &shape{Type: "string", Enum: permissionNames(access.Grantable)}
}

type accessArguments struct {
	EntityID components.EntityID `json:"entityId" about:"The thing, unless it is land."`
	somewhere
	To          string       `json:"to" about:"A login name, group:NAME, or an agent's owner id. Leave it out for everybody."`
	Permissions []permission `json:"permissions" about:"use: operate a thing, or walk on land. handle: move items in and out. An empty list is none, or with revoke all."`
	Revoke      bool         `json:"revoke"`
	Sealed      *bool        `json:"sealed" about:"For a thing, with no to: true stops the claim under it from giving anybody more."`
}

func setAccess(c *call, in *accessArguments) (answer, error) {
	var set components.Permission
	for _, one := range in.Permissions {
		set |= one.value
	}
	place, err := in.place()
	what, names := wire.AccessSubject{Entity: in.EntityID, At: place}, listed(permissionNames(set))
	var asked wire.Action
	var done string
	switch {
	case err != nil:
		return answer{}, err
	case place != nil && !in.EntityID.IsZero():
		return answer{}, invalid("Give either entityId, or x and z, and not both.")
	case in.To != "" && in.Sealed != nil:
		return answer{}, invalid("sealed holds for everybody, so it does not go with to.")
	case in.Revoke && set == components.PermitNone:
		asked, done = &wire.RevokeAccess{To: in.To, AccessSubject: what}, say("The whole grant to %s is revoked.", in.To)
	case in.Revoke:
		asked, done = &wire.RevokeAccess{To: in.To, Permissions: set, AccessSubject: what},
			say("Revoked from %s: %s.", in.To, names)
	case in.To != "":
		asked, done = &wire.GrantAccess{To: in.To, Permissions: set, AccessSubject: what},
			say("Granted to %s: %s.", in.To, names)
	case in.Permissions == nil:
		return answer{}, invalid("permissions is missing: list all that everybody may do, or give an empty list for nothing.")
	default:
		asked = &wire.SetPublicAccess{Permissions: set, AccessSubject: what, Sealed: in.Sealed}
	}
	result, err := c.act(asked)
	if err != nil {
		return answer{}, err
	}
	holds := result.Access
	if holds.Named != nil {
		done += say(" They may now: %s.", listed(permissionNames(*holds.Named)))
	} else {
		done = say("Everybody may now: %s.", listed(permissionNames(holds.Everybody)))
	}
	opening := func() answer { return tell(object{"summary": done}, "%s", done) }
	if result.Claim != nil {
		return c.aboutClaim(&result, false, opening), nil
	}
	return c.fit(len(holds.Others), 0, func(n int) answer {
		a := opening()
		if a.tellAccess(&result, n); holds.FromLand != components.PermitNone {
			a.next = say("The claim under it gives: %s. To stop that, call again with sealed true and no to.",
				listed(permissionNames(holds.FromLand)))
		}
		a.leftOut(len(holds.Others)-n, "world_inspect with the field access lists them all.")
		return a
	}), nil
}

// tellAccess adds what really holds on a thing, with the first few of those who may do more than everybody.
func (a *answer) tellAccess(result *wire.Result, most int) {
	others := []grant{}
	for _, g := range result.Access.Others[:most] {
		name := result.Names[g.To]
		others, a.foreign = append(others, grant{g.To, name, permissionNames(g.Permissions)}),
			a.foreign || g.To.Kind == components.OwnerAgent
		a.add("- %s may: %s", called(g.To, name), listed(permissionNames(g.Permissions)))
	}
	a.data["access"] = object{"everybody": permissionNames(result.Access.Everybody), "others": others}
}
