package terrain

// The origin must be a dry, level meadow for every seed. Pressing one into any
// landscape would leave round islands and craters, so the origin is first moved
// to a place that is nearly a meadow already, and tame makes up the difference.
const (
	homeCandidates = 400

	levelRadius  = 70 * meter
	meadowRadius = 170 * meter
	homeRadius   = 900 * meter
)

// meadow returns the nearest country to c that is dry, level grassland.
func (c country) meadow() country {
	c.inland = max(c.inland, 9*percent)
	c.basin = min(c.basin, 16*percent)
	c.relief = min(c.relief, -10*percent)
	c.moisture = min(max(c.moisture, -10*percent), 0)
	return c
}

// wildness is how far c is from being a meadow.
func (c country) wildness() int64 {
	m := c.meadow()
	return 2*(m.inland-c.inland) + c.basin - m.basin + c.relief - m.relief + max(c.moisture-m.moisture, m.moisture-c.moisture)/2
}

// tame draws the country at x, z from the origin towards a meadow. It returns
// how much of the ground's small unevenness is left there.
func (c *country) tame(x, z int64) int64 {
	if max(x, -x, z, -z) >= homeRadius {
		return one
	}
	squared := (x*x + z*z) / meter
	wild := ramp(meadowRadius*meadowRadius/meter, homeRadius*homeRadius/meter, squared)
	m := c.meadow()
	c.inland = mix(m.inland, c.inland, wild)
	c.basin = mix(m.basin, c.basin, wild)
	c.relief = mix(m.relief, c.relief, wild)
	c.moisture = mix(m.moisture, c.moisture, wild)
	return mix(15*percent, one, ramp(levelRadius*levelRadius/meter, 4*meadowRadius*meadowRadius/meter, squared))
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
}

// homeCost is low for a meadow with both sea and high ground in sight. It gives
// up once the cost reaches limit.
func (l *landscape) homeCost(x, z, limit int64) int64 {
	around := func(i int, radius int64) country {
		return l.country(x+directions[i].x*radius>>directionBits, z+directions[i].z*radius>>directionBits)
	}
	cost := 8 * l.country(x, z).wildness()
	inland, relief := int64(one), int64(-one)
	for i := 0; i < len(directions) && cost < limit; i += 4 {
		cost += around(i, 300*meter).wildness() / 2
		inland = min(inland, around(i+1, 900*meter).inland)
		relief = max(relief, around(i+2, 1500*meter).relief)
	}
	return cost + 2*max(inland+4*percent, 0) + max(30*percent-relief, 0)
}
