package world

import (
	"slices"
	"strings"
	"sync"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/wire"
)

// GroupPrefix stands before a group's name wherever a player's could stand. No login name has a colon.
const GroupPrefix = "group:"

// PlayerGroup is players who hold land and things together, as it is stored. One that is in the world is never changed:
// a changed copy takes its place.
type PlayerGroup struct {
	ID   components.GroupID `json:"Id"`
	Name string
	// Payer is the member whose role is Owner. All that the group has counts against their quotas.
	Payer   components.PlayerID
	Members []Member     `json:",omitempty"`
	Invited []Invitation `json:",omitempty"`
	// Heir is the member who may take the group over.
	Heir components.PlayerID `json:",omitzero"`
}

// Member is a player in a group.
type Member struct {
	Player components.PlayerID
	Role   components.GroupRole
}

// Invitation is one that awaits its answer.
type Invitation struct {
	Player, By components.PlayerID
}

// Owner returns the id under which the group owns, and is granted to.
func (g *PlayerGroup) Owner() components.OwnerID {
	return components.OwnerID{Kind: components.OwnerGroup, ID: g.ID}
}

// Disbanded reports whether the group has ended. Its row stays while things bear its id, and those are its Payer's.
func (g *PlayerGroup) Disbanded() bool { return len(g.Members) == 0 }

// Role returns a player's role, which is None unless they are a member.
func (g *PlayerGroup) Role(player components.PlayerID) components.GroupRole {
	if i := slices.IndexFunc(g.Members, func(m Member) bool { return m.Player == player }); i >= 0 {
		return g.Members[i].Role
	}
	return components.RoleNone
}

// Invites reports whether a player has an invitation.
func (g *PlayerGroup) Invites(player components.PlayerID) bool {
	return slices.ContainsFunc(g.Invited, func(i Invitation) bool { return i.Player == player })
}

// WithRole returns a copy in which a player has a role, or with None has no more to do with the group. An invitation
// lasts only as long as whoever made it may invite.
func (g *PlayerGroup) WithRole(player components.PlayerID, role components.GroupRole) *PlayerGroup {
	next := *g
	next.Members = slices.Clone(g.Members)
	if i := slices.IndexFunc(g.Members, func(m Member) bool { return m.Player == player }); i >= 0 {
		next.Members[i].Role = role
	} else {
		next.Members = append(next.Members, Member{player, role})
	}
	next.Members = slices.DeleteFunc(next.Members, func(m Member) bool { return m.Role == components.RoleNone })
	next.Invited = slices.DeleteFunc(slices.Clone(g.Invited), func(i Invitation) bool {
		return i.Player == player || i.By == player && role < components.RoleAdmin
	})
	if role == components.RoleOwner {
		next.Payer = player
	}
	if g.Heir == player {
		next.Heir = components.PlayerID{}
	}
	return &next
}

// Players returns the members.
func (g *PlayerGroup) Players() (players []components.PlayerID) {
	for _, m := range g.Members {
		players = append(players, m.Player)
	}
	return players
}

// concerned returns the members, and those who are invited.
func (g *PlayerGroup) concerned() []components.PlayerID {
	players := g.Players()
	for _, i := range g.Invited {
		players = append(players, i.Player)
	}
	return players
}

// PlayerGroups is every group of players. All are in memory.
type PlayerGroups struct {
	lock      sync.RWMutex // for byID, which only the world's goroutine writes
	byID      map[components.GroupID]*PlayerGroup
	byName    map[string]*PlayerGroup                      // in lower case, and none that has disbanded
	byPlayer  map[components.PlayerID][]components.GroupID // that they are in, or invited to
	disbanded map[components.PlayerID][]components.GroupID // by Payer
	roster    access.Roster
}

func newPlayerGroups() PlayerGroups {
	return PlayerGroups{
		byID: map[components.GroupID]*PlayerGroup{}, byName: map[string]*PlayerGroup{}, roster: access.Roster{},
		byPlayer:  map[components.PlayerID][]components.GroupID{},
		disbanded: map[components.PlayerID][]components.GroupID{},
	}
}

// ByOwner returns the group that an owner is, disbanded or not, or nil. It is safe on any goroutine.
func (r *PlayerGroups) ByOwner(owner components.OwnerID) *PlayerGroup {
	if owner.Kind != components.OwnerGroup {
		return nil
	}
	r.lock.RLock()
	defer r.lock.RUnlock()
	return r.byID[owner.ID]
}

// ByName returns the group with a name in any letter case, or nil.
func (r *PlayerGroups) ByName(name string) *PlayerGroup {
	if components.GroupName.Check(name) != nil { // some letters outside ASCII fold to letters within it
		return nil
	}
	return r.byName[strings.ToLower(name)]
}

