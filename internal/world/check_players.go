package world

import (
	"cmp"
	"slices"

	"github.com/throng/throng/components"
)

// playerGroup checks a group of players, and files it for the rows that refer to it.
func (c *checker) playerGroup(g *PlayerGroup) ([16]byte, error) {
	err := cmp.Or(c.known(components.PlayerOwner(g.Payer)), components.GroupName.Check(g.Name),
		unless(g.Disbanded() || c.PlayerGroups.ByName(g.Name) == nil, "its name is another's too"),
		unless(g.Disbanded() || g.Role(g.Payer) == components.RoleOwner, "its payer is not its owner"),
		unless(g.Heir.IsZero() || g.Role(g.Heir) != components.RoleNone, "its heir is no member"))
	c.PlayerGroups.file(g)
	for _, m := range g.Members {
		err = cmp.Or(err, unless(m.Role != components.RoleOwner || m.Player == g.Payer, "it has two owners"))
	}
	players := g.concerned()
	for i, player := range players {
		err = cmp.Or(err, c.known(components.PlayerOwner(player)),
			unless(!slices.Contains(players[:i], player), "it lists a player twice"))
	}
	return g.ID, err
}

// charge is the checker's count of what [charge] counts.
func (c *checker) charge(counts space, thing checked, n int) {
	if c.counts[string(counts.key(thing.owningPlayer[:]))] += n; !thing.group.IsZero() {
		c.counts[string(counts.key(thing.group[:]))] += n
	}
}
