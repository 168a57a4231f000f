package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/duckdb/duckdb-go/v2"
)

// Query runs one statement.
func (db *DB) Query(ctx context.Context, query string, args ...any) (table Table, err error) {
	rows, err := db.conn.QueryContext(ctx, query, args...)
	if err != nil {
		return Table{}, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	types, err := rows.ColumnTypes()
	if err != nil {
		return Table{}, err
	}
	targets := make([]any, len(types))
	for _, column := range types {
		table.Columns, table.Types = append(table.Columns, column.Name()), append(table.Types, column.DatabaseTypeName())
	}
	for rows.Next() {
		row := make([]any, len(types))
		for i := range row {
			targets[i] = &row[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return Table{}, err
		}
		for i := range row {
			row[i] = plain(row[i], types[i].DatabaseTypeName())
		}
		table.Rows = append(table.Rows, row)
	}
	return table, rows.Err()
}

// Script runs a user's statements in order, until one fails, and returns the results of those that have one.
func (db *DB) Script(ctx context.Context, script string) (results []Table, err error) {
	return db.ScriptWith(ctx, script, nil)
}

// ScriptWith is Script for statements with parameters such as $word, whose values it takes by their names.
func (db *DB) ScriptWith(ctx context.Context, script string, parameters map[string]any) (results []Table, err error) {
	statements := splitStatements(script)
	if len(statements) == 0 {
		return nil, errors.New("the query is empty")
	}
	for _, statement := range statements {
		args, err := argumentsOf(statement, parameters)
		if err != nil {
			return results, err
		}
		db.guardLog()
		table, err := db.Query(ctx, statement, args...)
		if err != nil {
			return results, err
		}
		// Statements such as SET and CREATE answer with one of these columns and no row.
		if len(table.Rows) > 0 || len(table.Columns) != 1 || table.Columns[0] != "Success" && table.Columns[0] != "Count" {
			results = append(results, table)
		}
	}
	return results, nil
}

// argumentsOf returns the values of the parameters that a statement names outside its strings and comments.
func argumentsOf(statement string, parameters map[string]any) (args []any, err error) {
	var names []string
	for at := 0; at < len(statement) && parameters != nil; {
		token := nextLexeme(statement[at:])
		if at += len(token); token != "$" {
			continue
		}
		name := lexeme.FindString(statement[at:])
		if value, given := parameters[name]; !given {
			return nil, fmt.Errorf("the parameter $%s has no value; give it one, as in --param %[1]s=VALUE", name)
		} else if !slices.Contains(names, name) {
			names, args = append(names, name), append(args, sql.Named(name, value))
		}
	}
	return args, nil
}

// nextLexeme returns the lexeme that a text begins with, and of a dollar-quoted string the whole.
func nextLexeme(text string) string {
	token := lexeme.FindString(text)
	if len(token) > 1 && token[0] == '$' {
		body, _, _ := strings.Cut(text[len(token):], token)
		return text[:min(2*len(token)+len(body), len(text))]
	}
	return token
}

// lexeme matches what can hide a semicolon, the opening of a dollar-quoted string, a word, or any other character.
var lexeme = regexp.MustCompile(`(?s)^(?:--[^\n]*|/\*.*?\*/|[eE]'(?:[^'\\]|\\.|'')*'|'[^']*'|"[^"]*"|\$(?:[A-Za-z_]\w*)?\$|\w[\w$]*|.)`)

// splitStatements exists because the driver, given several statements, returns only the last one's rows.
func splitStatements(script string) (statements []string) {
	start, blank := 0, true
	for at := 0; at < len(script); {
		token := nextLexeme(script[at:])
		at += len(token)
		if token != ";" && strings.TrimSpace(token) != "" && !strings.HasPrefix(token, "--") && !strings.HasPrefix(token, "/*") {
			blank = false
		}
		if token == ";" || at == len(script) {
			if !blank {
				statements = append(statements, strings.TrimSpace(script[start:at]))
			}
			start, blank = at, true
		}
	}
	return statements
}

// plain replaces the driver's own types. The type name is the column's, also for the values nested in it.
func plain(value any, typeName string) any {
	switch v := value.(type) {
	case []any:
		for i := range v {
			v[i] = plain(v[i], typeName)
		}
	case map[string]any:
		for key := range v {
			v[key] = plain(v[key], typeName)
		}
	case duckdb.OrderedMap:
		entries, values := map[string]any{}, v.Values()
		for i, key := range v.Keys() {
			entries[fmt.Sprint(plain(key, typeName))] = plain(values[i], typeName)
		}
		return entries
	case duckdb.Union:
		return plain(v.Value, typeName)
	case duckdb.Decimal:
		return json.Number(v.String())
	case *big.Int:
		return json.Number(v.String())
	case duckdb.Interval:
		return fmt.Sprintf("%d months %d days %g seconds", v.Months, v.Days, float64(v.Micros)/1e6)
	case time.Time:
		return timeText(v, typeName)
	case []byte:
		if len(v) == 16 && strings.Contains(typeName, "UUID") {
			return fmt.Sprintf("%x-%x-%x-%x-%x", v[:4], v[4:6], v[6:8], v[8:10], v[10:])
		}
		return fmt.Sprintf(`\x%X`, v)
	case fmt.Stringer:
		return v.String()
	}
	return value
}

// timeText writes a time as DuckDB does.
func timeText(t time.Time, typeName string) string {
	clock := t.Format("15:04:05.999999999")
	if strings.Contains(typeName, "TZ") {
		clock += t.Format("-07")
	}
	day := t.Format(time.DateOnly)
	if t.Year() < 1 {
		day = fmt.Sprintf("%04d-%s (BC)", 1-t.Year(), t.Format("01-02"))
	}
	switch {
	case strings.Contains(typeName, "TIMESTAMP"):
		return day + " " + clock
	case strings.Contains(typeName, "DATE"):
		return day
	}
	return clock
}
