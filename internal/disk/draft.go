package disk

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Draft is a file that is made under a scratch name, and gets its own only once it is whole. Discard it when done, published or not.
type Draft struct {
	Path    string // the name that it is to have
	Scratch string // where it is made, in the same folder
}

// NewDraft returns a draft of the file at a path. It makes nothing yet.
func NewDraft(path string) Draft { return Draft{path, ScratchName(path)} }

// ScratchName returns a new name beside a path, of the form that Sweep removes.
func ScratchName(path string) string { return path + "." + rand.Text()[:12] + ".tmp" }

// scratchEnd matches what ScratchName adds, and DuckDB's log for a database of that name.
var scratchEnd = regexp.MustCompile(`^\.[A-Z2-7]{12}\.tmp(\.wal)?$`)

// Write makes the draft from a stream, and returns once it is on the disk.
func (d Draft) Write(write func(io.Writer) error) error {
	file, err := Access{}.create(d.Scratch, 0o666)
	if err != nil {
		return err
	}
	return fill(file, write)
}

// fill writes a file from a stream, and closes it once it is on the disk.
func fill(file *os.File, write func(io.Writer) error) (err error) {
	defer func() {
		if closing := file.Close(); err == nil {
			err = closing
		}
	}()
	buffered := bufio.NewWriter(file)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return file.Sync()
}

// Publish gives the draft its name, in the place of any file that has it.
// It does not open the file, since closing it again would drop this process's lock on a database.
func (d Draft) Publish() error {
	if err := os.Rename(d.Scratch, d.Path); err != nil {
		return err
	}
	SyncName(d.Path)
	return nil
}

// SyncName asks for a file's name to reach the disk, which not every file system can.
func SyncName(path string) {
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
}

// PublishNew gives the draft its name unless a file has that already, and reports whether it did.
func (d Draft) PublishNew() (published bool, err error) {
	err = os.Link(d.Scratch, d.Path)
	if errors.Is(err, os.ErrExist) {
		return false, nil
	}
	if err != nil { // a file system without links
		err = d.Publish()
	}
	return err == nil, err
}

// Discard removes what is left under the scratch name.
func (d Draft) Discard() { _, _ = os.Remove(d.Scratch), os.Remove(d.Scratch+".wal") }

// Sweep removes what killed processes left under the scratch names of a path. Call it only when no other process can be using one.
func Sweep(path string) {
	for _, entry := range scratchEntries(path) {
		_ = os.RemoveAll(filepath.Join(filepath.Dir(path), entry.Name()))
	}
}

// SweepEmptyFolders is Sweep for the folders with nothing in them.
func SweepEmptyFolders(path string) {
	for _, entry := range scratchEntries(path) {
		if entry.IsDir() {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}

func scratchEntries(path string) []os.DirEntry {
	entries, _ := os.ReadDir(filepath.Dir(path))
	return slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		end, found := strings.CutPrefix(entry.Name(), filepath.Base(path))
		return !found || !scratchEnd.MatchString(end)
	})
}
