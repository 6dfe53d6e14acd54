package server

import "testing"

func TestHeadroomFallsAsTheHeapGrows(t *testing.T) {
	for liveBytes, want := range map[uint64]int{0: 100, 96 << 20: 100, 192 << 20: 50, 4 << 30: 25} {
		if got := headroomPercent(liveBytes); got != want {
			t.Errorf("%d bytes have %d%%, want %d%%", liveBytes, got, want)
		}
	}
}
