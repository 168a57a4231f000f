package evidence

import (
	"context"
	"fmt"

	"lexshift/store"
)

// Run says what sort of run one is.
type Run struct {
	Method string
	Corpus string // "" for imported vectors
	// Contextual says that it has a vector for each sampled use, and none for words.
	Contextual bool
}

// DescribeRun returns the method, corpus and kind of a run.
func DescribeRun(ctx context.Context, db *store.DB, run string) (Run, error) {
	table, err := db.Query(ctx, "SELECT method, corpus, kind FROM runs WHERE run = ?", run)
	if err != nil {
		return Run{}, err
	}
	if len(table.Rows) == 0 {
		return Run{}, Unavailablef("there is no run %q", run)
	}
	r := Rows(table)[0]
	return Run{Method: r.Text("method"), Corpus: r.Text("corpus"), Contextual: r["kind"] == "usages"}, nil
}

// String returns words such as "ppmi on the corpus main".
func (r Run) String() string {
	if r.Corpus == "" {
		return r.Method
	}
	return r.Method + " on the corpus " + r.Corpus
}

// NeedsText returns an Unavailable for a run that has no corpus.
func NeedsText(ctx context.Context, db *store.DB, run string) error {
	described, err := DescribeRun(ctx, db, run)
	if err == nil && described.Corpus == "" {
		return Unavailablef("the run %s was imported without text; ingest its texts, and give them to it with lexshift analyse", run)
	}
	return err
}

// PeriodYears returns the rows of Periods with the first and last year of each period's documents.
func PeriodYears(ctx context.Context, db *store.DB, run string) (store.Table, error) {
	return db.Query(ctx, `SELECT period, p.documents, p.tokens, min(year) AS first_year, max(year) AS last_year
		FROM periods p LEFT JOIN period_documents USING (run, period) WHERE run = ? GROUP BY period, p.documents, p.tokens, position ORDER BY position`, run)
}

// PeriodNames returns the names of a run's periods, in order.
func PeriodNames(ctx context.Context, db *store.DB, run string) ([]string, error) {
	return db.Strings(ctx, "SELECT period FROM periods WHERE run = ? ORDER BY position", run)
}

// PeriodsBeside returns, in order, the periods that belong with a pair: those of its group, or all where groups are not divided in time.
func PeriodsBeside(ctx context.Context, db *store.DB, pair store.Pair) ([]string, error) {
	return db.Strings(ctx, `
		SELECT p.period FROM periods p JOIN periods own USING (run)
		WHERE run = ? AND own.period = ? AND nullif(p.group_name, p.period) IS NOT DISTINCT FROM nullif(own.group_name, own.period)
		ORDER BY p.position`, pair.Run, pair.A)
}

// Periods returns a row for each period of a run, with its numbers of documents and tokens.
func Periods(ctx context.Context, db *store.DB, run string) (store.Table, error) {
	return db.Query(ctx, "SELECT period, documents, tokens FROM periods WHERE run = ? ORDER BY position", run)
}

// PeriodContents returns the rows of Periods with the numbers of words and vectors too, which take longer to count.
func PeriodContents(ctx context.Context, db *store.DB, run string) (store.Table, error) {
	return db.Query(ctx, `
		SELECT period, documents, tokens,
			(SELECT count(*) FROM vocabulary v WHERE v.run = p.run AND v.period = p.period) AS words,
			(SELECT count(*) FROM embeddings e WHERE e.run = p.run AND e.period = p.period)
				+ (SELECT count(*) FROM usages u WHERE u.run = p.run AND u.period = p.period) AS vectors
		FROM periods p WHERE run = ? ORDER BY position`, run)
}

// Settings returns a row for each setting of a run. A value is cut after 100 characters.
func Settings(ctx context.Context, db *store.DB, run string) (store.Table, error) {
	return SettingsToPassOn(ctx, db, run, new(PathNames))
}

// SettingsToPassOn is Settings with names in the place of paths.
func SettingsToPassOn(ctx context.Context, db *store.DB, run string, names *PathNames) (store.Table, error) {
	const longest = 100
	table, err := db.Query(ctx, `SELECT key AS setting, params->>key AS value
		FROM (SELECT params, unnest(json_keys(params)) AS key FROM runs WHERE run = ?) WHERE key <> 'folds'`, run)
	table = names.Table(table)
	for i, r := range Rows(table) {
		if value := []rune(r.Text("value")); len(value) > longest {
			table.Set(i, "value", string(value[:longest])+"…")
		}
	}
	return table, err
}

