package terrain

import "github.com/throng/throng/components"

// landscape is the natural ground of one seed. Slow octaves say what sort of
// country a place lies in, and fast ones give that country its shape.
type landscape struct {
	warp octave
	slow [5]octave
	fast [3]octave
	// homeX and homeZ are the place in the noise that the world's origin shows.
	homeX, homeZ int64
	homeHeight   int64
}

func newLandscape(seed int64) *landscape {
	d := dice(seed)
	d = dice(d.roll()) // or seeds a stride apart would share their octaves
	l := &landscape{warp: newOctave(&d, 870)}
	for i, cellMeters := range [...]int64{5300, 2500, 1250, 590, 260} {
		l.slow[i] = newOctave(&d, cellMeters)
	}
	for i, cellMeters := range [...]int64{113, 46, 17} {
		l.fast[i] = newOctave(&d, cellMeters)
	}
	l.chooseHome(&d)
	return l
}

// country is what the slow octaves say of a place.
type country struct {
	inland   int64 // below zero at sea
	basin    int64 // high in a lake
	relief   int64 // low on a plain, high in mountains
	moisture int64 // low in a desert, high in forest and marsh
	swell    int64 // the shape of the hills
	ridges   [3]int64
}

func (l *landscape) country(c *country, x, z int64) {
	const warp = 230 * meter
	driftX, driftZ := l.warp.at(x, z)
	x, z = x+mul(warp, driftX), z+mul(warp, driftZ)
	continent, uplift := l.slow[0].at(x, z)
	gulfs, rain := l.slow[1].at(x, z)
	lakes, ranges := l.slow[2].at(x, z)
	bays, spurs := l.slow[3].at(x, z)
	coves, gullies := l.slow[4].at(x, z)
	c.inland = 13*percent + continent + gulfs>>1 + bays>>2 + coves>>4
	c.basin = lakes - bays>>2 - coves>>3
	c.relief = 6*percent + uplift + gulfs>>2 + driftX>>2 - max(ranges, -ranges)>>2
	// Groves and clearings break up green country, and leave deserts whole.
	rain += driftZ >> 2
	c.moisture = rain + mul(gullies, min(max(rain-arid, 8*percent), 40*percent))
	c.swell = bays + coves>>1
	c.ridges = [...]int64{ranges, spurs, gullies}
}

// shore is above zero on land. There is one water level, so a lake is a place
// where the shore comes inland.
func (c *country) shore() int64 {
	return min(c.inland, (37*percent-c.basin+max(c.relief, 0))>>1)
}

func (l *landscape) sample(x, z int64) (int32, components.BiomeType) {
	knolls, buttresses := l.fast[0].at(x, z)
	bumps, crags := l.fast[1].at(x, z)
	grain, fringe := l.fast[2].at(x, z)
	ragged := buttresses>>1 + crags>>2 + fringe>>3 // frays every border
	var c country
	l.country(&c, x+l.homeX, z+l.homeZ)
	calm := c.tame(x, z)

	shore := c.shore()
	fray := ragged >> 4 // under 4%, where the hills begin
	if shore+fray < 0 {
		return int32(seabed(-shore-fray, c.swell)), components.BiomeOcean
	}

	ashore := ramp(4*percent, 16*percent, shore)
	hilly := ramp(plains, 10*percent, c.relief)
	rise := mul(hilly, mul(44*meter, 55*percent+c.swell+knolls>>3+knolls>>4+bumps>>5))
	rise += mul(calm, mul(3*meter, c.swell)+mul(1500, knolls)+mul(500, bumps)+mul(140, grain))
	var peaks int64
	if c.relief > foothills {
		alpine := mul(ramp(foothills, 44*percent, c.relief), ramp(0, 28*percent, c.inland))
		peaks = mul(alpine, mountains(&[...]int64{c.ridges[0], c.ridges[1], c.ridges[2], buttresses, crags, fringe}))
	}
	peaks = mul(peaks, ashore)
	height := mix(l.homeHeight, lowland(shore+fray), calm) + mul(ashore, rise) + peaks

	moisture := c.moisture + ragged>>3
	var marsh int64
	switch {
	case moisture > damp:
		marsh = mul(ramp(damp, 28*percent, moisture), ramp(-2*percent, -16*percent, c.relief))
		marsh = mul(marsh, ramp(36*percent, 16*percent, shore))
		height = mix(height, min(height, 300+mul(1500, knolls>>1+bumps>>1+grain>>2)), marsh)
	case moisture < arid:
		height += mul(mul(ramp(arid, arid-10*percent, moisture), ashore), dunes(knolls+bumps>>2))
	}

	biome := components.BiomeGrassland
	switch {
	case height < 0:
		biome = components.BiomeOcean
	case height+mul(110*meter, ragged) > 300*meter:
		biome = components.BiomeSnow
	case peaks+mul(70*meter, ragged) > 75*meter:
		biome = components.BiomeMountain
	case marsh+ragged > 70*percent && marsh > 0:
		biome = components.BiomeWetland
	case height < 1700 && c.inland < 5*percent:
		biome = components.BiomeBeach
	case moisture+hilly>>4 < arid:
		biome = components.BiomeDesert
	case moisture+hilly>>5 > damp:
		biome = components.BiomeForest
	}
	return int32(height), biome
}

// Where one sort of country gives way to another.
const (
	plains    = -12 * percent // of relief
	foothills = 8 * percent   // of relief
	damp      = 7 * percent   // of moisture
	arid      = -21 * percent // of moisture
)

// seabed shelves gently enough to wade from the beach, then drops away.
func seabed(offshore, swell int64) int64 {
	return -1 - mul(70*meter, offshore) - mul(ramp(2*percent, 25*percent, offshore), 30*meter+mul(14*meter, swell))
}

// lowland rises from the water as a beach, and levels out into plains.
func lowland(shore int64) int64 {
	const beach = 2 * percent
	return 3200*shore/(shore+beach) + mul(10*meter, shore)
}

// mountains folds each octave into a crest. An octave counts for more where the
// one before it stood high, which leaves summits jagged and valleys smooth.
func mountains(noises *[6]int64) int64 {
	amplitudes := [...]int64{250 * meter, 135 * meter, 60 * meter, 22 * meter, 7 * meter, 2 * meter}
	height, weight := int64(0), int64(one)
	for i, noise := range noises {
		crest := max(one-max(noise, -noise)*3>>1, 0)
		crest = mul(mul(crest, crest), weight)
		height += mul(amplitudes[i], crest)
		weight = min(crest*3>>1, one)
	}
	return height
}

// dunes raises a sharp, winding crest where the noise crosses zero.
func dunes(noise int64) int64 {
	crest := max(one-max(noise, -noise)*3, 0)
	return mul(4*meter, mul(crest, crest))
}
