package action

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// MaxAgentsListed is how many agents one list holds, beside the caller's own.
const MaxAgentsListed = 200

// BrainNames lists the brains that an agent may start with.
func BrainNames(settings *config.Config) []string {
	names := slices.Sorted(maps.Keys(shipped.Brains()))
	if settings.Models.Url != "" {
		names = append(names, world.ModelBrain)
	}
	return names
}

// brainOf returns the brain that a request asks for, with its Lua source or its persona.
func brainOf(w *world.World, r *wire.CreateAgent) (brain, source string, persona world.Persona, err error) {
	instructed := r.Instructions != "" || r.Allowed != nil
	brain = strings.ToLower(strings.TrimSpace(r.Brain))
	if source = shipped.Brains()[brain]; strings.TrimSpace(r.Script) != "" {
		brain, source = shipped.LuaBrain, r.Script
	}
	switch {
	case brain == world.ModelBrain || brain == "" && instructed:
		persona, err = newPersona(w, r)
		return world.ModelBrain, "", persona, err
	case source == "":
		err = wire.Refuse(wire.Invalid, "Give a brain, which is one of %s, or a script of your own.",
			strings.Join(BrainNames(&w.Config), ", "))
	case instructed:
		err = errNotModel
	default:
		_, err = w.CompileScript(world.BrainPath, source)
	}
	return brain, source, persona, err
}

func prepareAgent(w *world.World, r *wire.CreateAgent) (Action, error) {
	name, err := components.CleanName(r.Name)
	if err != nil {
		return nil, invalid(fmt.Errorf("Name: %w", err))
	}
	brain, source, persona, err := brainOf(w, r)
	if err != nil {
		return nil, err
	}
	return func(c *Call) (Change, error) {
		if limit := c.Config.Limits.MaxAgentsPerPlayer; len(c.Agents.OfPlayer(c.Player)) >= limit {
			return nil, wire.Refuse(wire.OverLimit, "You are at MaxAgentsPerPlayer (%d). Remove one first.", limit)
		}
		files, err := c.brainFiles(source)
		if err != nil {
			return nil, refuseFile(err)
		}
		at, err := c.birthplace(r.At)
		c.Surcharge = len(source) / bytesPerAction
		return func(result *wire.Result) {
			a := &world.Agent{Name: name, Master: c.Player, Brain: brain, Persona: persona}
			body := c.CreateAgent(a, at)
			c.EditDisk(c.Machine(body), files)
			result.Agent = new(c.describeAgent(a))
			event := c.about(components.EventAgentCreated, body)
			event.Subject = a.ID.String()
			c.record(event, "made the agent %s", c.name(body))
		}, err
	}, nil
}

// brainFiles plans the disk of a new agent, which for a model is empty.
func (c *Call) brainFiles(source string) (disk.Edit, error) {
	if source == "" {
		return nil, nil
	}
	blank := disk.New(nil)
	files, err := blank.Write(world.BrainPath, source, c.diskLimits(shipped.Computer()))
	return files, cmp.Or(err, c.diskRoom(c.Player, blank.Growth(files)))
}

// birthplace returns where a new agent stands: on land that is its player's, or open to all.
func (c *Call) birthplace(place *wire.Place) (at components.Vec3, err error) {
	at = c.Position(c.body)
	if place != nil {
		if at, err = Locate(c.World, "At", place); err != nil {
			return at, err
		}
	} else if beside, free := c.Ground.Surface(at.Add(components.Vec3{X: 1}).Rounded(), c.actor.OwnerID); free &&
		c.Bounds().Holds(beside.X, beside.Z) {
		at = beside
	}
	if err := c.Need(geom.Around(at, 0), c.LoadLimiter); err != nil {
		return at, err
	}
	chunk, newcomer := c.Grid.ChunkAt(at.X, at.Z),
		access.Party{OwnerID: components.OwnerID{Kind: components.OwnerAgent}, Player: c.Player}
	at, free := c.Ground.Surface(at, c.actor.OwnerID)
	switch {
	case !access.Rights(newcomer, c.Claims.Subject(chunk)).Has(components.PermitUse):
		return at, wire.Refuse(wire.Forbidden, "Chunk (%d, %d) is %s, and would be closed to the agent.", chunk.X, chunk.Z,
			c.whose(c.Claims.At(chunk).Owner))
	case !free && place != nil:
		return at, errNoRoom
	}
	return at, nil
}

// ownAgent finds an agent of the caller's. The verb is what they want to do to it.
func (c *Call) ownAgent(id components.AgentID, verb string) (*world.Agent, error) {
	a := c.Agents.ByOwner(components.OwnerID{Kind: components.OwnerAgent, ID: id})
	switch {
	case a == nil || a.Removed:
		return nil, wire.Refuse(wire.NotFound, "There is no agent %v.", id)
	case a.Master != c.Player:
		return nil, wire.Refuse(wire.Forbidden, "Only its player may %s %s.", verb, c.NameOf(a.Owner()))
	}
	return a, nil
}

func removeAgent(c *Call, r *wire.RemoveAgent) (Change, error) {
	a, err := c.ownAgent(r.Agent, "remove")
	if err != nil {
		return nil, err
	}
	body, err := c.Find(a.Body, c.LoadLimiter)
	if err != nil {
		return nil, err
	}
	held := goods.Bundle{}
	held.Collect(c.Inventories.Get(body))
	left, bequeath, err := c.bequest(body, c.actor.OwnerID, held, r.DiscardItems)
	return func(result *wire.Result) {
		event := c.about(components.EventAgentRemoved, body)
		event.Subject, result.Agent, result.Discarded = a.ID.String(), new(c.describeAgent(a)), left
		c.record(event, "removed the agent %s", c.name(body))
		c.RemoveAgent(a, body)
		bequeath()
	}, err
}

func (c *Call) describeAgent(a *world.Agent) wire.Agent {
	master := components.PlayerOwner(a.Master)
	described := wire.Agent{
		ID: a.ID, Name: a.Name, Owner: a.Owner(), Master: master, MasterName: c.NameOf(master), Body: a.Body, Brain: a.Brain,
		State: a.State, LastTrigger: a.LastTrigger,
	}
	if a.Master == c.Player {
		described.Note, described.Refusal = a.Note, a.Refusal
		described.Spent = &wire.Spent{
			TokensToday: c.UsageOf(a).Tokens, Tokens: a.Tokens, Milliseconds: float64(a.Spent.Microseconds()) / 1000,
		}
		if a.IsModel() {
			described.Trouble = cmp.Or(a.Trouble, c.Agents.Outage)
		}
	}
	return described
}

// ListAgents fills in a list: the caller's own agents, and then the newest of the others.
func ListAgents(list *wire.AgentList) Action {
	return func(c *Call) (Change, error) {
		own := c.Agents.OfPlayer(c.Player)
		for _, a := range own {
			list.Agents = append(list.Agents, c.describeAgent(a))
		}
		for _, a := range slices.Backward(c.Agents.Living()) {
			if len(list.Agents) == len(own)+MaxAgentsListed {
				break
			}
			if a.Master != c.Player {
				list.Agents = append(list.Agents, c.describeAgent(a))
			}
		}
		list.More = len(c.Agents.Living()) - len(list.Agents)
		if models := &c.Config.Models; models.Url != "" {
			list.Model = &wire.ModelBudget{TokensToday: c.TokensToday(c.Player), TokensPerDay: models.TokensPerPlayerPerDay}
		}
		return nothing, nil
	}
}
