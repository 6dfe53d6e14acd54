package geom

import (
	"iter"
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/terrain"
)

var (
	landlord = components.PlayerOwner(components.PlayerID{1})
	stranger = components.PlayerOwner(components.PlayerID{2})
)

// scene is a Ground, with a plain record of all that it has been told. It is its own Land.
type scene struct {
	*Ground
	landscape    *terrain.Terrain
	size, radius float64
	obstacles    []Obstacle
	standing     []*Standing
	lazy         bool // it tells the ground of solids through lazy shapes
	built        byte
	sculpted     bool
	unknown      map[components.Chunk]bool
	claims       map[components.Chunk]components.ClaimID // closed to all but the landlord
	patches      map[components.Chunk]*terrain.Patch
}

func newScene(kind terrain.Kind, seed int64, chunkSize int, radius float64) *scene {
	s := &scene{
		landscape: terrain.New(kind, seed, chunkSize), size: float64(chunkSize), radius: radius,
		unknown: map[components.Chunk]bool{}, claims: map[components.Chunk]components.ClaimID{},
		patches: map[components.Chunk]*terrain.Patch{},
	}
	s.Ground = NewGround(s.landscape, s, s.size, radius)
	return s
}

// level is ground at 1 m that ends 100 m from the origin.
func level() *scene { return newScene(terrain.Flat, 0, 32, 100) }

func (s *scene) Wild(components.Chunk) iter.Seq[Obstacle] { return slices.Values([]Obstacle{}) }

func (s *scene) Known(c components.Chunk) bool  { return !s.unknown[c] }
func (s *scene) Fenced(c components.Chunk) bool { return !s.claims[c].IsZero() }

func (s *scene) Barrier(c components.Chunk, who components.OwnerID) components.ClaimID {
	if who == landlord {
		return components.ClaimID{}
	}
	return s.claims[c]
}

// build numbers its obstacles from 1.
func (s *scene) build(at Vec3, yaw float64, solids ...Solid) *Standing {
	s.built++
	o := Obstacle{Pose: NewPose(at, yaw), Shape: NewShape(solids), Entity: components.EntityID{s.built}}
	s.obstacles = append(s.obstacles, o)
	if s.lazy {
		o.Shape = lazily(solids)
	}
	s.standing = append(s.standing, s.Add(o))
	return s.standing[len(s.standing)-1]
}

// lazily returns a lazy shape with a part for each solid.
func lazily(solids []Solid) *Shape {
	return NewLazyShape(NewShape(solids).Extent, len(solids), func() (parts []Part) {
		for _, solid := range solids {
			parts = append(parts, Part{solid.Extent, 1, func() ([]Extent, func(int) Solid) {
				return []Extent{solid.Extent}, func(int) Solid { return solid }
			}})
		}
		return parts
	})
}

// sculpt gives a chunk that nothing has walked on heights of the test's choosing.
func (s *scene) sculpt(chunk components.Chunk, height func(x, z float64) float64) {
	patch := new(terrain.Patch)
	for i := range patch.HeightsMm {
		x := (float64(chunk.X) + float64(i%terrain.Points)/(terrain.Points-1)) * s.size
		z := (float64(chunk.Z) + float64(i/terrain.Points)/(terrain.Points-1)) * s.size
		patch.HeightsMm[i] = int32(math.Round(height(x, z) * 1000))
	}
	s.patches[chunk], s.sculpted = patch, true
	s.Adopt(chunk, patch)
}

// convex returns the solid around some points. Any three that have the rest on one side make a face.
func convex(points ...Vec3) Solid {
	var normals []Vec3
	for i, a := range points {
		for j, b := range points[:i] {
			for _, c := range points[:j] {
				n, least, most := b.Sub(a).Cross(c.Sub(a)), 0.0, 0.0
				for _, p := range points {
					least, most = min(least, n.Dot(p.Sub(a))), max(most, n.Dot(p.Sub(a)))
				}
				if most < 1e-9 {
					normals = append(normals, n)
				} else if least > -1e-9 {
					normals = append(normals, n.Times(-1))
				}
			}
		}
	}
	return NewSolid(points, normals)
}

func corners(x0, x1, y0, y1, z0, z1 float64) (points []Vec3) {
	for i := range 8 {
		points = append(points, Vec3{X: [2]float64{x0, x1}[i&1], Y: [2]float64{y0, y1}[i>>1&1], Z: [2]float64{z0, z1}[i>>2]})
	}
	return points
}

// block lies across the X axis, 4 m wide.
func block(x0, x1, y0, y1 float64) Solid { return convex(corners(x0, x1, y0, y1, -2, 2)...) }

// wedge rises from nothing at x0 to a height at x1.
func wedge(x0, x1, height float64) Solid {
	return convex(append(corners(x0, x1, 0, 0, -2, 2), Vec3{X: x1, Y: height, Z: -2}, Vec3{X: x1, Y: height, Z: 2})...)
}

func pyramid(x, half, height float64) Solid {
	return convex(append(corners(x-half, x+half, 0, 0, -half, half), Vec3{X: x, Y: height})...)
}
