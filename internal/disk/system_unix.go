//go:build unix

package disk

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// ReplacesOpenFiles says whether a file can be removed or replaced while it is open.
const ReplacesOpenFiles = true

// shortages are the errors for a lack of room, the commonest last.
var shortages = []error{syscall.EDQUOT, syscall.EFBIG, syscall.ENOSPC}

// FailAtSizeLimit makes a limit on the size of files an error, like a full disk. It would otherwise end the process.
func FailAtSizeLimit() { signal.Ignore(syscall.SIGXFSZ) }

// Nameless returns a new file in a folder, of which even a killed process leaves nothing.
func Nameless(folder, prefix string) (*os.File, error) {
	file, err := os.CreateTemp(folder, prefix)
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
