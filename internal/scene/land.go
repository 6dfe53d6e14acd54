package scene

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/gltf"
	"github.com/throng/throng/internal/design/mesh"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/world"
)

const (
	chunkSquares = terrain.Points - 1
	// tileSquares is the side of as much ground as is meshed at once. It keeps indices to 16 bits.
	tileSquares = 192
	seaOpacity  = 0.8
	// deepMeters is the depth from which water is darkest.
	deepMeters = 4
)

// Linear colours, as the browser mixes them.
var (
	cliffColour   = mesh.Vec3{X: 0.27, Y: 0.24, Z: 0.2}
	shallowColour = mesh.Vec3{X: 0.05, Y: 0.42, Z: 0.55}
	deepColour    = mesh.Vec3{X: 0.02, Y: 0.17, Z: 0.38}
)

// land is the terrain's own mesh, over the squares that touch a site.
type land struct {
	site         world.Site
	terrain      *terrain.Terrain
	stride       int // it has every so many of the terrain's points
	squareMeters float64
	patches      map[components.Chunk]*terrain.Patch // of the tile in hand
}

// point is a point of the mesh, counted from the world's origin. A square is named by its lowest corner.
type point struct{ column, row int }

func (p point) plus(columns, rows int) point { return point{p.column + columns, p.row + rows} }

func newLand(site world.Site, ground *terrain.Terrain, stride int) *land {
	return &land{
		site: site, terrain: ground, stride: stride, squareMeters: ground.StepMeters() * float64(stride),
		patches: map[components.Chunk]*terrain.Patch{},
	}
}

// addTo returns the node of the ground, and that of the water if there is any.
func (l *land) addTo(f *gltf.File) (nodes []int) {
	layers := [...]struct {
		name       string
		paint      gltf.Paint
		covers     func(square point) bool
		vertex     func(point) mesh.Vertex
		primitives []gltf.Primitive
	}{
		{name: "Ground", paint: vertexPaint(components.MaterialGrass, 1), covers: l.touches, vertex: l.ground},
		{name: "Water", paint: vertexPaint(components.MaterialWater, seaOpacity), covers: l.isWet, vertex: l.water},
	}
	area := l.site.Square()
	first, last := l.squareAt(area.MinX, area.MinZ), l.squareAt(area.MaxX, area.MaxZ)
	for row := first.row; row <= last.row; row += tileSquares {
		for column := first.column; column <= last.column && f.Err() == nil; column += tileSquares {
			clear(l.patches)
			for i := range layers {
				layer := &layers[i]
				if m := tile(point{column, row}, layer.covers, layer.vertex); len(m.Indices) > 0 {
					layer.primitives = append(layer.primitives,
						gltf.Primitive{Geometry: f.Geometry(m), Material: f.Material(layer.paint)})
				}
			}
		}
	}
	for _, layer := range layers {
		if len(layer.primitives) > 0 {
			nodes = append(nodes, f.Node(gltf.Node{Name: layer.name, Mesh: new(f.Mesh(layer.name, layer.primitives...))}))
		}
	}
	return nodes
}

// tile splits each square as the terrain does, from its lowest corner to its highest.
func tile(corner point, covers func(point) bool, vertex func(point) mesh.Vertex) *mesh.Mesh {
	m, indices := &mesh.Mesh{Coloured: true}, map[point]int{}
	index := func(p point) int {
		if _, made := indices[p]; !made {
			indices[p], m.Vertices = len(m.Vertices), append(m.Vertices, vertex(p))
		}
		return indices[p]
	}
	for i := range tileSquares * tileSquares {
		if square := corner.plus(i%tileSquares, i/tileSquares); covers(square) {
			near, far := index(square), index(square.plus(1, 1))
			m.Triangle(near, index(square.plus(0, 1)), far)
			m.Triangle(near, far, index(square.plus(1, 0)))
		}
	}
	return m
}

func (l *land) squareAt(x, z float64) point {
	return point{int(math.Floor(x / l.squareMeters)), int(math.Floor(z / l.squareMeters))}
}

func (l *land) touches(square point) bool {
	x, z := float64(square.column)*l.squareMeters, float64(square.row)*l.squareMeters
	return l.site.Holds(min(max(l.site.X, x), x+l.squareMeters), min(max(l.site.Z, z), z+l.squareMeters))
}

func (l *land) isWet(p point) bool {
	return l.touches(p) && min(l.height(p), l.height(p.plus(1, 0)), l.height(p.plus(0, 1)), l.height(p.plus(1, 1))) < 0
}

// patchAt returns the patch that has a square, and the square's place in it.
func (l *land) patchAt(p point) (_ *terrain.Patch, column, row int) {
	column, row = p.column&(chunkSquares-1), p.row&(chunkSquares-1)
	chunk := components.Chunk{X: int32((p.column - column) / chunkSquares), Z: int32((p.row - row) / chunkSquares)}
	patch := l.patches[chunk]
	if patch == nil {
		patch = new(terrain.Patch)
		l.terrain.FillCoarse(patch, chunk, l.stride)
		l.patches[chunk] = patch
	}
	return patch, column, row
}

// heightAt is the terrain's HeightAt, for a caller who asks about many places near each other.
func (l *land) heightAt(x, z float64) float64 {
	square := l.squareAt(x, z)
	patch, column, row := l.patchAt(square)
	return patch.Height(x/l.squareMeters-float64(square.column-column), z/l.squareMeters-float64(square.row-row))
}

func (l *land) sample(p point) (heightMeters float64, biome components.BiomeType) {
	patch, column, row := l.patchAt(p)
	return patch.Height(float64(column), float64(row)), patch.Biomes[row*terrain.Points+column]
}

func (l *land) height(p point) float64 {
	meters, _ := l.sample(p)
	return meters
}

func (l *land) place(p point, y float64) mesh.Vec3 {
	return mesh.Vec3{X: float64(p.column)*l.squareMeters - l.site.X, Y: y, Z: float64(p.row)*l.squareMeters - l.site.Z}
}

// ground is bare rock where it is steep, and darker where the sea wets it.
func (l *land) ground(p point) mesh.Vertex {
	height, biome := l.sample(p)
	normal := form.Unit(mesh.Vec3{
		X: l.height(p.plus(-1, 0)) - l.height(p.plus(1, 0)), Y: 2 * l.squareMeters,
		Z: l.height(p.plus(0, -1)) - l.height(p.plus(0, 1)),
	})
	colour := blend(cliffColour, rgb(looks().Biomes[biome]), 0.68, 0.86, normal.Y)
	return mesh.Vertex{At: l.place(p, height), Normal: normal, Colour: blend(colour.Times(0.72), colour, 0, 0.3, height)}
}

func (l *land) water(p point) mesh.Vertex {
	colour := blend(shallowColour, deepColour, 0, deepMeters, -l.height(p))
	return mesh.Vertex{At: l.place(p, 0), Normal: mesh.Vec3{Y: 1}, Colour: colour}
}

// blend goes smoothly from one colour to another as a value goes from low to high.
func blend(from, to mesh.Vec3, low, high, value float64) mesh.Vec3 {
	share := min(max((value-low)/(high-low), 0), 1)
	return from.Add(to.Sub(from).Times(share * share * (3 - 2*share)))
}
