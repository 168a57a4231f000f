package articles

import (
	"slices"
	"strings"
	"unicode"
)

// frame is the lines that stand once around each text of a file.
type frame struct {
	pivot  string          // the shape of the line that every text has
	shapes map[string]bool // of all lines that nearly every text has
	// early and late are those of them that are known to come before the pivot, and after it.
	early, late map[string]bool
	places      map[string][]int // of every shape, among the lines from which the frame was learnt
	// closed says that a text ends with its last field. Otherwise it runs on to the next text's first.
	closed bool
	// lead is how many lines, such as a headline, a text has above its first field.
	lead    int
	notices map[string]bool // the sentences that follow each text, such as terms of use
	dated   bool
}

// placesOf returns the shapes of some lines in the order of their first use, and where each stands.
func placesOf(lines []line) (shapes []string, places map[string][]int) {
	places = map[string][]int{}
	for at, l := range lines {
		if l.shape != "" {
			if places[l.shape] == nil {
				shapes = append(shapes, l.shape)
			}
			places[l.shape] = append(places[l.shape], at)
		}
	}
	return shapes, places
}

// findFrame returns the frame that repeats in some lines, which may be a whole file, or nil if none does.
func findFrame(lines []line, whole bool) *frame {
	shapes, places := placesOf(lines)
	f := &frame{pivot: findPivot(lines, shapes, places), shapes: map[string]bool{}, early: map[string]bool{}, late: map[string]bool{}, places: places}
	if f.pivot == "" {
		return nil
	}
	pivots := places[f.pivot]
	for _, shape := range shapes {
		if shape == f.pivot || alternates(places[shape], pivots) {
			f.shapes[shape] = true
			f.early[shape] = places[shape][0] < pivots[0] && lines[pivots[0]].kind != opener
			// One that some text lacks may be an early one that the first lacks.
			f.late[shape] = !f.early[shape] && (len(places[shape]) >= len(pivots) || !whole)
		}
	}
	if !f.isConvincing(lines) {
		return nil
	}
	f.dated = slices.ContainsFunc(lines, func(l line) bool { return l.dated })
	f.measure(lines, pivots)
	return f
}

// findPivot returns the shape that best counts the texts: an opener or a code if there is one, and else the label that divides the most.
// Between most of its lines there must be a date or a title, which there is not between the speeches of a play or an interview.
func findPivot(lines []line, shapes []string, places map[string][]int) (pivot string) {
	anchors := make([]int, len(lines)+1) // how many come before each line
	for at, l := range lines {
		anchors[at+1] = anchors[at]
		if l.isAnchor() {
			anchors[at+1]++
		}
	}
	best := 0
	for _, shape := range shapes {
		own := places[shape]
		kind, count := lines[own[0]].kind, len(own)
		if kind == opener && 2*(anchors[len(lines)]-anchors[own[0]]) >= count {
			return shape
		}
		if kind != code && kind != labelled || count < 2 || lines[own[0]].label == copyright {
			continue
		}
		anchored, spoken, doubled := 0, 0, false
		for i, at := range own[:count-1] {
			if anchors[own[i+1]] > anchors[at] {
				anchored++
			}
			if endsSentence(lines[at].value) {
				spoken++
			}
			doubled = doubled || own[i+1] == at+1
		}
		if doubled || anchored < max(1, 2*(count-1)/3) || 2*spoken >= count {
			continue
		}
		// A label that some texts have twice is frequent, but has no anchor between those two uses.
		score := 2*anchored - (count - 1) + 1
		if kind == code {
			score += score / 2
		}
		if score > best {
			pivot, best = shape, score
		}
	}
	return pivot
}

// alternates reports whether there is exactly one of some places between nearly every two pivots.
func alternates(places, pivots []int) bool {
	if len(places) < 2 || 8*len(places) < 7*len(pivots)-8 || 7*len(places) > 8*len(pivots)+7 {
		return false
	}
	return 8*countBetween(places, pivots, 1, 1) >= 7*(len(pivots)-1)
}

