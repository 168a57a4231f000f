package studies

import (
	"os"
	"path/filepath"
	"strings"
)

// Listing is what a folder has that may lead to a study. A browser tells no page the path of a file, so the page has to show folders itself.
type Listing struct {
	Path, Parent       string // the parent is "" at the root
	Folders, Databases []Place
}

// Place is a file or folder.
type Place struct{ Name, Path string }

// Look lists a folder without what is hidden. The empty path is the user's home.
func Look(path string) (l Listing, err error) {
	if path == "" {
		if path, err = os.UserHomeDir(); err != nil {
			return l, err
		}
	}
	if l.Path, err = filepath.Abs(path); err != nil {
		return l, err
	}
	if parent := filepath.Dir(l.Path); parent != l.Path {
		l.Parent = parent
	}
	entries, err := os.ReadDir(l.Path)
	for _, entry := range entries {
		place := Place{entry.Name(), filepath.Join(l.Path, entry.Name())}
		info, err := os.Stat(place.Path)
		switch {
		case err != nil || strings.HasPrefix(place.Name, "."):
		case info.IsDir():
			l.Folders = append(l.Folders, place)
		case strings.EqualFold(filepath.Ext(place.Name), extension):
			l.Databases = append(l.Databases, place)
		}
	}
	return l, err
}
