//go:build unix

package disk

import (
	"errors"
	"io/fs"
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

// onlyItself opens a file or folder in order to change its mode. It follows no link, and waits for no pipe.
const onlyItself = os.O_RDONLY | syscall.O_NOFOLLOW | syscall.O_NONBLOCK

func accessOf(info fs.FileInfo) Access {
	owners := info.Sys().(*syscall.Stat_t)
	return Access{known: true, mode: info.Mode() & 0o666, owner: int(owners.Uid), group: int(owners.Gid)}
}

// IsPrivate reports whether a file is this user's, and closed to all others.
func IsPrivate(info fs.FileInfo) bool {
	return info.Mode().Perm()&0o077 == 0 && accessOf(info).owner == os.Geteuid()
}
