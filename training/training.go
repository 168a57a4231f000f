// Package training makes a run: it slices a corpus into periods, trains independent tasks and stores the result.
package training

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"lexshift/internal/tokenise"
	"lexshift/internal/vec"
	"lexshift/internal/version"
	"lexshift/store"
	"lexshift/training/transformer"
)

// Run trains and stores a run and returns its name. The file is closed while it trains. A run that fails stores nothing,
// but keeps its finished tasks in the WorkFolder, and a call with the same settings goes on from them.
func Run(ctx context.Context, file store.File, settings Settings) (name string, err error) {
	batch := Batch{File: file}
	if name, err = batch.Run(ctx, settings); err == nil {
		batch.End()
	}
	return name, err
}

// Batch is the runs of one command. Until it has ended, the same command can be repeated, and stores no run twice.
type Batch struct {
	File store.File
	// Stored, unless nil, is told of each new run.
	Stored  func(name string)
	folders []string
}

// End forgets the stored runs.
func (b *Batch) End() {
	for _, folder := range b.folders {
		_, _ = os.RemoveAll(folder), os.Remove(filepath.Dir(folder))
	}
}

// Run is the function Run, for one of the batch.
func (b *Batch) Run(ctx context.Context, settings Settings) (name string, err error) {
	err = b.open(ctx, settings, "", func(j *job) error {
		name, err = b.complete(ctx, j)
		return err
	})
	return name, err
}

// open loads a job and plans its tasks, unless its run is stored.
func (b *Batch) open(ctx context.Context, settings Settings, since string, do func(*job) error) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	j := &job{Settings: settings, report: b.File.Report, file: b.File, since: since, seconds: map[string]float64{}}
	defer func() { j.text.Close() }()
	if err := j.timed("load", func() error {
		return b.File.Use(ctx, store.Read, func(db *store.DB) error { return j.load(ctx, db) })
	}); err != nil {
		return err
	}
	if j.stored == "" {
		if err := j.timed("count", j.tally); err != nil {
			return err
		}
		if j.plan = j.method.plan(j); j.plan.refusal != nil {
			return j.plan.refusal
		}
		if !j.NoTest && !j.method.ofUses {
			j.plan.tasks = append(j.plan.tasks, j.blindTask())
		}
	}
	return do(j)
}

func (j *job) timed(stage string, do func() error) error {
	began := time.Now()
	err := do()
	j.seconds[stage] = float64(time.Since(began).Milliseconds()) / 1000
	return err
}

func (b *Batch) complete(ctx context.Context, j *job) (name string, err error) {
	if j.stored != "" {
		j.report.Note("The run %s has these texts and settings already.", j.stored)
		b.folders = append(b.folders, j.folder())
		return j.stored, nil
	}
	type stage struct {
		name string
		do   func(context.Context) error
	}
	stages := []stage{{"train", j.train}, {"test", j.testContexts}, {"neighbourhood", j.compareNeighbourhoods}}
	if j.method.ofUses {
		stages = []stage{{"train", j.train}, {"compare", j.compareUses}}
	}
	for _, s := range stages {
		if err := j.timed(s.name, func() error { return s.do(ctx) }); err != nil {
			return "", j.tellWhatIsKept(err)
		}
	}
	j.text.Close()
	if name, err = j.commit(ctx, store.Write, j.params(), j.unused()); err != nil {
		return "", j.tellWhatIsKept(err)
	}
	if j.clearFolder(); b.Stored != nil {
		b.Stored(name)
	}
	b.folders = append(b.folders, j.folder())
	return name, nil
}

func (j *job) commit(ctx context.Context, mode store.Mode, params any, unused []string) (name string, err error) {
	err = j.file.Use(ctx, mode, func(db *store.DB) error {
		// The same command may have run elsewhere meanwhile.
		if j.Name != "" && j.fingerprint != "" {
			if name, err = j.findStored(ctx, db); name != "" || err != nil {
				return err
			}
		}
		defer j.report.Start("Scoring", 0).End()
		name, err = db.SaveRun(ctx, store.Run{
			Name: j.Name, Corpus: j.Corpus, Method: j.Method, Params: params, Unused: unused, Seconds: j.seconds, SpellingVersion: j.rules.Spelling.Version,
			Words: j.text.Words, Documents: j.documents, Periods: j.periods, Pairs: j.pairs, Targets: j.targets, Measurements: j.measurements, Losses: j.losses,
			Usages: j.usages(), Models: j.models,
		})
		return err
	})
	return name, err
}

func (j *job) params() any {
	kernels, repeatable := []string{vec.Kernel()}, true
	for _, t := range j.plan.tasks {
		kernels, repeatable = append(kernels, t.Kernel), repeatable && t.Threads == 1
	}
	return struct {
		Settings
		Version     string             `json:"version"`
		Kernel      string             `json:"kernel"`
		Repeatable  bool               `json:"repeatable"`
		CorpusHash  string             `json:"corpus_hash"`
		Fingerprint string             `json:"fingerprint"`
		LeftOut     []string           `json:"left_out,omitempty"`
		Shuffled    map[string]string  `json:"shuffled,omitempty"`
		Rules       tokenise.Rules     `json:"normalisation"`
		Folds       [][2]string        `json:"folds"`
		Phrases     []string           `json:"phrases,omitempty"`
		Tied        bool               `json:"only_targets_move,omitempty"`
		Models      []string           `json:"models,omitempty"`
		Encoder     *transformer.Facts `json:"encoder,omitempty"`
	}{
		j.Settings, version.String(), strings.Join(slices.Compact(slices.Sorted(slices.Values(kernels))), "+"), repeatable, store.Hash(j.documents), j.fingerprint,
		j.leftOut, j.shuffled, j.rules, j.rules.Folds(), j.phrases, j.tied, j.modelNames(), j.encoder,
	}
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
