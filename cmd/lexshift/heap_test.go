package main

import (
	"runtime/debug"
	"testing"
)

func TestOnlyALargeHeapIsCollectedSooner(t *testing.T) {
	for megabytes, want := range map[uint64]int{0: 100, 48: 100, 96: 50, 240: 20, 10_000: 8} {
		if got := gcPercent(megabytes << 20); got != want {
			t.Errorf("%d MB may grow by %d%%, want %d%%", megabytes, got, want)
		}
	}
}

func TestAUsersSettingOfTheCollectorIsKept(t *testing.T) {
	usual := debug.SetGCPercent(77)
	defer debug.SetGCPercent(usual)
	for _, setting := range [][2]string{{"77", ""}, {"", "1GiB"}} {
		t.Setenv("GOGC", setting[0])
		t.Setenv("GOMEMLIMIT", setting[1])
		limitGarbage()
		if got := debug.SetGCPercent(77); got != 77 {
			t.Errorf("with GOGC and GOMEMLIMIT %q the percentage became %d", setting, got)
		}
	}
}
