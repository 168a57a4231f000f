package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/disk"
	"lexshift/internal/period"
	"lexshift/internal/rule"
	"lexshift/internal/study/annotate/summary"
	"lexshift/store"
	"lexshift/training/internal/work"
)

// Analysis says what Analyse is to add to a stored run. Its zero value adds what the newest run lacks.
type Analysis struct {
	Run string // "" is the newest
	// Unit, unless empty, is the field whose values the test shuffles; DocumentUnit stands for none. Rule alters the rule for changed.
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
	Command       Command
}

// AnalysisSettings returns the names of the settings that an Analysis has.
func AnalysisSettings() []string {
	return []string{"unit", "name", "corpus", "split", "periods", "every", "by", "where", "threads"}
}

// DocumentUnit is the value of --unit that asks for documents where a run has another unit.
const DocumentUnit = store.DocumentUnit

// Analysed says what Analyse did.
type Analysed struct {
	Run   string   // that has the result
	Added []string // in words; empty if the run lacked nothing
}

// Analyse adds to a stored run what it lacks, in one transaction and without training its vectors again.
// The file is closed while it computes.
func Analyse(ctx context.Context, file store.File, asked Analysis) (Analysed, error) {
	var lacking lack
	var opened store.OpenRun
	defer func() { opened.Close() }()
	if err := file.Use(ctx, store.Read, func(db *store.DB) (err error) {
		if lacking, err = findLack(ctx, db, asked, file); err != nil || len(lacking.parts) == 0 {
			return err
		}
		opened, err = db.OpenRun(ctx, lacking.run, store.Reading{Unit: lacking.Unit, Texts: lacking.link})
		return err
	}); err != nil {
		return Analysed{Run: lacking.run}, err
	}
	if len(lacking.parts) == 0 {
		if err := file.Checkpoint(ctx); err != nil {
			return Analysed{}, err
		}
		removeAnalysisFolders(file, lacking.run) // left by a command that was killed just after it stored its result
		return Analysed{Run: cmp.Or(lacking.copyAs, lacking.run)}, nil
	}
	if lacking.link != nil {
		if err := checkLink(&opened.Run, lacking.Corpus); err != nil {
			return Analysed{}, err
		}
	}
	if err := file.CheckWritable(); err != nil {
		return Analysed{}, err
	}
	addition, err := supply(ctx, file, &opened, lacking)
	if err != nil {
		return Analysed{}, err
	}
	addition.Commands = append(lacking.ingests, asked.Command)
	opened.Close()
	returnMemory()
	err = file.Use(ctx, store.Write, func(db *store.DB) error {
		return db.Transaction(ctx, func() error {
			if err := db.AddAnalysis(ctx, opened, addition); err != nil || lacking.link == nil {
				return err
			}
			// Now that the run has a corpus, that corpus's judgments count in it.
			return summary.UpdateRun(ctx, db, cmp.Or(lacking.copyAs, lacking.run))
		})
	})
	if err != nil {
		return Analysed{}, err
	}
	removeAnalysisFolders(file, lacking.run)
	return Analysed{Run: cmp.Or(lacking.copyAs, lacking.run), Added: lacking.parts}, nil
}

// analysisPrefix begins the name of each folder that keeps a pooled model for a run until that is stored.
func analysisPrefix(run string) string {
	return fmt.Sprintf("analyse-%08x-", crc32.ChecksumIEEE([]byte(run)))
}

// removeAnalysisFolders deletes what analyses of a run have kept.
func removeAnalysisFolders(file store.File, run string) {
	within := WorkFolder(file.Path)
	entries, _ := os.ReadDir(within)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), analysisPrefix(run)) {
			work.Folder{Path: filepath.Join(within, entry.Name())}.Remove()
		}
	}
}

// lack is what Analyse has to do for a run.
type lack struct {
	Settings   // the run's, as they are to be
	run        string
	parts      []string // what is added, in words
	test       bool     // whether the test is to be made, if only for its shifts
	rescore    bool     // whether its result replaces the scores
	keepShifts bool     // whether it is made only for the words that appear or vanish
	copyAs     string   // the name of the copy that gets the result, if the run itself must keep what it has
	// An imported run gets these texts, which these commands ingested.
	link    *store.LinkedTexts
	ingests []Command
}

