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

// at returns the noise at a point: within ±71%, with a standard deviation of about 22%.
func (o *octave) at(x, z int64) int64 {
	const strideU, strideV = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f
	u := (x*o.cos+z*o.sin)>>scaleBits + o.u
	v := (z*o.cos-x*o.sin)>>scaleBits + o.v
	cell := uint64(u>>fractionBits)*strideU + uint64(v>>fractionBits)*strideV + o.salt
	u &= one - 1
	v &= one - 1
	across := fade(u)
	near := mix(corner(cell, u, v), corner(cell+strideU, u-one, v), across)
	cell += strideV
	far := mix(corner(cell, u, v-one), corner(cell+strideU, u-one, v-one), across)
	return mix(near, far, fade(v)) >> directionBits
}

// corner is the height, at u, v from a lattice point, of that point's random slope.
func corner(cell uint64, u, v int64) int64 {
	slope := &directions[(cell^cell>>32)*0xd6e8feb86659fd93>>59]
	return slope.x*u + slope.z*v
}

// fade is 6t⁵-15t⁴+10t³, whose curvature is zero at both ends: shading shows no cell borders.
func fade(t int64) int64 {
	square := mul(t, t)
	return mul(mul(square, t), 6*square-15*t+10*one)
}
