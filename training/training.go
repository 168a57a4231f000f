// Package training makes a run: it slices a corpus into periods, trains independent tasks and stores the result.
package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"lexshift/internal/parallel"
	"lexshift/internal/tokenise"
	"lexshift/internal/vec"
	"lexshift/internal/version"
	"lexshift/store"
	"lexshift/training/static"
	"lexshift/training/transformer"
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
	type stage struct {
		name string
		do   func(*job, context.Context) error
	}
	stages := []stage{
		{"load", func(*job, context.Context) error {
			return file.Use(ctx, store.Read, func(db *store.DB) (err error) {
				j, err = load(ctx, db, settings, file)
				return err
			})
		}},
		{"count", func(j *job, _ context.Context) error { return j.tally() }},
		{"train", (*job).train},
	}
	if m, _ := findMethod(settings.Method); m.ofUses {
		stages = append(stages, stage{"compare", (*job).compareUses})
	} else {
		stages = append(stages, stage{"test", (*job).testContexts}, stage{"neighbourhood", (*job).compareNeighbourhoods})
	}
	for _, stage := range stages {
		began := time.Now()
		if err := stage.do(j, ctx); err != nil {
			return "", err
		}
		seconds[stage.name] = float64(time.Since(began).Milliseconds()) / 1000
	}
	name, err = j.commit(ctx, file, store.Write, j.params(), j.unused(), seconds)
	for i := 0; err == nil && i < len(j.checkpoints); i++ {
		_ = os.Remove(j.checkpoints[i]) // one that stays does no harm
	}
	return name, err
}

func (j *job) commit(ctx context.Context, file store.File, mode store.Mode, params any, unused []string, seconds map[string]float64) (name string, err error) {
	file.Wait = max(file.Wait, commitWait)
	err = file.Use(ctx, mode, func(db *store.DB) error {
		defer file.Report.Start("Scoring", 0).End()
		name, err = db.SaveRun(ctx, store.Run{
			Name: j.Name, Corpus: j.Corpus, Method: j.Method, Params: params, Unused: unused, Seconds: seconds, SpellingVersion: j.rules.Spelling.Version,
			Words: j.text.Words, Documents: j.documents, Periods: j.periods, Pairs: j.pairs, Targets: j.targets, Measurements: j.measurements, Losses: j.losses,
			Usages: j.usages(), Models: j.models,
		})
		return err
	})
	return name, err
}

func (j *job) params() any {
	return struct {
		Settings
		Version    string             `json:"version"`
		Kernel     string             `json:"kernel"`
		CorpusHash string             `json:"corpus_hash"`
		LeftOut    []string           `json:"left_out,omitempty"`
		Shuffled   map[string]string  `json:"shuffled,omitempty"`
		Rules      tokenise.Rules     `json:"normalisation"`
		Folds      [][2]string        `json:"folds"`
		Phrases    []string           `json:"phrases,omitempty"`
		Tied       bool               `json:"only_targets_move,omitempty"`
		Models     []string           `json:"models,omitempty"`
		Encoder    *transformer.Facts `json:"encoder,omitempty"`
	}{j.Settings, version.String(), vec.Kernel(), j.corpusHash, j.leftOut, j.shuffled, j.rules, j.rules.Folds(), j.phrases, j.tied, j.modelNames(), j.encoder}
}

// modelNames is empty for a run whose one model has no name.
func (j *job) modelNames() (names []string) {
	for _, m := range j.models {
		if m.Name != "" {
			names = append(names, m.Name)
		}
	}
	return names
}

func (j *job) train(ctx context.Context) error {
	p := j.method.plan(j)
	if p.refusal != nil {
		return p.refusal
	}
	if !j.NoTest && !j.method.ofUses {
		p.tasks = append(p.tasks, j.blindTask())
	}
	if err := j.perform(ctx, cmp.Or(p.stage, "Training"), p.tasks); errors.Is(err, static.ErrDiverged) {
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