// findLack compares what a run has with what was asked for.
func findLack(ctx context.Context, db *store.DB, asked Analysis, file store.File) (l lack, err error) {
	if l.run, err = db.FindRun(ctx, asked.Run); err != nil {
		return l, err
	}
	had, err := readSettings(ctx, db, "--run", l.run)
	if err != nil {
		return l, err
	}
	has, err := db.Contents(ctx, l.run)
	if err != nil {
		return l, err
	}
	if l.Settings, err = asked.applyTo(had.Settings, file); err != nil {
		return l, err
	}
	if had.Corpus == "" {
		if l.Settings, l.link, err = linkCorpus(ctx, db, l.run, l.Settings, file.Reporter()); err != nil {
			return l, err
		}
		if l.ingests, err = db.Ingests(ctx, l.Corpus); err != nil {
			return l, err
		}
		l.parts = append(l.parts, "the texts of the corpus "+l.Corpus)
	} else if asked.Corpus != "" || asked.Spec != (period.Spec{}) || asked.Where != "" {
		return l, fmt.Errorf("the run %s has its texts, and --corpus, --where and the flags of periods are for an imported one; for other periods, use lexshift train --like %[1]s", l.run)
	}
	untested := had.NoTest || had.Corpus == "" && !has.Uses
	if untested && l.Unit == "" && l.UnitFrom != store.GivenUnit {
		if l.Settings, err = l.withUnit(ctx, db); err != nil {
			return l, err
		}
	}
	unitNamed := asked.Unit != "" && l.Unit != "" && (had.UnitFrom == store.DefaultUnit || had.fellBack())
	switch differs := !strings.EqualFold(l.Unit, had.Unit) || unitNamed || l.Rule.String() != had.Rule.String(); {
	case untested:
		l.parts, l.test, l.rescore, l.copyAs = append(l.parts, "the test"), true, true, asked.Name
	case differs:
		l.parts, l.test, l.rescore = append(l.parts, "the test"), true, true
		l.copyAs = cmp.Or(asked.Name, copyName(l.run, l.Settings, had.Settings, unitNamed))
	case asked.Name != "":
		return l, fmt.Errorf("--name is for the result of another --unit or rule, and the run %s has these; leave it out", l.run)
	case !has.Uses && !has.Pooled:
		l.parts, l.test = append(l.parts, "the model of all periods", "the shifts"), true
	case has.Uses && !has.Shifts && had.Method != importMethod:
		l.parts, l.test = append(l.parts, "the shifts"), true
	}
	for _, name := range analyses {
		if !slices.Contains(had.Analyses, name) {
			l.parts = append(l.parts, "the "+name)
			if name == AppearancesStep && !has.Uses && !l.test {
				l.test, l.keepShifts = true, true
			}
		}
	}
	return l.unlessCopied(ctx, db)
}

// applyTo returns a run's settings as the analysis changes them.
func (a Analysis) applyTo(s Settings, file store.File) (_ Settings, err error) {
	s.NoTest, s.Name, s.Threads, s.Memory = false, a.Name, cmp.Or(a.Threads, Defaults().Threads), cmp.Or(file.Memory, Defaults().Memory)
	s.Unit, s.MemoryIsLimit = store.UnitField(a.Unit, s.Unit), a.MemoryIsLimit
	if a.Unit != "" {
		s.UnitFrom = store.GivenUnit
	}
	if s.Corpus == "" {
		s.Corpus, s.Spec, s.Where = a.Corpus, a.Spec, a.Where
	}
	s.Rule, err = a.Rule.Apply(s.Rule)
	return s, err
}

// copyName names the copy of a run after what sets it apart.
func copyName(run string, now, before Settings, unitNamed bool) string {
	if unitNamed || !strings.EqualFold(now.Unit, before.Unit) {
		return run + "-by-" + cmp.Or(strings.ToLower(now.Unit), DocumentUnit)
	}
	return run + "-rule"
}

// unlessCopied checks the name of the copy. It returns nothing to do if the same command has made that copy already.
func (l lack) unlessCopied(ctx context.Context, db *store.DB) (lack, error) {
	if l.copyAs == "" {
		return l, nil
	}
	copied, err := readSettings(ctx, db, "--name", l.copyAs)
	if errors.As(err, new(store.UnknownRun)) {
		return l, nil
	} else if err != nil {
		return l, err
	}
	if copied.AnalysedFrom == l.run && strings.EqualFold(copied.Unit, l.Unit) && copied.Rule.String() == l.Rule.String() {
		return lack{run: l.run, copyAs: l.copyAs}, nil
	}
	_, err = db.FreeRunName(ctx, l.copyAs, "")
	return l, err
}

// supply computes what an opened run lacks.
func supply(ctx context.Context, file store.File, opened *store.OpenRun, l lack) (addition store.Addition, err error) {
	report, seconds := file.Reporter(), stopwatch{}
	path := filepath.Join(WorkFolder(file.Path), analysisPrefix(l.run)+opened.Fingerprint())
	folder := work.Folder{Path: path, Access: disk.AccessOf(file.Path), Wait: file.Wait, Report: report, Warn: report}
	var pooled analysis.WordVectors
	var j job // which says what memory the analysis needs
	if j.Settings, j.run = l.Settings, opened.Run; opened.Pooled.Words == nil {
		j.plan.tasks = []work.Task{pooledTask(&opened.Run, l.Settings, &pooled)}
	}
	if err := j.checkMemory("leave it out"); err != nil {
		return addition, err
	}
	if j.plan.tasks != nil {
		stop := seconds.start("pooled")
		err := folder.Complete(ctx, j.plan.tasks, work.Options{Stage: "Training the model of all periods", Threads: l.Threads, Hogwild: l.Hogwild, Shards: l.shards()})
		if stop(); err != nil {
			return addition, err
		}
		opened.Pooled = pooled
	}
	addition = store.Addition{Rescore: l.rescore, CopyAs: l.copyAs}
	if addition.Analysis, err = analyse(ctx, &opened.Run, j.forTest(), newReprintSearch(ctx, opened.Run, l.Settings), l.test, seconds, report); err != nil {
		return addition, err
	}
	if l.rescore {
		maps.Copy(addition.Params, map[string]any{"no_test": false, "unit": orNil(l.Unit), "unit_from": orNil(l.UnitFrom), "rule": l.Rule})
	} else { // p stays, and so does the record of how it was found
		delete(addition.Params, "shuffled")
		delete(addition.Warnings, testStep)
	}
	if l.keepShifts {
		addition.Measurements = nil
	}
	if l.copyAs != "" {
		maps.Copy(addition.Params, map[string]any{"analysed_from": l.run, "fingerprint": nil})
	}
	if l.link != nil {
		maps.Copy(addition.Params, linkParams(&opened.Run, l.Settings))
	}
	return addition, nil
}

// orNil returns nil for the empty text, which takes its key out of runs.params.
func orNil(text string) any {
	if text == "" {
		return nil
	}
	return text
}
