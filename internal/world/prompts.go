package world

import (
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/wire"
)

// Prompt is an open question, as it is stored: what its player is shown, and what a yes would do.
type Prompt struct {
	wire.Prompt
	To components.PlayerID
	// Agent is the one of that player's who is asked in their place, if any is.
	Agent components.AgentID `json:",omitzero"`
	Asker components.OwnerID
	// Offer is a deal between the asker's body, which From names, and the player's.
	Offer *Offer `json:",omitzero"`
	// Handover is set if the thing that From names is being given away.
	Handover bool `json:",omitzero"`
	// Name and At are what the question of a Handover says of the thing. One that moves by itself has no At.
	Name string                               `json:",omitzero"`
	At   components.Optional[components.Vec3] `json:",omitzero"`
	// Machine and Process say which script asked, if one did. An Offer is then with the piece that From names.
	Machine components.EntityID `json:",omitzero"`
	Process int64               `json:",omitzero"`
	// Through is the piece whose use led a script to ask. If it is left out, that is From.
	Through components.EntityID `json:",omitzero"`
}

// Addressee returns who may answer.
func (p *Prompt) Addressee() components.OwnerID {
	if p.Agent.IsZero() {
		return components.PlayerOwner(p.To)
	}
	return components.OwnerID{Kind: components.OwnerAgent, ID: p.Agent}
}

// AddressPrompt says whom a question is for: a player or an agent.
func (w *World) AddressPrompt(p *Prompt, to components.OwnerID) {
	if p.To = w.OwningPlayer(to); to.Kind == components.OwnerAgent {
		p.Agent = to.ID
	}
}

// Offer is what the asker would give and take.
type Offer struct {
	Give, Take goods.Bundle `json:",omitempty"`
}

type Prompts struct {
	open    map[components.PromptID]*Prompt
	putTo   map[components.OwnerID][]*Prompt // oldest first
	askedBy map[components.OwnerID]int
	askedOn map[components.EntityID][]*Prompt // by scripts, which askedBy leaves out
}

func newPrompts() Prompts {
	return Prompts{
		map[components.PromptID]*Prompt{}, map[components.OwnerID][]*Prompt{}, map[components.OwnerID]int{},
		map[components.EntityID][]*Prompt{},
	}
}

// Get returns an open question, or nil.
func (q *Prompts) Get(id components.PromptID) *Prompt { return q.open[id] }

// For returns the questions that await somebody's answer. The caller must not keep the slice.
func (q *Prompts) For(who components.OwnerID) []*Prompt { return q.putTo[who] }

// CountBy returns how many of an asker's questions are open.
func (q *Prompts) CountBy(asker components.OwnerID) int { return q.askedBy[asker] }

// Ask gives a question its id and its lifetime, and puts it to its addressee.
func (w *World) Ask(p *Prompt) {
	p.PromptID, p.ExpiresAt = w.NewGUID(), w.lifetime()
	w.await(p)
	w.writes.batch.Set(promptRows.key(p.PromptID[:]), codec.Append(nil, p))
	switch a := w.Agents.ByOwner(p.Addressee()); {
	case a == nil:
		w.Announce(Notice{Message: &p.Prompt, Players: []components.PlayerID{p.To}})
	case p.Machine.IsZero():
		w.Approach(a, p.Asker, wire.Offered)
	default:
		w.WakeAgent(a, components.TriggerAsked)
	}
}

// lifetime returns when a question or a dealing that begins now is over.
func (w *World) lifetime() components.Ticks {
	return w.now + components.Ticks(w.Config.Limits.PromptLifetime)*components.TicksPerSecond
}

// withdraw closes some of the questions that a machine has asked.
func (w *World) withdraw(machine components.EntityID, unwanted func(*Prompt) bool) {
	for _, p := range slices.Clone(w.Prompts.askedOn[machine]) {
		if unwanted(p) {
			w.ClosePrompt(p, 0)
		}
	}
}

// closeOffersOf ends the questions that are put to an owner, and the offers that it has made.
func (w *World) closeOffersOf(who components.OwnerID) {
	for _, p := range w.Prompts.open {
		if p.Addressee() == who || p.Machine.IsZero() && p.Asker == who {
			w.ClosePrompt(p, 0)
		}
	}
}

func (w *World) await(p *Prompt) {
	w.Prompts.open[p.PromptID], w.Prompts.putTo[p.Addressee()] = p, append(w.Prompts.putTo[p.Addressee()], p)
	if p.Machine.IsZero() {
		w.Prompts.askedBy[p.Asker]++
	} else {
		w.Prompts.askedOn[p.Machine] = append(w.Prompts.askedOn[p.Machine], p)
	}
	id := p.PromptID
	w.At(p.ExpiresAt, func() {
		if p := w.Prompts.open[id]; p != nil {
			w.ClosePrompt(p, 0)
		}
	})
}

// ClosePrompt ends a question, and tells both sides which answer it had: zero if none.
func (w *World) ClosePrompt(p *Prompt, option int) {
	delete(w.Prompts.open, p.PromptID)
	unlist(w.Prompts.putTo, p.Addressee(), p)
	var told []components.PlayerID
	if p.Agent.IsZero() {
		told = append(told, p.To)
	}
	if p.Machine.IsZero() {
		if p.Asker.Kind == components.OwnerPlayer {
			told = append(told, p.Asker.ID)
		}
		if w.Prompts.askedBy[p.Asker]--; w.Prompts.askedBy[p.Asker] == 0 {
			delete(w.Prompts.askedBy, p.Asker)
		}
	} else {
		unlist(w.Prompts.askedOn, p.Machine, p)
	}
	w.writes.batch.Delete(promptRows.key(p.PromptID[:]))
	if told != nil {
		w.Announce(Notice{Message: &wire.PromptClosed{PromptID: p.PromptID, Option: option}, Players: told})
	}
}
