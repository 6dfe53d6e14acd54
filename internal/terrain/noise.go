package terrain

// Fractions are fixed-point numbers in an int64, and lengths are millimetres.
const (
	fractionBits = 24
	one          = 1 << fractionBits
	percent      = one / 100
	meter        = 1000
)

// mul multiplies a fraction or a length by a fraction.
func mul(a, b int64) int64 { return a * b >> fractionBits }

// mix goes from a to b as t goes from 0 to one.
func mix(a, b, t int64) int64 { return a + mul(b-a, t) }

// ramp rises from 0 at from to one at to, and is level at both ends. It falls if to is the lesser.
func ramp(from, to, x int64) int64 {
	t := min(max((x-from)*one/(to-from), 0), one)
	return mul(mul(t, t), 3*one-2*t)
}

// dice is the SplitMix64 sequence, which unlike a library's can never change.
type dice uint64

func (d *dice) roll() uint64 {
	*d += 0x9e3779b97f4a7c15
	x := uint64(*d)
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// directions holds 32 evenly spread vectors of length directionLength, none on an axis.
var directions = func() (all [32]struct{ x, z int64 }) {
	cosines := [8]int64{4076, 3920, 3612, 3166, 2598, 1931, 1189, 401}
	for i := range cosines {
		x, z := cosines[i], cosines[7-i]
		for quarter := range 4 {
			all[quarter*8+i].x, all[quarter*8+i].z = x, z
			x, z = -z, x
		}
	}
	return all
}()

const (
	directionBits = 12
	// scaleBits is the extra precision of an octave's axes. It leaves room for
	// cells of 10 m out to 80,000 km before a product overflows.
	scaleBits = 16
)

// slopeBits is the precision of a lattice point's slope. With a fraction's 24
// bits it fills an int32, so that one int64 can carry two sums at once.
const slopeBits = 7

// slopes holds every pairing of 16 directions, one in each half of the numbers.
var slopes = func() (all [256]struct{ u, v int64 }) {
	const shrink = 1 << (directionBits - slopeBits)
	for i := range all {
		first, second := directions[i/16*2], directions[i%16*2]
		all[i].u = first.x/shrink<<32 + second.x/shrink
		all[i].v = first.z/shrink<<32 + second.z/shrink
	}
	return all
}()

// octave is gradient noise on a square lattice. Each has its own turn and
// offset, so that no two lattices line up with each other or with the chunks.
type octave struct {
	cos, sin int64 // cells a millimetre
	u, v     int64
	salt     uint64
}

func newOctave(d *dice, cellMeters int64) octave {
	turn := directions[d.roll()>>59]
	const shift = fractionBits + scaleBits - directionBits
	return octave{
		cos:  turn.x << shift / (cellMeters * meter),
		sin:  turn.z << shift / (cellMeters * meter),
		u:    int64(d.roll() % one),
		v:    int64(d.roll() % one),
		salt: d.roll(),
	}
}

// at returns two unrelated noises at a point, for the price of one. Each is
// within ±71%, with a standard deviation of about 22%.
func (o *octave) at(x, z int64) (first, second int64) {
	const strideU, strideV, stir = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0xd6e8feb86659fd93
	u := (x*o.cos+z*o.sin)>>scaleBits + o.u
	v := (z*o.cos-x*o.sin)>>scaleBits + o.v
	column, row := uint64(u>>fractionBits)*strideU+o.salt, uint64(v>>fractionBits)*strideV+o.salt
	u &= one - 1
	v &= one - 1

	// Each corner adds its slope times its distance times its share of the blend.
	// The slopes come in last, because a packed pair can be multiplied but not shifted.
	fadeU, fadeV := fade(u), fade(v)
	u0, v0 := u-mul(u, fadeU), v-mul(v, fadeV)
	u1, v1 := u-u0-fadeU, v-v0-fadeV
	u01, u11, v10, v11 := mul(u0, fadeV), mul(u1, fadeV), mul(v0, fadeU), mul(v1, fadeU)
	slope := &slopes[(column^row)*stir>>56]
	sum := slope.u*(u0-u01) + slope.v*(v0-v10)
	slope = &slopes[((column+strideU)^row)*stir>>56]
	sum += slope.u*(u1-u11) + slope.v*v10
	slope = &slopes[(column^(row+strideV))*stir>>56]
	sum += slope.u*u01 + slope.v*(v1-v11)
	slope = &slopes[((column+strideU)^(row+strideV))*stir>>56]
	sum += slope.u*u11 + slope.v*v11
	return sum >> (32 + slopeBits), int64(int32(sum)) >> slopeBits
}

// fade is 6t⁵-15t⁴+10t³, whose curvature is zero at both ends: shading shows no cell borders.
func fade(t int64) int64 {
	square := mul(t, t)
	return mul(mul(square, t), 6*square-15*t+10*one)
}
