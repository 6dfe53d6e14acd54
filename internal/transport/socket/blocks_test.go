package socket

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestBlocksKeepLittleMoreThanTheyHoldAndAreCutBetweenFrames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var q blocks
		var all, taken []byte
		ends := []int{0}
		size := rapid.OneOf(rapid.IntRange(0, 200_000), rapid.SampledFrom([]int{4093, 4094, 4095}))
		for i, n := range rapid.SliceOfN(size, 1, 12).Draw(t, "sizes") {
			payload := bytes.Repeat([]byte{byte(i)}, n)
			q.push([]byte("<>"), payload)
			all = append(append(all, "<>"...), payload...)
			ends = append(ends, len(all))
		}
		kept := 0
		for b := q.first; b != nil; b = b.next {
			kept += cap(b.bytes)
		}
		if q.bytes != len(all) || kept > len(all)+1<<maxBlockBits {
			t.Fatalf("%d bytes count as %d and keep %d", len(all), q.bytes, kept)
		}
		take := func(most int) {
			for ; most > 0 && q.first != nil; most-- {
				taken = append(taken, q.popJoined().bytes...)
			}
		}
		take(rapid.IntRange(0, 20).Draw(t, "written"))
		end, _ := slices.BinarySearch(ends, len(taken))
		q.cut()
		q.push([]byte("<>"), []byte("bye"))
		take(len(all))
		if want := append(all[:ends[end]], "<>bye"...); !bytes.Equal(taken, want) || q.bytes != 0 {
			t.Fatalf("%d bytes went, want %d; %d are left", len(taken), len(want), q.bytes)
		}
	})
}
