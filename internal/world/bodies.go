package world

import (
	"fmt"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
)

const (
	// lingerPasses is how long a body stays after its player's last connection or call.
	lingerPasses = 5 * 60 * PassesPerSecond
	// maxOwedTicks bounds how much of a walk a returning body makes up at once, after a restart cut it short.
	maxOwedTicks = 60 * components.TicksPerSecond

	// CommonRadiusChunks is how far the common reaches from the origin.
	CommonRadiusChunks = 2

	bodySlots           = 32
	bodyKilograms       = 70
	bodyHealth          = 100
	bodyRegenPerSecond  = 1
	arrivalSpreadMeters = 8
	arrivalTries        = 64
)

// bodies is which players are in the world. Presence is a time last seen rather than a count of connections, so
// that a late close of an old connection cannot end a new one.
type bodies struct {
	present map[components.PlayerID]*presence
	away    map[components.EntityID][]byte // the row of each body that is not in the world
}

type presence struct {
	body   ecs.Entity
	seenAt Passes
}

func newBodies() bodies {
	return bodies{map[components.PlayerID]*presence{}, map[components.EntityID][]byte{}}
}

// Common returns the ground that the world holds for newcomers.
func (w *World) Common() geom.Rect {
	return geom.Around(components.Vec3{}, CommonRadiusChunks*w.ChunkSize()-1e-6)
}

// SpotOnCommon returns a place to stand near the origin, with room if any can be found. The common must be loaded.
func (w *World) SpotOnCommon() (spot components.Vec3) {
	for try, free := 0, false; try < arrivalTries && !free; try++ {
		spread := min(arrivalSpreadMeters+float64(try), w.Common().MaxX-1)
		spot = components.Vec3{X: (w.Random.Float64()*2 - 1) * spread, Z: (w.Random.Float64()*2 - 1) * spread}.Rounded()
		spot.Y = w.Terrain.HeightAt(spot.X, spot.Z)
		spot, free = w.Ground.Surface(spot, components.OwnerID{})
	}
	return spot
}

// Enrol adds a player, with a new body on the common, which must be loaded.
func (w *World) Enrol(loginName string, token account.Token) *account.Account {
	a := &account.Account{ID: w.NewGUID(), LoginName: loginName, Body: w.NewGUID(), Tokens: []account.Token{token}}
	w.PutAccount(a)
	doc := w.newBody(shipped.Settler, a.Owner(), a.Body, loginName, w.SpotOnCommon())
	w.arrive(a.ID, w.Create(&doc))
	return a
}

func (w *World) newBody(looks components.BlueprintID, owner components.OwnerID, id components.EntityID, name string,
	at components.Vec3) components.Entity {
	d, _ := w.Designs.Get(looks)
	doc := w.Instance(d, owner, components.Transform{Position: at})
	doc.ID, doc.Name, doc.Persistence = id, name, components.PersistenceCritical
	doc.Components.Inventory = &components.Inventory{Slots: bodySlots}
	doc.Components.Physics = &components.Physics{MassKilograms: bodyKilograms, Gravity: components.EarthGravity}
	doc.Components.Health = &components.Health{
		Current: bodyHealth, Max: bodyHealth, RegenPerSecond: bodyRegenPerSecond, Since: w.now,
	}
	return doc
}

