package store

import (
	"context"
	"database/sql"
	"fmt"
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
	fields, err := db.fieldsOf(ctx, runDocuments, "run", run)
	if err != nil {
		return err
	}
	unit, err := fields.unit(unitField)
	if err != nil {
		return err
	}
	columns := make([]string, len(asked))
	for i, field := range asked {
		if columns[i], err = fields.text(field.Flag, field.Name); err != nil {
			return err
		}
	}
	query := fmt.Sprintf(`
		SELECT doc_id, p.position - 1, year, month(date), day(date), d.tokens, title, _unit, _values
		FROM period_documents d JOIN periods p USING (run, period)
		JOIN (SELECT doc_id, %s AS _unit, [%s]::VARCHAR[] AS _values FROM (%s)) USING (doc_id)
		WHERE run = ?`, unit, strings.Join(columns, ", "), fields.query)
	var d RunDocument
	var values []any
	var year, month, day sql.Null[int]
	targets := []any{&d.ID, &d.Period, &year, &month, &day, &d.Tokens, &d.Title, &d.Unit, &values}
	return db.eachDocument(ctx, "period_documents", query, []any{run}, targets, func() error {
		d.Date = date.Date{Known: year.Valid, Year: year.V, Month: month.V, Day: day.V}
		d.Values = make([]string, len(values))
		for i, value := range values {
			d.Values[i] = value.(string)
		}
		visit(d)
		return nil
	})
}

// RunFields returns the names of the fields that a run's documents have, with those that its corpus was given afterwards.
func (db *DB) RunFields(ctx context.Context, run string) ([]string, error) {
	fields, err := db.fieldsOf(ctx, runDocuments, "run", run)
	return fields.names, err
}
