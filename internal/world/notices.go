package world

import (
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// Notice is a whole message for some of those who are connected. With no field but Message set, it is for all.
type Notice struct {
	Message wire.Message
	Players []components.PlayerID // only these, wherever they look
	Chunks  []components.Chunk    // only those who see one of these
	// Except is those who do not get it all the same. It is read only on the world's goroutine.
	Except map[components.PlayerID]bool
}

// Announce sends a notice with the next frame.
func (w *World) Announce(notice Notice) {
	if w.changes.notices = append(w.changes.notices, notice); w.Listener != nil {
		w.Listener(notice)
	}
}

// Tell sends a player a line in the world's name, if they are connected.
func (w *World) Tell(player components.PlayerID, line string) {
	w.Announce(Notice{Players: []components.PlayerID{player}, Message: &wire.Chat{
		ID: w.NewGUID(), Scope: components.ChatDirect, FromName: w.NameOf(components.OwnerID{}),
		ToName: w.NameOf(components.PlayerOwner(player)), Text: line, Ticks: w.now,
	}})
}

// Audience visits where each player is who is listening.
func (w *World) Audience(visit func(player components.PlayerID, at components.Vec3)) {
	for player, p := range w.bodies.present {
		if w.Hears(player) {
			visit(player, w.Walkers.Over(p.body, w.now))
		}
	}
}

// Hears reports whether a notice for a player would now reach them, by any transport.
func (w *World) Hears(player components.PlayerID) bool {
	return slices.ContainsFunc(w.Audiences, func(holds func(components.PlayerID) bool) bool { return holds(player) })
}

// DrainNotices reports each notice since the last call, in order.
func (w *World) DrainNotices(visit func(*Notice)) {
	for i := range w.changes.notices {
		visit(&w.changes.notices[i])
	}
	clear(w.changes.notices)
	w.changes.notices = w.changes.notices[:0]
}

// SetSpeed changes the clock's speed until the server stops, and tells everybody.
func (w *World) SetSpeed(speed components.SimulationSpeed) {
	w.speed = speed
	w.Announce(Notice{Message: &wire.SimulationState{Speed: int(speed), Ticks: w.now}})
}

// Speed returns the number of ticks in a pass.
func (w *World) Speed() components.SimulationSpeed { return w.speed }
