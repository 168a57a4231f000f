package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// harmless lists the built-in table functions that Confined allows. Others, such as enable_profiling and
// enable_logging, change settings or write files from within a SELECT, whatever is locked.
var harmless = []string{
	"range", "generate_series", "unnest", "repeat", "json_each", "json_tree", "pragma_table_info", "pragma_version",
	"duckdb_tables", "duckdb_columns", "duckdb_views", "duckdb_functions", "duckdb_types", "duckdb_keywords",
}

// Confined runs one SELECT that can read the database and nothing else, and returns at most limit rows.
// The instance stays locked down, and a query may still exhaust it, so call this in a process made for the purpose.
func (db *DB) Confined(ctx context.Context, script string, limit int) (Table, error) {
	statements := splitStatements(script)
	if len(statements) != 1 {
		return Table{}, fmt.Errorf("give one statement; this has %d", len(statements))
	}
	if err := db.exec(ctx, "SET temp_directory = ''; SET enable_external_access = false; SET lock_configuration = true"); err != nil {
		return Table{}, err
	}
	_ = os.Remove(db.spill) // now, since this process may be killed
	statement := strings.TrimSuffix(statements[0], ";")
	limited := fmt.Sprintf("FROM (%s\n) LIMIT %d", statement, limit)
	for _, query := range []string{statement, limited} {
		if err := db.checkSelect(ctx, query); err != nil {
			return Table{}, err
		}
	}
	// Asked alone, the statement's errors point into the text as it was typed.
	prepared, err := db.conn.PrepareContext(ctx, statement)
	if err != nil {
		return Table{}, err
	}
	if err := prepared.Close(); err != nil {
		return Table{}, err
	}
	return db.Query(ctx, limited)
}

// checkSelect asks DuckDB's own parser, which serialises nothing but SELECT.
func (db *DB) checkSelect(ctx context.Context, query string) error {
	var parsed struct {
		Type       string `json:"error_type"`
		Message    string `json:"error_message"`
		Position   string `json:"position"`
		Statements []any
	}
	if err := db.decode(ctx, &parsed, "SELECT json_serialize_sql(?::VARCHAR)", query); err != nil {
		return err
	}
	if parsed.Type == "parser" {
		return errors.New(parsed.Message + pointAt(query, parsed.Position))
	}
	if len(parsed.Statements) != 1 && pivoting.MatchString(query) {
		return errors.New("a PIVOT can run here only with its values listed after IN; lexshift sql runs any")
	} else if len(parsed.Statements) != 1 {
		return errors.New("the console only reads, with one SELECT; lexshift sql --write can change the database")
	}
	stored, err := db.Strings(ctx,
		"SELECT lower(function_name) FROM duckdb_functions() WHERE database_name = ? AND function_type = 'table_macro'", catalog)
	if err != nil {
		return err
	}
	for _, name := range tableFunctions(parsed.Statements) {
		if !slices.Contains(harmless, name) && !slices.Contains(stored, name) {
			return fmt.Errorf("%s is not among the table functions that can run here: the database's own, and %s", name, strings.Join(harmless, ", "))
		}
	}
	return nil
}

var pivoting = regexp.MustCompile(`(?is)^\W*(pivot|(select|from|with)\b.*\bpivot)\b`)

// pointAt returns the line of a query that has the character at a position, with a mark below that, as DuckDB shows its other errors.
func pointAt(query, position string) string {
	text := []rune(query)
	at, err := strconv.Atoi(position)
	if err != nil || at < 0 || at > len(text) {
		at = len(text) // where the query ended too soon
	}
	before := strings.Split(string(text[:at]), "\n")
	rest, _, _ := strings.Cut(string(text[at:]), "\n")
	start := fmt.Sprintf("LINE %d: %s", len(before), before[len(before)-1])
	return "\n\n" + start + rest + "\n" + strings.Repeat(" ", utf8.RuneCountInString(start)) + "^"
}

func tableFunctions(node any) (names []string) {
	switch n := node.(type) {
	case []any:
		for _, child := range n {
			names = append(names, tableFunctions(child)...)
		}
	case map[string]any:
		if function, _ := n["function"].(map[string]any); n["type"] == "TABLE_FUNCTION" {
			names = append(names, strings.ToLower(fmt.Sprint(function["function_name"])))
		}
		for _, child := range n {
			names = append(names, tableFunctions(child)...)
		}
	}
	return names
}
