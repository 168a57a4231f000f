package main

import "testing"

func TestOnlyASmallHeapMayDouble(t *testing.T) {
	for live, want := range map[int64]int{0: 100, 64 << 20: 100, 128 << 20: 50, 900e6: 12, 5e9: 12} {
		if got := growthAllowed(live); got != want {
			t.Errorf("%d bytes in use may grow by %d%%, want %d%%", live, got, want)
		}
	}
}
