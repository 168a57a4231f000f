package training

import (
	"context"
	"fmt"

	"lexshift/internal/analysis"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/vec"
	"lexshift/store"
	"lexshift/training/internal/work"
)

// CorpusVectors trains a pooled model on all of a corpus's texts, whatever their dates, and returns its vectors by word,
// each of unit length. It stores nothing, and holds the file only while it reads the text.
func CorpusVectors(ctx context.Context, file store.File, corpus string, threads int) (store.Vectors, error) {
	var run analysis.Run
	defer run.Close()
	err := file.Use(ctx, store.Read, func(db *store.DB) (err error) {
		if run.Documents, _, err = db.Documents(ctx, store.Selection{Corpus: corpus}, progress.Silent{}); err != nil {
			return err
		}
		run.Text, err = db.Text(ctx, run.Documents)
		return err
	})
	if err != nil {
		return nil, err
	}
	var whole period.Period
	for i, d := range run.Documents {
		whole.Documents = append(whole.Documents, i)
		whole.Tokens += d.Tokens
	}
	run.Periods = []analysis.Period{{Period: whole}}
	if err := run.CountWords(); err != nil {
		return nil, err
	}
	settings := Defaults()
	if len(settings.frequentWords(run.Counts())) < 2 {
		return nil, fmt.Errorf("the corpus %s is too small to train vectors on; ingest more texts, or choose another --model", corpus)
	}
	var pooled analysis.WordVectors
	task := pooledTask(&run, settings, &pooled)
	stage := file.Reporter().Start("Training the corpus's vectors", task.Cost)
	defer stage.End()
	if err := task.Do(ctx, work.Worker{Stage: stage, Threads: min(threads, max(settings.shards(), 1)), AtOnce: 1}); err != nil {
		return nil, err
	}
	vectors := store.Vectors{}
	for row, id := range pooled.Words {
		vec.Normalise(pooled.Vectors.Row(row))
		vectors[run.Text.Words[id]] = pooled.Vectors.Row(row)
	}
	return vectors, nil
}
