package store

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/windows"
)

// unlessHeld returns nil if an attempt to attach a file failed because another process holds it, and else what is wrong with the file.
// DuckDB passes on the system's reason in the user's language, so this opens the file itself. If it can, the holder has just gone.
func unlessHeld(refusal error, path string) error {
	if strings.Contains(refusal.Error(), "Cannot open file") {
		file, err := os.OpenFile(path, os.O_RDWR, 0)
		if err == nil {
			return file.Close()
		} else if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
			return nil
		}
	}
	return fmt.Errorf("cannot be opened: %w", refusal)
}

// openLocked opens a file to read, which keeps writers away until it is closed, since they share it with nobody.
// The error is ErrBusy if a writer has it.
func openLocked(path string) (*os.File, error) {
	file, err := os.Open(path)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return nil, ErrBusy
	}
	return file, err
}

// isReadOnly reports whether a file is marked as read-only. On a folder that mark forbids nothing.
func isReadOnly(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && info.Mode()&0o200 == 0
}
