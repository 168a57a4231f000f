package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"time"

	"lexshift/internal/analysis"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/params"
	"lexshift/internal/period"
)

// Run is a trained run, ready to be stored and scored.
type Run struct {
	Name   string // the empty name is filled in
	Params params.Run
	// Seconds says how long each stage took.
	Seconds      map[string]float64
	Words        []string // by word id
	Documents    []analysis.Document
	Periods      []analysis.Period
	Pairs        []period.Pair
	Targets      []string
	Forms        tokenise.Forms
	Measurements []analysis.Measurement
	Uses         []analysis.Use
	Models       []analysis.Model // only for a contextual run
	Losses       []Loss
	Test         TestResults
}

// ErrCorpusChanged says that the texts that a run was computed from are no longer in its corpus.
var ErrCorpusChanged = errors.New("documents were replaced or dropped during the training, or the corpus was respelt, so the run is not stored; repeat the command to start again on the present texts")

// SaveRun stores and scores a run in one transaction, and returns its name. The run keeps its documents' dates and fields
// as it read them, whatever the corpus says of them by now. SaveRun empties the run's fields once they are written,
// so that the scoring gets their memory.
func (db *DB) SaveRun(ctx context.Context, run *Run) (string, error) {
	err := db.Transaction(ctx, func() error {
		return inOrder(
			func() (err error) {
				run.Name, err = db.FreeRunName(ctx, run.Name, run.Params.Method)
				return err
			},
			func() error { return db.saveHead(ctx, *run) },
			func() error { return db.sparingly(ctx, func() error { return db.savePeriods(ctx, *run) }) },
			func() error { return db.saveVocabulary(*run) },
			func() error { return db.saveWordForms(*run) },
			func() error { return db.saveVectors(ctx, *run) },
			func() error { return db.saveUses(ctx, *run) },
			func() error { return db.saveDiagnostics(ctx, *run) },
			func() error { return db.saveTest(ctx, *run) },
			func() error {
				run.keepOnlyForScoring()
				return db.score(ctx, *run)
			},
		)
	})
	return run.Name, err
}

// keepOnlyForScoring lets go of the run's documents, counts and vectors, and gives their memory back to the system.
func (run *Run) keepOnlyForScoring() {
	kept := Run{Name: run.Name, Words: run.Words, Measurements: run.Measurements, Test: TestResults{Measurements: run.Test.Measurements}}
	for _, p := range run.Periods {
		kept.Periods = append(kept.Periods, analysis.Period{Period: period.Period{Name: p.Name}})
	}
	for _, m := range run.Models {
		kept.Models = append(kept.Models, analysis.Model{Name: m.Name})
	}
	*run = kept
	debug.FreeOSMemory()
}

// saveHead writes the run's row of runs, its pairs and its targets.
func (db *DB) saveHead(ctx context.Context, run Run) error {
	kind := "words"
	if run.Models != nil {
		kind = "usages"
	}
	return inOrder(
		func() error {
			return db.exec(ctx, "INSERT INTO runs SELECT ?, ?, ?, '{}', coalesce(max(position), 0) + 1, ?, '{}', ? FROM runs",
				run.Name, orNull(run.Params.Corpus), run.Params.Method, now(), kind)
		},
		func() error { return db.saveParams(ctx, run.Name, run.Params, run.Seconds) },
		func() error {
			return appendAll(db, "period_pairs", run.Pairs, func(w *rowWriter, i int, pair period.Pair) {
				w.add(run.Name, run.Periods[pair.A].Name, run.Periods[pair.B].Name, int32(i+1), pair.Consecutive, pair.Headline)
			})
		},
		func() error {
			return appendAll(db, "targets", run.Targets, func(w *rowWriter, _ int, word string) { w.add(run.Name, word) })
		},
	)
}

func now() time.Time { return time.Now().UTC().Truncate(time.Second) }

// savePeriods writes the periods and their documents, once it is sure that the corpus still has their texts.
func (db *DB) savePeriods(ctx context.Context, run Run) error {
	return inOrder(
		func() error { return db.checkTexts(ctx, run) },
		func() error {
			return appendAll(db, "period_documents", run.Periods, func(w *rowWriter, _ int, p analysis.Period) {
				for _, document := range p.Documents {
					d := run.Documents[document]
					year, day := dateColumns(d.Date)
					w.add(run.Name, p.Name, d.ID, d.Source, d.Title, year, day, d.Tokens, json.RawMessage(d.Meta))
				}
			})
		},
		func() error {
			return appendAll(db, "periods", run.Periods, func(w *rowWriter, i int, p analysis.Period) {
				w.add(run.Name, p.Name, int32(i+1), orNull(int64(len(p.Documents))), orNull(p.Tokens), orNull(p.Group))
			})
		},
	)
}

