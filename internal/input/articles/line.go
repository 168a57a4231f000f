package articles

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// kind is what a line looks like by itself.
type kind uint8

const (
	plain kind = iota
	blank
	labelled // "Section: News", "TI  - Tides", or a notice of copyright
	opener   // "3 of 12 DOCUMENTS", or the line above each mail of a mailbox
	code     // "Document TIDE000019990503"
	rule     // a row of underscores or the like
	day      // a date without a label
	named    // one that has no label, and was given one for its place in a text
)

// line is a line of a file, with what can be told from it alone.
type line struct {
	text   string // as it was written
	number int
	kind   kind
	label  string // in lower case
	value  string // what follows the label, or the whole line, without the space around it
	// shape is equal in lines that play the same part in different texts. It is "" for a line that can play none.
	shape string
	dated bool
}

const (
	copyright   = "copyright"
	openerShape = "<opener>"
)

var (
	counter   = regexp.MustCompile(`(?i)^(?:\d+ \pL{1,3} \d+ \pL*ument\pL*|(?:\pL*ument\pL*|article|record|item|result) \d+ \pL{1,3} \d+|record: \d+)$`)
	mailStart = regexp.MustCompile(`^From \S.* \d\d:\d\d.* \d{4}`)
	codeLine  = regexp.MustCompile(`^(?:\pL+ )?[A-Za-z]{2,}[A-Za-z\d·]*\d{8}[A-Za-z\d·]*$`)
	notice    = regexp.MustCompile(`(?i)^(?:©|\(c\) ?(?:copyright )?\d{4}|copyright,? (?:©|\(c\)|\(?\d{4}))`)
	digits    = regexp.MustCompile(`\d[\d,.]*`)
	pageCount = regexp.MustCompile(`(?i)^(?:page|seite|pagina|página|p\.):? \d`)
	// bracketedLabel is "[Date] 1999", or a reference of COCOA such as <D 1999>.
	bracketedLabel = regexp.MustCompile(`^\[(\p{Lu}[^\]]*)\]:?(.*)|^<([A-Z]) ([^<>=]+)>$`)
	// tagLine has a tag of a bibliography, with a dash or a space before its value, or with its value on the next line.
	tagLine = regexp.MustCompile(`^ ?(?:([A-Z][A-Z\d]{1,3}) {0,2}-(?: +|$)|([A-Z][A-Z\d]{1,2}|%[A-Z\d])(?:[ \t]+|$))`)
)

// newLine classifies a line. In a tagged file the fields have tags such as TI, and a colon marks none.
func newLine(text string, number int, tagged bool) line {
	const longestMark = 100
	l := line{text: text, number: number, value: strings.TrimFunc(withPlainSpaces(text), isSpace)}
	isMark := len(l.value) <= longestMark && strings.ContainsAny(l.value, "0123456789")
	label, value, hasLabel := cutLabel(l.value)
	if tagged {
		label, value, hasLabel = cutTag(text)
	}
	switch {
	case l.value == "":
		l.kind = blank
	case isMark && (counter.MatchString(l.value) || mailStart.MatchString(text)):
		l.kind, l.shape = opener, openerShape
	case isMark && pageCount.MatchString(l.value) && !hasLabel:
	case notice.MatchString(l.value):
		l.kind, l.label, l.shape = labelled, copyright, copyright+":"
	case hasLabel:
		l.kind, l.label, l.value = labelled, strings.ToLower(label), value
		l.shape, l.dated = l.label+":", isDate(l.label, value)
	case isMark && codeLine.MatchString(l.value):
		l.kind, l.shape = code, "<code>"
	case len(l.value) >= 3 && strings.Trim(l.value, "_-=*~#—– ") == "":
		l.kind, l.shape = rule, "<rule>"
	case isDateLine(l.value):
		l.kind, l.dated = day, true
	default:
		l.shape = shapeOf(l.value)
	}
	return l
}

// hasOwnDate reports whether a line gives a date under a label that names it as the text's.
func (l line) hasOwnDate() bool { return l.dated && isOwnDate(l.label) }

// isAnchor reports whether a line gives a date or a title, as some line of each text does.
func (l line) isAnchor() bool { return l.dated || roles[l.label] == title }

