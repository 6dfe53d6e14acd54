package action

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/earthwork"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

const (
	// defaultRiseMeters is how far Raise and Lower go if they are not told.
	defaultRiseMeters = 0.5
	// pointLooks is the work of planning one point of the mesh.
	pointLooks = 20
	// Shaping costs one more action for so many points moved, which the history keeps, and for so many things on
	// its chunks, which some watchers are sent again.
	pointsPerAction, resentPerAction = 256, 250
)

var shapingWords = [...]string{
	components.TerrainLevel: "levelled", components.TerrainRaise: "raised", components.TerrainLower: "lowered",
	components.TerrainSmooth: "smoothed", components.TerrainRestore: "restored",
}

// shapingMeters returns the figure that a request's mode goes by.
func shapingMeters(r *wire.ShapeTerrain, at components.Vec3) (float64, error) {
	switch *r.Mode {
	case components.TerrainSmooth, components.TerrainRestore:
	case components.TerrainLevel:
		height := *cmp.Or(r.Height, &at.Y)
		if !(math.Abs(height) <= MaxHeightMeters) {
			return 0, wire.Refuse(wire.OutOfBounds, "Height is beyond MaxHeightMeters (%d).", MaxHeightMeters)
		}
		return height, nil
	case components.TerrainRaise, components.TerrainLower:
		rise := *cmp.Or(r.Height, new(defaultRiseMeters))
		if !(rise > 0 && rise <= 2*earthwork.MaxMeters) {
			return 0, wire.Refuse(wire.Invalid, "For %v, Height is how far: over 0, and at most twice MaxShapeMeters (%d).",
				*r.Mode, earthwork.MaxMeters)
		}
		return rise, nil
	}
	return 0, nil
}

func shapeTerrain(c *Call, r *wire.ShapeTerrain) (Change, error) {
	at, err := Locate(c.World, "At", r.At)
	switch {
	case err != nil:
		return nil, err
	case r.Mode == nil:
		return nil, wire.Refuse(wire.Invalid, "Mode is missing: give Level, Raise, Lower, Smooth or Restore.")
	case !(r.RadiusMeters > 0 && r.RadiusMeters <= c.ChunkSize()):
		return nil, wire.Refuse(wire.OverLimit, "RadiusMeters must be over 0, and at most World.ChunkSizeMeters (%v).",
			c.ChunkSize())
	}
	meters, err := shapingMeters(r, at)
	if err = cmp.Or(err, c.mayShape(c.Grid.ChunkAt(at.X, at.Z))); err != nil {
		return nil, err
	}
	plan, err := c.planGround(geom.Around(at, r.RadiusMeters+c.ChunkSize()/2)) // with room for banks
	if err != nil {
		return nil, err
	}
	c.confineToOwn(plan)
	plan.Ask(*r.Mode, at, r.RadiusMeters, meters)
	moved, held := plan.Solve()
	shaped := &wire.Shaped{Held: held}
	if moved == nil {
		return func(result *wire.Result) { result.Shaped = shaped }, nil
	}
	after := plan.After(moved)
	shape, err := c.shape(moved)
	return func(result *wire.Result) {
		if result.Shaped, shaped.Points = shaped, len(after); r.DryRun {
			shaped.Heights = after
			return
		}
		shape(result)
		c.record(history.Event{
			Kind: components.EventTerrainShaped, Position: components.Some(at), Undo: &history.Undo{Ground: moved},
		}, "%s the ground", shapingWords[*r.Mode])
	}, err
}

func (c *Call) shapes(chunk components.Chunk) bool {
	return access.Rights(c.actor, c.Claims.Subject(chunk)).Has(components.PermitModify)
}

func (c *Call) mayShape(chunk components.Chunk) error {
	if c.Claims.At(chunk) == nil {
		return wire.Refuse(wire.Forbidden, "Only claimed ground can be shaped, and chunk (%d, %d) is unclaimed.",
			chunk.X, chunk.Z)
	}
	return c.requireLand(chunk, components.PermitModify)
}

func (c *Call) confineToOwn(plan *earthwork.Plan) {
	known := map[components.Chunk]bool{}
	plan.ConfineToChunks(func(chunk components.Chunk) bool {
		if _, asked := known[chunk]; !asked {
			known[chunk] = c.shapes(chunk)
		}
		return known[chunk]
	})
}

