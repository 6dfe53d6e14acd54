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
			"Lists agents, or one's thoughts. Yours come first, each with its state and last note.", "",
			listAgents),
		define("world_create_agent", "Make an agent", adds,
			"Makes a robot that acts while you are away. It stands beside you or at x and z. Give it a ready brain, "+
				"instructions, or a Lua "+
				"script that defines think(world) and returns its actions: "+
				`world_guide, topic "agents", has them all. It may build on your land, and what it owns counts as yours.`,
			`{"name":"Porter","script":"function think(world) if world.trigger == 'used' then return {actions = {{kind = 'say', text = 'Welcome!', nearby = true}}} end end"}`, createAgent),
		define("world_instruct_agent", "Instruct an agent", destroys,
			"Changes a model agent of yours. What is left out stays.", "", instructAgent),
		define("world_remove_agent", "Remove an agent", destroys,
			"Ends an agent of yours for good. You get its items and land, and what it built stays.",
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
	Trouble     string                  `json:"trouble,omitzero"`
	Spent       *wire.Spent             `json:"spent,omitzero"`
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
	if one.Spent != nil && one.Spent.Tokens > 0 {
		said += say(", %d tokens today", one.Spent.TokensToday)
	}
	if one.Trouble != "" {
		said += ". " + one.Trouble
	}
	return said
}

type listAgentsArguments struct {
	Agent components.AgentID `json:"agent" about:"One of yours, to see what it heard and decided."`
	Skip  int                `json:"skip" range:"0..100000" about:"How many to pass over."`
	page
}

func listAgents(c *call, in *listAgentsArguments) (answer, error) {
	if !in.Agent.IsZero() {
		return inspectAgent(c, in)
	}
	list := new(wire.AgentList)
	if _, err := c.ask(action.ListAgents(list)); err != nil {
		return answer{}, err
	}
	rest := list.Agents[min(in.Skip, len(list.Agents)):]
	return c.fit(len(rest), in.Limit, func(n int) answer {
		total, agents := len(list.Agents)+list.More, make([]agent, n)
		a := tell(object{"total": total, "agents": agents}, "Agents in the world: %d.", total)
		if model := list.Model; model != nil {
			a.data["tokensToday"], a.data["tokensPerDay"] = model.TokensToday, model.TokensPerDay
			a.add("Yours have had %d of their %d tokens today.", model.TokensToday, model.TokensPerDay)
		}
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

func inspectAgent(c *call, in *listAgentsArguments) (answer, error) {
	result, err := c.act(&wire.InspectAgent{Agent: in.Agent})
	if err != nil {
		return answer{}, err
	}
	one, mind := agent(*result.Agent), result.Mind
	return c.fit(len(mind.Thoughts), in.Limit, func(n int) answer {
		thoughts := mind.Thoughts[len(mind.Thoughts)-n:]
		a := tell(object{"agents": []agent{one}, "thoughts": thoughts, "unread": len(mind.Unread)}, "%v", one)
		if a.foreign = true; mind.Allowed != nil {
			a.data["instructions"], a.data["allowed"] = mind.Instructions, mind.Allowed
			a.add("Instructions: %s. Allowed: %v. Lines that wait for a thought: %d.", string(encode(mind.Instructions)),
				mind.Allowed, len(mind.Unread))
		}
		for _, thought := range thoughts {
			a.add("- %s", encode(thought))
		}
		a.leftOut(len(mind.Thoughts)-n, "they are its older thoughts.")
		return a
	}), nil
}

// persona is the arguments that only the brain model has.
type persona struct {
	Instructions string `json:"instructions" is:"verbatim" about:"Its character, in words."`
	Allowed      string `json:"allowed" about:"By default Walk, Gather, Trade, Build. See the guide."`
}

func (p *persona) abilities() (*components.AgentAbility, error) {
	if p.Allowed == "" {
		return nil, nil
	}
	allowed, err := components.ParseFold[components.AgentAbility](p.Allowed)
	if err != nil {
		return nil, invalid("allowed: %v.", err)
	}
	return &allowed, nil
}

type instructAgentArguments struct {
	Agent components.AgentID `json:"agent" is:"needed"`
	persona
	Forget bool `json:"forget" about:"Empties its memory."`
}

func instructAgent(c *call, in *instructAgentArguments) (answer, error) {
	allowed, err := in.abilities()
	if err == nil {
		_, err = c.act(&wire.InstructAgent{Agent: in.Agent, Instructions: in.Instructions, Allowed: allowed,
			Forget: in.Forget})
	}
	return tell(object{"instructed": in.Agent}, "The agent thinks anew."), err
}

type agentArguments struct {
	Name   string `json:"name" is:"needed" about:"Up to 64 characters."`
	Brain  string `json:"brain" about:"dummy strolls, lua greets visitors, city claims free land and builds a town on it, and model follows instructions."`
	Script string `json:"script" is:"verbatim" about:"Lua source, in place of brain."`
	persona
	somewhere
}

func createAgent(c *call, in *agentArguments) (answer, error) {
	at, err := in.place()
	if err != nil {
		return answer{}, err
	}
	allowed, err := in.abilities()
	if err != nil {
		return answer{}, err
	}
	result, err := c.act(&wire.CreateAgent{
		Name: in.Name, Brain: in.Brain, Script: in.Script, At: at, Instructions: in.Instructions, Allowed: allowed,
	})
	if err != nil {
		return answer{}, err
	}
	made := result.Agent
	data := object{"agent": made.ID, "name": made.Name, "owner": made.Owner, "body": made.Body, "brain": made.Brain}
	if made.Brain == world.ModelBrain {
		return tell(data, "%s is the agent %v, with the body %v and the owner id %v.", quote(made.Name), made.ID, made.Body,
			made.Owner).then("Talk to it with world_say, and wait for its answer with world_listen."), nil
	}
	data["brainScript"] = world.BrainPath
	a := tell(data,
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
