package mcp

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
)

func landTools() []tool {
	return []tool{
		define("world_claim_land", "Claim land", adds,
			"Claims the chunk at x and z; radius is in chunks. Or it claims the chunks listed: all of them or none. "+
				"Others may then walk there but not build. world_look names free land.",
			`{"x":80,"z":-16}`, claimLand),
		define("world_release_land", "Give up land", destroys,
			"Gives up the whole claim at x and z. What stands there stays, and anybody may then build there.",
			`{"x":80,"z":-16}`, releaseLand),
		define("world_return_entity", "Clear your land", destroys,
			"Moves somebody else's thing off your claim. It goes to the nearest free land. Its owner keeps it, with all that "+
				"it holds, and is told where it is.",
			`{"entityId":"`+exampleID+`"}`, returnEntity),
		shapingTool(),
		define("world_set_access", "Share or close", destroys,
			"Sets who may do what with a thing or claim. With to, it adds to "+
				"what that one may do, or with revoke takes from it. "+
				"With no to, it replaces what everybody may do.",
			`{"x":80,"z":-16,"to":"bob","permissions":["build","use"]}`, setAccess),
	}
}

// claim is land that somebody holds. Its chunks lie between From and To, and may not fill that.
type claim struct {
	Owner     components.OwnerID `json:"owner"`
	OwnerName string             `json:"ownerName"`
	Chunks    int                `json:"chunkCount"`
	From      spot               `json:"from"`
	To        spot               `json:"to"`
	Public    []string           `json:"public"`
	Grants    []grant            `json:"grants,omitempty"`
}

type grant struct {
	To          components.OwnerID `json:"to"`
	Name        string             `json:"name"`
	Permissions []string           `json:"permissions"`
}

func (c *call) claimOf(held *wire.Claim, names map[components.OwnerID]string) claim {
	area := c.loop.World.ChunkRect(held.Chunks[0])
	for _, chunk := range held.Chunks {
		area = area.Union(c.loop.World.ChunkRect(chunk))
	}
	told := claim{
		Owner: held.Owner, OwnerName: held.OwnerName, Chunks: len(held.Chunks), Public: permissionNames(held.Public),
		From: spot{area.MinX, area.MinZ}, To: spot{centimetres(area.MaxX), centimetres(area.MaxZ)},
	}
	for _, g := range held.Grants {
		told.Grants = append(told.Grants, grant{g.To, names[g.To], permissionNames(g.Permissions)})
	}
	return told
}

func (held claim) String() string {
	return say("x %v to %v, z %v to %v; chunks: %d; everybody may: %s", held.From.X, held.To.X, held.From.Z, held.To.Z,
		held.Chunks, listed(held.Public))
}

func whose(held *claim) string {
	switch {
	case held == nil:
		return "unclaimed"
	case held.Owner.IsWorld():
		return say("the common, where nobody builds (%v)", *held)
	}
	return say("claimed by %s (%v)", called(held.Owner, held.OwnerName), *held)
}

// aboutClaim adds the claim in a result to an answer, with as many of its grants as fit.
func (c *call) aboutClaim(result *wire.Result, full bool, opening func() answer) answer {
	held := c.claimOf(result.Claim, result.Names)
	return c.fit(len(held.Grants), allIf(full), func(n int) answer {
		a, shown := opening(), held
		shown.Grants, a.data["claim"], a.foreign = held.Grants[:n], &shown, held.Owner.Kind == components.OwnerAgent
		a.add("The land is %s.", whose(&held))
		for _, g := range shown.Grants {
			a.add("- %s may also: %s", called(g.To, g.Name), listed(g.Permissions))
		}
		a.leftOut(len(held.Grants)-n, "world_inspect with full lists every grant.")
		return a
	})
}

type claimArguments struct {
	somewhere
	Radius int `json:"radius" range:"0..128" about:"In chunks, not metres: 0 is one chunk, 1 is 3 by 3."`
	Chunks []struct {
		X int32 `json:"x" is:"needed"`
		Z int32 `json:"z" is:"needed"`
	} `json:"chunks" about:"In place of x and z: chunk coordinates, which are metres divided by the chunk's size, rounded down."`
	Group string `json:"group" about:"A group of players that you run, to claim it for."`
}

func claimLand(c *call, in *claimArguments) (answer, error) {
	asked := &wire.ClaimLand{Group: in.Group}
	switch place, err := in.place(); {
	case err != nil:
		return answer{}, err
	case (place == nil) == (in.Chunks == nil) || place == nil && in.Radius != 0:
		return answer{}, invalid("Give x and z, with a radius if you like, or else chunks.")
	case place != nil:
		asked.Chunks = action.ChunksAbout(place, float64(in.Radius), float64(c.config.World.ChunkSizeMeters))
	}
	for _, chunk := range in.Chunks {
		asked.Chunks = append(asked.Chunks, components.Chunk(chunk))
	}
	result, err := c.act(asked)
	if err != nil {
		return answer{}, err
	}
	return c.aboutClaim(&result, false, func() answer {
		return tell(object{"claimId": result.Claim.ID},
			"It is claimed.").then("Build there with world_build, from any distance. world_return_home jumps there.")
	}), nil
}

func releaseLand(c *call, in *position) (answer, error) {
	_, err := c.act(&wire.ReleaseLand{At: in.place()})
	return tell(object{"released": true}, "The claim is released."), err
}

type returnArguments struct {
	EntityID components.EntityID `json:"entityId" is:"needed" about:"From world_look."`
}

func returnEntity(c *call, in *returnArguments) (answer, error) {
	result, err := c.act(&wire.ReturnEntity{Entity: in.EntityID})
	if err != nil {
		return answer{}, err
	}
	thing := entityIn(&result)
	at := pointOf(thing.Components.Transform.Position)
	return tell(object{"entityId": thing.ID, "position": at}, "It is off your land, at %v.", at), nil
}
