package testworld

import (
	"fmt"
	"strings"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wire"
)

// Player is somebody who acts. One outlasts restarts.
type Player struct {
	*Harness
	account.Account
}

// Anonymous returns a caller who has not signed in.
func (r *Harness) Anonymous() *Player { return &Player{Harness: r} }

// Join registers a player.
func (r *Harness) Join(loginName string) *Player {
	r.t.Helper()
	_, token := account.NewToken(r.WallTime())
	result := r.await(func(reply loop.Reply) { r.Loop.Do(action.Caller{}, action.Register(loginName, token), reply) })
	if !result.Success {
		r.t.Fatalf("registering %s: %s", loginName, result.Error)
	}
	return &Player{r, *r.World.Accounts.ByName(loginName)}
}

// SetSpeed changes the clock's speed.
func (r *Harness) SetSpeed(speed components.SimulationSpeed) {
	r.await(func(reply loop.Reply) { r.Loop.Do(action.Caller{Local: true}, action.SetSpeed(int(speed)), reply) })
}

func (r *Harness) await(ask func(loop.Reply)) wire.Result {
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
func (r *Harness) EntityOf(result wire.Result) components.Entity {
	r.t.Helper()
	var doc components.Entity
	r.must(codec.Decode(result.Entity, &doc))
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
	return p.AtRest(p.Body)
}

// AtRest runs the clock until a thing has no goal and is not falling, and returns it.
func (p *Player) AtRest(id components.EntityID) components.Entity {
	p.t.Helper()
	for range 10_000 {
		doc := p.Inspect(id)
		if m, physics := doc.Components.Movement, doc.Components.Physics; (m == nil || !m.Goal.Set) &&
			(physics == nil || physics.Grounded) {
			return doc
		}
		p.World.Advance(10)
	}
	p.t.Fatalf("%v never came to rest", id)
	return components.Entity{}
}

// Wild returns the natural object of a kind that is nearest the origin, outside the common.
func (r *Harness) Wild(kind components.NaturalObjectKind) (nearest terrain.Object) {
	for o := range r.World.Terrain.Objects(-400, -400, 400, 400) {
		if o.Kind == kind && !r.World.Common().Grown(8).Holds(o.At.X, o.At.Z) &&
			(nearest.ID.IsZero() || o.At.Length() < nearest.At.Length()) {
			nearest = o
		}
	}
	return nearest
}

// Design saves a design that is one solid cube standing on its origin, with some more fields in the socket's spelling.
func (p *Player) Design(name string, sideMeters float64, fields string) components.BlueprintID {
	p.t.Helper()
	if fields != "" {
		fields = "," + fields
	}
	text := fmt.Appendf(nil, `{"Name":%q,"EntityType":"thing","Parts":[{"Id":"box","Position":{"X":0,"Y":%v,"Z":0},"Scale":{"X":%[3]v,"Y":%[3]v,"Z":%[3]v}}]%s}`,
		name, sideMeters/2, sideMeters, fields)
	return p.Must(&wire.CreateBlueprint{Design: text}).Design.ID
}

// Claim claims the chunk that holds a place.
func (p *Player) Claim(x, z float64) {
	p.t.Helper()
	p.Must(&wire.ClaimLand{Chunks: []components.Chunk{p.World.Grid.ChunkAt(x, z)}})
}

// Stand puts the body down at a place, whatever is there.
func (p *Player) Stand(x, z float64) {
	p.t.Helper()
	p.Do(action.Caller{Player: p.ID}, func(c *action.Call) (action.Change, error) {
		at := components.Vec3{X: x, Y: components.Round(c.Terrain.HeightAt(x, z)), Z: z}
		body, _ := c.BodyOf(p.ID)
		return func(*wire.Result) { c.Relocate(body, components.Transform{Position: at}) }, c.Need(geom.Around(at, 0), nil)
	}, func(wire.Result) {})
	p.Must(&wire.StopEntity{})
}

// Holds returns what a thing in memory holds, as "2 stone, 3 wood".
func (r *Harness) Holds(id components.EntityID) string {
	held := goods.Bundle{}
	held.Collect(r.Entities()[id].Components.Inventory)
	return held.String()
}

// Refused holds that an action is refused with a code and some words, and that it changes nothing at all.
func (p *Player) Refused(asked wire.Action, code wire.Code, words string) wire.Result {
	p.t.Helper()
	before := p.Hash()
	result := p.Try(asked)
	if result.Code != code || !strings.Contains(result.Error, words) {
		p.t.Fatalf("%s gave %q (%s), want %q (%s)", codec.Append(nil, asked), result.Error, result.Code, words, code)
	}
	if p.Hash() != before {
		p.t.Fatalf("%s was refused, and changed the world", codec.Append(nil, asked))
	}
	return result
}
