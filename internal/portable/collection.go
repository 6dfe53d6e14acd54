package portable

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"
)

// The collections that a realm keeps.
const (
	Biomes  = "throng:biomes"
	Species = "throng:species"
)

// Collection is a set of numbers, in strictly ascending order.
type Collection []uint32

// Collections is a profile's, by kind.
type Collections map[string]Collection

// Union returns the set with some more ids, in any order, and whether any of them is new. It changes neither list.
func (c Collection) Union(more []uint32) (union Collection, grew bool) {
	union = slices.Concat(c, more)
	slices.Sort(union)
	union = slices.Compact(union)
	return union, len(union) > len(c)
}

// Encode returns the version, the count, the first id and then each gap, all as unsigned LEB128.
func (c Collection) Encode() []byte {
	b := binary.AppendUvarint([]byte{CollectionFormatVersion}, uint64(len(c)))
	last := uint32(0)
	for _, id := range c {
		b, last = binary.AppendUvarint(b, uint64(id-last)), id
	}
	return b
}

// Hash returns the hash of the set as a collection of some kind.
func (c Collection) Hash(kind string) Hash {
	return sha256.Sum256(append([]byte("coa-collection-v1\x00"+kind+"\x00"), c.Encode()...))
}

// DecodeCollection reads what Encode wrote, and refuses any other spelling of it.
func DecodeCollection(encoded []byte) (Collection, error) {
	r := reader{rest: encoded, what: "a collection"}
	r.version(CollectionFormatVersion)
	count := r.count(MaxCollectionIDs)
	c, id := make(Collection, 0, min(count, len(r.rest))), uint64(0)
	for len(c) < count && r.err == nil {
		gap := r.number()
		if gap == 0 && len(c) > 0 || gap > math.MaxUint32-id {
			r.fail(Malformed.Because("the ids of a collection must ascend, and fit in 32 bits"))
		}
		id += gap
		c = append(c, uint32(id))
	}
	if err := r.end(); err != nil {
		return nil, err
	}
	return c, nil
}
