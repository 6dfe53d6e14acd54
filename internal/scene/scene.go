// Package scene makes a glTF file or a picture of a piece of a world: its ground, water, natural objects and built
// things. It works from an excerpt or a vista, and touches neither the world nor its store.
package scene

import (
	"cmp"
	"context"
	"fmt"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/gltf"
	"github.com/throng/throng/internal/world"
)

var limits = gltf.Limits{Name: "MaxSceneBytes", MaxBytes: 256 << 20, MaxDrawings: 1024}

// Export returns the file. The middle of the site is over its origin, and heights are the world's, with the sea at 0.
func Export(ctx context.Context, excerpt *world.Excerpt) ([]byte, error) {
	f, site := gltf.New(limits), excerpt.Site
	land := newLand(site, excerpt.Ground(), 1)
	middle := components.Vec3{X: site.X, Z: site.Z}
	groundAt := func(x, z float64) float64 { return land.terrain.HeightAt(x+site.X, z+site.Z) }
	root := gltf.Node{Name: fmt.Sprintf("World at %v, %v", site.X, site.Z), Children: land.addTo(f)}
	natural, built, nature := gltf.Node{Name: "Nature"}, gltf.Node{Name: "Built"}, newNature(f)
	for _, e := range excerpt.Natural {
		n := nature.node(e)
		n.At = n.At.Sub(middle)
		natural.Children = append(natural.Children, f.Node(n))
	}
	for _, e := range excerpt.Built {
		if err := cmp.Or(f.Err(), context.Cause(ctx)); err != nil {
			return nil, err
		}
		n := f.Thing(gltf.Thing{
			Design: excerpt.Designs[e.Design], At: e.Transform.Position.Sub(middle), YawDegrees: e.Transform.Yaw,
			States: e.States, Ground: groundAt,
		})
		n.Name, n.Tag = e.Name, e.Tag
		built.Children = append(built.Children, f.Node(n))
	}
	for _, group := range []gltf.Node{natural, built} {
		if len(group.Children) > 0 {
			root.Children = append(root.Children, f.Node(group))
		}
	}
	return f.Encode(f.Node(root))
}
