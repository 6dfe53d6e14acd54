package world

import (
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
)

// MaxEffects is how many effects of one use or answer its result lists.
const MaxEffects = 12

// Reaction fills in a result while scripts handle the event that its action raised. The result is released after the
// pass is committed, so from then on the reaction takes nothing more. A nil one takes nothing either.
type Reaction struct {
	To       components.OwnerID
	told     *wire.Reaction
	handlers int // the processes that have yet to finish with the event
}

// React starts the reaction to somebody's action.
func (w *World) React(to components.OwnerID, result *wire.Result) *Reaction {
	result.Reaction = new(wire.Reaction)
	r := &Reaction{To: to, told: result.Reaction}
	w.reactions = append(w.reactions, r)
	return r
}

// RaiseFor is Raise for an event whose handling is part of a reaction.
func (w *World) RaiseFor(r *Reaction, to components.EntityID, event Event, arguments ...sandbox.Value) {
	if w.Config.World.Scripts && (w.Processes.running[to] != nil || to.IsZero() && len(w.Processes.running) > 0) {
		w.signals = append(w.signals, Signal{to, event, arguments, r})
	}
}

// Await counts the processes that take the event up, or with a negative number have finished with it.
func (r *Reaction) Await(processes int) {
	if r != nil {
		r.handlers += processes
	}
}

func (r *Reaction) open() bool { return r != nil && r.told != nil }

// Note adds what a piece has done to a reaction.
func (w *World) Note(r *Reaction, kind wire.EffectKind, e ecs.Entity, text string) {
	if !r.open() {
		return
	}
	who := w.Identities.Get(e)
	effect := wire.Effect{Kind: kind, Entity: who.ID, Name: who.Name, Text: text}
	if len(r.told.Effects) < MaxEffects && !slices.Contains(r.told.Effects, effect) {
		r.told.Effects = append(r.told.Effects, effect)
	}
}

// Gave adds what a script has given somebody, if that is whom it reacts to.
func (r *Reaction) Gave(to components.OwnerID, items map[string]int) {
	if !r.open() || to != r.To {
		return
	}
	if r.told.Gave == nil {
		r.told.Gave = map[string]int{}
	}
	for item, count := range items {
		r.told.Gave[item] += count
	}
}

func (w *World) closeReactions() {
	for _, r := range w.reactions {
		r.told.Unfinished, r.told = r.handlers > 0, nil
	}
	clear(w.reactions)
	w.reactions = w.reactions[:0]
}
