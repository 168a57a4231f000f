// Package studies lists the databases that the start page offers. It opens none of them.
package studies

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"lexshift/internal/disk"
)

// Folder is where studies are made. The study NAME is the database NAME/NAME.duckdb in it. Its path is absolute.
type Folder string

// Study is a database under the name that its addresses have.
type Study struct {
	Name, Path string
	Changed    time.Time // zero while the database is still being made
}

const (
	extension = ".duckdb"
	// elsewhereFile has the paths of the studies that lie outside the folder, by name.
	elsewhereFile = ".elsewhere.json"
)

func (f Folder) pathOf(name string) string { return filepath.Join(string(f), name, name+extension) }

// List returns the studies, the latest changed first. One that lay elsewhere and is gone, perhaps with its disk, is not listed and not forgotten.
func (f Folder) List() ([]Study, error) {
	paths, err := f.elsewhere()
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if paths[entry.Name()] == "" {
			paths[entry.Name()] = f.pathOf(entry.Name())
		}
	}
	var all []Study
	for name, path := range paths {
		if info, err := os.Stat(path); err == nil {
			all = append(all, Study{name, path, info.ModTime()})
		} else if _, err := os.Stat(disk.FilesFolder(path)); err == nil {
			all = append(all, Study{Name: name, Path: path})
		}
	}
	slices.SortFunc(all, func(a, b Study) int { return cmp.Or(b.Changed.Compare(a.Changed), strings.Compare(a.Name, b.Name)) })
	return all, nil
}

// Find returns the path of a study's database. If the list has no such study, the error is fs.ErrNotExist.
func (f Folder) Find(name string) (string, error) {
	all, err := f.List()
	at := slices.IndexFunc(all, func(s Study) bool { return s.Name == name })
	if at < 0 {
		return "", cmp.Or(err, fs.ErrNotExist)
	}
	return all[at].Path, nil
}

// At returns the listed study whose database is the file at a path, by whatever link.
func (f Folder) At(path string) (study Study, isListed bool, err error) {
	all, err := f.List()
	wanted, _ := os.Stat(path)
	for _, study := range all {
		if info, err := os.Stat(study.Path); err == nil && wanted != nil && os.SameFile(info, wanted) {
			return study, true, nil
		}
	}
	return Study{}, false, err
}

// BadName is why a study cannot have a name.
type BadName string

func (b BadName) Error() string { return string(b) }

var (
	// goodName is what can be a folder's name on every system.
	goodName      = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN _.,'()&+–-]{0,59}$`)
	windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// Add makes the folder of a new study. The caller makes its database.
func (f Folder) Add(typed string) (Study, error) {
	name := strings.TrimRight(strings.TrimSuffix(strings.TrimSpace(typed), extension), ". ")
	if !goodName.MatchString(name) || windowsDevice.MatchString(name) {
		return Study{}, BadName(fmt.Sprintf("a study cannot be called %q, since that is also the name of its folder; use up to 60 letters, digits, spaces and hyphens", typed))
	}
	isTaken, err := f.isTaken(name)
	if err != nil {
		return Study{}, err
	}
	if isTaken {
		return Study{}, BadName(fmt.Sprintf("there is a study %s already; open it, or choose another name", name))
	}
	study := Study{Name: name, Path: f.pathOf(name)}
	if err := os.MkdirAll(filepath.Dir(study.Path), 0o700); err != nil {
		return study, err
	}
	return study, os.Mkdir(disk.FilesFolder(study.Path), 0o777)
}

// isTaken ignores case, as some file systems do.
func (f Folder) isTaken(name string) (bool, error) {
	all, errList := f.List()
	paths, errElsewhere := f.elsewhere()
	isListed := slices.ContainsFunc(all, func(s Study) bool { return strings.EqualFold(s.Name, name) })
	return isListed || paths[name] != "", cmp.Or(errList, errElsewhere)
}

// Remember lists a database that lies elsewhere, under its file's name and if need be a number.
func (f Folder) Remember(path string) (Study, error) {
	stem := strings.TrimSuffix(filepath.Base(path), extension)
	study := Study{Name: stem, Path: path}
	for number := 2; ; number++ {
		isTaken, err := f.isTaken(study.Name)
		if err != nil {
			return study, err
		}
		if !isTaken && study.Name != "" {
			break
		}
		study.Name = fmt.Sprint(stem, "-", number)
	}
	paths, err := f.elsewhere()
	if err != nil {
		return study, err
	}
	paths[study.Name] = path
	write := func(w io.Writer) error { return json.NewEncoder(w).Encode(paths) }
	return study, disk.Access{}.Replace(filepath.Join(string(f), elsewhereFile), write)
}

func (f Folder) elsewhere() (map[string]string, error) {
	paths := map[string]string{}
	file := filepath.Join(string(f), elsewhereFile)
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return paths, nil
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &paths); err != nil || paths == nil {
		return nil, fmt.Errorf("%s is damaged; delete it, and open the studies that lie elsewhere again", file)
	}
	return paths, nil
}
