package evidence

import (
	"context"

	"lexshift/store"
)

// Sense names one of the senses that a model of a contextual run found for a word.
type Sense struct {
	Model  string `db:"model,null"`
	Number int    `db:"sense"`
}

// SenseShare is a sense's share of a word's sampled uses in one period.
type SenseShare struct {
	Sense
	Period       string   `db:"period"`
	Uses         int      `db:"uses"`
	Share        float64  `db:"share"`
	Status       string   `db:"status,null"` // gained, lost or kept
	ContextWords []string `db:"context_words"`
}

// BySense cuts shares into those of each sense.
func BySense(shares []SenseShare) [][]SenseShare {
	return Groups(shares, func(s SenseShare) Sense { return s.Sense })
}

// ReadSenses returns the share of each of the word's senses in each period. Only a contextual run has any.
func (q WordQuery) ReadSenses(ctx context.Context, db *store.DB) ([]SenseShare, error) {
	return selectOfSenses[SenseShare](ctx, db, q, `
		SELECT model, sense, period, uses, share, status, context_words FROM senses JOIN periods USING (run, period)
		WHERE run = $1 AND word = $2 AND (NOT $3 OR model = $4) ORDER BY model DESC, sense, position`)
}

// SenseSentence is one of the most central sentences of a sense.
type SenseSentence struct {
	Sense
	Quotation
}

func (q WordQuery) senseSentences(ctx context.Context, db *store.DB) ([]SenseSentence, error) {
	return selectOfSenses[SenseSentence](ctx, db, q, "FROM sense_sentences($1, $2, $5) WHERE NOT $3 OR model = $4", q.SenseSentences)
}

// selectOfSenses returns the rows of a query on senses, or none in a run of words, where even to plan it would be a waste.
// The query's first arguments are the run, the word, whether to keep one model, and that model.
func selectOfSenses[T any](ctx context.Context, db *store.DB, q WordQuery, query string, more ...any) ([]T, error) {
	run, err := DescribeRun(ctx, db, q.Run)
	if err != nil || !run.Contextual {
		return nil, err
	}
	return store.Select[T](ctx, db, query, append([]any{q.Run, q.Word, q.narrowed(), q.Model}, more...)...)
}