// OfPlayer returns the groups that a player is in or is invited to, in the order of their names.
func (r *PlayerGroups) OfPlayer(player components.PlayerID) (groups []*PlayerGroup) {
	for _, id := range r.byPlayer[player] {
		groups = append(groups, r.byID[id])
	}
	slices.SortFunc(groups, func(a, b *PlayerGroup) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	return groups
}

func (r *PlayerGroups) file(g *PlayerGroup) {
	if old := r.byID[g.ID]; old != nil {
		delete(r.byName, strings.ToLower(old.Name))
		delete(r.roster, g.ID)
		for _, player := range old.concerned() {
			unlist(r.byPlayer, player, g.ID)
		}
	}
	r.lock.Lock()
	r.byID[g.ID] = g
	r.lock.Unlock()
	if g.Disbanded() {
		r.disbanded[g.Payer] = append(r.disbanded[g.Payer], g.ID)
		return
	}
	r.byName[strings.ToLower(g.Name)], r.roster[g.ID] = g, map[components.PlayerID]components.GroupRole{}
	for _, m := range g.Members {
		r.roster[g.ID][m.Player] = m.Role
	}
	for _, player := range g.concerned() {
		r.byPlayer[player] = append(r.byPlayer[player], g.ID)
	}
}

// DescribeGroup returns what a group's members know of it.
func (w *World) DescribeGroup(g *PlayerGroup) *wire.PlayerGroup {
	name := func(player components.PlayerID) string { return w.NameOf(components.PlayerOwner(player)) }
	told := &wire.PlayerGroup{ID: g.Owner(), Name: g.Name}
	for _, m := range g.Members {
		a := w.Accounts.ByID(m.Player)
		told.Members = append(told.Members, wire.GroupMember{Name: a.LoginName, Role: m.Role, Banned: a.Ban != nil})
	}
	for _, i := range g.Invited {
		told.Invited = append(told.Invited, wire.Invitation{Name: name(i.Player), By: name(i.By)})
	}
	if !g.Heir.IsZero() {
		told.Heir = name(g.Heir)
	}
	for _, held := range w.ClaimsOfGroup(g) {
		told.Land = append(told.Land, held.Chunks[0])
	}
	return told
}

// ClaimsOfGroup returns the claims that a group owns, in the order of their ids.
func (w *World) ClaimsOfGroup(g *PlayerGroup) []*Claim {
	held := slices.DeleteFunc(w.Claims.OfPlayer(g.Payer), func(c *Claim) bool { return c.Owner != g.Owner() })
	slices.SortFunc(held, func(a, b *Claim) int { return a.ID.Compare(b.ID) })
	return held
}

// PutGroup adds or replaces a group. Whatever follows from a change of its members or its payer holds on return.
func (w *World) PutGroup(g *PlayerGroup) {
	old := w.PlayerGroups.byID[g.ID]
	if old == nil {
		old = &PlayerGroup{Payer: g.Payer}
	}
	repaid := old.Payer != g.Payer
	var land []*Claim
	if repaid {
		land = w.ClaimsOfGroup(old)
	}
	for _, held := range land {
		w.unseat(held)
	}
	w.PlayerGroups.file(g)
	w.writes.batch.Set(playerGroupRows.key(g.ID[:]), codec.Append(nil, g))
	for _, held := range land {
		w.file(held)
	}
	if repaid {
		w.moveCharges(g, old.Payer)
	}
	if repaid || g.Disbanded() {
		w.restartMachines(g, old.Payer)
	}
	if !old.Disbanded() && (repaid || !slices.Equal(old.Players(), g.Players())) {
		w.reviewAccess(g.Owner())
	}
	for _, m := range old.Members {
		if g.Role(m.Player) < m.Role {
			w.closeLapsedPrompts(m.Player)
		}
	}
	staying := g.concerned()
	gone := slices.DeleteFunc(old.concerned(), func(p components.PlayerID) bool { return slices.Contains(staying, p) })
	if len(gone) > 0 {
		w.Announce(Notice{Message: &wire.GroupUpdate{Gone: g.Owner()}, Players: gone})
	}
	w.announceGroup(g.Owner())
}

// announceGroup tells those whom it concerns how an owner now stands, if that is a group.
func (w *World) announceGroup(owner components.OwnerID) {
	if g := w.PlayerGroups.ByOwner(owner); g != nil && !g.Disbanded() {
		w.Spend(describeLooks * (len(g.Members) + len(g.Invited)))
		w.Announce(Notice{Message: &wire.GroupUpdate{Group: w.DescribeGroup(g)}, Players: g.concerned()})
	}
}

// describeLooks is the work of describing one member and sending that to the others, as looks at a thing.
const describeLooks = 100

// Disband ends a group. Its land passes to its payer, and so in all but their rows do its things.
func (w *World) Disband(g *PlayerGroup) {
	w.PutGroup(&PlayerGroup{ID: g.ID, Name: g.Name, Payer: g.Payer})
	for _, held := range w.Claims.concerning(g.Owner()) {
		passed := *held
		passed.Grants = slices.DeleteFunc(slices.Clone(held.Grants), func(grant components.Grant) bool {
			return grant.To == g.Owner()
		})
		if held.Owner == g.Owner() {
			passed.Owner = components.PlayerOwner(g.Payer)
		}
		w.PutClaim(&passed)
	}
	r := &w.PlayerGroups
	for _, id := range slices.Clone(r.disbanded[g.Payer]) {
		if w.Owned(r.byID[id].Owner()) == 0 {
			unlist(r.disbanded, g.Payer, id)
			r.lock.Lock()
			delete(r.byID, id)
			r.lock.Unlock()
			w.writes.batch.Delete(playerGroupRows.key(id[:]))
		}
	}
}