// countBetween counts the stretches from one pivot to the next that hold at least and at most so many of some places.
func countBetween(places, pivots []int, least, most int) (count int) {
	for i := 1; i < len(pivots); i++ {
		from, _ := slices.BinarySearch(places, pivots[i-1])
		to, _ := slices.BinarySearch(places, pivots[i])
		if least <= to-from && to-from <= most {
			count++
		}
	}
	return count
}

// isConvincing reports whether a frame has more than letters, diaries and the running heads of pages have too: an opener, or else
// a code, a labelled date, or two labels or rules, with values that change from text to text, and a date or a title for most texts.
func (f *frame) isConvincing(lines []line) bool {
	if f.pivot == openerShape {
		return true
	}
	weight, varies, isAnchored := 0, false, false
	for shape := range f.shapes {
		own := f.places[shape]
		first := lines[own[0]]
		switch {
		case first.kind == code || first.hasOwnDate():
			weight += 2
		case first.kind == rule || first.kind == labelled && first.label != copyright:
			weight++
		}
		if first.kind != plain && first.label != "page" {
			varies = varies || slices.ContainsFunc(own, func(at int) bool { return lines[at].value != first.value || first.value == "" })
		}
		isAnchored = isAnchored || slices.ContainsFunc(own, func(at int) bool { return lines[at].isAnchor() })
	}
	days, differ := dateLines(lines)
	isAnchored = isAnchored || 3*len(days) >= 2*len(f.places[f.pivot])
	return weight >= 2 && (varies || differ) && isAnchored
}

// dateLines returns the places of the dates without a label, and whether any two of them differ.
func dateLines(lines []line) (places []int, differ bool) {
	for at, l := range lines {
		if l.kind == day {
			places = append(places, at)
			differ = differ || l.value != lines[places[0]].value
		}
	}
	return places, differ
}

// gap returns the lines between the last of one text's frame and the first of the next one's, given the places of their pivots.
func (f *frame) gap(lines []line, pivot, nextPivot int) (from, to int) {
	from, to = pivot+1, nextPivot
	seen := map[string]bool{}
	for at := from; at < nextPivot; at++ {
		if shape := lines[at].shape; f.late[shape] && !seen[shape] {
			from, seen[shape] = at+1, true
		}
	}
	for at := nextPivot - 1; at >= from; at-- {
		if shape := lines[at].shape; f.early[shape] && !seen[shape] {
			to, seen[shape] = at, true
		}
	}
	return from, to
}

// measure finds out on which side of its frame a text stands, and how far above the frame it begins.
func (f *frame) measure(lines []line, pivots []int) {
	inGaps, inAll := 0, 0
	for i := 1; i < len(pivots); i++ {
		from, to := f.gap(lines, pivots[i-1], pivots[i])
		inGaps += proseIn(lines[from:to], f.shapes)
		inAll += proseIn(lines[pivots[i-1]:pivots[i]], nil)
	}
	isInside := 2*inGaps < inAll
	if f.closed = isInside; lines[pivots[0]].kind == opener {
		return
	}
	_, first := f.gap(lines, -1, pivots[0])
	if f.findNotices(lines, first, pivots[len(pivots)-1]) {
		f.closed, f.lead = true, len(lines)
		return
	}
	if !isInside {
		f.lead = min(countFilled(lines[:backOverFields(lines, 0, first)]), longestLead)
	}
	for i := 1; i < len(pivots); i++ {
		_, to := f.gap(lines, pivots[i-1], pivots[i])
		above := countFilled(lines[f.cut(lines, pivots[i-1], pivots[i]):to])
		if isInside {
			f.lead = max(f.lead, above)
		} else {
			f.lead = min(f.lead, above)
		}
	}
}

// findNotices reports whether each text stands above its whole frame: there are sentences above the frame's first line,
// and none after the last pivot but notices, which came after the pivot before too. It keeps those.
func (f *frame) findNotices(lines []line, first, lastPivot int) bool {
	pivots := f.places[f.pivot]
	earlier := map[string]bool{}
	for _, l := range lines[pivots[len(pivots)-2]:lastPivot] {
		earlier[l.value] = true
	}
	notices := map[string]bool{}
	for _, l := range lines[lastPivot:] {
		if l.kind == plain && isProse(l.value) && earlier[l.value] {
			notices[l.value] = true
		} else if roles[l.label] == body || l.kind == plain && !f.shapes[l.shape] && strings.Contains(l.value, " ") {
			return false
		}
	}
	if proseIn(lines[:first], nil) == 0 || slices.ContainsFunc(lines[:first], func(l line) bool { return f.isInContents(l, pivots[0]) }) {
		return false
	}
	f.notices = notices
	return true
}

