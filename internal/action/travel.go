package action

import (
	"cmp"
	"strconv"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// These are a journey's steps within one realm. Package cluster decides when each is due.

// Freeze is a player's own action. It captures their character and files the stay, which is Leaving, in place of was.
// The items go into the stay, so that whatever others then do to its bodies, none can be both here and there.
func Freeze(was *world.Stay, s world.Stay, into *Character) Action {
	return func(c *Call) (Change, error) {
		if c.Stays.OfPlayer(s.Player) != was {
			return nil, wire.Refuse(wire.Conflict, "Another journey of yours has overtaken this one.")
		}
		h, err := c.household(s.Player)
		return func(*wire.Result) {
			*into = c.capture(&h)
			s.Packed = map[components.OwnerID][]components.Stack{}
			c.repack(&h, func(holder components.OwnerID, held *components.Inventory) {
				s.Packed[holder], held.Stacks = held.Stacks, nil
			})
			c.CloseOffers(s.Player)
			c.Stays.Put(s)
		}, cmp.Or(c.DiskLow(), err)
	}
}

// repack edits what each body of a household holds.
func (c *Call) repack(h *household, edit func(holder components.OwnerID, held *components.Inventory)) {
	held, replace, _ := c.Pockets(h.ID) // the household has read this body
	edit(h.Owner(), &held)
	replace(held)
	for i, a := range h.agents {
		held := *c.Inventories.Get(h.bodies[i])
		edit(a.Owner(), &held)
		c.SetInventory(h.bodies[i], held)
	}
}

// keepStrays owes a player whatever has been put into their bodies while the character's own items were not there.
func (c *Call) keepStrays(h *household) {
	strays := goods.Bundle{}
	c.repack(h, func(_ components.OwnerID, held *components.Inventory) {
		strays.Collect(held)
		held.Stacks = nil
	})
	c.Owe(h.ID, strays)
}

// Thaw ends a journey that went nowhere. The character is as it was, under a revision.
func Thaw(s world.Stay, revision int) Action {
	return func(c *Call) (Change, error) {
		h, err := c.household(s.Player)
		return func(*wire.Result) {
			c.keepStrays(&h)
			c.repack(&h, func(holder components.OwnerID, held *components.Inventory) { held.Stacks = s.Packed[holder] })
			s.State, s.Revision, s.Realm, s.Packed, s.Snapshots = world.Here, revision, "", nil, nil
			c.Stays.Put(s)
		}, err
	}
}

// Depart takes out a character that another realm now has.
func Depart(s world.Stay, realm string, rows SupersededRows) Action {
	return func(c *Call) (Change, error) {
		remove, err := RemoveCharacter(s.Player, new(Character), rows)(c)
		if err != nil {
			return nil, err
		}
		h, err := c.household(s.Player)
		return func(result *wire.Result) {
			c.keepStrays(&h)
			remove(result)
			c.Withdraw(s.Player)
			s.State, s.Realm, s.Items, s.Packed, s.Snapshots = world.Away, realm, nil, nil, nil
			c.Stays.Put(s)
		}, err
	}
}

// Restate files a stay, and changes nothing of its character.
func Restate(s world.Stay) Action {
	return func(c *Call) (Change, error) {
		return func(*wire.Result) {
			if c.Stays.Put(s); s.State == world.Superseded {
				c.Withdraw(s.Player)
			}
		}, nil
	}
}

// Lodge makes the account of a character that has never been here. A name that is taken is given a number, since an
// account is a character's only through its stay, and never through its name.
func Lodge(s world.Stay) Action {
	return func(c *Call) (Change, error) {
		const maxLoginLength = 24
		name := s.Name
		for n := 2; c.Accounts.ByName(name) != nil; n++ {
			suffix := "-" + strconv.Itoa(n)
			name = s.Name[:min(len(s.Name), maxLoginLength-len(suffix))] + suffix
		}
		return func(*wire.Result) {
			c.Lodge(s.Player, name)
			c.Stays.Put(s)
		}, cmp.Or(invalid(account.CheckLoginName(name)), c.Need(c.Common(), nil))
	}
}

// Land carries out an arrival, and files the stay in the same step.
func Land(arrival Action, s world.Stay) Action {
	return func(c *Call) (Change, error) {
		h, err := c.household(s.Player)
		if err == nil {
			err = Admitted(h.Account)
		}
		if err != nil {
			return nil, err
		}
		arrive, err := arrival(c)
		return func(result *wire.Result) {
			if c.Stays.OfPlayer(s.Player).State == world.Away { // a superseded copy's items are those that are arriving
				c.keepStrays(&h)
			}
			arrive(result)
			c.Stays.Put(s)
		}, err
	}
}

// Echo tells everybody a line from another realm, unless its speaker is banned or muted in this one. No script or
// agent hears it, since its speaker is nobody that they could answer.
func Echo(line wire.Chat, speaker portable.CharacterID) Action {
	return func(c *Call) (Change, error) {
		name := cmp.Or(line.OwnerName, line.FromName)
		if s := c.Stays.OfCharacter(speaker); s != nil {
			a := c.Accounts.ByID(s.Player)
			if name = a.LoginName; a.Ban != nil || a.Mute != nil {
				return nothing, nil
			}
		}
		return func(*wire.Result) {
			line.ID, line.Ticks = c.NewGUID(), c.Now()
			c.Announce(world.Notice{Message: &line, Except: c.Mutes.Muters(name)})
		}, nil
	}
}

// relay hands a line to the other realms.
func (c *Call) relay(line wire.Chat) {
	var speaker portable.CharacterID
	if s := c.Stays.OfPlayer(c.actor.Player); s != nil {
		speaker = s.Character
	}
	if taken := c.Stays.Relay(line, speaker); !taken {
		c.tellUnrelayed(line)
	}
}

// Unrelayed tells a line's speaker that it did not reach the other realms.
func Unrelayed(line wire.Chat) Action {
	return func(c *Call) (Change, error) {
		return func(*wire.Result) { c.tellUnrelayed(line) }, nil
	}
}

func (c *Call) tellUnrelayed(line wire.Chat) {
	c.Tell(c.OwningPlayer(line.From), "The other realms cannot be reached just now, so say this again later: "+line.Text)
}
