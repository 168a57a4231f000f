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
// wrote several documents. They are too if the documents are so few that a period might be cut into blocks, which parts an author's text as well.
func (db *DB) AuthorUnit(ctx context.Context, corpus string) (string, error) {
	names, err := db.Strings(ctx, "SELECT DISTINCT unnest(json_keys(meta)) FROM documents WHERE corpus = ?", corpus)
	if err != nil {
		return "", err
	}
	fields, err := db.authorFields(ctx, names)
	for _, field := range fields {
		var most, all int
		if err := db.row(ctx, `SELECT coalesce(max(documents) FILTER (author <> ''), 0), sum(documents)::BIGINT FROM (
			SELECT _unit_value($2, (meta::MAP(VARCHAR, VARCHAR))[$2::VARCHAR]) AS author, count(*) AS documents FROM documents WHERE corpus = $1 GROUP BY author)`,
			corpus, field).Scan(&most, &all); err != nil {
			return "", err
		}
		if most > 1 || most == 1 && all < 2*analysis.MinUnits {
			return field, nil
		}
	}
	return "", err
}

// authorFields returns those of some fields that name a document's author, the surest first.
func (db *DB) authorFields(ctx context.Context, fields []string) ([]string, error) {
	return db.Strings(ctx, "SELECT field FROM unnest(?::VARCHAR[]) f(field) WHERE _author_rank(field) IS NOT NULL ORDER BY _author_rank(field), field",
		append([]string{}, fields...))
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
