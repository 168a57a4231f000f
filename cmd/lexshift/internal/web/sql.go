package web

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"lexshift/cmd/lexshift/internal/console"
	"lexshift/cmd/lexshift/internal/exhibit"
	"lexshift/store"
)

// The most rows on the console's page, and in its file.
const consoleRows, consoleFileRows = 1000, 1_000_000

type consolePage struct {
	SQL      string
	Answer   *console.Answer
	Grid     grid
	Objects  []exhibit.Row
	Examples []example
	Limits   string
	// Held says that the query came by a link from another site, and waits for the reader to run it.
	Held bool
}

type example struct{ Title, SQL string }

// objectsQuery lists the tables, views and macros.
const objectsQuery = `
	WITH tables AS (
		SELECT table_name AS name, comment FROM duckdb_tables() WHERE database_name = current_database()
		UNION ALL SELECT view_name, comment FROM duckdb_views() WHERE database_name = current_database() AND NOT internal
	)
	FROM (
		SELECT 'table' AS kind, name, any_value(t.comment) AS comment, string_agg(column_name, ', ' ORDER BY column_index) AS columns
		FROM tables t JOIN duckdb_columns() c ON c.table_name = name AND database_name = current_database() GROUP BY name
		UNION ALL
		SELECT 'function', function_name, comment, array_to_string(parameters, ', ') FROM duckdb_functions() WHERE database_name = current_database()
		UNION ALL
		VALUES ('function', 'sense_jsd', 'The divergence between two lists of vectors, by their shares of joint clusters.', 'a, b'),
			('function', 'cluster_count', 'The number of clusters in a list of vectors.', 'a'))
	WHERE NOT starts_with(name, '_') ORDER BY kind DESC, name`

var examples = []example{
	{"What changed most?", "SELECT word, score, q, count_a, count_b\nFROM changes\nWHERE run = $run AND period_a = $a AND period_b = $b AND rank <= 30\nORDER BY rank"},
	{"Which are the top words' neighbours?", "SELECT c.word, n.period, string_agg(n.word, ' ' ORDER BY n.rank) AS neighbours\n" +
		"FROM (FROM changes WHERE run = $run AND period_a = $a AND period_b = $b AND rank <= 5) c,\n  neighbours_by_period(c.run, c.word, 6) n\nGROUP BY ALL ORDER BY ALL"},
	{"Where is a word used?", "SELECT period, year, title, text\nFROM concordance($run, $word)\nQUALIFY row_number() OVER (PARTITION BY period ORDER BY typicality DESC) <= 5"},
	{"How far did it move, by three distances?", "SELECT cosine_distance(a.vector, b.vector) AS cosine,\n  euclidean_distance(a.vector, b.vector) AS euclidean,\n  canberra_distance(a.vector, b.vector) AS canberra\n" +
		"FROM embeddings a JOIN embeddings b USING (run, word)\nWHERE run = $run AND word = $word AND a.period = $a AND b.period = $b"},
	{"Which words are new?", "SELECT word, count_a, count_b, first_year\nFROM appearances\nWHERE run = $run AND period_a = $a AND period_b = $b AND event = 'appears'\nORDER BY documents DESC LIMIT 30"},
}

var placeholder = regexp.MustCompile(`\$\w+`)

// readSidebar fills the examples in with the newest run and its top word.
func (p *consolePage) readSidebar(v *visit) (any, error) {
	objects, errObjects := v.db.Query(v.ctx, objectsQuery)
	newest, err := v.db.Query(v.ctx, `SELECT run, word, period_a AS a, period_b AS b FROM changes JOIN period_pairs p USING (run, period_a, period_b) JOIN runs r USING (run)
		WHERE rank = 1 AND headline ORDER BY r.position DESC, p.position, model LIMIT 1`)
	p.Objects = exhibit.Rows(objects)
	for _, r := range exhibit.Rows(newest) {
		for _, e := range examples {
			p.Examples = append(p.Examples, example{e.Title, placeholder.ReplaceAllStringFunc(e.SQL, func(name string) string {
				return "'" + strings.ReplaceAll(r.Text(name[1:]), "'", "''") + "'"
			})})
		}
	}
	return nil, cmp.Or(errObjects, err)
}

func sqlConsole(v *visit) (any, error) {
	v.Title = "SQL"
	p := &consolePage{SQL: v.Query.Get("q"), Held: fromElsewhere(v.request) && v.Query.Has("q")}
	p.Limits = fmt.Sprintf("One SELECT, read-only, for at most %v. The page shows %d rows, and a CSV file takes a million.", v.server.Timeout, consoleRows)
	if _, err := reading(p.readSidebar)(v); err != nil {
		return nil, err
	}
	query := console.Query{Path: v.server.File.Path, SQL: p.SQL, Wait: v.server.File.Wait, Memory: v.server.File.Memory, Timeout: v.server.Timeout, Rows: consoleRows, CSV: v.wantsCSV()}
	if v.Query.Del("csv"); query.CSV {
		query.Rows = consoleFileRows
	}
	if strings.TrimSpace(p.SQL) == "" || p.Held {
		return p, nil
	}
	select {
	case v.server.consoles <- struct{}{}:
		defer func() { <-v.server.consoles }()
	case <-v.ctx.Done():
		return nil, v.ctx.Err()
	}
	answer, err := console.Run(v.ctx, query)
	switch {
	case answer.Busy != "":
		return nil, busy(answer.Busy)
	case answer.CSV != nil:
		return download{"query.csv", csvType, answer.CSV}, nil
	}
	p.Answer, p.Grid = &answer, grid{Name: "result", CSV: v.With("csv", "result")}
	for _, column := range answer.Columns {
		p.Grid.Heads = append(p.Grid.Heads, head{Label: column.Name, Numeric: column.Numeric})
		if p.Grid.Rows == nil {
			p.Grid.Rows = make([][]cell, len(column.Cells))
		}
		for i, text := range column.Cells {
			p.Grid.Rows[i] = append(p.Grid.Rows[i], v.cell("", text, text, column.Numeric))
		}
	}
	return p, err
}

// busy is the child's store.ErrBusy.
type busy string

func (b busy) Error() string { return string(b) }
func (busy) Unwrap() error   { return store.ErrBusy }
