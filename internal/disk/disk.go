// Package disk writes files so that a crash leaves the old one or the new one, and never a part, and so that
// those beside a database are open to the same people as it is.
package disk

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// Full reports whether an error is for lack of space or quota.
func Full(err error) bool { return Shortage(err) != nil }

// Shortage returns the system's own reason in an error for lack of space or quota, or nil for any other error.
// It goes by the system's words too, since DuckDB passes on no more.
func Shortage(err error) error {
	for _, cause := range shortages {
		if err != nil && (errors.Is(err, cause) || strings.Contains(strings.ToLower(err.Error()), strings.ToLower(cause.Error()))) {
			return cause
		}
	}
	return nil
}

// Target follows a symbolic link, also to a file that does not exist yet. Any other path stays as it is.
func Target(path string) string {
	for range 40 {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.EvalSymlinks(filepath.Dir(path)); !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		path = target
	}
	return path
}

// WorkFolder is where the trainings of a database keep what they have not yet stored.
func WorkFolder(database string) string { return Target(database) + ".work" }

// FilesFolder is where the pages of a database keep the files that were brought to it, and the record of what they did.
func FilesFolder(database string) string { return database + ".files" }
