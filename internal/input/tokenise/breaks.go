package tokenise

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// lineBreak stands for a hyphen at a line's end until the corpus can say whether it belongs to the word.
// Unicode keeps this code point free for a program's own use.
const lineBreak = "\ufdd0"

// joinLines returns a line as it must end before the next one of its paragraph.
func joinLines(line, next string) (body, joint string) {
	last, size := utf8.DecodeLastRuneInString(line)
	body = line[:len(line)-size]
	before, _ := utf8.DecodeLastRuneInString(body)
	after, _ := utf8.DecodeRuneInString(next)
	switch {
	case last == '\u00ad':
		return body, ""
	case !isHyphen(string(last)) && !strings.ContainsRune("¬⸗", last) || !inWord(before) && !unicode.IsDigit(before):
		return line, " "
	case mayBeOneWord(before, after):
		return body, lineBreak
	}
	return body, "-"
}

// mayBeOneWord is false for Secretary-General and post-2015.
func mayBeOneWord(before, after rune) bool {
	return inWord(before) && unicode.IsLetter(after) && (!unicode.IsUpper(after) || unicode.IsUpper(before))
}

// markOCRBreaks finds the sign that OCR programs leave where they have joined two lines: com¬munity, non¬interference.
func markOCRBreaks(text string) string {
	if !strings.Contains(text, "¬") {
		return text
	}
	var marked strings.Builder
	parts := strings.Split(text, "¬")
	for i, part := range parts[:len(parts)-1] {
		before, _ := utf8.DecodeLastRuneInString(part)
		after, _ := utf8.DecodeRuneInString(parts[i+1])
		marked.WriteString(part)
		switch {
		case mayBeOneWord(before, after):
			marked.WriteString(lineBreak)
		case inWord(before) && unicode.IsLetter(after):
			marked.WriteString("-")
		default:
			marked.WriteString("¬")
		}
	}
	return marked.String() + parts[len(parts)-1]
}

var (
	hyphenatingPrefixes = setOf("self well non half")
	// conjunctions follow a suspended hyphen: short- and long-term.
	conjunctions = setOf("and or und oder")
)

// Mend joins or parts the words of a Broken sentence. uses gives how often the corpus has a word unbroken, in lower case and
// before the spelling map.
// It is asked the same questions whatever it answers, so a first call can collect them.
func (t *Tokeniser) Mend(text string, uses func(word string) int64) Sentence {
	t.begin(text)
	t.uses = uses
	defer func() { t.uses = nil }()
	count := func(folded string) int64 { return uses(t.rewritten(folded)) }
	var mended strings.Builder
	parts := strings.Split(text, lineBreak)
	inCompound := func(r rune) bool { return inWord(r) || isHyphen(string(r)) }
	for i, part := range parts[:len(parts)-1] {
		next := parts[i+1]
		head := t.folded(part[len(strings.TrimRightFunc(part, inCompound)):], true)
		tail := t.folded(next[:len(next)-len(strings.TrimLeftFunc(next, inCompound))], true)
		head, tail = strings.TrimLeft(head[strings.LastIndex("--"+head, "--"):], "-"), strings.TrimRight(strings.Split(tail, "--")[0], "-")
		joined, hyphenated, ofHead, ofTail := count(head+tail), count(head+"-"+tail), count(head), count(tail)
		mended.WriteString(part)
		switch {
		case hyphenated > joined, t.rules.Language == "ro" && (strings.HasSuffix(head, "ntr") || !strings.ContainsAny(bare(head), "aeiou")):
			mended.WriteString("-")
		case joined > 0:
		case conjunctions[tail]:
			mended.WriteString("- ")
		case ofHead > 0 && ofTail > 0, hyphenatingPrefixes[head], strings.Contains(head+tail, "-"):
			mended.WriteString("-")
		}
	}
	return t.written(mended.String() + parts[len(parts)-1])
}
