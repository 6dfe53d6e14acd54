package sim_test

import (
	"cmp"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// associate is one thing that somebody does with a group of players, or against another player.
func (s *sim) associate(thing made) {
	name, p, other := pick(s, "Guild", "Guild", "Lodge"), pick(s, s.players...), pick(s, s.players...)
	owner, to, at := p, "group:"+name, s.place()
	g := s.World.PlayerGroups.ByName(name)
	if g == nil {
		s.ask(p, &wire.CreateGroup{Name: name}, nil)
		return
	}
	for _, one := range s.players {
		if one.ID == g.Payer {
			owner = one
		}
	}
	plain := func(who *testworld.Player, asked ...wire.Action) func() {
		return func() {
			for _, one := range asked {
				s.ask(who, one, nil)
			}
		}
	}
	both := func(first, second func()) func() { return func() { first(); second() } }
	enrol := both(plain(owner, &wire.InviteToGroup{Group: name, Player: p.LoginName}),
		plain(p, &wire.JoinGroup{Group: name}))
	give := plain(cmp.Or(thing.by, p), &wire.TransferOwnership{Entity: thing.id, To: to})
	pick(s, enrol, enrol, enrol, give, give,
		both(plain(owner, &wire.SetGroupRole{Group: name, Player: p.LoginName, Role: components.RoleOwner}),
			plain(p, &wire.TakeOverGroup{Group: name})),
		plain(owner, &wire.SetGroupRole{Group: name, Player: p.LoginName, Role: components.RoleAdmin}),
		plain(p, &wire.LeaveGroup{Group: name}),
		plain(owner, pick[wire.Action](s, &wire.RemoveFromGroup{Group: name, Player: p.LoginName},
			&wire.DisbandGroup{Group: name})),
		plain(p, &wire.SpawnBlueprint{BlueprintID: pick(s, s.kit.chest, s.kit.stall, s.kit.cart), At: at, Group: name}),
		plain(p, &wire.TransferLand{At: at, To: pick(s, to, to, p.LoginName)}),
		plain(cmp.Or(thing.by, p), &wire.GrantAccess{
			To: to, Permissions: components.PermitInspect, AccessSubject: wire.AccessSubject{Entity: thing.id},
		}),
		plain(p, &wire.Say{Scope: components.ChatGroup, To: name, Text: "hello"},
			&wire.MutePlayer{Player: other.LoginName, Unmute: s.random.IntN(3) > 0}),
	)()
}

// club is a group of the drover's that one player comes to and goes from, so whether they are in it is what they were
// last told.
type club struct {
	asked, told int
	member      bool
}

func (s *sim) comeOrGo() {
	c, guest := &s.club, s.players[0]
	g := s.World.PlayerGroups.ByName("Club")
	joins := g.Role(guest.ID) == components.RoleNone
	if joins && !g.Invites(guest.ID) {
		s.ask(s.drove.owner, &wire.InviteToGroup{Group: g.Name, Player: guest.LoginName}, nil)
		return
	}
	var asked wire.Action = &wire.LeaveGroup{Group: g.Name}
	if joins {
		asked = &wire.JoinGroup{Group: g.Name}
	}
	c.asked++
	number := c.asked
	s.ask(guest, asked, func(wire.Result) { c.told, c.member = number, joins })
}

// clubHolds is called with the lock held.
func (s *sim) clubHolds() {
	role := s.World.PlayerGroups.ByName("Club").Role(s.players[0].ID)
	if c := &s.club; c.told == c.asked && c.member != (role != components.RoleNone) {
		s.t.Fatalf("it was acknowledged that a player is in the club: %v. Their role is %v", c.member, role)
	}
}
