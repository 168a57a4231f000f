package evidence

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"lexshift/internal/evaluate"
	"lexshift/store"
)

// Ranking is a run under one model and pair, as one of several that are compared.
type Ranking struct {
	store.Pair
	Name string
}

// Rankings returns one for each model of each run: under the periods of preferred if the run has them, and else under its leading pair.
func Rankings(ctx context.Context, db *store.DB, runs []string, preferred store.Pair) (rankings []Ranking, err error) {
	for i, run := range runs {
		if slices.Index(runs, run) < i {
			continue
		}
		if _, err := db.FindRun(ctx, run); err != nil {
			return nil, err
		}
		pairs, err := OfferedPairs(ctx, db, run)
		if err != nil {
			return nil, err
		}
		wanted := preferred
		if !slices.ContainsFunc(pairs, func(p store.Pair) bool { return store.SamePeriods(p, wanted) }) {
			if wanted, err = LeadingPair(ctx, db, run, OfVocabulary()); err != nil {
				return nil, err
			}
		}
		for _, p := range pairs {
			if store.SamePeriods(p, wanted) {
				rankings = append(rankings, Ranking{p, strings.TrimSpace(p.Run + " " + p.Model)})
			}
		}
	}
	if len(runs) > 1 && len(rankings) > maxRankings {
		return nil, Unavailablef("those runs have %d rankings, and at most %d are compared at once; "+
			"choose fewer, or use lexshift eval --run all", len(rankings), maxRankings)
	}
	return rankings, nil
}

// maxRankings bounds a comparison, whose work grows with their square.
const maxRankings = 24

// Comparison is several rankings' words, and the two of them that are set against each other.
type Comparison struct {
	Rankings      []Ranking
	First, Second int
	words         [][]store.RankedWord // by ranking and rank
}

// Compare returns the words of two rankings or more. first and second name those to set against each other; by default, the first two.
func Compare(ctx context.Context, db *store.DB, rankings []Ranking, first, second string) (Comparison, error) {
	all := Comparison{Rankings: rankings}
	if len(all.Rankings) < 2 {
		return all, Unavailable("it takes two runs to compare; choose another, or make one with lexshift train")
	}
	place := func(name string) int {
		return slices.IndexFunc(all.Rankings, func(r Ranking) bool { return r.Name == name })
	}
	all.First = max(place(first), 0)
	all.Second = place(second)
	if all.Second < 0 || all.Second == all.First {
		all.Second = (all.First + 1) % len(all.Rankings)
	}
	for _, r := range all.Rankings {
		const query = "SELECT word, rank, score, changed FROM changes WHERE rank IS NOT NULL AND " + inPair + " ORDER BY rank"
		words, err := store.Select[store.RankedWord](ctx, db, query, pairArgs(r.Pair)...)
		if err != nil {
			return all, err
		}
		all.words = append(all.words, words)
	}
	return all, nil
}

// Opposed returns the first ranking and the second.
func (c Comparison) Opposed() []Ranking { return []Ranking{c.Rankings[c.First], c.Rankings[c.Second]} }

// SharedWord is a word that two rankings have, with its places among all such words, from 0.
type SharedWord struct {
	A, B           store.RankedWord
	placeA, placeB int
}

// shared returns the words that the rankings a and b both have, in the order of b.
func (c Comparison) shared(a, b int) (shared []SharedWord) {
	inB := map[string]store.RankedWord{}
	for _, v := range c.words[b] {
		inB[v.Word] = v
	}
	for _, v := range c.words[a] {
		if other, found := inB[v.Word]; found {
			shared = append(shared, SharedWord{A: v, B: other, placeA: len(shared)})
		}
	}
	slices.SortFunc(shared, func(x, y SharedWord) int { return cmp.Compare(x.B.Rank, y.B.Rank) })
	for i := range shared {
		shared[i].placeB = i
	}
	return shared
}

// Shared returns the words that the first ranking and the second both have, those that either puts highest first.
func (c Comparison) Shared() []SharedWord {
	shared := c.shared(c.First, c.Second)
	slices.SortStableFunc(shared, func(x, y SharedWord) int { return min(x.placeA, x.placeB) - min(y.placeA, y.placeB) })
	return shared
}

// Judged reports whether both rankings say if the word changed.
func (w SharedWord) Judged() bool { return w.A.Changed != nil && w.B.Changed != nil }

// ChangedIn returns 1 if only the first calls the word changed, 2 if only the second does, 3 if both do, and else 0.
func (w SharedWord) ChangedIn() (kind int) {
	if !w.Judged() {
		return 0
	}
	if w.A.IsChanged() {
		kind++
	}
	if w.B.IsChanged() {
		kind += 2
	}
	return kind
}

// Agreement is how far two rankings agree, over the words that both rank.
type Agreement struct {
	First       string  `db:"first"`
	Second      string  `db:"second"`
	SharedWords int     `db:"shared_words"`
	Spearman    float64 `db:"spearman"`
	// TopInCommon counts the words that both have among their first Top.
	Top         int `db:"top"`
	TopInCommon int `db:"top_in_common"`
	// The counts of changed words are nil unless both rankings have verdicts.
	ChangedInBoth *int `db:"changed_in_both"`
	OnlyInFirst   *int `db:"only_in_first"`
	OnlyInSecond  *int `db:"only_in_second"`
}

// Agreements returns that of every two rankings.
func (c Comparison) Agreements() (all []Agreement) {
	for a := range c.Rankings {
		for b := a + 1; b < len(c.Rankings); b++ {
			all = append(all, c.agreement(a, b))
		}
	}
	return all
}

func (c Comparison) agreement(a, b int) Agreement {
	shared := c.shared(a, b)
	agreement := Agreement{First: c.Rankings[a].Name, Second: c.Rankings[b].Name, SharedWords: len(shared), Top: min(50, len(shared)/4)}
	var scoresA, scoresB []float64
	var changedIn [4]int // by what SharedWord.ChangedIn returns
	for _, w := range shared {
		scoresA = append(scoresA, w.A.Score)
		scoresB = append(scoresB, w.B.Score)
		changedIn[w.ChangedIn()]++
		if max(w.placeA, w.placeB) < agreement.Top {
			agreement.TopInCommon++
		}
	}
	agreement.Spearman = evaluate.Spearman(scoresA, scoresB)
	if slices.ContainsFunc(shared, SharedWord.Judged) {
		agreement.OnlyInFirst = &changedIn[1]
		agreement.OnlyInSecond = &changedIn[2]
		agreement.ChangedInBoth = &changedIn[3]
	}
	return agreement
}

// Differences returns the words that the first ranking puts highest above their place in the second, or else the reverse.
// Places are among the words that both rank.
func (c Comparison) Differences(reverse bool) store.Table {
	const shown, damping = 15, 10 // places 1 and 3 hardly differ
	lead := func(w SharedWord) float64 {
		if reverse {
			w.placeA, w.placeB = w.placeB, w.placeA
		}
		return float64(w.placeB+damping) / float64(w.placeA+damping)
	}
	shared := slices.DeleteFunc(c.shared(c.First, c.Second), func(w SharedWord) bool { return lead(w) <= 1 })
	slices.SortStableFunc(shared, func(x, y SharedWord) int { return cmp.Compare(lead(y), lead(x)) })
	table := store.Table{Columns: []string{"word", "place_first", "place_second", "score_first", "score_second"}}
	for _, w := range shared[:min(shown, len(shared))] {
		table.Rows = append(table.Rows, []any{w.A.Word, w.placeA + 1, w.placeB + 1, w.A.Score, w.B.Score})
	}
	return table
}
