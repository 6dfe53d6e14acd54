package action

import (
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/internal/wire"
)

func plant(c *Call, r *wire.Plant) (Change, error) {
	at, err := Locate(c.World, "At", r.At)
	if err != nil {
		return nil, err
	}
	if known := components.Members[components.Species](); !slices.Contains(known, r.Species) {
		return nil, wire.Refuse(wire.Invalid, "Species must be one of %v.", known)
	}
	sapling := func(serial uint32) *wild.Thing {
		o, _ := c.Terrain.Object(terrain.PlantedID(r.Species, at.X, at.Z, serial))
		return new(wild.Sapling(o, c.actor.Player, c.Now()))
	}
	if err := c.mayPlant(sapling(0)); err != nil || r.DryRun {
		return nothing, err
	}
	return func(result *wire.Result) {
		t := sapling(c.Random.Uint32())
		c.Sow(t)
		result.Entity = codec.AppendEntity(nil, new(t.Entity(c.Now())), components.AllKinds)
		c.record(history.Event{
			Kind: components.EventNaturalPlanted, Subject: t.ID.String(), Position: components.Some(t.At),
			Undo: &history.Undo{Built: []components.EntityID{t.ID}},
		}, "planted %s", components.Quote(t.Name()))
	}, nil
}

func (c *Call) mayPlant(t *wild.Thing) error {
	chunk := c.chunkOf(t)
	if c.Claims.At(chunk) == nil {
		return wire.Refuse(wire.Forbidden, "Planting needs a claim, and nobody has claimed chunk (%d, %d). Claim it first.",
			chunk.X, chunk.Z)
	}
	body := t.Box()
	err := c.footing(&body, func(under components.Chunk) error { return c.requireLand(under, components.PermitBuild) })
	if err != nil {
		return err
	}
	if t.At.Y < 0 {
		return wire.Refuse(wire.Invalid, "Nothing grows under water. Choose dry ground.")
	}
	if err := c.Need(geom.Around(t.At, 0), c.LoadLimiter); err != nil {
		return err
	}
	if err := c.RoomToPlant(t); err != nil {
		return err
	}
	const tooNear = "%s is too near. Plant a little further from it."
	if other := c.Crowding(t); other != nil {
		return wire.Refuse(wire.Conflict, tooNear, components.Quote(other.Name()))
	}
	if e, blocked := c.InTheWay(t); blocked {
		return wire.Refuse(wire.Conflict, tooNear, c.name(e))
	}
	return nil
}

// unplant takes out what was planted, for no items.
func (c *Call) unplant(id components.EntityID) (Change, error) {
	t, err := c.FindWild(id, c.LoadLimiter)
	if t == nil && (err == nil || refusedAs(err, wire.NotFound)) {
		err = wire.Refuse(wire.NotFound, "It has been felled already.")
	}
	return func(*wire.Result) { c.Fell(*t) }, err
}

func (r *Rollback) unplant(c *Call, id components.EntityID) (Change, error) {
	change, err := c.unplant(id)
	if refusedAs(err, wire.NotFound) {
		return nothing, nil
	}
	return r.counted(&r.TakenDown, change), err
}

// withFelled adds to a deed's record what it takes to bring back the objects that it felled, as they were.
func withFelled(undo history.Undo, felled ...wild.Thing) *history.Undo {
	undo.Felled = idsOf(felled)
	for _, t := range felled {
		if override := t.Override(); !override.ID.IsZero() {
			undo.Overrides, _ = undo.Overrides.With(override)
		}
	}
	return &undo
}
