package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/terminal"
	"lexshift/store"
)

var sqlCommand = command{
	name:      "sql",
	arguments: "DB [QUERY]",
	summary:   "Run SQL, with the distances as Go functions",
	details: `QUERY is SQL or the name of a file of SQL; without it, or as -, standard input is read. Every statement's
rows are printed. The database is read-only unless --write is given.`,
	examples: `lexshift sql speeches.duckdb "SELECT word, score FROM changes WHERE count_a > 100 ORDER BY score DESC LIMIT 10"
lexshift sql speeches.duckdb "SELECT table_name, comment FROM duckdb_tables()"
lexshift sql speeches.duckdb 'FROM changes WHERE word = $word' --param word="o'clock"
lexshift sql speeches.duckdb questions.sql --format csv`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		write := flags.Bool("write", false, "let the statements change the database")
		typed := flags.StringArray("param", nil, "give $NAME in the query a text, as `NAME=TEXT`, or as NAME:=JSON a number or a list; the flag may be repeated")
		format := formatFlag(flags)
		var encoding encodingFlag
		encoding.define(flags)
		return func(ctx context.Context, args []string) error {
			parameters, err := parseParameters(*typed)
			if err != nil {
				return usageError{err}
			}
			script, err := readScript(cl, append(args, "-")[1], encoding)
			if err != nil {
				return err
			}
			mode := store.Read
			if *write {
				mode = store.Write
			}
			// Printed once the file is closed, so that a pager does not hold it.
			var results []store.Table
			err = cl.database(args[0]).Use(ctx, mode, func(db *store.DB) (err error) {
				results, err = db.ScriptWith(ctx, script, parameters)
				return err
			})
			for i, result := range results {
				if i > 0 {
					_ = cl.show("\n") // the next write reports a failure
				}
				if err := format.Write(cl.stdout, result); err != nil {
					return err
				}
			}
			if err != nil && strings.Contains(err.Error(), "read-only mode") {
				return fmt.Errorf("%w\nAdd --write to change the database", err)
			}
			return err
		}
	},
}

// parseParameters returns the values of --param by their names, or nil if there are none.
func parseParameters(typed []string) (parameters map[string]any, err error) {
	for _, parameter := range typed {
		name, text, found := strings.Cut(parameter, "=")
		name, isJSON := strings.CutSuffix(strings.TrimPrefix(name, "$"), ":")
		var value any = text
		if !found || name == "" || !unicode.IsLetter([]rune(name)[0]) || isJSON && json.Unmarshal([]byte(text), &value) != nil {
			return nil, fmt.Errorf(`--param %s: write it as word=record, least:=100 or words:=["a","b"], with a name that begins with a letter`, parameter)
		}
		if whole, err := strconv.ParseInt(text, 10, 64); isJSON && err == nil {
			value = whole
		}
		if parameters == nil {
			parameters = map[string]any{}
		}
		parameters[name] = value
	}
	return parameters, nil
}

func readScript(cl *call, query string, encoding encodingFlag) (string, error) {
	if query == "-" {
		if terminal.Is(cl.stdin) {
			cl.report.Note("Type SQL, then press Ctrl-D on a line of its own, or on Windows Ctrl-Z and Enter.")
		}
		return encoding.ReadAll(cl.stdin, "standard input")
	}
	_, err := os.Stat(query)
	if err == nil || strings.HasSuffix(strings.ToLower(query), ".sql") && !strings.Contains(query, " ") {
		return encoding.ReadFile(query)
	}
	return query, nil
}
