// Package uploads keeps the files that are brought to a study through its pages. They stay in the study's own folder, whatever they are called.
package uploads

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/disk"
)

// Folder is the uploads of the database at a path. Its methods name a file by its path within the folder, with slashes.
type Folder struct{ Database string }

// The folders within it. Each folder or archive in Texts is a source, and the source Loose has the files that came without a folder.
const (
	Texts  = "texts"
	Tables = "tables"
	Loose  = "files"
)

// Refusal is why some files were not taken.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func refusef(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

func (f Folder) path(name string) string {
	return filepath.Join(disk.FilesFolder(f.Database), filepath.FromSlash(name))
}

// Argument returns how a command that is given in the database's folder names a file.
func (f Folder) Argument(name string) string {
	return path.Join(filepath.Base(disk.FilesFolder(f.Database)), name)
}

// Source is a folder or an archive of texts.
type Source struct {
	Name  string
	Files int
	Bytes int64
}

// Path returns its name within the Folder.
func (s Source) Path() string { return path.Join(Texts, s.Name) }

// Contents is what a Folder holds.
type Contents struct {
	Sources []Source
	// Tables has the files that may be tables of metadata or of spellings, also among the texts.
	Tables []string
}

// mostTables is how many tables among the texts are offered. A corpus with more has its texts in them.
const mostTables = 50

// List returns what the folder holds, in order of name.
func (f Folder) List() (c Contents, err error) {
	files := os.DirFS(f.path("."))
	for _, top := range []string{Tables, Texts} {
		err := fs.WalkDir(files, top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}
			info, err := entry.Info()
			if err == nil {
				c.add(name, info.Size())
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return c, err
		}
	}
	return c, nil
}

func (c *Contents) add(name string, size int64) {
	parts := strings.Split(name, "/")
	if parts[0] == Tables {
		c.Tables = append(c.Tables, name)
		return
	}
	looksLikeTable := slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(path.Ext(name)))
	if looksLikeTable && len(c.Tables) < mostTables {
		c.Tables = append(c.Tables, name)
	}
	if len(c.Sources) == 0 || c.Sources[len(c.Sources)-1].Name != parts[1] {
		c.Sources = append(c.Sources, Source{Name: parts[1]})
	}
	source := &c.Sources[len(c.Sources)-1]
	source.Files++
	source.Bytes += size
}

// Remove deletes a source that List returned.
func (f Folder) Remove(source Source) error { return os.RemoveAll(f.path(source.Path())) }

// UnusedName returns the first name that no file has, of a pattern with a %d.
func (f Folder) UnusedName(pattern string) string {
	for number := 1; ; number++ {
		name := fmt.Sprintf(pattern, number)
		if _, err := os.Lstat(f.path(name)); err != nil {
			return name
		}
	}
}
