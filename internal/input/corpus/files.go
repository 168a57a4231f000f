package corpus

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/input/textfile"
	"lexshift/internal/input/unpack"
	"lexshift/internal/say"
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
	books   map[string][]string // the paths within each unpacked EPUB, whose folder counts as one file

	// The rest is set by Arrange, for a benchmark's folder.
	Corpus    string // its name, if the folder makes several
	Tokenized bool
	benchmark string
	roles     map[string]func(*source) error // the reader for each file that counts
}

// Skipped names what was left out, by its noun and the reason.
type Skipped map[[2]string][]string

// Add records one name.
func (s Skipped) Add(noun, reason, name string) {
	s[[2]string{noun, reason}] = append(s[[2]string{noun, reason}], name)
}

// Lines gives a sentence per reason.
func (s Skipped) Lines() (lines []string) {
	for key, names := range s {
		lines = append(lines, fmt.Sprintf("Skipped %s, %s: %s.", say.Count(len(names), key[0]), key[1], say.Some(names)))
	}
	return slices.Sorted(slices.Values(lines))
}

// tablePrefix begins the PATH of a table in the database itself. No absolute path begins so.
const tablePrefix = "table:"

func isTable(root string) bool { return strings.HasPrefix(root, tablePrefix) }

// List finds the files under the paths, in order, and then takes the tables. A file that several paths lead to is listed once.
func List(paths, tables []string) (Listing, error) {
	w := walker{Listing: Listing{Skipped: Skipped{}, books: map[string][]string{}}, seen: map[string]bool{}}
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
	for _, table := range tables {
		if root := tablePrefix + strings.ToLower(table); !slices.Contains(w.Roots, root) {
			w.Roots, w.Files = append(w.Roots, root), append(w.Files, File{Path: root, Root: root, Name: "the table " + table})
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
		w.Skipped.Add("file", "a link back to a folder above", file.Name)
	case info.IsDir():
		return w.visitFolder(file, append(parents, info))
	case len(parents) > 0 && !info.Mode().IsRegular():
		w.Skipped.Add("file", "a pipe or a device", file.Name)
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
	if isUnpackedBook(folder.Path, entries) {
		return w.addBook(folder)
	}
	for _, entry := range entries {
		file := File{Path: filepath.Join(folder.Path, entry.Name()), Root: folder.Root, Name: filepath.Join(folder.Name, entry.Name())}
		if isHidden(entry.Name()) {
			w.Skipped.Add("file", hidden, file.Name)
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

// addBook lists the folder of an unpacked EPUB as one file.
func (w *walker) addBook(folder File) error {
	err := fs.WalkDir(os.DirFS(folder.Path), ".", func(part string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			folder.Size += info.Size()
			w.books[folder.Path] = append(w.books[folder.Path], part)
		}
		return err
	})
	w.Files = append(w.Files, folder)
	return err
}

// isUnpackedBook reports whether a folder has the file with which every EPUB begins. Its other files are parts of one text, and what is printed around it.
func isUnpackedBook(folder string, entries []os.DirEntry) bool {
	if !slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == "mimetype" && entry.Type().IsRegular() }) {
		return false
	}
	content, err := os.ReadFile(filepath.Join(folder, "mimetype"))
	return err == nil && strings.Contains(string(content), "application/epub+zip")
}

const hidden = "hidden"

// isHidden covers the lock files of Microsoft Office too.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX"
}

func isHiddenPath(path string) bool {
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(path), "/"), isHidden)
}

// Within reports whether a file is the path or lies under it.
func Within(file, path string) bool {
	rest, found := strings.CutPrefix(file, path)
	return found && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(path[len(path)-1]))
}

// Sample returns the listing with a few of its files: the first with each extension and under each PATH, others spread evenly, and their companions.
func (l Listing) Sample() Listing {
	chosen, folders, extensions := map[string]bool{}, map[string]bool{}, map[string]bool{}
	roots := map[string]bool{}
	for i, file := range l.Files {
		stem, extension, _ := unpack.SplitName(file.Path)
		isNewKind := !extensions[extension] && len(extensions) < previewFiles
		isNewRoot := !roots[file.Root] && len(roots) < previewFiles
		if i%(1+len(l.Files)/previewFiles) == 0 || isNewKind || isNewRoot {
			roots[file.Root] = true
			folder := filepath.Dir(file.Path)
			chosen[file.Path], extensions[extension] = true, true
			chosen[filepath.Join(folder, stem+"-meta")], chosen[filepath.Join(folder, stem+"-meta-en")] = true, true
			folders[folder], folders[filepath.Dir(folder)] = true, true
		}
	}
	l.Files = slices.DeleteFunc(slices.Clone(l.Files), func(file File) bool {
		stem, extension, _ := unpack.SplitName(file.Path)
		isMETS := extension == ".xml" && strings.Contains(strings.ToLower(stem), "mets") && folders[filepath.Dir(file.Path)]
		return !chosen[file.Path] && !chosen[filepath.Join(filepath.Dir(file.Path), stem)] && !isMETS
	})
	return l
}
