package action

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/chat"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// hearersPerAction is how many things a local line may reach for the cost of one more action.
const hearersPerAction = world.CrowdThings

// modelsPerAction is the same for the agents that think with a model, each of which stores the line.
const modelsPerAction = 16

func cleanLine(w *world.World, r *wire.Say) (string, error) {
	if r.To != "" && r.Scope != components.ChatDirect && r.Scope != components.ChatGroup {
		return "", wire.Refuse(wire.Invalid,
			"Only a Direct line has a To, or a Group one, and this one is %v: others would hear it.", r.Scope)
	}
	if r.AllRealms && r.Scope != components.ChatPublic {
		return "", wire.Refuse(wire.Invalid, "Only a Public line can go to AllRealms, and this one is %v.", r.Scope)
	}
	line, err := chat.Line(r.Text, &w.Config.Chat)
	return line, invalid(err)
}

func prepareSay(w *world.World, r *wire.Say) (Action, error) {
	line, err := cleanLine(w, r)
	return func(c *Call) (Change, error) {
		var voice wire.Chat
		lines := c.RateLimits.lines
		if a := c.Agent; a != nil {
			voice.FromName, voice.OwnerName = a.Name, c.NameOf(components.PlayerOwner(a.Master))
			lines = c.RateLimits.agentLines
		} else {
			voice.FromName = c.account.LoginName
		}
		speak, err := c.speak(r, line, voice)
		if err != nil {
			return nil, err
		}
		return speak, lines.Take(c.actor.OwnerID, c.WallTime)
	}, err
}

// speak checks a line in somebody's voice, but for its rate.
func (c *Call) speak(r *wire.Say, line string, message wire.Chat) (Change, error) {
	if err := c.voiced(); err != nil {
		return nil, err
	}
	message.Scope, message.From, message.Text, message.Ticks = r.Scope, c.actor.OwnerID, line, c.Now()
	notice := world.Notice{Message: &message, Except: c.MutersOf(c.actor.OwnerID)}
	if !c.Player.IsZero() && r.Scope != components.ChatPublic {
		notice.Players = []components.PlayerID{c.Player}
	}
	if r.Scope == components.ChatGroup {
		g, err := c.playerGroup(r.To, components.RoleMember)
		if err != nil {
			return nil, err
		}
		message.ToName, notice.Players = c.NameOf(g.Owner()), g.Players()
	}
	var hearer components.OwnerID
	if r.Scope == components.ChatDirect {
		var err error
		if hearer, err = c.somebodyHere(r.To); err != nil {
			return nil, err
		}
		if message.ToName = c.NameOf(hearer); hearer.Kind == components.OwnerPlayer {
			if !c.Hears(hearer.ID) { // a body lingers after its player has left
				return nil, wire.Refuse(wire.NotFound, "%s is away.", message.ToName)
			}
			notice.Players = append(notice.Players, hearer.ID)
		}
	}
	return func(*wire.Result) {
		var near []ecs.Entity
		if message.ID = c.NewGUID(); r.Scope == components.ChatLocal {
			near = c.Hearers(c.Position(c.body), float64(c.Config.Chat.LocalRadiusMeters))
			c.Surcharge = len(near) / hearersPerAction
		}
		for _, e := range near {
			if owner := c.Identities.Get(e).Owner; c.isBody(e) && owner.Kind == components.OwnerPlayer {
				notice.Players = append(notice.Players, owner.ID)
			}
		}
		if notice.Players != nil || r.Scope == components.ChatPublic {
			c.Announce(notice)
		}
		if r.AllRealms && c.Stays.Relay != nil {
			c.relay(message)
		}
		if c.Agent != nil && c.Agent.IsModel() {
			c.RecollectOwn(c.Agent, &message)
		}
		// A script's line goes out under its owner's id, so no script or brain may take it for the owner's word.
		if message.Entity.IsZero() {
			c.overhear(&message, near, c.Agents.ByOwner(hearer))
		}
	}, nil
}

// overhear tells scripts and agents of a line. Every script may hear a public one, but only the speaker's own agents:
// all the world's would have to think.
func (c *Call) overhear(line *wire.Chat, near []ecs.Entity, told *world.Agent) {
	heard := []sandbox.Value{
		sandbox.Word(line.Scope), sandbox.Text(line.From), sandbox.String(line.Text), sandbox.Text(line.ID),
	}
	if line.Scope == components.ChatPublic {
		c.Raise(components.EntityID{}, world.EventChat, heard...)
		for _, a := range c.Agents.OfPlayer(c.Player) {
			c.Hear(a, line)
		}
	}
	if told != nil {
		c.Hear(told, line)
	}
	stored := 0
	for _, e := range near {
		if c.Computers.Get(e) == nil {
			continue
		}
		c.Raise(c.Identities.Get(e).ID, world.EventChat, heard...)
		if a := c.Embodied(e); a != nil {
			c.Hear(a, line)
			if a.IsModel() && c.Agent == nil {
				stored++
			}
		}
	}
	c.Surcharge += stored / modelsPerAction
}
