package evaluation

import (
	"context"
	"math"

	"lexshift/internal/evaluate"
	"lexshift/store"
)

// MetricResult is how well the score, a metric or a baseline agrees with the list.
type MetricResult struct {
	Metric       string   `db:"metric"`
	Covered      int      `db:"covered"` // the listed words that have a value
	Words        int      `db:"words"`
	Spearman     float64  `db:"spearman"`
	SpearmanLow  float64  `db:"spearman_low"`
	SpearmanHigh float64  `db:"spearman_high"`
	SpearmanRaw  float64  `db:"spearman_raw"` // of the distance before it was standardised
	TP           *int     `db:"tp"`           // the four counts are nil if no word has both a call and a binary label
	TN           *int     `db:"tn"`
	FP           *int     `db:"fp"`
	FN           *int     `db:"fn"`
	Accuracy     float64  `db:"accuracy"`
	F1           float64  `db:"f1"`
	Protocol     string   `db:"protocol"`
	Missing      []string `db:"missing"` // the words that are not covered
	Note         string   `db:"note,null"`
}

// Summary returns the results of the score, of each metric and of each baseline.
func (e *Evaluation) Summary() (results []MetricResult) {
	for _, r := range e.Results {
		result := MetricResult{
			Metric: r.Metric, Covered: r.Words - len(r.Missing), Words: r.Words,
			Spearman: r.Spearman, SpearmanLow: r.Low, SpearmanHigh: r.High, SpearmanRaw: r.SpearmanRaw,
			Accuracy: r.Accuracy(), F1: r.F1(), Protocol: r.Protocol, Missing: r.Missing, Note: r.Note,
		}
		if r.Total() > 0 {
			result.TP, result.TN, result.FP, result.FN = &r.TP, &r.TN, &r.FP, &r.FN
		}
		results = append(results, result)
	}
	return results
}

// WordResult is a listed word, with its labels beside its rank and verdict by the score.
type WordResult struct {
	Word         string   `db:"word"` // as the list spells it
	GoldGraded   *float64 `db:"gold_graded"`
	GoldChanged  *bool    `db:"gold_changed"`
	Rank         int      `db:"rank,null"` // in the whole vocabulary
	Score        float64  `db:"score"`
	Changed      *bool    `db:"changed"`
	PerMillion   float64  `db:"per_million"`   // over both periods
	RankingError float64  `db:"ranking_error"` // see evaluate.RankingErrors
	Note         string   `db:"note,null"`     // why it has no score
}

// Words returns a result for each word, in the order of the list.
func (e *Evaluation) Words() (results []WordResult) {
	score := e.predictions[0]
	_, _, frequencies := e.listed.frequencies()
	rankingErrors, _, _ := evaluate.RankingErrors(e.labels, score, frequencies)
	for i, label := range e.labels {
		word := e.listed.byScore()[i]
		results = append(results, WordResult{
			Word: label.Word, GoldGraded: label.Graded, GoldChanged: label.Changed,
			Rank: word.Rank, Score: word.Score, Changed: score.Changed[i],
			PerMillion: 1e6 * frequencies[i], RankingError: rankingErrors[i], Note: word.Note,
		})
	}
	return results
}

// Metrics returns "score", and then the name of each of the run's metrics.
func (e *Evaluation) Metrics() (names []string) {
	for _, ranking := range e.listed.rankings {
		names = append(names, ranking.metric)
	}
	return names
}

// StableWord is a word that is labelled stable, with its ranks in the whole vocabulary.
type StableWord struct {
	Word  string
	OutOf int   // the words that have a rank by the score
	Ranks []int // under each of Metrics; 0 where it has none
}

// StableWords returns the words that are labelled stable, in the order of the list.
func (e *Evaluation) StableWords(ctx context.Context, db *store.DB) ([]StableWord, error) {
	ranked, err := store.SelectOne[number](ctx, db,
		"SELECT count(rank) AS value FROM changes WHERE run = ? AND model = ? AND period_a = ? AND period_b = ?",
		e.Run, e.Model, e.A, e.B)
	if err != nil {
		return nil, err
	}
	var words []StableWord
	for i, label := range e.labels {
		if label.Changed == nil || *label.Changed {
			continue
		}
		word := StableWord{Word: label.Word, OutOf: int(ranked.Value)}
		for _, ranking := range e.listed.rankings {
			word.Ranks = append(word.Ranks, ranking.words[i].Rank)
		}
		words = append(words, word)
	}
	return words, nil
}

// Correlation is Spearman's rho between one metric and the others, over the whole vocabulary.
type Correlation struct {
	Metric string
	With   []float64 // each of Metrics
}

// Correlations returns a Correlation for each of Metrics.
func (e *Evaluation) Correlations(ctx context.Context, db *store.DB) ([]Correlation, error) {
	var values [][]float64
	for _, metric := range e.Metrics() {
		own, err := e.valuesOfVocabulary(ctx, db, metric)
		if err != nil {
			return nil, err
		}
		values = append(values, own)
	}
	var correlations []Correlation
	for i, metric := range e.Metrics() {
		c := Correlation{Metric: metric}
		for _, other := range values {
			c.With = append(c.With, evaluate.Spearman(values[i], other))
		}
		correlations = append(correlations, c)
	}
	return correlations, nil
}

// valuesOfVocabulary returns the score, or a metric's z, of all the pair's words in their alphabetical order. It is NaN for none.
func (e *Evaluation) valuesOfVocabulary(ctx context.Context, db *store.DB, metric string) ([]float64, error) {
	rows, err := store.Select[number](ctx, db, `
		SELECT if($5 = 'score', score, z) AS value FROM changes
		LEFT JOIN (FROM scores WHERE metric = $5) USING (run, model, word, period_a, period_b)
		WHERE run = $1 AND model = $2 AND period_a = $3 AND period_b = $4 ORDER BY word`, e.Run, e.Model, e.A, e.B, metric)
	values := make([]float64, len(rows))
	for i, row := range rows {
		values[i] = row.Value
	}
	return values, err
}

// FrequencyBias is how a metric's errors of rank correlate with the words' frequency. Above 0 it overrates frequent words.
type FrequencyBias struct {
	Metric      string  `db:"metric"`
	Spearman    float64 `db:"spearman"`
	P           float64 `db:"p"`
	SpearmanRaw float64 `db:"spearman_raw"` // of the distance before it was standardised; NaN for the score
	PRaw        float64 `db:"p_raw"`
}

// FrequencyBiases returns a FrequencyBias for each of Metrics.
func (e *Evaluation) FrequencyBiases() (biases []FrequencyBias) {
	_, _, frequencies := e.listed.frequencies()
	for _, p := range e.predictions {
		bias := FrequencyBias{Metric: p.Metric, SpearmanRaw: math.NaN(), PRaw: math.NaN()}
		_, bias.Spearman, bias.P = evaluate.RankingErrors(e.labels, p, frequencies)
		if p.Distance != nil {
			raw := evaluate.Prediction{Value: p.Distance}
			_, bias.SpearmanRaw, bias.PRaw = evaluate.RankingErrors(e.labels, raw, frequencies)
		}
		biases = append(biases, bias)
	}
	return biases
}
