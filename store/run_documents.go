package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/input/date"
)

// Field is a field of the documents, with the flag that named it.
type Field struct{ Flag, Name string }

// RunDocument is a document as a run has it on record.
type RunDocument struct {
	ID     int64
	Period int // its place among the run's periods, from 0
	Date   date.Date
	Tokens int64
	Title  string
	Unit   string   // its value of the field of the units, as the name of a unit; "" if it stands by itself
	Values []string // of the other fields that were asked for, with "" where it has none
}

// EachRunDocument calls visit with each document of a run, in the order of their ids. The empty name of a field has no values.
func (db *DB) EachRunDocument(ctx context.Context, run, unitField string, asked []Field, visit func(RunDocument)) error {
	var d RunDocument
	var year, month, day sql.Null[int]
	targets := []any{&d.ID, &d.Period, &year, &month, &day, &d.Tokens, &d.Title}
	query := "SELECT doc_id, p.position - 1, year, month(date), day(date), d.tokens, title"
	from := " FROM period_documents d JOIN periods p USING (run, period)"
	values := make([]string, len(asked))
	if unitField != "" || slices.ContainsFunc(asked, func(field Field) bool { return field.Name != "" }) {
		fields, err := db.runFieldValues(ctx, run, unitField, asked)
		if err != nil {
			return err
		}
		query += ", f.* EXCLUDE (doc_id)"
		from += " JOIN (" + fields + ") f USING (doc_id)"
		targets = append(targets, &d.Unit)
		for i := range values {
			targets = append(targets, &values[i])
		}
	}
	return db.eachDocument(ctx, "period_documents", query+from+" WHERE run = ?", []any{run}, targets, func() error {
		d.Date = date.Date{Known: year.Valid, Year: year.V, Month: month.V, Day: day.V}
		d.Values = slices.Clone(values)
		visit(d)
		return nil
	})
}

// runFieldValues returns SQL for the doc_id of each document of a run, its unit, and its values of some fields.
func (db *DB) runFieldValues(ctx context.Context, run, unitField string, asked []Field) (string, error) {
	fields, err := db.fieldsOf(ctx, runDocuments, "run", run)
	if err != nil {
		return "", err
	}
	unit, err := fields.unit(unitField)
	if err != nil {
		return "", err
	}
	columns := []string{"doc_id", unit + " AS _unit"}
	for i, field := range asked {
		value, err := fields.text(field.Flag, field.Name)
		if err != nil {
			return "", err
		}
		columns = append(columns, fmt.Sprint(value, " AS _value", i))
	}
	return "SELECT " + strings.Join(columns, ", ") + " FROM (" + fields.query + ")", nil
}

// RunFields returns the names of the fields that a run's documents have, with those that its corpus was given afterwards.
func (db *DB) RunFields(ctx context.Context, run string) ([]string, error) {
	fields, err := db.fieldsOf(ctx, runDocuments, "run", run)
	return fields.names, err
}
