package judgments

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/analysis/judged"
)

// author is a name with a file that has judgments under it.
type author struct {
	name, file string
	naming     Naming
	answers    answers
}

// authorsOf returns the authors of some entries, in order of file and name.
func authorsOf(entries []Entry) (authors []*author) {
	known := map[[2]string]*author{}
	for _, e := range entries {
		key := [2]string{e.File, e.Annotator}
		if known[key] == nil {
			known[key] = &author{e.Annotator, e.File, e.Naming, answers{}}
			authors = append(authors, known[key])
		}
		known[key].answers[e.Item()] = answerOf(e)
	}
	slices.SortFunc(authors, func(a, b *author) int { return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.name, b.name)) })
	return authors
}

// isNamedByFile reports whether the name is the one that the file would give, so that nobody need have vouched for it.
func (a *author) isNamedByFile() bool { return a.name == plain(personOf(a.file, nil)) }

// isNamedByFolder reports whether the name is that of the file's folder, alone or before the file's own.
func (a *author) isNamedByFolder() bool {
	return a.name == a.folder() || a.name == a.folder()+"/"+plain(stem(a.file))
}

func (a *author) folder() string { return plain(filepath.Base(filepath.Dir(a.file))) }

// spelling returns the name with the capitals that its file has, which may divide it into words.
func (a *author) spelling() string {
	if a.isNamedByFile() {
		return personOf(a.file, nil)
	}
	return a.name
}

// hasFileOf reports whether the author's file is that of a stored author. It may have been moved, if it has all the same answers.
func (a *author) hasFileOf(stored *author) bool {
	if filepath.Base(stored.file) != filepath.Base(a.file) {
		return false
	}
	_, err := os.Stat(stored.file)
	return a.inFolderOf(stored.file) || err != nil && a.answers.include(stored.answers)
}

// inFolderOf reports whether the author's file lies in the folder of a stored path, which may be as typed, or from before the
// project's folder was moved. All folders of DURel's layout count as one.
func (a *author) inFolderOf(stored string) bool {
	own, other := filepath.Dir(a.file), filepath.Dir(stored)
	if isDURel(own, stem(a.file)) && isDURel(other, stem(stored)) {
		own, other = filepath.Dir(filepath.Dir(own)), filepath.Dir(filepath.Dir(other))
	}
	if !filepath.IsAbs(other) {
		typedHere, _ := filepath.Abs(other)
		return own == typedHere || strings.HasSuffix(own, string(filepath.Separator)+other)
	}
	_, err := os.Stat(other)
	return own == other || err != nil && filepath.Base(own) == filepath.Base(other)
}

// doubt returns the refusal of the author's file. known is the annotator whose file it may be, or "".
func (a *author) doubt(known, format string, args ...any) error {
	advice := "with --annotator NAME"
	if known != "" {
		advice = fmt.Sprintf("with --annotator %q if it is that person's, and with --annotator NAME if it is another's", known)
	}
	return fmt.Errorf("it is doubtful who judged %s: %s\nNothing is stored. Import it by itself, %s", a.file, fmt.Sprintf(format, args...), advice)
}

// answers holds what someone says of each item.
type answers map[judged.Item]string

func answerOf(e Entry) string { return fmt.Sprint(e.Sense, " ", e.Grade) }

// compare counts the items that both have answered, and those of them on which they differ.
func (a answers) compare(b answers) (shared, differing int) {
	for item, answer := range a {
		if other, found := b[item]; found {
			shared++
			if other != answer {
				differing++
			}
		}
	}
	return shared, differing
}

func (a answers) contradict(b answers) bool {
	_, differing := a.compare(b)
	return differing > 0
}

// include reports whether a has every answer of b.
func (a answers) include(b answers) bool {
	shared, differing := a.compare(b)
	return shared == len(b) && differing == 0
}

// lookCopied reports whether a and b differ on a fiftieth of their items at most. With fewer than 20, or with
// fewer than 5 outside each word's commonest answer, two people may well agree so.
func (a answers) lookCopied(b answers) bool {
	counts, commonest := map[[2]string]int{}, map[string]int{}
	for item, answer := range a {
		if b[item] == answer {
			counts[[2]string{item.Word, answer}]++
			commonest[item.Word] = max(commonest[item.Word], counts[[2]string{item.Word, answer}])
		}
	}
	shared, differing := a.compare(b)
	telling := shared - differing
	for _, count := range commonest {
		telling -= count
	}
	return shared >= 20 && telling >= 5 && 50*differing <= shared
}

// rewrite reports whether a changes more of some earlier answers than a correction does: five or more, and over a third.
// To rename senses, or to join some, is a correction however many it changes.
func (a answers) rewrite(earlier answers) bool {
	shared, differing := a.compare(earlier)
	if differing < 5 || 3*differing <= shared {
		return false
	}
	renamed := map[[2]string]string{}
	for item, before := range earlier {
		now, found := a[item]
		if !found {
			continue
		}
		sense := [2]string{item.Word, before}
		if cmp.Or(renamed[sense], now) != now {
			return true
		}
		renamed[sense] = now
	}
	return false
}
