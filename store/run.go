package store

import (
	"context"
	"errors"
	"math"
	"time"

	"lexshift/internal/encoded"
	"lexshift/internal/period"
	"lexshift/internal/vec"
	sqlfiles "lexshift/sql"
)

// Run is a trained run, ready to be stored and scored.
type Run struct {
	Name, Corpus, Method string   // the empty Name is filled in; imported vectors have no Corpus
	Params               any      // stored as JSON
	Unused               []string // keys to leave out of it
	SpellingVersion      int      // of the corpus when its text was read
	Seconds              map[string]float64
	Words                []string // by word id
	Documents            []Document
	Periods              []Period
	Pairs                []period.Pair
	Targets              []string
	Measurements         []Measurement
	Usages               []Usage
	Models               []Model // only for a run of usages
	Losses               []Loss
}

// Measurement is a metric that is no function of a word's two vectors, for the words of one pair.
// Its slices run in parallel, with NaN for NULL.
type Measurement struct {
	Model    string
	Pair     period.Pair
	Metric   string
	Words    []int32
	Distance []float64
	// Evidence is what z standardises, among words of like Weight. If nil, they are the log distance and the frequency.
	Evidence, Weight []float64
	P                []float64 // nil if the metric is no test
}

// Period is a period with what training learnt of it.
type Period struct {
	period.Period
	Tally   encoded.Tally // empty for imported word vectors, and only Uses for imported usages
	Rows    []int32       // the word id of each row of Vectors
	Vectors vec.Matrix
	Spread  []float64 // by row; nil after one seed
	Updates [][]int64 // by epoch and row
}

// SaveRun stores and scores a run in one transaction, and returns its name.
func (db *DB) SaveRun(ctx context.Context, run Run) (string, error) {
	err := db.transaction(ctx, func() error {
		return inOrder(
			func() (err error) {
				run.Name, err = db.FreeRunName(ctx, run.Name, run.Method)
				return err
			},
			func() error {
				removals := map[string]any{}
				for _, key := range run.Unused {
					removals[key] = nil
				}
				return db.exec(ctx, "INSERT INTO runs SELECT ?, ?, ?, json_merge_patch(?, ?), coalesce(max(position), 0) + 1, ?, ? FROM runs",
					run.Name, orNull(run.Corpus), run.Method, jsonText(run.Params), jsonText(removals), time.Now().UTC().Truncate(time.Second), jsonText(run.Seconds))
			},
			func() error {
				if corpus, err := db.Corpus(ctx, run.Corpus); run.Corpus != "" && (err != nil || corpus.Rules.Spelling.Version != run.SpellingVersion) {
					return errors.New("the corpus was respelt or dropped during the training, so the run is not stored; train again")
				}
				return nil
			},
			func() error { return db.savePeriods(ctx, run) },
			func() error { return db.saveWords(run) },
			func() error { return db.saveUsages(ctx, run) },
			func() error { return db.saveDiagnostics(ctx, run) },
			func() error { return db.score(ctx, run) },
		)
	})
	return run.Name, err
}

func (db *DB) savePeriods(ctx context.Context, run Run) error {
	for i, p := range run.Periods {
		ids := make([]int64, len(p.Documents))
		for j, document := range p.Documents {
			ids[j] = run.Documents[document].ID
		}
		result, err := db.conn.ExecContext(ctx, `INSERT INTO period_documents
			SELECT ?, ?, doc_id, source, title, year, date, tokens, meta FROM documents WHERE doc_id IN (SELECT unnest(?::BIGINT[]))`, run.Name, p.Name, ids)
		if err != nil {
			return err
		}
		if found, err := result.RowsAffected(); err != nil || found != int64(len(ids)) {
			return errors.Join(err, errors.New("documents were replaced or dropped during the training, so the run is not stored; train again"))
		}
		if err := db.exec(ctx, "INSERT INTO periods VALUES (?, ?, ?, ?, ?, ?)", run.Name, p.Name, i+1, orNull(len(ids)), orNull(p.Tokens), orNull(p.Group)); err != nil {
			return err
		}
	}
	return appendAll(db, "period_pairs", run.Pairs, func(w *rowWriter, i int, pair period.Pair) {
		w.add(run.Name, run.Periods[pair.A].Name, run.Periods[pair.B].Name, int32(i+1), pair.Consecutive, pair.Headline)
	})
}

func (db *DB) saveWords(run Run) error {
	return inOrder(
		func() error {
			return appendAll(db, "targets", run.Targets, func(w *rowWriter, _ int, word string) { w.add(run.Name, word) })
		},
		func() error {
			return appendAll(db, "vocabulary", run.Periods, func(w *rowWriter, _ int, p Period) {
				for row := 0; p.Tally.Uses == nil && row < len(p.Rows); row++ {
					w.add(run.Name, p.Name, run.Words[p.Rows[row]], nil, nil, nil)
				}
				for id, uses := range p.Tally.Uses {
					if uses > 0 && p.Tally.First == nil {
						w.add(run.Name, p.Name, run.Words[id], uses, nil, nil)
					} else if uses > 0 {
						w.add(run.Name, p.Name, run.Words[id], uses, int64(p.Tally.Documents[id]), run.Documents[p.Tally.First[id]].ID)
					}
				}
			})
		},
		func() error {
			return appendAll(db, "embeddings", run.Periods, func(w *rowWriter, _ int, p Period) {
				for row, id := range p.Rows {
					w.add(run.Name, p.Name, run.Words[id], p.Vectors.Row(row), finiteAt(p.Spread, row), int32(row+1))
				}
			})
		},
	)
}

func (db *DB) score(ctx context.Context, run Run) error {
	if err := db.exec(ctx, `CREATE TEMP TABLE _supplied (
		model VARCHAR, period_a VARCHAR, period_b VARCHAR, word VARCHAR, metric VARCHAR, distance DOUBLE, evidence DOUBLE, weight DOUBLE, p DOUBLE);
		SET VARIABLE run = ?`, run.Name); err != nil {
		return err
	}
	if err := appendAll(db, "_supplied", run.Measurements, func(w *rowWriter, _ int, m Measurement) {
		for i, id := range m.Words {
			w.add(m.Model, run.Periods[m.Pair.A].Name, run.Periods[m.Pair.B].Name, run.Words[id], m.Metric,
				finiteAt(m.Distance, i), finiteAt(m.Evidence, i), finiteAt(m.Weight, i), finiteAt(m.P, i))
		}
	}); err != nil {
		return err
	}
	return db.exec(ctx, sqlfiles.Scoring(run.Models != nil))
}

// finiteAt returns a value, or NULL where it is absent or not finite.
func finiteAt(values []float64, i int) any {
	if values == nil {
		return nil
	}
	return Finite(values[i])
}

// Finite returns the value for a Table or a column: NULL for NaN and the infinities.
func Finite(value float64) any {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return nil
	}
	return value
}
