package corpus

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"lexshift/internal/input/textfile"
)

// sample is the start of a file, by which it is judged.
type sample struct {
	text    string
	lineEnd string
	lines   []string // the first whole ones that have anything on them, without the space around them
	// separator divides the lines into columns, or is "". It is set by judge.
	separator string
}

// newSample takes the first bytes of a file, which may be all of it.
func newSample(encoding textfile.Encoding, raw []byte, whole bool) sample {
	const mostLines = 50
	s := sample{text: strings.TrimSpace(encoding.Start(raw)), lineEnd: "\n"}
	if !strings.Contains(s.text, s.lineEnd) {
		s.lineEnd = "\r"
	}
	for line := range strings.SplitSeq(s.text, s.lineEnd) {
		if line = strings.TrimSpace(line); line != "" {
			if s.lines = append(s.lines, line); len(s.lines) > mostLines {
				break
			}
		}
	}
	if !whole && len(s.lines) > 1 {
		s.lines = s.lines[:len(s.lines)-1]
	}
	return s
}

// most reports whether the sample has so many lines at least, and nine in ten of them pass a test.
func (s sample) most(least int, passes func(line string) bool) bool {
	failed := 0
	for _, line := range s.lines {
		if !passes(line) {
			if failed++; 10*failed > len(s.lines) {
				return false
			}
		}
	}
	return len(s.lines) >= least
}

// judge returns the format that a file's start looks like. If that is neither prose nor a layout with a reader, the error
// names it. Every file that is read as prose without --input-format has passed here.
func (s *source) judge(start sample) (Format, error) {
	switch markup := start.markupFormat(); {
	case len(start.lines) == 0:
		return plainText, nil
	case markup != "":
		return markup, nil
	case start.isGutenberg():
		return "gutenberg", nil
	case start.isCOHA():
		return "coha", nil
	case start.isNexis():
		return "nexis", nil
	case start.isJSON():
		return "jsonl", nil
	case start.isCoNLLU():
		return "conllu", nil
	}
	firstLines, layout := s.findLayout(start)
	if isTableOfTexts(firstLines, layout) {
		return "csv", nil
	}
	if start.isIDLines() {
		return "lines", nil
	}
	start.separator = layout.Separator
	for _, kind := range notProse {
		if kind.is(start) && (!kind.typedSo || !s.Rules.Tokenized) {
			return "", notText{"what looks like " + kind.name + " (--input-format text reads it as prose)", kind.advice}
		}
	}
	return plainText, nil
}

// notProse lists what has no reader, the most particular first.
var notProse = []struct {
	name, advice string
	is           func(sample) bool
	typedSo      bool // whether --tokenized text may well look so
}{
	{"RTF", "save it as plain text", func(s sample) bool { return strings.HasPrefix(s.text, `{\rtf`) }, false},
	{"PDF", "give it the extension .pdf", func(s sample) bool { return strings.HasPrefix(s.text, "%PDF-") }, false},
	{"markup", "--input-format html reads the text between its tags", sample.isMarkup, false},
	{"subtitles", "remove their numbers and times", func(s sample) bool {
		return strings.Contains(s.text, " --> ") && len(timeCode.FindAllString(s.text, 2)) == 2
	}, false},
	{"columns", "name them in a first row, one of them text, or for a token on each line add --input-format vrt", sample.isColumns, false},
	{"lines that each begin with a date or an id", "put a tab after each, and name the columns in a first row, as in date and text", sample.hasHeads, false},
	{"rows of numbers", "lexshift import reads vectors", func(s sample) bool { return s.most(3, isNumbers) }, false},
	{"a list of words", "--words takes such a list", func(s sample) bool { return s.most(8, isListEntry) }, false},
	{"words with tags", "--tokenized keeps each with its tag", func(s sample) bool { return s.most(1, isTagged) }, true},
}

