package judgments

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/analysis/judged"
)

// This file decides who judged a file that names nobody. A wrong guess makes one person two, or two people one,
// and either falsifies their agreement, so a doubtful one is refused.

var (
	// copyMark matches what browsers and file managers add to the name of a second copy.
	copyMark = regexp.MustCompile(`\(\d+\)|(^|[^\pL])(copy|kopie|copie|copia)($|[^\pL])`)
	// versionWord matches a word of a file's name that tells its state, and not who judged it.
	versionWord = regexp.MustCompile(`^(v\d+|\d{4,}|final|new|old|done|corrected|fixed|revised|updated|edited|rev|filled)$`)
	// contentWord matches one that tells what it holds.
	contentWord = regexp.MustCompile(`^(samples?|judge?ments?|annotations?|annotated|instances|answers?|senses?|labels?|uses|exports?|data|results?|sheet\d*|book\d*)$`)
	nameWords   = regexp.MustCompile(`[\pL\pM\pN]+`)
)

// personOf returns the name that stands for whoever filled in a file: its own. Where that only says what the file holds
// and another file has the same, it is that of its folder. In DURel's layout it is that of the folder around data/WORD.
func personOf(file string, files []string) string {
	folder, _ := filepath.Abs(filepath.Dir(file))
	if isDURel(folder, stem(file)) {
		return filepath.Base(filepath.Dir(filepath.Dir(folder)))
	}
	hasNamesake := slices.ContainsFunc(files, func(other string) bool { return stem(other) == stem(file) && filepath.Dir(other) != filepath.Dir(file) })
	if hasNamesake && namesNobody(stem(file)) {
		return filepath.Base(folder)
	}
	return stem(file)
}

func isDURel(folder, stem string) bool {
	return filepath.Base(filepath.Dir(folder)) == "data" && slices.Contains([]string{"instances", "judgments"}, strings.ToLower(stem))
}

// personalWords returns the words of a name that may tell a person.
func personalWords(name string) []string {
	return slices.DeleteFunc(nameWords.FindAllString(plain(name), -1), func(word string) bool {
		return versionWord.MatchString(word) || contentWord.MatchString(word)
	})
}

func namesNobody(name string) bool { return len(personalWords(name)) == 0 }

// mayBeOnePerson reports whether one name has all the personal words of the other, as ana_final and ana 2 have those of ana,
// or is the other with a number, as ana2 is.
func mayBeOnePerson(a, b string) bool {
	short, long := personalWords(a), personalWords(b)
	if len(strings.Join(short, "")) > len(strings.Join(long, "")) {
		short, long = long, short
	}
	if len(short) == 0 { // "sample" may be anyone's, but only "sample_final" suggests the same one's
		return len(long) == 0
	}
	return !slices.ContainsFunc(short, func(word string) bool {
		return !slices.ContainsFunc(long, func(other string) bool { return other == word || strings.TrimRight(other, "0123456789") == word })
	})
}

// author is a name with a file that has judgments under it.
type author struct{ name, file string }

// answersOf returns, for each author, what they say of each item.
func answersOf(entries []Entry) map[author]map[judged.Item]string {
	all := map[author]map[judged.Item]string{}
	for _, e := range entries {
		own := author{e.Annotator, e.File}
		if all[own] == nil {
			all[own] = map[judged.Item]string{}
		}
		all[own][e.Item()] = fmt.Sprint(e.Sense, " ", e.Grade)
	}
	return all
}

func compareAuthors(a, b author) int {
	return slices.Compare([]string{a.file, a.name}, []string{b.file, b.name})
}

