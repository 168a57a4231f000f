package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"lexshift/internal/sheet"
	"lexshift/internal/vectorfile"
)

// Vectors returns those of a period of a run, the most frequent word first.
func (db *DB) Vectors(ctx context.Context, run, period string) (vectorfile.Period, error) {
	p := vectorfile.Period{Name: period}
	var word string
	var vector floatList
	err := db.each(ctx, "SELECT word, vector FROM embeddings WHERE run = ? AND period = ? ORDER BY position", []any{run, period},
		[]any{&word, &vector}, func() error { return p.Add(word, vector) })
	return p, err
}

// floatList scans a FLOAT[], with NaN for a NULL in it.
type floatList []float32

func (l *floatList) Scan(value any) error {
	elements, _ := value.([]any)
	*l = (*l)[:0]
	for _, element := range elements {
		x, known := element.(float32)
		if !known {
			x = float32(math.NaN())
		}
		*l = append(*l, x)
	}
	return nil
}

// WriteParquet writes the vectors of some periods of a run to one file.
func (db *DB) WriteParquet(ctx context.Context, run string, periods []string, path string) error {
	return db.exec(ctx, `COPY (
		SELECT period, word, count, vector FROM embeddings e JOIN periods p USING (run, period) JOIN vocabulary USING (run, period, word)
		WHERE run = ? AND list_contains(?::VARCHAR[], period) ORDER BY p.position, e.position) TO `+literal(path)+" (FORMAT parquet, USE_TMP_FILE false)", run, periods)
}

// ReadParquet returns the periods in a Parquet file, in the order of their first rows. Without a column period there is one, with no name.
func ReadParquet(ctx context.Context, path, source string) (periods []vectorfile.Period, err error) {
	db, err := start(ctx, File{})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.close()) }()
	var word, period sql.NullString
	var vector floatList
	row := 0
	query, err := db.vectorQuery(ctx, parquetRows(path), source)
	if err == nil {
		err = db.each(ctx, query, nil, []any{&period, &word, &vector}, func() error {
			if row++; !period.Valid {
				return fmt.Errorf("%s, row %d: the period is missing; fill it in", source, row)
			}
			at := slices.IndexFunc(periods, func(p vectorfile.Period) bool { return p.Name == period.String })
			if at < 0 {
				at, periods = len(periods), append(periods, vectorfile.Period{Name: period.String, Source: source})
			}
			if err := periods[at].Add(word.String, vector); err != nil {
				return fmt.Errorf("%s, row %d: %w", source, row, err)
			}
			return nil
		})
	}
	if _, unreadable := errors.AsType[*duckdb.Error](err); unreadable {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fmt.Errorf("%s is not a Parquet file of vectors that can be read (%s); write it again", source, cause)
	}
	if len(periods) == 0 {
		periods = append(periods, vectorfile.Period{Source: source})
	}
	return periods, err
}

// vectorQuery selects the period, word and vector. The vector is a column of lists, or else all columns of fractions.
func (db *DB) vectorQuery(ctx context.Context, rows, source string) (string, error) {
	var header sheet.Header
	var name, kind string
	var lists, fractions, texts []int
	if err := db.each(ctx, "SELECT column_name, column_type FROM (DESCRIBE FROM "+rows+")", nil, []any{&name, &kind}, func() error {
		switch element, _, isList := strings.Cut(kind, "["); {
		case isList && element != "VARCHAR":
			lists = append(lists, len(header))
		case kind == "FLOAT" || kind == "DOUBLE":
			fractions = append(fractions, len(header))
		case kind == "VARCHAR":
			texts = append(texts, len(header))
		}
		header = append(header, name)
		return nil
	}); err != nil {
		return "", err
	}
	word, period, list := header.Find("word", "token", "term", "lemma", "key"), header.Find("period"), header.Find("vector", "embedding", "vectors", "embeddings")
	if texts = slices.DeleteFunc(texts, func(at int) bool { return at == period }); word < 0 && len(texts) == 1 {
		word = texts[0]
	}
	if list < 0 && len(lists) == 1 {
		list = lists[0]
	}
	var values []string
	for _, at := range fractions {
		if at != period && at != header.Find("count", "frequency") {
			values = append(values, identifier(header[at]))
		}
	}
	vector, periodName := "["+strings.Join(values, ", ")+"]", "''"
	if list >= 0 {
		vector = identifier(header[list])
	}
	if period >= 0 {
		periodName = identifier(header[period])
	}
	if word < 0 || list < 0 && (len(lists) > 0 || len(values) < 2) {
		return "", fmt.Errorf("%s has the columns %s; name one word and one vector, and a third period if it holds several", source, strings.Join(header, ", "))
	}
	return fmt.Sprintf("SELECT %s::VARCHAR, %s::VARCHAR, %s::FLOAT[] FROM %s", periodName, identifier(header[word]), vector, rows), nil
}
