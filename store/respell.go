package store

import (
	"context"
	"database/sql/driver"

	"lexshift/internal/tokenise"
)

// respell gives the corpus its new spelling map, and applies that to the sentences that it holds already.
// Tokens that a run was trained on move to earlier_tokens.
func (in *ingestion) respell(ctx context.Context) error {
	if in.job.Spelling == nil {
		return nil
	}
	old := in.rules.Spelling
	spelling, err := in.rules.NewSpelling(in.job.Spelling)
	if err != nil || spelling.Equal(old) {
		return err
	}
	spelling.Version = old.Version + 1
	in.rules.Spelling = spelling
	tokeniser, corpus := tokenise.New(in.rules), in.done.Corpus
	var id int64
	var position int32
	var tokens, unmapped string
	return inOrder(
		func() error {
			return in.db.exec(ctx, `CREATE OR REPLACE TEMP TABLE _respelt (doc_id BIGINT, position INTEGER, old VARCHAR, tokens VARCHAR, unmapped VARCHAR);
				UPDATE corpora SET spelling = ? WHERE corpus = ?`, jsonText(spelling), corpus)
		},
		func() error {
			query := "SELECT doc_id, position, tokens, coalesce(unmapped, tokens) FROM sentences SEMI JOIN (FROM documents WHERE corpus = " + literal(corpus) + ") USING (doc_id)"
			return in.db.rewrite(ctx, query, "sentences", []any{&id, &position, &tokens, &unmapped}, "_respelt", func() []driver.Value {
				sentence := tokeniser.Respell(unmapped)
				if sentence.Tokens == tokens {
					return nil
				}
				in.done.Respelt++
				return []driver.Value{id, position, tokens, sentence.Tokens, orNull(sentence.Unmapped)}
			})
		},
		func() error {
			return in.db.exec(ctx, `
				UPDATE sentences s SET tokens = r.tokens, unmapped = r.unmapped FROM _respelt r WHERE r.doc_id = s.doc_id AND r.position = s.position;
				UPDATE documents d SET tokens = d.tokens + r.more
				FROM (SELECT doc_id, sum(len(string_split(tokens, ' ')) - len(string_split(old, ' '))) AS more FROM _respelt GROUP BY doc_id) r WHERE r.doc_id = d.doc_id;
				INSERT INTO earlier_tokens SELECT doc_id, position, ?, old FROM _respelt SEMI JOIN period_documents USING (doc_id)`, old.Version)
		},
	)
}
