package action

import (
	"iter"
	"math"
	"slices"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wild"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// site is where one piece of a design is to stand.
type site struct {
	design.Piece
	where components.Transform
	box   geom.Box
	chunk components.Chunk
}

// lay works out where each piece of a design goes. Each stands on its own ground, as high above it as the root is.
func (c *Call) lay(d *design.Design, root components.Transform) []site {
	pose := geom.NewPose(root.Position, root.Yaw)
	rootGround := components.Round(c.Terrain.HeightAt(root.Position.X, root.Position.Z))
	var sites []site
	for i, piece := range c.Designs.PiecesOf(d) {
		where := root
		if i > 0 {
			at := pose.ToWorld(piece.Offset).Rounded()
			at.Y = components.Round(at.Y - rootGround + c.Terrain.HeightAt(at.X, at.Z))
			where = components.Transform{Position: at, Yaw: components.Round(math.Mod(root.Yaw+piece.YawDegrees, 360))}
		}
		sites = append(sites, site{
			piece, where, world.BoxOf(piece.Design, where), c.Grid.ChunkAt(where.Position.X, where.Position.Z),
		})
	}
	return sites
}

// layAgain is lay for the pieces of a thing that is built, whose parts may have been moved since.
func (c *Call) layAgain(pieces []ecs.Entity, root components.Transform) []site {
	d, _ := c.Designs.Get(c.Identities.Get(pieces[0]).BlueprintID)
	// A design that is in use never changes, so these are the pieces that it was built with, the root first.
	sites := c.lay(d, root)[:len(pieces)]
	for i, piece := range pieces {
		sites[i].box = c.BoxAt(piece, sites[i].where)
	}
	return sites
}

// area returns the ground that a site needs.
func (s *site) area() geom.Rect { return s.box.Footprint().Union(geom.Around(s.where.Position, 0)) }

// footing calls visit for the chunk that a thing is filed in, and each that its box covers. It may repeat one.
func (c *Call) footing(box *geom.Box, visit func(components.Chunk) error) error {
	home := c.Grid.ChunkAt(box.At.X, box.At.Z)
	for chunk := range c.Chunks(box.Footprint()) {
		if chunk != home && box.Covers(c.ChunkRect(chunk)) {
			if err := visit(chunk); err != nil {
				return err
			}
		}
	}
	return visit(home)
}

// mayBuild checks that every site is in the world, on land where the caller may build, in memory and in a chunk
// with room. leaving is the things that are moving to the sites, if they are not new.
func (c *Call) mayBuild(sites []site, leaving []ecs.Entity) error {
	err := c.onLand(sites, func(chunk components.Chunk) error { return c.requireLand(chunk, components.PermitBuild) })
	if err != nil {
		return err
	}
	return c.roomAt(sites, leaving)
}

// onLand checks that every site is in the world, and that each chunk under it is allowed.
func (c *Call) onLand(sites []site, allowed func(components.Chunk) error) error {
	for i := range sites {
		if c.Bounds().Union(sites[i].area()) != c.Bounds() {
			return outside(c.World, "Part of it")
		}
		if err := c.footing(&sites[i].box, allowed); err != nil {
			return err
		}
	}
	return nil
}

// roomAt checks that every site is in memory, and in a chunk with room.
func (c *Call) roomAt(sites []site, leaving []ecs.Entity) (err error) {
	arriving := map[components.Chunk]int{}
	for i := range sites {
		err = graver(err, c.Need(sites[i].area(), c.LoadLimiter))
		arriving[sites[i].chunk]++
	}
	if err != nil {
		return err
	}
	for _, e := range leaving {
		if chunk, _ := c.Grid.ChunkOf(e); c.TakesRoom(e) {
			arriving[chunk]--
		}
	}
	for i := range sites {
		chunk := sites[i].chunk
		more := arriving[chunk]
		delete(arriving, chunk) // so that each chunk is counted once
		if more > 0 && more+c.earlier.filled[chunk] > c.Room(chunk) {
			return wire.Refuse(wire.OverLimit, "Chunk (%d, %d) would hold more than MaxEntitiesPerChunk (%d).", chunk.X, chunk.Z,
				c.Config.Limits.MaxEntitiesPerChunk)
		}
	}
	return nil
}

const (
	// maxFindings bounds what is said of a large composite.
	maxFindings = 32
	// maxOverlapWork bounds the search for what a building overlaps, and boxLooks is what trying one thing counts as.
	maxOverlapWork = 2 * time.Millisecond
	boxLooks       = 8
)

// The codes of the findings that levelling would mend.
const unevenGround, barredEntrance = "uneven_ground", "entrance"

// overlapped yields the id and the name of each thing that a site overlaps, until it is hurried. One that is only
// rehearsed has no id.
func (c *Call) overlapped(s *site, leaving []ecs.Entity, hurried func() bool) iter.Seq2[components.EntityID, string] {
	return func(yield func(components.EntityID, string) bool) {
		if hurried() {
			return
		}
		for id := range c.Ground.Near(s.box.Footprint()) {
			other, _ := c.Lookup(id)
			box := c.Box(other)
			c.Spend(boxLooks)
			if box.Overlaps(&s.box) && !slices.Contains(leaving, other) && !yield(id, c.name(other)) || hurried() {
				return
			}
		}
		c.Spend(len(c.earlier.sites))
		for i := range c.earlier.sites {
			other := &c.earlier.sites[i]
			if other.blocks() && other.box.Overlaps(&s.box) && !yield(components.EntityID{}, other.name) {
				return
			}
		}
	}
}

// blocks reports whether what is built on a site would be an obstacle.
func (s *site) blocks() bool {
	return s.Design.Components.Movement == nil && s.Design.Model().Shape != nil
}

// survey says what a builder may want to know of sites that are in memory. It refuses nothing.
// leaving is the things that are moving to the sites, if they are not new.
func (c *Call) survey(sites []site, spared []wild.Thing, leaving []ecs.Entity) []wire.Finding {
	findings, began := []wire.Finding{}, c.Work()
	// Among piles of things it stops looking for overlaps, since nothing hangs on them.
	hurried := func() bool { return c.Work()-began > maxOverlapWork }
	for _, t := range spared {
		findings = append(findings, wire.Finding{
			Severity: components.RouteWarning, Code: "overlap", At: t.At, Entity: t.ID,
			Message: components.Quote(t.Name()) + " stays in the way: clearing it needs Destroy on the claim.",
		})
	}
	for i := 0; i < len(sites) && len(findings) < maxFindings; i++ {
		s := &sites[i]
		note := func(severity components.RouteSeverity, code string, other components.EntityID, what string) {
			findings = append(findings, wire.Finding{
				Severity: severity, Code: code, At: s.where.Position, Entity: other,
				Message: components.Quote(s.Design.Name) + " " + what + ".",
			})
		}
		if why := c.barred(s); why != "" {
			note(components.RouteWarning, barredEntrance, components.EntityID{}, why)
		}
		for id, name := range c.overlapped(s, leaving, hurried) {
			if note(components.RouteWarning, "overlap", id, "overlaps "+name); len(findings) >= maxFindings {
				break
			}
		}
		lowest := c.Terrain.HeightAt(s.where.Position.X, s.where.Position.Z)
		highest := lowest
		for _, corner := range s.box.Corners(geom.Between(s.box.Min, s.box.Max)) {
			height := c.Terrain.HeightAt(corner.X, corner.Z)
			lowest, highest = min(lowest, height), max(highest, height)
		}
		if lowest < 0 {
			note(components.RouteWarning, "water", components.EntityID{}, "stands in or over water")
		}
		if highest-lowest > geom.StepHeight && !s.Design.Model().Draped {
			note(components.RouteNote, unevenGround, components.EntityID{}, "stands on ground that rises by more than a step")
		}
	}
	return findings[:min(len(findings), maxFindings)]
}
