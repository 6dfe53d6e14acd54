package socket

import (
	"context"
	"errors"

	"github.com/gobwas/ws"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/wire"
)

// receive acts on a message. An error ends the connection, as any refusal does until hello is answered.
func (c *connection) receive(text []byte, binary bool) error {
	message, err := wire.DecodeClient(text, func(name string) wire.Action {
		return action.Declared(c.loop.World, name).New()
	})
	if binary {
		message, err = nil, errors.New("a binary frame; send JSON in text frames")
	}
	if err != nil {
		err = wire.Refuse(wire.Malformed, "Malformed message: %v.", err)
	}
	if c.watcher == nil {
		if err == nil {
			err = c.greet(message)
		}
		if err != nil {
			return &ending{ws.StatusPolicyViolation, wire.AsRefusal(err, wire.Internal)}
		}
		return c.stillThere()
	}
	answer, waitErr := c.answers.reserve(c.ctx, len(text), bulky(message))
	if waitErr != nil {
		return waitErr
	}
	if err == nil {
		err = c.dispatch(message, answer)
	}
	if err != nil {
		answer(refuse(message, wire.AsRefusal(err, wire.Internal), c.loop.Now())...)
	}
	return nil
}

// refuse answers a message with an error. A request whose id could be read gets its result too, like any other.
func refuse(message wire.Message, refusal *wire.Refusal, now components.Ticks) []wire.Message {
	told := wire.ErrorOf(refusal)
	request, ok := message.(*wire.ActionRequest)
	if !ok {
		return []wire.Message{told}
	}
	result := wire.Refused(refusal)
	told.RequestID, result.RequestID, result.Ticks = request.RequestID, request.RequestID, now
	return []wire.Message{told, &result}
}

// dispatch either has answer called once, with all that there is to say, or returns a refusal.
func (c *connection) dispatch(message wire.Message, answer func(...wire.Message)) error {
	switch m := message.(type) {
	case *wire.ActionRequest:
		for _, id := range wire.SubjectsOf(m.Action) {
			c.watcher.DealWith(id)
		}
		c.loop.Act(c.caller, m.Action, func(result wire.Result) {
			result.RequestID = m.RequestID
			result.PointOn(new(wire.RemoveNatural).ActionName(), new(wire.DemolishEntity).ActionName())
			answer(&result)
		})
	case *wire.SetView:
		if err := c.setView(m); err != nil {
			return err
		}
		answer()
	case *wire.SimulationControl:
		c.loop.Do(c.caller, action.SetSpeed(m.Speed), func(result wire.Result) {
			if refusal := result.Refusal(); refusal != nil {
				answer(wire.ErrorOf(refusal))
			} else {
				answer() // the feed tells everybody
			}
		})
	case *wire.AgentListRequest:
		if err := c.loop.Spend(c.caller); err != nil {
			return err
		}
		list := new(wire.AgentList)
		c.loop.Do(c.caller, action.ListAgents(list), func(result wire.Result) {
			if refusal := result.Refusal(); refusal != nil {
				answer(wire.ErrorOf(refusal))
			} else {
				answer(list)
			}
		})
	case *wire.Ping:
		answer(&wire.Pong{Nonce: m.Nonce, Ticks: c.loop.Now()})
	default:
		return wire.Refuse(wire.Invalid, "This connection has already said hello.")
	}
	return nil
}

func (c *connection) setView(m *wire.SetView) (err error) {
	centre := components.Optional[components.Vec3]{Set: m.Center != nil}
	if centre.Set {
		if centre.Value, err = action.Locate(c.loop.World, "Center", m.Center); err != nil {
			return err
		}
	}
	return c.watcher.SetView(centre, m.RadiusChunks)
}

func (c *connection) greet(message wire.Message) error {
	hello, ok := message.(*wire.Hello)
	switch {
	case !ok:
		return wire.Refuse(wire.Invalid, "The first message must be hello, not %s.", message.MessageType())
	case hello.ProtocolVersion != wire.ProtocolVersion:
		return wire.Refuse(wire.Invalid, "This server speaks ProtocolVersion %d, not %d.", wire.ProtocolVersion,
			hello.ProtocolVersion)
	}
	binary, err := wire.IsBinary(hello.Encoding)
	if err != nil {
		return err
	}
	var player *wire.Player
	if hello.LoginName != "" || hello.Token != "" || hello.Ticket != "" {
		s, secret, err := c.authenticator.Join(c.ctx, c.caller, hello.LoginName, hello.Token, hello.Ticket)
		if err != nil {
			return err
		}
		a := s.Account
		c.caller = s.Caller
		c.note(c)
		context.AfterFunc(c.ctx, c.authenticator.Attend(s, func() {
			c.outbox.abandon(&ending{ws.StatusPolicyViolation, c.authenticator.WhyEnded(s)})
		}))
		player = &wire.Player{ID: a.ID, LoginName: a.LoginName, Owner: a.Owner(), Body: a.Body, Token: secret}
	}
	settings, speed := &c.loop.World.Config.World, c.loop.Speed()
	audience := feed.Audience{
		Sink: &c.outbox, Player: c.caller.Player, LoadLimiter: c.loop.LoadLimiter(c.caller.Address), Speed: speed,
		TerrainUpdates: hello.TerrainUpdates,
	}
	if binary {
		audience.Binary = &c.outbox
		c.outbox.measure()
	}
	c.outbox.Queue(wire.Encode(&wire.Bootstrap{
		ProtocolVersion: wire.ProtocolVersion, Ticks: c.loop.Now(), Player: player,
		World: wire.WorldFacts{
			Seed: settings.Seed, ChunkSizeMeters: settings.ChunkSizeMeters, RegionSizeChunks: settings.RegionSizeChunks,
			ViewRadiusChunks: settings.ViewRadiusChunks, Speed: int(speed), Name: settings.Name,
			RadiusMeters: settings.RadiusMeters,
		},
	}), false)
	c.outbox.Flush()
	c.outbox.pingEvery(c.idleTime() / 3)
	c.watcher = c.loop.Feed.Attach(audience)
	return nil
}
