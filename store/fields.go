package store

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// fields shows some documents with the keys of meta as typed columns, for --where, --by and --unit.
type fields struct {
	names []string
	query string
}

// runDocuments is SQL for period_documents, in which each also has the fields that its corpus was given after the run.
const runDocuments = `(SELECT p.* REPLACE (CASE WHEN d.meta::VARCHAR <> p.meta::VARCHAR THEN json_merge_patch(d.meta, p.meta) ELSE p.meta END AS meta)
	FROM period_documents p LEFT JOIN documents d USING (doc_id))`

// DocumentsOfRun returns SQL for a run's rows of period_documents, with the fields that the corpus was given after the run.
func DocumentsOfRun(run string) string {
	return "(FROM " + runDocuments + " WHERE run = " + Literal(run) + ")"
}

// fieldsOf covers the rows of documents or runDocuments whose column has the value.
func (db *DB) fieldsOf(ctx context.Context, table, column, value string) (fields, error) {
	from := fmt.Sprintf("FROM %s WHERE %s = %s", table, column, Literal(value))
	var f fields
	var key, kind string
	columns := []string{"doc_id"}
	// A value such as 007 or 1.10 keeps its field as text, so that typing loses nothing.
	err := db.Each(ctx, `
		SELECT key, CASE
			WHEN bool_and(regexp_full_match(value, '0|-?[1-9][0-9]{0,17}')) THEN 'BIGINT'
			WHEN bool_and(regexp_full_match(value, '-?(0|[1-9][0-9]{0,8})(\.[0-9]{0,5}[1-9])?')) THEN 'DOUBLE'
			ELSE 'VARCHAR' END
		FROM (SELECT unnest(map_entries(meta::MAP(VARCHAR, VARCHAR)), recursive := true) FROM (SELECT DISTINCT meta `+from+`))
		WHERE lower(key) NOT IN ('', 'doc_id', 'year', 'date') GROUP BY key ORDER BY key`, nil, []any{&key, &kind}, func() error {
		pointer := "/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(key)
		f.names = append(f.names, key)
		columns = append(columns, fmt.Sprintf("(meta->>%s)::%s AS %s", Literal(pointer), kind, identifier(key)))
		return nil
	})
	for _, name := range []string{"year", "date", "title", "source", "tokens", "meta"} {
		if !slices.Contains(f.names, name) {
			f.names, columns = append(f.names, name), append(columns, name)
		}
	}
	f.query = "SELECT " + strings.Join(columns, ", ") + " " + from
	return f, err
}

// text returns SQL for a field's value as text, empty where it has none. The flag is for the message.
func (f fields) text(flag, name string) (string, error) {
	if name == "" {
		return "''", nil
	}
	at := slices.IndexFunc(f.names, func(field string) bool { return strings.EqualFold(field, name) })
	if at < 0 {
		return "", fmt.Errorf("%s: the documents have no field %q; they have %s. ingest --metadata adds others", flag, name, strings.Join(f.names, ", "))
	}
	return fmt.Sprintf("coalesce(%s::VARCHAR, '')", identifier(f.names[at])), nil
}

// unit is text for the field whose values are the units. The value is empty where a document stands by itself.
func (f fields) unit(name string) (string, error) {
	value, err := f.text("--unit", name)
	if name == "" {
		return value, err
	}
	return fmt.Sprintf("_unit_value(%s, %s)", Literal(name), value), err
}

var plainIdentifier = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)

