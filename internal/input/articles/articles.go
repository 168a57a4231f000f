// Package articles divides a file into its texts and their fields, as archives of newspapers, bibliographies and mailboxes save them.
// It goes by what repeats in the file, a block of labelled fields with a date, and knows no archive by name.
package articles

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// windowBytes is how much of a file is looked at to learn its layout.
const windowBytes = 8 << 20

// IsKeyed reports whether a file begins with a line of keys or a tag that opens each of its texts.
func IsKeyed(start string) bool {
	first, _, _ := strings.Cut(start[:min(len(start), 4096)], "\n")
	first, _, _ = strings.Cut(first, "\r")
	return findKeyed(first) != nil
}

// MayHaveFields is a quick look at a file's start. It is false for most prose, which then need not go through a Reader.
func MayHaveFields(start, lineEnd string) bool {
	const longestMark = 50
	labels, days := 0, 0
	for text := range strings.SplitSeq(start, lineEnd) {
		text = strings.TrimSpace(text)
		if label, _, found := cutLabel(text); found {
			if labels++; labels >= 2 || isOwnDate(label) {
				return true
			}
		}
		if len(text) > longestMark || len(text) < 2 {
			continue
		}
		if (len(text) == 2 || text[2] <= ' ') && slices.Contains(dateTags, strings.ToLower(text[:2])) {
			return true
		}
		if isDateLine(text) {
			days++
		}
		if days >= 3 || strings.ContainsAny(text, "0123456789") && (counter.MatchString(text) || codeLine.MatchString(text)) {
			return true
		}
	}
	return false
}

// Join makes one text of several, so that a Reader divides it there again. It returns "" unless most of them have a date near their start.
func Join(texts []string) string {
	var joined strings.Builder
	dated := 0
	for i, text := range texts {
		fmt.Fprintf(&joined, "Article %d of %d\n\n%s\n\n", i+1, len(texts), text)
		filled := slices.DeleteFunc(strings.Split(text, "\n"), func(text string) bool { return strings.TrimSpace(text) == "" })
		if slices.ContainsFunc(filled[:min(len(filled), longestHead)], func(text string) bool { return newLine(text, 0, false).dated }) {
			dated++
		}
	}
	if dated < 2 || 2*dated <= len(texts) {
		return ""
	}
	return joined.String()
}

// Reader reads the texts of one file.
type Reader struct {
	// Next returns the file's lines.
	Next func() (line string, ok bool)
	// LeftOut counts the lines that belong to no text, such as a cover page.
	LeftOut int
	// Repeated are the short lines without a label that are left out because every text has them, such as "End of Document".
	Repeated []string

	ahead  []string // lines that were looked at, and are yet to be read
	number int      // of the line that was read last
	ended  bool
}

func (r *Reader) next() (text string, ok bool) {
	r.number++
	if len(r.ahead) > 0 {
		text, r.ahead = r.ahead[0], r.ahead[1:]
		return text, true
	}
	if r.ended {
		return "", false
	}
	return r.Next()
}

// Texts yields the texts in order, and stops after an UnclearError. Prose without fields is one text. Read each body before the next text.
func (r *Reader) Texts() iter.Seq2[*Text, error] {
	return func(yield func(*Text, error) bool) {
		amongDated := false
		for t, err := range r.divide() {
			if err == nil && t.isEncodedMail() {
				err = UnclearError{"mail with attachments or encoded text", "have a mail program export the messages as plain text, or as a table of date and text"}
			}
			if err != nil {
				yield(nil, err)
				return
			}
			t.finish()
			amongDated = amongDated || t.AmongDated || slices.ContainsFunc(t.Fields, func(f Field) bool { return isDate(f.Label, f.Value) })
			if t.AmongDated = amongDated && t.OneOfMany; !yield(&t, nil) {
				return
			}
		}
	}
}

func only(t Text, err error) iter.Seq2[Text, error] {
	return func(yield func(Text, error) bool) { yield(t, err) }
}

// divide learns the file's layout from its start, and returns its texts.
func (r *Reader) divide() iter.Seq2[Text, error] {
	for size := 0; size < windowBytes && !r.ended; {
		text, ok := r.Next()
		if r.ended = !ok; ok {
			r.ahead, size = append(r.ahead, text), size+len(text)+len("a line's own cost")
		}
	}
	if first := slices.IndexFunc(r.ahead, func(text string) bool { return strings.TrimFunc(text, isSpace) != "" }); first >= 0 {
		if layout := findKeyed(r.ahead[first]); layout != nil {
			return r.keyedTexts(layout)
		}
	}
	tagged := isTagged(r.ahead)
	window := make([]line, len(r.ahead))
	for at, text := range r.ahead {
		window[at] = newLine(text, at+1, tagged)
	}
	f := findFrame(window, r.ended)
	if days, first := listedDays(window); days > 0 && !f.accountsFor(days) {
		return only(Text{}, unlabelled(first))
	}
	if f != nil {
		pivot := f.places[f.pivot][0]
		start := f.start(window, pivot)
		if f.isCover(window[:start], pivot) {
			r.LeftOut += countFilled(window[:start])
			r.Repeated = f.repeatedLines(window)
			r.ahead, r.number = r.ahead[start:], start
			return r.framedTexts(f, window[start:], tagged)
		}
	}
	if f != nil && f.pivot == openerShape && len(f.places[f.pivot]) > 1 {
		return only(Text{}, unclear(window[f.places[f.pivot][0]]))
	}
	if block := repeatedBlock(window); block != nil {
		return only(Text{}, unclear(*block))
	}
	t, found := headed(window, tagged, r.ended)
	if found {
		r.ahead = nil
	}
	if !found || !r.ended {
		t.rest = r.next
	}
	return only(t, nil)
}

