package judgments

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"lexshift/internal/analysis/judged"
)

// This file decides who judged a file that names nobody. A wrong guess makes one person two, or two people one,
// and either falsifies their agreement, so a doubtful one is refused.

var (
	// copyMark matches what browsers and file managers add to the name of a second copy.
	copyMark = regexp.MustCompile(`\(\d+\)|(^|[^\pL])(copy|kopie|copie|copia)($|[^\pL])`)
	// versionWord matches a word of a file's name that tells its state, and not who judged it.
	versionWord = regexp.MustCompile(`^(v\d+|\d{4,}|final|new|old|done|corrected|fixed|revised|updated|edited|rev|filled|first|second|(round|part|batch)\d*)$`)
	// contentWord matches one that tells what it holds.
	contentWord = regexp.MustCompile(`^(samples?|judge?ments?|annotations?|annotated|instances|answers?|senses?|labels?|uses|exports?|data|results?|sheet\d*|book\d*)$`)
	// numberedPerson matches the names that tell people apart by a number, as annotator1 and a_2 do.
	numberedPerson = regexp.MustCompile(`^(\pL|annotator|judge|rater|coder|person|student|reader|expert|participant|user)?$`)
	nameWords      = regexp.MustCompile(`[\pL\pM\pN]+`)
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

// mayBeOnePerson reports whether one name has all the personal words of the other, as ana_final and ana_record have those of ana,
// or differs from it only in numbers, as ana2 does from ana_1. The judged words tell no person.
func mayBeOnePerson(a, b string, judgedWords map[string]bool) bool {
	isJudged := func(word string) bool { return judgedWords[word] }
	short, long := slices.DeleteFunc(personalWords(a), isJudged), slices.DeleteFunc(personalWords(b), isJudged)
	if len(short) > len(long) {
		short, long = long, short
	}
	if len(short) == 0 { // "sample" may be anyone's, but only "sample_final" suggests the same one's
		return withoutDigits(long) == ""
	}
	if letters := withoutDigits(short); letters == withoutDigits(long) && !numberedPerson.MatchString(letters) {
		return true
	}
	return !slices.ContainsFunc(short, func(word string) bool { return !slices.Contains(long, word) })
}

func withoutDigits(words []string) string {
	return strings.Join(strings.FieldsFunc(strings.Join(words, ""), unicode.IsDigit), "")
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
	judgedWords := wordsJudged(entries, stored)
	renamed = map[string]string{}
	for _, a := range present {
		if guessed[a] {
			err = cmp.Or(a.checkGuess(present, earlier, judgedWords), a.checkCorrections(before, now[a]))
		} else {
			err = a.takeOver(earlier, before, now[a], renamed)
		}
		if err != nil {
			return nil, err
		}
	}
	return renamed, nil
}

// wordsJudged returns the words that some entries are about, cut up as the name of a file is.
func wordsJudged(entries ...[]Entry) map[string]bool {
	whole, parts := map[string]bool{}, map[string]bool{}
	for _, some := range entries {
		for _, e := range some {
			whole[e.Word] = true
		}
	}
	for word := range whole {
		for _, part := range nameWords.FindAllString(plain(word), -1) {
			parts[part] = true
		}
	}
	return parts
}

// checkGuess fails if a name that was taken from a file may be another name of someone else who judged, or the same name of another person.
func (a author) checkGuess(present, earlier []author, judgedWords map[string]bool) error {
	if slices.ContainsFunc(earlier, func(other author) bool { return other.name == a.name && a.isFile(other.file) }) {
		return nil
	}
	for i, other := range slices.Concat(earlier, present) {
		switch {
		case other == a:
		case other.name == a.name && other.isNamedByFile() && !a.inFolderOf(other.file):
			return a.doubt(a.name, "%s gave judgments under the same name, %s", other.file, a.name)
		case other.name != a.name && i < len(earlier) && a.isFile(other.file):
			return a.doubt(other.name, "it was imported before as %s's", other.name)
		case other.name != a.name && mayBeOnePerson(a.name, other.name, judgedWords):
			return a.doubt(other.name, "%s may be the same person as %s", a.name, other.name)
		}
	}
	if copyMark.MatchString(a.name) {
		return a.doubt("", "its name looks like that of a copy")
	}
	if words := personalWords(a.name); len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !judgedWords[word] }) {
		return a.doubt("", "it is named after a word that is judged")
	}
	return nil
}

// checkCorrections fails if a file whose name tells no person would correct what was stored under that name.
// Everyone gets the same sample.xlsx, so another person's may have taken its place.
func (a author) checkCorrections(before map[author]map[judged.Item]string, answers map[judged.Item]string) error {
	if !namesNobody(a.name) {
		return nil
	}
	for other, said := range before {
		if other.name == a.name && contradict(said, answers) {
			return a.doubt(a.name, "it changes answers that were stored under the name %s, which may be anyone's", a.name)
		}
	}
	return nil
}

// contradict reports whether two sets of answers differ on an item that both have.
func contradict(a, b map[judged.Item]string) bool {
	for item, answer := range a {
		if b[item] != "" && b[item] != answer {
			return true
		}
	}
	return false
}

// isNamedByFile reports whether the name is the one that the file would give, so that nobody need have vouched for it.
func (a author) isNamedByFile() bool { return a.name == plain(personOf(a.file, nil)) }

// doubt returns the refusal of the author's file. known is the annotator whose file it may be, or "".
func (a author) doubt(known, format string, args ...any) error {
	advice := "with --annotator NAME"
	if known != "" {
		advice = fmt.Sprintf("with --annotator %q if it is that person's, and with --annotator NAME if it is another's", known)
	}
	return fmt.Errorf("it is doubtful who judged %s: %s\nNothing is stored. Import it by itself, %s", a.file, fmt.Sprintf(format, args...), advice)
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
		if contradict(before[other], answers) && !inOwnFolder || slices.ContainsFunc(earlier, func(third author) bool { return third.name == a.name }) {
			return fmt.Errorf("%s was imported before under the name %s\n"+
				"Nothing is stored. If that was %s too, first run lexshift annotate DB remove %[2]q --force; if not, give this file another name",
				a.file, other.name, a.name)
		}
		renamed[other.name] = a.name
	}
	return nil
}
