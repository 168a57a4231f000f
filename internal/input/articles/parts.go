package articles

import (
	"slices"
	"strings"
)

// part is a line together with those that continue it. Its value holds theirs too.
type part struct {
	line
	written []string // its lines, and the empty ones after them
}

// fullLine is the least length in bytes of a line that was broken because it was full.
const fullLine = 55

// group joins the lines of one text to parts. A field goes on in lines that are indented, or to the end of a paragraph that it opens,
// unless sentences follow a short first line. (Under an unknown label, sentences are text in any case.)
// One without a value has it in the next part.
func group(lines []line, tagged bool) (parts []part) {
	for at := 0; at < len(lines); {
		first, end := lines[at], at+1
		ownsParagraph := first.kind == labelled && !first.dated && (tagged || at == 0 || lines[at-1].kind == blank || roles[first.label] == summary)
		if ownsParagraph && !tagged && len(first.text) < fullLine && roles[first.label] != summary && roles[first.label] != unknownRole {
			ownsParagraph = !isProse(restOfParagraph(lines, end))
		}
		if first.kind == labelled && first.value == "" && roles[first.label] != body {
			if next := skipBlank(lines, end); next < len(lines) && (lines[next].kind != labelled || lines[next].label == copyright) && first.label != "er" {
				end, ownsParagraph = next+1, true
			}
		}
		for ; end < len(lines) && (first.kind == labelled || first.kind == day); end++ {
			next := lines[end]
			isIndented := indentOf(next.text) > indentOf(first.text) || first.kind == day && indentOf(first.text) > 1 && indentOf(next.text) > 1
			if next.kind == blank || first.kind == day && isProse(next.value) || !isIndented && (!ownsParagraph || next.kind != plain) {
				break
			}
		}
		p := part{line: first}
		values := []string{first.value}
		for _, l := range lines[at+1 : end] {
			values = append(values, strings.TrimSpace(l.text))
		}
		p.value = strings.TrimSpace(strings.Join(values, "\n"))
		for end = skipBlank(lines, end); at < end; at++ {
			p.written = append(p.written, lines[at].text)
		}
		if first.kind != blank {
			parts = append(parts, p)
		}
	}
	return parts
}

// restOfParagraph joins the plain lines from a place on.
func restOfParagraph(lines []line, at int) string {
	var values []string
	for ; at < len(lines) && lines[at].kind == plain; at++ {
		values = append(values, lines[at].value)
	}
	return strings.Join(values, " ")
}

func skipBlank(lines []line, at int) int {
	for at < len(lines) && lines[at].kind == blank {
		at++
	}
	return at
}

// isCapitals reports whether a part's label is written in capitals.
func (p part) isCapitals() bool {
	label, _, _ := strings.Cut(p.text, ":")
	return label == strings.ToUpper(label)
}

// longestHead is how far from its start a text may have its date line.
const longestHead = 12

// labelBareParts gives a label to the parts that an export sets without one: the date line, the source beside it, and headings such as "Body".
func (f *frame) labelBareParts(parts []part) {
	hasLabelledDate := slices.ContainsFunc(parts, func(p part) bool { return p.hasOwnDate() && f.shapes[p.shape] })
	if at := findDateLine(parts); at >= 0 && !hasLabelledDate {
		parts[at].name("date")
		f.labelSource(parts, at)
	}
	for at, p := range parts {
		switch {
		case p.kind == code && at > 0 && parts[at-1].kind == plain && len(parts[at-1].value) < 80 && !isProse(parts[at-1].value):
			parts[at-1].name("publisher")
		case p.kind == plain && p.shape != "" && roles[strings.ToLower(p.value)] != unknownRole && len(p.value) > 2:
			parts[at].kind = rule
		}
	}
}

func (p *part) name(label string) { p.kind, p.label = named, label }

// findDateLine returns the place of a text's date line, or -1. One that begins with its day is preferred, unless sentences come before it.
func findDateLine(parts []part) int {
	head := parts[:min(len(parts), longestHead)]
	first := slices.IndexFunc(head, func(p part) bool { return p.kind == day })
	preferred := slices.IndexFunc(head, func(p part) bool {
		written := ""
		if p.kind == day {
			written = anyDay.FindString(p.value)
		}
		return written != "" && strings.HasPrefix(p.value, written)
	})
	if preferred < 0 || slices.ContainsFunc(head[first:preferred], func(p part) bool { return isProse(p.value) }) {
		return first
	}
	return preferred
}

