package action

import (
	"maps"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// The actions that move characters are the server's own: no transport offers them, and their caller is nobody.

// Character is what of an account can go to another world, under this world's ids. It shares nothing that the world
// changes, so any goroutine may read it.
type Character struct {
	Player components.PlayerID
	Looks  components.BlueprintID
	world.Figure
	Pets []Pet
	// Own is the designs of the player and their agents. Designs is those, with all that they include or the body wears.
	Own       []*design.Design
	Designs   map[components.BlueprintID]*design.Design
	Collected world.Collected
	Passage   *world.Passage // nil if nothing has arrived in the account
}

// Pet is an agent, as part of a Character.
type Pet struct {
	ID          components.AgentID
	Name, Brain string
	world.Figure
	Files  disk.Edit
	Memory map[string]jsontext.Value

	luggage *luggage // of a model's that is arriving
}

// Owner returns the id under which the pet owns.
func (p *Pet) Owner() components.OwnerID {
	return components.OwnerID{Kind: components.OwnerAgent, ID: p.ID}
}

// household is an account, with its agents' bodies in memory.
type household struct {
	*account.Account
	body   components.Entity
	agents []*world.Agent
	bodies []ecs.Entity
}

func (c *Call) household(player components.PlayerID) (h household, err error) {
	if h.Account = c.Accounts.ByID(player); h.Account == nil {
		return h, wire.Refuse(wire.NotFound, "There is no player %v.", player)
	}
	if h.body, err = c.ViewBody(h.Account); err != nil {
		return h, err
	}
	h.agents = c.Agents.OfPlayer(player)
	for _, a := range h.agents { // all are asked for at once, so that their regions are read together
		body, failed := c.Find(a.Body, nil)
		if h.bodies = append(h.bodies, body); failed != nil {
			err = failed
		}
	}
	return h, err
}

// CaptureCharacter copies an account's character, and changes nothing. It copies no text.
func CaptureCharacter(player components.PlayerID, into *Character) Action {
	return func(c *Call) (Change, error) {
		h, err := c.household(player)
		return func(*wire.Result) { *into = c.capture(&h) }, err
	}
}

func (c *Call) capture(h *household) Character {
	ch := Character{
		Player: h.ID, Looks: h.body.BlueprintID, Figure: c.FigureOf(&h.body), Own: c.DesignsOf(h.ID),
		Designs: map[components.BlueprintID]*design.Design{}, Collected: c.Collections.Of(h.ID), Passage: c.Passage(h.ID),
	}
	for i, a := range h.agents {
		var body world.Viewed
		c.View(h.bodies[i], components.KindHealth|components.KindInventory, &body)
		pet := Pet{
			ID: a.ID, Name: a.Name, Brain: a.Brain, Figure: c.FigureOf(&body.Entity), Files: disk.Edit{},
			Memory: maps.Clone(a.Memory),
		}
		if a.IsModel() {
			luggageOf(a).pack(pet.Memory)
		}
		files := c.Machine(h.bodies[i]).Disk
		for _, path := range files.Paths() {
			pet.Files[path] = files.At(path)
		}
		ch.Pets = append(ch.Pets, pet)
	}
	var reach func(components.BlueprintID)
	reach = func(id components.BlueprintID) {
		if d, exists := c.Designs.Get(id); exists && ch.Designs[id] == nil {
			ch.Designs[id] = d
			for _, include := range d.Includes {
				reach(include.BlueprintID)
			}
		}
	}
	if worn, _ := c.Designs.Get(ch.Looks); worn.Hidden { // its blank is no body
		ch.Looks = shipped.Settler
	}
	reach(ch.Looks)
	for _, d := range ch.Own {
		reach(d.ID)
	}
	return ch
}

// RemoveCharacter captures an account's character and, in the same step, takes it out of the world. The account keeps
// its land and its buildings, with the designs that they are built from, and has a body as new.
func RemoveCharacter(player components.PlayerID, into *Character, rows SupersededRows) Action {
	return func(c *Call) (Change, error) {
		h, err := c.household(player)
		if err != nil {
			return nil, err
		}
		return func(*wire.Result) {
			*into = c.capture(&h)
			spare, needed := c.leftovers(&h, nil, nil)
			c.RefitAsNew(h.Account)
			c.clearOut(&h, nil, spare, needed, rows)
			c.SetPassage(player, nil)
			c.actor = c.Party(h.Owner())
			c.record(history.Event{Kind: components.EventCharacterLeft, Subject: player.String()}, "left this world")
		}, nil
	}
}

// leftovers divides those of an account's designs that are not kept into the spare ones, and those that are needed by
// what is built, by another design, or as one of used. The body is about to change its looks.
func (c *Call) leftovers(h *household, kept []*design.Design, used map[components.BlueprintID]*design.Design) (spare,
	needed []*design.Design) {
	stays := map[components.BlueprintID]bool{}
	for _, d := range kept {
		stays[d.ID] = true
	}
	own, isSpare := c.DesignsOf(h.ID), map[*design.Design]bool{}
	for _, d := range own {
		builds := c.Builds(d.ID)
		if d.ID == h.body.BlueprintID {
			builds--
		}
		isSpare[d] = builds == 0 && !stays[d.ID] && used[d.ID] == nil && !d.Hidden
	}
	for again := true; again; { // once for each level of includes
		again = false
		for _, d := range own {
			for _, includer := range c.Designs.Includers(d.ID) {
				if isSpare[d] && !isSpare[includer] {
					isSpare[d], again = false, true
				}
			}
		}
	}
	for _, d := range own {
		if isSpare[d] {
			spare = append(spare, d)
		} else if !stays[d.ID] {
			needed = append(needed, d)
		}
	}
	return spare, needed
}

// SupersededRows is the row that each of some designs has once it is superseded. A player's designs may take half a
// second to encode, so that is done off the tick. One that has no row here is encoded on it.
type SupersededRows map[*design.Design][]byte

// EncodeSuperseded returns the rows of those designs that are not yet superseded. Any goroutine may call it.
func EncodeSuperseded(designs []*design.Design) SupersededRows {
	rows := SupersededRows{}
	for _, d := range designs {
		if !d.Superseded {
			rows[d] = codec.Append(nil, superseded(d))
		}
	}
	return rows
}

func superseded(d *design.Design) *design.Design { return d.As(d.ID, d.Author, d.Name, true) }

// clearOut ends what a character leaves behind it: its leftovers, and the agents that have not been adopted.
func (c *Call) clearOut(
	h *household, adopted map[components.AgentID]bool, spare, needed []*design.Design, rows SupersededRows,
) {
	for _, d := range spare {
		c.DeleteDesign(d.ID)
		c.Announce(world.Notice{Message: &wire.DesignUpdate{ID: d.ID}})
	}
	for _, d := range needed {
		if row := rows[d]; row != nil {
			c.PutDesignRow(superseded(d), row)
		} else if !d.Superseded {
			c.PutDesign(superseded(d))
		}
	}
	for i, a := range h.agents {
		if !adopted[a.ID] {
			c.RemoveAgent(a, h.bodies[i])
		}
	}
}
