package store

import (
	"context"
	"fmt"

	"lexshift/internal/postings"
)

// LotOf returns SQL for a sentence's lot. It squares twice modulo a prime, since DuckDB's own hash differs between its versions.
// The table index_sample rests on the lots of the seed 0, so they are part of the file's format.
func LotOf(seed uint64) string {
	offset := seed % postings.Lots * 742938285 % postings.Lots
	mixed := fmt.Sprintf("((doc_id %% %[1]d * 1103515245 + position::BIGINT * 214013001 + %[2]d) %% %[1]d)", postings.Lots, offset)
	for range 2 {
		mixed = fmt.Sprintf("((%[1]s * %[1]s + 12345) %% %[2]d)", mixed, postings.Lots)
	}
	return mixed
}

// SampledByWord is SQL that is true of every sentence whose words draw their own lots. It counts bytes, which is quicker than characters.
var SampledByWord = fmt.Sprint("strlen(tokens) > ", postings.LongestSentence)

// sampleSentences adds to index_sample the sentences of some documents that belong there.
func (db *DB) sampleSentences(ctx context.Context, documents []Extent) error {
	ids := make([]int64, len(documents))
	for i, d := range documents {
		ids[i] = d.ID
	}
	return db.exec(ctx, fmt.Sprintf(`
		INSERT INTO index_sample SELECT doc_id, position, if(is_long, NULL, text), if(is_long, NULL, tokens)
		FROM (SELECT *, %s AS is_long, %s AS lot FROM sentences WHERE %s) WHERE is_long OR lot < %d`,
		SampledByWord, LotOf(0), DocumentAmong(ids), postings.SampledLots))
}
