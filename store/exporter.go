package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
)

// exporter lets the corpus reader read Parquet files and tables. The driver would hold a query's whole result in memory,
// so DuckDB streams the rows to a file instead, on a connection beside the one that is appending.
type exporter struct {
	ctx context.Context
	db  *DB
}

var globCharacter = regexp.MustCompile(`[*?\[]`)

// parquetRows is SQL for the rows of one file, whatever its path holds.
func parquetRows(path string) string {
	return fmt.Sprintf("read_parquet(%s, hive_partitioning = false)", literal(globCharacter.ReplaceAllString(path, "[$0]")))
}

func (e exporter) Parquet(path, name string, use func(string) error) error {
	return e.export(parquetRows(path), use, func(cause string) error {
		return fmt.Errorf("%s is not a Parquet file that can be read (%s); write it again", name, cause)
	})
}

func (e exporter) Table(name string, use func(string) error) error {
	return e.export(catalog+"."+identifier(name), use, func(cause string) error {
		return fmt.Errorf("--table %s: %s. lexshift sql DB 'SHOW TABLES' lists them", name, strings.TrimRight(cause, "!."))
	})
}

func (e exporter) export(rows string, use func(string) error, explain func(cause string) error) (err error) {
	file, err := os.CreateTemp("", "lexshift-*.jsonl")
	if err != nil {
		return err
	}
	defer func() { _, _ = file.Close(), os.Remove(file.Name()) }()
	conn, err := e.db.pool.Conn(e.ctx)
	if err != nil {
		return err
	}
	beside := DB{conn: conn}
	var columns []string
	var name, kind string
	err = beside.each(e.ctx, "USE "+catalog+"; SELECT column_name, column_type FROM (DESCRIBE FROM "+rows+")", nil, []any{&name, &kind}, func() error {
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
		err = beside.exec(e.ctx, fmt.Sprintf("COPY (SELECT %s FROM %s) TO %s (FORMAT json, USE_TMP_FILE false)", strings.Join(columns, ", "), rows, literal(file.Name())))
	}
	if err = errors.Join(err, conn.Close()); err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return explain(cause)
	}
	return use(file.Name())
}
