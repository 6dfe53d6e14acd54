package action

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/systems/energy"
)

func prepareSpawn(w *world.World, r *wire.SpawnBlueprint) (Action, error) {
	_, err := pose(w, r.At, r.Yaw)
	var name string
	if err == nil && r.Name != "" {
		name, err = components.CleanName(r.Name)
	}
	return func(c *Call) (Change, error) { return spawn(c, r, name) }, invalid(err)
}

func spawn(c *Call, r *wire.SpawnBlueprint, name string) (Change, error) {
	where, _ := pose(c.World, r.At, r.Yaw) // again, since the ground may have moved while it waited
	d, err := findDesign(c.World, r.BlueprintID)
	if err != nil {
		return nil, err
	}
	sites := c.lay(d, c.sunk(d, r.At, where))
	if err := refuseHidden(sites); err != nil {
		return nil, err
	}
	owner, err := c.buildingFor(r.Group, sites[0].chunk)
	if err != nil {
		return nil, err
	}
	payer := c.OwningPlayer(owner)
	if err := c.roomFor(components.PlayerOwner(payer), len(c.earlier.sites)+len(sites)); err != nil {
		return nil, err
	}
	if err := c.mayBuild(sites, nil); err != nil {
		return nil, err
	}
	docs, cost, stocked := make([]components.Entity, len(sites)), goods.Bundle{}, goods.Bundle{}
	for i, s := range sites {
		docs[i] = c.Instance(s.Design, owner, s.where)
		if stock := docs[i].Components.Inventory; stock != nil {
			*stock = goods.Stock(*stock, c.NameOf(c.actor.OwnerID), cost) // no coin bears an agent's name
			stocked.Collect(stock)
		}
	}
	docs[0].Name = cmp.Or(name, docs[0].Name)
	bytes := c.weighPieces(docs, sites)
	if err := c.thingRoom(payer, c.earlier.bytes+bytes); err != nil {
		return nil, err
	}
	if err := c.mayBuildFrom(d, cost); err != nil {
		return nil, err
	}
	pockets, _ := goods.Trade(*c.Inventories.Get(c.body), c.earlier.paid, nil) // checked by the earlier ones
	pockets, err = goods.Trade(pockets, cost, nil)
	if err != nil {
		return nil, wire.Refuse(wire.Conflict, "Its stock takes %v out of your inventory, which %v.", cost, err)
	}
	felled, spared := c.clearing(sites)
	findings := c.survey(sites, spared, nil)
	c.Surcharge = len(sites) - 1
	return func(result *wire.Result) {
		result.Levelling = c.levelling(sites, findings)
		if result.Findings, result.Cleared = findings, len(felled); r.DryRun {
			if c.rehearsed != nil {
				c.rehearsed(&building{sites, docs[0].Name, bytes, cost, idsOf(felled)})
			}
			return
		}
		if len(cost) > 0 {
			c.SetInventory(c.body, pockets)
		}
		c.Fell(felled...)
		root, ids, unstarted := c.create(docs, sites)
		findings = append(findings, unstarted...)
		result.Findings = findings[:min(len(findings), 2*maxFindings)]
		result.Entity = c.describe(root)
		event := c.about(components.EventEntityBuilt, root)
		event.Undo = withFelled(history.Undo{Built: ids, Paid: cost, Stocked: stocked.Less(cost)}, felled...)
		c.record(event, "built %s", c.name(root))
	}, nil
}

func refuseHidden(sites []site) error {
	if slices.ContainsFunc(sites, func(s site) bool { return s.Design.Hidden }) {
		return wire.Refuse(wire.Forbidden, "The operator has hidden that design, or one that it includes.")
	}
	return nil
}

// create puts the pieces of one thing in the world, and starts their scripts.
func (c *Call) create(docs []components.Entity, sites []site) (root ecs.Entity, ids []components.EntityID,
	unstarted []wire.Finding) {
	ids = c.join(docs, sites)
	for i := range docs {
		piece := c.Create(&docs[i])
		root, unstarted = cmp.Or(root, piece), append(unstarted, c.autoStart(piece)...)
	}
	return root, ids, unstarted
}

// join makes some pieces one thing, and gives an id to each that has none.
func (c *Call) join(docs []components.Entity, sites []site) (ids []components.EntityID) {
	for i := range docs {
		if docs[i].ID.IsZero() {
			docs[i].ID = c.NewGUID()
		}
		ids = append(ids, docs[i].ID)
	}
	energy.Wire(docs, c.Now())
	for i := range docs {
		if len(docs) > 1 {
			docs[i].Components.Group = &components.Group{Root: ids[0], Tag: sites[i].Tag}
		}
		if i == 0 && len(docs) > 1 {
			docs[0].Components.Group.Pieces = ids[1:]
		}
	}
	return ids
}

// hamletAt is where a new world's hamlet stands: in front of newcomers, who look towards -Z.
var hamletAt = components.Vec3{Z: -17}

// HamletArea is the ground that it takes.
var HamletArea = geom.Around(hamletAt, 16)