// labelSource names the publication, which stands between the date line and a notice of copyright, or right above the date line.
func (f *frame) labelSource(parts []part, dateLine int) {
	const longestSource = 8
	below := parts[dateLine+1 : min(len(parts), dateLine+1+longestSource)]
	toNotice := slices.IndexFunc(below, func(p part) bool { return p.kind == labelled || isProse(p.value) })
	isSourced := toNotice >= 0 && below[toNotice].label == copyright
	if isSourced && toNotice > 0 {
		below[0].name("publication")
		for at := 1; at < toNotice; at++ {
			below[at].name("imprint")
		}
	}
	above := dateLine - 1
	if above < 0 || parts[above].kind != plain || strings.Contains(parts[above].shape, "#") {
		return
	}
	followsOpener := above > 0 && parts[above-1].kind == opener
	recurs := len(f.places[parts[above].shape]) > 1
	if followsOpener || recurs || isSourced && toNotice == 0 {
		parts[above].name("publication")
	}
}

// countLabels returns how many of some parts have each label.
func countLabels(parts []part) map[string]int {
	uses := map[string]int{}
	for _, p := range parts {
		uses[p.label]++
	}
	return uses
}

// isField reports whether a labelled part is a field, and no speech, headline or sentence with a colon.
func (f *frame) isField(parts []part, at int, afterField bool, uses map[string]int) bool {
	p := parts[at]
	beforeField := at+1 < len(parts) && parts[at+1].kind == labelled
	isKnown := p.isKnown()
	switch {
	case p.label == copyright || roles[p.label] == body:
		return true
	case !isKnown && !afterField && at > 0 && parts[at-1].kind == labelled && uses[parts[at-1].label] > 1: // the answer to a speech
		return false
	case f.shapes[p.shape]:
		return uses[p.label] == 1 || afterField || beforeField
	case uses[p.label] > 1 && endsSentence(p.value):
		return false
	case isKnown && p.isCapitals(), len(p.value) < 40 && hasYear(p.value) && wordForDate.MatchString(p.label):
		return true
	case !isKnown && endsSentence(p.value):
		return afterField && beforeField && (uses[parts[at+1].label] == 1) && (p.isCapitals() || !isProse(p.value))
	}
	return afterField || beforeField && (isKnown || p.isCapitals())
}

// text divides the lines of one text into its fields and its body.
func (f *frame) text(lines []line, tagged bool) (t Text, leftOut int) {
	parts := group(lines, tagged)
	if !tagged {
		f.labelBareParts(parts)
	}
	uses := countLabels(parts)
	t.Line = lines[0].number
	afterField, inBody := false, !tagged
	end, before, after := 0, 0, 0 // the body's length in lines at the frame's last field, and its bytes before and after that
	for at, p := range parts {
		size := len(t.body)
		if tagged && p.kind == labelled {
			inBody = roles[p.label] == body
		}
		switch {
		case p.kind == opener || p.kind == rule || p.kind == plain && (f.shapes[p.shape] || f.notices[p.value] || !inBody && !isProse(p.value)):
			t.body = append(t.body, "")
			afterField = afterField || p.kind == opener && len(p.written) == 1
			continue
		case p.kind == code:
			t.add("code", p.value)
		case p.kind == named, p.kind == labelled && tagged && roles[p.label] != body:
			t.add(p.label, p.value)
		case p.kind == labelled && f.isField(parts, at, afterField, uses):
			t.addLabelled(p.label, p.value)
		default:
			t.body = append(t.body, p.written...)
		}
		if afterField = len(t.body) == size; !afterField {
			after += len(p.value)
		} else if t.body = append(t.body, ""); f.shapes[p.shape] {
			end, before, after = len(t.body), before+after, 0
		}
	}
	const longestEnding = 5000
	if f.closed && after < min(before, longestEnding) { // terms of use, or the end of the file's cover
		leftOut = len(slices.DeleteFunc(t.body[end:], func(text string) bool { return strings.TrimSpace(text) == "" }))
		t.body = t.body[:end]
	}
	return t, leftOut
}