// longestLead is the most lines that are taken for a headline, a source and a date above the fields.
const longestLead = 4

// cut returns where the second of two texts begins, given the places of their pivots.
func (f *frame) cut(lines []line, pivot, nextPivot int) int {
	from, to := f.gap(lines, pivot, nextPivot)
	if nextPivot < len(lines) && lines[nextPivot].kind == opener {
		return nextPivot
	}
	if f.closed {
		return f.pastFields(lines, from, to)
	}
	at := backOverFields(lines, from, to)
	for above, left := at-1, f.lead; above >= from && left > 0 && !endsSentence(lines[above].value); above-- {
		if lines[above].kind != blank {
			at, left = above, left-1
		}
	}
	return at
}

// start returns where the first text begins, given the place of its pivot. What stands above is the file's cover.
func (f *frame) start(lines []line, pivot int) int {
	if lines[pivot].kind == opener {
		return pivot
	}
	_, first := f.gap(lines, -1, pivot)
	at := backOverFields(lines, 0, first)
	left := f.lead
	if countFilled(lines[:at]) == left+1 { // the first text may have a longer headline than the others
		left++
	}
	for ; at > 0 && left > 0; at-- {
		above := lines[at-1]
		if f.isInContents(above, pivot) {
			break
		}
		if above.kind != blank {
			left--
		}
	}
	return at
}

// isInContents reports whether a line above the first pivot is of a table of contents, in which a label comes for every text.
func (f *frame) isInContents(l line, pivot int) bool {
	own := f.places[l.shape]
	return l.kind == labelled && len(own) > 1 && own[1] < pivot
}

// accountsFor reports whether a frame, which may be nil, divides a file finely enough for so many date lines.
func (f *frame) accountsFor(days int) bool {
	return f != nil && (f.pivot == openerShape || days <= 2*len(f.places[f.pivot]))
}

// repeatedLines returns the first use of each of the frame's lines that has words but no label.
func (f *frame) repeatedLines(lines []line) (repeated []string) {
	for shape := range f.shapes {
		if first := lines[f.places[shape][0]]; first.kind == plain && strings.ContainsFunc(shape, unicode.IsLetter) {
			repeated = append(repeated, first.value)
		}
	}
	return slices.Sorted(slices.Values(repeated))
}

// backOverFields returns the start of the labelled lines that stand right above a place, with no empty line among them.
func backOverFields(lines []line, from, at int) int {
	for at > from && lines[at-1].kind == labelled && !endsSentence(lines[at-1].value) {
		at--
	}
	return at
}

// pastFields returns the end of what belongs to a text after the last line of its frame: the rest of that field, further fields,
// and notices. Nothing follows a line that only marks the end.
func (f *frame) pastFields(lines []line, from, to int) int {
	if last := lines[from-1]; last.kind != labelled || last.label == "er" {
		return from
	}
	end := from
	for at := from; at < to; at++ {
		l, previous := lines[at], lines[end-1]
		continues := at == end && (indentOf(l.text) > 0 || !endsSentence(previous.value)) || previous.value == ""
		switch {
		case l.kind == blank:
		case l.kind == labelled && roles[l.label] != title && previous.kind == labelled, continues, f.notices[l.value]:
			end = at + 1
		default:
			return end
		}
	}
	return end
}

// proseIn counts the bytes of the lines that read as sentences, other than those of some shapes.
func proseIn(lines []line, except map[string]bool) (size int) {
	for _, l := range lines {
		isText := l.kind == plain || l.kind == labelled && roles[l.label] != aside
		if isText && !except[l.shape] && (isProse(l.value) || l.kind == plain && strings.Count(l.value, " ") >= 8) {
			size += len(l.value)
		}
	}
	return size
}

func countFilled(lines []line) (count int) {
	for _, l := range lines {
		if l.kind != blank {
			count++
		}
	}
	return count
}
