package judgments

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// This file reads what the name of a file or an annotator tells of a person.

var (
	// copyMark matches what browsers and file managers add to the name of a second copy.
	copyMark = regexp.MustCompile(`\(\d+\)|(^|[^\pL])(copy|kopie|copie|copia)($|[^\pL])`)
	// impersonal matches a word of a file's name that tells its state or what it holds, and not who judged it.
	impersonal = regexp.MustCompile(`^(v\d+|\d{4,}|(of|copy|final|new|old|done|draft|checked|corrected|fixed|revised|updated|edited|rev|filled|` +
		`first|second|round|part|batch|samples?|stichprobe|words?|judge?ments?|annotations?|annotated|instances|answers?|senses?|` +
		`labels?|uses|exports?|data|results?|sheet|book|untitled)\d*)$`)
	// role matches the letters of a name that tells people apart by a number or a letter, as annotator1 and rater_a do.
	role      = regexp.MustCompile(`^(\pL|annotator|judge|rater|coder|person|student|reader|expert|participant|user)?$`)
	nameWords = regexp.MustCompile(`[\pL\pN]+`)
	hump      = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	accents   = regexp.MustCompile(`\pM`)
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

// wordsOf cuts a name into words in small letters and without accents. AnaSmith has two.
func wordsOf(name string) []string {
	name = accents.ReplaceAllString(norm.NFD.String(name), "")
	name = hump.ReplaceAllString(name, "$1 $2")
	return nameWords.FindAllString(strings.ToLower(name), -1)
}

// personalWords returns the words of a name that may tell a person.
func personalWords(name string) []string {
	words := wordsOf(copyMark.ReplaceAllString(name, " "))
	return slices.DeleteFunc(words, impersonal.MatchString)
}

func namesNobody(name string) bool { return len(personalWords(name)) == 0 }

// topics holds the words that are judged, cut up as a name is. They tell no person.
type topics map[string]bool

func topicsOf(entries []Entry) topics {
	seen, parts := map[string]bool{}, topics{}
	for _, e := range entries {
		if seen[e.Word] {
			continue
		}
		seen[e.Word] = true
		for _, part := range wordsOf(e.Word) {
			parts[part] = true
		}
	}
	return parts
}

// person returns the personal words of a name that are not judged.
func (t topics) person(name string) []string {
	return slices.DeleteFunc(personalWords(name), func(word string) bool { return t[word] })
}

// mayBeOnePerson reports whether two names have a personal word in common, or one has it within another of its words.
// Names that are only a role with a number or a letter must be equal, and so are any two that tell no person.
func (t topics) mayBeOnePerson(a, b string) bool {
	wordsA, wordsB := t.person(a), t.person(b)
	if slices.Equal(wordsA, wordsB) {
		return true
	}
	for _, x := range wordsA {
		if slices.ContainsFunc(wordsB, func(y string) bool { return isWithin(x, y) || isWithin(y, x) }) {
			return true
		}
	}
	return false
}

// isWithin reports whether a word's letters are a name, and begin those of another word or, if they are three or more, are among them.
func isWithin(word, other string) bool {
	part, whole := strings.TrimFunc(word, unicode.IsDigit), strings.TrimFunc(other, unicode.IsDigit)
	if role.MatchString(part) || role.MatchString(whole) {
		return false
	}
	return strings.HasPrefix(whole, part) || len(part) >= 3 && strings.Contains(whole, part)
}
