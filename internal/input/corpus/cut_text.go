package corpus

import (
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/sheet"
)

// This file deals with the texts of rows that a platform has cut short.

const (
	ellipsis = `(?:…|\.\.\.)`
	// charactersLeft is how a news service says that it holds back the rest, as in [+2345 chars].
	charactersLeft = `\[\+?\d+ chars\]`
	afterCut       = `\s*(?:https?://\S+|` + charactersLeft + `)?$`
)

var (
	// cutText finds the start of a text that may have been cut, and any mark of a retweet before it.
	cutText = regexp.MustCompile(`(?s)^(RT @\w+: )?(.+?)\s*` + ellipsis + afterCut)
	// cutEnd is the mark of a cut, with the word that it touches.
	cutEnd = regexp.MustCompile(`(?:\s\S{1,40}?)?` + ellipsis + afterCut)
	// surelyCut tells a platform's ellipsis from an author's.
	surelyCut = regexp.MustCompile(`(?s)^RT @\w+: .*…$|` + charactersLeft + `$`)
)

// startOfCut returns what stands before the ellipsis at a text's end, or "" if there is none.
// One short word, as in "Well…", is too little to know the text by.
func startOfCut(text string) string {
	const shortest, longestEnd = 8, 200
	if end := text[max(0, len(text)-longestEnd):]; !strings.Contains(end, "…") && !strings.Contains(end, "...") {
		return ""
	}
	if m := cutText.FindStringSubmatch(text); m != nil && (m[1] != "" || len(m[2]) >= shortest) {
		return m[2]
	}
	return ""
}

// fullText returns the column that has the whole of a row's text, or -1. It is the one named full_text, or else
// the longest of another text's name, such as extended_tweet.full_text, that goes on where the text was cut.
func (s *source) fullText(header sheet.Header, row sheet.Row, text int) int {
	full, cell := -1, row.Cell(text)
	if text >= 0 && header[text] == "text" && s.TextColumn == "" {
		full = header.Find("full text")
	}
	start := startOfCut(cell)
	if start == "" {
		return full
	}
	for at, name := range header {
		other, best := row.Cell(at), row.Cell(full)
		goesOn := other != cell && strings.HasPrefix(other, start)
		isText := strings.HasSuffix(name, "text") || strings.HasSuffix(name, header[text])
		if goesOn && isText && (len(other) > len(best) || startOfCut(best) != "" && startOfCut(other) == "") {
			full = at
		}
	}
	return full
}

// addWholeText gives a record whose text is cut a member with the whole of it, if that lies where fullText does not look:
// in one of the record's lists, or in one beside the list of records.
func (r *jsonRecord) addWholeText(text int) {
	cell, _ := r.members[text].value.(string)
	cell = strings.TrimSpace(cell)
	start := startOfCut(cell)
	if start == "" {
		return
	}
	whole := longestWithStart(listedTexts(r.members), start)
	if whole == "" && surelyCut.MatchString(cell) {
		whole = longestWithStart(r.textsBeside, start)
	}
	if whole != "" && whole != cell {
		r.members = append(r.members, jsonMember{key: "whole_text", value: whole})
	}
}

// listedTexts returns the texts anywhere in the lists among some members, such as the posts that a retweet refers to, in sorted order.
func listedTexts(members []jsonMember) (texts []string) {
	var queue []map[string]any
	for _, m := range members {
		queue = append(queue, objectsIn(m.value)...)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for key, value := range queue[0] {
			if text, isString := value.(string); !isString {
				queue = append(queue, objectsIn([]any{value})...)
			} else if strings.HasSuffix(key, "text") {
				texts = append(texts, text)
			}
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

func longestWithStart(sorted []string, start string) (longest string) {
	for at, _ := slices.BinarySearch(sorted, start); at < len(sorted) && strings.HasPrefix(sorted[at], start); at++ {
		if len(sorted[at]) > len(longest) {
			longest = sorted[at]
		}
	}
	return longest
}

// withoutCutEnd returns a row's text. If that is known to be cut, it is counted and loses its last word, which may be half of one.
func (s *source) withoutCutEnd(header sheet.Header, row sheet.Row, text int) string {
	cell := row.Cell(text)
	if startOfCut(cell) == "" {
		return cell
	}
	parent := header[text][:strings.LastIndex(header[text], ".")+1]
	if !surelyCut.MatchString(cell) && !strings.EqualFold(row.Cell(header.Find(parent+"truncated")), "true") {
		return cell
	}
	s.Cut++
	return cutEnd.ReplaceAllString(cell, "")
}
