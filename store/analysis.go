package store

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/appearance"
	"lexshift/internal/invocation"
	"lexshift/internal/params"
	sqlfiles "lexshift/sql"
)

// TestResults is what was learnt of a run from its whole text. It is stored with the run, or added to it later.
// Each part that is set replaces what the run had of it.
type TestResults struct {
	Pooled       analysis.WordVectors
	Measurements []analysis.Measurement // their Evidence is kept as the raw shifts
	Appearances  []appearance.Tested    // empty but not nil where the test found none
	Reprints     analysis.Reprints
	Foreign      []analysis.Foreign
	Warnings     map[string][]string // by step
	Commands     []invocation.Command
}

// Addition is what an analysis adds to a stored run.
type Addition struct {
	TestResults
	// Params replace the run's. If they no longer list its causes and onsets, those are removed.
	Params  params.Run
	Seconds map[string]float64 // by stage
	// Rescore computes scores and changes again, with the Measurements. The run's evaluations then go, since they judged the old ones.
	Rescore bool
	// CopyAs, unless empty, names a new copy of the run, which gets the addition while the run stays as it is.
	CopyAs string
}

// AddToRun adds to the run that OpenRun returned, in one transaction. It refuses if that run has been changed or dropped since.
func (db *DB) AddToRun(ctx context.Context, opened OpenRun, addition Addition) error {
	run := Run{
		Name: opened.Name, Params: addition.Params, Test: addition.TestResults,
		Words: opened.Text.Words, Documents: opened.Documents, Periods: opened.Periods, Models: opened.Models,
	}
	return db.Transaction(ctx, func() error {
		if err := db.checkStamp(ctx, run.Name, opened.stamp); err != nil {
			return fmt.Errorf("%w, so the analysis is not stored; repeat the command", err)
		}
		if addition.CopyAs != "" {
			if err := db.copyRun(ctx, run.Name, addition.CopyAs); err != nil {
				return err
			}
			run.Name = addition.CopyAs
		}
		return inOrder(
			func() error {
				if opened.isLinked {
					return db.saveLinkedTexts(ctx, run)
				}
				return db.saveLaterFields(ctx, run.Name)
			},
			func() error { return db.saveParams(ctx, run.Name, run.Params, addition.Seconds) },
			func() error { return db.saveTest(ctx, run) },
			func() error {
				if !addition.Rescore {
					return nil
				}
				return db.score(ctx, run)
			},
			func() error {
				if !run.Params.LacksFindings() {
					return nil
				}
				return db.clearFindings(ctx, run.Name)
			},
			func() error {
				if !opened.isLinked {
					return nil
				}
				return db.adoptJudgments(ctx, run.Name, run.Params.Corpus)
			},
		)
	})
}

// copyRun makes a new run with all the rows of another, but for its evaluations.
func (db *DB) copyRun(ctx context.Context, from, to string) error {
	if _, err := db.FreeRunName(ctx, to, ""); err != nil {
		return err
	}
	for _, table := range sqlfiles.RunTables() {
		if table == "evaluations" {
			continue
		}
		if err := db.exec(ctx, fmt.Sprintf("INSERT INTO %[1]s SELECT * REPLACE (?::VARCHAR AS run) FROM %[1]s WHERE run = ?", table), to, from); err != nil {
			return err
		}
	}
	return db.exec(ctx, "UPDATE runs SET position = (SELECT max(position) + 1 FROM runs), finished = ? WHERE run = ?", now(), to)
}

// saveLaterFields gives a run's documents the fields that were added to them after it was trained, which a test may have shuffled by.
func (db *DB) saveLaterFields(ctx context.Context, run string) error {
	return db.exec(ctx, `UPDATE period_documents p SET meta = n.meta FROM `+runDocuments+` n
		WHERE p.run = ? AND n.run = p.run AND n.doc_id = p.doc_id AND n.meta <> p.meta`, run)
}

// saveLinkedTexts gives an imported run its corpus, with the periods' documents and the words' counts.
func (db *DB) saveLinkedTexts(ctx context.Context, run Run) error {
	return inOrder(
		func() error { return db.clear(ctx, run.Name, "periods", "period_documents", "vocabulary") },
		func() error {
			return db.exec(ctx, "UPDATE runs SET corpus = ? WHERE run = ?", run.Params.Corpus, run.Name)
		},
		func() error { return db.savePeriods(ctx, run) },
		func() error { return db.saveVocabulary(run) },
	)
}

