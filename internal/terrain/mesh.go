package terrain

import (
	"math"

	"github.com/throng/throng/components"
)

// Points is how many mesh points lie along a chunk's side, both ends included.
const Points = 17

// steps is how many squares lie along a chunk's side.
const steps = Points - 1

// stepBits divides by steps. A shift rounds down on both sides of the origin.
const stepBits = 4

// Patch is the mesh of one chunk, X fastest. Its edges equal its neighbours'.
// Each square is two triangles, split from its (0,0) corner to its (1,1) corner.
type Patch struct {
	HeightsMm [Points * Points]int32
	Biomes    [Points * Points]components.BiomeType
}

// Fill overwrites p with a chunk's mesh. It allocates nothing.
func (t *Terrain) Fill(p *Patch, chunk components.Chunk) {
	t.FillNatural(p, chunk)
	t.Lift(p, chunk)
}

// FillNatural is Fill with the ground as the seed made it, which never changes.
func (t *Terrain) FillNatural(p *Patch, chunk components.Chunk) {
	column, row := int64(chunk.X)*steps, int64(chunk.Z)*steps
	for j := range int64(Points) {
		for i := range int64(Points) {
			p.HeightsMm[j*Points+i], p.Biomes[j*Points+i] = t.point(column+i, row+j)
		}
	}
}

// point samples a mesh point, counted from the origin. In a chunk of odd size
// every other point falls between two millimetres, and takes the lower.
func (t *Terrain) point(column, row int64) (int32, components.BiomeType) {
	return t.Sample(column*t.chunkMm>>stepBits, row*t.chunkMm>>stepBits)
}

// Height returns the mesh's height in metres at u steps along X and v steps
// along Z from the patch's corner. Both are clamped to 0..16.
func (p *Patch) Height(u, v float64) float64 {
	i, du := square(u)
	j, dv := square(v)
	at := j*Points + i
	if du < dv {
		return triangle(p.HeightsMm[at], p.HeightsMm[at+Points], p.HeightsMm[at+Points+1], dv, du)
	}
	return triangle(p.HeightsMm[at], p.HeightsMm[at+1], p.HeightsMm[at+Points+1], du, dv)
}

// Slope returns the steepest rise of the triangle at u, v, in metres a step.
func (p *Patch) Slope(u, v float64) float64 {
	i, du := square(u)
	j, dv := square(v)
	at := j*Points + i
	side := p.HeightsMm[at+1]
	if du < dv {
		side = p.HeightsMm[at+Points]
	}
	first, second := int64(side-p.HeightsMm[at]), int64(p.HeightsMm[at+Points+1]-side)
	return math.Sqrt(float64(first*first+second*second)) / meter
}

// HeightAt returns the mesh's height at a place, all in metres, for a caller
// that has no Patch. It costs three samples.
func (t *Terrain) HeightAt(x, z float64) float64 {
	u, v := t.inSteps(x), t.inSteps(z)
	column, row := int64(math.Floor(u)), int64(math.Floor(v))
	du, dv := u-float64(column), v-float64(row)
	height := func(across, down int64) int32 {
		at := Point{column + across, row + down}
		return t.NaturalMm(at) + t.LiftMm(at)
	}
	if du >= dv {
		return triangle(height(0, 0), height(1, 0), height(1, 1), du, dv)
	}
	return triangle(height(0, 0), height(0, 1), height(1, 1), dv, du)
}

// BiomeAt returns the biome of the mesh point nearest to a place given in metres.
func (t *Terrain) BiomeAt(x, z float64) components.BiomeType {
	at := t.nearest(x, z)
	_, biome := t.point(at.Column, at.Row)
	return biome
}

func (t *Terrain) nearest(x, z float64) Point {
	return Point{int64(math.Round(t.inSteps(x))), int64(math.Round(t.inSteps(z)))}
}

func (t *Terrain) inSteps(meters float64) float64 {
	return meters * (steps * meter) / float64(t.chunkMm)
}

// square splits a patch coordinate into a square and the way across it. NaN counts as 0.
func square(u float64) (int, float64) {
	if u >= steps {
		return steps - 1, 1
	}
	if u > 0 {
		i := int(u)
		return i, u - float64(i)
	}
	return 0, 0
}

// triangle returns the height in metres of a place in a triangle whose two short
// edges run from near to side and on to far, given the way along each. Each
// product is rounded by itself, so that no platform fuses it with the sum.
func triangle(near, side, far int32, first, second float64) float64 {
	return (float64(near) + float64(float64(side-near)*first) + float64(float64(far-side)*second)) / meter
}
