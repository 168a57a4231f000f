package corpus

import (
	"bufio"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lexshift/internal/input/articles"
	"lexshift/internal/input/sheet"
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

// count counts the lines of the sample that a pattern matches.
func (s sample) count(pattern *regexp.Regexp) (count int) {
	for _, line := range s.lines {
		if pattern.MatchString(line) {
			count++
		}
	}
	return count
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
	case articles.IsKeyed(start.text):
		return manyTexts, nil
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
	if articles.MayHaveFields(start.text, start.lineEnd) {
		return manyTexts, nil
	}
	return plainText, nil
}

// These kinds of notProse come with extensions of their own.
const (
	treebank     = "trees in brackets, as in a Penn treebank"
	markedHeader = "a text with its own markup under a #META# header, as in OpenITI"
)

// readUnknown reads a file of an unknown extension in a folder only if a tag or a line of keys opens it.
// Of any other it says what it looks like, where that is more help than the advice to name a format.
func (s *source) readUnknown() error {
	var outcome error = notText{reason: "of no known format (see --input-format)"}
	_ = s.open(func(content *bufio.Reader) error { // one that cannot be opened is skipped all the same
		raw, err := content.Peek(4096)
		switch start := newSample(s.Encoding, raw, err != nil); {
		case start.markupFormat() == "" && articles.IsKeyed(start.text):
			outcome = s.readAs(manyTexts)
		case start.isTreebank():
			outcome = notText{"what looks like " + treebank + " (convert it to CoNLL-U)", "or use the corpus's plain texts"}
		case start.hasMarkedHeader():
			outcome = notText{"what looks like " + markedHeader + " (give one as a PATH for advice)", "remove the markup"}
		}
		return nil
	})
	return outcome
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
	{treebank, "convert it to CoNLL-U, or use the corpus's plain texts", sample.isTreebank, false},
	{markedHeader, "to read it without its header and marks, add --input-format text and --strip '(?m)^#META#.*|#+OpenITI#|PageV\\w+|\\bms\\w?\\d+|~~'. " +
		"Then date it by --metadata, since a year in its name is likely the author's death, counted from the Hijra", sample.hasMarkedHeader, false},
	{"a bibliography in BibTeX", "export it as RIS or CSV", func(s sample) bool { return s.count(bibEntry) > 0 }, false},
	{"a chat or a log, with a day and a time on each line", "save it as a table of date and text", func(s sample) bool {
		stamped := s.count(timeStamp)
		return stamped >= 3 && 3*stamped >= 2*len(s.lines)
	}, false},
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
	// treeNode opens a phrase and its first part, or is a tag with its word: (NP (, (NN mill).
	treeNode  = regexp.MustCompile(`\([A-Z][\w$+=*-]* (?:\(|[^\s()]+\))`)
	bibEntry  = regexp.MustCompile(`^@[A-Za-z]+\{[^\s,]+,`)
	timeStamp = regexp.MustCompile(`^\[?\d{1,4}[-./]\d\d?[-./]\d{2,4}[,T]? ?\d\d?:\d\d`)
	timeCode  = regexp.MustCompile(`\d:\d\d[.,]\d+ --> \d`)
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
	} else if root != "" && s.isVertical() {
		return "vrt"
	}
	return ""
}

// isVertical is true of markup with a token on each line between its tags, alone or before a tab. Tags alone are any other XML.
func (s sample) isVertical() bool {
	words := 0
	isTagOrWord := func(line string) bool {
		isWord := !strings.ContainsAny(line, " <")
		if isWord {
			words++
		}
		return isWord || tagLine.MatchString(line)
	}
	if s.most(8, isTagOrWord) && 5*words >= len(s.lines) {
		return true
	}
	if !articles.IsKeyed(s.text) {
		return tokenLine.MatchString(s.text)
	}
	return 2*len(tokenLine.FindAllStringIndex(s.text, -1)) >= strings.Count(s.text, "\n")-strings.Count(s.text, "\n<") && tokenLine.MatchString(s.text)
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

// isJSON is true of a text that begins with an object or an array, which may be assigned to a name, and goes on as JSON does for a few tokens.
func (s sample) isJSON() bool {
	text := s.text[len(assignment.FindString(s.text)):]
	if strings.IndexAny(text, "{[") != 0 || !strings.Contains(strings.Join(s.lines[:min(len(s.lines), 3)], ""), `"`) {
		return false
	}
	decoder := json.NewDecoder(strings.NewReader(strings.ReplaceAll(text, "NaN", "null")))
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

// isTreebank is true of a text in which a node of a tree opens every few words.
func (s sample) isTreebank() bool {
	const wordsToANode = 5
	start := s.text[:min(len(s.text), 4096)]
	if !strings.Contains(start, "))") {
		return false
	}
	nodes := len(treeNode.FindAllStringIndex(start, -1))
	return nodes >= 3 && nodes*wordsToANode >= len(strings.Fields(start))
}

// hasMarkedHeader is true of a text whose first lines are fields behind the mark #META#. Such a text has marks for pages and lines among its words.
func (s sample) hasMarkedHeader() bool {
	return slices.ContainsFunc(s.lines[:min(len(s.lines), 3)], func(line string) bool { return strings.HasPrefix(line, "#META#") })
}

// hasJSONTexts reports whether the start of a JSON file has a key for texts with some words under it, as settings and lists of files have not.
func (s *source) hasJSONTexts(start string) bool {
	lastKey := s.TextColumn[strings.LastIndex(s.TextColumn, ".")+1:] // of a path such as content.rendered
	for _, m := range keyAndString.FindAllStringSubmatch(start, -1) {
		isWords := strings.Contains(m[2], " ") || strings.HasPrefix(m[2], "[") || utf8.RuneCountInString(m[2]) < len(m[2]) || strings.Contains(m[2], `\u`)
		key := sheet.NewHeader(m[1:2])
		if key.Find(s.TextColumn, lastKey) >= 0 || isWords && s.textColumn(key) >= 0 {
			return true
		}
	}
	return false
}

// keyAndString is a key with the start of a string, or of a list of strings.
var keyAndString = regexp.MustCompile(`"([^"\\]{1,40})"\s*:\s*((?:\[\s*)*"(?:[^"\\]|\\.){0,200})`)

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
