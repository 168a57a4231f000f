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
	"lexshift/internal/params"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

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

// analyse returns what follows from a run's whole text, whether it has just been trained or was reopened: its reprints, and its
// shifts and p if withTest is set. It notes in recorded what it has done. The run needs its pooled model.
// Under NoTest a run of words gets nothing, and a contextual run only its scores.
func analyse(
	ctx context.Context, run *analysis.Run, s Settings, recorded *params.Run, reprints reprintSearch, withTest bool,
	seconds progress.Stopwatch, report progress.Reporter,
) (results store.TestResults, err error) {
	results = store.TestResults{Pooled: run.Pooled, Warnings: map[string][]string{}}
	if s.NoTest && run.Models == nil {
		return results, nil
	}
	stop := seconds.Start(params.Reprints)
	if results.Reprints, err = reprints(); err != nil {
		return results, err
	}
	stop()
	results.Warnings[params.Reprints] = describeReprints(run, results.Reprints, s.CountReprints, report)
	if !s.NoTest {
		recorded.AddAnalyses(params.Reprints, params.Appearances)
	}
	if withTest {
		defer seconds.Start(testStep)()
		err = testDesigns(ctx, run, s, recorded, &results, report)
	}
	return results, err
}

// testDesigns adds to the results the shifts, p and appearances of every pair of a run, and records the units that it shuffled.
func testDesigns(ctx context.Context, run *analysis.Run, s Settings, recorded *params.Run, results *store.TestResults, report progress.Reporter) error {
	warnings := &progress.Warnings{Reporter: report}
	passedOver := results.Reprints
	if s.CountReprints {
		passedOver = nil
	}
	recorded.Shuffled = map[string]string{}
	recorded.ByDocument = nil
	results.Appearances = []appearance.Tested{}
	keptValues := false
	for _, design := range run.Designs(s.Unit, s.MayCut(), warnings) {
		part := *run
		part.Pairs = design.Pairs
		units := part.WithoutReprints(passedOver).Units(design)
		if design.ByValue() {
			keptValues = true
		} else if s.Unit != "" {
			for _, pair := range design.Pairs {
				recorded.ByDocument = append(recorded.ByDocument, [2]string{run.Periods[pair.A].Name, run.Periods[pair.B].Name})
			}
		}
		for name, kind := range units.Kinds {
			if earlier := recorded.Shuffled[name]; earlier != "" {
				kind = earlier + " or " + kind
			}
			recorded.Shuffled[name] = kind
		}
		measurements, err := test(ctx, &part, s, recorded, units, passedOver, report)
		if err != nil {
			return err
		}
		results.Measurements = append(results.Measurements, measurements...)
		if !s.NoTest {
			candidates, err := appearance.Test(&part, units.All, s.MinCount)
			if err != nil {
				return err
			}
			results.Appearances = append(results.Appearances, candidates...)
		}
	}
	if keptValues && s.UnitFrom == params.DefaultUnit {
		report.Note("The test keeps the texts of each %s together, so that one writer's habits cannot pass for change; "+
			"--unit chooses another unit.", s.Unit)
	}
	results.Warnings[testStep] = warnings.Lines()
	return nil
}

// test returns the shifts and p of a run, in which some reprints do not count. recorded is for the score of a contextual run.
func test(
	ctx context.Context, run *analysis.Run, s Settings, recorded *params.Run, units analysis.Units, reprints analysis.Reprints, report progress.Reporter,
) ([]analysis.Measurement, error) {
	if run.Models == nil {
		options := contexttest.Options{Window: s.Window, Threads: s.Threads, Memory: s.Memory / 2}
		return contexttest.Measure(ctx, run, units.All, options, report)
	}
	unitOfUse, err := unitsOfUses(run, units, reprints)
	if err != nil {
		return nil, err
	}
	options := contextual.Options{
		MinCount: s.MinCount, Test: !s.NoTest, NoSpread: recorded.LeavesOutSpread(), UsualDistance: recorded.UsualDistance(),
	}
	return contextual.Score(run, unitOfUse, options), nil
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
		warnings.Note("Reprints are %s. Every copy counts in this run's test, so one text can pass for change; "+
			"train with --count-reprints=false.", say.Some(shares))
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
	unitOfUse := make([]int, len(run.Uses))
	counted := map[passage]analysis.Place{} // the copy of each passage that counts
	for i, u := range run.Uses {
		document, found := documents[u.DocID]
		if !found {
			return nil, errors.New("some imported uses have no place in the run's documents, so they cannot be tested again; " +
				"import them with doc_id and position")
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
		unitOfUse[i] = units.Of(document, place.Sentence)
		if counted[of] != place {
			unitOfUse[i] = contextual.NoUnit
		}
	}
	return unitOfUse, nil
}
