package rig

import (
	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/wire"
)

// Player is somebody who acts. One outlasts restarts.
type Player struct {
	*Rig
	account.Account
}

// Anonymous returns a caller who has not signed in.
func (r *Rig) Anonymous() *Player { return &Player{Rig: r} }

// Join registers a player.
func (r *Rig) Join(loginName string) *Player {
	r.t.Helper()
	_, token := account.NewToken(r.WallTime())
	result := r.await(func(reply loop.Reply) { r.Loop.Do(action.Caller{}, action.Register(loginName, token), reply) })
	if !result.Success {
		r.t.Fatalf("registering %s: %s", loginName, result.Error)
	}
	return &Player{r, *r.World.Accounts.ByName(loginName)}
}

// SetSpeed changes the clock's speed.
func (r *Rig) SetSpeed(speed components.SimulationSpeed) {
	r.await(func(reply loop.Reply) { r.Loop.Do(action.Caller{Local: true}, action.SetSpeed(int(speed)), reply) })
}

func (r *Rig) await(ask func(loop.Reply)) wire.Result {
	r.t.Helper()
	answered := make(chan wire.Result, 1)
	ask(func(result wire.Result) { answered <- result })
	for passes := 0; len(answered) == 0; passes++ {
		if r.Step(1); passes > 100 {
			r.t.Fatalf("an action was never answered")
		}
	}
	return <-answered
}

// Ask hands an action in, and does not wait.
func (p *Player) Ask(asked wire.Action, reply loop.Reply) {
	p.Act(action.Caller{Player: p.ID}, asked, reply)
}

// Try steps the world until an action is answered.
func (p *Player) Try(asked wire.Action) wire.Result {
	p.t.Helper()
	return p.await(func(reply loop.Reply) { p.Ask(asked, reply) })
}

// Must is Try for an action that is to succeed.
func (p *Player) Must(asked wire.Action) wire.Result {
	p.t.Helper()
	result := p.Try(asked)
	if !result.Success {
		p.t.Fatalf("%s's %s was refused: %s", p.LoginName, asked.ActionName(), result.Error)
	}
	return result
}

// At returns a place on the ground.
func At(x, z float64) *wire.Place { return &wire.Place{X: x, Z: z} }

// EntityOf returns the entity in a result.
func (r *Rig) EntityOf(result wire.Result) components.Entity {
	r.t.Helper()
	doc, err := codec.DecodeEntity(result.Entity)
	r.must(err)
	return doc
}

// Build builds a design on the ground.
func (p *Player) Build(id components.BlueprintID, x, z float64) components.EntityID {
	p.t.Helper()
	return p.EntityOf(p.Must(&wire.SpawnBlueprint{BlueprintID: id, At: At(x, z)})).ID
}

// Inspect returns a thing as it is now.
func (p *Player) Inspect(id components.EntityID) components.Entity {
	p.t.Helper()
	return p.EntityOf(p.Must(&wire.InspectEntity{Entity: id}))
}

// Walk sends the body to a place, and returns it once it has come to rest.
func (p *Player) Walk(x, z float64) components.Entity {
	p.t.Helper()
	p.Must(&wire.MoveEntity{Target: At(x, z)})
	for {
		if body := p.Inspect(p.Body); !body.Components.Movement.Goal.Set {
			return body
		}
		p.World.Advance(10)
	}
}
