package training

import (
	"context"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/contextual"
	"lexshift/internal/analysis/senses"
	"lexshift/internal/params"
	"lexshift/internal/progress"
	"lexshift/internal/study/annotate/summary"
	"lexshift/internal/vec"
	"lexshift/internal/version"
	"lexshift/store"
	"lexshift/training/internal/neighbourhood"
	"lexshift/training/internal/work"
)

// The names under which two stages of a run report their progress.
const (
	neighboursStage = "Comparing neighbours"
	scoringStage    = "Scoring"
)

// trainAndStore takes a job from its tasks to a stored run, and returns its name.
func trainAndStore(ctx context.Context, file store.File, j *job) (name string, err error) {
	if err := j.announce(ctx); err != nil {
		return "", err
	}
	if err := j.fetch(ctx); err != nil {
		return "", err
	}
	j.whole.Begin(j.stepsLeft())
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
		defer j.report.Start(scoringStage, 0).End()
		name, err = storeRun(ctx, db, run)
		return err
	})
	return name, err
}

// storeRun stores a run together with what the judgments of its corpus give it, and returns its name. It empties the run.
func storeRun(ctx context.Context, db *store.DB, run *store.Run) (name string, err error) {
	err = db.Transaction(ctx, func() error {
		if name, err = db.SaveRun(ctx, run); err != nil {
			return err
		}
		return summary.UpdateRun(ctx, db, name)
	})
	return name, err
}

// release lets go of the job's text and of what its tasks made. Of the tasks it keeps the number.
func (j *job) release() {
	j.run.Close()
	j.run = analysis.Run{}
	j.pooled = analysis.WordVectors{}
	j.uses, j.reused = nil, nil
	j.plan = plan{tasks: make([]work.Task, len(j.plan.tasks))}
	returnMemory()
}

// trainAndAnalyse does the job's tasks, and returns the run as it is to be stored.
func trainAndAnalyse(ctx context.Context, j *job) (*store.Run, error) {
	stop := j.seconds.Start("train")
	beside := j.Settings
	beside.Threads = max(j.Threads-1, 1) // the search starts while a thread still trains, and each of its own holds a table
	reprints := newReprintSearch(ctx, j.run, beside)
	options := j.workOptions()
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
	stop()
	if err != nil {
		return nil, err
	}
	run := j.run
	run.Periods = result.periods
	run.Models = result.models
	run.Pooled = j.pooled
	run.Uses = usesOf(j.uses)
	measurements, err := measure(ctx, &run, contextsOf(j.uses), scaleOf(result.encoder), j.Settings, j.seconds, j.warn)
	if err != nil {
		return nil, err
	}
	recorded := paramsOf(j, result)
	tested, err := analyse(ctx, &run, j.forTest(), &recorded, reprints, true, j.seconds, j.report)
	if err != nil {
		return nil, err
	}
	tested.Foreign = j.foreign.passages
	tested.Warnings[ingestStep] = j.ingestWarnings
	tested.Warnings[trainStep] = j.warnings.Lines()
	tested.Commands = append(j.ingests, j.Command)
	stored := storedRun(&run, j.Name, recorded)
	stored.Test = tested
	stored.Seconds = j.seconds
	stored.Measurements = measurements
	stored.Losses = result.losses
	return stored, nil
}

// The steps of run_warnings for what the ingests said of a run's texts, for what its training or import said, and for its test.
const (
	ingestStep = "ingest"
	trainStep  = "train"
	testStep   = "test"
)

// storedRun returns the words, documents and vectors of a run as SaveRun takes them.
func storedRun(run *analysis.Run, name string, recorded params.Run) *store.Run {
	return &store.Run{
		Name: name, Params: recorded, Words: run.Text.Words, Documents: run.Documents, Periods: run.Periods, Pairs: run.Pairs,
		Targets: run.Targets, Forms: run.Forms, Uses: run.Uses, Models: run.Models,
	}
}

// measure returns the metrics that follow from a run's vectors alone. It gives the models of a contextual run their senses.
func measure(
	ctx context.Context, run *analysis.Run, contexts []contextual.Context, scale senses.Scale, s Settings,
	seconds progress.Stopwatch, warn progress.Reporter,
) (_ []analysis.Measurement, err error) {
	if run.Models == nil {
		defer seconds.Start("neighbourhood")()
		return compareNeighbourhoods(ctx, run, s.Threads, warn)
	}
	defer seconds.Start("compare")()
	for i, model := range run.Models {
		if run.Models[i], err = contextual.WithSenses(ctx, run, model, scale, contexts, s.Threads); err != nil {
			return nil, err
		}
	}
	return contextual.Distances(ctx, run, s.MinCount, s.Threads, warn)
}

// scaleOf returns how far apart two senses lie under an encoder, which is nil for any other model.
func scaleOf(encoder *params.Encoder) senses.Scale {
	if encoder != nil && encoder.Adapter != "" {
		return senses.SmallWordScale()
	}
	return senses.RelativeScale()
}

func compareNeighbourhoods(ctx context.Context, run *analysis.Run, threads int, report progress.Reporter) (measurements []analysis.Measurement, err error) {
	stage := report.Start(neighboursStage, int64(len(run.Pairs)))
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

// paramsOf returns what runs.params records of a trained job: its settings, and what else decided the result.
func paramsOf(j *job, result trained) params.Run {
	kernels := []string{vec.Kernel()}
	repeatable := true
	for _, task := range j.plan.tasks {
		kernels = append(kernels, task.Kernel)
		if j.Hogwild && task.Threads != 1 {
			repeatable = false
		}
	}
	slices.Sort(kernels)
	var models []string // empty for a run whose one model has no name
	for _, m := range result.models {
		if m.Name != "" {
			models = append(models, m.Name)
		}
	}
	recorded := params.Run{
		Settings:          j.Settings.Settings,
		Omitted:           j.unused(),
		Corpus:            j.Corpus,
		Version:           version.String(),
		Kernel:            strings.Join(slices.Compact(kernels), "+"),
		Repeatable:        &repeatable,
		CorpusHash:        store.Hash(j.run.Documents),
		Fingerprint:       j.fingerprint,
		LeftOut:           j.leftOut,
		Normalisation:     j.run.Rules,
		Folds:             j.run.Rules.Folds(j.run.Text.Words),
		Phrases:           j.run.Phrases,
		Joined:            j.joined,
		Foreign:           j.foreign.size,
		OnlyTargetsMove:   result.tied,
		OnlyTargetsRanked: j.unsegmented,
		Models:            models,
		Encoder:           result.encoder,
	}
	recorded.ScoreVersion = recorded.PresentScoreVersion(j.method().ofUses())
	return recorded
}
