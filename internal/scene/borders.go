package scene

import (
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// The colours of claims, and of the names of things, by who holds them.
var (
	ownColour    = components.PartColour{R: 1, G: 0.75, B: 0.02, A: 1}
	commonColour = components.PartColour{R: 1, G: 1, B: 1, A: 1}
	personColour = components.PartColour{R: 0.15, G: 0.85, B: 1, A: 1}
	otherColour  = components.PartColour{R: 1, G: 0.22, B: 0.75, A: 1}
)

func (d *drawing) colourOfClaim(c *world.Claim) components.PartColour {
	switch {
	case c.Owner.IsWorld():
		return commonColour
	case d.vista.Own[c]:
		return ownColour
	}
	return otherColour
}

// claimedChunks is in a fixed order, so that the same vista gives the same picture.
func (d *drawing) claimedChunks() []components.Chunk {
	return slices.SortedFunc(maps.Keys(d.vista.Claims), func(a, b components.Chunk) int {
		return slices.Compare([]int32{a.Z, a.X}, []int32{b.Z, b.X})
	})
}

// borders yields a strip of some width inside each edge of each claim.
func (d *drawing) borders(widthMeters float64) iter.Seq2[geom.Rect, *world.Claim] {
	return func(yield func(geom.Rect, *world.Claim) bool) {
		for _, chunk := range d.claimedChunks() {
			claim, r := d.vista.Claims[chunk], d.vista.ChunkRect(chunk)
			for _, edge := range [...]struct {
				x, z  int32
				strip geom.Rect
			}{
				{-1, 0, geom.Rect{MinX: r.MinX, MinZ: r.MinZ, MaxX: r.MinX + widthMeters, MaxZ: r.MaxZ}},
				{1, 0, geom.Rect{MinX: r.MaxX - widthMeters, MinZ: r.MinZ, MaxX: r.MaxX, MaxZ: r.MaxZ}},
				{0, -1, geom.Rect{MinX: r.MinX, MinZ: r.MinZ, MaxX: r.MaxX, MaxZ: r.MinZ + widthMeters}},
				{0, 1, geom.Rect{MinX: r.MinX, MinZ: r.MaxZ - widthMeters, MaxX: r.MaxX, MaxZ: r.MaxZ}},
			} {
				beside := components.Chunk{X: chunk.X + edge.x, Z: chunk.Z + edge.z}
				if d.vista.Claims[beside] != claim && !yield(edge.strip, claim) {
					return
				}
			}
		}
	}
}

// paintBorders lays the edges of claims on the ground, a square at a time.
func (d *drawing) paintBorders() {
	const widthMeters, liftMeters = 0.2, 0.015
	at := func(x, z float64) vec { return vec{X: x, Y: max(d.land.heightAt(x, z), 0) + liftMeters, Z: z} }
	step := d.land.squareMeters
	for strip, claim := range d.borders(widthMeters) {
		reach := math.Hypot(strip.MaxX-strip.MinX, strip.MaxZ-strip.MinZ) + steepestMeters
		if !d.canvas.Sees(render.Ball{Middle: at(strip.MinX, strip.MinZ), RadiusMeters: reach}) {
			continue
		}
		for z := strip.MinZ; z < strip.MaxZ; z += step {
			for x := strip.MinX; x < strip.MaxX; x += step {
				toX, toZ := min(x+step, strip.MaxX), min(z+step, strip.MaxZ)
				d.canvas.Ground(&form.Face{at(x, z), at(x, toZ), at(toX, toZ), at(toX, z)}, d.colourOfClaim(claim), vec{Y: 1})
			}
		}
	}
}
