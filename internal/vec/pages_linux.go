package vec

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages asks for 2 MB pages under a large matrix: training reads rows at random,
// and with 4 KB pages nearly every row costs a walk of the page table. A refusal only costs speed.
func preferHugePages(data []float32) {
	_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&data[0])), 4*len(data)), unix.MADV_HUGEPAGE)
}
