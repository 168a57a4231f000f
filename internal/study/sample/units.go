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
const DocumentUnit = units.DocumentField

// UnitField returns the field that --unit names, or where that is not given, the run's own. It returns "" for documents.
func UnitField(asked, own string) string {
	field := cmp.Or(asked, own)
	if units.NamesDocuments(field) {
		return ""
	}
	return field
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
	field, err := db.AuthorUnit(ctx, stored.Corpus)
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