// matching tries the user's condition and returns it as SQL that is never NULL.
func (db *DB) matching(ctx context.Context, f fields, where string) (string, error) {
	if where == "" {
		return "true", nil
	}
	condition := "coalesce((" + where + "\n)::BOOLEAN, false)" // the line break ends a comment
	err := fmt.Errorf("it must be one condition")
	if len(splitStatements(condition)) == 1 {
		err = db.exec(ctx, fmt.Sprintf("SELECT count(*) FROM (%s) WHERE %s", f.query, condition))
	}
	if err == nil {
		return condition, nil
	}
	names := slices.Clone(f.names)
	for i, name := range names {
		if !plainIdentifier.MatchString(name) {
			names[i] = identifier(name)
		}
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	return "", fmt.Errorf("--where %s: %s. Put text in single quotes, as in country = 'ROU'; the fields are %s", where, strings.TrimRight(cause, ".!"), strings.Join(names, ", "))
}

// Share is the part of a corpus or of a period that has one value of a field.
type Share struct {
	Of        string  `db:"of"` // the corpus or the period
	Value     string  `db:"value,null"`
	Documents int     `db:"documents"`
	Tokens    int     `db:"tokens"`
	Share     float64 `db:"share"` // of the tokens
}

// CorpusComposition returns a corpus's share for each value of a field, the largest first.
func (db *DB) CorpusComposition(ctx context.Context, corpus, field string) ([]Share, error) {
	f, err := db.fieldsOf(ctx, "documents", "corpus", corpus)
	if err != nil {
		return nil, err
	}
	return db.composition(ctx, f, field, "SELECT doc_id, corpus AS part, tokens, 1 AS position FROM documents")
}

// RunComposition is CorpusComposition for each period of a run.
func (db *DB) RunComposition(ctx context.Context, run, field string) ([]Share, error) {
	f, err := db.fieldsOf(ctx, runDocuments, "run", run)
	if err != nil {
		return nil, err
	}
	return db.composition(ctx, f, field, `SELECT doc_id, period AS part, d.tokens, position
		FROM period_documents d JOIN periods USING (run, period) WHERE run = `+Literal(run))
}

// composition takes a query for each document's part, its tokens, and the position by which the parts are ordered.
func (db *DB) composition(ctx context.Context, f fields, field, members string) ([]Share, error) {
	text, err := f.text("--by", field)
	if err != nil {
		return nil, err
	}
	return Select[Share](ctx, db, fmt.Sprintf(`
		SELECT part AS "of", value, count(*) AS documents, sum(m.tokens)::BIGINT AS tokens,
			sum(m.tokens) / sum(sum(m.tokens)) OVER (PARTITION BY part) AS share
		FROM (%s) m JOIN (SELECT doc_id, nullif(%s, '') AS value FROM (%s)) USING (doc_id)
		GROUP BY part, position, value ORDER BY position, share DESC, value`, members, text, f.query))
}

// CheckField returns an error, which names the flag and the fields that there are, unless a run's documents have the field.
func (db *DB) CheckField(ctx context.Context, run, flag, field string) error {
	f, err := db.fieldsOf(ctx, runDocuments, "run", run)
	if err == nil {
		_, err = f.text(flag, field)
	}
	return err
}

// SelectionQuery returns SQL for the documents of a corpus that pass Where: their doc_id, year, date and tokens, and as _group and
// _unit their values of By and Unit, which are empty where they have none. It reads no field unless the selection names one.
func (db *DB) SelectionQuery(ctx context.Context, s Selection) (string, error) {
	const columns = "SELECT doc_id, year, date, tokens, "
	if s.Where == "" && s.By == "" && s.Unit == "" {
		return columns + "'' AS _group, '' AS _unit FROM documents WHERE corpus = " + Literal(s.Corpus), nil
	}
	f, err := db.fieldsOf(ctx, "documents", "corpus", s.Corpus)
	if err != nil {
		return "", err
	}
	group, err := f.text("--by", s.By)
	if err != nil {
		return "", err
	}
	unit, err := f.unit(s.Unit)
	if err != nil {
		return "", err
	}
	matching, err := db.matching(ctx, f, s.Where)
	if err != nil {
		return "", err
	}
	selected := fmt.Sprintf("SELECT doc_id, %s AS _group, %s AS _unit FROM (%s) WHERE %s", group, unit, f.query, matching)
	return columns + "_group, _unit FROM documents JOIN (" + selected + ") USING (doc_id)", nil
}
