package throng

import (
	"time"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/wire"
)

// Player is an account.
type Player struct {
	ID   components.PlayerID
	Body components.EntityID
	// Token signs a socket or an MCP client in. It is given only by the Join that made the account.
	Token string
}

// Result is the answer to an action that was carried out, and is on disk.
type Result struct {
	// Entity is the thing that was built, inspected or acted on, if the action returns one.
	Entity components.Entity
	// JSON is the whole answer, as the socket would send it.
	JSON []byte
}

// Refusal is the error of an action that changed nothing. Code is one of the protocol's, such as "forbidden".
type Refusal struct{ Code, Sentence string }

func (r *Refusal) Error() string { return r.Sentence }

// Join returns the player with a login name, who is made if there is none.
func (w *World) Join(name string) (Player, error) {
	l, token := w.server.Loop, ""
	if l.World.Accounts.ByName(name) == nil {
		if err := account.CheckLoginName(name); err != nil {
			return Player{}, err
		}
		var kept account.Token
		token, kept = account.NewToken(time.Now())
		if _, err := w.await(func(reply loop.Reply) {
			l.Do(action.Operator, action.Register(name, kept),
				reply)
		}); err != nil {
			return Player{}, err
		}
	}
	a := l.World.Accounts.ByName(name)
	return Player{a.ID, a.Body, token}, nil
}

// Do carries out an action as a player, under the same rules and rate limits as over the socket. The fields are a
// struct or a map, named as in the reference. If nothing else is ticking the world, it steps until it has the answer.
func (w *World) Do(p Player, name string, fields any) (Result, error) {
	l := w.server.Loop
	request := action.Declared(l.World, name).New()
	if request == nil {
		return Result{}, &Refusal{string(wire.Malformed), components.Quote(name) + " is not a known action."}
	}
	text, err := json.Marshal(fields)
	if err == nil && fields != nil {
		err = codec.Decode(text, &request)
	}
	if err != nil {
		return Result{}, &Refusal{string(wire.Malformed), wire.AsRefusal(err, wire.Malformed).Sentence}
	}
	answer, err := w.await(func(reply loop.Reply) { l.Act(action.Caller{Player: p.ID}, request, reply) })
	if err != nil {
		return Result{}, err
	}
	result := Result{JSON: wire.Encode(&answer)}
	if answer.Entity != nil {
		err = codec.Decode(answer.Entity, &result.Entity)
	}
	return result, err
}

// Read calls a function within a tick, stepping as Do does. Only what is in memory can be seen.
func (w *World) Read(read func(engine.View)) error {
	_, err := w.await(func(reply loop.Reply) {
		w.server.Loop.Do(action.Operator, func(c *action.Call) (action.Change, error) {
			read(action.NewTx(c.World))
			return func(*wire.Result) {}, nil
		}, reply)
	})
	return err
}

func (w *World) await(ask func(loop.Reply)) (wire.Result, error) {
	answered := make(chan wire.Result, 1)
	ask(func(result wire.Result) { answered <- result })
	for {
		if len(answered) == 0 && w.ticking.TryLock() {
			err := w.step(1)
			if w.ticking.Unlock(); err != nil {
				return wire.Result{}, err
			}
		}
		select {
		case result := <-answered:
			if !result.Success {
				return result, &Refusal{string(result.Code), result.Error}
			}
			return result, nil
		case <-time.After(loop.Period): // its ground is being read, or another goroutine is ticking
		}
	}
}
