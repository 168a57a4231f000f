package jobs

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"lexshift/internal/disk"
)

// ErrOtherServer refuses a long job while another server of the database has one. This server would list that as stopped, and "Go on" would do it twice.
var ErrOtherServer = errors.New("this study is open in another lexshift, which has a job under way; follow it there, or wait until it is done")

// lockOutOthers keeps other servers from starting long jobs, as far as the file system has locks. The caller holds the mutex.
func (r *Runner) lockOutOthers() error {
	if r.lock != nil {
		return nil
	}
	file, err := openBeside(r.Database, filepath.Join(disk.FilesFolder(r.Database), "activity.lock"))
	if err != nil {
		return fmt.Errorf("nothing can be written beside the database: %w", err)
	}
	if isTaken, err := disk.TryLock(file); !isTaken && err == nil {
		_ = file.Close()
		return ErrOtherServer
	}
	r.lock = file
	return nil
}

// unlockIfIdle frees the lock unless a job is active. The caller holds the mutex.
func (r *Runner) unlockIfIdle() {
	if r.lock != nil && !slices.ContainsFunc(r.jobs, (*Job).IsActive) {
		_ = r.lock.Close()
		r.lock = nil
	}
}
