package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/internal/analysis/keyness"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/stats"
	"lexshift/store"
)

// The kinds of keyword. Each says how the side B differs from the side A.
const (
	AllKeywords = "all"
	More        = "more"
	Less        = "less"
	New         = "new"
	Lost        = "lost"
)

// KeywordKinds lists the values of KeywordQuery.Show.
func KeywordKinds() []string { return []string{AllKeywords, More, Less, New, Lost} }

// KeywordOrders lists the values of KeywordQuery.Order.
func KeywordOrders() []string { return []string{"ratio", "p"} }

// SureQ is the largest q of a keyword that counts as more than chance.
const SureQ = 0.05

// KeywordQuery asks what is more frequent in one period or group than in another. Its zero values are the defaults.
type KeywordQuery struct {
	Selection
	period.Spec
	// Groups are two values of By, or one that is set against all others. From and To choose among more than two periods.
	Groups   []string
	From, To string

	Ngram    int // the words in a phrase
	MinCount int // on both sides together
	// Show is a kind of keyword, and MaxQ the largest q to keep, which by default is SureQ for New and Lost.
	Show string
	MaxQ float64
	// Order is p, or ratio: the sure keywords first, by the end of their interval that is nearest to no difference.
	Order string
	// Memory is the bytes to stay within. The less it is, the more passes a large corpus takes.
	Memory int64
}

// Validate checks what can be checked without a corpus.
func (q KeywordQuery) Validate() error {
	switch {
	case q.Show != "" && !slices.Contains(KeywordKinds(), q.Show):
		return fmt.Errorf("--show %q is unknown; choose from %s", q.Show, say.Some(KeywordKinds()))
	case q.Order != "" && !slices.Contains(KeywordOrders(), q.Order):
		return fmt.Errorf("--order %q is unknown; choose from %s", q.Order, say.Some(KeywordOrders()))
	case len(q.Groups) > 0 && q.By == "":
		return errors.New("--groups names values of a field; name the field with --by")
	}
	return cmp.Or(q.Spec.Validate(), say.Within("--ngram", cmp.Or(q.Ngram, 1), 1, 3),
		say.Within("--min-count", cmp.Or(q.MinCount, 1), 1, 1<<30), say.Within("--max-q", q.MaxQ, 0, 1))
}

// Keyword is a word or phrase on the two sides.
type Keyword struct {
	Word        string  `db:"word"`
	CountA      int     `db:"count_a"`
	CountB      int     `db:"count_b"`
	PerMillionA float64 `db:"per_million_a"`
	PerMillionB float64 `db:"per_million_b"`
	UnitsA      int     `db:"units_a"` // that have it
	UnitsB      int     `db:"units_b"`
	LogRatio    float64 `db:"log_ratio"` // positive where B has more
	Low         float64 `db:"low"`
	High        float64 `db:"high"`
	P           float64 `db:"p"`
	Q           float64 `db:"q"`
	// FirstYear and LastYear are of its uses in the whole corpus, and nil if none is dated.
	FirstYear *int   `db:"first_year"`
	LastYear  *int   `db:"last_year"`
	Kind      string `db:"kind"` // More, Less, New or Lost
}

// IsSure reports whether chance is unlikely to account for the difference.
func (k Keyword) IsSure() bool { return k.Q <= SureQ }

// leastRatio returns how far the interval lies from no difference. It is negative if the interval holds that.
func (k Keyword) leastRatio() float64 { return max(k.Low, -k.High) }

// Keywords answers a KeywordQuery.
type Keywords struct {
	Corpus string
	A, B   string // the names of the sides
	Rows   []Keyword
}

// Table returns the rows, with the names of the sides.
func (k Keywords) Table() store.Table {
	return store.TableOf(k.Rows).With("period_a", k.A).With("period_b", k.B)
}

