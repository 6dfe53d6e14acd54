package portable

import "slices"

// Lineage is the content hashes of a revision and of those that it is known to descend from, with no gap. Two stores
// can each make a revision with one number, so a number alone never shows descent.
type Lineage struct {
	Revision int    `json:"revision"`
	Hashes   []Hash `json:"hashes"` // the first is Revision's, and each other is of the revision before
}

// Descent is what a lineage says of some revision.
type Descent int

// The answers.
const (
	Unproven Descent = iota // it has no revision with that number
	Descends                // it is that revision, or was made from it
	Diverges                // it has another revision with that number
)

// From says whether the lineage passes through a revision.
func (l Lineage) From(revision int, hash Hash) Descent {
	switch back := l.Revision - revision; {
	case back < 0 || back >= len(l.Hashes):
		return Unproven
	case l.Hashes[back] == hash:
		return Descends
	}
	return Diverges
}

// Next returns the lineage of a revision that is made from this one.
func (l Lineage) Next(hash Hash) Lineage {
	return Lineage{l.Revision + 1, slices.Concat([]Hash{hash}, l.Hashes[:min(len(l.Hashes), MaxAncestors.Value)])}
}

// Extend returns the lineage with whatever older ancestors another knows, if it descends from that one.
func (l Lineage) Extend(older Lineage) Lineage {
	if len(older.Hashes) == 0 || l.From(older.Revision, older.Hashes[0]) != Descends {
		return l
	}
	shared := len(l.Hashes) - (l.Revision - older.Revision)
	hashes := slices.Concat(l.Hashes, older.Hashes[min(shared, len(older.Hashes)):])
	return Lineage{l.Revision, hashes[:min(len(hashes), 1+MaxAncestors.Value)]}
}
