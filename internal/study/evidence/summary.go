package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/onset"
	"lexshift/store"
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

// Summary says in plain words whether the word changed between the periods that its evidence is about, why, and how.
func (w Word) Summary() Sentence {
	change := w.ownChange()
	s := w.verdict(change).otherModels(w, change)
	if change["changed"] == false {
		return s
	}
	return s.company(w.Pair, w.Table(CollocatesPart)).onset(w.Table(OnsetPart))
}

// onset adds a sentence on the first of a word's turns, if it has any.
func (s Sentence) onset(turns store.Table) Sentence {
	if len(turns.Rows) == 0 || Rows(turns)[0]["onset"] == nil {
		return s
	}
	turn := Rows(turns)[0]
	when := func(column string) string { return cmp.Or(turn.Text(column), turn.Date(column).Spoken()) } // a month is text already
	what := map[any]string{
		onset.Rises:    "The new use begins to spread",
		onset.Fades:    "The old use begins to die out",
		onset.Appears:  "The word begins to spread",
		onset.Vanishes: "The word begins to grow rare",
	}[turn["kind"]]
	if gap := GapOf(turn); gap != "" {
		return s.plain(" %s between %s and %s; no texts are from %s.", what, when("onset_low"), when("onset_high"), gap)
	}
	if s = s.plain(" %s in %s", what, when("onset")); when("onset_low") != when("onset_high") {
		s = s.plain(" (95%% interval: %s to %s)", when("onset_low"), when("onset_high"))
	}
	return s.plain(".")
}

// company adds a sentence on the first few collocates that were lost and gained.
func (s Sentence) company(pair store.Pair, collocates store.Table) Sentence {
	const few = 3
	opening := " In %s it stands with "
	for _, rows := range Groups(Rows(collocates), "status") {
		var words []string
		for _, r := range rows {
			if word := r.Text("collocate"); len(words) < few && !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
		s, opening = s.plain(opening, map[any]string{"lost": pair.A, "gained": pair.B}[rows[0]["status"]]).quoting(words...), "; in %s, with "
	}
	if len(collocates.Rows) > 0 {
		s = s.plain(".")
	}
	return s
}
