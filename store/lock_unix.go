//go:build unix

package store

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// unlessHeld returns nil if an attempt to attach a file failed because another process holds it, and else what is wrong with the file.
// DuckDB has the same words for a lock that is taken and for a file system without locks, so this asks for one itself.
func unlessHeld(refusal error, path string) error {
	if !strings.Contains(refusal.Error(), "Could not set lock") {
		return fmt.Errorf("cannot be opened: %w", refusal)
	}
	file, err := openLocked(path)
	if err == nil {
		return file.Close()
	}
	if errors.Is(err, ErrBusy) || errors.As(err, new(*os.PathError)) {
		return nil // if it cannot be opened, the next attempt to attach it will say why
	}
	return fmt.Errorf("cannot be locked (%w): its file system seems to have no locks, which a database needs. Keep it on a local disk, and copy it here when the work is done", err)
}

// openLocked opens a file to read, and keeps writers away until it is closed. The error is ErrBusy if a writer has it.
func openLocked(path string) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	err = syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_RDLCK})
	if err == nil {
		return file, nil
	}
	_ = file.Close()
	if errors.Is(err, syscall.EAGAIN) || errors.Is(err, syscall.EACCES) || errors.Is(err, syscall.EINTR) {
		return nil, ErrBusy
	}
	return nil, err
}

// isReadOnly reports whether this user may not change a file, or what a folder holds. It opens neither, which would drop a lock.
func isReadOnly(path string) bool {
	err := unix.Access(path, unix.W_OK)
	return errors.Is(err, os.ErrPermission) || errors.Is(err, syscall.EROFS)
}
