package plots

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/analysis"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/internal/tsne"
	"lexshift/store"
)

// Distances draws every ranked word's distance against its count.
func (c Choice) Distances(ctx context.Context, db *store.DB) (*figure.Figure, error) {
	if _, err := evidence.CheckMetric(ctx, db, c.Run, c.Metric); err != nil {
		return nil, err
	}
	run, err := evidence.DescribeRun(ctx, db, c.Run)
	if err != nil {
		return nil, err
	}
	rule, err := db.Rule(ctx, c.Run)
	if err != nil {
		return nil, err
	}
	ranking, err := db.RankedWords(ctx, store.RankingOf{Pair: c.Pair, Rule: rule, Metric: c.Metric})
	if err != nil {
		return nil, err
	}
	metric := cmp.Or(c.Metric, "cosine")
	if c.Metric == "" && run.Contextual {
		metric = analysis.APDPrefix + metric
	}
	s := figure.Scatter{X: "uses (harmonic mean of the two periods)", Y: "distance (" + metric + ")", Kinds: []string{"other words", "changed"}}
	for _, w := range ranking {
		if w.CountA == nil {
			return nil, evidence.Unavailablef("the run %s was imported without text, so it has no counts to plot", c.Run)
		}
		a, b := float64(*w.CountA), float64(*w.CountB)
		dot := figure.Dot{Word: w.Word, X: 2 * a * b / (a + b), Y: w.Distance}
		dot.Link = WordLink(c.Pair, w.Word)
		dot.Tip = fmt.Sprintf("%s: rank %d, distance %.3g, %.0f and %.0f uses", w.Word, w.Rank, w.Distance, a, b)
		if w.IsChanged() {
			dot.Kind = 1
		}
		s.Dots = append(s.Dots, dot)
	}
	if len(s.Dots) == 0 {
		return nil, c.noRanks()
	}
	return s.OverCounts(), nil
}

func (c Choice) noRanks() error {
	return evidence.Unavailablef("no word has a score from %s in the run %s; train with a lower --min-count or longer periods", PairName(c.Pair), c.Run)
}

// DefaultTop is how many words Space is given unless told.
const DefaultTop = 50

// Space lays out the chosen words, or else the top of the ranking by the chosen metric, in every period of the pair's groups.
func (c Choice) Space(ctx context.Context, db *store.DB) (places figure.Places, err error) {
	words, err := db.FindWords(ctx, c.Run, c.Words)
	if err == nil && (c.IsRegex || slices.ContainsFunc(c.Words, store.IsQuery)) {
		words, err = c.runWords(ctx, db)
	}
	linked := store.Pair{Run: c.Run}
	if err == nil && len(words) == 0 {
		linked = c.Pair
		words, err = evidence.TopWords(ctx, db, c.Pair, c.Metric, c.Top)
	}
	if err != nil {
		return places, err
	}
	periods, err := evidence.PeriodsBeside(ctx, db, c.Pair)
	if err != nil {
		return places, err
	}
	if len(words) == 0 {
		return places, c.noRanks()
	}
	if len(words)*len(periods) > tsne.MaxPoints {
		return places, evidence.Unavailablef("%s in %s make more than the %s points that t-SNE takes here; choose at most %s",
			say.Count(len(words), "word"), say.Count(len(periods), "period"), say.Number(tsne.MaxPoints), say.Count(tsne.MaxPoints/len(periods), "word"))
	}
	var wanted []figure.Place
	for i, word := range words {
		for period := 0; period < len(periods) && slices.Index(words, word) == i; period++ {
			wanted = append(wanted, figure.Place{Word: word, Period: period})
		}
	}
	places, err = c.layOut(ctx, db, figure.Places{Periods: periods, All: wanted}, linked, 3)
	lacking := slices.DeleteFunc(words, func(word string) bool {
		return slices.ContainsFunc(places.All, func(p figure.Place) bool { return p.Word == word })
	})
	if err != nil || len(lacking) == 0 {
		return places, err
	}
	problem := evidence.Unavailablef("the run %s has no vector for %s; check the spelling, and put commas between words", c.Run, strings.Join(lacking, ", "))
	if len(places.All) == 0 {
		return places, problem
	}
	c.Report.Note("Left out: %v.", problem)
	return places, nil
}

// spaceFigure draws Space from the chosen point of view.
func (c Choice) spaceFigure(ctx context.Context, db *store.DB) (*figure.Figure, error) {
	places, err := c.Space(ctx, db)
	return places.Space(c.View), err
}

// layOut places those of the wanted words and periods that have a vector. In a contextual run, that is the mean of the uses.
// Each place leads to its word's page under the pair linked.
func (c Choice) layOut(ctx context.Context, db *store.DB, wanted figure.Places, linked store.Pair, dims int) (figure.Places, error) {
	var words, periods []string
	for _, place := range wanted.All {
		words, periods = append(words, place.Word), append(periods, wanted.Periods[place.Period])
	}
	places := figure.Places{Periods: wanted.Periods}
	found, vectors, err := evidence.VectorsAt(ctx, db, c.Run, c.Model, words, periods)
	if err != nil || found == nil {
		return places, err
	}
	for i, at := range found {
		place := wanted.All[at]
		place.Hint = figure.Hint{Tip: place.Word + ", " + wanted.Periods[place.Period], Link: WordLink(linked, place.Word)}
		place.Follows = i > 0 && places.All[i-1].Word == place.Word
		places.All = append(places.All, place)
	}
	points, err := tsne.Layout(ctx, vectors, dims, uint64(c.Seed))
	for i, point := range points {
		places.All[i].At = point
	}
	return places, err
}
