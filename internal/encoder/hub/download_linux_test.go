package hub

import (
	"strings"
	"syscall"
	"testing"

	"lexshift/internal/disk"
)

func TestFullDiskIsNamedAndGetsItsRoomBack(t *testing.T) {
	h := newFakeHub(t)
	disk.FailAtSizeLimit()
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(len(weights) - 1), Max: usual.Max}))
	_, err := Fetch(t.Context(), pinned, onlyWeights, nil)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if !disk.Full(err) || !strings.Contains(err.Error(), h.home) {
		t.Errorf("got %v", err)
	}
	wantNoFile(t, h.partial())
	h.wantRanges(t, "")
}
