package evidence

import (
	"context"
	"database/sql"
	"errors"

	"lexshift/internal/input/date"
	"lexshift/internal/period"
	"lexshift/store"
)

// Run says what sort of run one is.
type Run struct {
	Method string `db:"method"`
	Corpus string `db:"corpus"` // "" for imported vectors
	// Contextual says that it has a vector for each sampled use, and none for words.
	Contextual bool `db:"contextual"`
}

// DescribeRun returns the method, corpus and kind of a run.
func DescribeRun(ctx context.Context, db *store.DB, run string) (Run, error) {
	described, err := store.SelectOne[Run](ctx, db, "SELECT method, corpus, kind = 'usages' AS contextual FROM runs WHERE run = ?", run)
	if errors.Is(err, sql.ErrNoRows) {
		return described, Unavailablef("there is no run %q", run)
	}
	return described, err
}

// Results says what a run's results cover.
type Results struct {
	Tested    bool `db:"tested"` // whether any word has a p
	Dated     bool `db:"dated"`  // whether any word has an onset
	HasSenses bool `db:"senses"`
	// FewestScored and MostScored count the words with a score in any pair, under any model.
	FewestScored int `db:"fewest"`
	MostScored   int `db:"most"`
	// UntestedPairs names those in which no word has a p, as in "1800..1849 against 1850..1899".
	UntestedPairs []string `db:"untested"`
}

// DescribeResults returns what a run's results cover.
func DescribeResults(ctx context.Context, db *store.DB, run string) (Results, error) {
	return store.SelectOne[Results](ctx, db, `
		WITH scored AS (SELECT count(*) AS words FROM changes WHERE run = $1 AND score IS NOT NULL GROUP BY model, period_a, period_b)
		SELECT EXISTS (FROM changes WHERE run = $1 AND p IS NOT NULL) AS tested,
			EXISTS (FROM onsets WHERE run = $1 AND onset IS NOT NULL) AS dated,
			EXISTS (FROM usages WHERE run = $1 AND sense IS NOT NULL) AS senses,
			min(words) AS fewest, max(words) AS most, (
				SELECT list(period_a || ' against ' || period_b ORDER BY position) FROM period_pairs
				ANTI JOIN (FROM changes WHERE run = $1 AND p IS NOT NULL) USING (run, period_a, period_b) WHERE run = $1) AS untested
		FROM scored`, run)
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

// PeriodYears returns the PeriodSizes with the first and last year of each period's documents.
func PeriodYears(ctx context.Context, db *store.DB, run string) (store.Table, error) {
	return db.Query(ctx, `SELECT period, p.documents, p.tokens, min(year) AS first_year, max(year) AS last_year
		FROM periods p LEFT JOIN period_documents USING (run, period) WHERE run = ?
		GROUP BY period, p.documents, p.tokens, position ORDER BY position`, run)
}

// Extent is the dates of the first and the last text of a run. They are not Known if it has no dated text.
type Extent struct{ First, Last date.Date }

// ExtentOf returns a run's extent.
func ExtentOf(ctx context.Context, db *store.DB, run string) (e Extent, err error) {
	const query = "SELECT DISTINCT year, coalesce(month(date), 0) FROM period_documents WHERE run = ? AND year IS NOT NULL ORDER BY ALL"
	d := date.Date{Known: true}
	err = db.Each(ctx, query, []any{run}, []any{&d.Year, &d.Month}, func() error {
		if !e.First.Known {
			e.First = d
		}
		e.Last = d
		return nil
	})
	return e, err
}

// Heading returns the name of a span of time without the years that lie before the run's texts or after them.
func (e Extent) Heading(span string) string { return period.Covered(span, e.First, e.Last) }

// PeriodsBeside returns, in order, the periods that belong with a pair: those of its group, or all where groups are not divided in time.
func PeriodsBeside(ctx context.Context, db *store.DB, pair store.Pair) ([]string, error) {
	return db.Strings(ctx, `
		SELECT p.period FROM periods p JOIN periods own USING (run)
		WHERE run = ? AND own.period = ? AND nullif(p.group_name, p.period) IS NOT DISTINCT FROM nullif(own.group_name, own.period)
		ORDER BY p.position`, pair.Run, pair.A)
}

// PeriodSize is the size of a period's text. Both numbers are 0 in a run that was imported without text.
type PeriodSize struct {
	Period    string `db:"period"`
	Documents int    `db:"documents,null"`
	Tokens    int    `db:"tokens,null"`
}

// PeriodSizes returns those of a run's periods, in order.
func PeriodSizes(ctx context.Context, db *store.DB, run string) ([]PeriodSize, error) {
	return store.Select[PeriodSize](ctx, db, "SELECT period, documents, tokens FROM periods WHERE run = ? ORDER BY position", run)
}

// PeriodContents returns the PeriodSizes with the numbers of words and vectors too, which take longer to count.
func PeriodContents(ctx context.Context, db *store.DB, run string) (store.Table, error) {
	return db.Query(ctx, `
		SELECT period, documents, tokens,
			(SELECT count(*) FROM vocabulary v WHERE v.run = p.run AND v.period = p.period) AS words,
			(SELECT count(*) FROM embeddings e WHERE e.run = p.run AND e.period = p.period)
				+ (SELECT count(*) FROM usages u WHERE u.run = p.run AND u.period = p.period) AS vectors
		FROM periods p WHERE run = ? ORDER BY position`, run)
}

// RunWarning is something that a run said of its own limits.
type RunWarning struct {
	Step string `db:"step"`
	Text string `db:"warning"`
}

// RunWarnings returns a run's warnings, those of ingest and training first.
func RunWarnings(ctx context.Context, db *store.DB, run string) ([]RunWarning, error) {
	return store.Select[RunWarning](ctx, db, `SELECT step, warning FROM run_warnings
		WHERE run = ? ORDER BY step <> 'ingest', step <> 'train', step, position`, run)
}

// RunCommands returns the commands that made a run, in order, each with its paths, its flags and the folder that it ran in.
func RunCommands(ctx context.Context, db *store.DB, run string) (store.Table, error) {
	return db.Query(ctx, "SELECT command, paths, flags, folder FROM run_commands WHERE run = ? ORDER BY position", run)
}

// Alignments returns how well the vectors of each pair of a run's periods fit each other. A contextual run has no row.
func Alignments(ctx context.Context, db *store.DB, run string) (store.Table, error) {
	return db.Query(ctx, `SELECT a.* EXCLUDE (run) FROM alignments a JOIN period_pairs USING (run, period_a, period_b)
		WHERE run = ? ORDER BY position`, run)
}

// TaskWords returns the words that came with a run's corpus, as their task spells them, or else the run's targets. It may have none.
func TaskWords(ctx context.Context, db *store.DB, run string) ([]string, error) {
	words, err := db.Strings(ctx, "SELECT unnest(targets) FROM corpora JOIN runs USING (corpus) WHERE run = ?", run)
	if err != nil || words != nil {
		return words, err
	}
	return db.Targets(ctx, run)
}

// OfGroups reports whether a pair compares two groups of documents, neither of which is the earlier.
func OfGroups(ctx context.Context, db *store.DB, pair store.Pair) (bool, error) {
	groups, err := db.Strings(ctx, "SELECT period FROM periods WHERE run = ? AND period = ? AND group_name = period", pair.Run, pair.A)
	return groups != nil, err
}
