package atlas

import (
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/terrain"
)

var (
	biomeTones = [...]tone{
		components.BiomeOcean:     {150, 205, 212},
		components.BiomeBeach:     {234, 221, 176},
		components.BiomeGrassland: {158, 189, 112},
		components.BiomeForest:    {84, 135, 84},
		components.BiomeDesert:    {222, 190, 130},
		components.BiomeWetland:   {112, 152, 124},
		components.BiomeMountain:  {150, 141, 130},
		components.BiomeSnow:      {243, 245, 249},
	}
	openWater = tone{72, 138, 182}
	deepWater = tone{36, 78, 132}
	sunlight  = tone{255, 250, 226}
	shadow    = tone{28, 36, 62}
)

// The ground is sampled at every second pixel and blended between, which takes
// a quarter of the time. Blending heights, not colours, keeps the shore sharp.
const (
	stride = 2
	// points has one to spare on every side, from which to take slopes.
	points = side/stride + 3
)

// spot is the ground at one sample.
type spot struct {
	height float64 // metres
	land   tone    // its shaded colour, were it dry
}

func (a spot) towards(b spot, t float64) spot {
	return spot{a.height + (b.height-a.height)*t, a.land.towards(b.land, t)}
}

func (s sheet) ground(t *terrain.Terrain) {
	spots := s.survey(t)
	for y := range side {
		for x := range side {
			at := (y/stride+1)*points + x/stride + 1
			u, v := (float64(x%stride)+0.5)/stride, (float64(y%stride)+0.5)/stride
			here := spots[at].towards(spots[at+1], u).towards(spots[at+points].towards(spots[at+points+1], u), v)
			// The water's edge fades over the height that the ground gains in a pixel.
			gain := (math.Abs(spots[at+1].height-spots[at].height) + math.Abs(spots[at+points].height-spots[at].height)) / stride
			if wet := unit(0.5 - here.height/(gain+1e-6)); wet > 0 {
				here.land = here.land.towards(water(-here.height), wet)
			}
			s.SetRGBA(x, y, here.land.rgba())
		}
	}
}

// survey samples and shades the ground. Spot 1, 1 is the picture's top left corner.
func (s sheet) survey(t *terrain.Terrain) []spot {
	step := stride * s.pixelMeters
	millimetres := func(edge float64, i int) int64 { return int64(math.Round((edge + float64(i-1)*step) * 1000)) }
	spots := make([]spot, points*points)
	for j := range points {
		for i := range points {
			x, z := millimetres(s.left, i), millimetres(s.top, j)
			height, biome := t.Sample(x, z)
			if biome == components.BiomeOcean {
				biome = components.BiomeBeach
			}
			spots[j*points+i] = spot{float64(height)/1000 + t.LiftNear(float64(x)/1000, float64(z)/1000), biomeTones[biome]}
		}
	}
	for j := 1; j < points-1; j++ {
		for at := j*points + 1; at < (j+1)*points-1; at++ {
			east := (spots[at+1].height - spots[at-1].height) / (2 * step)
			south := (spots[at+points].height - spots[at-points].height) / (2 * step)
			spots[at].land = shade(spots[at].land, east, south)
		}
	}
	return spots
}

// shade lights ground that rises by the given slopes from the top left, as maps
// do. Gentle slopes are exaggerated, or only mountains would show.
func shade(c tone, east, south float64) tone {
	const gentle = 0.3
	steepness := math.Sqrt(east*east + south*south)
	facing := (east + south) * math.Sqrt2 / 2 / (steepness + gentle)
	if facing > 0 {
		return c.towards(sunlight, 0.42*facing)
	}
	return c.towards(shadow, -0.62*facing)
}

func water(depthMeters float64) tone {
	shelf := biomeTones[components.BiomeOcean].towards(openWater, unit(depthMeters/(math.Abs(depthMeters)+4)))
	return shelf.towards(deepWater, unit(depthMeters/90))
}
