package mcp

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/earthwork"
	"github.com/throng/throng/internal/wire"
)

func shapingTool() tool {
	return define("world_shape_terrain", "Shape the ground", destroys,
		"Shapes claimed ground; height is a level, or how far. It needs the modify permission there. Banks that can be "+
			"walked on are added outside the circle. Ground stays put at the claim's border and under what is built. "+
			"world_undo takes it back.",
		`{"x":80,"z":-16,"radius":6,"mode":"level"}`, shapeTerrain)
}

type shapingArguments struct {
	X      float64                        `json:"x" is:"needed"`
	Z      float64                        `json:"z" is:"needed"`
	Radius float64                        `json:"radius" is:"needed" about:"Metres, up to a chunk's size."`
	Mode   member[components.TerrainMode] `json:"mode" is:"needed"`
	Height *float64                       `json:"height" about:"For level, above the sea; as at x and z if left out. For raise and lower, how far; 0.5 if left out."`
	DryRun bool                           `json:"dryRun" about:"Make every check, and move nothing."`
}

func shapeTerrain(c *call, in *shapingArguments) (answer, error) {
	result, err := c.act(&wire.ShapeTerrain{
		At: &wire.Place{X: in.X, Z: in.Z}, RadiusMeters: in.Radius, Mode: &in.Mode.value, Height: in.Height,
		DryRun: in.DryRun,
	})
	if err != nil {
		return answer{}, err
	}
	shaped := result.Shaped
	a := tell(object{"points": shaped.Points, "held": shaped.Held, "dryRun": in.DryRun},
		"Points of the ground that would move: %d. Nothing was changed.", shaped.Points)
	if !in.DryRun {
		at, _ := action.Locate(c.loop.World, "", &wire.Place{X: in.X, Z: in.Z}) // the action has checked it
		a.data["height"] = centimetres(at.Y)
		a.lines[0] = say("Points of the ground that moved: %d. The middle is now at y %v.", shaped.Points, centimetres(at.Y))
	}
	if shaped.Held > 0 {
		a.next = say("%d could not go so far. Ground is held by the claim's border, what is built, the steepness of its "+
			"banks and wading depth, and stays within %d m of its natural height.", shaped.Held, earthwork.MaxMeters)
	}
	return a, nil
}

// offerLevelling says how to even out a building's site, if that is called for.
func (a *answer) offerLevelling(l *wire.Levelling) {
	if l != nil {
		arguments := object{"x": l.At.X, "z": l.At.Z, "radius": l.RadiusMeters, "mode": "level", "height": l.Height}
		a.data["levelling"], a.next = arguments,
			say("To level its site, call world_shape_terrain with %s.", encode(arguments))
	}
}
