// Package judgments reads people's judgments of uses: a sense typed beside each use, or a grade for each pair of uses.
package judgments

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/textfile"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// Entry is a judgment as a file has it. Its Word is as written, and may be empty.
type Entry struct {
	judged.Judgment
	File   string // absolute
	Place  string // the file and the line, for a message
	Naming Naming
	// Listed is nil unless the file began as an entry's list of uses, in which every row has a sense.
	Listed *Listed
}

// Listed is what tells whether someone has touched a row of such a list.
type Listed struct {
	IsJudged   bool
	ModelSense string // "" if the row has none
	// WasJudged says that the row was listed with people's sense, which is "" where they could not say.
	WasJudged   bool
	JudgedSense string
}

// Found is what some files hold.
type Found struct {
	Entries []Entry
	Uses    []Use
	// AreRandom says that the uses of an entry among them were drawn by lot. No file shows that, so a person must.
	AreRandom bool
	// AreExported says that annotate export drew the uses in another database, also those that an entry of this one has read.
	AreExported bool
}

// Reader reads files of judgments.
type Reader struct {
	Encoding textfile.Encoding
	Report   progress.Reporter
	// Annotator is who judged a file that does not name several people. If nothing names one, the file's name stands for the person.
	Annotator string
}

// errNoJudgments says that a file has none of the columns that judgments need.
var errNoJudgments = errors.New("has no judgments: it needs the columns id and sense, or identifier1, identifier2 and judgment")

// Read returns what is in some files, and in the files under some folders. It names those of a folder that hold no judgments.
func (r Reader) Read(paths []string) (found Found, err error) {
	files, named, isBeside, err := list(paths)
	if err != nil {
		return found, err
	}
	var others []string
	for _, file := range files {
		if usesName.MatchString(filepath.Base(file)) {
			uses, err := r.readUses(file)
			if err != nil {
				return found, err
			}
			if uses != nil {
				found.Uses = append(found.Uses, uses...)
				continue
			} else if isBeside[file] { // such as an entry's list of uses, which nobody asked to import
				continue
			}
		}
		entries, err := r.readFile(file, personOf(file, files))
		if errors.Is(err, errNoJudgments) && !named[file] {
			others = append(others, file)
		} else if err != nil {
			return found, err
		}
		found.Entries = append(found.Entries, entries...)
	}
	say.IfAny(r.Report, "Passed over %s without judgments: %s.", "file", others)
	if len(found.Entries) == 0 {
		return found, fmt.Errorf("%s: nothing is judged; fill in the column sense, or for pairs of uses the column judgment", say.Some(paths))
	}
	return found, nil
}

var extensions = []string{".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".jsonl", ".json"}

// list returns each file once, and says which were named themselves. A named file brings the file of uses beside it.
// Of a DWUG folder only the folder data counts.
func list(paths []string) (files []string, named, isBeside map[string]bool, err error) {
	named = map[string]bool{}
	var beside []string
	for _, path := range paths {
		path = filepath.Clean(path)
		info, err := os.Stat(path)
		if err != nil {
			return nil, nil, nil, textfile.Explain(path, err)
		}
		if !info.IsDir() {
			files, named[path] = append(files, path), true
			beside = append(beside, existing(filepath.Dir(path), usesBeside(path)...)...)
			continue
		}
		sideFolders := []string{"__MACOSX"}
		if existing(path, "data") != nil {
			sideFolders = append(sideFolders, "stats", "clusters", "graphs", "plots", "misc")
		}
		if err := filepath.WalkDir(path+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
			if err != nil || filepath.Clean(file) == path {
				return err
			}
			hidden := strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$") // Excel's mark on an open workbook
			if entry.IsDir() && (hidden || slices.Contains(sideFolders, entry.Name())) {
				return filepath.SkipDir
			} else if !entry.IsDir() && !hidden && slices.Contains(extensions, strings.ToLower(filepath.Ext(file))) {
				files = append(files, file)
			}
			return nil
		}); err != nil {
			return nil, nil, nil, err
		}
	}
	isBeside = map[string]bool{}
	for _, file := range beside {
		isBeside[file] = !slices.Contains(files, file)
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(files, beside)))), named, isBeside, nil
}

// existing returns the paths of those names that a folder has.
func existing(folder string, names ...string) (paths []string) {
	for _, name := range names {
		if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
