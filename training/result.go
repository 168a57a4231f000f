package training

import (
	"context"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/contextual"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/params"
	"lexshift/internal/progress"
	"lexshift/internal/study/annotate/summary"
	"lexshift/internal/vec"
	"lexshift/internal/version"
	"lexshift/store"
	"lexshift/training/internal/neighbourhood"
	"lexshift/training/internal/work"
)

// trainAndStore takes a job from its tasks to a stored run, and returns its name.
func trainAndStore(ctx context.Context, file store.File, j *job) (name string, err error) {
	if err := j.announce(ctx); err != nil {
		return "", err
	}
	run, err := trainAndAnalyse(ctx, j)
	if err != nil {
		return "", err
	}
	j.release()
	err = file.Use(ctx, store.Write, func(db *store.DB) (err error) {
		// The same command may have run elsewhere meanwhile.
		if j.Name != "" {
			if name, err = db.RunWithFingerprint(ctx, j.fingerprint, j.Name, 0); name != "" || err != nil {
				return err
			}
		}
		defer j.report.Start("Scoring", 0).End()
		name, err = storeRun(ctx, db, run)
		return err
	})
	return name, err
}

// storeRun stores a run together with what the judgments of its corpus give it, and returns its name. It empties the run.
func storeRun(ctx context.Context, db *store.DB, run *store.Run) (name string, err error) {
	err = db.Transaction(ctx, func() error {
		if name, err = db.TakeRun(ctx, run); err != nil {
			return err
		}
		return summary.UpdateRun(ctx, db, name)
	})
	return name, err
}

// release lets go of the job's text and of what its tasks made. Of the tasks it keeps the number.
func (j *job) release() {
	j.run.Close()
	j.run, j.pooled, j.uses, j.reused, j.plan = analysis.Run{}, analysis.WordVectors{}, nil, nil, plan{tasks: make([]work.Task, len(j.plan.tasks))}
	returnMemory()
}

// trainAndAnalyse does the job's tasks, and returns the run as it is to be stored.
func trainAndAnalyse(ctx context.Context, j *job) (*store.Run, error) {
	stop := j.seconds.start("train")
	beside := j.Settings
	beside.Threads = max(j.Threads-1, 1) // the search starts while a thread still trains, and each of its own holds a table
	reprints, options := newReprintSearch(ctx, j.run, beside), j.workOptions()
	options.Idle = func() {
		go func() {
			returnMemory()    // of the task that has just ended
			_, _ = reprints() // analyse asks again, and gets any error
		}()
	}
	if err := j.work.Complete(ctx, j.plan.tasks, options); err != nil {
		return nil, err
	}
	result, err := j.plan.finish()
	if stop(); err != nil {
		return nil, err
	}
	run := j.run
	run.Periods, run.Models, run.Pooled, run.Uses = result.periods, result.models, j.pooled, usesOf(j.uses)
	measurements, err := measure(ctx, &run, contextsOf(j.uses), j.Settings, j.seconds, j.warn)
	if err != nil {
		return nil, err
	}
	added, err := analyse(ctx, &run, j.forTest(), reprints, true, j.seconds, j.report)
	if err != nil {
		return nil, err
	}
	added.Warnings[trainStep], added.Commands = j.warnings.Lines(), append(j.ingests, j.Command)
	added.Warnings[ingestStep] = j.ingestWarnings
	if j.unsegmented {
		added.Params["only_targets_ranked"] = true
	}
	stored := storedRun(&run, j.Settings, added)
	stored.Params, stored.Unused, stored.Measurements, stored.Losses = paramsOf(j, result), j.unused(), measurements, result.losses
	return &stored, nil
}

// The steps of run_warnings for what the ingests said of a run's texts, and for what its training or import said.
const (
	ingestStep = "ingest"
	trainStep  = "train"
)

// storedRun returns what SaveRun takes of a run, but for its params, measurements and losses.
func storedRun(run *analysis.Run, s Settings, added store.Analysis) store.Run {
	return store.Run{
		Name: s.Name, Corpus: s.Corpus, Method: s.Method, Rules: &run.Rules, SpellingVersion: run.Rules.Spelling.Version, Seconds: added.Seconds,
		Words: run.Text.Words, Documents: run.Documents, Periods: run.Periods, Pairs: run.Pairs, Targets: run.Targets, Uses: run.Uses, Models: run.Models,
		Analysis: added,
	}
}

// measure returns the metrics that follow from a run's vectors alone. It gives the models of a contextual run their senses.
func measure(ctx context.Context, run *analysis.Run, contexts []contextual.Context, s Settings, seconds stopwatch, warn progress.Reporter) (_ []analysis.Measurement, err error) {
	if run.Models == nil {
		defer seconds.start("neighbourhood")()
		return compareNeighbourhoods(ctx, run, s.Threads, warn)
	}
	defer seconds.start("compare")()
	for i, model := range run.Models {
		if run.Models[i], err = contextual.WithSenses(ctx, run, model, contexts, s.Threads); err != nil {
			return nil, err
		}
	}
	return contextual.Distances(ctx, run, s.MinCount, s.Threads, warn)
}

func compareNeighbourhoods(ctx context.Context, run *analysis.Run, threads int, report progress.Reporter) (measurements []analysis.Measurement, err error) {
	stage := report.Start("Comparing neighbours", int64(len(run.Pairs)))
	defer stage.End()
	for _, pair := range run.Pairs {
		words, rowsA, rowsB := run.SharedWords(pair)
		distances, err := neighbourhood.Change(ctx, run.Periods[pair.A].Vectors.Select(rowsA), run.Periods[pair.B].Vectors.Select(rowsB), threads)
		if err != nil {
			return nil, err
		}
		measurements = append(measurements, analysis.Measurement{Pair: pair, Metric: analysis.NeighbourhoodMetric, Words: words, Distance: distances})
		stage.Advance(1)
	}
	return measurements, nil
}

// params returns the value of runs.params: the settings, and what else decided the result.
func paramsOf(j *job, result trained) any {
	kernels, repeatable := []string{vec.Kernel()}, true
	for _, task := range j.plan.tasks {
		kernels, repeatable = append(kernels, task.Kernel), repeatable && (task.Threads == 1 || !j.Hogwild)
	}
	var models []string // empty for a run whose one model has no name
	for _, m := range result.models {
		if m.Name != "" {
			models = append(models, m.Name)
		}
	}
	return struct {
		Settings
		Version     string          `json:"version"`
		Kernel      string          `json:"kernel"`
		Repeatable  bool            `json:"repeatable"`
		CorpusHash  string          `json:"corpus_hash"`
		Fingerprint string          `json:"fingerprint"`
		LeftOut     []string        `json:"left_out,omitempty"`
		Rules       tokenise.Rules  `json:"normalisation"`
		Folds       [][2]string     `json:"folds"`
		Phrases     []string        `json:"phrases,omitempty"`
		Tied        bool            `json:"only_targets_move,omitempty"`
		Models      []string        `json:"models,omitempty"`
		Encoder     *params.Encoder `json:"encoder,omitempty"`
	}{
		j.Settings, version.String(), strings.Join(slices.Compact(slices.Sorted(slices.Values(kernels))), "+"), repeatable, store.Hash(j.run.Documents), j.fingerprint,
		j.leftOut, j.run.Rules, j.run.Rules.Folds(), j.run.Phrases, result.tied, models, result.encoder,
	}
}