// withPlainSpaces replaces the no-break spaces that text from a web page has.
func withPlainSpaces(text string) string { return strings.ReplaceAll(text, "\u00a0", " ") }

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

// cutLabel divides a line such as "Publication date: May 1999", "# date = 1999" or "[Date] 1999".
// A label has a few words, and begins with a capital unless it is only one.
func cutLabel(text string) (label, value string, found bool) {
	const mostBytes, mostWords = 60, 4
	head := text[:min(len(text), mostBytes)]
	if !strings.ContainsAny(head, ":=\t]>") && !strings.Contains(head, "：") && !strings.HasPrefix(head, "<") {
		label, found = bareLabel(text)
		return label, "", found
	}
	if text[0] == '<' || text[0] == '[' {
		m := bracketedLabel.FindStringSubmatch(text)
		if m == nil {
			return "", "", false
		}
		label, value = m[1]+m[3], m[2]+m[4]
	} else if at := strings.IndexAny(head, ":=\t："); at > 0 {
		_, size := utf8.DecodeRuneInString(text[at:])
		label, value = text[:at], text[at+size:]
	}
	if strings.HasPrefix(label, "**") {
		value = strings.TrimPrefix(value, "**")
	}
	label, value = strings.Trim(label, "^@#* \u00a0\u202f"), strings.TrimSpace(strings.TrimLeft(value, ":\t"))
	first, _ := utf8.DecodeRuneInString(label)
	spaces := strings.Count(label, " ")
	isName := !strings.ContainsFunc(label, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsMark(r) && !strings.ContainsRune(" -_/'’()", r)
	})
	found = isName && unicode.IsLetter(first) && spaces < mostWords && (spaces == 0 || !unicode.IsLower(first)) && !strings.HasPrefix(value, "//")
	return label, value, found
}

// bareLabel reports whether a line is a label by itself, as the first cell of a table's row is, and returns that label.
// The one above a citation goes on with its style in brackets.
func bareLabel(text string) (label string, found bool) {
	if name, _, hasStyle := strings.Cut(text, " ("); hasStyle && strings.EqualFold(name, "source citation") {
		return name, true
	}
	return text, slices.Contains([]string{"Title", "Headline", "Author", "Source", "Date", "Publication date", "Publication title", "Publication year"}, text)
}

// cutTag divides a line such as "TI  - Tides".
func cutTag(text string) (tag, value string, found bool) {
	text = strings.TrimRightFunc(strings.TrimPrefix(withPlainSpaces(text), "\ufeff"), isSpace)
	if len(text) < 2 || unicode.IsLower(rune(text[1])) {
		return "", "", false
	}
	m := tagLine.FindStringSubmatch(text)
	if m == nil {
		return "", "", false
	}
	return m[1] + m[2], strings.TrimSpace(text[len(m[0]):]), true
}

// shapeOf returns a line of up to three words that ends no sentence, with # for each number. For any other it returns "".
func shapeOf(text string) string {
	const mostBytes = 40
	if len(text) > mostBytes || strings.Count(text, " ") > 2 || endsSentence(text) || strings.HasSuffix(text, ",") {
		return ""
	}
	if strings.ContainsAny(text, "0123456789") {
		return digits.ReplaceAllString(text, "#")
	}
	return text
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"'”’»“) `))
	return strings.ContainsRune(".!?…。؟।", last)
}

// isProse tells sentences from names, titles and lists of keywords: they end in a stop or are long, and many of their words have no capital.
func isProse(text string) bool {
	const long, longestWord = 300, 100
	if !endsSentence(text) && len(text) < long {
		return false
	}
	words, small := 0, 0
	for word := range strings.FieldsSeq(text) {
		if len(word) > longestWord && !endsSentence(text) && utf8.RuneCountInString(word) == len(word) { // an address or a key
			return false
		}
		first, _ := utf8.DecodeRuneInString(word)
		if words++; unicode.IsLetter(first) && !unicode.IsUpper(first) {
			small++
		}
	}
	return 5*small >= 2*words && 5*strings.Count(text, ";") < words
}

func indentOf(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }
