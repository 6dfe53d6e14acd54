package portable_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/internal/portable"
)

func TestACollectionsBytesAndHash(t *testing.T) {
	c := portable.Collection{0, 5, 305}
	if got := c.Encode(); !bytes.Equal(got, []byte{1, 3, 0, 5, 0xac, 2}) {
		t.Errorf("it is encoded as %x", got)
	}
	// printf 'coa-collection-v1\0throng:biomes\0\1\3\0\5\254\2' | sha256sum
	if got := c.Hash(portable.Biomes).String(); got != "c92bad8c4af0157f21d6d581a381b2d50e1c8e59ed0b216bc69c15ce910a2b62" {
		t.Errorf("its hash is %s", got)
	}
	for encoded, fault := range map[string]portable.Fault{
		"": portable.Truncated, "\x02\x00": portable.NewerVersion, "\x01\x02\x05": portable.Truncated,
		"\x01\x02\x05\x00": portable.Malformed,
		"\x01\x01\x85\x00": portable.Malformed, "\x01\x00\x00": portable.Malformed, "\x01\xc1\x84\x3d": portable.OverLimit,
		"\x01\x02\xff\xff\xff\xff\x0f\x01": portable.Malformed,
	} {
		_, err := portable.DecodeCollection([]byte(encoded))
		refusedAs(t, err, fault, "")
	}
}

func TestAUnionIsIdempotentAndLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ids := rapid.SliceOf(rapid.Uint32())
		first, second := ids.Draw(t, "first"), ids.Draw(t, "second")
		a, _ := portable.Collection{}.Union(first)
		b, _ := portable.Collection{}.Union(second)
		both, grew := a.Union(second)
		if isNew := func(id uint32) bool { return !slices.Contains(first, id) }; grew != slices.ContainsFunc(second, isNew) {
			t.Fatalf("grew is %v", grew)
		}
		reversed, _ := b.Union(first)
		again, grew := both.Union(slices.Concat(second, first))
		if grew || !slices.Equal(again, both) || !slices.Equal(reversed, both) ||
			!slices.Equal(must(portable.DecodeCollection(both.Encode())), both) {
			t.Fatalf("the unions are %v, %v and %v", both, again, reversed)
		}
	})
}

func TestFiftyThousandScatteredIdsTakeUnder100KB(t *testing.T) {
	largest := 0
	rapid.Check(t, func(t *rapid.T) {
		// Any 50,000 of up to 100 million ids, each as likely as the next.
		random, span := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)),
			rapid.IntRange(50_000, 100_000_000).Draw(t, "span")
		c, id := make(portable.Collection, 50_000), 0
		for i := range c {
			id += 1 + int(random.ExpFloat64()*float64(span/len(c)-1))
			c[i] = uint32(id)
		}
		if largest = max(largest, len(c.Encode())); largest >= 100_000 {
			t.Fatalf("they take %d bytes", largest)
		}
	})
	t.Logf("at most %d bytes", largest)
}
