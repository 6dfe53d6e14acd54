package world

import (
	"slices"
	"strings"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// muteRow is whom one player has muted. It goes by login name, which is all that a line from another realm has.
type muteRow struct {
	Player components.PlayerID
	Muted  []string
}

// Mutes is who will not hear whom. A player who mutes nobody is not in it.
type Mutes struct {
	byPlayer map[components.PlayerID][]string        // a list is replaced, never changed
	muters   map[string]map[components.PlayerID]bool // by the login name that is muted, in lower case
}

func newMutes() Mutes {
	return Mutes{map[components.PlayerID][]string{}, map[string]map[components.PlayerID]bool{}}
}

// Of returns the login names that a player has muted.
func (m *Mutes) Of(player components.PlayerID) []string { return m.byPlayer[player] }

// Muters returns the players who have muted a login name. The caller must not change it.
func (m *Mutes) Muters(loginName string) map[components.PlayerID]bool {
	return m.muters[strings.ToLower(loginName)]
}

func (m *Mutes) file(row *muteRow) {
	for _, name := range m.byPlayer[row.Player] {
		name = strings.ToLower(name)
		if delete(m.muters[name], row.Player); len(m.muters[name]) == 0 {
			delete(m.muters, name)
		}
	}
	if m.byPlayer[row.Player] = row.Muted; len(row.Muted) == 0 {
		delete(m.byPlayer, row.Player)
	}
	for _, name := range row.Muted {
		if name = strings.ToLower(name); m.muters[name] == nil {
			m.muters[name] = map[components.PlayerID]bool{}
		}
		m.muters[name][row.Player] = true
	}
}

// MutersOf returns the players who have muted whoever answers for an owner.
func (w *World) MutersOf(speaker components.OwnerID) map[components.PlayerID]bool {
	if len(w.Mutes.muters) == 0 {
		return nil
	}
	if a := w.Accounts.ByID(w.OwningPlayer(speaker)); a != nil {
		return w.Mutes.Muters(a.LoginName)
	}
	return nil
}

// SetMuted replaces whom a player has muted, and ends the offers and invitations that those have made to them.
func (w *World) SetMuted(player components.PlayerID, loginNames []string) {
	row := &muteRow{player, loginNames}
	if w.Mutes.file(row); len(loginNames) == 0 {
		w.writes.batch.Delete(muteRows.key(player[:]))
	} else {
		w.writes.batch.Set(muteRows.key(player[:]), codec.Append(nil, row))
	}
	w.Announce(Notice{Message: &wire.MuteUpdate{Muted: loginNames}, Players: []components.PlayerID{player}})
	for _, p := range slices.Clone(w.Prompts.For(components.PlayerOwner(player))) {
		if p.Machine.IsZero() && w.MutersOf(p.Asker)[player] {
			w.ClosePrompt(p, 0)
		}
	}
	for _, g := range w.PlayerGroups.OfPlayer(player) {
		if slices.ContainsFunc(g.Invited, func(i Invitation) bool {
			return i.Player == player && w.MutersOf(components.PlayerOwner(i.By))[player]
		}) {
			w.PutGroup(g.WithRole(player, components.RoleNone))
		}
	}
}