// checkTexts returns ErrCorpusChanged unless each of the run's documents is in its corpus with the same text, read by the same rules.
// A doc_id alone does not show that, since a corpus that is dropped and ingested again gets the same ones.
func (db *DB) checkTexts(ctx context.Context, run Run) error {
	if run.Params.Corpus == "" {
		return nil
	}
	unseen := make([]*analysis.Document, len(run.Documents)) // in order of id, as the stored ones come
	for i := range run.Documents {
		unseen[i] = &run.Documents[i]
	}
	slices.SortFunc(unseen, func(a, b *analysis.Document) int { return cmp.Compare(a.ID, b.ID) })
	var stored analysis.Document
	err := db.eachDocument(ctx, "documents", "SELECT doc_id, tokens, text_hash, "+stripOf+" FROM documents d WHERE corpus = ?", []any{run.Params.Corpus},
		[]any{&stored.ID, &stored.Tokens, &stored.Hash, &stored.Strip}, func() error {
			for len(unseen) > 0 && unseen[0].ID == stored.ID && unseen[0].Tokens+unseen[0].LeftOut == stored.Tokens && unseen[0].Hash == stored.Hash && unseen[0].Strip == stored.Strip {
				unseen = unseen[1:]
			}
			return nil
		})
	if err != nil {
		return err
	} else if len(unseen) > 0 {
		return ErrCorpusChanged
	}
	corpus, err := db.Corpus(ctx, run.Params.Corpus)
	if err != nil {
		return fmt.Errorf("the corpus %s cannot be read: %w", run.Params.Corpus, err)
	}
	rules := run.Params.Normalisation
	corpus.Rules.Strip = rules.Strip // which is for the files that are still to come
	if jsonText(corpus.Rules) != jsonText(rules) {
		return ErrCorpusChanged
	}
	return nil
}

// saveVocabulary writes a row for each word that a period uses or has a vector for.
func (db *DB) saveVocabulary(run Run) error {
	return appendAll(db, "vocabulary", run.Periods, func(w *rowWriter, _ int, p analysis.Period) {
		for _, id := range p.Rows {
			if p.Tally.Uses == nil {
				w.add(run.Name, p.Name, run.Words[id], nil, nil, nil)
			} else if p.Tally.Uses[id] == 0 { // imported, and not in the texts that it was given later
				w.add(run.Name, p.Name, run.Words[id], int64(0), int64(0), nil)
			}
		}
		for id, uses := range p.Tally.Uses {
			if uses > 0 && p.Tally.First == nil {
				w.add(run.Name, p.Name, run.Words[id], uses, nil, nil)
			} else if uses > 0 {
				w.add(run.Name, p.Name, run.Words[id], uses, int64(p.Tally.Documents[id]), run.Documents[p.Tally.First[id]].ID)
			}
		}
	})
}

func (db *DB) saveVectors(ctx context.Context, run Run) error {
	if err := appendVectors(ctx, db, "embeddings", run.Periods, func(w *rowWriter, _ int, p analysis.Period) {
		for row, id := range p.Rows {
			w.add(run.Name, p.Name, run.Words[id], packed(p.Vectors.Row(row)), finiteAt(p.Spread, row), int32(row+1))
		}
	}); err != nil {
		return err
	}
	return appendVectors(ctx, db, "seed_embeddings", run.Periods, func(w *rowWriter, _ int, p analysis.Period) {
		for seed, vectors := range p.Seeds {
			for row, id := range p.Rows {
				w.add(run.Name, p.Name, int32(seed+1), run.Words[id], packed(vectors.Row(row)))
			}
		}
	})
}

// finiteAt returns a value, or NULL where it is absent or not finite.
func finiteAt(values []float64, i int) any {
	if values == nil {
		return nil
	}
	return finite(values[i])
}

// finite returns the value for a column: NULL for NaN and the infinities.
func finite(value float64) any {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return nil
	}
	return value
}