// clear deletes a run's rows from some tables.
func (db *DB) clear(ctx context.Context, run string, tables ...string) error {
	for _, table := range tables {
		if err := db.exec(ctx, "DELETE FROM "+table+" WHERE run = ?", run); err != nil {
			return err
		}
	}
	return nil
}

// replace makes the rows that values gives for each item the run's only ones in a table. Without items, the table stays as it is.
func replace[T any](ctx context.Context, db *DB, run, table string, items []T, values func(w *rowWriter, i int, item T)) error {
	if len(items) == 0 {
		return nil
	}
	if err := db.clear(ctx, run, table); err != nil {
		return err
	}
	return appendAll(db, table, items, values)
}

// saveTest writes run.Test.
func (db *DB) saveTest(ctx context.Context, run Run) error {
	a := run.Test
	return inOrder(
		func() error {
			if len(a.Pooled.Words) == 0 {
				return nil
			} else if err := db.clear(ctx, run.Name, "pooled_embeddings"); err != nil {
				return err
			}
			return appendVectors(ctx, db, "pooled_embeddings", a.Pooled.Words, func(w *rowWriter, row int, id int32) {
				w.add(run.Name, run.Words[id], packed(a.Pooled.Vectors.Row(row)), int32(row+1))
			})
		},
		func() error {
			return replace(ctx, db, run.Name, "shifts", a.Measurements, func(w *rowWriter, _ int, m analysis.Measurement) {
				for i, id := range m.Words {
					w.add(run.Name, m.Model, run.Words[id], run.Periods[m.Pair.A].Name, run.Periods[m.Pair.B].Name, finiteAt(m.Evidence, i), finiteAt(m.Weight, i))
				}
			})
		},
		func() error {
			if a.Appearances != nil {
				if err := db.clear(ctx, run.Name, "appearance_tests"); err != nil {
					return err
				}
			}
			return replace(ctx, db, run.Name, "appearance_tests", a.Appearances, func(w *rowWriter, _ int, t appearance.Tested) {
				w.add(run.Name, run.Words[t.Word], run.Periods[t.Pair.A].Name, run.Periods[t.Pair.B].Name, int32(t.Units[0]), int32(t.Units[1]), t.P, t.Q)
			})
		},
		func() error {
			return replace(ctx, db, run.Name, "reprints", a.Reprints, func(w *rowWriter, i int, _ analysis.DocumentReprints) {
				for r := range a.Reprints[i : i+1].All() {
					w.add(run.Name, run.Documents[r.Document].ID, int32(r.Sentence+1), run.Documents[r.Original.Document].ID, int32(r.Original.Sentence+1), int32(r.Tokens))
				}
			})
		},
		func() error { return db.saveForeign(ctx, run) },
		func() error { return db.saveWarnings(ctx, run.Name, a.Warnings) },
		func() error { return db.saveCommands(ctx, run.Name, a.Commands) },
	)
}

func (db *DB) saveWarnings(ctx context.Context, run string, byStep map[string][]string) error {
	steps := slices.Sorted(maps.Keys(byStep))
	if err := db.exec(ctx, "DELETE FROM run_warnings WHERE run = ? AND list_contains(?::VARCHAR[], step)", run, append([]string{}, steps...)); err != nil {
		return err
	}
	return appendAll(db, "run_warnings", steps, func(w *rowWriter, _ int, step string) {
		for i, warning := range byStep[step] {
			w.add(run, step, int32(i+1), warning)
		}
	})
}

// saveCommands adds to those that the run has. One without a name stands for a Go program, and is left out.
func (db *DB) saveCommands(ctx context.Context, run string, commands []invocation.Command) error {
	var position int32
	if err := db.row(ctx, "SELECT count(*) FROM run_commands WHERE run = ?", run).Scan(&position); err != nil {
		return err
	}
	return appendAll(db, "run_commands", commands, func(w *rowWriter, _ int, c invocation.Command) {
		if c.Name != "" {
			position++
			w.add(run, position, c.Name, append([]string{}, c.Paths...), append([]string{}, c.Flags...), orNull(c.Folder))
		}
	})
}