// planGround starts a plan for an area, in which all that is built keeps its footing.
func (c *Call) planGround(area geom.Rect) (*earthwork.Plan, error) {
	if err := c.Need(area.Within(c.Bounds()), c.LoadLimiter); err != nil {
		return nil, err
	}
	plan := earthwork.New(c.Terrain, area)
	c.Spend(plan.Points() * pointLooks)
	for chunk := range c.Chunks(area.Grown(c.OverhangMeters() + c.Terrain.StepMeters())) {
		for _, e := range c.Grid.Still(chunk) {
			if d, built := c.Designs.Get(c.Identities.Get(e).BlueprintID); built && !c.Movements.Has(e) {
				draped := slices.ContainsFunc(d.Parts, func(p design.Part) bool { return p.Draped })
				c.Spend(boxLooks + len(d.Parts)/8 + plan.Support(new(c.Box(e)), draped))
			}
		}
	}
	return plan, nil
}

// shape checks a change against its player's quota. The operator has none.
func (c *Call) shape(moved *terrain.Change) (Change, error) {
	rows, more := c.ShapedBy(moved, c.actor.Player), 0
	for _, row := range rows {
		if c.Terrain.LiftsOf(row.Chunk) == nil {
			more++
		}
	}
	have, limit := c.ChunksShaped(c.actor.Player), c.Config.Limits.MaxShapedChunksPerPlayer
	if c.signedIn() && more > 0 && have+more > limit {
		return nil, wire.Refuse(wire.OverLimit, "You have shaped %d chunks, and %d more would be over "+
			"MaxShapedChunksPerPlayer (%d). One that is wholly restored no longer counts.", have, more, limit)
	}
	return func(*wire.Result) {
		c.Surcharge += len(rows) + len(moved.RisesMm)/pointsPerAction + c.Shape(moved, rows)/resentPerAction
	}, nil
}

// unshape takes back an earlier change as far as the ground now allows, and counts the points that it does not.
func (c *Call) unshape(earlier *terrain.Change, confine func(*earthwork.Plan)) (_ Change, held int, err error) {
	plan, err := c.planGround(c.AreaOf(earlier))
	if err != nil {
		return nil, 0, err
	}
	confine(plan)
	plan.AskBack(earlier)
	moved, held := plan.Solve()
	if moved == nil {
		return nothing, held, nil
	}
	change, err := c.shape(moved)
	return change, held, err
}

// undoShaping takes back all of the caller's own shaping, or none of it.
func (c *Call) undoShaping(deed *history.Event) (Change, error) {
	at := deed.Position.Value
	if err := c.mayShape(c.Grid.ChunkAt(at.X, at.Z)); err != nil {
		return nil, err
	}
	change, held, err := c.unshape(deed.Undo.Ground, c.confineToOwn)
	if err == nil && held > 0 {
		err = wire.Refuse(wire.Conflict, "That ground has since been built on, shaped again or given up.")
	}
	return change, err
}

func (r *Rollback) unshape(c *Call, event *history.Event) (Change, error) {
	change, held, err := c.unshape(event.Undo.Ground, func(*earthwork.Plan) {})
	return func(result *wire.Result) {
		// A dry run has not taken back what came later, so it cannot tell what would be held.
		if r.counted(&r.Reshaped, change)(result); held > 0 && !r.DryRun {
			r.leave(event, "Some of it has since been built on or shaped again.")(result)
		}
	}, err
}

// levelling returns the shaping that would even out the ground under some sites, if that is uneven and the caller's
// to shape.
func (c *Call) levelling(sites []site, findings []wire.Finding) *wire.Levelling {
	uneven := slices.ContainsFunc(findings, func(f wire.Finding) bool {
		return f.Code == unevenGround || f.Code == barredEntrance
	})
	if !uneven || !c.shapes(sites[0].chunk) {
		return nil
	}
	at, radius := sites[0].where.Position, 0.0
	for i := range sites {
		box := &sites[i].box
		for _, corner := range box.Corners(geom.Between(box.Min, box.Max)) {
			radius = max(radius, world.Apart(at, corner))
		}
	}
	return &wire.Levelling{At: wire.Place{X: at.X, Z: at.Z}, RadiusMeters: min(radius, c.ChunkSize()), Height: at.Y}
}
