package mcp

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

type plantArguments struct {
	X       float64                    `json:"x" is:"needed" about:"Metres."`
	Z       float64                    `json:"z" is:"needed" about:"Metres."`
	Species member[components.Species] `json:"species" about:"Oak if left out. A Bush bears berries."`
}

func plantTool() tool {
	return define("world_plant", "Plant", adds,
		"Plants on your land. A tree or bush needs a claim on which you may build, and a little room. A tree is grown "+
			"in a day, and a bush in 10 minutes. world_undo takes it back.",
		`{"x":80,"z":-16,"species":"Birch"}`, func(c *call, in *plantArguments) (answer, error) {
			result, err := c.act(&wire.Plant{At: &wire.Place{X: in.X, Z: in.Z}, Species: in.Species.value})
			if err != nil {
				return answer{}, err
			}
			return standing("Planted", new(entityIn(&result))), nil
		})
}
