package store

import (
	"context"

	"lexshift/internal/analysis/units"
)

// mayNameAuthor matches a part of each name that the macro _author_rank knows. It saves parsing the fields of other documents.
const mayNameAuthor = "(?i)aut|creator|speaker|writer|verfasser"

// AuthorUnit returns the field that names a corpus's authors, if they are to be the units, and else "". They are if one of them
// wrote several documents. They are too if the documents are so few that a period might be cut into blocks, which parts an
// author's text as well.
func (db *DB) AuthorUnit(ctx context.Context, corpus string) (string, error) {
	const names = `SELECT DISTINCT unnest(json_keys(meta)) FROM (
		SELECT DISTINCT meta FROM documents WHERE corpus = ? AND regexp_matches(meta::VARCHAR, ?))`
	fields, err := db.Strings(ctx, authorFieldsAmong(names), corpus, mayNameAuthor)
	if err != nil {
		return "", err
	}
	type documents struct {
		All         int `db:"total"`
		OfOneAuthor int `db:"most"`
	}
	for _, field := range fields {
		counted, err := SelectOne[documents](ctx, db, `
			SELECT sum(documents) AS total, max(documents) FILTER (author <> '') AS most FROM (
				SELECT _unit_value($2, (meta::MAP(VARCHAR, VARCHAR))[$2::VARCHAR]) AS author, count(*) AS documents
				FROM documents WHERE corpus = $1 GROUP BY author)`, corpus, field)
		if err != nil {
			return "", err
		}
		if counted.OfOneAuthor > 1 || counted.OfOneAuthor == 1 && counted.All < 2*units.Enough {
			return field, nil
		}
	}
	return "", nil
}

// AuthorFields returns those of some fields that name a document's author, the surest first.
func (db *DB) AuthorFields(ctx context.Context, fields []string) ([]string, error) {
	return db.Strings(ctx, authorFieldsAmong("SELECT unnest(?::VARCHAR[])"), append([]string{}, fields...))
}

// authorFieldsAmong is AuthorFields in SQL, for a query of names.
func authorFieldsAmong(names string) string {
	return "SELECT field FROM (SELECT field, _author_rank(field) AS rank FROM (" + names + ") f(field)) WHERE rank IS NOT NULL ORDER BY rank, field"
}
