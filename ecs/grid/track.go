package grid

// Track is a straight walk at a steady speed, told by where it ends: it reaches
// (X, Z) at tick End and stays there. VX and VZ are in metres a tick.
type Track struct {
	X, Z, VX, VZ float64
	End          int64
}

// At returns the position at tick now.
func (t Track) At(now int64) (x, z float64) {
	left := float64(ticksLeft(t.End, now))
	// The conversions forbid a fused multiply and add, so every processor gives the same bits.
	return t.X - float64(t.VX*left), t.Z - float64(t.VZ*left)
}

// ticksLeft compares before it subtracts, so that no end is old enough to overflow.
func ticksLeft(end, now int64) int64 { return max(end, now) - now }
