package world

import (
	"bytes"
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/wire"
)

// BrainPath is the file on an agent's body that it thinks with.
const BrainPath disk.Path = "/home/agent/brain.lua"

// ModelBrain is the brain of an agent that thinks with a language model.
const ModelBrain = "model"

// Agent is the record of one, as it is stored. Package agent does the thinking. ID, Name and Master never change, and
// only they may be read on another goroutine.
type Agent struct {
	ID     components.AgentID `json:"Id"`
	Name   string
	Master components.PlayerID
	Body   components.EntityID
	Brain  string
	// Removed marks one that has ended. Its record stays while anything is its, to say whose that now is.
	Removed bool `json:",omitzero"`

	State       components.AgentState
	LastTrigger components.AgentTrigger
	WakeAt      components.Optional[components.Ticks] `json:",omitzero"`
	WakeWithin  float64                               `json:",omitzero"` // metres: somebody who comes so near wakes it
	Failures    int                                   `json:",omitzero"` // thoughts in a row
	Note        string                                `json:",omitzero"`
	Results     []Outcome                             `json:",omitempty"` // of its last plan

	Persona
	ThoughtAt int64    `json:",omitzero"`  // when a model last thought for it, in Unix seconds
	Tokens    int64    `json:",omitzero"`  // in all
	Today     Usage    `json:",omitzero"`  // read through [World.UsageOf]
	Written   []string `json:",omitempty"` // the keys of a model's memory, the one that it wrote last at the end

	Conversation `json:"-"`
	Thoughts     []wire.Thought `json:"-"` // the latest
	Trouble      string         `json:"-"` // why a model does not think for it

	Memory  map[string]jsontext.Value `json:"-"` // a row for each key; changed through [Agents.Remember]
	Heard   []*wire.Chat              `json:"-"`
	Refusal string                    `json:"-"` // the latest, until a whole plan goes well
	Spent   time.Duration             `json:"-"` // on thinking
}

// Persona is what its player has told an agent that thinks with a model.
type Persona struct {
	Instructions string                  `json:",omitzero"`
	Allowed      components.AgentAbility `json:",omitzero"`
}

// IsModel reports whether an agent thinks with a language model.
func (a *Agent) IsModel() bool { return a.Brain == ModelBrain }

// May reports whether its player allows an agent something. A nil agent, or a brain that they wrote, may do all.
func (a *Agent) May(ability components.AgentAbility) bool {
	return a == nil || !a.IsModel() || a.Allowed.Has(ability)
}

// Outcome is what became of one of an agent's actions.
type Outcome struct {
	Kind   string
	Error  string                 `json:",omitzero"`
	Entity components.EntityID    `json:",omitzero"`
	Design components.BlueprintID `json:",omitzero"`
	Order  components.OrderID     `json:",omitzero"`
	Sent   int                    `json:",omitzero"` // the things of a group
}

// Owner returns the id under which the agent owns and acts.
func (a *Agent) Owner() components.OwnerID {
	return components.OwnerID{Kind: components.OwnerAgent, ID: a.ID}
}

// AgentWakeup is a reason for an agent to think, or its removal.
type AgentWakeup struct {
	Agent   *Agent
	Trigger components.AgentTrigger
	By      components.PlayerID // the person who has added to a model's Unread
}

type Agents struct {
	writes  *pendingWrites
	lock    sync.RWMutex // for agents, which only the world's goroutine writes
	byID    map[components.AgentID]*Agent
	keptBy  map[components.PlayerID][]*Agent // the removed among them
	living  []*Agent                         // oldest first
	wakeups []AgentWakeup

	// Outage says why the model answers nobody, while it does not.
	Outage string
}

// ByOwner returns the agent that an owner is, removed or not, or nil. It is safe on any goroutine.
func (r *Agents) ByOwner(owner components.OwnerID) *Agent {
	if owner.Kind != components.OwnerAgent {
		return nil
	}
	r.lock.RLock()
	defer r.lock.RUnlock()
	return r.byID[owner.ID]
}

// Embodied returns the agent whose body a thing is, or nil.
func (w *World) Embodied(e ecs.Entity) *Agent {
	who := w.Identities.Get(e)
	if a := w.Agents.ByOwner(who.Owner); a != nil && a.Body == who.ID {
		return a
	}
	return nil
}

// Living returns every agent that has not been removed. The caller must not keep the slice.
func (r *Agents) Living() []*Agent { return r.living }

// OfPlayer returns a player's agents that have not been removed.
func (r *Agents) OfPlayer(player components.PlayerID) []*Agent {
	return slices.DeleteFunc(slices.Clone(r.keptBy[player]), func(a *Agent) bool { return a.Removed })
}

// DesignsKept returns how many designs a player and their agents have.
func (w *World) DesignsKept(player components.PlayerID) int {
	count := w.Designs.Count(components.PlayerOwner(player))
	for _, a := range w.Agents.keptBy[player] {
		count += w.Designs.Count(a.Owner())
	}
	return count
}

// DesignBytes returns the memory that the designs of a player and their agents hold.
func (w *World) DesignBytes(player components.PlayerID) int {
	bytes := w.Designs.Bytes(components.PlayerOwner(player))
	for _, a := range w.Agents.keptBy[player] {
		bytes += w.Designs.Bytes(a.Owner())
	}
	return bytes
}

