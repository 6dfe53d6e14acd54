package geom

import "cmp"

// Region names some ground that is loaded and put to sleep as one.
type Region struct{ X, Z int32 }

// Compare orders regions row by row.
func (r Region) Compare(o Region) int { return cmp.Or(cmp.Compare(r.Z, o.Z), cmp.Compare(r.X, o.X)) }