// DifferingSettings returns, by run, the settings on which the runs do not all agree, as in "dim=50 epochs=3". A run with none has no entry.
func DifferingSettings(ctx context.Context, db *store.DB, runs []string) (map[string]any, error) {
	table, err := db.Query(ctx, `
		WITH settings AS (
			SELECT run, method, key, params->>key AS value, place, count(DISTINCT run) OVER (PARTITION BY method) AS runs_of_method FROM (
				SELECT run, method, params, unnest(json_keys(params)) AS key, generate_subscripts(json_keys(params), 1) AS place
				FROM runs WHERE list_contains($1::VARCHAR[], run))
			WHERE json_type(params->key) NOT IN ('OBJECT', 'NULL')
				AND key NOT IN ('threads', 'min_tokens', 'memory', 'version', 'kernel', 'corpus_hash', 'fingerprint', 'folds', 'paths', 'files', 'phrases', 'models', 'left_out', 'analyses',
					'documents_between', 'unit_from'))
		SELECT run, string_agg(replace(key, '_', '-') || '=' || value, ' ' ORDER BY place) AS settings FROM settings
		WHERE key IN (
			SELECT key FROM settings GROUP BY key HAVING count(DISTINCT value) > 1
			UNION SELECT key FROM settings GROUP BY key, method, runs_of_method HAVING count(*) < runs_of_method)
		GROUP BY run`, runs)
	byRun := map[string]any{}
	for _, r := range Rows(table) {
		byRun[r.Text("run")] = r["settings"]
	}
	return byRun, err
}

// RunWarnings returns what a run said of its own limits, a row of step and warning each, those of ingest and training first.
func RunWarnings(ctx context.Context, db *store.DB, run string) (store.Table, error) {
	return db.Query(ctx, "SELECT step, warning FROM run_warnings WHERE run = ? ORDER BY step <> 'ingest', step <> 'train', step, position", run)
}

// RunCommands returns the commands that made a run, in order, each with its paths, its flags and the folder that it ran in.
func RunCommands(ctx context.Context, db *store.DB, run string) (store.Table, error) {
	return db.Query(ctx, "SELECT command, paths, flags, folder FROM run_commands WHERE run = ? ORDER BY position", run)
}

// Alignments returns how well the vectors of each pair of a run's periods fit each other. A contextual run has no row.
func Alignments(ctx context.Context, db *store.DB, run string) (store.Table, error) {
	return db.Query(ctx, "SELECT a.* EXCLUDE (run) FROM alignments a JOIN period_pairs USING (run, period_a, period_b) WHERE run = ? ORDER BY position", run)
}

// Targets returns the words that came with a run's corpus, as their task spells them, or else those given to the run. It may have none.
func Targets(ctx context.Context, db *store.DB, run string) ([]string, error) {
	words, err := db.Strings(ctx, "SELECT unnest(targets) FROM corpora JOIN runs USING (corpus) WHERE run = ?", run)
	if err != nil || words != nil {
		return words, err
	}
	return db.Strings(ctx, "SELECT word FROM targets WHERE run = ? ORDER BY word", run)
}

// OfGroups reports whether a pair compares two groups of documents, neither of which is the earlier.
func OfGroups(ctx context.Context, db *store.DB, pair store.Pair) (bool, error) {
	groups, err := db.Strings(ctx, "SELECT period FROM periods WHERE run = ? AND period = ? AND group_name = period", pair.Run, pair.A)
	return groups != nil, err
}

// Fields returns the names of the fields of a run's documents that have from two to 500 values, as groups or strata do.
func Fields(ctx context.Context, db *store.DB, run string) ([]string, error) {
	return db.Strings(ctx, `SELECT key FROM (
		SELECT unnest(map_entries(coalesce(json_merge_patch(d.meta, p.meta), p.meta)::MAP(VARCHAR, VARCHAR)), recursive := true)
		FROM period_documents p LEFT JOIN documents d USING (doc_id) WHERE run = ?) GROUP BY key HAVING count(DISTINCT value) BETWEEN 2 AND 500 ORDER BY key`, run)
}

// TellingFields returns at most so many fields that say what a run's periods are made of: its unit, and then those with the fewest values.
func TellingFields(ctx context.Context, db *store.DB, run string, most int) ([]string, error) {
	return db.Strings(ctx, `SELECT key FROM (
		SELECT unnest(map_entries(coalesce(json_merge_patch(d.meta, p.meta), p.meta)::MAP(VARCHAR, VARCHAR)), recursive := true)
		FROM period_documents p LEFT JOIN documents d USING (doc_id) WHERE run = $1)
		GROUP BY key HAVING count(DISTINCT value) > 1 AND count(DISTINCT value) < count(*)
		ORDER BY key IS DISTINCT FROM (SELECT lower(params->>'unit') FROM runs WHERE run = $1), count(DISTINCT value), key LIMIT $2`, run, most)
}

// Composition returns what each period is made of by a field: its largest values, at most so many, and one row for all the others.
func Composition(ctx context.Context, db *store.DB, run, field string, most int) (store.Table, error) {
	table, err := db.RunComposition(ctx, run, field)
	var rows []Row
	for _, values := range Groups(Rows(table), "period") {
		if len(values) > most+1 {
			others := Row{"period": values[0]["period"], "value": fmt.Sprintf("(%d others)", len(values)-most), "share": 0.0}
			for _, r := range values[most:] {
				others["documents"], others["tokens"], others["share"] = others.Int("documents")+r.Int("documents"), others.Int("tokens")+r.Int("tokens"), others.Number("share")+r.Number("share")
			}
			values = append(values[:most:most], others)
		}
		rows = append(rows, values...)
	}
	return NewTable(rows, table.Columns...), err
}
