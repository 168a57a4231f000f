package store

import (
	"context"
	"database/sql/driver"
	"math"
	"slices"
	"unsafe"

	"github.com/duckdb/duckdb-go/v2"

	"lexshift/internal/input/vectorfile"
)

// Vectors returns those of a period of a run, the most frequent word first.
func (db *DB) Vectors(ctx context.Context, run, period string) (vectorfile.Period, error) {
	p := vectorfile.Period{Name: period}
	var word string
	var vector Vector
	err := db.Each(ctx, "SELECT word, vector FROM embeddings WHERE run = ? AND period = ? ORDER BY position", []any{run, period},
		[]any{&word, &vector}, func() error { return p.Add(word, vector) })
	return p, err
}

// appendVectors is appendAll for a table with the column vector, whose values must be given packed.
func appendVectors[T any](ctx context.Context, db *DB, table string, items []T, values func(w *rowWriter, i int, item T)) error {
	// The empty table _packed gives the appender its types, and the columns their names.
	if err := db.exec(ctx, "CREATE OR REPLACE TEMP TABLE _packed AS SELECT * REPLACE (NULL::BLOB AS vector) FROM "+table+" LIMIT 0"); err != nil {
		return err
	}
	insert := "INSERT INTO " + table + " SELECT * REPLACE (_floats(vector) AS vector) FROM (FROM _packed UNION ALL FROM appended_data)"
	return db.appendPacked(insert, everyItem(items, values))
}

// appendPacked lets fill write rows with the columns of the temporary table _packed. A statement takes them from appended_data.
func (db *DB) appendPacked(insert string, fill func(*rowWriter) error) error {
	return db.conn.Raw(func(conn any) error {
		w := &rowWriter{conn: conn.(driver.Conn)}
		appender, err := duckdb.NewTableAppender(w.conn, insert, "temp", "main", "_packed", nil)
		if err != nil {
			return err
		}
		return w.through(appender, fill)
	})
}

// packed returns the numbers' own memory as bytes.
func packed[N float32 | int32](numbers []N) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 4*len(numbers))
}

// Vector scans a FLOAT[], with NaN for a NULL in it. It also scans _bytes(vector), which is several times quicker.
type Vector []float32

func (l *Vector) Scan(value any) error {
	if bytes, isPacked := value.([]byte); isPacked {
		*l = slices.Grow((*l)[:0], len(bytes)/4)[:len(bytes)/4]
		copy(packed(*l), bytes)
		return nil
	}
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

// WriteParquet writes the vectors of some periods of a run to one file: those of its uses if it has any, and else of its words.
func (db *DB) WriteParquet(ctx context.Context, run string, periods []string, model, path string) error {
	const chosen = " WHERE run = $1 AND list_contains($2::VARCHAR[], period) AND "
	query := "SELECT period, word, count, vector FROM embeddings e JOIN periods p USING (run, period) JOIN vocabulary USING (run, period, word)" +
		chosen + "$3 = '' ORDER BY p.position, e.position"
	if has, err := db.Contents(ctx, run); err != nil {
		return err
	} else if has.Contextual {
		const shift = "if(u.text IS NULL, _passage_shift(s.text, u.char_start), 0)"
		query = "SELECT model, period, word, doc_id, u.position, u.char_start + " + shift + " AS char_start, u.char_end + " + shift + " AS char_end, " +
			"coalesce(u.text, _passage(s.text, u.char_start, u.char_end)) AS text, sense, vector " +
			"FROM usages u LEFT JOIN _all_sentences s USING (doc_id, position) JOIN periods p USING (run, period)" +
			chosen + "$3 IN ('', model) ORDER BY p.position, model, number"
	}
	return db.exec(ctx, "COPY ("+query+") TO "+Literal(path)+" (FORMAT parquet, USE_TMP_FILE false)", run, periods, model)
}
