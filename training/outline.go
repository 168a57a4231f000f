package training

import (
	"context"
	"fmt"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/units"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// Outline is how a run would divide its corpus. It is known without reading a text.
type Outline struct {
	// Documents are all that the run selects, whether they fall in a period or not. A period has indices into them.
	Documents []analysis.Document
	Paths     int // how many PATHs they were read from
	Periods   []PeriodOutline
	// Problem is why the documents cannot be divided so. There are then no periods.
	Problem error
}

// PeriodOutline is a period, with the reasons for which it is too thin to trust.
type PeriodOutline struct {
	period.Period
	Warnings []string
}

// OutlineOf returns the outline of a run with some settings, which must name the corpus. It tells report what is left out.
func OutlineOf(ctx context.Context, db *store.DB, s Settings, report progress.Reporter) (o Outline, err error) {
	var paths []string
	if o.Documents, paths, err = db.Documents(ctx, s.selection(), report); err != nil {
		return o, err
	}
	o.Paths = len(paths)
	periods, _, err := s.divide(o.Documents, paths, report)
	if err == nil {
		_, err = period.Pairs(periods)
	}
	if err != nil {
		o.Problem = err
		return o, nil
	}
	for _, p := range periods {
		o.Periods = append(o.Periods, PeriodOutline{p, s.thinness(p)})
	}
	return o, nil
}

func (s Settings) selection() store.Selection {
	return store.Selection{Corpus: s.Corpus, Paths: s.Paths, Where: s.Where, By: s.By, Unit: s.Unit}
}

// divide returns the periods of some documents, and the names of those that are too thin to train on.
func (s Settings) divide(documents []analysis.Document, paths []string, warn progress.Reporter) (periods []period.Period, leftOut []string, err error) {
	outlines := make([]period.Document, len(documents))
	for i, document := range documents {
		outlines[i] = document.Document
	}
	if periods, err = period.Slice(s.Spec, outlines, paths, warn); err != nil {
		return nil, nil, err
	}
	return period.DropThin(s.Spec, periods, int64(s.MinTokens), warn)
}

// thinness returns a warning if a period has too few documents for the test,
// and one if a word that is used once in 10,000 tokens would be too rare there to be compared.
func (s Settings) thinness(p period.Period) (warnings []string) {
	const commonWord = 10_000
	if len(p.Documents) < units.Enough {
		warnings = append(warnings, fmt.Sprintf("only %s, and with fewer than %d one text's habits can pass for change",
			say.Count(len(p.Documents), "document"), units.Enough))
	}
	if p.Tokens < int64(s.MinCount)*commonWord {
		warnings = append(warnings, fmt.Sprintf("only %s, so only common words will have the %d uses that a comparison needs",
			say.Count(p.Tokens, "token"), s.MinCount))
	}
	return warnings
}