// PlanSummon checks that a player's body is in the world or can come back. What it returns gives the body, and first
// brings it back where it was if it is away. Its errors are those of [World.Need].
func (w *World) PlanSummon(a *account.Account) (summon func() ecs.Entity, err error) {
	if body, here := w.Seen(a.ID); here {
		return func() ecs.Entity { return body }, nil
	}
	doc, err := w.awayBody(a)
	if err != nil {
		return nil, err
	}
	if err := w.Need(geom.Around(doc.Components.Transform.Position, 0), nil); err != nil {
		return nil, err
	}
	m := doc.Components.Movement
	if m.SpeedMetersPerSecond = w.paceOf(doc.Identity); m.Flying || !m.Order.IsZero() {
		// A restart cut short its ride, or its walk with a group.
		*m = components.Movement{SpeedMetersPerSecond: m.SpeedMetersPerSecond, Since: w.now}
	} else if m.Goal.Set {
		m.Since = max(m.Since, w.now-maxOwedTicks)
	}
	// its floor may have gone, and that is no fall
	if at := &doc.Components.Transform.Position; !doc.Components.Physics.Fall.Set {
		*at, _ = w.Ground.Surface(*at, a.Owner())
	}
	return func() ecs.Entity {
		delete(w.bodies.away, a.Body)
		body := w.appear(&doc)
		w.Walkers.Advance(w.now) // it makes up its walk before anybody acts on it
		w.arrive(a.ID, body)
		w.repay(a, body)
		return body
	}, nil
}

// Seen notes that a player is still here, and returns the body if it is in the world.
func (w *World) Seen(player components.PlayerID) (body ecs.Entity, here bool) {
	p := w.bodies.present[player]
	if p == nil {
		return body, false
	}
	p.seenAt = w.pass
	return p.body, true
}

func (w *World) arrive(player components.PlayerID, body ecs.Entity) {
	p := &presence{body, w.pass}
	w.bodies.present[player] = p
	var check func()
	check = func() {
		switch due := p.seenAt + lingerPasses; {
		case w.bodies.present[player] != p: // it was withdrawn early
		case due > w.pass:
			w.chores.Add(due, check)
		default:
			w.Withdraw(player)
		}
	}
	check()
}

// Withdraw takes a player's body out of the world, if it is there.
func (w *World) Withdraw(player components.PlayerID) {
	body, here := w.BodyOf(player)
	if !here {
		return
	}
	if w.dismount(body); w.Movements.Get(body).Goal.Set {
		w.Halt(body)
	}
	w.writeRow(body)
	w.bodies.away[w.writes.doc.ID] = slices.Clone(w.writes.row)
	delete(w.bodies.present, player)
	w.removeFromView(body)
}

// BodyOf returns a player's body if it is in the world, and does not count as their being seen.
func (w *World) BodyOf(player components.PlayerID) (body ecs.Entity, here bool) {
	if p := w.bodies.present[player]; p != nil {
		return p.body, true
	}
	return body, false
}

// BodyOfOwner is BodyOf for any owner.
func (w *World) BodyOfOwner(owner components.OwnerID) (body ecs.Entity, here bool) {
	if a := w.Agents.ByOwner(owner); a != nil {
		return w.Lookup(a.Body)
	}
	if owner.Kind != components.OwnerPlayer {
		return body, false
	}
	return w.BodyOf(owner.ID)
}

// Pockets returns what a player's body holds, in the world or away, and a function that replaces it.
func (w *World) Pockets(player components.PlayerID) (held components.Inventory, replace func(components.Inventory),
	err error) {
	if body, here := w.BodyOf(player); here {
		return *w.Inventories.Get(body), func(next components.Inventory) { w.SetInventory(body, next) }, nil
	}
	a := w.Accounts.ByID(player)
	if a == nil {
		return held, func(components.Inventory) {}, nil // the world has no pockets, so nothing fits
	}
	doc, err := w.awayBody(a)
	if err != nil {
		return held, nil, err
	}
	return *doc.Components.Inventory, func(next components.Inventory) {
		doc.Components.Inventory = &next
		w.bodies.away[a.Body] = codec.AppendEntity(nil, &doc, components.AllKinds)
		w.writes.batch.Set(w.idKey(bodyRows, a.Body), w.bodies.away[a.Body])
	}, nil
}

func (w *World) awayBody(a *account.Account) (components.Entity, error) {
	doc, err := codec.DecodeEntity(w.bodies.away[a.Body])
	if err != nil {
		return doc, fmt.Errorf("the body of %s: %w", a.LoginName, err)
	}
	return doc, nil
}
