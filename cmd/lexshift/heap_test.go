package main

import "testing"

func TestALargerHeapMayGrowByLess(t *testing.T) {
	for live, want := range map[int64]int{0: 600, 12 << 20: 200, 30 << 20: 100, 64 << 20: 100, 128 << 20: 50, 900e6: 12, 5e9: 12} {
		if got := growthAllowed(live, 2e9); got != want {
			t.Errorf("%d bytes in use may grow by %d%%, want %d%%", live, got, want)
		}
	}
}

func TestASmallMemoryLeavesLessForGarbage(t *testing.T) {
	if got := growthAllowed(60e6, 300e6); got != 25 {
		t.Errorf("it may grow by %d%%", got)
	}
}
