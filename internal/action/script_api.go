package action

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/walk"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// ScriptAPI is all that a process can do to the world. A script acts as its own thing, and not as its owner: it changes
// only the pieces of that composite, and others only by their consent. Each method checks, and then changes.
// A ScriptAPI is good while its process is alive.
type ScriptAPI struct {
	call    Call
	machine *world.Machine
	process *world.Process
	// Reaction is told what the process does, while that handles somebody's use or answer.
	Reaction *world.Reaction
}

// Note tells whoever the process is reacting to what a piece has done.
func (h *ScriptAPI) Note(kind wire.EffectKind, e ecs.Entity, text string) {
	h.call.Note(h.Reaction, kind, e, text)
}

func (h *ScriptAPI) reactsTo(who components.OwnerID) bool {
	return h.Reaction != nil && h.Reaction.To == who
}

// NewScriptAPI returns the hand of a process on a machine.
func NewScriptAPI(w *world.World, rateLimits *RateLimits, m *world.Machine, p *world.Process) *ScriptAPI {
	return &ScriptAPI{Call{
		World: w, RateLimits: rateLimits, actor: w.Party(w.Identities.Get(m.Entity).Owner), body: m.Entity,
	}, m, p, nil}
}

// Piece returns the piece of the machine's composite that has a tag or an id. With neither, it is the machine itself.
func (h *ScriptAPI) Piece(name string) (ecs.Entity, error) {
	c := &h.call
	var id components.EntityID
	if isID := id.UnmarshalText([]byte(name)) == nil; name == "" || isID && id == h.machine.ID {
		return c.body, nil
	}
	if group := c.Groups.Get(c.body); group != nil {
		if root, inMemory := c.Lookup(group.Root); inMemory {
			for _, other := range append([]components.EntityID{group.Root}, c.Groups.Get(root).Pieces...) {
				if e, inMemory := c.Lookup(other); inMemory && (other == id || c.Groups.Get(e).Tag == name) &&
					c.Need(c.ground(e), nil) == nil {
					return e, nil
				}
			}
		}
	}
	return ecs.Entity{}, wire.Refuse(wire.NotFound, "%s is not a piece of this, or is not in memory.",
		components.Quote(name))
}

// SightMeters returns how far the machine's scripts can see.
func (h *ScriptAPI) SightMeters() float64 {
	return cmp.Or(h.call.Sensors.Get(h.call.body), &components.Sensor{RangeMeters: ReachMeters}).RangeMeters
}

// InSight returns a thing that the machine can see.
func (h *ScriptAPI) InSight(id components.EntityID) (ecs.Entity, error) {
	c := &h.call
	if e, inMemory := c.Lookup(id); inMemory && world.Apart(c.Position(c.body), c.Position(e)) <= h.SightMeters() {
		return e, nil
	}
	return ecs.Entity{}, wire.Refuse(wire.OutOfReach, "There is no %v within %v m of this.", id, h.SightMeters())
}

// Addressee returns a machine that this one may send events to.
func (h *ScriptAPI) Addressee(id components.EntityID) error {
	e, err := h.InSight(id)
	if err != nil {
		return err
	}
	return h.call.require(e, components.PermitUse)
}

// RightsOf returns what somebody may do with a thing.
func (h *ScriptAPI) RightsOf(who components.OwnerID, e ecs.Entity) components.Permission {
	return h.call.RightsOf(who, e)
}

// Edit changes the machine's files, and returns the bytes that this adds to the next commit. Its error is a disk's.
func (h *ScriptAPI) Edit(path string, editor Editor) (bytes int, err error) {
	edit, err := h.call.planEdit(h.machine, path, editor)
	if err != nil {
		return 0, err
	}
	return h.call.EditDisk(h.machine, edit), nil
}

// MoveTo sends a piece to a place: through the air if the place has a height and the piece no weight.
// With route it finds a way on foot, and a height says which storey.
func (h *ScriptAPI) MoveTo(e ecs.Entity, place wire.Place, route bool) error {
	c := &h.call
	goal, err := Locate(c.World, "The place", &place)
	if err = cmp.Or(err, c.mobile(e), c.powered(e)); err != nil {
		return err
	}
	if route {
		if err := c.mayRoute(e, goal); err != nil && !errors.Is(err, world.ErrWait) { // the search waits for its ground
			return err
		}
		c.SendRound(e, goal, place.Y != nil)
	} else if place.Y == nil || c.Physics.Get(e) != nil {
		c.Send(e, goal, walk.Straight)
	} else {
		goal.Y = max(goal.Y, components.Round(c.Terrain.HeightAt(goal.X, goal.Z)))
		c.Send(e, goal, walk.Flying)
	}
	h.Note(wire.SetOff, e, "")
	return nil
}

// Stop halts a piece.
func (h *ScriptAPI) Stop(e ecs.Entity) error {
	if err := h.call.mobile(e); err != nil {
		return err
	}
	h.call.Halt(e)
	return nil
}

