package corpus

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/say"
	"lexshift/internal/textfile"
)

// File is a file to read.
type File struct {
	Path string // absolute, with links in the PATH that the user gave resolved
	Root string // that PATH, in the same form
	Name string // as the user would type it, for messages
	Size int64
}

// Listing is what lies under the PATHs of one command.
type Listing struct {
	Roots   []string
	Files   []File
	Skipped Skipped
}

// Skipped names what was left out, by reason.
type Skipped map[string][]string

// Add records one name.
func (s Skipped) Add(reason, name string) { s[reason] = append(s[reason], name) }

// Lines gives a sentence per reason.
func (s Skipped) Lines() (lines []string) {
	for _, reason := range slices.Sorted(maps.Keys(s)) {
		lines = append(lines, fmt.Sprintf("Skipped %s, %s: %s.", say.Count(len(s[reason]), "file"), reason, say.Some(s[reason])))
	}
	return lines
}

// List finds the files under the paths, in order. A file that several paths lead to is listed once.
func List(paths []string) (Listing, error) {
	w := walker{Listing: Listing{Skipped: Skipped{}}, seen: map[string]bool{}}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return Listing{}, textfile.Explain(path, err)
		}
		root, err := resolve(path, info.IsDir())
		if err != nil {
			return Listing{}, err
		}
		if !slices.Contains(w.Roots, root) {
			w.Roots = append(w.Roots, root)
		}
		if err := w.visit(File{Path: root, Root: root, Name: filepath.Clean(path)}, info, nil); err != nil {
			return Listing{}, err
		}
	}
	return w.Listing, nil
}

// resolve gives one spelling to each folder. A link to a file keeps its own name, which may hold the date.
func resolve(path string, isFolder bool) (string, error) {
	folder, name := path, ""
	if !isFolder {
		folder, name = filepath.Split(path)
	}
	folder, err := filepath.Abs(folder)
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	return filepath.Join(folder, name), err
}

type walker struct {
	Listing
	seen map[string]bool
}

func (w *walker) visit(file File, info os.FileInfo, parents []os.FileInfo) error {
	if w.seen[file.Path] {
		return nil
	}
	w.seen[file.Path] = true
	switch {
	case info.IsDir() && slices.ContainsFunc(parents, func(parent os.FileInfo) bool { return os.SameFile(parent, info) }):
		w.Skipped.Add("a link back to a folder above", file.Name)
	case info.IsDir():
		return w.visitFolder(file, append(parents, info))
	case len(parents) > 0 && (!info.Mode().IsRegular() || !isTextName(file.Path)):
		w.Skipped.Add("not a .txt file (give it as a PATH to read it anyway)", file.Name)
	default:
		file.Size = info.Size()
		w.Files = append(w.Files, file)
	}
	return nil
}

func (w *walker) visitFolder(folder File, parents []os.FileInfo) error {
	entries, err := os.ReadDir(folder.Path)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		file := File{Path: filepath.Join(folder.Path, entry.Name()), Root: folder.Root, Name: filepath.Join(folder.Name, entry.Name())}
		if isHidden(entry.Name()) {
			w.Skipped.Add("hidden", file.Name)
			continue
		}
		info, err := os.Stat(file.Path)
		if err != nil {
			return textfile.Explain(file.Name, err)
		}
		if err := w.visit(file, info, parents); err != nil {
			return err
		}
	}
	return nil
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// splitName returns a file's name without folder and extensions, and its extension in lower case, without .gz.
func splitName(path string) (stem, extension string, gzipped bool) {
	stem = filepath.Base(path)
	if gzipped = strings.EqualFold(filepath.Ext(stem), ".gz"); gzipped {
		stem = stem[:len(stem)-len(".gz")]
	}
	extension = filepath.Ext(stem)
	if strings.Trim(extension, ".0123456789") == "" { // speech.1901
		return stem, "", gzipped
	}
	return strings.TrimSuffix(stem, extension), strings.ToLower(extension), gzipped
}

func isTextName(path string) bool {
	_, extension, _ := splitName(path)
	return extension == "" || extension == ".txt" || extension == ".text"
}

// Within reports whether a document's source is the path or lies under it.
func Within(source, path string) bool {
	rest, found := strings.CutPrefix(source, path)
	return found && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(path[len(path)-1]))
}
