package training

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/appearance"
	"lexshift/internal/analysis/contexttest"
	"lexshift/internal/analysis/contextual"
	"lexshift/internal/analysis/reprint"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// The steps of run_warnings, which are also the names in runs.params of the analyses that a run has.
const (
	testStep     = "test"
	reprintsStep = "reprints"
	causesStep   = "causes"
	onsetsStep   = "onsets"
	// AppearancesStep is the test of the words that appear or vanish.
	AppearancesStep = "appearances"
)

// analyses names all that a tested run gets beside its test.
var analyses = []string{reprintsStep, causesStep, onsetsStep, AppearancesStep}

// reprintSearch returns the reprints of a run. It searches at its first call, for which any other waits.
type reprintSearch func() (analysis.Reprints, error)

// newReprintSearch needs only the run's text, so that the search can start on cores that the training leaves idle.
func newReprintSearch(ctx context.Context, run analysis.Run, s Settings) reprintSearch {
	return sync.OnceValues(func() (analysis.Reprints, error) {
		if s.NoTest && !s.method().ofUses() && run.Models == nil {
			return nil, nil
		}
		return reprint.Find(ctx, &run, s.Threads)
	})
}

// analyse returns what follows from a run's text, whether it has just been trained or was reopened: its reprints, its shifts
// and p if withTest is set, and the function that makes its findings. The run needs its pooled model.
// Under NoTest a run of words gets nothing, and a contextual run only its scores.
func analyse(ctx context.Context, run *analysis.Run, s Settings, reprints reprintSearch, withTest bool, seconds stopwatch, report progress.Reporter) (added store.Analysis, err error) {
	added = store.Analysis{Pooled: run.Pooled, Params: map[string]any{}, Warnings: map[string][]string{}, Seconds: seconds}
	if s.NoTest && run.Models == nil {
		return added, nil
	}
	stop := seconds.start(reprintsStep)
	if added.Reprints, err = reprints(); err != nil {
		return added, err
	}
	stop()
	added.Warnings[reprintsStep] = describeReprints(run, added.Reprints, s.CountReprints, report)
	if !s.NoTest {
		added.Params["analyses"] = analyses
		added.Find = func(ctx context.Context, db *store.DB, name string) (store.Findings, error) {
			return findings(ctx, db, name, s.Threads, report)
		}
	}
	if !withTest {
		return added, nil
	}
	defer seconds.start(testStep)()
	warnings := &progress.Warnings{Reporter: report}
	passedOver := added.Reprints
	if s.CountReprints {
		passedOver = nil
	}
	shuffled, byDefault := map[string]string{}, false
	added.Appearances = []appearance.Tested{}
	for _, design := range run.Designs(s.Unit, s.Unit != "" || s.UnitFrom != store.DefaultUnit, warnings) {
		part := *run
		part.Pairs = design.Pairs
		units := part.WithoutReprints(passedOver).Units(design)
		for name, kind := range units.Kinds {
			byDefault = byDefault || kind == s.Unit && s.UnitFrom == store.DefaultUnit
			if shuffled[name] != "" {
				kind = shuffled[name] + " or " + kind
			}
			shuffled[name] = kind
		}
		measurements, err := test(ctx, &part, s, units, passedOver, report)
		if err != nil {
			return added, err
		}
		added.Measurements = append(added.Measurements, measurements...)
		if !s.NoTest {
			candidates, err := appearance.Test(&part, units.All, s.MinCount)
			if err != nil {
				return added, err
			}
			added.Appearances = append(added.Appearances, candidates...)
		}
	}
	if byDefault {
		report.Note("The test keeps the texts of each %s together, so that one writer's habits cannot pass for change; --unit chooses another unit.", s.Unit)
	}
	added.Params["shuffled"], added.Warnings[testStep] = shuffled, warnings.Lines()
	return added, nil
}

// test returns the shifts and p of a run, in which some reprints do not count.
func test(ctx context.Context, run *analysis.Run, s Settings, units analysis.Units, reprints analysis.Reprints, report progress.Reporter) ([]analysis.Measurement, error) {
	if run.Models == nil {
		options := contexttest.Options{Window: s.Window, Formula: contexttest.Formula(s.ScoreVersion), Threads: s.Threads, Memory: s.Memory / 2}
		return contexttest.Measure(ctx, run, units.All, options, report)
	}
	unitOfUse, err := unitsOfUses(run, units, reprints)
	if err != nil {
		return nil, err
	}
	return contextual.Score(run, unitOfUse, s.contextualOptions()), nil
}

// ExcessAlone reports whether the score of a contextual run leaves out the spread of a word's uses. ELMo's does, since a model that
// has read only the corpus spreads a word's uses by how rare it is, and not by its senses.
func (s Settings) ExcessAlone() bool { return s.ScoreVersion == 1 || s.method().family == eLMo }

func (s Settings) contextualOptions() contextual.Options {
	return contextual.Options{MinCount: s.MinCount, Test: !s.NoTest, ExcessAlone: s.ExcessAlone()}
}

// describeReprints says how much of each period is reprints, where that is a hundredth or more. It returns what it said.
func describeReprints(run *analysis.Run, reprints analysis.Reprints, counted bool, report progress.Reporter) []string {
	const worthSaying = 0.01
	tokens := make([]int64, len(run.Documents))
	for r := range reprints.All() {
		tokens[r.Document] += int64(r.Tokens)
	}
	var shares []string
	for _, p := range run.Periods {
		var repeated int64
		for _, document := range p.Documents {
			repeated += tokens[document]
		}
		if share := float64(repeated) / float64(p.Tokens); share >= worthSaying {
			shares = append(shares, fmt.Sprintf("%.1f%% of %s", 100*share, p.Name))
		}
	}
	warnings := &progress.Warnings{Reporter: report}
	if shares != nil && counted {
		warnings.Note("Reprints are %s. Every copy counts in this run's test, so one text can pass for change; train with --count-reprints=false.", say.Some(shares))
	} else if shares != nil {
		warnings.Note("Reprints are %s. Each passage counts once in the test; the table reprints lists them.", say.Some(shares))
	}
	return warnings.Lines()
}

// unitsOfUses returns the unit that holds each use of a run. Of a word's uses in copies of one sentence, all but
// those of the first copy get contextual.NoUnit.
func unitsOfUses(run *analysis.Run, units analysis.Units, reprints analysis.Reprints) ([]int, error) {
	documents := map[int64]int{}
	for i, d := range run.Documents {
		documents[d.ID] = i
	}
	type passage struct {
		word     int32
		original analysis.Place
	}
	inDocument := map[int][]analysis.Reprint{}
	unitOfUse, counted := make([]int, len(run.Uses)), map[passage]analysis.Place{}
	for i, u := range run.Uses {
		document, found := documents[u.DocID]
		if !found {
			return nil, errors.New("some imported uses have no place in the run's documents, so they cannot be tested again; import them with doc_id and position")
		}
		place := analysis.Place{Document: document, Sentence: u.Position - 1}
		of := passage{u.Word, place}
		if _, unpacked := inDocument[document]; !unpacked {
			inDocument[document] = reprints.In(document)
		}
		if at, isReprint := slices.BinarySearchFunc(inDocument[document], place, analysis.Reprint.Compare); isReprint {
			of.original = inDocument[document][at].Original
		}
		if _, seen := counted[of]; !seen {
			counted[of] = place
		}
		if unitOfUse[i] = units.Of(document, place.Sentence); counted[of] != place {
			unitOfUse[i] = contextual.NoUnit
		}
	}
	return unitOfUse, nil
}
