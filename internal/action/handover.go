package action

import (
	"cmp"
	"fmt"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func offerThing(c *Call, r *wire.TransferOwnership) (Change, error) {
	pieces, err := c.built(r.Entity, components.PermitTransfer, "handed over")
	if err != nil {
		return nil, err
	}
	switch taker, err := c.taker(c.Identities.Get(pieces[0]).Owner, r.To, components.RoleMember); {
	case err != nil:
		return nil, err
	case !taker.IsWorld():
		return c.giveThing(pieces, taker)
	}
	receiver, err := c.somebodyHere(r.To)
	if err == nil && receiver.Kind != components.OwnerPlayer {
		err = wire.Refuse(wire.Invalid, "To is an agent, which cannot answer an offer of a thing.")
	}
	if err == nil {
		err = cmp.Or(c.roomFor(receiver, len(pieces)), c.roomToTake(receiver.ID, pieces))
	}
	if err != nil {
		return nil, err
	}
	who, at := c.Identities.Get(pieces[0]), c.Position(pieces[0])
	prompt := &world.Prompt{
		Prompt: wire.Prompt{From: who.ID, Holds: c.contents(pieces)}, To: receiver.ID, Handover: true, Name: who.Name,
		At: components.Optional[components.Vec3]{Value: at, Set: !c.Movements.Has(pieces[0])},
	}
	return c.propose(prompt, fmt.Sprintf(`%s offers to make you the owner of "%s" (%s, at X %.0f, Z %.0f). Accept?`,
		c.account.LoginName, noMarkup.Replace(who.Name), who.Type, at.X, at.Z))
}

func (c *Call) acceptThing(prompt *world.Prompt) (Change, error) {
	pieces, err := c.composite(prompt.From, components.PermitNone)
	if err == nil {
		err = c.asOffered(pieces, prompt)
	}
	if err != nil {
		return nil, err
	}
	c.Surcharge = len(pieces) - 1
	return func(*wire.Result) { c.takeOver(pieces, prompt.Asker) }, c.roomToOwn(c.Player, pieces)
}

// roomToOwn refuses unless a player's quotas have room for a thing, or count it already.
func (c *Call) roomToOwn(player components.PlayerID, pieces []ecs.Entity) error {
	if c.OwningPlayer(c.Identities.Get(pieces[0]).Owner) == player {
		return nil
	}
	files := 0
	for _, piece := range pieces {
		if m := c.Machine(piece); m != nil {
			files += m.Disk.Stored()
		}
	}
	return cmp.Or(c.roomFor(components.PlayerOwner(player), len(pieces)), c.roomToTake(player, pieces),
		refuseFile(c.diskRoom(player, files)))
}

// asOffered refuses unless a thing is still all that its offer said.
func (c *Call) asOffered(pieces []ecs.Entity, prompt *world.Prompt) error {
	root, asker := pieces[0], c.NameOf(prompt.Asker)
	who := c.Identities.Get(root)
	if !c.Party(prompt.Asker).Holds(c.Party(who.Owner)) {
		return wire.Refuse(wire.Conflict, "%s no longer owns %s.", asker, c.name(root))
	}
	changed := func(how string) error {
		return wire.Refuse(wire.Conflict, "%s %s since it was offered. Ask %s to offer it again.", c.name(root), how, asker)
	}
	held := c.contents(pieces)
	for item, count := range prompt.Holds {
		if held[item] < count {
			return changed("has had items taken out")
		}
	}
	switch {
	case prompt.Name != "" && prompt.Name != who.Name:
		return changed("has been renamed")
	case prompt.At.Set && world.Apart(prompt.At.Value, c.Position(root)) > 0:
		return changed("has been moved")
	}
	return nil
}

func (c *Call) takeOver(pieces []ecs.Entity, from components.OwnerID) {
	for _, piece := range pieces {
		c.HandOver(piece, c.actor.OwnerID)
	}
	c.record(c.about(components.EventOwnerChanged, pieces[0]), "took over %s from %s", c.name(pieces[0]), c.NameOf(from))
}
