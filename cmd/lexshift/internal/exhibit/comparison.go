package exhibit

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/evaluate"
	"lexshift/store"
)

// Comparison is several rankings' words, and the two of them that are set against each other.
type Comparison struct {
	Rankings      []Ranking
	First, Second int
	words         [][]verdict // by ranking and rank
}

type verdict struct {
	word    string
	rank    int32
	score   float64
	changed any // nil where the run gives no verdict
}

// Comparison reads the rankings.
func (c Choice) Comparison(ctx context.Context, db *store.DB) (all Comparison, err error) {
	if all.Rankings, err = c.rankings(ctx, db); err != nil {
		return all, err
	}
	if len(all.Rankings) < 2 {
		return all, Nothing("it takes two runs to compare; choose another, or make one with lexshift train")
	}
	place := func(name string) int {
		return slices.IndexFunc(all.Rankings, func(r Ranking) bool { return r.Name == name })
	}
	if all.First, all.Second = max(place(c.First), 0), place(c.Second); all.Second < 0 || all.Second == all.First {
		all.Second = (all.First + 1) % len(all.Rankings)
	}
	for _, r := range all.Rankings {
		table, err := db.Query(ctx, "SELECT word, rank, score, changed FROM changes WHERE rank IS NOT NULL AND "+inPair+" ORDER BY rank", pairArgs(r.Pair)...)
		if err != nil {
			return all, err
		}
		words := make([]verdict, len(table.Rows))
		for i, row := range table.Rows {
			words[i] = verdict{row[0].(string), row[1].(int32), row[2].(float64), row[3]}
		}
		all.words = append(all.words, words)
	}
	return all, nil
}

// both is a word that two rankings have, with its places among all such words, from 0.
type both struct {
	a, b           verdict
	placeA, placeB int
}

func (c Comparison) shared(a, b int) (shared []both) {
	inB := map[string]verdict{}
	for _, v := range c.words[b] {
		inB[v.word] = v
	}
	for _, v := range c.words[a] {
		if other, found := inB[v.word]; found {
			shared = append(shared, both{a: v, b: other, placeA: len(shared)})
		}
	}
	slices.SortFunc(shared, func(x, y both) int { return cmp.Compare(x.b.rank, y.b.rank) })
	for i := range shared {
		shared[i].placeB = i
	}
	return shared
}

func (w both) judged() bool { return w.a.changed != nil && w.b.changed != nil }

// kind is 1 if only the first calls the word changed, 2 if only the second does, and 3 if both do.
func (w both) kind() (kind int) {
	if !w.judged() {
		return 0
	}
	if w.a.changed == true {
		kind++
	}
	if w.b.changed == true {
		kind += 2
	}
	return kind
}

// Agreement has a row for every two rankings, over the words that both rank.
func (c Comparison) Agreement() store.Table {
	table := store.Table{Columns: []string{"first", "second", "shared_words", "spearman", "top", "top_in_common", "changed_in_both", "only_in_first", "only_in_second"}}
	for a := range c.Rankings {
		for b := a + 1; b < len(c.Rankings); b++ {
			shared := c.shared(a, b)
			var x, y []float64
			var kinds [4]int
			top, common := min(50, len(shared)/4), 0
			for _, w := range shared {
				x, y = append(x, w.a.score), append(y, w.b.score)
				if kinds[w.kind()]++; max(w.placeA, w.placeB) < top {
					common++
				}
			}
			verdicts := []any{kinds[3], kinds[1], kinds[2]}
			if !slices.ContainsFunc(shared, both.judged) {
				clear(verdicts)
			}
			table.Rows = append(table.Rows, append([]any{c.Rankings[a].Name, c.Rankings[b].Name, len(shared), store.Finite(evaluate.Spearman(x, y)), top, common}, verdicts...))
		}
	}
	return table
}

// Differences lists the words that the first ranking puts highest above their place in the second, or else the reverse.
// Places are among the words that both rank.
func (c Comparison) Differences(reverse bool) store.Table {
	const shown, damping = 15, 10 // places 1 and 3 hardly differ
	lead := func(w both) float64 {
		if reverse {
			w.placeA, w.placeB = w.placeB, w.placeA
		}
		return float64(w.placeB+damping) / float64(w.placeA+damping)
	}
	shared := slices.DeleteFunc(c.shared(c.First, c.Second), func(w both) bool { return lead(w) <= 1 })
	slices.SortStableFunc(shared, func(x, y both) int { return cmp.Compare(lead(y), lead(x)) })
	table := store.Table{Columns: []string{"word", "place_first", "place_second", "score_first", "score_second"}}
	for _, w := range shared[:min(shown, len(shared))] {
		table.Rows = append(table.Rows, []any{w.a.word, w.placeA + 1, w.placeB + 1, w.a.score, w.b.score})
	}
	return table
}

// Scores draws each shared word by its two scores.
func (c Comparison) Scores() (*figure.Figure, error) {
	// A word that hardly moved can score -100, which says no more than -5 and would crush the rest.
	const floor, floorNote = -5, " (at least -5)"
	a, b, shared := c.Rankings[c.First], c.Rankings[c.Second], c.shared(c.First, c.Second)
	if len(shared) == 0 {
		return nil, nothingf("%s and %s rank no word in common", a.Name, b.Name)
	}
	slices.SortStableFunc(shared, func(x, y both) int { return min(x.placeA, x.placeB) - min(y.placeA, y.placeB) })
	s := figure.Scatter{X: "score in " + a.Name + floorNote, Y: "score in " + b.Name + floorNote, Kinds: []string{"other words", "changed only in " + a.Name, "only in " + b.Name, "in both"}}
	for _, w := range shared {
		hint := figure.Hint{Link: WordLink(a.Pair, w.a.word), Tip: fmt.Sprintf("%s: ranks %d and %d", w.a.word, w.a.rank, w.b.rank)}
		s.Dots = append(s.Dots, figure.Dot{Hint: hint, Word: w.a.word, X: max(w.a.score, floor), Y: max(w.b.score, floor), Kind: w.kind()})
	}
	if !slices.ContainsFunc(shared, both.judged) {
		s.Kinds = []string{"words"}
	}
	return s.Plain(), nil
}
