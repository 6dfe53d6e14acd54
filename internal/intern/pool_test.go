package intern

import (
	"testing"

	"pgregory.net/rapid"
)

func TestAPoolHoldsEachValueOnceWhileItIsUsed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var pool Pool[string]
		var refs [8]Ref
		var want [8]string
		for range 100 {
			i := rapid.IntRange(0, len(refs)-1).Draw(t, "holder")
			want[i] = rapid.SampledFrom([]string{"", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j"}).Draw(t, "value")
			if rapid.Bool().Draw(t, "swap") {
				refs[i] = pool.Swap(refs[i], want[i])
			} else {
				pool.Release(refs[i])
				refs[i] = pool.Hold(want[i])
			}
			distinct := map[string]Ref{"": 0}
			for j, ref := range refs {
				if other, seen := distinct[want[j]]; *pool.Get(ref) != want[j] || seen && other != ref {
					t.Fatalf("holder %d has %q by %d, and wants %q by %d", j, *pool.Get(ref), ref, want[j], other)
				}
				distinct[want[j]] = ref
			}
			if pool.Len() != len(distinct)-1 || len(pool.byHash) != pool.Len() || len(pool.entries) > len(refs)+1 {
				t.Fatalf("%d values under %d hashes in %d entries, for %v", pool.Len(), len(pool.byHash), len(pool.entries), want)
			}
		}
	})
}