func (w *World) enrolAgent(a *Agent, why components.AgentTrigger) {
	w.Agents.lock.Lock()
	w.Agents.byID[a.ID] = a
	w.Agents.lock.Unlock()
	if a.Memory, w.Agents.keptBy[a.Master] = map[string]jsontext.Value{},
		append(w.Agents.keptBy[a.Master], a); !a.Removed {
		w.Agents.living = append(w.Agents.living, a)
		w.WakeAgent(a, why)
	}
}

func (w *World) readAgents() error {
	return cmp.Or(
		scanRows(w.store, agentRows, func(a *Agent) { w.enrolAgent(a, components.TriggerRestarted) }),
		w.store.Scan(memoryRows.key(), func(key, value []byte) error {
			if a := w.Agents.byID[components.AgentID(key[1:idEnd])]; a != nil {
				a.Memory[string(key[idEnd:])] = slices.Clone(value)
			}
			return nil
		}))
}

// CreateAgent adds an agent, with a Robot for its body at a place that is in memory. The caller fills in its
// Name, Master, Brain and Persona, and writes a Lua brain.
func (w *World) CreateAgent(a *Agent, at components.Vec3) ecs.Entity {
	a.ID, a.Body = w.NewGUID(), w.NewGUID()
	return w.raiseAgent(a, components.TriggerCreated, at)
}

func (w *World) raiseAgent(a *Agent, why components.AgentTrigger, at components.Vec3) ecs.Entity {
	w.enrolAgent(a, why)
	w.Agents.Save(a)
	doc := w.newBody(shipped.Robot, a.Owner(), a.Body, a.Name, at)
	doc.Components.Computer, doc.Components.Interactable = shipped.Computer(), &components.Interactable{Verb: "Greet"}
	doc.Components.Ownership = &components.Ownership{Public: components.PermitUse}
	return w.Create(&doc)
}

// Save stores all of an agent but its memory.
func (r *Agents) Save(a *Agent) { r.writes.batch.Set(agentRows.key(a.ID[:]), codec.Append(nil, a)) }

// ClearFailures lets an agent that has a new brain think again.
func (r *Agents) ClearFailures(a *Agent) {
	a.State, a.Failures = components.AgentWaiting, 0
	r.Save(a)
}

// Remember sets a key of an agent's memory, or with nil removes it.
func (r *Agents) Remember(a *Agent, key string, value jsontext.Value) {
	switch row := memoryRows.key(a.ID[:], []byte(key)); {
	case bytes.Equal(a.Memory[key], value):
	case value == nil:
		delete(a.Memory, key)
		r.writes.batch.Delete(row)
	default:
		a.Memory[key] = value
		r.writes.batch.Set(row, value)
	}
}

// RemoveAgent destroys an agent's body, and gives its land to its player.
func (w *World) RemoveAgent(a *Agent, body ecs.Entity) {
	w.Destroy(body)
	for _, held := range w.Claims.OfPlayer(a.Master) {
		if passed := *held; held.Owner == a.Owner() {
			passed.Owner = components.PlayerOwner(a.Master)
			w.PutClaim(&passed)
		}
	}
	w.endAgent(a)
	for _, old := range slices.Clone(w.Agents.keptBy[a.Master]) {
		if old.Removed && w.Owned(old.Owner())+w.Designs.Count(old.Owner()) == 0 {
			unlist(w.Agents.keptBy, a.Master, old)
			w.Agents.lock.Lock()
			delete(w.Agents.byID, old.ID)
			w.Agents.lock.Unlock()
			w.writes.batch.Delete(agentRows.key(old.ID[:]))
		}
	}
}

// Forget empties an agent's memory and its conversation. The caller saves it.
func (r *Agents) Forget(a *Agent) {
	for key := range a.Memory {
		r.Remember(a, key, nil)
	}
	for _, line := range slices.Concat(a.Past, a.Unread) {
		r.writes.batch.Delete(line.key(a))
	}
	a.Results, a.Heard, a.Written, a.Thoughts, a.Past, a.Unread, a.Note = nil, nil, nil, nil, nil, nil, ""
}

func (w *World) endAgent(a *Agent) {
	w.Agents.Forget(a)
	w.closeOffersOf(a.Owner())
	a.Removed, a.Persona = true, Persona{}
	w.Agents.living = slices.DeleteFunc(w.Agents.living, func(other *Agent) bool { return other == a })
	w.Agents.Save(a)
	w.WakeAgent(a, components.TriggerTimer)
}

// WakeAgent gives an agent a reason to think.
func (w *World) WakeAgent(a *Agent, trigger components.AgentTrigger) {
	w.queueWakeup(AgentWakeup{Agent: a, Trigger: trigger})
}

func (w *World) queueWakeup(wakeup AgentWakeup) {
	if w.Config.World.Scripts {
		w.Agents.wakeups = append(w.Agents.wakeups, wakeup)
	}
}

// DrainWakeups reports each wake-up since the last call, in order.
func (r *Agents) DrainWakeups(visit func(AgentWakeup)) {
	for _, wakeup := range r.wakeups {
		visit(wakeup)
	}
	clear(r.wakeups)
	r.wakeups = r.wakeups[:0]
}
