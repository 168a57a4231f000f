package tokenise

import (
	"regexp"
	"strings"
)

// signs tell whether a text may need the rules for a script, or for brackets, to find where its words and sentences end.
type signs struct{ greek, hebrew, turkish, brackets bool }

// signsIn looks for the first bytes of those scripts' letters in UTF-8, which takes next to no time.
func (t *Tokeniser) signsIn(text string) signs {
	if t.rules.Version < scriptsVersion || t.rules.Tokenized {
		return signs{}
	}
	return signs{
		brackets: mayHaveBracketsInWords(text),
		greek:    containsOneOf(text, "\xce", "\xcf"),
		hebrew:   containsOneOf(text, "\xd7"),
		turkish:  t.rules.Language == "tr" || t.rules.Language == "az",
	}
}

func containsOneOf(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// joint returns a rewrite of running text, given some marks separated by spaces, and a pattern in which % stands for any of them.
func joint(marks, pattern, by string) rewrite {
	anyMark := "(?:" + strings.ReplaceAll(regexp.QuoteMeta(marks), " ", "|") + ")"
	return rule(strings.ReplaceAll(pattern, "%", anyMark), by).onlyWith(marks)
}

// greekVowel is a group for the letters that can take a breathing.
const greekVowel = `((?i:[αεηιουωρ]))`

var (
	greekJoints = []rewrite{
		// A breathing or accent may be typed before its capital.
		joint("᾿", `(^|[^\pL\pM])%`+greekVowel, "${1}${2}\u0313"),
		joint("῾", `(^|[^\pL\pM])%`+greekVowel, "${1}${2}\u0314"),
		joint("῎ ῍", `%`+greekVowel, "${1}\u0313\u0301"),
		joint("῞ ῝", `%`+greekVowel, "${1}\u0314\u0301"),
		joint("῏", `%`+greekVowel, "${1}\u0313\u0342"),
		joint("῟", `%`+greekVowel, "${1}\u0314\u0342"),
		joint("΄", `(^|[^\pL\pM])%`+greekVowel, "${1}${2}\u0301"),
		// The letter ʼ holds on to its word under Unicode's rules, as no other mark of elision does.
		// After a final sigma, which no elision leaves, the mark closes a quotation.
		joint("’ ' ʼ ᾽ ᾿", `([^\P{Greek}\PLς]\pM*)%`, "${1}ʼ "),
		// The ano teleia is the middle dot, which joins the letters of a Catalan word.
		joint("· \u0387", `%(`+greekLetter+`)`, "· ${1}"),
	}
	hebrewJoints = []rewrite{
		joint("'' ’’ ׳׳ ” “", `(\p{Hebrew})%(\p{Hebrew})`, "${1}״${2}"),
		// A hyphen is typed for the maqaf, which stands between two words.
		joint("- ‐ ‑", `(\p{Hebrew})%`, "${1} "),
	}
	// The apostrophe before a suffix is often typed as an accent.
	turkishJoints = []rewrite{joint("` ´", `([\pL\pN])%(\p{Ll})`, "${1}'${2}")}
)

// withPlainJoints returns a text whose words Unicode's rules find alike, whichever of several marks was typed in or between them.
func (t *Tokeniser) withPlainJoints(text string) string {
	if t.signs.brackets {
		text = t.withoutBrackets(text)
	}
	if t.signs.greek {
		text = applyAll(greekJoints, text)
	}
	if t.signs.hebrew {
		text = applyAll(hebrewJoints, text)
	}
	if t.signs.turkish {
		text = applyAll(turkishJoints, text)
	}
	return text
}

// These end a sentence, though Unicode's rules do not say so. The group is the start of the next one.
var (
	greekQuestion = regexp.MustCompile(greekWithMarks + `[;\x{37e}]` + beforeGreek)
	// Editors of ancient Greek begin a sentence with a small letter.
	ancientGreekEnd = regexp.MustCompile(greekWithMarks + `[.;\x{37e}]` + beforeGreek)
	sofPasuq        = regexp.MustCompile(`׃\s+(\S)`)
)

const beforeGreek = `[’”»)\]]*\s+([‘“«(\[]*\p{Greek})`

// sentencesWithin returns the lengths of the sentences in what Unicode's rules take for one, but for the last.
func (t *Tokeniser) sentencesWithin(text string) (lengths []int) {
	var end *regexp.Regexp
	switch {
	case t.signs.greek && t.rules.Language == "grc":
		end = ancientGreekEnd
	case t.signs.hebrew && strings.Contains(text, "׃"):
		end = sofPasuq
	case t.signs.greek && containsOneOf(text, ";", "\u037e"):
		end = greekQuestion
	default:
		return nil
	}
	for match := end.FindStringSubmatchIndex(text); match != nil; match = end.FindStringSubmatchIndex(text) {
		lengths, text = append(lengths, match[2]), text[match[2]:]
	}
	return lengths
}
