// Package draft writes files under temporary names, and gives them their own once all are whole.
package draft

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Files is a set of drafts. Discard it when done, published or not.
type Files struct {
	Replace bool   // whether a file that exists may be replaced
	Keep    string // a file that never may
	paths   []string
}

// IsFolder reports whether a path names a folder that exists, or ends as one does.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(path), "/")
}

func temporary(path string) string {
	return filepath.Join(filepath.Dir(path), fmt.Sprintf(".%s.%d.tmp", filepath.Base(path), os.Getpid()))
}

// Create lets write make a draft at the absolute path that it is given. It makes the folders on the way.
func (f *Files) Create(path string, write func(path string) error) error {
	existing, err := os.Stat(path)
	kept, _ := os.Stat(f.Keep)
	switch {
	case slices.ContainsFunc(f.paths, func(other string) bool { return strings.EqualFold(other, path) }):
		return fmt.Errorf("two files would be named %s; write them one at a time", path)
	case err != nil:
	case !existing.Mode().IsRegular() || os.SameFile(existing, kept):
		return fmt.Errorf("%s is the database or no ordinary file, and stays; give another PATH", path)
	case !f.Replace:
		return fmt.Errorf("%s exists; give another PATH, or add --force to replace it", path)
	}
	draft, err := filepath.Abs(temporary(path))
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	f.paths = append(f.paths, path)
	return write(draft)
}

// Write is Create for a stream.
func (f *Files) Write(path string, write func(io.Writer) error) error {
	return f.Create(path, func(draft string) error {
		file, err := os.Create(draft)
		if err != nil {
			return err
		}
		return errors.Join(write(file), file.Close())
	})
}

// Publish renames the drafts and returns the paths that it has done.
func (f *Files) Publish() (done []string, err error) {
	for i, path := range f.paths {
		if err := os.Rename(temporary(path), path); err != nil {
			return f.paths[:i], err
		}
	}
	return f.paths, nil
}

// Discard removes the drafts that are left.
func (f *Files) Discard() {
	for _, path := range f.paths {
		_ = os.Remove(temporary(path))
	}
}
