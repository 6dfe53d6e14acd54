package action

import (
	"cmp"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/wire"
)

// OpenRadiusChunks is how far from the origin land always stays open, so that nobody can wall newcomers in.
const OpenRadiusChunks = 8

// holding is a thing or a claim of the caller's, whose access is being changed.
type holding struct {
	access.Property
	thing    ecs.Entity       // unless it is land
	chunk    components.Chunk // of land
	isLand   bool
	keepOpen bool
	replace  func(components.Ownership) Change
}

// subject returns the holding as it now stands.
func (h *holding) subject(c *Call) access.Subject {
	if h.isLand {
		return c.Claims.Subject(h.chunk)
	}
	return c.Subject(h.thing, new(access.Property))
}

func (c *Call) holding(subject wire.AccessSubject) (h holding, err error) {
	switch {
	case subject.Entity.IsZero() && subject.At == nil:
		return h, wire.Refuse(wire.Invalid, "Give an Entity, or an At on one of your claims.")
	case subject.Entity.IsZero():
		return c.heldLand(subject.At)
	}
	e, err := c.thing("Entity", subject.Entity, components.PermitNone)
	if err != nil {
		return h, err
	}
	if c.Subject(e, &h.Property); !c.actor.Holds(h.Owner) {
		return h, wire.Refuse(wire.Forbidden, "Only its owner may change who can do what with %s.", c.name(e))
	}
	h.thing = e
	h.replace = func(next components.Ownership) Change {
		return func(result *wire.Result) {
			c.SetOwnership(e, next)
			c.showAccess(c.Subject(e, new(access.Property)), result)
			c.record(c.about(components.EventAccessChanged, e), "changed the access to %s", c.name(e))
		}
	}
	return h, nil
}

func (c *Call) heldLand(at *wire.Place) (holding, error) {
	held, err := c.ownClaim(at)
	if err != nil {
		return holding{}, err
	}
	return holding{
		Property: *c.Claims.Subject(held.Chunks[0]).Claim, isLand: true, chunk: held.Chunks[0],
		keepOpen: slices.ContainsFunc(held.Chunks, func(chunk components.Chunk) bool {
			return max(chunk.X, -chunk.X, chunk.Z, -chunk.Z) <= OpenRadiusChunks
		}),
		replace: func(next components.Ownership) Change {
			return func(result *wire.Result) {
				changed := *held
				changed.Ownership = next
				c.PutClaim(&changed)
				c.showClaim(&changed, result)
				c.showAccess(c.Claims.Subject(held.Chunks[0]), result)
				c.record(c.aboutClaim(components.EventAccessChanged, held), "changed the access to a claim")
			}
		},
	}, nil
}

// showAccess says what really holds on something that the caller holds, and names all whom it lists. A stranger's
// claim does not give away its grantees.
func (c *Call) showAccess(subject access.Subject, result *wire.Result) {
	shown, own := &wire.Access{Everybody: access.Rights(access.Party{}, subject)}, cmp.Or(subject.Thing, subject.Claim)
	asked := slices.Clone(own.Grants)
	if land := subject.Claim; subject.Thing != nil && land != nil && c.actor.Holds(land.Owner) {
		asked = append(asked, land.Grants...)
	} else if subject.Thing != nil && land != nil {
		asked = append(asked, components.Grant{To: land.Owner.OwnerID})
	}
	byLand := func(who access.Party) components.Permission {
		if subject.Thing == nil {
			return components.PermitNone
		}
		return access.Rights(who, subject) &^ access.Rights(who, access.Subject{Thing: subject.Thing})
	}
	shown.FromLand = byLand(access.Party{})
	for _, g := range asked {
		may := components.Grant{To: g.To, Permissions: access.Rights(c.Party(g.To), subject)}
		shown.FromLand |= byLand(c.Party(g.To))
		if may.Permissions != shown.Everybody && !slices.Contains(shown.Others, may) {
			shown.Others = append(shown.Others, may)
		}
	}
	result.Access, result.Names = shown, c.names(own.Owner.OwnerID, slices.Concat(own.Grants, shown.Others))
}

func grantable(permissions components.Permission) error {
	if kept := permissions &^ access.Grantable; kept != 0 {
		return wire.Refuse(wire.Invalid, "%v cannot be given away. What can is %v.", kept, access.Grantable)
	}
	return nil
}

func grant(c *Call, r *wire.GrantAccess) (Change, error) {
	if r.Permissions == components.PermitNone {
		return nil, wire.Refuse(wire.Invalid, "Permissions is missing: name some of %v.", access.Grantable)
	}
	if err := grantable(r.Permissions); err != nil {
		return nil, err
	}
	return c.regrant(r.AccessSubject, r.To, r.Permissions, components.PermitNone)
}

func revoke(c *Call, r *wire.RevokeAccess) (Change, error) {
	return c.regrant(r.AccessSubject, r.To, components.PermitNone, cmp.Or(r.Permissions, components.PermitAll))
}

func (c *Call) regrant(subject wire.AccessSubject, to string, add, remove components.Permission) (Change, error) {
	h, err := c.holding(subject)
	if err != nil {
		return nil, err
	}
	grantee, err := c.grantee(to)
	// A removed agent or a disbanded group may still hold a grant, which takes up one of MaxGrants.
	if err != nil && (add != 0 || !slices.ContainsFunc(h.Grants, func(g components.Grant) bool {
		return g.To == grantee
	})) {
		return nil, err
	}
	next := h.Regranted(grantee, add, remove)
	if len(next.Grants) > components.MaxGrants {
		return nil, wire.Refuse(wire.OverLimit, "Another grantee would be over MaxGrants (%d).", components.MaxGrants)
	}
	if err := tooManyGroups(next.Grants); err != nil {
		return nil, err
	}
	change := func(result *wire.Result) {
		h.replace(next)(result)
		if i := slices.IndexFunc(next.Grants, func(g components.Grant) bool { return g.To == grantee }); i >= 0 {
			result.Grant = new(next.Grants[i])
		}
		result.Access.Named = new(access.Rights(c.Party(grantee), h.subject(c)))
	}
	if h.isLand || add == components.PermitNone { // taking a right away is never refused, however the rest are spelt
		return change, nil
	}
	before, after := components.Set{Ownership: &h.Ownership}, components.Set{Ownership: &next}
	return c.growing(change, c.growthOf(h.thing, before, after))
}

func setPublic(c *Call, r *wire.SetPublicAccess) (Change, error) {
	h, err := c.holding(r.AccessSubject)
	switch err = cmp.Or(err, grantable(r.Permissions)); {
	case err != nil:
		return nil, err
	case h.isLand && r.Sealed != nil && *r.Sealed:
		return nil, wire.Refuse(wire.Invalid, "Only a thing can be Sealed. To close land, leave Use out of its Permissions.")
	case h.keepOpen && !r.Permissions.Has(components.PermitUse):
		return nil, wire.Refuse(wire.Forbidden, "A claim within OpenRadiusChunks (%d) of the origin cannot lose public Use.",
			OpenRadiusChunks)
	}
	next := h.Ownership
	next.Public, next.Sealed = r.Permissions, *cmp.Or(r.Sealed, &next.Sealed)
	return h.replace(next), nil
}