// ReadKeywords tests every word or phrase that is frequent enough. It tells report what it compares, and what weakens the test.
func ReadKeywords(ctx context.Context, db *store.DB, q KeywordQuery, report progress.Reporter) (Keywords, error) {
	if err := q.Validate(); err != nil {
		return Keywords{}, Unanswerable{err}
	}
	s, err := q.readSides(ctx, db, report)
	if err != nil {
		return Keywords{}, err
	}
	// The default grows with a large text, so that the number of rows stays bounded.
	const fewestUses, tokensPerUse = 5, 10_000_000
	minCount := cmp.Or(q.MinCount, max(fewestUses, int((s.tokens[0]+s.tokens[1])/tokensPerUse)))
	comparison := keyness.NewComparison(s.units, minCount)
	found := Keywords{Corpus: s.corpus, A: s.names[0], B: s.names[1]}
	count := counter{sides: s, db: db, ngram: max(q.Ngram, 1), minCount: minCount, memory: q.Memory}
	err = count.each(ctx, report, func(word string, uses *wordUses) {
		found.Rows = append(found.Rows, s.keyword(word, uses, comparison.Test(uses.counts)))
	})
	if err != nil {
		return found, err
	}
	ps := make([]float64, len(found.Rows))
	for i, row := range found.Rows {
		ps[i] = row.P
	}
	sure := 0
	for i, adjusted := range stats.BenjaminiHochberg(ps, 0) {
		found.Rows[i].Q = adjusted
		if found.Rows[i].IsSure() {
			sure++
		}
	}
	noun := "word"
	if q.Ngram > 1 {
		noun = "phrase"
	}
	report.Note("Tested %s with %d or more uses, of which %s differ by more than chance (q of at most %v).",
		say.Count(len(ps), noun), minCount, say.Number(sure), SureQ)
	found.Rows = q.keep(found.Rows, report)
	slices.SortFunc(found.Rows, q.compare)
	return found, nil
}

func (s *sides) keyword(word string, uses *wordUses, tested keyness.Result) Keyword {
	k := Keyword{
		Word: word, CountA: tested.Uses[0], CountB: tested.Uses[1], UnitsA: tested.Units[0], UnitsB: tested.Units[1],
		PerMillionA: 1e6 * float64(tested.Uses[0]) / float64(s.tokens[0]),
		PerMillionB: 1e6 * float64(tested.Uses[1]) / float64(s.tokens[1]),
		LogRatio:    tested.LogRatio, Low: tested.Low, High: tested.High, P: tested.P,
		FirstYear: uses.firstYear, LastYear: uses.lastYear,
	}
	switch rises := k.PerMillionB > k.PerMillionA; {
	case rises && tested.NearlyLacks:
		k.Kind = New
	case rises:
		k.Kind = More
	case tested.NearlyLacks:
		k.Kind = Lost
	default:
		k.Kind = Less
	}
	return k
}

// keep returns the rows of the kind and the q that were asked for. More includes New, and Less includes Lost.
func (q KeywordQuery) keep(rows []Keyword, report progress.Reporter) []Keyword {
	rows = slices.DeleteFunc(rows, func(k Keyword) bool {
		switch q.Show {
		case More:
			return k.Kind != More && k.Kind != New
		case Less:
			return k.Kind != Less && k.Kind != Lost
		case New, Lost:
			return k.Kind != q.Show
		}
		return false
	})
	maxQ, ofKind := q.MaxQ, len(rows)
	if maxQ == 0 && (q.Show == New || q.Show == Lost) {
		maxQ = SureQ
	}
	if maxQ == 0 || maxQ == 1 {
		return rows
	}
	rows = slices.DeleteFunc(rows, func(k Keyword) bool { return math.IsNaN(k.Q) || k.Q > maxQ })
	if q.MaxQ == 0 && len(rows) < ofKind {
		report.Note("Left out %s that may be %s by chance; --max-q 1 keeps them.", say.Number(ofKind-len(rows)), q.Show)
	}
	return rows
}

func (q KeywordQuery) compare(a, b Keyword) int {
	order := 0
	if q.Order == "p" {
		order = cmp.Compare(a.P, b.P)
	} else if a.IsSure() && !b.IsSure() {
		order = -1
	} else if b.IsSure() && !a.IsSure() {
		order = 1
	}
	return cmp.Or(order, cmp.Compare(b.leastRatio(), a.leastRatio()), strings.Compare(a.Word, b.Word))
}
