// Package prose puts evidence into words: the sentence on a word, the lines below a ranking, the reasons to doubt a run,
// and the paragraph of methods with its references. It holds no SQL.
package prose

import (
	"fmt"
	"strings"
)

// Sentence is prose in which some parts are quoted words.
type Sentence []Piece

// Piece is a part of a Sentence.
type Piece struct {
	Text   string
	Quoted bool
}

// String puts the quoted words between asterisks.
func (s Sentence) String() string {
	var text strings.Builder
	for _, p := range s {
		if p.Quoted {
			text.WriteString("*" + p.Text + "*")
		} else {
			text.WriteString(p.Text)
		}
	}
	return text.String()
}

func (s Sentence) plain(format string, args ...any) Sentence {
	return append(s, Piece{Text: fmt.Sprintf(format, args...)})
}

func (s Sentence) quoting(words ...string) Sentence {
	for i, word := range words {
		if i > 0 {
			s = s.plain(", ")
		}
		s = append(s, Piece{word, true})
	}
	return s
}

// onlyIf returns a clause if the condition holds, and else nothing.
func onlyIf(condition bool, clause string) string {
	if condition {
		return clause
	}
	return ""
}
