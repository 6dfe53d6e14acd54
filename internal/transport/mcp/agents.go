package mcp

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func agentTools() []tool {
	return []tool{
		define("world_list_agents", "List agents", reads,
			"Your agents, each with its state and the note of its last thought, and then the newest of other players'.", "",
			listAgents),
		define("world_create_agent", "Make an agent", adds,
			"Makes a robot that carries on while you are away, beside you or at x and z. Give it a ready brain, or a Lua "+
				"script that defines think(world) and returns its actions: "+
				`world_guide, topic "agents", has them all. It may build on your land, and what it owns counts as yours.`,
			`{"name":"Porter","script":"function think(world) if world.trigger == 'used' then return {actions = {{kind = 'say', text = 'Welcome!', nearby = true}}} end end"}`, createAgent),
		define("world_remove_agent", "Remove an agent", destroys,
			"Ends an agent of yours for good, with its brain and memory. You get its items and land, and what it built stays.",
			"", removeAgent),
	}
}

// agent is [wire.Agent] as this transport spells it.
type agent struct {
	ID          components.AgentID      `json:"id"`
	Name        string                  `json:"name"`
	Owner       components.OwnerID      `json:"owner"`
	Master      components.OwnerID      `json:"-"`
	MasterName  string                  `json:"player"`
	Body        components.EntityID     `json:"body"`
	Brain       string                  `json:"brain"`
	State       components.AgentState   `json:"state"`
	LastTrigger components.AgentTrigger `json:"lastTrigger"`
	Note        string                  `json:"note,omitzero"`
	Refusal     string                  `json:"refusal,omitzero"`
}

func (one agent) String() string {
	said := say("%s of %s: id %v (owner id agent:%[3]v), body %v, brain %s, %s, last woken by %s", quote(one.Name),
		one.MasterName, one.ID, one.Body, one.Brain, word(one.State), word(one.LastTrigger))
	if one.Note != "" {
		said += ", note " + quote(one.Note)
	}
	if one.Refusal != "" {
		said += ", last refused with " + quote(one.Refusal)
	}
	return said
}

type listAgentsArguments struct {
	Skip int `json:"skip" range:"0..100000" about:"How many to pass over."`
	page
}

func listAgents(c *call, in *listAgentsArguments) (answer, error) {
	list := new(wire.AgentList)
	if _, err := c.ask(action.ListAgents(list)); err != nil {
		return answer{}, err
	}
	rest := list.Agents[min(in.Skip, len(list.Agents)):]
	return c.fit(len(rest), in.Limit, func(n int) answer {
		total, agents := len(list.Agents)+list.More, make([]agent, n)
		a := tell(object{"total": total, "agents": agents}, "Agents in the world: %d.", total)
		for i := range agents {
			agents[i], a.foreign = agent(rest[i]), true
			a.add("- %v", agents[i])
		}
		if n < len(rest) {
			a.leftOut(len(rest)-n+list.More, "call again with skip %d.", in.Skip+n)
		} else {
			a.leftOut(list.More, "they are past MaxAgentsListed (%d).", action.MaxAgentsListed)
		}
		return a
	}), nil
}

type agentArguments struct {
	Name   string `json:"name" is:"needed" about:"Up to 64 characters."`
	Brain  string `json:"brain" about:"dummy strolls, lua greets visitors, and city claims free land and builds a town on it."`
	Script string `json:"script" is:"verbatim" about:"Lua source, in place of brain."`
	somewhere
}

func createAgent(c *call, in *agentArguments) (answer, error) {
	at, err := in.place()
	if err != nil {
		return answer{}, err
	}
	result, err := c.act(&wire.CreateAgent{Name: in.Name, Brain: in.Brain, Script: in.Script, At: at})
	if err != nil {
		return answer{}, err
	}
	made := result.Agent
	a := tell(object{
		"agent": made.ID, "name": made.Name, "owner": made.Owner, "body": made.Body, "brain": made.Brain,
		"brainScript": world.BrainPath,
	},
		"%s is the agent %v. Its body is %v, with its brain (%s) at %s. To talk to it or grant it access, its owner "+
			"id is %v.",
		quote(made.Name), made.ID, made.Body, made.Brain, world.BrainPath, made.Owner)
	return a.then("Check that it thinks well: world_list_agents gives its state, and world_machine on its body its " +
		"output and errors."), nil
}

type removeAgentArguments struct {
	Agent components.AgentID `json:"agent" is:"needed" about:"Its id, from world_list_agents."`
	discarding
}

func removeAgent(c *call, in *removeAgentArguments) (answer, error) {
	result, err := c.act(&wire.RemoveAgent{Agent: in.Agent, DiscardItems: in.DiscardItems})
	a := tell(object{"removed": in.Agent}, "The agent is gone.")
	a.spoils(&result)
	return a, err
}
