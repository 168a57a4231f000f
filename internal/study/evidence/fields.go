package evidence

import (
	"context"
	"fmt"

	"lexshift/store"
)

// fieldValues is SQL for the key and the value of each field of each document of the run $1, with those that were added later.
const fieldValues = `(
	SELECT unnest(map_entries(coalesce(json_merge_patch(d.meta, p.meta), p.meta)::MAP(VARCHAR, VARCHAR)), recursive := true)
	FROM period_documents p LEFT JOIN documents d USING (doc_id) WHERE run = $1)`

// Fields returns the names of the fields of a run's documents that have from two to 500 values, as groups or strata do.
func Fields(ctx context.Context, db *store.DB, run string) ([]string, error) {
	return db.Strings(ctx, "SELECT key FROM "+fieldValues+" GROUP BY key HAVING count(DISTINCT value) BETWEEN 2 AND 500 ORDER BY key", run)
}

// FieldValues returns, in order, the values that a run's documents have in one of its Fields.
func FieldValues(ctx context.Context, db *store.DB, run, field string) ([]string, error) {
	return db.Strings(ctx, "SELECT DISTINCT value FROM "+fieldValues+" WHERE key = $2 AND value <> '' ORDER BY value", run, field)
}

// TellingFields returns at most so many fields that say what a run's periods are made of: its unit, and then those with the fewest values.
func TellingFields(ctx context.Context, db *store.DB, run string, most int) ([]string, error) {
	stored, err := db.Params(ctx, run)
	if err != nil {
		return nil, err
	}
	return db.Strings(ctx, "SELECT key FROM "+fieldValues+`
		GROUP BY key HAVING count(DISTINCT value) > 1 AND count(DISTINCT value) < count(*)
		ORDER BY key <> lower($2), count(DISTINCT value), key LIMIT $3`, run, stored.Unit, most)
}

// Composition returns what each period is made of by a field: its largest values, at most so many, and one row for all the others.
func Composition(ctx context.Context, db *store.DB, run, field string, most int) (kept []store.Share, err error) {
	all, err := db.RunComposition(ctx, run, field)
	for _, shares := range Groups(all, func(s store.Share) string { return s.Of }) {
		if len(shares) <= most+1 {
			kept = append(kept, shares...)
			continue
		}
		others := store.Share{Of: shares[0].Of, Value: fmt.Sprintf("(%d others)", len(shares)-most)}
		for _, s := range shares[most:] {
			others.Documents += s.Documents
			others.Tokens += s.Tokens
			others.Share += s.Share
		}
		kept = append(kept, shares[:most]...)
		kept = append(kept, others)
	}
	return kept, err
}

// CompositionTable returns shares for printing, under a name for their first column, which is corpus or period.
func CompositionTable(shares []store.Share, of string) store.Table {
	table := store.TableOf(shares)
	table.Columns[0] = of
	return table
}
