package store

import (
	"context"
	"fmt"
)

// Surroundings is the text before a sentence and after it, within its document.
type Surroundings struct{ Before, After string }

// Around returns so many sentences on each side of some sentences, which are given by their documents and their positions there.
// Each side is cut to 2,000 characters. The position 0 stands for no sentence, and gets none.
func (db *DB) Around(ctx context.Context, documents, positions []int64, sentences int) ([]Surroundings, error) {
	all := make([]Surroundings, len(documents))
	if len(documents) == 0 || sentences == 0 {
		return all, nil
	}
	texts := columnsAmong("unnest([doc_id]) AS doc_id, unnest([position]) AS position, text", documents, true)
	// Each sentence is cut before they are joined too, since a very long one would otherwise be copied whole for each use beside it.
	query := fmt.Sprintf(`
		WITH asked AS (
			SELECT unnest('%s'::BIGINT[]) AS doc_id, unnest('%s'::BIGINT[]) AS own, unnest(range(%d)) AS number
		), joined AS (
			SELECT number,
				coalesce(string_agg(right(text, 2001), ' ' ORDER BY position) FILTER (position < own), '') AS before,
				coalesce(string_agg(left(text, 2001), ' ' ORDER BY position) FILTER (position > own), '') AS after
			FROM (SELECT *, unnest(range(own - %[4]d, own + %[4]d + 1)) AS position FROM asked WHERE own > 0)
			JOIN %s USING (doc_id, position) WHERE position <> own GROUP BY number
		)
		SELECT number, if(length(before) > 2000, '…' || right(before, 2000), before),
			if(length(after) > 2000, left(after, 2000) || '…', after)
		FROM joined`, jsonText(documents), jsonText(positions), len(documents), sentences, texts)
	var number int
	var s Surroundings
	err := db.Each(ctx, query, nil, []any{&number, &s.Before, &s.After}, func() error {
		all[number] = s
		return nil
	})
	return all, err
}
