package mcp

import (
	"cmp"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// The two removals, each of which a refusal of the other points to.
const (
	demolish     = "world_demolish"
	clearNatural = "world_clear_natural"
)

func buildTools() []tool {
	return []tool{
		define("world_build", "Build", adds,
			"Builds a design, from any distance. At yaw 0 it faces +z, at 90 +x. The land must be unclaimed, or "+
				"where you may build. Trees and rocks under "+
				"it are cleared. "+
				"Overlap, water and slopes are reported and not refused, so try dryRun first. For several at once give "+
				"placements: each succeeds or fails on its own.",
			`{"designId":"7468726f-6e67-8000-8000-000000000006","x":80,"z":-16,"yaw":90}`, build),
		define("world_place", "Move a built thing", destroys,
			"Moves or turns a built thing. All its pieces, items and scripts go with it.",
			`{"entityId":"`+exampleID+`","x":84,"z":-16,"yaw":180}`, placeAnew),
		define(demolish, "Demolish", destroys,
			"Takes down a built thing. Every piece of its composite and its files go too. Its items go to its owner. "+
				"For a tree, rock, bush or spring use "+clearNatural+".",
			"", func(c *call, in *removalArguments) (answer, error) {
				return c.remove(&wire.DemolishEntity{Entity: in.EntityID, DiscardItems: in.DiscardItems}, in.EntityID)
			}),
		define(clearNatural, "Fell or clear", destroys,
			"Removes a tree, rock, bush or spring. From within 8 m it gives you wood or stone.",
			"", func(c *call, in *removalArguments) (answer, error) {
				return c.remove(&wire.RemoveNatural{Entity: in.EntityID, DiscardItems: in.DiscardItems}, in.EntityID)
			}),
		plantTool(),
	}
}

// exampleID stands for a thing in the examples.
const exampleID = "0b5e1c52-7d3a-4f09-9c41-2a6f8e13d7b0"

// siting is what a placement may say for itself, or take from the call.
type siting struct {
	DesignID components.BlueprintID `json:"designId" about:"From world_list_designs or world_create_design."`
	Yaw      *float64               `json:"yaw" about:"Degrees about y. At 0 it faces +z, at 90 +x."`
	Name     string                 `json:"name" about:"If not the design's."`
}

type placement struct {
	siting
	position
}

type buildArguments struct {
	siting
	somewhere
	DryRun     bool        `json:"dryRun" about:"Make every check, and build nothing."`
	Group      string      `json:"group" about:"A group of yours, to build it for. On its land that is so anyway."`
	Placements []placement `json:"placements" range:"1..64" about:"In place of x and z. One with no designId, yaw or name takes the call's."`
}

func (in *buildArguments) spawn(own siting, at *wire.Place) *wire.SpawnBlueprint {
	return &wire.SpawnBlueprint{
		BlueprintID: cmp.Or(own.DesignID, in.DesignID), At: at, Yaw: *cmp.Or(own.Yaw, in.Yaw, new(0.0)),
		Name: cmp.Or(own.Name, in.Name), DryRun: in.DryRun, Group: in.Group,
	}
}

// piece is one of the things of a composite.
type piece struct {
	EntityID components.EntityID `json:"entityId"`
	Name     string              `json:"name"`
	Tag      string              `json:"tag,omitzero"`
}

func build(c *call, in *buildArguments) (answer, error) {
	at, err := in.place()
	switch {
	case err != nil:
		return answer{}, err
	case (at == nil) == (len(in.Placements) == 0):
		return answer{}, invalid("Give x and z, or else placements.")
	case at == nil:
		return buildMany(c, in), nil
	case in.DesignID.IsZero():
		return answer{}, invalid("designId is missing. world_list_designs gives the ids.")
	}
	result, err := c.act(in.spawn(siting{}, at))
	if err != nil {
		return answer{}, err
	}
	var thing components.Entity
	var pieces []piece
	if !in.DryRun {
		thing = entityIn(&result)
		pieces = c.piecesOf(&thing)
	}
	found := len(result.Findings)
	return c.fit(found+len(pieces), 0, func(n int) answer {
		a := tell(object{"dryRun": true}, "It can be built there. Nothing was built.")
		if !in.DryRun {
			a = standing("Built", &thing)
		}
		a.cleared(result.Cleared)
		a.note(result.Findings[:min(n, found)])
		a.offerLevelling(result.Levelling)
		if shown := pieces[:max(0, n-found)]; len(shown) > 0 {
			a.data["pieces"] = shown
			a.sayPieces(shown)
		}
		a.leftOut(found+len(pieces)-n, "world_look there shows what stands.")
		return a
	}), nil
}

func (a *answer) sayPieces(pieces []piece) {
	for _, p := range pieces {
		a.add("- piece %v %s, tagged %s", p.EntityID, quote(p.Name), quote(p.Tag))
	}
}

func standing(done string, thing *components.Entity) answer {
	where := thing.Components.Transform
	return tell(object{"entityId": thing.ID, "name": thing.Name, "position": pointOf(where.Position), "yaw": where.Yaw},
		"%s %s at %v, y %v, yaw %v. Its entityId is %v.", done, quote(thing.Name), pointOf(where.Position),
		centimetres(where.Position.Y), where.Yaw, thing.ID)
}

func (a *answer) cleared(count int) {
	if count > 0 {
		a.data["cleared"] = count
		a.add("Natural objects that give way to it: %d.", count)
	}
}

// piecesOf names the other things of a composite, which are made in the order of its design's pieces.
func (c *call) piecesOf(root *components.Entity) (pieces []piece) {
	planned := c.loop.World.Designs.Pieces(root.BlueprintID)
	// unless it has gone again since
	if group := root.Components.Group; group != nil && len(planned) == 1+len(group.Pieces) {
		for i, id := range group.Pieces {
			pieces = append(pieces, piece{id, planned[i+1].Design.Name, planned[i+1].Tag})
		}
	}
	return pieces
}

type placeArguments struct {
	subject
	position
	Yaw *float64 `json:"yaw" about:"Degrees about y. Left out, it stays as it is."`
}

func placeAnew(c *call, in *placeArguments) (answer, error) {
	result, err := c.act(&wire.PlaceEntity{Entity: in.EntityID, At: in.place(), Yaw: in.Yaw})
	if err != nil {
		return answer{}, err
	}
	a := standing("Placed", new(entityIn(&result)))
	a.cleared(result.Cleared)
	a.offerLevelling(result.Levelling)
	return a, nil
}

type discarding struct {
	DiscardItems bool `json:"discardItems" about:"Go on even if its items do not all fit in the inventory. The rest are lost."`
}

type removalArguments struct {
	subject
	discarding
}

func (c *call) remove(asked wire.Action, id components.EntityID) (answer, error) {
	result, err := c.act(asked)
	a := tell(object{"removed": id}, "It is gone.")
	a.spoils(&result)
	return a, err
}

// spoils says what an action gave the caller, and what it lost.
func (a *answer) spoils(result *wire.Result) {
	if len(result.Gained) > 0 {
		a.data["gained"] = result.Gained
		a.add("You gained %s.", counted(result.Gained))
	}
	if len(result.Discarded) > 0 {
		a.data["discarded"] = result.Discarded
		a.add("Lost: %s.", counted(result.Discarded))
	}
}
