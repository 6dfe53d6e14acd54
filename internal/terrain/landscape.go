package terrain

import "github.com/throng/throng/components"

// landscape is the natural ground of one seed. A few slow fields say what sort
// of country a place lies in, and faster octaves give that country its shape.
type landscape struct {
	warpX, warpZ octave
	coast        [4]octave
	lakes        octave
	relief       [2]octave
	moisture     [2]octave
	hills        [4]octave
	ridges       [5]octave
	// homeX and homeZ are the place in the noise that the world's origin shows.
	homeX, homeZ int64
}

func newLandscape(seed int64) *landscape {
	d := dice(seed)
	d = dice(d.roll())
	l := &landscape{warpX: newOctave(&d, 800), warpZ: newOctave(&d, 800), lakes: newOctave(&d, 1100)}
	spread := func(octaves []octave, cellMeters ...int64) {
		for i := range octaves {
			octaves[i] = newOctave(&d, cellMeters[i])
		}
	}
	spread(l.coast[:], 6000, 2100, 730, 240)
	spread(l.relief[:], 3900, 1300)
	spread(l.moisture[:], 3100, 560)
	spread(l.hills[:], 390, 150, 55, 17)
	spread(l.ridges[:], 1300, 560, 240, 100, 41)
	l.chooseHome(&d)
	return l
}

// country is the slow fields at a place.
type country struct {
	x, z     int64 // the place in the noise, warped
	inland   int64 // below zero at sea
	basin    int64 // high in a lake
	relief   int64 // low on a plain, high in mountains
	moisture int64 // low in a desert, high in forest and marsh
}

func (l *landscape) country(x, z int64) country {
	const warp = 260 * meter
	x, z = x+mul(warp, l.warpX.at(x, z)), z+mul(warp, l.warpZ.at(x, z))
	bays, coves := l.coast[2].at(x, z), l.coast[3].at(x, z)
	return country{
		x: x, z: z,
		inland:   13*percent + l.coast[0].at(x, z) + l.coast[1].at(x, z)/2 + bays/5 + coves/14,
		basin:    l.lakes.at(x, z) - bays/4 - coves/6,
		relief:   l.relief[0].at(x, z) + l.relief[1].at(x, z)/3,
		moisture: l.moisture[0].at(x, z) + l.moisture[1].at(x, z)/3 + coves/8,
	}
}

func (l *landscape) sample(x, z int64) (int32, components.BiomeType) {
	c := l.country(x+l.homeX, z+l.homeZ)
	calm := c.tame(x, z)

	swell, knolls := l.hills[0].at(c.x, c.z), l.hills[1].at(c.x, c.z)
	bumps, grain := l.hills[2].at(c.x, c.z), l.hills[3].at(c.x, c.z)
	ragged := knolls/2 + bumps/3 + grain/6 // frays every border

	// There is one water level, so a lake is a place where the shore comes inland.
	sea := c.inland + ragged/28
	shore := min(sea, (36*percent-c.basin+max(c.relief, 0))/2+ragged/28)
	if shore < 0 {
		return int32(seabed(-shore, swell)), components.BiomeOcean
	}

	height := lowland(shore)
	ashore := ramp(0, 14*percent, shore)
	hilly := mul(ramp(-10*percent, 16*percent, c.relief), ashore)
	height += mul(hilly, mul(48*meter, 50*percent+swell+knolls/4+bumps/18))
	height += mul(mul(ashore, calm), mul(2500, swell)+mul(1200, knolls)+mul(500, bumps)+mul(140, grain))

	alpine := mul(ramp(8*percent, 42*percent, c.relief), ramp(0, 26*percent, sea))
	var crags int64
	if alpine > 0 {
		crags = mul(mul(alpine, ashore), l.mountains(c.x, c.z))
		height += crags + mul(mul(alpine, ashore), mul(2*meter, grain))
	}

	moisture := c.moisture + ragged/7
	marsh := mul(ramp(8*percent, 22*percent, moisture), ramp(-2*percent, -14*percent, c.relief))
	marsh = mul(marsh, ramp(34*percent, 16*percent, shore))
	height = mix(height, min(height, 280+mul(1700, ragged+bumps/3)), marsh)
	if dry := ramp(-19*percent, -30*percent, moisture); dry > 0 {
		height += mul(mul(dry, ashore), dunes(knolls+bumps/5))
	}

	biome := components.BiomeGrassland
	switch {
	case height < 0:
		biome = components.BiomeOcean
	case height+mul(110*meter, ragged) > 290*meter:
		biome = components.BiomeSnow
	case crags+mul(70*meter, ragged) > 75*meter:
		biome = components.BiomeMountain
	case marsh > 70*percent:
		biome = components.BiomeWetland
	case height < 1300 && sea < 4*percent:
		biome = components.BiomeBeach
	case moisture < -20*percent:
		biome = components.BiomeDesert
	case moisture+hilly/16 > 9*percent:
		biome = components.BiomeForest
	}
	return int32(height), biome
}

// seabed shelves gently enough to wade from the beach, then drops away.
func seabed(offshore, swell int64) int64 {
	return -1 - mul(70*meter, offshore) - mul(ramp(2*percent, 25*percent, offshore), 30*meter+mul(14*meter, swell))
}

// lowland rises from the water as a beach, and levels out into plains.
func lowland(shore int64) int64 {
	const beach = 2 * percent
	return 3200*shore/(shore+beach) + mul(14*meter, shore)
}

// mountains folds each octave into a crest. An octave counts for more where the
// one before it stood high, which leaves summits jagged and valleys smooth.
func (l *landscape) mountains(x, z int64) int64 {
	height, weight, amplitude := int64(0), int64(one), int64(300*meter)
	for i := range l.ridges {
		n := l.ridges[i].at(x, z)
		crest := max(one-max(n, -n)*3/2, 0)
		crest = mul(mul(crest, crest), weight)
		height += mul(amplitude, crest)
		weight = min(crest*3/2, one)
		amplitude = amplitude * 42 / 100
	}
	return height
}

// dunes raises a sharp, winding crest where the noise crosses zero.
func dunes(noise int64) int64 {
	crest := max(one-max(noise, -noise)*3, 0)
	return mul(4*meter, mul(crest, crest))
}
