package sample

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"lexshift/internal/analysis/units"
	"lexshift/internal/params"
	"lexshift/internal/period"
	"lexshift/store"
)

// DocumentUnit is the value of --unit that asks for documents.
const DocumentUnit = "document"

// UnitField returns the field that --unit names, or where that is not given, the run's own. It returns "" for documents.
func UnitField(asked, own string) string {
	field := cmp.Or(asked, own)
	if strings.TrimSuffix(strings.ToLower(field), "s") == DocumentUnit {
		return ""
	}
	return field
}

// AuthorUnit returns the field that names a corpus's authors, if they are to be the units, and else "". They are if one of them
// wrote several documents. They are too if the documents are so few that a period might be cut into blocks, which parts an
// author's text as well.
func AuthorUnit(ctx context.Context, db *store.DB, corpus string) (string, error) {
	names, err := db.Strings(ctx, "SELECT DISTINCT unnest(json_keys(meta)) FROM documents WHERE corpus = ?", corpus)
	if err != nil {
		return "", err
	}
	fields, err := authorFields(ctx, db, names)
	if err != nil {
		return "", err
	}
	type documents struct {
		All         int `db:"total"`
		OfOneAuthor int `db:"most"`
	}
	for _, field := range fields {
		counted, err := store.SelectOne[documents](ctx, db, `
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

// authorFields returns those of some fields that name a document's author, the surest first.
func authorFields(ctx context.Context, db *store.DB, fields []string) ([]string, error) {
	return db.Strings(ctx, `SELECT field FROM unnest(?::VARCHAR[]) f(field)
		WHERE _author_rank(field) IS NOT NULL ORDER BY _author_rank(field), field`, append([]string{}, fields...))
}

// QuestionUnit returns the field whose values are the units of a question about a run, or "" for documents. It is the one
// that is asked for, or else the run's. If the run has none and was not told to shuffle documents, it is the AuthorUnit that
// its texts have by now.
func QuestionUnit(ctx context.Context, db *store.DB, run, asked string) (string, error) {
	stored, err := db.Params(ctx, run)
	if err != nil {
		return "", err
	}
	if asked != "" || stored.Unit != "" || stored.UnitFrom == params.GivenUnit {
		return UnitField(asked, stored.Unit), nil
	}
	field, err := AuthorUnit(ctx, db, stored.Corpus)
	if err != nil || field == "" || strings.EqualFold(field, stored.By) {
		return "", err
	}
	if absent := db.CheckField(ctx, run, "--unit", field); absent != nil { // only texts outside the run have authors
		return "", nil
	}
	return field, nil
}

// UnitOfPair returns what the units of a question about a pair come to, as the stored macro collocates takes it. That is the
// QuestionUnit, or DocumentUnit where the same few authors wrote both periods. It is "" if neither the run nor the question names any.
func UnitOfPair(ctx context.Context, db *store.DB, pair store.Pair, asked string) (string, error) {
	field, err := QuestionUnit(ctx, db, pair.Run, asked)
	if err != nil {
		return "", err
	}
	if field == "" && asked == "" {
		return "", nil
	} else if field == "" {
		return DocumentUnit, nil
	}
	periods, err := db.PeriodNames(ctx, pair.Run)
	if err != nil {
		return "", err
	}
	var documents []units.Document
	err = db.EachRunDocument(ctx, pair.Run, field, nil, func(d store.RunDocument) {
		documents = append(documents, units.Document{Period: d.Period, Value: d.Unit, Tokens: d.Tokens})
	})
	if err != nil {
		return "", err
	}
	places := period.Pair{A: slices.Index(periods, pair.A), B: slices.Index(periods, pair.B)}
	if units.NewDivider(documents, true).KeepsValues(places) {
		return field, nil
	}
	return DocumentUnit, nil
}
