package action

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs/grid"
	"github.com/throng/throng/internal/history"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func refuseClaim(why components.ClaimRefusal, code wire.Code, format string, figures ...any) error {
	refusal := wire.Refuse(code, format, figures...)
	refusal.ClaimRefusal = why
	return refusal
}

// ChunksAbout returns the square of chunks within a radius of the one that holds a place. A square that no world would
// give, or a place that none holds, is cut down to one that is still refused.
func ChunksAbout(at *wire.Place, radiusChunks, chunkMeters float64) (chunks []components.Chunk) {
	const widest, furthest = 128, 1e8
	within := func(meters float64) float64 { return min(max(meters, -furthest), furthest) }
	middle, radius := grid.ChunkAt(within(at.X), within(at.Z), chunkMeters), int32(min(max(radiusChunks, 0), widest))
	for z := -radius; z <= radius; z++ {
		for x := -radius; x <= radius; x++ {
			chunks = append(chunks, components.Chunk{X: middle.X + x, Z: middle.Z + z})
		}
	}
	return chunks
}

func prepareClaim(w *world.World, r *wire.ClaimLand) (Action, error) {
	chunks := slices.Compact(slices.SortedFunc(slices.Values(r.Chunks), func(a, b components.Chunk) int {
		return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X))
	}))
	switch limit := w.Config.Limits.MaxChunksPerClaim; {
	case len(chunks) == 0:
		return nil, refuseClaim(components.ClaimEmpty, wire.Invalid,
			`Chunks is empty: name at least one, such as {"X": 3, "Z": -5}.`)
	case len(chunks) > limit:
		return nil, refuseClaim(components.ClaimTooLarge, wire.OverLimit,
			"A claim of %d chunks is over MaxChunksPerClaim (%d).", len(chunks), limit)
	}
	for _, chunk := range chunks {
		if !w.Bounds().Touches(w.ChunkRect(chunk).Grown(-0.001)) {
			return nil, refuseClaim(components.ClaimOutOfBounds, wire.OutOfBounds, "%v",
				outside(w, fmt.Sprintf("Chunk (%d, %d)", chunk.X, chunk.Z)))
		}
	}
	return func(c *Call) (Change, error) {
		change, err := claim(c, chunks, r.Group)
		if r.DryRun {
			return nothing, err
		}
		return change, err
	}, nil
}

// roomForLand is the rule of MaxClaimedChunksPerPlayer.
func (c *Call) roomForLand(player components.PlayerID, more int) error {
	held, limit := c.Claims.ChunksHeld(player), c.Config.Limits.MaxClaimedChunksPerPlayer
	if held+more <= limit {
		return nil
	}
	who := "You hold"
	if player != c.actor.Player {
		who = "The group's owner holds"
	}
	return refuseClaim(components.ClaimLimitReached, wire.OverLimit,
		"%s %d chunks, and %d more would be over MaxClaimedChunksPerPlayer (%d).", who, held, more, limit)
}

func claim(c *Call, chunks []components.Chunk, group string) (Change, error) {
	owner, err := c.onBehalf(group, components.RoleAdmin)
	if err != nil {
		return nil, err
	}
	for _, chunk := range chunks {
		if held := c.Claims.At(chunk); held != nil {
			return nil, refuseClaim(components.ClaimAlreadyClaimed, wire.Conflict, "Chunk (%d, %d) is already %s.", chunk.X,
				chunk.Z, c.whose(held.Owner))
		}
	}
	if err := c.roomForLand(c.OwningPlayer(owner), len(chunks)); err != nil {
		return nil, err
	}
	for _, chunk := range chunks {
		err = graver(err, c.Need(c.ChunkRect(chunk), c.LoadLimiter))
	}
	if err == nil {
		err = c.unoccupied(chunks)
	}
	return func(result *wire.Result) {
		held := &world.Claim{
			ID: c.NewGUID(), Owner: owner, Chunks: chunks,
			Ownership: components.Ownership{Public: components.PermitUse},
		}
		c.PutClaim(held)
		result.Claim = c.Describe(held)
		c.record(c.aboutClaim(components.EventLandClaimed, held), "claimed %s", countChunks(held))
	}, err
}

// unoccupied refuses land that a stranger's building stands on or overhangs, since a claim could shut its owner out.
func (c *Call) unoccupied(chunks []components.Chunk) error {
	wanted, searched := map[components.Chunk]bool{}, map[components.Chunk]bool{}
	for _, chunk := range chunks {
		wanted[chunk] = true
	}
	for _, chunk := range chunks {
		for near := range c.Chunks(c.ChunkRect(chunk).Grown(c.OverhangMeters())) {
			if searched[near] {
				continue
			}
			searched[near] = true
			for _, e := range c.Grid.Still(near) {
				who := c.Identities.Get(e)
				if c.actor.Holds(c.Party(who.Owner)) {
					continue
				}
				box := c.Box(e)
				err := c.footing(&box, func(under components.Chunk) error {
					if !wanted[under] {
						return nil
					}
					return refuseClaim(components.ClaimOccupied, wire.Conflict, "%s, which belongs to %s, stands on chunk (%d, %d).",
						c.name(e), c.NameOf(who.Owner), under.X, under.Z)
				})
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func release(c *Call, r *wire.ReleaseLand) (Change, error) {
	held, err := c.ownClaim(r.At)
	return func(*wire.Result) {
		c.ReleaseClaim(held)
		c.record(c.aboutClaim(components.EventLandReleased, held), "released %s", countChunks(held))
	}, err
}

// holds reports whether a chunk is on a claim of the caller's.
func (c *Call) holds(chunk components.Chunk) bool {
	held := c.Claims.At(chunk)
	return held != nil && c.actor.Holds(c.Party(held.Owner))
}

// ownClaim returns the claim that covers a place, if it is the caller's.
func (c *Call) ownClaim(place *wire.Place) (*world.Claim, error) {
	at, err := Locate(c.World, "At", place)
	if err != nil {
		return nil, err
	}
	chunk := c.Grid.ChunkAt(at.X, at.Z)
	switch held := c.Claims.At(chunk); {
	case held == nil:
		return nil, wire.Refuse(wire.NotFound, "At is in chunk (%d, %d), which nobody has claimed.", chunk.X, chunk.Z)
	case !c.holds(chunk):
		return nil, wire.Refuse(wire.Forbidden, "At must be on a claim of your own, and chunk (%d, %d) is %s.", chunk.X,
			chunk.Z, c.whose(held.Owner))
	default:
		return held, nil
	}
}

func (c *Call) aboutClaim(kind components.WorldEventKind, held *world.Claim) history.Event {
	area := c.ChunkRect(held.Chunks[0])
	at := components.Vec3{X: (area.MinX + area.MaxX) / 2, Z: (area.MinZ + area.MaxZ) / 2}
	at.Y = c.Terrain.HeightAt(at.X, at.Z)
	return history.Event{Kind: kind, Subject: held.ID.String(), Position: components.Some(at.Rounded())}
}

func countChunks(held *world.Claim) string {
	if len(held.Chunks) == 1 {
		return "a chunk"
	}
	return fmt.Sprintf("%d chunks", len(held.Chunks))
}