var (
	rootElement = regexp.MustCompile(`^(?s:\s|<\?.*?\?>|<!--.*?-->|<!(?i:doctype)[^\[>]*(?:\[.*?\]\s*)?>)*<(?:\w+:)?([\w.]+)[\s>/]`)
	tokenLine   = regexp.MustCompile(`(?m)^[^<>\s]+\t[^<>\s]`)
	closingTag  = regexp.MustCompile(`</[\w:.-]+>`)
	timeCode    = regexp.MustCompile(`\d:\d\d[.,]\d+ --> \d`)
	// listEntry is a word that ends no sentence, with any count before or after it.
	listEntry  = regexp.MustCompile(`^(?:\d+[\s,;]+)?[^\s.,;:!?。，、]{1,40}(?:[\s,;]+[\d.,]+)?$`)
	taggedWord = regexp.MustCompile(`^\S+[/_|][\w$.,:;'*+()\x60-]{1,12}$`)
)

// markupFormat returns the format of a file that begins with an element which a reader knows, and else "".
func (s sample) markupFormat() Format {
	if !strings.HasPrefix(s.text, "<") {
		return ""
	}
	root := append(rootElement.FindStringSubmatch(s.text), "", "")[1]
	if known := map[string]Format{"tei": "tei", "tei.2": "tei", "teicorpus": "tei", "alto": "alto", "mets": "alto", "pcgts": "page", "html": "html"}[strings.ToLower(root)]; known != "" {
		return known
	} else if strings.HasPrefix(strings.ToLower(s.lines[0]), "<!doctype html") {
		return "html"
	} else if root != "" && (tokenLine.MatchString(s.text) || s.most(8, func(line string) bool { return tagLine.MatchString(line) || !strings.ContainsAny(line, " <") })) {
		return "vrt"
	}
	return ""
}

// isMarkup is true of a file that begins with a tag and has a closing one, or that closes an element in every few lines.
// The tokeniser removes the odd tag of HTML from any other text.
func (s sample) isMarkup() bool {
	const bytesToATag = 300
	if !strings.Contains(s.text, "</") {
		return strings.HasPrefix(s.text, "<?xml")
	}
	closed := len(closingTag.FindAllStringIndex(s.text, -1))
	return closed > 0 && strings.HasPrefix(s.text, "<") && rootElement.MatchString(s.text) || closed >= 3 && closed*bytesToATag > len(s.text)
}

// isJSON is true of a text that begins with an object or an array, and goes on as JSON does for a few tokens.
func (s sample) isJSON() bool {
	if s.text[0] != '{' && s.text[0] != '[' || !strings.Contains(s.lines[0]+s.lines[min(1, len(s.lines)-1)]+s.lines[min(2, len(s.lines)-1)], `"`) {
		return false
	}
	decoder := json.NewDecoder(strings.NewReader(strings.ReplaceAll(s.text, "NaN", "null")))
	for range 4 {
		if _, err := decoder.Token(); err != nil {
			return false
		}
	}
	return true
}

func (s sample) isCoNLLU() bool {
	return slices.ContainsFunc(s.lines, func(line string) bool { return strings.HasPrefix(line, "1\t") }) && strings.Contains(s.text, "\t_") && s.most(1, func(line string) bool {
		return line[0] == '#' || strings.Count(line, "\t") == 9 && unicode.IsDigit(rune(line[0]))
	})
}

func isListEntry(line string) bool {
	return strings.Count(line, " ") <= 2 && listEntry.MatchString(line)
}

func isNumbers(line string) bool {
	if !strings.ContainsAny(line[len(line)-1:], "0123456789") {
		return false
	}
	fields := strings.Fields(line)
	return len(fields) > 2 && !slices.ContainsFunc(fields[1:], func(field string) bool {
		return strings.ContainsFunc(field, func(r rune) bool { return unicode.IsLetter(r) && r != 'e' })
	})
}

// isTagged is true of a line such as The/at mill/nn fell/vbd.
func isTagged(line string) bool {
	words := 0
	for field := range strings.FieldsSeq(line) {
		if words++; !strings.ContainsAny(field, "/_|") || !taggedWord.MatchString(field) {
			return false
		}
	}
	return words > 1
}
