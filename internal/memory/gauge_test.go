package memory

import (
	"runtime"
	"testing"
)

func TestHeadroomFollowsWhatACollectionCosts(t *testing.T) {
	for name, c := range map[string]struct {
		liveMB, scannableMB int64
		want                int
	}{
		"nothing yet":           {0, 0, 100},
		"a small heap":          {96, 30, 100},
		"a middling heap":       {192, 120, 50},
		"a large heap":          {4096, 2000, 25},
		"a small crowd":         {64, 4, 12},
		"a large crowd":         {400, 10, 10},
		"a crowd with watchers": {400, 60, 15},
	} {
		reading := Reading{Live: c.liveMB << 20, Scannable: c.scannableMB << 20}
		if got := reading.headroomPercent(); got != c.want {
			t.Errorf("%s has %d%%, want %d%%", name, got, c.want)
		}
	}
}

func TestHeadroomShrinksWhileLittleIsAllocated(t *testing.T) {
	for latelyMB, want := range map[int64]int{1: 20, 48: 50, 1000: 100} {
		reading := Reading{Live: 96 << 20, Scannable: 30 << 20, Lately: latelyMB << 20}
		if got := reading.headroomPercent(); got != want && got != want-1 {
			t.Errorf("after %d MB it is %d%%, want %d%%", latelyMB, got, want)
		}
	}
}

func TestWhatIsNeededCountsWhatIsKeptAndNoGarbage(t *testing.T) {
	const size = 64 << 20
	runtime.GC()
	before := Read()
	kept := make([]byte, size)
	runtime.GC()
	holding := Read()
	runtime.KeepAlive(kept)
	runtime.GC()
	after := Read()
	if holding.Needed-before.Needed < size*9/10 || after.Needed-before.Needed > size/10 ||
		holding.Scannable-before.Scannable > size/10 {
		t.Errorf("%+v, then %+v, then %+v", before, holding, after)
	}
}
