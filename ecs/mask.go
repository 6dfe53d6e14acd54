package ecs

// maxComponents is the number of bits in a Mask.
const maxComponents = 64

// Mask is a set of components, a bit for each. Masks are joined with |.
type Mask uint64

// Has reports whether m holds everything in other.
func (m Mask) Has(other Mask) bool { return m&other == other }
