package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"lexshift/internal/invocation"
	"lexshift/internal/params"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// lack is what Analyse has to do for a run.
type lack struct {
	Settings // the run's, as they are to be
	run      string
	had      params.Run
	parts    []string // what is added, in words

	needsText  bool   // whether it lacks more than its causes and onsets
	test       bool   // whether the test is to be made, if only for its shifts
	rescore    bool   // whether its result replaces the scores
	keepShifts bool   // whether it is made only for the words that appear or vanish
	copyAs     string // the name of the copy that gets the result, if the run itself must keep what it has

	foreign foreignText // of a run that had not been searched for it

	// An imported run gets these texts, which these commands ingested.
	link    *store.LinkedTexts
	ingests []invocation.Command
}

// findLack compares what a run has with what was asked for.
func findLack(ctx context.Context, db *store.DB, asked AnalyseOptions, file store.File) (l lack, err error) {
	if l.run, err = db.FindRun(ctx, asked.Run); err != nil {
		return l, err
	}
	if l.had, err = db.Params(ctx, l.run); err != nil {
		return l, err
	}
	has, err := db.Contents(ctx, l.run)
	if err != nil {
		return l, err
	}
	if l.Settings, err = asked.applyTo(settingsIn(l.had), file); err != nil {
		return l, err
	}
	if err := l.findTexts(ctx, db, asked, file.Reporter()); err != nil {
		return l, err
	}
	if err := l.findTest(ctx, db, asked, has); err != nil {
		return l, err
	}
	if !l.had.Has(params.Appearances) && !has.Contextual && !l.test {
		l.test, l.keepShifts = true, true
	}
	l.needsText = l.test || l.link != nil || !l.had.Has(params.Reprints) || !l.had.Has(params.Appearances)
	l.parts = append(l.parts, lackingAnalyses(l.had)...)
	outdated, err := db.HasOutdatedCauses(ctx, l.run)
	if err != nil {
		return l, err
	}
	if outdated {
		l.parts = append(l.parts, "the evidence for changes of meaning")
	}
	return l.unlessCopied(ctx, db)
}

// lackingAnalyses names, in words, the analyses that a run does not have.
func lackingAnalyses(run params.Run) (parts []string) {
	for _, name := range params.AllAnalyses() {
		if !run.Has(name) {
			parts = append(parts, "the "+name)
		}
	}
	return parts
}

// findTexts gives an imported run the texts that its periods stand for. For any other run it refuses the flags that choose texts.
func (l *lack) findTexts(ctx context.Context, db *store.DB, asked AnalyseOptions, report progress.Reporter) (err error) {
	if l.had.Corpus != "" {
		if asked.choosesTexts() && !asked.gaveTextsTo(l.had) {
			return fmt.Errorf("the run %s has its texts, and --corpus, --where and the flags of periods are for an imported one; "+
				"for other periods, use lexshift train --like %[1]s", l.run)
		}
		return nil
	}
	if l.Settings, l.link, err = linkCorpus(ctx, db, l.run, l.Settings, report); err != nil {
		return err
	}
	l.parts = append(l.parts, "the texts of the corpus "+l.Corpus)
	l.ingests, err = db.Ingests(ctx, l.Corpus)
	return err
}

// choosesTexts reports whether the options say which texts a run's periods stand for.
func (a AnalyseOptions) choosesTexts() bool {
	return a.Corpus != "" || a.Spec != (period.Spec{}) || a.Where != ""
}

// gaveTextsTo reports whether an imported run has the very texts that the options choose, as it does when a command is repeated.
func (a AnalyseOptions) gaveTextsTo(run params.Run) bool {
	sameCorpus := a.Corpus == "" || a.Corpus == run.Corpus
	samePeriods := a.Spec == period.Spec{} || a.Spec == run.Spec
	return run.Method == params.ImportMethod && sameCorpus && samePeriods && a.Where == run.Where
}

// findTest decides whether the test is to be made, whether it replaces the scores, and whether a copy gets the result.
func (l *lack) findTest(ctx context.Context, db *store.DB, asked AnalyseOptions, has store.Contents) (err error) {
	untested := l.had.NoTest || l.had.Corpus == "" && !has.Contextual
	if untested && l.Unit == "" && l.UnitFrom != params.GivenUnit {
		if l.Settings, err = l.withUnit(ctx, db); err != nil {
			return err
		}
	}
	unitNamed := asked.Unit != "" && l.Unit != "" && (l.had.UnitFrom == params.DefaultUnit || fellBack(l.had))
	unitDiffers := unitNamed || !strings.EqualFold(l.Unit, l.had.Unit)
	switch {
	case untested:
		l.rescore = true
		l.copyAs = asked.Name
	case unitDiffers:
		l.rescore = true
		l.copyAs = cmp.Or(asked.Name, l.run+"-by-"+cmp.Or(strings.ToLower(l.Unit), sample.DocumentUnit))
	case l.Rule.String() != l.had.Rule.String():
		l.rescore = true
		l.copyAs = cmp.Or(asked.Name, l.run+"-rule")
	case asked.Name != "" && (asked.Name != l.run || l.had.AnalysedFrom == ""): // the newest run may be the copy that this command made
		return fmt.Errorf("--name is for the result of another --unit or rule, and the run %s has these; leave it out", l.run)
	case !has.Contextual && !has.Pooled:
		l.test = true
		l.parts = append(l.parts, "the model of all periods", "the shifts")
	case has.Contextual && !has.Shifts && l.had.Method != params.ImportMethod:
		l.test = true
		l.parts = append(l.parts, "the shifts")
	}
	if l.rescore {
		l.test = true
		l.parts = append(l.parts, "the test")
	}
	return nil
}

// fellBack reports whether an earlier lexshift shuffled documents in a run that was given another unit, as it did where the values were few.
func fellBack(run params.Run) bool {
	for _, kind := range run.Shuffled {
		if run.UnitFrom == "" && kind != run.Unit {
			return true
		}
	}
	return false
}

// applyTo returns a run's settings as the analysis changes them.
func (a AnalyseOptions) applyTo(s Settings, file store.File) (_ Settings, err error) {
	s.NoTest = false
	s.Name = a.Name
	s.Threads = cmp.Or(a.Threads, Defaults().Threads)
	s.Memory = cmp.Or(file.Memory, Defaults().Memory)
	s.MemoryIsLimit = a.MemoryIsLimit
	s.Unit = sample.UnitField(a.Unit, s.Unit)
	if a.Unit != "" {
		s.UnitFrom = params.GivenUnit
	}
	if s.Corpus == "" {
		s.Corpus, s.Spec, s.Where = a.Corpus, a.Spec, a.Where
	}
	s.Rule, err = a.Rule.Apply(s.Rule)
	return s, err
}

// unlessCopied checks the name of the copy. If the same command has made that copy already, it returns only what the copy lacks.
func (l lack) unlessCopied(ctx context.Context, db *store.DB) (lack, error) {
	if l.copyAs == "" {
		return l, nil
	}
	copied, err := readParams(ctx, db, "--name", l.copyAs)
	if errors.As(err, new(store.UnknownRun)) {
		return l, nil
	} else if err != nil {
		return l, err
	}
	if copied.AnalysedFrom == l.run && strings.EqualFold(copied.Unit, l.Unit) && copied.Rule.String() == l.Rule.String() {
		return lack{Settings: l.Settings, run: l.run, copyAs: l.copyAs, parts: lackingAnalyses(copied)}, nil
	}
	_, err = db.FreeRunName(ctx, l.copyAs, "")
	return l, err
}
