//go:build unix

package bert

import "golang.org/x/sys/unix"

// release takes the pages of a mapped file out of the program's memory. They stay in the system's cache, and return when
// they are read. Without it the whole file would in time count as the program's. A refusal costs only that.
func release(mapped []byte) { _ = unix.Madvise(mapped, unix.MADV_DONTNEED) }
