// Package training makes a run: it slices a corpus into periods, trains independent tasks, analyses the result and stores it.
package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/progress"
	"lexshift/internal/study/findings"
	"lexshift/store"
	"lexshift/training/internal/static"
	"lexshift/training/internal/work"
)

// Run trains and stores a run and returns its name. The file is closed while it trains. A run that fails in training stores
// nothing, but keeps its finished tasks in its work folder, and a call with the same settings goes on from them.
// Its causes and onsets are stored in a second transaction. If that fails, the same call or Analyse adds them.
func Run(ctx context.Context, file store.File, settings Settings) (name string, err error) {
	batch := Batch{File: file}
	if name, err = batch.Run(ctx, settings); err == nil {
		batch.End()
	}
	return name, err
}

// Batch is the runs of one command. Until it has ended, the same command can be repeated, and stores no run twice.
// Runs that need the same pooled model share one training of it.
type Batch struct {
	File store.File
	// Stored, unless nil, is told of each new run.
	Stored func(name string)
	// keepTexts has each run's text left in its work folder, where doTask and commit find it. Set it for Divide.
	keepTexts bool

	folders []work.Folder
	texts   map[string]work.Folder // by the fingerprint of a text, the first folder that was given it
	// pooled names, by the fingerprint of a pooled model, the run that has it; or "" for one that Divide has given out.
	pooled map[string]string
}

// End forgets the stored runs.
func (b *Batch) End() {
	for _, folder := range b.folders {
		folder.Remove()
	}
}

// Run is the function Run, for one of the batch.
func (b *Batch) Run(ctx context.Context, settings Settings) (string, error) {
	j, err := b.open(ctx, settings, nil)
	if err != nil {
		return "", err
	}
	defer j.run.Close()
	return b.complete(ctx, j)
}

// job is a prepared run with its tasks.
type job struct {
	prepared
	plan    plan
	pooled  analysis.WordVectors // from an earlier run of the batch, or else what the plan's last task sets
	seconds progress.Stopwatch
	whole   *progress.Whole // through which all its stages report
}

// open is openAnySize, but refuses a run that does not fit its limit of memory.
func (b *Batch) open(ctx context.Context, settings Settings, since *int) (*job, error) {
	j, err := b.openAnySize(ctx, settings, since)
	if err != nil || j.stored != "" {
		return j, err
	}
	if err := j.checkTrainingMemory(); err != nil {
		j.run.Close()
		return nil, err
	}
	return j, nil
}

// openAnySize prepares a run and plans its tasks, unless it is stored. The caller closes the job's run.
func (b *Batch) openAnySize(ctx context.Context, settings Settings, since *int) (_ *job, err error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	if err := b.File.CheckWritable(); err != nil {
		return nil, err
	}
	j := &job{seconds: progress.Stopwatch{}, whole: &progress.Whole{Reporter: b.File.Reporter()}}
	defer func() {
		if err != nil {
			j.run.Close()
		}
	}()
	stop := j.seconds.Start("load")
	defer j.whole.Start("Loading the text", 0).End()
	err = b.File.Use(ctx, store.Read, func(db *store.DB) (err error) {
		if j.prepared, err = b.prepare(ctx, db, settings, since, j.whole); err == nil && j.stored == "" && j.needsPooled() {
			j.pooled, err = db.Pooled(ctx, b.pooled[j.pooledKey], j.run.Text.Words)
		}
		return err
	})
	stop()
	if err != nil {
		return j, err
	}
	if j.stored != "" {
		return j, b.File.Checkpoint(ctx)
	}
	return j, b.planTasks(j)
}

// Check returns the error with which a run would be refused before it trains, on the open database of a file. It reports and stores nothing.
func Check(ctx context.Context, file store.File, db *store.DB, settings Settings) (err error) {
	if err := settings.Validate(); err != nil {
		return err
	}
	file.Report = progress.Silent{}
	b := &Batch{File: file}
	j := &job{seconds: progress.Stopwatch{}}
	defer func() { j.run.Close() }()
	if j.prepared, err = b.prepare(ctx, db, settings, nil, file.Report); err != nil || j.stored != "" {
		return err
	}
	if err := b.planTasks(j); err != nil {
		return err
	}
	return j.checkTrainingMemory()
}

