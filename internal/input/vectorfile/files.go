package vectorfile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"lexshift/internal/input/textfile"
	"lexshift/internal/input/unpack"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// Files returns the files of vectors that some paths name, with a folder's files in its place.
// It tells report which of a folder's entries it passes over.
func Files(paths []string, report progress.Reporter) (files []string, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, textfile.Explain(path, err)
		}
		if !info.IsDir() {
			files = append(files, path)
			continue
		}
		inside, err := filesIn(path, report)
		if err != nil {
			return nil, err
		}
		files = append(files, inside...)
	}
	return slices.DeleteFunc(slices.Clone(files), func(path string) bool { return isWordListOf(path, files) }), nil
}

// filesIn returns a folder's files of vectors, in the order of the numbers in their names.
func filesIn(folder string, report progress.Reporter) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var files, skipped []string
	for _, entry := range entries {
		_, _, isArray := HistWords(entry.Name())
		hasFormat := isArray || FormatOf(entry.Name()) != ""
		if hasFormat && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, filepath.Join(folder, entry.Name()))
		} else {
			skipped = append(skipped, entry.Name())
		}
	}
	skipped = slices.DeleteFunc(skipped, func(name string) bool { return isWordListOf(filepath.Join(folder, name), files) })
	say.IfAny(report, "Skipped %s without the extension of a format of vectors: %s.", "name", skipped)
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no .txt, .vec, .bin, .parquet or -w.npy file; name the files of vectors themselves", folder)
	}
	byNumber().SortStrings(files)
	return files, nil
}

// isWordListOf reports whether a file has the words of one of the HistWords arrays among some files.
func isWordListOf(path string, files []string) bool {
	return slices.ContainsFunc(files, func(file string) bool {
		_, words, isArray := HistWords(file)
		return isArray && words == path
	})
}

// byNumber returns the order that puts 950 before 1000.
func byNumber() *collate.Collator { return collate.New(language.Und, collate.Numeric) }

// PeriodNames returns the name that each file gives its period, unless its rows name their own.
func PeriodNames(files []string) []string {
	stems := make([]string, len(files))
	for i, file := range files {
		if stem, _, isArray := HistWords(file); isArray {
			stems[i] = stem
		} else {
			stem, _, _ := unpack.SplitName(file)
			stems[i] = filepath.Join(filepath.Dir(file), stem)
		}
	}
	return period.PathNames(stems)
}

// Finish finishes each of the periods that were read, and refuses them unless they are two or more, each with a name of its own.
func Finish(periods []Period, report progress.Reporter) error {
	sourceOf := map[string]string{}
	for _, p := range periods {
		if earlier, isTaken := sourceOf[p.Name]; isTaken {
			return fmt.Errorf("%s and %s are both the period %s; give each period once, or rename one", earlier, p.Source, p.Name)
		}
		sourceOf[p.Name] = p.Source
		if err := p.Finish(report); err != nil {
			return err
		}
	}
	if len(periods) < 2 {
		return fmt.Errorf("%s is one period, and a comparison needs two or more; give a file for each, or a column named period",
			periods[0].Source)
	}
	return nil
}

// SortByYear puts periods in the order of time, if the name of each begins with a digit.
func SortByYear(periods []Period) {
	if slices.ContainsFunc(periods, func(p Period) bool { return p.Name == "" || !unicode.IsDigit(rune(p.Name[0])) }) {
		return
	}
	order := byNumber()
	slices.SortStableFunc(periods, func(a, b Period) int { return order.CompareString(a.Name, b.Name) })
}
