package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/disk"
	"lexshift/internal/progress"
)

// outputFiles is the files that one command writes. None gets its name before all are whole.
// Discard it when done, published or not.
type outputFiles struct {
	Replace bool   // whether a file that exists may be replaced
	Keep    string // a file that never may
	drafts  []disk.Draft
}

// isFolder reports whether a path names a folder that exists, or ends as one does.
func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(path), "/")
}

// unfitForName matches what some file system refuses in a name, and deviceName the names that Windows keeps for itself.
var (
	unfitForName = regexp.MustCompile(`[/\\:*?"<>|\x00-\x1f]|^\.|\.$`)
	deviceName   = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// fileName returns a word or a name as every system can have it in a file's name.
func fileName(name string) string {
	return deviceName.ReplaceAllString(unfitForName.ReplaceAllString(name, "_"), "${1}_")
}

// add returns a draft for a path that may be written, and makes the folders on the way.
func (f *outputFiles) add(path string) (draft disk.Draft, err error) {
	existing, err := os.Stat(path)
	kept, _ := os.Stat(f.Keep)
	switch {
	case slices.ContainsFunc(f.drafts, func(other disk.Draft) bool { return strings.EqualFold(other.Path, path) }):
		return draft, fmt.Errorf("two files would be named %s; write them one at a time", path)
	case err != nil:
	case !existing.Mode().IsRegular() || os.SameFile(existing, kept):
		return draft, fmt.Errorf("%s is the database or no ordinary file, and stays; give another PATH", path)
	case !f.Replace:
		return draft, fmt.Errorf("%s exists; give another PATH, or add --force to replace it", path)
	}
	draft = disk.NewDraft(path)
	f.drafts = append(f.drafts, draft)
	return draft, os.MkdirAll(filepath.Dir(path), 0o755)
}

// Write drafts a file from a stream.
func (f *outputFiles) Write(path string, write func(io.Writer) error) error {
	draft, err := f.add(path)
	if err != nil {
		return err
	}
	return draft.Write(write)
}

// Create drafts a file by letting write make it at the absolute path that it is given.
func (f *outputFiles) Create(path string, write func(path string) error) error {
	draft, err := f.add(path)
	if err != nil {
		return err
	}
	scratch, err := filepath.Abs(draft.Scratch)
	if err != nil {
		return err
	}
	return write(scratch)
}

// Publish gives the drafts their names, and reports each.
func (f *outputFiles) Publish(report progress.Reporter) error {
	for _, draft := range f.drafts {
		if err := draft.Publish(); err != nil {
			return err
		}
		report.Note("Wrote %s.", draft.Path)
	}
	return nil
}

// Discard removes the drafts that were not published.
func (f *outputFiles) Discard() {
	for _, draft := range f.drafts {
		draft.Discard()
	}
}
