package articles

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/date"
)

// This file reads the layouts in which a line of keys or a tag opens each text, so that one text is enough to know them by.

var (
	// starredLine opens a text for Alceste and IRaMuTeQ, and theme divides it.
	starredLine = regexp.MustCompile(`^(?:\*{4}|\d{4,})(?:\s+\*[\pL\d][^\s*]*)+$`)
	theme       = regexp.MustCompile(`^-\*\S+$`)
	// lexicoKey, as in <year=1958>, holds for Lexico until the key comes again.
	lexicoKey = regexp.MustCompile(`<([\pL\d_]+) ?= ?"?([^<>"]*)"?>`)
	// docTag opens a text in the collections of TREC and the LDC, and in what WikiExtractor writes. Any tag with a date may open one too.
	docTag    = regexp.MustCompile(`(?i)^<(doc)(?:\s[^<>]*)?>|^<([a-z][\w-]*)\s(?:[^<>]*\s)?(?:year|date)=[^<>]*>`)
	attribute = regexp.MustCompile(`([\pL\d_:.-]+)\s*=\s*(?:"([^"]*)"|([^\s">]+))`)
	element   = regexp.MustCompile(`^\s*<([A-Za-z][\w-]*)(?:\s[^<>]*)?>`)
	anyTag    = regexp.MustCompile(`</?[A-Za-z][\w-]*(?:\s[^<>]*)?>|<!--.*?-->`)
	paragraph = regexp.MustCompile(`(?i)</?p>`)
)

// keyed is such a layout.
type keyed struct {
	opens func(line string) bool
	// read makes a text of its lines, the first of which opens it. It is also given the text before.
	read func(lines []string, before Text) Text
}

// findKeyed returns the layout that a file's first line opens a text of, or nil.
func findKeyed(first string) *keyed {
	first = strings.TrimFunc(first, isSpace)
	switch tag := docTag.FindStringSubmatch(first); {
	case starredLine.MatchString(first):
		return &keyed{starredLine.MatchString, readStarred}
	case tag != nil:
		hasTag := func(line string) bool {
			own := element.FindStringSubmatch(line)
			return own != nil && strings.EqualFold(own[1], tag[1]+tag[2])
		}
		return &keyed{hasTag, readDoc}
	case beginsWithKey(first):
		return &keyed{beginsWithKey, readLexico}
	}
	return nil
}

func beginsWithKey(line string) bool {
	return strings.HasPrefix(line, "<") && lexicoKey.MatchString(line) && strings.HasPrefix(line, lexicoKey.FindString(line))
}

func readStarred(lines []string, _ Text) (t Text) {
	for _, variable := range strings.Fields(lines[0])[1:] {
		name, value, hasValue := strings.Cut(variable[1:], "_")
		if !hasValue {
			value = "yes"
		}
		t.add(strings.ToLower(name), value)
	}
	for _, text := range lines[1:] {
		if theme.MatchString(strings.TrimSpace(text)) {
			text = ""
		}
		t.body = append(t.body, text)
	}
	return t
}

func readLexico(lines []string, before Text) (t Text) {
	t.keys = slices.Clone(before.keys)
	for _, text := range lines {
		for _, m := range lexicoKey.FindAllStringSubmatch(text, -1) {
			label := strings.ToLower(m[1])
			t.keys = slices.DeleteFunc(t.keys, func(f Field) bool { return f.Label == label })
			t.keys = append(t.keys, Field{label, m[2]})
		}
		t.body = append(t.body, lexicoKey.ReplaceAllString(text, " "))
	}
	t.Fields = slices.Clone(t.keys)
	return t
}

// inlineTags may begin a line of running text.
var inlineTags = strings.Fields("a b i u p s em strong span ref math")

// readDoc takes the attributes of <doc> for fields, and also each element that begins a line, unless it holds the text.
func readDoc(lines []string, _ Text) (t Text) {
	rest := strings.TrimFunc(strings.Join(lines, "\n"), isSpace)
	opening := element.FindString(rest)
	for _, m := range attribute.FindAllStringSubmatch(opening, -1) {
		t.add(strings.ToLower(m[1]), html.UnescapeString(m[2]+m[3]))
	}
	unclosed := map[string]bool{}
	for rest = rest[len(opening):]; rest != ""; {
		text, after, _ := strings.Cut(rest, "\n")
		if m := element.FindStringSubmatch(text); m != nil && !unclosed[m[1]] && !slices.Contains(inlineTags, strings.ToLower(m[1])) {
			content, following, closed := strings.Cut(rest[len(m[0]):], "</"+m[1]+">")
			if unclosed[m[1]] = !closed; closed {
				t.addLabelled(strings.ToLower(m[1]), withoutTags(content))
				rest = following
				continue
			}
		}
		t.body, rest = append(t.body, withoutTags(text)), after
	}
	// The LDC's newswire has its day only in the id, as in AFP_ENG_19940512.0001.
	if inID, _ := date.FromName(t.value("id") + " " + t.value("docno")); inID.Day > 0 && strings.ContainsAny(t.value("id")+t.value("docno"), "_.-") {
		t.add("day in id", inID.String())
	}
	return t
}

func withoutTags(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	return strings.TrimSpace(anyTag.ReplaceAllString(paragraph.ReplaceAllString(text, "\n\n"), ""))
}
