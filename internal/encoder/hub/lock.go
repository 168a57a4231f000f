package hub

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"lexshift/internal/disk"
)

// lock waits until no other process holds a lock file, and returns it open. Closing it, or the end of the process, releases it.
// It fails if the context ends or the file system has no locks.
func lock(ctx context.Context, path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	for {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
		if err != nil {
			return nil, err
		}
		taken, err := disk.TryLock(file)
		if taken && isAt(file, path) {
			return file, nil
		}
		_ = file.Close()
		if err != nil {
			return nil, err
		}
		if err := pause(ctx, 100*time.Millisecond); err != nil {
			return nil, err
		}
	}
}

// isAt reports whether an open file is still the one at a path. Another program may remove a lock file as it releases it.
func isAt(file *os.File, path string) bool {
	opened, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(path)
	return err == nil && os.SameFile(opened, named)
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}
