package evaluation

import (
	"cmp"
	"context"
	"math"

	"lexshift/internal/input/wordlist"
	"lexshift/store"
)

// scoreMetric stands for the score where it is listed among the metrics.
const scoreMetric = "score"

// listedWords is what one pair of periods has of the words of a list.
type listedWords struct {
	of               store.RankingOf
	rankings         []metricRanking // by the score, and then by each metric
	tokensA, tokensB float64         // the periods' sizes; NaN for vectors without text
}

// metricRanking is the rows of one ranking in the order of a list.
type metricRanking struct {
	metric string
	words  []store.RankedWord
}

// readListed reads a list's words from the rankings by the score and by each of the run's metrics.
func readListed(ctx context.Context, db *store.DB, of store.RankingOf, list wordlist.Gold) (listed listedWords, err error) {
	var typed []string
	for _, label := range list.Labels {
		typed = append(typed, label.Word)
	}
	if of.Words, err = db.FindWords(ctx, of.Run, typed); err != nil {
		return listed, err
	}
	metrics, err := db.RunMetrics(ctx, of.Run)
	if err != nil {
		return listed, err
	}
	listed.of = of
	for _, metric := range append([]string{""}, metrics...) {
		of.Metric = metric
		words, err := inListOrder(ctx, db, of)
		if err != nil {
			return listed, err
		}
		listed.rankings = append(listed.rankings, metricRanking{cmp.Or(metric, scoreMetric), words})
	}
	if listed.tokensA, err = tokensOf(ctx, db, of.Run, of.A); err != nil {
		return listed, err
	}
	listed.tokensB, err = tokensOf(ctx, db, of.Run, of.B)
	return listed, err
}

// inListOrder returns a ranking's row for each of of.Words, in their order, whether or not the word has a score.
func inListOrder(ctx context.Context, db *store.DB, of store.RankingOf) ([]store.RankedWord, error) {
	ranked, err := db.RankedWords(ctx, of)
	if err != nil {
		return nil, err
	}
	byWord := map[string]store.RankedWord{}
	for _, r := range ranked {
		byWord[r.Word] = r
	}
	listed := make([]store.RankedWord, len(of.Words))
	for i, word := range of.Words {
		listed[i] = byWord[word]
	}
	return listed, nil
}

// number is the row of a query for one column named value.
type number struct {
	Value float64 `db:"value"`
}

// tokensOf returns the size of a period, or NaN if the run has no text.
func tokensOf(ctx context.Context, db *store.DB, run, period string) (float64, error) {
	tokens, err := store.SelectOne[number](ctx, db, "SELECT tokens AS value FROM periods WHERE run = ? AND period = ?", run, period)
	return tokens.Value, err
}

// byScore returns the rows of the ranking by the score.
func (l listedWords) byScore() []store.RankedWord { return l.rankings[0].words }

// frequencies returns each word's relative frequency in the first period, in the second, and over both. It is NaN without a
// count.
func (l listedWords) frequencies() (inA, inB, inBoth []float64) {
	for _, word := range l.byScore() {
		countA, countB := countOrNaN(word.CountA), countOrNaN(word.CountB)
		inA = append(inA, countA/l.tokensA)
		inB = append(inB, countB/l.tokensB)
		inBoth = append(inBoth, (countA+countB)/(l.tokensA+l.tokensB))
	}
	return inA, inB, inBoth
}

func countOrNaN(count *int) float64 {
	if count == nil {
		return math.NaN()
	}
	return float64(*count)
}
