package terrain

// The origin must be a dry, level meadow for every seed. Pressing one into any
// landscape would leave round islands and craters, so the origin is first moved
// to a place that is nearly a meadow already, and tame makes up the difference.
const (
	homeCandidates = 1500

	levelRadius  = 70 * meter  // the ground is all but level
	meadowRadius = 160 * meter // it is dry grassland
	groveRadius  = 380 * meter // woods and small unevenness are as anywhere
	homeRadius   = 700 * meter // so are water and hills
)

// meadow returns the nearest country to c that is dry, level grassland.
func (c *country) meadow() country {
	m := *c
	m.inland = max(c.inland, 9*percent)
	m.basin = min(c.basin, 19*percent)
	m.relief = min(c.relief, plains)
	m.moisture = min(max(c.moisture, arid+8*percent), damp-8*percent)
	return m
}

// wildness is how far c is from being a meadow, leaving moisture aside.
func (c *country) wildness() int64 {
	m := c.meadow()
	return 2*(m.inland-c.inland) + c.basin - m.basin + c.relief - m.relief
}

// tame draws the country at x, z from the origin towards a meadow. It returns
// how much of the ground's small unevenness is left there.
func (c *country) tame(x, z int64) int64 {
	if max(x, -x, z, -z) >= homeRadius {
		return one
	}
	squared := (x*x + z*z) / meter
	wild := ramp(meadowRadius*meadowRadius/meter, homeRadius*homeRadius/meter, squared)
	wooded := ramp(meadowRadius*meadowRadius/meter, groveRadius*groveRadius/meter, squared)
	m := c.meadow()
	c.inland = mix(m.inland, c.inland, wild)
	c.basin = mix(m.basin, c.basin, wild)
	c.relief = mix(m.relief, c.relief, wild)
	c.moisture = mix(m.moisture, c.moisture, wooded)
	return mix(10*percent, one, ramp(levelRadius*levelRadius/meter, groveRadius*groveRadius/meter, squared))
}

// chooseHome moves the origin to the best of a fixed number of places.
func (l *landscape) chooseHome(d *dice) {
	const span = 200_000 * meter
	best := int64(1) << 62
	for range homeCandidates {
		x, z := int64(d.roll()%span), int64(d.roll()%span)
		if cost := l.homeCost(x, z, best); cost < best {
			best, l.homeX, l.homeZ = cost, x, z
		}
	}
	var home country
	l.country(&home, l.homeX, l.homeZ)
	home.tame(0, 0)
	l.homeHeight = lowland(home.shore())
}

// homeCost is low for a meadow with a wood, the sea and high ground within a
// walk. It gives up once the cost reaches limit.
func (l *landscape) homeCost(x, z, limit int64) int64 {
	around := func(i int, radius int64) (c country) {
		l.country(&c, x+directions[i].x*radius>>directionBits, z+directions[i].z*radius>>directionBits)
		return c
	}
	centre := around(0, 0)
	soaked := centre.moisture - centre.meadow().moisture
	cost := 6*centre.wildness() + 4*max(soaked, -soaked)
	inland, relief, moisture := int64(one), int64(-one), int64(-one)
	for i := 0; i < len(directions) && cost < limit; i += 4 {
		near := around(i, 300*meter)
		cost += near.wildness()/8 + max(near.moisture-2*damp, 0)/2
		moisture = max(moisture, near.moisture)
		inland = min(inland, around(i+1, 850*meter).inland)
		relief = max(relief, around(i+2, 900*meter).relief)
	}
	return cost + 2*max(inland+4*percent, 0) + 2*max(16*percent-relief, 0) + 2*max(2*damp-moisture, 0)
}
