package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/cause"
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
	rows := Rows(w.Table(ChangesPart))
	change := rows[slices.IndexFunc(rows, func(r Row) bool { return isOf(r, w.Pair) })]
	why := append(Rows(w.Table(CausePart)), Row{})[0]
	s := Sentence{}.quoting(w.Text)
	switch between := fmt.Sprintf("between %s and %s", w.Pair.A, w.Pair.B); {
	case change["score"] == nil && change["note"] != nil:
		s = s.plain(" cannot be compared %s: %s.", between, change["note"])
	case change["changed"] == nil:
		s = s.plain(" has a score of %.1f %s, and no verdict: %s.", change.Number("score"), between, change["note"])
	case change["changed"] == false:
		if w.OfGroups {
			return s.plain(" differs no more %s than chance and their styles account for.", between)
		}
		return s.plain(" shows no change %s beyond chance and the drift of its time.", between)
	default:
		s = s.plain(" %s %s", verdict(why.Text("cause"), w.OfGroups), between).reason(why).plain(".")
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
	what := map[any]string{onset.Rises: "The new use begins to spread", onset.Fades: "The old use begins to die out", onset.Appears: "The word begins to spread", onset.Vanishes: "The word begins to die out"}
	if s = s.plain(" %s in %s", what[turn["kind"]], when("onset")); when("onset_low") != when("onset_high") {
		s = s.plain(" (95%% interval: %s to %s)", when("onset_low"), when("onset_high"))
	}
	return s.plain(".")
}

func isOf(change Row, pair store.Pair) bool {
	return change["period_a"] == pair.A && change["period_b"] == pair.B && change.Text("model") == pair.Model
}

func verdict(why string, ofGroups bool) string {
	verb := "changed"
	if ofGroups {
		verb = "differs"
	}
	if why == cause.Meaning {
		return verb + " in meaning"
	}
	return verb + " in use"
}

// reason adds a clause on a cause other than meaning, or on the phrase that goes with a change of meaning.
func (s Sentence) reason(why Row) Sentence {
	through := map[string]string{
		cause.Topic: "what it is said of", cause.Name: "a name", cause.Phrase: "a fixed phrase", cause.Source: "a few sources",
		cause.Reprint: "a text that is printed again and again", cause.Spelling: "its spelling",
	}
	if kind, found := through[why.Text("cause")]; found {
		return s.plain(", through %s (%s)", kind, why["because"])
	} else if why["also_cause"] == cause.Phrase {
		return s.plain(", and not only through the phrase ").quoting(why.Text("phrase"))
	}
	return s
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
