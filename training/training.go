// Package training makes a run: it slices a corpus into periods, trains independent tasks and stores the result.
package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"lexshift/internal/parallel"
	"lexshift/internal/tokenise"
	"lexshift/internal/vec"
	"lexshift/internal/version"
	"lexshift/store"
	"lexshift/training/static"
)

// commitWait is the least time that finished work waits for a busy file.
const commitWait = 30 * time.Minute

// Run trains and stores a run and returns its name. The file is closed while it trains, and a run that fails stores nothing.
func Run(ctx context.Context, file store.File, settings Settings) (name string, err error) {
	if err := settings.Validate(); err != nil {
		return "", err
	}
	var j *job
	seconds := map[string]float64{}
	for _, stage := range []struct {
		name string
		do   func() error
	}{
		{"load", func() error {
			return file.Use(ctx, store.Read, func(db *store.DB) (err error) {
				j, err = load(ctx, db, settings, file.Report)
				return err
			})
		}},
		{"count", func() error { return j.tally() }},
		{"train", func() error { return j.train(ctx, filepath.Dir(file.Path)) }},
		{"test", func() error { return j.testContexts(ctx) }},
		{"neighbourhood", func() error { return j.compareNeighbourhoods(ctx) }},
	} {
		began := time.Now()
		if err := stage.do(); err != nil {
			return "", err
		}
		seconds[stage.name] = float64(time.Since(began).Milliseconds()) / 1000
	}
	return j.commit(ctx, file, store.Write, j.params(), seconds)
}

func (j *job) commit(ctx context.Context, file store.File, mode store.Mode, params any, seconds map[string]float64) (name string, err error) {
	file.Wait = max(file.Wait, commitWait)
	err = file.Use(ctx, mode, func(db *store.DB) error {
		defer file.Report.Start("Scoring", 0).End()
		name, err = db.SaveRun(ctx, store.Run{
			Name: j.Name, Corpus: j.Corpus, Method: j.Method, Params: params, Seconds: seconds, SpellingVersion: j.rules.Spelling.Version,
			Words: j.text.Words, Documents: j.documents, Periods: j.periods, Pairs: j.pairs, Targets: j.targets, Measurements: j.measurements, Losses: j.losses,
		})
		return err
	})
	return name, err
}

func (j *job) params() any {
	return struct {
		Settings
		Version    string            `json:"version"`
		Kernel     string            `json:"kernel"`
		CorpusHash string            `json:"corpus_hash"`
		LeftOut    []string          `json:"left_out,omitempty"`
		Shuffled   map[string]string `json:"shuffled,omitempty"`
		Rules      tokenise.Rules    `json:"normalisation"`
		Folds      [][2]string       `json:"folds"`
		Phrases    []string          `json:"phrases,omitempty"`
		Tied       bool              `json:"only_targets_move,omitempty"`
	}{j.Settings, version.String(), vec.Kernel(), j.corpusHash, j.leftOut, j.shuffled, j.rules, j.rules.Folds(), j.phrases, j.tied}
}

func (j *job) train(ctx context.Context, folder string) error {
	m, err := findMethod(j.Method)
	if err != nil {
		return err
	}
	j.folder = folder
	p := m.plan(j)
	if !j.NoTest {
		p.tasks = append(p.tasks, j.blindTask())
	}
	if err := j.perform(ctx, "Training", p.tasks); errors.Is(err, static.ErrDiverged) {
		return fmt.Errorf("%w, and the run is not stored; use a lower --rate than %v", err, j.Rate)
	} else if err != nil {
		return err
	}
	return p.finish()
}

// perform does the tasks on the run's threads, the longest first so that the threads end together.
func (j *job) perform(ctx context.Context, stageName string, tasks []task) error {
	slices.SortStableFunc(tasks, func(a, b task) int { return cmp.Compare(b.cost, a.cost) })
	var total int64
	for _, t := range tasks {
		total += t.cost
	}
	stage := j.report.Start(stageName, total)
	defer stage.End()
	return parallel.Each(ctx, len(tasks), j.Threads, func() func(context.Context, int) error {
		return func(ctx context.Context, i int) error { return tasks[i].do(ctx, stage) }
	})
}