func (h *ScriptAPI) states(e ecs.Entity) []components.PartState {
	return cmp.Or(h.call.PartStates.Get(e), &components.PartStates{}).Parts
}

// Part returns how a part of a piece differs from its design.
func (h *ScriptAPI) Part(e ecs.Entity, id string) components.PartState {
	if i := slices.IndexFunc(h.states(e), func(s components.PartState) bool { return s.PartID == id }); i >= 0 {
		return h.states(e)[i]
	}
	return components.PartState{PartID: id}
}

// SetPart replaces the state of a part. A state that says nothing puts the part back as it was designed.
func (h *ScriptAPI) SetPart(e ecs.Entity, state components.PartState) error {
	c := &h.call
	states := slices.DeleteFunc(slices.Clone(h.states(e)), func(s components.PartState) bool {
		return s.PartID == state.PartID
	})
	if state != (components.PartState{PartID: state.PartID}) {
		states = append(states, state)
	}
	d, _ := c.Designs.Get(c.Identities.Get(e).BlueprintID)
	model, err := d.CheckStates(states, state, design.LimitsOf(&c.Config))
	if err != nil {
		return err
	}
	// To cover a chunk that it does not yet, a thing needs the leave that building there would.
	now := c.Box(e)
	if next := now.Including(model.Min, model.Max); !c.Movements.Has(e) && next != now {
		next.Min, next.Max = d.Model().Min, d.Model().Max
		next = next.Including(model.Min, model.Max)
		err = c.footing(&next, func(chunk components.Chunk) error {
			if claim := c.Claims.At(chunk); claim == nil || claim.Owner == c.actor.OwnerID || now.Covers(c.ChunkRect(chunk)) {
				return nil
			}
			return c.requireLand(chunk, components.PermitBuild)
		})
	}
	if err == nil {
		err = c.grow(h.partGrowth(e, state), func() { h.reshape(e, states, state.PartID) })
	}
	return err
}

func (h *ScriptAPI) reshape(e ecs.Entity, states []components.PartState, part string) {
	wasShut := h.call.IsShutDoor(e)
	h.call.SetParts(e, states)
	switch shut := h.call.IsShutDoor(e); {
	case shut == wasShut:
		h.Note(wire.ChangedPart, e, part)
	case shut:
		h.Note(wire.Shut, e, "")
	default:
		h.Note(wire.Opened, e, "")
	}
}

// Show puts a readout over a piece, in place of any with its label.
func (h *ScriptAPI) Show(e ecs.Entity, readout components.Readout) error {
	err := h.call.show(e, readout)
	if err == nil && h.Reaction != nil {
		h.Note(wire.Showed, e, captionOf(&readout))
	}
	return err
}

func captionOf(r *components.Readout) string {
	says := r.Text
	if says == "" && r.Source == components.SourceGiven {
		says = strconv.FormatFloat(r.Value, 'f', -1, 64)
	}
	return components.CleanLine(r.Label + " " + says)
}

// Hide takes a readout down, and reports whether there was one.
func (h *ScriptAPI) Hide(e ecs.Entity, label string) bool { return h.call.hide(e, label) }

// Say speaks a line as the machine. Each machine has an agent's rate, and all of one player's a wider one together.
func (h *ScriptAPI) Say(r *wire.Say) error {
	c := &h.call
	line, err := cleanLine(c.World, r)
	if err != nil {
		return err
	}
	c.WallTime = c.Clock()
	voice := wire.Chat{FromName: c.Identities.Get(c.body).Name, Entity: h.machine.ID, OwnerName: c.NameOf(c.actor.OwnerID)}
	speak, err := c.speak(r, line, voice)
	if err == nil {
		err = c.RateLimits.takeMachineLine(h.machine.ID, c.actor.Player, c.WallTime)
	}
	if err == nil {
		if speak(nil); h.overheard(r) {
			h.Note(wire.Said, c.body, line)
		}
	}
	return err
}

// overheard reports whether a line reaches whoever the process is reacting to.
func (h *ScriptAPI) overheard(line *wire.Say) bool {
	c := &h.call
	switch {
	case h.Reaction == nil || c.MutersOf(c.actor.OwnerID)[h.Reaction.To.ID]:
		return false
	case line.Scope == components.ChatDirect:
		hearer, _ := c.somebodyHere(line.To)
		return h.reactsTo(hearer)
	case line.Scope == components.ChatLocal:
		body, here := c.BodyOfOwner(h.Reaction.To)
		return here && world.Apart(c.Position(body), c.Position(c.body)) <= float64(c.Config.Chat.LocalRadiusMeters)
	}
	return true
}

// ground returns the chunk that a thing stands in.
func (c *Call) ground(e ecs.Entity) geom.Rect {
	chunk, _ := c.Grid.ChunkOf(e)
	return c.ChunkRect(chunk)
}
