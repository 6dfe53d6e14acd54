package action

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/wire"
)

const (
	// MaxReturnChunks is how far away a thing that is returned may be put.
	MaxReturnChunks = 128
	// returnChoices is how many places with room are looked at for one that is dry and clear.
	returnChoices = 16
	// placesPerAction is how many pieces tried at a place cost one more action.
	placesPerAction = 256
)

// mayReturn refuses unless a thing is a stranger's, and covers some land of the caller's.
func (c *Call) mayReturn(e ecs.Entity) error {
	box, owner := c.Box(e), c.Identities.Get(e).Owner
	intrudes := false
	_ = c.footing(&box, func(chunk components.Chunk) error {
		intrudes = intrudes || c.holds(chunk)
		return nil
	})
	switch {
	case !intrudes:
		return wire.Refuse(wire.Forbidden, "%s is not on a claim of yours.", c.name(e))
	case c.OwningPlayer(owner) == c.actor.Player:
		return wire.Refuse(wire.Invalid, "%s is your own: move it, or take it down.", c.name(e))
	case c.isBody(e) && owner.Kind == components.OwnerPlayer:
		return wire.Refuse(wire.Forbidden, "A player's body is never returned.")
	}
	return nil
}

// returnThing moves a stranger's thing off the caller's land. It keeps its id, items, files, access and processes.
func returnThing(c *Call, r *wire.ReturnEntity) (Change, error) {
	e, err := c.thing("Entity", r.Entity, components.PermitNone)
	if err == nil {
		err = c.mayReturn(e)
	}
	if err != nil {
		return nil, err
	}
	// A walker goes alone, or one stray villager would let a neighbour move the whole village.
	pieces := []ecs.Entity{e}
	if !c.Movements.Has(e) {
		if pieces, err = c.composite(r.Entity, components.PermitNone); err != nil {
			return nil, err
		}
	}
	sites, err := c.freeLandFor(pieces)
	c.Surcharge += len(pieces) - 1
	return func(result *wire.Result) {
		for i, piece := range pieces {
			c.Relocate(piece, sites[i].where)
		}
		root := pieces[0]
		owner, at := c.Identities.Get(root).Owner, c.Position(root)
		result.Entity = c.describe(root)
		c.record(c.about(components.EventEntityReturned, root), "returned %s to %s", c.name(root), c.NameOf(owner))
		c.Tell(c.OwningPlayer(owner), fmt.Sprintf("%s moved your %s off their land. It is at X %.0f, Z %.0f.",
			c.NameOf(c.actor.OwnerID), c.name(root), at.X, at.Z))
	}, err
}

var errTaken = errors.New("the land is somebody else's")

// freeLandFor finds sites for some pieces, whole chunks away from where they are, on land that is unclaimed or their
// owner's. It takes the nearest that are dry and clear, or failing that the nearest.
func (c *Call) freeLandFor(pieces []ecs.Entity) (nearest []site, err error) {
	owner, from := c.Party(c.Identities.Get(pieces[0]).Owner), c.Position(pieces[0])
	free := func(chunk components.Chunk) error {
		if held := c.Claims.At(chunk); held != nil && !owner.Holds(c.Party(held.Owner)) {
			return errTaken
		}
		return nil
	}
	choices, tried := 0, 0
	defer func() { c.Surcharge += tried / placesPerAction }()
	for offset := range rings(MaxReturnChunks) {
		at := from.Add(components.Vec3{X: float64(offset.X), Z: float64(offset.Z)}.Times(c.ChunkSize()))
		if !c.Bounds().Holds(at.X, at.Z) || free(c.Grid.ChunkAt(at.X, at.Z)) != nil {
			continue
		}
		at.Y = c.Terrain.HeightAt(at.X, at.Z)
		sites := c.layAgain(pieces, components.Transform{Position: at.Rounded(), Yaw: c.Transforms.Get(pieces[0]).Yaw})
		tried += len(sites)
		if c.onLand(sites, free) != nil {
			continue
		}
		if err := c.roomAt(sites, pieces); refusedAs(err, wire.OverLimit) {
			continue
		} else if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(c.survey(sites, nil, pieces), func(f wire.Finding) bool {
			return f.Severity != components.RouteNote
		}) {
			return sites, nil
		}
		if nearest == nil {
			nearest = sites
		}
		if choices++; choices == returnChoices {
			break
		}
	}
	if nearest == nil {
		return nil, wire.Refuse(wire.Conflict, "There is no free land for %s within MaxReturnChunks (%d).", c.name(pieces[0]),
			MaxReturnChunks)
	}
	return nearest, nil
}

// rings yields the chunks about the origin, a square ring at a time, and in each the middles of its sides first.
func rings(radius int32) iter.Seq[components.Chunk] {
	return func(yield func(components.Chunk) bool) {
		for r := int32(1); r <= radius; r++ {
			for step := range 2 * r {
				along := (step + 1) / 2 * (step%2*2 - 1) // 0, 1, -1, 2, -2 … r
				for _, c := range [...]components.Chunk{{X: r, Z: along}, {X: -along, Z: r}, {X: -r, Z: -along},
					{X: along, Z: -r}} {
					if !yield(c) {
						return
					}
				}
			}
		}
	}
}
