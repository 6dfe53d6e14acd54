package grid

import "math"

// Chunk names one square of the grid. Chunk {0, 0} runs from the origin towards +X and +Z.
type Chunk struct{ X, Z int32 }

// ChunkAt returns the chunk that holds a point, for chunks sizeMeters wide. It
// rounds down, so -0.1 is in chunk -1. A point beyond the range of int32 is in
// the outermost chunk, and a coordinate that is not a number counts as -Inf.
func ChunkAt(x, z, sizeMeters float64) Chunk {
	return Chunk{floor(x / sizeMeters), floor(z / sizeMeters)}
}

// floor saturates, since a conversion out of range differs between processors.
func floor(v float64) int32 {
	switch {
	case v >= math.MaxInt32:
		return math.MaxInt32
	case v >= math.MinInt32:
		return int32(math.Floor(v))
	default:
		return math.MinInt32
	}
}