// Furnish builds a hamlet on the common of a new world that has natural terrain and the full catalogue.
func Furnish(w *world.World) {
	d, shipping := w.Designs.Get(shipped.Hamlet)
	area := HamletArea // with small chunks the common is too small for it
	if !shipping || w.Config.World.Terrain != terrain.Natural || w.Common().Union(area) != w.Common() ||
		w.Need(area, nil) != nil {
		return
	}
	at := hamletAt
	at.Y = components.Round(w.Terrain.HeightAt(at.X, at.Z))
	BuildForWorld(w, d, components.Transform{Position: at})
}

// BuildForWorld builds a design that the world owns, on ground that is in memory, and starts its scripts.
func BuildForWorld(w *world.World, d *design.Design, where components.Transform) {
	c := &Call{World: w}
	sites := c.lay(d, where)
	docs := make([]components.Entity, len(sites))
	for i, s := range sites {
		docs[i] = c.Instance(s.Design, components.OwnerID{}, s.where)
		c.Fell(c.Under(s.box, true)...)
	}
	c.create(docs, sites)
}

// roomFor refuses unless a player may have more things.
func (c *Call) roomFor(owner components.OwnerID, more int) error {
	if limit := c.Config.Limits.MaxEntitiesPerPlayer; c.Owned(owner)+more > limit {
		return wire.Refuse(wire.OverLimit, "%s owns %d things, and %d more would be over MaxEntitiesPerPlayer (%d).",
			c.NameOf(owner), c.Owned(owner), more, limit)
	}
	return nil
}

// built is composite, for what is never done to a body.
func (c *Call) built(id components.EntityID, want components.Permission, done string) ([]ecs.Entity, error) {
	if e, inMemory := c.Lookup(id); inMemory && c.isBody(e) {
		return nil, wire.Refuse(wire.Forbidden, "A body is never %s.", done)
	}
	return c.composite(id, want)
}

func placeAnew(c *Call, r *wire.PlaceEntity) (Change, error) {
	return c.place(r, c.recorder(components.EventEntityMoved, "moved"))
}

// place puts a built thing down elsewhere, and then reports what it would take to put it back.
func (c *Call) place(r *wire.PlaceEntity, placed func(root ecs.Entity, undo *history.Undo)) (Change, error) {
	pieces, err := c.built(r.Entity, components.PermitModify, "placed anew")
	if err != nil {
		return nil, err
	}
	who := c.Identities.Get(pieces[0])
	where, err := pose(c.World, r.At, *cmp.Or(r.Yaw, &c.Transforms.Get(pieces[0]).Yaw))
	if err != nil {
		return nil, err
	}
	d, _ := c.Designs.Get(who.BlueprintID)
	sites := c.layAgain(pieces, c.sunk(d, r.At, where))
	for i, piece := range pieces {
		chunk, _ := c.Grid.ChunkOf(piece)
		if claim := c.Claims.At(chunk); claim != nil && claim != c.Claims.At(sites[i].chunk) &&
			!c.actor.Holds(c.Party(who.Owner)) {
			return nil, wire.Refuse(wire.Forbidden, "Only its owner may move %s off the claim that it stands on.", c.name(piece))
		}
	}
	if err := c.mayBuild(sites, pieces); err != nil {
		return nil, err
	}
	c.Surcharge = len(pieces) - 1
	felled, spared := c.clearing(sites)
	findings := c.survey(sites, spared, pieces)
	return func(result *wire.Result) {
		result.Levelling = c.levelling(sites, findings)
		if result.Findings, result.Cleared = findings, len(felled); r.DryRun {
			return
		}
		from := components.Transform{Position: c.Position(pieces[0]), Yaw: c.Transforms.Get(pieces[0]).Yaw}
		undo := history.Undo{From: &from, Owner: c.otherOwner(pieces[0])}
		if undo.Owner != nil {
			was := c.Present(pieces[0], components.KindTransform|components.KindMovement)
			undo.Move = &history.Move{From: restingPlace(&was.Components), To: sites[0].where}
		}
		c.clearFor(who.Name, where.Position, felled)
		for i, piece := range pieces {
			c.Relocate(piece, sites[i].where)
		}
		result.Entity = c.describe(pieces[0])
		placed(pieces[0], withFelled(undo, felled...))
	}, nil
}

// clearFor fells what is in the way of a thing that is not new.
func (c *Call) clearFor(name string, at components.Vec3, felled []wild.Thing) {
	if c.Fell(felled...); len(felled) > 0 {
		c.record(history.Event{
			Kind: components.EventNaturalRemoved, Subject: felled[0].ID.String(), Position: components.Some(at),
			Undo: withFelled(history.Undo{}, felled...),
		}, "cleared the ground for %s", components.Quote(name))
	}
}

func prepareRename(_ *world.World, r *wire.RenameEntity) (Action, error) {
	name, err := components.CleanName(r.Name)
	if err != nil {
		return nil, invalid(fmt.Errorf("Name: %w", err))
	}
	return func(c *Call) (Change, error) {
		e, err := c.thing("Entity", r.Entity, components.PermitModify)
		if err == nil && c.isBody(e) {
			err = wire.Refuse(wire.Forbidden, "A body goes by its player's login name, so that nobody can pass for another.")
		}
		if err != nil {
			return nil, err
		}
		longer := growth{e, len(name) - len(c.Identities.Get(e).Name)}
		return c.growing(func(*wire.Result) {
			c.recordRename(e, name)
			c.Rename(e, name)
		}, longer)
	}, nil
}
