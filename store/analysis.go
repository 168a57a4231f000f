package store

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/appearance"
	"lexshift/internal/invocation"
	sqlfiles "lexshift/sql"
)

// Analysis is what was learnt of a run from its text. It is stored with the run, or added to it later.
// Each part that is set replaces what the run had of it.
type Analysis struct {
	Pooled       WordVectors
	Measurements []Measurement       // of the test; their Evidence is kept as the raw shifts
	Appearances  []appearance.Tested // of the test too; empty but not nil where it found none
	Reprints     analysis.Reprints
	// Find, unless nil, is called once the run has its rankings, inside the transaction that stores it.
	Find     func(ctx context.Context, db *DB, run string) (Findings, error)
	Params   map[string]any      // keys of runs.params; nil removes one
	Warnings map[string][]string // by step
	Seconds  map[string]float64  // by stage
	Commands []invocation.Command
}

// Addition is an analysis of a stored run.
type Addition struct {
	Analysis
	// Rescore computes scores and changes again, with the Measurements. The run's evaluations then go, since they judged the old ones.
	Rescore bool
	// CopyAs, unless empty, names a new copy of the run, which gets the analysis while the run stays as it is.
	CopyAs string
}

// AddAnalysis adds to the run that OpenRun returned, in one transaction. It refuses if that run has been changed or dropped since.
func (db *DB) AddAnalysis(ctx context.Context, opened OpenRun, addition Addition) error {
	run := Run{
		Name: opened.Name, Words: opened.Text.Words, Documents: opened.Documents, Periods: opened.Periods, Models: opened.Models,
		Rules: &opened.Rules, SpellingVersion: opened.Rules.Spelling.Version, Corpus: opened.linked, Analysis: addition.Analysis,
	}
	return db.Transaction(ctx, func() error {
		if stamp, err := db.stamp(ctx, run.Name); err != nil {
			return err
		} else if stamp != opened.stamp {
			return fmt.Errorf("the run %s was changed or dropped meanwhile, so the analysis is not stored; repeat the command", run.Name)
		}
		if addition.CopyAs != "" {
			if err := db.copyRun(ctx, run.Name, addition.CopyAs); err != nil {
				return err
			}
			run.Name = addition.CopyAs
		}
		return inOrder(
			func() error { return db.saveTexts(ctx, run) },
			func() error { return db.saveAnalysis(ctx, run) },
			func() error {
				if !addition.Rescore {
					return nil
				}
				return db.score(ctx, run)
			},
			func() error { return db.saveFindings(ctx, run) },
			func() error {
				if run.Corpus == "" {
					return nil
				}
				return db.adoptJudgments(ctx, run.Name, run.Corpus)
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

// saveTexts brings the run's documents up to date. A run without a corpus gets that of run.Corpus, with its periods and counts.
// Any other gets the fields that were added to its documents after it was trained, which a test may have shuffled by.
func (db *DB) saveTexts(ctx context.Context, run Run) error {
	if run.Corpus == "" {
		return db.exec(ctx, "UPDATE period_documents p SET meta = n.meta FROM "+runDocuments+" n WHERE p.run = ? AND n.run = p.run AND n.doc_id = p.doc_id AND n.meta <> p.meta", run.Name)
	}
	return inOrder(
		func() error { return db.clear(ctx, run.Name, "periods", "period_documents", "vocabulary") },
		func() error { return db.exec(ctx, "UPDATE runs SET corpus = ? WHERE run = ?", run.Corpus, run.Name) },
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

// saveAnalysis writes run.Analysis.
func (db *DB) saveAnalysis(ctx context.Context, run Run) error {
	a, removals := run.Analysis, map[string]any{}
	for key := range a.Params {
		removals[key] = nil // so that an object is replaced, and not merged
	}
	return inOrder(
		func() error {
			return db.exec(ctx, "UPDATE runs SET params = json_merge_patch(params, $2, if($3 = 'null', '{}', $3)), seconds = json_merge_patch(seconds, if($4 = 'null', '{}', $4)) WHERE run = $1",
				run.Name, jsonText(removals), jsonText(a.Params), jsonText(a.Seconds))
		},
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
			return replace(ctx, db, run.Name, "shifts", a.Measurements, func(w *rowWriter, _ int, m Measurement) {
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
