package mcp

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
)

// toolFor names the tool that hands in each action that a thing can offer.
var toolFor = map[string]string{
	"use_entity": "world_use", "transfer_items": "world_transfer_items", "offer_items": "world_offer_items",
	"move_entity": "world_move",
	"return_home": "world_return_home", "set_body": "world_set_body", "read_machine": "world_machine",
	"place_entity":    "world_place",
	"demolish_entity": demolish, "remove_natural": clearNatural, "set_public_access": "world_set_access",
}

type inspectArguments struct {
	EntityID components.EntityID `json:"entityId" about:"The thing's id."`
	somewhere
	Full bool `json:"full" about:"Give every component, however long."`
	narrowing
}

func inspect(c *call, in *inspectArguments) (answer, error) {
	in.Full = in.Full || in.Field != ""
	whole, err := inspectWhole(c, in)
	if err != nil {
		return answer{}, err
	}
	return in.narrow(whole)
}

func inspectWhole(c *call, in *inspectArguments) (answer, error) {
	place, err := in.place()
	switch {
	case err != nil:
		return answer{}, err
	case place != nil && !in.EntityID.IsZero():
		return answer{}, invalid("Give either entityId, or x and z, and not both.")
	case place != nil:
		return inspectLand(c, place, in.Full)
	case in.EntityID.IsZero() && c.Account != nil:
		in.EntityID = c.Account.Body
	}
	result, err := c.act(&wire.InspectEntity{Entity: in.EntityID})
	if err != nil {
		return answer{}, err
	}
	var parts struct{ Components map[string]jsontext.Value }
	thing := entityIn(&result)
	if err := json.Unmarshal(result.Entity, &parts); err != nil {
		return answer{}, err
	}
	// The longest go first, if any must.
	kinds := slices.SortedFunc(maps.Keys(parts.Components), func(a, b string) int {
		return cmp.Or(len(parts.Components[a])-len(parts.Components[b]), strings.Compare(a, b))
	})
	return c.fit(len(kinds), allIf(in.Full), func(n int) answer {
		a, shown := c.introduce(&thing, &result), map[string]jsontext.Value{}
		a.tellOrder(result.Order, orZero(thing.Components.Movement).Stop, in.Full)
		for _, kind := range slices.Sorted(slices.Values(kinds[:n])) {
			shown[kind] = parts.Components[kind]
			a.add("%s: %s", kind, shown[kind])
		}
		if a.data["components"] = shown; result.Settings != nil {
			a.data["settings"] = result.Settings
			a.add("Its settings, for world_set_setting: %s", encode(result.Settings))
		}
		if holds := result.Access; holds != nil && (in.Full || holds.FromLand != components.PermitNone) {
			a.add("With the land under it, everybody may: %s.", listed(permissionNames(holds.Everybody)))
			if a.data["access"] = (object{"everybody": permissionNames(holds.Everybody)}); in.Full {
				a.tellAccess(&result, len(holds.Others))
			}
		}
		a.leftOut(len(kinds)-n, "%s. Set full to have them.", listed(kinds[n:]))
		return a
	}), nil
}

// allIf is the limit that asks [fit] for a whole list.
func allIf(wanted bool) int {
	if wanted {
		return math.MaxInt
	}
	return 0
}

// entityIn returns the thing in a result that has one.
func entityIn(result *wire.Result) components.Entity {
	thing, err := codec.DecodeEntity(result.Entity)
	if err != nil {
		panic(err) // the world has just written it
	}
	return thing
}

func (c *call) introduce(thing *components.Entity, result *wire.Result) answer {
	var usable []string
	for _, offer := range result.Affordances {
		name := toolFor[offer.Action]
		if action.Declared(c.loop.World, offer.Action).About != "" {
			name = toolOf(offer.Action)
		}
		if name != "" && !c.config.Mcp.ReadOnly && !slices.Contains(usable, name) {
			usable = append(usable, name)
		}
	}
	at, owner, may := pointOf(thing.Components.Transform.Position),
		cmp.Or(result.Names[thing.Owner], thing.Owner.String()), permissionNames(*result.Permissions)
	a := tell(object{
		"entityId": thing.ID, "name": thing.Name, "type": thing.Type, "owner": thing.Owner, "ownerName": owner,
		"position": at, "permissions": may, "tools": usable,
	}, "%s (%s) is %v, belongs to %s, and is at %v, y %v.", quote(thing.Name), thing.Type, thing.ID,
		called(thing.Owner, owner), at, at.Y)
	if !thing.BlueprintID.IsZero() {
		a.data["designId"] = thing.BlueprintID
		a.add("Its design is %v.", thing.BlueprintID)
	}
	a.add("Your permissions: %s. Tools for it: %s.", listed(may), listed(usable))
	a.foreign = !thing.Natural.Set
	return a
}

func inspectLand(c *call, place *wire.Place, full bool) (answer, error) {
	result, err := c.act(&wire.InspectLand{At: place})
	if err != nil {
		return answer{}, err
	}
	may := permissionNames(*result.Permissions)
	if result.Claim == nil {
		return tell(object{"claim": nil, "permissions": may}, "That land is unclaimed. Your permissions there: %s.",
			listed(may)), nil
	}
	return c.aboutClaim(&result, full, func() answer {
		return tell(object{"permissions": may}, "Your permissions there: %s.", listed(may))
	}), nil
}
