package articles

import (
	"slices"
	"strings"
)

// headed returns the one text of some lines if a block of fields stands above it. If the lines are whole, a block below it counts too.
func headed(lines []line, tagged, whole bool) (t Text, found bool) {
	parts := group(lines, tagged)
	uses := countLabels(parts)
	// A speaker's name comes again, or has sentences after it.
	isField := func(p part) bool {
		if p.kind != labelled {
			return false
		}
		return tagged || p.isKnown() || uses[p.label] == 1 && !isProse(p.value) && !strings.ContainsAny(p.value, "?!")
	}
	from, to, found := blockAbove(parts, isField)
	if !found {
		return t, false
	}
	end := len(parts)
	if whole {
		end = blockBelow(parts, to, isField)
	}
	if !slices.ContainsFunc(parts[from:to], part.hasOwnDate) {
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

// blockAbove returns the bounds of the block of fields near the start of a text, if it has one.
func blockAbove(parts []part, isField func(part) bool) (from, to int, found bool) {
	const latestStart, longestHeadline = 6, 150
	from = slices.IndexFunc(parts[:min(len(parts), latestStart)], isField)
	if from < 0 {
		return 0, 0, false
	}
	// A sentence above the block is a headline if the block begins as an article's does, and else opens a story that quotes a letter.
	isArticle := roles[parts[from].label] == source || slices.Contains([]string{copyright, "author", "byline", "section"}, parts[from].label)
	opensStory := func(p part) bool {
		return isProse(p.value) && (!isArticle || len(p.value) > longestHeadline)
	}
	if slices.ContainsFunc(parts[:from], opensStory) {
		return 0, 0, false
	}
	to = from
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
	to = last + 1
	return from, to, isBlock(parts[from:to])
}

// blockBelow returns where the block of fields at the end of a text begins, which is not before earliest, or len(parts) if it has none.
// The block begins with the paragraph of its first known field, or with a heading above that.
func blockBelow(parts []part, earliest int, isField func(part) bool) int {
	isMark := func(p part) bool { return p.kind == plain && p.shape != "" }
	fields := len(parts)
	for fields > earliest && (isField(parts[fields-1]) || fields == len(parts) && isMark(parts[fields-1])) {
		fields--
	}
	start := fields + max(0, slices.IndexFunc(parts[fields:], part.isKnown))
	for start > fields && !parts[start-1].endsParagraph() {
		start--
	}
	switch {
	case !isBlock(parts[start:]):
		return len(parts)
	case start > earliest && isMark(parts[start-1]):
		return start - 1
	}
	return start
}

// isKnown reports whether a part has a label that many exports use, or a date under any label.
func (p part) isKnown() bool { return p.kind == labelled && (roles[p.label] != unknownRole || p.dated) }

func (p part) endsParagraph() bool { return strings.TrimSpace(p.written[len(p.written)-1]) == "" }

// isBlock reports whether some parts are surely fields: they have two labels that mean a date, a title, an author or the like,
// or the text's own date and any other field.
func isBlock(parts []part) bool {
	known := map[string]bool{}
	for _, p := range parts {
		if p.isKnown() && p.label != copyright {
			known[p.label] = true
		}
	}
	hasDate := slices.ContainsFunc(parts, part.hasOwnDate)
	return len(known) >= 2 || hasDate && len(parts) >= 2
}