// SettleAnnotators checks who judged some entries, whose words and identifiers are final, against the stored judgments and each other.
// It gives a file that was stored under its folder's name that name again. It returns the stored names that only a file's name gave,
// with the person who is now named for that file. Where it is doubtful who judged, it fails and asks for --annotator.
func SettleAnnotators(entries, stored []Entry) (renamed map[string]string, err error) {
	before := answersOf(stored)
	earlier := slices.SortedFunc(maps.Keys(before), compareAuthors)
	folderNames, guessed := map[string]string{}, map[author]bool{}
	for _, a := range earlier {
		folder := plain(filepath.Base(filepath.Dir(a.file)))
		if a.name == folder || a.name == folder+"/"+plain(stem(a.file)) {
			folderNames[a.file] = a.name
		}
	}
	for i, e := range entries {
		if e.Guessed && folderNames[e.File] != "" {
			entries[i].Annotator = folderNames[e.File]
		}
		guessed[author{entries[i].Annotator, e.File}] = e.Guessed
	}
	now := answersOf(entries)
	present := slices.SortedFunc(maps.Keys(now), compareAuthors)
	renamed = map[string]string{}
	for _, a := range present {
		if guessed[a] {
			err = a.checkGuess(present, earlier, now[a])
		} else {
			err = a.takeOver(earlier, before, now[a], renamed)
		}
		if err != nil {
			return nil, err
		}
	}
	return renamed, nil
}

// checkGuess fails if a name that was taken from a file may be another name of someone else who judged, or the same name of another person.
func (a author) checkGuess(present, earlier []author, answers map[judged.Item]string) error {
	if slices.ContainsFunc(earlier, func(other author) bool { return other.name == a.name && a.isFile(other.file) }) {
		return nil
	}
	if copyMark.MatchString(a.name) {
		return a.doubt("its name looks like that of a copy")
	}
	for item := range answers {
		if slices.Equal(personalWords(a.name), nameWords.FindAllString(plain(item.Word), -1)) {
			return a.doubt("it is named after the word that it judges")
		}
	}
	for i, other := range slices.Concat(earlier, present) {
		switch {
		case other == a:
		case other.name == a.name && other.isNamedByFile() && !a.inFolderOf(other.file):
			return a.doubt("%s gave judgments under the same name, %s", other.file, a.name)
		case other.name != a.name && i < len(earlier) && a.isFile(other.file):
			return a.doubt("it was imported before as %s's", other.name)
		case other.name != a.name && mayBeOnePerson(a.name, other.name):
			return a.doubt("%s may be the same person as %s", a.name, other.name)
		}
	}
	return nil
}

// isNamedByFile reports whether the name is the one that the file would give, so that nobody need have vouched for it.
func (a author) isNamedByFile() bool { return a.name == plain(personOf(a.file, nil)) }

func (a author) doubt(format string, args ...any) error {
	return fmt.Errorf("it is doubtful who judged %s: %s. Nothing is stored; import it by itself with --annotator NAME, which corrects what NAME said before, or adds a new person",
		a.file, fmt.Sprintf(format, args...))
}

// isFile reports whether a stored path is that of the author's file. It may be as typed, or from before the project's folder was moved.
func (a author) isFile(stored string) bool {
	return filepath.Base(stored) == filepath.Base(a.file) && a.inFolderOf(stored)
}

// inFolderOf reports whether the author's file lies in the folder of a stored path. All folders of DURel's layout count as one.
func (a author) inFolderOf(stored string) bool {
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

// takeOver adds to renamed the name under which a named author's file was stored, if that only stood in for the person:
// it is the file's own name, and names nobody or lies in a folder with the person's. It fails if the answers differ,
// since the file may then have been filled in again by someone else.
func (a author) takeOver(earlier []author, before map[author]map[judged.Item]string, answers map[judged.Item]string, renamed map[string]string) error {
	inOwnFolder := plain(filepath.Base(filepath.Dir(a.file))) == a.name
	for _, other := range earlier {
		isStandIn := filepath.Base(other.name) == plain(stem(a.file)) && (inOwnFolder || namesNobody(stem(a.file)))
		if other.name == a.name || !isStandIn || !a.isFile(other.file) {
			continue
		}
		differs := false
		for item, answer := range before[other] {
			differs = differs || answers[item] != "" && answers[item] != answer
		}
		if differs && !inOwnFolder || slices.ContainsFunc(earlier, func(third author) bool { return third.name == a.name }) {
			return fmt.Errorf("%s was imported before under the name %s. Nothing is stored. If that was %s too, first run lexshift annotate DB remove %[2]q; if not, give this file another name",
				a.file, other.name, a.name)
		}
		renamed[other.name] = a.name
	}
	return nil
}
