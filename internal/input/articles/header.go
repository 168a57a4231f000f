package articles

import (
	"slices"
	"strings"
)

// headed returns the one text of some lines if a block of fields stands above it. If the lines are whole, a block below it counts too.
func headed(lines []line, tagged, whole bool) (t Text, found bool) {
	const latestStart = 6
	parts := group(lines, tagged)
	uses := map[string]int{}
	for _, p := range parts {
		uses[p.label]++
	}
	// A speaker's name comes again, or has sentences after it.
	isField := func(p part) bool {
		return p.kind == labelled && (tagged || roles[p.label] != unknownRole || p.dated || uses[p.label] == 1 && !isProse(p.value) && !strings.ContainsAny(p.value, "?!"))
	}
	from := slices.IndexFunc(parts[:min(len(parts), latestStart)], isField)
	if from < 0 {
		return t, false
	}
	// A sentence above the block is a headline if the block begins as an article's does, and else opens a story that quotes a letter.
	const longestHeadline = 150
	isArticle := roles[parts[from].label] == source || slices.Contains([]string{copyright, "author", "byline", "section"}, parts[from].label)
	opensStory := func(p part) bool {
		return isProse(p.value) && (!isArticle || len(p.value) > longestHeadline)
	}
	if slices.ContainsFunc(parts[:from], opensStory) {
		return t, false
	}
	to := from
	for to < len(parts) && isField(parts[to]) {
		to++
	}
	// After the paragraph of the last field that is known, labels belong to the text, as the entries of a glossary do.
	last := to - 1
	for last > from && !parts[last].isKnown() {
		last--
	}
	for last+1 < to && !parts[last].endsParagraph() {
		last++
	}
	if to = last + 1; !isBlock(parts[from:to]) {
		return t, false
	}
	end := len(parts)
	for whole && end > to && (isField(parts[end-1]) || parts[end-1].kind == plain && parts[end-1].shape != "" && end == len(parts)) {
		end--
	}
	first := end + max(0, slices.IndexFunc(parts[end:], part.isKnown))
	for first > end && !parts[first-1].endsParagraph() {
		first--
	}
	if end = first; !isBlock(parts[end:]) {
		end = len(parts)
	} else if end > to && parts[end-1].shape != "" && parts[end-1].kind == plain { // the block's heading
		end--
	}
	if !slices.ContainsFunc(parts[from:to], func(p part) bool { return p.dated && isOwnDate(p.label) }) {
		new(frame).labelBareParts(parts[:to])
	}
	t.Line = parts[from].number
	for at, p := range parts {
		switch inBlock := from <= at && at < to || at >= end; {
		case p.kind == named, inBlock && tagged && roles[p.label] != body:
			t.add(p.label, p.value)
		case inBlock && isProse(p.value) && (roles[p.label] == aside || roles[p.label] == source) && p.label != copyright:
			t.body = append(t.body, p.written...)
		case inBlock:
			t.addLabelled(p.label, p.value)
		case at != to || p.kind != rule && roles[strings.ToLower(p.value)] != body:
			t.body = append(t.body, p.written...)
		}
	}
	return t, true
}

// isKnown reports whether a part has a label that many exports use, or a date under any label.
func (p part) isKnown() bool { return p.kind == labelled && (roles[p.label] != unknownRole || p.dated) }

func (p part) endsParagraph() bool { return strings.TrimSpace(p.written[len(p.written)-1]) == "" }

// isBlock reports whether some parts are surely fields: they have two labels that mean a date, a title, an author or the like, or one among three.
func isBlock(parts []part) bool {
	known := map[string]bool{}
	for _, p := range parts {
		if p.isKnown() && p.label != copyright {
			known[p.label] = true
		}
	}
	hasDate := slices.ContainsFunc(parts, func(p part) bool { return p.dated && isOwnDate(p.label) })
	return len(known) >= 2 || hasDate && len(parts) >= 2
}
