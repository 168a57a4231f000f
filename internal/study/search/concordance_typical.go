package search

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"math"
	"slices"

	"lexshift/internal/vec"
	"lexshift/store"
)

// affinities has, for each period and word, how much nearer the word lies to the query in that period than to the query in
// the others: its cosine with the one, less the mean of its cosines with the others. The stored macro concordance has the same.
type affinities map[string]map[string]float64

// of returns the typicality of a sentence: the affinities of the five words on each side of its first use, summed and divided
// by three more than the words in that window. It is NaN if none has an affinity.
func (a affinities) of(s *sentenceOfUses) float64 {
	const reach, shortness = 5, 3
	ofWord := a[s.document.period]
	if ofWord == nil {
		return math.NaN()
	}
	use := s.amongWords(s.uses[0])
	window := s.words[max(use.Start-reach, 0):min(use.End+reach, len(s.words))]
	var sum float64
	known := 0
	for _, word := range window {
		if affinity, has := ofWord[word]; has {
			sum += affinity
			known++
		}
	}
	if known == 0 {
		return math.NaN()
	}
	return sum / float64(len(window)+shortness)
}

// readAffinities sets the affinities, if the concordance needs them. Without any, the order MostTypical becomes Mixed.
func (c *Concordance) readAffinities(ctx context.Context) error {
	if c.run == nil || c.asked.Sense != "" || c.Order != MostTypical && !c.asked.withTypicality {
		return nil
	}
	words := c.wordsOfRun()
	own, err := c.meanDirections(ctx, words)
	if err != nil {
		return err
	}
	c.typical = affinities{}
	for period := range own {
		if c.asked.Periods != nil && !slices.Contains(c.asked.Periods, period) {
			continue
		}
		if c.typical[period], err = c.affinitiesIn(ctx, period, own, words); err != nil {
			return err
		}
	}
	if len(c.typical) == 0 && c.Order == MostTypical {
		c.Order = Mixed
	}
	return nil
}

// wordsOfRun returns the words that the run reads the query's matches as, where it reads them as one.
func (c *Concordance) wordsOfRun() []string {
	if c.found.isRunWord {
		return []string{c.Name}
	}
	var words []string
	for _, slots := range c.found.matcher {
		for form := range slots[0] {
			if len(slots) == 1 {
				words = append(words, cmp.Or(c.run.reading.Forms[form], form))
			}
		}
	}
	return words
}

// meanDirections returns, for each period in which some words have vectors, the mean of those at the length 1.
func (c *Concordance) meanDirections(ctx context.Context, words []string) (map[string][]float32, error) {
	rows := map[string][][]float32{}
	var period string
	var vector store.Vector
	query := "SELECT period, vector FROM embeddings WHERE run = ? AND " + store.WordAmong(words) + " ORDER BY position"
	err := c.db.Each(ctx, query, []any{c.Run}, []any{&period, &vector}, func() error {
		rows[period] = append(rows[period], slices.Clone(vector))
		return nil
	})
	means := map[string][]float32{}
	for period, vectors := range rows {
		directions := vec.FromRows(vectors)
		directions.NormaliseRows()
		means[period] = directions.Mean()
	}
	return means, err
}

// affinitiesIn returns those of one period, for all words but the query's own.
func (c *Concordance) affinitiesIn(ctx context.Context, period string, own map[string][]float32, words []string) (map[string]float64, error) {
	direction := slices.Clone(own[period])
	for _, other := range slices.Sorted(maps.Keys(own)) {
		for i := 0; other != period && i < min(len(direction), len(own[other])); i++ {
			direction[i] -= own[other][i] / float32(len(own)-1)
		}
	}
	asText, err := json.Marshal(direction)
	if err != nil {
		return nil, err
	}
	ofWord := map[string]float64{}
	var word string
	var affinity float64
	query := `SELECT word, (list_inner_product(vector, $3::VARCHAR::FLOAT[]) / length)::DOUBLE
		FROM (SELECT *, sqrt(list_inner_product(vector, vector)) AS length FROM embeddings WHERE run = $1 AND period = $2) WHERE length > 0`
	err = c.db.Each(ctx, query, []any{c.Run, period, string(asText)}, []any{&word, &affinity}, func() error {
		ofWord[word] = affinity
		return nil
	})
	for _, word := range words {
		delete(ofWord, word)
	}
	return ofWord, err
}
