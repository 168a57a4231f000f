package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"lexshift/internal/input/sheet"
	"lexshift/internal/input/vectorfile"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// ReadParquet returns the periods in a Parquet file, as VectorTable does.
func ReadParquet(ctx context.Context, path, source string, report progress.Reporter) (periods []vectorfile.Period, err error) {
	db, err := start(ctx, File{Report: report})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.close()) }()
	return db.readVectors(ctx, parquetRows(path), source, "is not a Parquet file of vectors that can be read (%s); write it again")
}

// VectorTable returns the periods in a table of the database, in the order of their first rows. Without a column period there is one, with no name.
// The rows are uses if a column places them in a text, or if most words come again within a period.
func (db *DB) VectorTable(ctx context.Context, name string) ([]vectorfile.Period, error) {
	return db.readVectors(ctx, catalog+"."+identifier(name), "--table "+name, "cannot be read (%s); lexshift sql DB 'SHOW TABLES' lists the tables")
}

func (db *DB) readVectors(ctx context.Context, rows, source, unreadable string) (periods []vectorfile.Period, err error) {
	var word, period sql.NullString
	var vector Vector
	var place vectorfile.Place
	var uses bool
	var models, row int
	query, placed, err := db.vectorQuery(ctx, rows, source)
	if err == nil {
		err = db.row(ctx, "SELECT ? OR count(*) > 1.5 * count(DISTINCT (period, word)), count(DISTINCT model) FROM ("+query+")", placed).Scan(&uses, &models)
	}
	if models > 1 {
		return nil, fmt.Errorf("%s holds the vectors of %d models, which do not compare; keep the rows of one, as export --model does", source, models)
	}
	if err == nil {
		targets := []any{&period, &word, &vector, &place.Document, &place.Position, &place.Start, &place.End, &place.Text}
		err = db.Each(ctx, "SELECT * EXCLUDE (model) FROM ("+query+")", nil, targets, func() error {
			if row++; !period.Valid {
				return fmt.Errorf("%s, row %d: the period is missing; fill it in", source, row)
			}
			at := slices.IndexFunc(periods, func(p vectorfile.Period) bool { return p.Name == period.String })
			if at < 0 {
				at, periods = len(periods), append(periods, vectorfile.Period{Name: period.String, Source: source})
			}
			if uses {
				periods[at].Places = append(periods[at].Places, place)
			}
			if err := periods[at].Add(word.String, vector); err != nil {
				return fmt.Errorf("%s, row %d: %w", source, row, err)
			}
			return nil
		})
	}
	if _, inDuckDB := errors.AsType[*duckdb.Error](err); inDuckDB && !ranShort(ctx, err) {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fmt.Errorf("%s "+unreadable, source, cause)
	}
	if len(periods) == 0 {
		periods = append(periods, vectorfile.Period{Source: source})
	}
	return periods, err
}

// dimension matches the names that pandas and people give to the columns of a vector: 0, d0, dim_12.
var dimension = regexp.MustCompile(`^\D*\d+$`)

// vectorQuery selects the period, word and vector, the fields of a Place, and the model. It reports whether any such field is there.
// The vector is a column of lists, or else the numbered columns of fractions.
func (db *DB) vectorQuery(ctx context.Context, rows, source string) (query string, placed bool, err error) {
	var header sheet.Header
	var name, kind string
	var lists, texts, values []string
	if err := db.Each(ctx, "SELECT column_name, column_type FROM (DESCRIBE FROM "+rows+")", nil, []any{&name, &kind}, func() error {
		switch element, _, isList := strings.Cut(kind, "["); {
		case isList && element != "VARCHAR":
			lists = append(lists, name)
		case (kind == "FLOAT" || kind == "DOUBLE") && dimension.MatchString(name):
			values = append(values, name)
		case kind == "VARCHAR":
			texts = append(texts, name)
		}
		header = append(header, name)
		return nil
	}); err != nil {
		return "", false, err
	}
	// What export adds is of no use here, and needs no mention.
	known := []string{"count", "sense", "centrality"}
	// column takes the first of the names that is there, or else the one candidate that is left.
	column := func(otherwise string, candidates []string, names ...string) string {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(name string) bool { return slices.Contains(known, name) })
		if at := header.Find(names...); at >= 0 {
			candidates = header[at : at+1]
		}
		if len(candidates) != 1 {
			return otherwise
		}
		known = append(known, candidates[0])
		return identifier(candidates[0])
	}
	period, model := column("''", nil, "period", "grouping", "decade", "year"), column("''", nil, "model")
	place := []any{
		column("''", nil, "doc_id", "document"), column("0", nil, "position"), column("0", nil, "char_start"), column("0", nil, "char_end"),
		column("''", nil, "text", "sentence", "context"),
	}
	word, vector := column("", texts, "word", "token", "term", "lemma", "target", "key"), column("", lists, "vector", "embedding", "vectors", "embeddings")
	if vector == "" && len(lists) == 0 && len(values) > 1 {
		known = append(known, values...)
		for i := range values {
			values[i] = identifier(values[i])
		}
		vector = "[" + strings.Join(values, ", ") + "]"
	}
	if word == "" || vector == "" {
		return "", false, fmt.Errorf("%s has the columns %s; name one word and one vector, and a third period if it holds several", source, say.Some(header))
	}
	if others := slices.DeleteFunc(slices.Clone(header), func(name string) bool { return slices.Contains(known, name) }); len(others) > 0 {
		db.file.Report.Note("%s: left out %s: %s.", source, say.Count(len(others), "column"), say.Some(others))
	}
	fields := fmt.Sprintf("coalesce(%s::VARCHAR, ''), coalesce(%s::INTEGER, 0), coalesce(%s::INTEGER, 0), coalesce(%s::INTEGER, 0), coalesce(%s::VARCHAR, '')", place...)
	return fmt.Sprintf("SELECT %s::VARCHAR AS period, %s::VARCHAR AS word, %s::FLOAT[], %s, %s AS model FROM %s", period, word, vector, fields, model, rows),
		place[0] != "''" || place[2] != "0", nil
}