// planTasks counts the words of a prepared job and plans its tasks. It refuses one that cannot be trained.
func (b *Batch) planTasks(j *job) (err error) {
	defer j.seconds.Start("count")()
	if err := j.run.CountWords(); err != nil {
		return err
	}
	if j.unsegmented, err = checkSegmented(&j.run, j.marked, j.warn); err != nil {
		return err
	}
	if err := describePeriods(&j.run, j.Settings, j.report); err != nil {
		return err
	}
	describePhrases(&j.run, j.report, j.warn)
	if j.plan, err = j.method().plan(&j.input); err != nil {
		return err
	}
	if j.pooled.Words != nil {
		j.report.Note("The model of all periods is that of the run %s.", b.pooled[j.pooledKey])
	} else if j.needsPooled() {
		j.plan.tasks = append(j.plan.tasks, pooledTask(&j.run, j.Settings, &j.pooled))
	}
	j.spare = j.spareMemory()
	return nil
}

// fetch downloads what the job's unfinished tasks need.
func (j *job) fetch(ctx context.Context) error {
	if j.plan.fetch == nil || !slices.Contains(j.work.Unfinished(len(j.plan.tasks)), 0) {
		return nil
	}
	return j.plan.fetch(ctx)
}

// needsPooled reports whether a run gets a pooled model, on which its causes rest, and for a run of words its test too.
func (s Settings) needsPooled() bool { return !s.NoTest }

// trainsPooled reports whether the job's last task is the pooled model.
func (j *job) trainsPooled() bool { return j.stored == "" && j.needsPooled() && j.pooled.Words == nil }

// havePooled notes that a run of the batch has a job's pooled model, or for the empty name, will have it.
func (b *Batch) havePooled(j *job, run string) {
	if b.pooled == nil {
		b.pooled = map[string]string{}
	}
	if j.needsPooled() && b.pooled[j.pooledKey] == "" {
		b.pooled[j.pooledKey] = run
	}
}

func (j *job) workOptions() work.Options {
	return work.Options{
		Stage: cmp.Or(j.plan.stage, "Training"), Threads: j.Threads, Hogwild: j.Hogwild, Shards: j.shards(), MostAtOnce: j.mostAtOnce(),
	}
}

// complete does the tasks that are left, stores the run, and then adds its findings.
func (b *Batch) complete(ctx context.Context, j *job) (name string, err error) {
	defer j.whole.End()
	file := b.File
	file.Report = j.whole
	name = j.stored
	switch {
	case j.lacksFindings:
		j.report.Note("The run %s is stored already, and now gets its causes and onsets.", name)
	case name != "":
		j.report.Note("The run %s has these texts and settings already.", name)
	default:
		if name, err = trainAndStore(ctx, file, j); err != nil {
			return "", j.afterFailure(err)
		}
		j.work.Clear()
	}
	if !j.NoTest {
		if err := completeFindings(ctx, file, name, j.Threads); err != nil {
			return "", err
		}
	}
	if j.stored == "" && b.Stored != nil {
		b.Stored(name)
	}
	b.havePooled(j, name)
	b.folders = append(b.folders, j.work)
	return name, nil
}

// completeFindings adds the causes and onsets to a stored run. If that fails, it says that the run itself is safe.
func completeFindings(ctx context.Context, file store.File, run string, threads int) error {
	err := findings.Complete(ctx, file, run, threads)
	if err != nil && !errors.As(err, new(store.UnknownRun)) && !errors.Is(err, store.ErrNoRuns) {
		file.Reporter().Note("The run %s is stored, but without its causes and onsets. lexshift analyse DB --run %[1]s adds them.", run)
	}
	return err
}

// afterFailure says which tasks are kept, or removes them if the same command could not go on from them. It returns the error to report.
func (j *job) afterFailure(err error) error {
	tasks := len(j.plan.tasks)
	switch kept := tasks - len(j.work.Unfinished(tasks)); {
	case errors.Is(err, static.ErrDiverged):
		j.work.Remove()
		return DivergedError{Rate: j.Rate, cause: err}
	case errors.Is(err, store.ErrCorpusChanged):
		j.work.Remove()
	case kept > 0:
		j.report.Note("%d of %d tasks are finished and kept in %s. The same command goes on from them.", kept, tasks, j.work.Path)
	}
	return err
}

// DivergedError says that a model's weights grew without bound, because its learning rate was too high.
type DivergedError struct {
	Rate  float64
	cause error
}

func (e DivergedError) Error() string {
	return fmt.Sprintf("%v, and the run is not stored; use a lower --rate than %v", e.cause, e.Rate)
}
