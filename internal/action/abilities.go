package action

import (
	"cmp"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/wire"
)

// DefaultAbilities is what a model may do unless its player says otherwise.
const DefaultAbilities = components.MayWalk | components.MayGather | components.MayTrade | components.MayBuild

// actionsAllowedBy is what each ability lets an agent that thinks with a model ask for. Anybody can talk a model into
// anything, so this file, and nothing that the model is told, is what holds it.
var actionsAllowedBy = map[components.AgentAbility][]string{
	components.MayNone:     {"say", "use_entity", "answer_prompt", "transfer_items"},
	components.MayWalk:     {"move_entity", "stop_entity", "return_home"},
	components.MayGather:   {"remove_natural"},
	components.MayTrade:    {"offer_items"},
	components.MayBuild:    {"spawn_blueprint", "place_entity", "rename_entity", "claim_land"},
	components.MayCommand:  {"move_group", "set_routine", "stop_group"},
	components.MayGive:     {"discard_items", "exchange_items"},
	components.MayShare:    {"release_land", "grant_access", "revoke_access", "set_public_access"},
	components.MayDemolish: {"demolish_entity", "return_entity", "delete_blueprint", "shape_terrain", "plant"},
	components.MayProgram: {
		"create_blueprint", "program_entity", "delete_file", "start_script", "stop_script", "set_followers",
		"patch_blueprint",
	},
}

var abilityFor = func() map[string]components.AgentAbility {
	byName := map[string]components.AgentAbility{}
	for ability, names := range actionsAllowedBy {
		for _, name := range names {
			byName[name] = ability
		}
	}
	return byName
}()

// Ability returns what a model needs for an action. One that is not listed is closed to it by default.
func (d *Declaration) Ability() components.AgentAbility {
	if ability, listed := abilityFor[d.Name]; listed {
		return ability
	}
	return components.MayPlugins
}

func notAllowed(ability components.AgentAbility, what string) error {
	return wire.Refuse(wire.Forbidden, "Its player has not allowed this agent to %s, which needs %v.", what, ability)
}

func (c *Call) allowed(ability components.AgentAbility, what string) error {
	if c.Agent.May(ability) {
		return nil
	}
	return notAllowed(ability, what)
}

// mayFill keeps a model's goods on its body, or in what is its player's and not open to all. What it has built itself
// may hand them to anybody.
func (c *Call) mayFill(e ecs.Entity, items goods.Bundle) error {
	if c.Agent.May(components.MayGive) || len(items) == 0 || e == c.body {
		return nil
	}
	open := access.Rights(access.Party{}, c.Subject(e, new(access.Property))).Has(components.PermitHandle)
	if open || c.Identities.Get(e).Owner != components.PlayerOwner(c.actor.Player) {
		return notAllowed(components.MayGive, "put items where others can take them")
	}
	return nil
}

// mayDeal holds a model's trade with somebody to its allowance, since a bad enough bargain is a gift. What it returns
// counts the price.
func (c *Call) mayDeal(with components.OwnerID, pays, gets goods.Bundle) (pay func(), err error) {
	if c.Agent.May(components.MayGive) || len(pays) == 0 || with == components.PlayerOwner(c.actor.Player) {
		return func() {}, nil
	}
	today := c.UsageOf(c.Agent)
	for _, count := range pays {
		today.Items += count
	}
	if limit := c.Config.Models.ItemsPaidPerDay; len(gets) == 0 {
		err = notAllowed(components.MayGive, "give items away")
	} else if today.Items > limit {
		err = wire.Refuse(wire.OverLimit, "The agent would have paid %d items today, which is over "+
			"Models.ItemsPaidPerDay (%d).", today.Items, limit)
	}
	return func() {
		c.Agent.Today = today
		c.Agents.Save(c.Agent)
	}, cmp.Or(c.allowed(components.MayTrade, "trade"), err)
}

// mayBuildFrom keeps a model from running a stranger's scripts as its own, and from stocking what it builds.
func (c *Call) mayBuildFrom(d *design.Design, stock goods.Bundle) (err error) {
	if !d.Author.IsWorld() && c.OwningPlayer(d.Author) != c.actor.Player {
		err = c.allowed(components.MayProgram, "build from a stranger's design")
	}
	if err == nil && len(stock) > 0 {
		err = c.allowed(components.MayGive, "stock what it builds")
	}
	return err
}
