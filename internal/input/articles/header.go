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
	if from < 0 || slices.ContainsFunc(parts[:from], func(p part) bool { return len(p.value) > 150 && isProse(p.value) }) {
		return t, false
	}
	to := from
	for to < len(parts) && isField(parts[to]) {
		to++
	}
	if !isBlock(parts[from:to]) {
		return t, false
	}
	end := len(parts)
	for whole && end > to && (isField(parts[end-1]) || parts[end-1].kind == plain && parts[end-1].shape != "" && end == len(parts)) {
		end--
	}
	if !isBlock(parts[end:]) {
		end = len(parts)
	} else if end > to && parts[end-1].shape != "" && parts[end-1].kind == plain { // the block's heading
		end--
	}
	if !slices.ContainsFunc(parts[from:to], func(p part) bool { return p.dated && isOwnDate(p.label) }) {
		new(frame).labelBareParts(parts[:min(to+1, len(parts))])
	}
	t.Line = parts[from].number
	for at, p := range parts {
		switch inBlock := from <= at && at < to || at >= end; {
		case p.kind == named, inBlock && tagged && roles[p.label] != body:
			t.add(p.label, p.value)
		case inBlock:
			t.addLabelled(p.label, p.value)
		case at != to || p.kind != rule:
			t.body = append(t.body, p.written...)
		}
	}
	return t, true
}

// isBlock reports whether some parts are surely fields: they have two labels that mean a date, a title, an author or the like, or one among three.
func isBlock(parts []part) bool {
	known := map[string]bool{}
	for _, p := range parts {
		if p.kind == labelled && p.label != copyright && (roles[p.label] != unknownRole || p.dated) {
			known[p.label] = true
		}
	}
	hasDate := slices.ContainsFunc(parts, func(p part) bool { return p.dated && isOwnDate(p.label) })
	return len(known) >= 2 || hasDate && len(parts) >= 2
}