// isTagged reports whether some lines have tags both for a title and for a date, as those of a bibliography do.
func isTagged(lines []string) bool {
	var hasTitle, hasDate bool
	for _, text := range lines {
		if tag, _, found := cutTag(text); found {
			tag = strings.ToLower(tag)
			hasTitle, hasDate = hasTitle || roles[tag] == title, hasDate || slices.Contains(dateTags, tag) && tag != "da"
		}
	}
	return hasTitle && hasDate
}

// isCover reports whether what stands above a file's first block is no text. A text has sentences without a label, and is no table
// of contents, whose labels repeat. Above several openers, a few sentences are taken for terms of use.
func (f *frame) isCover(above []line, pivot int) bool {
	const longestTerms = 2000
	if f.pivot == openerShape && len(f.places[f.pivot]) > 1 && proseIn(above, nil) < longestTerms {
		return true
	}
	listed, sentences := 0, 0
	for _, l := range above {
		if f.isInContents(l, pivot) && !endsSentence(l.value) {
			listed++
		} else if l.kind != blank && isProse(l.value) {
			sentences++
		}
	}
	return sentences <= listed
}

// framedTexts cuts the file between every two pivots. The window has its next lines, classified already.
func (r *Reader) framedTexts(f *frame, window []line, tagged bool) iter.Seq2[Text, error] {
	return func(yield func(Text, error) bool) {
		var lines []line
		pivot := -1
		give := func(own []line) bool {
			if second := f.secondFrame(own); second != nil && !tagged {
				return yield(Text{}, unclear(*second))
			}
			t, leftOut := f.text(own, tagged)
			t.OneOfMany, t.AmongDated = true, f.dated
			r.LeftOut += leftOut
			return yield(t, nil)
		}
		for text, ok := r.next(); ok; text, ok = r.next() {
			if len(window) > 0 {
				lines, window = append(lines, window[0]), window[1:]
			} else {
				lines = append(lines, newLine(text, r.number, tagged))
			}
			last := len(lines) - 1
			if lines[last].shape != f.pivot {
				continue
			}
			if pivot >= 0 {
				cut := f.cut(lines, pivot, last)
				if !give(lines[:cut]) {
					return
				}
				lines = lines[cut:]
			}
			pivot = len(lines) - 1
		}
		if end, _ := f.gap(lines, pivot, len(lines)); f.closed && lines[end-1].kind == code { // a summary of the search may follow
			r.LeftOut, lines = r.LeftOut+countFilled(lines[end:]), lines[:end]
		}
		give(lines)
	}
}

// secondFrame returns a line at which most of the frame has come twice in what was taken for one text, or nil.
// A text that has an opener may quote any fields.
func (f *frame) secondFrame(lines []line) *line {
	uses, doubled := map[string]int{}, 0
	for at, l := range lines {
		if l.kind == opener {
			return nil
		}
		if l.kind != labelled || !f.shapes[l.shape] {
			continue
		}
		if uses[l.shape]++; uses[l.shape] == 2 {
			doubled++
		}
		if doubled >= 2 && 2*doubled >= len(f.shapes) {
			return &lines[at]
		}
	}
	return nil
}

// keyedTexts cuts the file at each line that opens a text. Keys with no text under them hold for the next.
func (r *Reader) keyedTexts(layout *keyed) iter.Seq2[Text, error] {
	return func(yield func(Text, error) bool) {
		var lines []string
		var t Text
		for ok := true; ok; {
			var text string
			text, ok = r.next()
			bare := strings.TrimFunc(text, isSpace)
			opens := layout.opens(bare)
			if lines != nil && (opens || !ok) {
				t = layout.read(lines, t)
				t.OneOfMany, t.Line, lines = true, r.number-len(lines), nil
				if (t.keys == nil || !t.isEmpty()) && !yield(t, nil) {
					return
				}
			}
			if opens {
				lines = append(lines, bare)
			} else if lines != nil {
				lines = append(lines, text)
			}
		}
	}
}
