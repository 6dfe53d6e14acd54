package action

import (
	"fmt"
	"maps"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// Arrival is a character from another world, under the ids that it is to have in this one. Its Own designs have been
// admitted, and are to be the account's. The rest of its Designs are here already.
type Arrival struct {
	Character
	// Replace has the account's other agents and designs removed. Its body's looks, health and items always are.
	Replace bool
	// Newcomer starts the body on the common.
	Newcomer bool
	// Seen is the account's Own designs as they were when the ids were chosen.
	Seen []*design.Design

	rows     [][]byte       // of Own, encoded off the tick
	replaced SupersededRows // of the rest of Seen
}

// ErrOvertaken refuses an arrival that must be planned again.
var ErrOvertaken = wire.Refuse(wire.Conflict, "Designs changed while the character's arrival was being prepared.")

// PrepareArrival holds a character to all of this world's rules that need no more than its settings, off the tick.
func PrepareArrival(w *world.World, in *Arrival) (Action, error) {
	if err := design.CheckBody(in.Designs[in.Looks]); err != nil {
		return nil, refuseDesign(err)
	}
	if err := checkFigure(in.Figure); err != nil {
		return nil, invalid(fmt.Errorf("the body: %w", err))
	}
	stored := 0
	for i := range in.Pets {
		pet := &in.Pets[i]
		bytes, err := checkPet(w, pet)
		if stored += bytes; err != nil {
			return nil, wire.Refuse(wire.AsRefusal(refuseFile(err), wire.Invalid).Code, "The agent %s: %v",
				components.Quote(pet.Name), invalid(err))
		}
	}
	in.rows = make([][]byte, len(in.Own))
	for i, d := range in.Own {
		in.rows[i] = codec.Append(nil, d)
	}
	if in.Replace {
		kept := func(seen *design.Design) bool {
			return slices.ContainsFunc(in.Own, func(d *design.Design) bool { return d.ID == seen.ID })
		}
		in.replaced = EncodeSuperseded(slices.DeleteFunc(slices.Clone(in.Seen), kept))
	}
	return func(c *Call) (Change, error) { return c.arrive(in, stored) }, nil
}

func checkFigure(f world.Figure) error {
	if f.Health <= 0 || f.Health > world.BodyHealth {
		return fmt.Errorf("its health is %v, and must be over 0 and at most %d", f.Health, world.BodyHealth)
	}
	for _, stack := range f.Stacks {
		if stack.Slot >= world.BodySlots {
			return fmt.Errorf("its %s is in slot %d, counting from 0, and a body has %d", stack.Item, stack.Slot,
				world.BodySlots)
		}
	}
	return nil
}

// checkPet adds any folder that a pet's files lack, and returns what they take of their owner's disk.
func checkPet(w *world.World, pet *Pet) (stored int, err error) {
	if shipped.Brains()[pet.Brain] == "" && pet.Brain != world.ModelBrain { // with no model here, it waits
		return 0, fmt.Errorf("this world has no brain %s", components.Quote(pet.Brain))
	}
	limits, memory := &w.Config.Limits, pet.Memory
	if pet.Brain == world.ModelBrain {
		if pet.luggage, err = unpack(pet.Memory); err != nil {
			return 0, err
		}
		memory = pet.luggage.memory
	}
	if len(memory) > limits.MaxAgentMemoryKeys {
		return 0, wire.Refuse(wire.OverLimit, "Its memory is over MaxAgentMemoryKeys (%d).", limits.MaxAgentMemoryKeys)
	}
	for key, value := range memory {
		if len(key) > limits.MaxAgentMemoryKeyLength || len(value) > limits.MaxAgentMemoryValueLength {
			return 0, wire.Refuse(wire.OverLimit,
				"Its memory of %s is over MaxAgentMemoryKeyLength (%d) or MaxAgentMemoryValueLength (%d).",
				components.Quote(key), limits.MaxAgentMemoryKeyLength, limits.MaxAgentMemoryValueLength)
		}
		if _, err := sandbox.DecodeJSON(value); err != nil || !value.IsValid() {
			return 0, fmt.Errorf("its memory of %s is not JSON that a brain can read", components.Quote(key))
		}
	}
	files, room := disk.New(nil), (&Call{World: w}).diskLimits(shipped.Computer())
	for _, path := range slices.Sorted(maps.Keys(pet.Files)) {
		var edit disk.Edit
		if entry := pet.Files[path]; entry.Kind == disk.Folder {
			edit, err = files.MakeFolder(path, room)
		} else {
			edit, err = files.Write(path, entry.Text, room)
		}
		if err != nil {
			return 0, err
		}
		files.Apply(edit)
		maps.Copy(pet.Files, edit)
	}
	if brain := files.At(world.BrainPath); brain.Kind == disk.File && pet.luggage == nil {
		if _, err := w.CompileScript(world.BrainPath, brain.Text); err != nil {
			return 0, err
		}
	}
	return files.Stored(), checkFigure(pet.Figure)
}

func (c *Call) arrive(in *Arrival, diskGrowth int) (Change, error) {
	h, err := c.household(in.Player)
	if err == nil {
		err = c.Need(c.Common(), nil)
	}
	if err != nil {
		return nil, err
	}
	adopted := map[components.AgentID]bool{}
	for _, pet := range in.Pets {
		adopted[pet.ID] = true
	}
	agents := len(in.Pets)
	for i, a := range h.agents {
		if in.Replace || adopted[a.ID] {
			diskGrowth -= c.Machine(h.bodies[i]).Disk.Stored()
		} else {
			agents++
		}
	}
	if limit := c.Config.Limits.MaxAgentsPerPlayer; agents > max(limit, len(h.agents)) {
		return nil, wire.Refuse(wire.OverLimit, "%s would have %d agents, which is over MaxAgentsPerPlayer (%d).",
			h.LoginName, agents, limit)
	}
	if err := c.diskRoom(in.Player, diskGrowth); err != nil {
		return nil, refuseFile(err)
	}
	var spare, needed []*design.Design
	if in.Replace {
		spare, needed = c.leftovers(&h, in.Own, in.Designs)
	}
	if err := c.designRoom(&h, in, spare); err != nil {
		return nil, err
	}
	return func(*wire.Result) {
		c.settle(&h, in)
		if in.Replace {
			c.clearOut(&h, adopted, spare, needed, in.replaced)
		}
	}, nil
}

// designRoom refuses unless the catalogue is as an arrival's plan took it to be, and the account has room.
func (c *Call) designRoom(h *household, in *Arrival, freed []*design.Design) error {
	if !slices.Equal(c.DesignsOf(in.Player), in.Seen) {
		return ErrOvertaken
	}
	others, count, growth := maps.Clone(in.Designs), len(in.Seen)-len(freed), 0
	for _, d := range freed {
		growth -= d.Bytes()
	}
	for _, d := range in.Own {
		delete(others, d.ID)
		growth += d.Bytes()
		if was, here := c.Designs.Get(d.ID); here {
			growth -= was.Bytes()
		} else {
			count++
		}
	}
	for id, d := range others {
		if now, _ := c.Designs.Get(id); now != d {
			return ErrOvertaken
		}
	}
	if limit := c.Config.Limits.MaxDesignsPerPlayer; count > max(limit, len(in.Seen)) {
		return wire.Refuse(wire.OverLimit, "%s would have %d designs, which is over MaxDesignsPerPlayer (%d).", h.LoginName,
			count, limit)
	}
	return c.designByteRoom(in.Player, growth)
}

func (c *Call) settle(h *household, in *Arrival) {
	for _, pet := range in.Pets {
		a := &world.Agent{ID: pet.ID, Name: pet.Name, Master: in.Player, Brain: pet.Brain}
		c.EditDisk(c.Machine(c.AdoptAgent(a, pet.Figure)), pet.Files)
		memory := pet.Memory
		if pet.luggage != nil {
			memory = pet.luggage.memory
			pet.luggage.handTo(c.World, a)
		}
		for key, value := range memory {
			c.Agents.Remember(a, key, value)
		}
	}
	for i, d := range in.Own {
		if was, _ := c.Designs.Get(d.ID); was != d {
			c.PutDesignRow(d, in.rows[i])
		}
	}
	c.Refit(h.Account, in.Designs[in.Looks], in.Figure, in.Newcomer)
	c.Collections.Add(in.Collected)
	c.SetPassage(in.Player, in.Passage)
	c.actor = c.Party(h.Owner())
	c.record(history.Event{Kind: components.EventCharacterArrived, Subject: in.Player.String()},
		"arrived from another world")
}
