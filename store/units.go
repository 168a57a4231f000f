package store

import (
	"cmp"
	"context"
	"strings"

	"lexshift/internal/analysis"
)

// DocumentUnit is the value of --unit that asks for documents.
const DocumentUnit = "document"

// The values of unit_from in runs.params: whether --unit chose the run's unit, or nothing did.
const (
	GivenUnit   = "flag"
	DefaultUnit = "default"
)

// UnitField returns the field that --unit names, or where that is not given, the run's own. It returns "" for documents.
func UnitField(asked, own string) string {
	if field := cmp.Or(asked, own); strings.TrimSuffix(strings.ToLower(field), "s") != DocumentUnit {
		return field
	}
	return ""
}

// AuthorUnit returns the field that names a corpus's authors, if they are to be the units, and else "". They are if one of them
// wrote several documents. They are too if the documents are so few that they would be cut into blocks, which parts an author's text as well.
func (db *DB) AuthorUnit(ctx context.Context, corpus string) (string, error) {
	for _, field := range analysis.AuthorFields() {
		var value string
		var documents, all int
		known, several := false, false
		err := db.each(ctx, `SELECT author, documents, total FROM (
			SELECT meta->>$2 AS author, count(*) AS documents, (sum(count(*)) OVER ())::BIGINT AS total FROM documents WHERE corpus = $1 GROUP BY author)
			WHERE author IS NOT NULL ORDER BY documents DESC, author LIMIT 50`, []any{corpus, `$."` + field + `"`}, []any{&value, &documents, &all}, func() error {
			if analysis.UnitValue(field, value) != "" {
				known, several = true, several || documents > 1
			}
			return nil
		})
		if err != nil {
			return "", err
		}
		if several || known && all < 2*analysis.MinUnits {
			return field, nil
		}
	}
	return "", nil
}

// QuestionUnit returns the field whose values are the units of a question about a run, or "" for documents: the one that is asked for,
// or else the run's. If the run has none and was not told to shuffle documents, it is the AuthorUnit that its texts have by now.
func (db *DB) QuestionUnit(ctx context.Context, run, asked string) (string, error) {
	var params struct {
		Unit, By string
		UnitFrom string `json:"unit_from"`
	}
	corpus, err := db.Settings(ctx, run, &params)
	if err != nil || asked != "" || params.Unit != "" || params.UnitFrom == GivenUnit {
		return UnitField(asked, params.Unit), err
	}
	field, err := db.AuthorUnit(ctx, corpus)
	if err != nil || field == "" || strings.EqualFold(field, params.By) || db.CheckField(ctx, run, "--unit", field) != nil {
		return "", err
	}
	return field, nil
}
