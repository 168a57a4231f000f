package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/duckdb/duckdb-go/v2"
)

// exec runs one statement or several; the arguments go to the last.
func (db *DB) exec(ctx context.Context, statements string, args ...any) error {
	_, err := db.conn.ExecContext(ctx, statements, args...)
	return err
}

// execEach runs statements that all take the same arguments.
func (db *DB) execEach(ctx context.Context, statements []string, args ...any) error {
	for _, statement := range statements {
		if err := db.exec(ctx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}

func (db *DB) row(ctx context.Context, query string, args ...any) *sql.Row {
	return db.conn.QueryRowContext(ctx, query, args...)
}

// Each scans every row of a query into the targets and then calls visit.
func (db *DB) Each(ctx context.Context, query string, args, targets []any, visit func() error) error {
	rows, err := db.conn.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	for err == nil && rows.Next() {
		if err = rows.Scan(targets...); err == nil {
			err = visit()
		}
	}
	return errors.Join(err, rows.Err(), rows.Close())
}

// Strings returns the one column of a query.
func (db *DB) Strings(ctx context.Context, query string, args ...any) (values []string, err error) {
	var value string
	err = db.Each(ctx, query, args, []any{&value}, func() error {
		values = append(values, value)
		return nil
	})
	return values, err
}

// Transaction stores what do writes in the file itself, or commits none of it. Without one, an appender commits by itself part-way.
// A transaction within another is part of that one, whose do must return the inner one's error.
func (db *DB) Transaction(ctx context.Context, do func() error) error {
	if db.inTransaction {
		return do()
	}
	if err := db.commit(ctx, do); err != nil {
		return err
	}
	return db.checkpoint(ctx)
}

// commit is Transaction without the checkpoint, so what do writes may be only in the log.
func (db *DB) commit(ctx context.Context, do func() error) error {
	if err := db.begin(ctx); err != nil {
		return err
	}
	if err := do(); err != nil {
		db.rollback(ctx)
		return err
	}
	return db.end(ctx)
}

// begin opens a transaction, which end or rollback closes.
func (db *DB) begin(ctx context.Context) error {
	if err := db.exec(ctx, "BEGIN"); err != nil {
		return err
	}
	db.inTransaction = true
	return nil
}

// end commits the open transaction, or rolls it back if the context has ended. Ctrl-C does not stop a commit that has begun.
func (db *DB) end(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		db.rollback(ctx)
		return err
	}
	db.inTransaction = false
	defer db.guardLog() // DuckDB makes a checkpoint of its own after a large commit
	return db.exec(context.WithoutCancel(ctx), "COMMIT")
}

// rollback undoes the open transaction, also after Ctrl-C. It reports no failure, since there may be no transaction,
// and closing the connection rolls back in any case.
func (db *DB) rollback(ctx context.Context) {
	db.inTransaction = false
	_ = db.exec(context.WithoutCancel(ctx), "ROLLBACK")
}

// rowWriter appends a row with a value for every column. It keeps the first error and then does nothing.
type rowWriter struct {
	conn     driver.Conn
	appender *duckdb.Appender
	err      error
}

func (w *rowWriter) add(values ...driver.Value) {
	if w.err == nil {
		w.err = w.appender.AppendRow(values...)
	}
}

func (w *rowWriter) flush() {
	if w.err == nil {
		w.err = w.appender.Flush()
	}
}

// appendTo lets fill write rows to a table. No other statement may run meanwhile.
func (db *DB) appendTo(table string, fill func(*rowWriter) error) error {
	return db.conn.Raw(func(conn any) error { return (&rowWriter{conn: conn.(driver.Conn)}).beside(table, fill) })
}

// beside lets fill write to a second table meanwhile.
func (w *rowWriter) beside(table string, fill func(*rowWriter) error) error {
	appender, err := duckdb.NewAppender(w.conn, "", "", table)
	if err != nil {
		return err
	}
	return w.through(appender, fill)
}

// through lets fill write to an appender, and closes that. After an error it drops the rows that are not yet flushed.
func (w *rowWriter) through(appender *duckdb.Appender, fill func(*rowWriter) error) error {
	writer := &rowWriter{conn: w.conn, appender: appender}
	if err := fill(writer); err != nil || writer.err != nil {
		_, _ = appender.Clear(), appender.Close()
		return cmp.Or(err, writer.err)
	}
	return appender.Close()
}

// pageRows bounds how much of a table the driver holds at once.
const pageRows = 1 << 14

// rewrite scans the rows of a query on a large table into the targets, a page at a time, and appends to another
// table the row that visit returns for each, if any. The query must be able to take a WHERE clause.
func (db *DB) rewrite(ctx context.Context, query, from string, targets []any, to string, visit func() []driver.Value) error {
	starts, err := db.Strings(ctx, fmt.Sprintf("SELECT DISTINCT rowid // %d * %[1]d AS start FROM %s ORDER BY start", pageRows, from))
	if err != nil {
		return err
	}
	for _, start := range starts {
		var rows [][]driver.Value
		if err := db.Each(ctx, fmt.Sprintf("%s WHERE %s.rowid BETWEEN %s AND %[3]s + %d", query, from, start, pageRows-1), nil, targets, func() error {
			if row := visit(); row != nil {
				rows = append(rows, row)
			}
			return nil
		}); err != nil {
			return err
		}
		if err := appendAll(db, to, rows, func(w *rowWriter, _ int, row []driver.Value) { w.add(row...) }); err != nil {
			return err
		}
	}
	return nil
}

// appendAll writes the rows that values gives for each item.
func appendAll[T any](db *DB, table string, items []T, values func(w *rowWriter, i int, item T)) error {
	return db.appendTo(table, everyItem(items, values))
}

// everyItem returns the function that fills a table with the rows of all items.
func everyItem[T any](items []T, values func(w *rowWriter, i int, item T)) func(*rowWriter) error {
	return func(w *rowWriter) error {
		for i, item := range items {
			values(w, i, item)
		}
		return nil
	}
}

// inOrder runs steps until one fails.
func inOrder(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// orNull stores the zero value as NULL.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

// jsonText is for values that always marshal: maps and structs of strings and finite numbers.
func jsonText(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}
