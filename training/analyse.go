package training

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/disk"
	"lexshift/internal/invocation"
	"lexshift/internal/params"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/rule"
	"lexshift/internal/study/annotate/summary"
	"lexshift/store"
	"lexshift/training/internal/work"
)

// AnalyseOptions say what Analyse is to add to a stored run. Its zero value adds what the newest run lacks.
type AnalyseOptions struct {
	Run string // "" is the newest
	// Unit, unless empty, is the field whose values the test shuffles; sample.DocumentUnit stands for none. Rule alters the rule for changed.
	// If they differ from those of a run that has been tested, that run stays as it is, and the result is a copy under Name.
	Unit string
	Rule rule.Change
	Name string // "" makes one from the run's
	// Corpus, the Spec and Where say which texts an imported run's periods stand for.
	Corpus string
	period.Spec
	Where string

	Threads int // 0 is every core
	// MemoryIsLimit refuses an analysis that cannot fit in the file's Memory. Otherwise it takes what it must.
	MemoryIsLimit bool
	Command       invocation.Command
}

// AnalyseSettings returns the names of the settings that AnalyseOptions have.
func AnalyseSettings() []string {
	return []string{"unit", "name", "corpus", "split", "periods", "every", "by", "where", "threads"}
}

// Analysed says what Analyse did.
type Analysed struct {
	Run   string   // that has the result
	Added []string // in words; empty if the run lacked nothing
}

// Analyse adds to a stored run what it lacks, without training its vectors again. The results of the test are stored in one
// transaction, and the causes and onsets in a second. The file is closed or only read while it computes.
func Analyse(ctx context.Context, file store.File, asked AnalyseOptions) (Analysed, error) {
	whole := &progress.Whole{Reporter: file.Reporter()}
	defer whole.End()
	file.Report = whole
	var lacking lack
	var opened store.OpenRun
	defer func() { opened.Close() }()
	err := file.Use(ctx, store.Read, func(db *store.DB) (err error) {
		if lacking, err = findLack(ctx, db, asked, file); err != nil || !lacking.needsText {
			return err
		}
		opened, err = db.OpenRun(ctx, lacking.run, store.Reading{Unit: lacking.Unit, Texts: lacking.link})
		if err == nil && lacking.had.Foreign == nil {
			lacking.foreign, err = findForeign(ctx, db, &opened.Run, false, lacking.Threads, file.Reporter())
		}
		return err
	})
	if err != nil {
		return Analysed{}, err
	}
	if len(lacking.parts) > 0 {
		if err := file.CheckWritable(); err != nil {
			return Analysed{}, err
		}
	}
	if lacking.needsText {
		err = addTest(ctx, file, &opened, lacking, asked.Command, whole)
	} else {
		err = file.Checkpoint(ctx) // an earlier command may have left its result only in the log
	}
	if err != nil {
		return Analysed{}, err
	}
	removeAnalysisFolders(file, lacking.run)
	done := Analysed{Run: cmp.Or(lacking.copyAs, lacking.run), Added: lacking.parts}
	if len(done.Added) == 0 {
		return done, nil
	}
	return done, completeFindings(ctx, file, done.Run, lacking.Threads)
}

// addTest computes and stores what an opened run lacks, but for its causes and onsets. It closes the run's text.
func addTest(ctx context.Context, file store.File, opened *store.OpenRun, l lack, command invocation.Command, whole *progress.Whole) error {
	if l.link != nil {
		if err := checkLink(&opened.Run, l.Corpus); err != nil {
			return err
		}
	}
	if present := l.newParams(&opened.Run).ScoreVersion; l.had.ScoreVersion != present {
		file.Reporter().Note("The run %s has scores of version %d, and the new ones are of version %d, so they may differ for that reason too. "+
			"lexshift rank applies another rule to the stored scores.", l.run, l.had.ScoreVersion, present)
	}
	addition, err := supply(ctx, file, opened, l, whole)
	if err != nil {
		return err
	}
	addition.Commands = append(l.ingests, command)
	opened.Close()
	returnMemory()
	defer whole.Start(scoringStage, 0).End()
	return file.Use(ctx, store.Write, func(db *store.DB) error {
		return db.Transaction(ctx, func() error {
			if err := db.AddToRun(ctx, *opened, addition); err != nil || l.link == nil {
				return err
			}
			// Now that the run has a corpus, that corpus's judgments count in it.
			return summary.UpdateRun(ctx, db, cmp.Or(l.copyAs, l.run))
		})
	})
}

