package store

import (
	"context"
	"database/sql/driver"
	"maps"
	"runtime/debug"
	"slices"

	"lexshift/internal/analysis/cause"
	"lexshift/internal/period"
)

// Findings is what is learnt of the words that stand out in a run's rankings. Each part replaces what the run had of it.
type Findings struct {
	Causes   []cause.Finding
	Dating   Dating
	Warnings map[string][]string // by step
	Seconds  map[string]float64  // by stage
}

// Question names a word and the two periods between which it is asked about.
type Question struct {
	Word string
	Pair period.Pair
	Uses [2]int64
}

// Outstanding returns the words that are changed, or targets, or among the first so many, in any pair of a run. They come in order of word.
func (db *DB) Outstanding(ctx context.Context, run string, top int) ([]Question, error) {
	return db.questions(ctx, run, "rank <= $2 OR changed OR word IN (SELECT word FROM targets WHERE run = $1)", top)
}

// Questions returns one for each of some words that has a row in a pair's changes.
func (db *DB) Questions(ctx context.Context, pair Pair, words []string) ([]Question, error) {
	return db.questions(ctx, pair.Run, "period_a = $2 AND period_b = $3 AND word IN (SELECT unnest($4::VARCHAR[]))", pair.A, pair.B, words)
}

func (db *DB) questions(ctx context.Context, run, condition string, args ...any) (questions []Question, err error) {
	var q Question
	err = db.each(ctx, `SELECT DISTINCT word, a.position - 1, b.position - 1, count_a, count_b
		FROM (FROM changes WHERE run = $1 AND count_a > 0 AND count_b > 0 AND (`+condition+`)) c
		JOIN periods a ON a.run = c.run AND a.period = period_a JOIN periods b ON b.run = c.run AND b.period = period_b ORDER BY ALL`,
		append([]any{run}, args...), []any{&q.Word, &q.Pair.A, &q.Pair.B, &q.Uses[0], &q.Uses[1]}, func() error {
			questions = append(questions, q)
			return nil
		})
	return questions, err
}

// CauseTable returns findings as rows of the table causes, without the column run. It takes the names of the run's periods.
// The columns cause and because are those of a word that is changed, until GiveCauses has been through them.
func CauseTable(findings []cause.Finding, periods []string) Table {
	table := Table{Columns: []string{
		"word", "period_a", "period_b", "cause", "because", "also_cause", "uses_a", "uses_b", "shift", "frame_shift",
		"reprint_a", "reprint_b", "reprint_left", "name_a", "name_b", "name_left",
		"spelling", "spelling_a", "spelling_b", "spelling_left", "phrase", "phrase_a", "phrase_b", "phrase_left", "sources", "source_a", "source_b", "source_left",
		"candidate", "evidence",
	}}
	numbers := func(s cause.Signal) []any { return []any{Finite(s.Shares[0]), Finite(s.Shares[1]), Finite(s.Left)} }
	named := func(s cause.Signal) []any { return append([]any{orNull(s.What)}, numbers(s)...) }
	for _, f := range findings {
		table.Rows = append(table.Rows, slices.Concat(
			[]any{f.Word, periods[f.Pair.A], periods[f.Pair.B], orNull(f.Cause), f.Because, orNull(f.Also), int32(f.Uses[0]), int32(f.Uses[1]), Finite(f.Shift), Finite(f.FrameShift)},
			numbers(f.Reprint), numbers(f.Name), named(f.Spelling), named(f.Phrase), named(f.Source), []any{orNull(f.Cause), f.Because}))
	}
	return table
}

// GiveCauses sets the columns cause, because and also_cause in some rows of causes by each word's verdict, under a model or for "" under any.
func (db *DB) GiveCauses(ctx context.Context, run, model string, table Table) error {
	changed := map[[3]any]bool{}
	var word, a, b string
	err := db.each(ctx, "SELECT word, period_a, period_b FROM changes WHERE run = $1 AND changed AND $2 IN ('', model)", []any{run, model}, []any{&word, &a, &b}, func() error {
		changed[[3]any{word, a, b}] = true
		return nil
	})
	candidates, evidence := table.Column("candidate"), table.Column("evidence")
	for i, row := range table.Rows {
		candidate, _ := candidates[i].(string)
		given, because := cause.Given(candidate, evidence[i].(string), changed[[3]any(row[:3])])
		table.Set(i, "cause", orNull(given))
		table.Set(i, "because", because)
		if given == "" {
			table.Set(i, "also_cause", nil)
		}
	}
	return err
}

// saveFindings has a run's findings made from its stored rankings, and writes them.
func (db *DB) saveFindings(ctx context.Context, run Run) error {
	if run.Analysis.Find == nil {
		return nil
	}
	findings, err := run.Analysis.Find(ctx, db, run.Name)
	if err != nil {
		return err
	}
	debug.FreeOSMemory() // the sampled uses, before the commit takes its own
	periods, err := db.PeriodNames(ctx, run.Name)
	if err != nil {
		return err
	}
	tables := findings.Dating.tables()
	tables["causes"] = new(CauseTable(findings.Causes, periods))
	if err := db.GiveCauses(ctx, run.Name, "", *tables["causes"]); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		if err := db.clear(ctx, run.Name, name); err != nil {
			return err
		}
		if err := db.appendTable(run.Name, name, *tables[name]); err != nil {
			return err
		}
	}
	return inOrder(
		func() error { return db.saveWarnings(ctx, run.Name, findings.Warnings) },
		func() error {
			between, err := db.DocumentsBetween(ctx, run.Name)
			if err != nil {
				return err
			}
			return db.exec(ctx, "UPDATE runs SET params = json_merge_patch(params, json_object('documents_between', $2::INTEGER)) WHERE run = $1", run.Name, between)
		},
		func() error {
			return db.exec(ctx, "UPDATE runs SET seconds = json_merge_patch(seconds, if($2 = 'null', '{}', $2)) WHERE run = $1", run.Name, jsonText(findings.Seconds))
		},
	)
}

// appendTable adds rows to a table whose columns are run and then theirs.
func (db *DB) appendTable(run, name string, table Table) error {
	return appendAll(db, name, table.Rows, func(w *rowWriter, _ int, row []any) {
		values := []driver.Value{run}
		for _, value := range row {
			values = append(values, value)
		}
		w.add(values...)
	})
}
