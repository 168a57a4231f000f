package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"lexshift/internal/analysis/uses"
)

// worthCopying reports whether the sentences of a word with so many uses are few, or at most about a tenth of a text of so many tokens.
// Questions about a more frequent word each read a sample of its documents.
func worthCopying(uses, tokens int64) bool {
	const fewUses, tokensPerUse = 20_000, 250
	return uses > 0 && tokens > 0 && uses <= max(fewUses, tokens/tokensPerUse)
}

// Narrowed calls do while some connections to one instance see, of all the text, only a run's sentences that hold a word, and
// those that a Sample with the seed 0 takes for its background. Several questions about the word then share one pass over the text.
func Narrowed(ctx context.Context, connections []*DB, run, word string, do func() error) (err error) {
	db := connections[0]
	var params sampleParams
	var count, tokens, meanTokens int64
	if _, err := db.Settings(ctx, run, &params); err != nil {
		return err
	}
	if err := db.row(ctx, `SELECT (SELECT coalesce(sum(count), 0) FROM vocabulary WHERE run = $1 AND word = $2)::BIGINT,
		coalesce(sum(tokens), 0)::BIGINT, coalesce(sum(tokens) // count(*), 0)::BIGINT FROM periods WHERE run = $1`, run, word).Scan(&count, &tokens, &meanTokens); err != nil {
		return err
	}
	if !worthCopying(count, tokens) {
		return do()
	}
	// The copy lies in the instance's own catalog, which all its connections share. A temporary view wins over the stored one.
	table := "memory.main." + identifier("_narrowed_"+rand.Text())
	if err := db.exec(ctx, fmt.Sprintf(`CREATE TABLE %s AS SELECT doc_id, position, text, tokens FROM %s
		WHERE doc_id IN (SELECT doc_id FROM period_documents WHERE run = %s) AND (%s OR %s < %d OR %s)`,
		table, sentencesAt(params.Normalisation.Spelling.Version), literal(run), holds(word), lotOf(0), uses.NewPlan(meanTokens).Background, sampledByWord)); err != nil {
		return err
	}
	defer func() {
		for _, db := range connections {
			err = errors.Join(err, db.exec(context.WithoutCancel(ctx), "DROP VIEW IF EXISTS temp.main._all_sentences"))
		}
		err = errors.Join(err, db.exec(context.WithoutCancel(ctx), "DROP TABLE "+table))
	}()
	for _, db := range connections {
		if err := db.exec(ctx, "CREATE TEMP VIEW _all_sentences AS FROM "+table); err != nil {
			return err
		}
	}
	return do()
}