// analysisPrefix begins the name of each folder that keeps a pooled model for a run until that is stored.
func analysisPrefix(run string) string {
	return fmt.Sprintf("analyse-%08x-", crc32.ChecksumIEEE([]byte(run)))
}

// removeAnalysisFolders deletes what analyses of a run have kept.
func removeAnalysisFolders(file store.File, run string) {
	within := disk.WorkFolder(file.Path)
	entries, _ := os.ReadDir(within)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), analysisPrefix(run)) {
			work.Folder{Path: filepath.Join(within, entry.Name())}.Remove()
		}
	}
}

// supply computes what an opened run lacks. It begins the progress of the whole analysis.
func supply(
	ctx context.Context, file store.File, opened *store.OpenRun, l lack, report *progress.Whole,
) (addition store.Addition, err error) {
	seconds := progress.Stopwatch{}
	var pooled analysis.WordVectors
	var j job // which says what memory the analysis needs
	j.Settings = l.Settings
	j.run = opened.Run
	if opened.Pooled.Words == nil {
		j.plan.tasks = []work.Task{pooledTask(&opened.Run, l.Settings, &pooled)}
	}
	if err := j.checkMemory("leave it out"); err != nil {
		return addition, err
	}
	path := filepath.Join(disk.WorkFolder(file.Path), analysisPrefix(l.run)+opened.Fingerprint())
	j.work = work.Folder{Path: path, Access: disk.AccessOf(file.Path), Wait: file.Wait, Report: report, Warn: report}
	j.plan.stage = "Training the model of all periods"
	report.Begin(j.stepsLeft())
	if j.plan.tasks != nil {
		stop := seconds.Start("pooled")
		if err := j.work.Complete(ctx, j.plan.tasks, j.workOptions()); err != nil {
			return addition, err
		}
		stop()
		opened.Pooled = pooled
	}
	addition = store.Addition{Params: l.newParams(&opened.Run), Seconds: seconds, Rescore: l.rescore, CopyAs: l.copyAs}
	reprints := newReprintSearch(ctx, opened.Run, l.Settings)
	addition.TestResults, err = analyse(ctx, &opened.Run, j.forTest(), &addition.Params, reprints, l.test, seconds, report)
	addition.Foreign = l.foreign.passages
	if !l.rescore { // p stays, and so does the record of how it was found
		addition.Params.Shuffled = l.had.Shuffled
		addition.Params.ByDocument = l.had.ByDocument
		delete(addition.Warnings, testStep)
	}
	if l.keepShifts {
		addition.Measurements = nil
	}
	return addition, err
}

// newParams returns the run's params as the analysis changes them, but for what its test will record.
func (l lack) newParams(run *analysis.Run) params.Run {
	recorded := l.had
	if l.rescore {
		// Version 1 was how an import of uses asked to leave out their spread.
		recorded.NoSpread = recorded.Method == params.ImportMethod && run.Models != nil && recorded.LeavesOutSpread()
		recorded.ScoreVersion = recorded.PresentScoreVersion(run.Models != nil)
		recorded.NoTest = false
		recorded.Include("no_test")
		recorded.Unit, recorded.UnitFrom = l.Unit, l.UnitFrom
		recorded.Rule = l.Rule
		recorded.Analyses = nil // the causes and onsets followed from the old scores
	}
	recorded.Foreign = cmp.Or(recorded.Foreign, l.foreign.size)
	if len(l.foreign.passages) > 0 { // which the stored causes knew nothing of
		recorded.Analyses = slices.DeleteFunc(slices.Clone(recorded.Analyses), func(name string) bool { return name == params.Causes })
	}
	if l.copyAs != "" {
		recorded.AnalysedFrom = l.run
		recorded.Fingerprint = ""
	}
	if l.link != nil {
		recordLink(&recorded, run, l.Settings)
	}
	return recorded
}
