package scene

import (
	_ "embed"
	"sync"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
)

// looksJSON is what only the browser client decides. It is written from the client's source by make generate.
//
//go:embed looks.json
var looksJSON []byte

type clientLooks struct {
	Biomes   []components.PartColour  // by number
	Naturals map[string][]naturalPart // by visual key
}

// naturalPart is in its object's frame.
type naturalPart struct {
	ID                        string `json:"Id"`
	Shape                     string // a primitive's name, or Lump
	Material                  components.AssetMaterial
	Colour                    components.PartColour
	Position, Rotation, Scale components.Vec3
	Path                      []components.Vec3
	Fruit                     bool // it shows only on what is fully grown
}

var looks = sync.OnceValue(func() (all clientLooks) {
	if err := codec.Decode(looksJSON, &all); err != nil {
		panic(err)
	}
	return all
})

func rgb(c components.PartColour) components.Vec3 { return components.Vec3{X: c.R, Y: c.G, Z: c.B} }
