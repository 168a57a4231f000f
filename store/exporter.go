package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"lexshift/internal/input/ingest"
)

var globCharacter = regexp.MustCompile(`[*?\[]`)

// parquetRows is SQL for the rows of one file, whatever its path holds.
func parquetRows(path string) string {
	return fmt.Sprintf("read_parquet(%s, hive_partitioning = false)", Literal(globCharacter.ReplaceAllString(path, "[$0]")))
}

func (s ingestStore) Parquet(path, name string, use func(string) error) error {
	return s.export(parquetRows(path), use, func(cause string) error {
		return fmt.Errorf("%s is not a Parquet file that can be read (%s); write it again", name, cause)
	})
}

func (s ingestStore) Table(name string, use func(string) error) error {
	return s.export(catalog+"."+identifier(name), use, func(cause string) error {
		return fmt.Errorf("--table %s: %s. lexshift sql DB 'SHOW TABLES' lists them", name, strings.TrimRight(cause, "!."))
	})
}

// export lets use read rows as a file of JSON Lines. The driver would hold a query's whole result in memory,
// so DuckDB streams them to that file, on a connection beside the one that is appending. explain words a fault of the rows.
func (s ingestStore) export(rows string, use func(string) error, explain func(cause string) error) (err error) {
	file, err := os.CreateTemp("", "lexshift-*.jsonl")
	if err != nil {
		return ingest.StoreError{Err: err}
	}
	_ = file.Close() // DuckDB opens it, which Windows allows only now
	defer func() { _ = os.Remove(file.Name()) }()
	conn, err := s.db.pool.Conn(s.ctx)
	if err != nil {
		return ingest.StoreError{Err: err}
	}
	beside := DB{conn: conn}
	var columns []string
	var name, kind, limit string
	if s.rows > 0 {
		limit = fmt.Sprint(" LIMIT ", s.rows)
	}
	err = beside.Each(s.ctx, "USE "+catalog+"; SELECT column_name, column_type FROM (DESCRIBE FROM "+rows+")", nil, []any{&name, &kind}, func() error {
		value := identifier(name)
		switch {
		case kind == "BLOB":
			value = "try(decode(" + value + "))"
		case strings.HasPrefix(kind, "FLOAT["), strings.HasPrefix(kind, "DOUBLE["): // a vector is no field
			return nil
		case kind == "FLOAT", kind == "DOUBLE": // pandas stores whole numbers so where one is missing
			value = fmt.Sprintf(`regexp_replace(nullif(%s, 'nan')::VARCHAR, '\.0$', '')`, value)
		}
		columns = append(columns, value+" AS "+identifier(name))
		return nil
	})
	if err == nil {
		query := "SELECT " + strings.Join(columns, ", ") + " FROM " + rows + limit
		statement := fmt.Sprintf("COPY (%s) TO %s (FORMAT json, USE_TMP_FILE false)", query, Literal(file.Name()))
		err = beside.exec(s.ctx, statement)
	}
	switch err = errors.Join(err, conn.Close()); {
	case err != nil && ranShort(s.ctx, err):
		return ingest.StoreError{Err: cmp.Or(s.ctx.Err(), err)}
	case err != nil:
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return explain(cause)
	}
	return use(file.Name())
}
