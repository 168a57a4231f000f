// Package uploads keeps the files that are brought to a study through its pages. They stay in the study's own folder, whatever they are called.
package uploads

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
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

// List returns what the folder holds. The sources are in the order in which they came, unless one was moved since.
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
	order := f.order()
	place := func(s Source) int {
		if at := slices.Index(order, s.Name); at >= 0 {
			return at
		}
		return len(order)
	}
	slices.SortStableFunc(c.Sources, func(a, b Source) int { return place(a) - place(b) })
	return c, nil
}

// The files that have the order of the sources, with a name on each line, and the settings with which they were last read.
const orderFile, settingsFile = "order.txt", "settings.txt"

func (f Folder) order() []string {
	text, _ := os.ReadFile(f.path(orderFile))
	return strings.Split(string(text), "\n")
}

// SetOrder keeps an order of the sources. Where each is a period, it is that of time.
func (f Folder) SetOrder(sources []Source) error {
	var names []string
	for _, source := range sources {
		names = append(names, source.Name)
	}
	return f.write(orderFile, strings.Join(names, "\n"))
}

// Settings returns what SetSettings was last given, so that further texts are read as the earlier ones were.
func (f Folder) Settings() url.Values {
	text, _ := os.ReadFile(f.path(settingsFile))
	settings, _ := url.ParseQuery(string(text))
	return settings
}

// SetSettings keeps the values of the form that says how the texts are read.
func (f Folder) SetSettings(settings url.Values) error {
	return f.write(settingsFile, settings.Encode())
}

func (f Folder) write(name, text string) error {
	return disk.AccessOf(f.Database).Replace(f.path(name), func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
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

// UnusedName returns the first name that no file has, of those with a number between a stem and an extension.
func (f Folder) UnusedName(stem, extension string) string {
	for number := 1; ; number++ {
		name := fmt.Sprintf("%s-%d%s", stem, number, extension)
		if _, err := os.Lstat(f.path(name)); err != nil {
			return name
		}
	}
}
