package training

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/contextual"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/input/vectorfile"
	"lexshift/internal/invocation"
	"lexshift/internal/params"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/vec"
	"lexshift/internal/version"
	"lexshift/store"
)

const (
	// alreadyAligned is a gain in the mean cosine between the periods that is not worth changing the vectors for,
	// as long as their lengths differ by less than the factor likeLengths.
	alreadyAligned, likeLengths = 0.002, 1.25
	// unaligned is a mean cosine below that of any two aligned periods.
	unaligned = 0.3
)

// ImportOptions say how to treat vectors that were trained elsewhere.
type ImportOptions struct {
	// NoAlign stores the words' vectors as they are.
	NoAlign bool
	// NoSpread leaves the spread of a word's uses out of its score, as suits a model that has read only the corpus.
	NoSpread bool
}

// Import aligns and scores vectors that were trained elsewhere, stores them as a run without a corpus, and returns its name.
// Of the settings it takes Name, Words, MinCount, Rule, Threads and Command.
func Import(ctx context.Context, file store.File, periods []vectorfile.Period, options ImportOptions, s Settings) (name string, err error) {
	s.Method = params.ImportMethod
	report := file.Reporter()
	warnings := &progress.Warnings{Reporter: report}
	run, err := importedRun(periods, s.Words, report)
	if err != nil {
		return "", err
	}
	recorded := importParams(periods, run.Rules, s)
	recorded.Folds = tokenise.Rules{Version: tokenise.Latest}.Folds(run.Text.Words) // the vectors may have been trained on prose
	tested := store.TestResults{Commands: []invocation.Command{s.Command}}
	if ofWords := periods[0].Places == nil; ofWords {
		if options.NoSpread {
			report.Note("--no-spread does nothing here, since these are vectors of words and not of uses.")
		}
		if *recorded.Aligned, err = alignImported(&run, options.NoAlign, report, warnings); err != nil {
			return "", err
		}
	} else {
		var unitOfUse []int
		if run, unitOfUse, err = asUses(run, periods, warnings); err != nil {
			return "", err
		}
		recorded.NoSpread = options.NoSpread
		recorded.ScoreVersion = recorded.PresentScoreVersion(true)
		recorded.Include("min_count")
		tested.Measurements = contextual.Score(&run, unitOfUse, contextual.Options{MinCount: s.MinCount, Test: true, NoSpread: options.NoSpread})
	}
	seconds := progress.Stopwatch{}
	measurements, err := measure(ctx, &run, make([]contextual.Context, len(run.Uses)), scaleOf(nil), s, seconds, warnings)
	if err != nil {
		return "", err
	}
	tested.Warnings = map[string][]string{trainStep: warnings.Lines()}
	stored := storedRun(&run, s.Name, recorded)
	stored.Test = tested
	stored.Seconds = seconds
	stored.Measurements = measurements
	err = file.Use(ctx, store.Create, func(db *store.DB) (err error) {
		defer report.Start(scoringStage, 0).End()
		name, err = storeRun(ctx, db, stored)
		return err
	})
	return name, err
}

// importParams returns what runs.params records of imported vectors before they are aligned.
func importParams(periods []vectorfile.Period, rules tokenise.Rules, s Settings) params.Run {
	recorded := params.Run{
		Settings:      params.Settings{Method: s.Method, Dim: periods[0].Dim, MinCount: s.MinCount, Rule: s.Rule},
		ScoreVersion:  params.ScoreVersion,
		Version:       version.String(),
		Kernel:        vec.Kernel(),
		Aligned:       new(false),
		Normalisation: rules,
	}
	recorded.OmitAllBut("method", "dim", "rule", "count_reprints")
	for _, p := range periods {
		recorded.Files = append(recorded.Files, p.Source)
	}
	recorded.Files = slices.Compact(recorded.Files)
	return recorded
}

// importedRun returns a run with a row of vectors for each entry of the files, whether that is a word or a use.
func importedRun(periods []vectorfile.Period, targets []string, report progress.Reporter) (run analysis.Run, err error) {
	run.Rules = tokenise.Rules{Tokenized: true, Version: tokenise.Latest}
	run.Targets = slices.Compact(slices.Sorted(slices.Values(targets)))
	ids := map[string]int32{}
	dim := periods[0].Dim
	var outlines []period.Period
	for _, given := range periods {
		if given.Dim != dim {
			return run, fmt.Errorf("%s has %d dimensions and %s has %d; train all periods with the same number", periods[0].Source, dim, given.Source, given.Dim)
		}
		if (given.Places == nil) != (periods[0].Places == nil) {
			return run, fmt.Errorf("of %s and %s, one has a vector per word and one a vector per use; give one kind", periods[0].Source, given.Source)
		}
		p := analysis.Period{Period: period.Period{Name: given.Name}, Vectors: vec.NewMatrix(len(given.Words), dim)}
		for row, word := range given.Words {
			if _, known := ids[word]; !known {
				ids[word] = int32(len(ids))
				run.Text.Words = append(run.Text.Words, word)
			}
			p.Rows = append(p.Rows, ids[word])
			copy(p.Vectors.Row(row), given.Vector(row))
		}
		run.Periods = append(run.Periods, p)
		outlines = append(outlines, p.Period)
		entry := "use"
		if given.Places == nil {
			entry = "word"
		}
		report.Note("Period %s: %s of %d dimensions.", p.Name, say.Count(len(p.Rows), entry), dim)
	}
	run.Pairs, err = period.Pairs(outlines)
	return run, err
}

// alignImported brings the run's periods into one space, and reports whether that changed their vectors.
// It leaves them as they are if aligning them gains nothing, as after an export.
func alignImported(run *analysis.Run, noAlign bool, report, warn progress.Reporter) (changed bool, err error) {
	before := agreement(run)
	if noAlign {
		if before < unaligned {
			warn.Note("Warning: a word's mean similarity to itself is only %.2f, so the periods seem not to share a space; leave out --no-align.", before)
		}
		return false, nil
	}
	aligned := *run
	lengths := make([]float64, len(run.Periods))
	aligned.Periods = slices.Clone(run.Periods)
	for i, p := range run.Periods {
		aligned.Periods[i].Vectors = p.Vectors.Clone()
		lengths[i] = math.Sqrt(float64(vec.Dot(p.Vectors.Values(), p.Vectors.Values())) / float64(len(p.Rows)))
	}
	if err := alignPeriods(aligned.Periods, len(run.Text.Words), false, "check that the files spell their words alike", warn); err != nil {
		return false, err
	}
	if after := agreement(&aligned); after-before >= alreadyAligned || slices.Max(lengths) > likeLengths*slices.Min(lengths) {
		report.Note("Aligned the periods: a word's mean similarity to itself went from %.2f to %.2f.", before, after)
		run.Periods = aligned.Periods
		return true, nil
	}
	report.Note("The periods lie in one space already, so the vectors are stored as they are.")
	return false, nil
}

// agreement is the mean cosine between a word's vectors in the periods that are compared.
func agreement(run *analysis.Run) float64 {
	var sum, words float64
	for _, pair := range run.Pairs {
		_, rowsA, rowsB := run.SharedWords(pair)
		a, b := run.Periods[pair.A].Vectors.Select(rowsA), run.Periods[pair.B].Vectors.Select(rowsB)
		a.NormaliseRows()
		b.NormaliseRows()
		for row := range a.Rows {
			sum += float64(vec.Dot(a.Row(row), b.Row(row)))
			words++
		}
	}
	return sum / max(words, 1)
}
