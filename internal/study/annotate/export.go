package annotate

import (
	"context"
	"fmt"
	"slices"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// mostExported is far more uses than people judge, and far fewer than a workbook holds.
const mostExported = 200_000

// Export draws uses and passes them to write. Once that has succeeded, it stores them with their corpus,
// so that their judgments can be imported.
func Export(ctx context.Context, db *store.DB, d Draw, report progress.Reporter, write func([]Use) error) error {
	d, err := d.checked(ctx, db)
	if err != nil {
		return err
	}
	drawn, err := d.draw(ctx, db, report)
	if err != nil {
		return err
	}
	if err := write(drawn); err != nil {
		return err
	}
	report.Note("Drew %s of %s.", say.Count(len(drawn), "use"), say.Some(d.Words))
	in, err := db.JudgingOf(ctx, d.Run)
	if err != nil {
		return err
	}
	var uses []judged.CorpusUse
	for _, u := range drawn {
		uses = append(uses, u.stored())
	}
	return db.SaveJudgedUses(ctx, in, uses)
}

// checked returns the draw with its periods in the run's order. It fails if the run lacks one of them or the unit,
// or if too many uses are asked for.
func (d Draw) checked(ctx context.Context, db *store.DB) (Draw, error) {
	if err := db.CheckField(ctx, d.Run, "--unit", sample.UnitField(d.Unit, "")); err != nil {
		return d, err
	}
	periods, err := db.PeriodNames(ctx, d.Run)
	if err != nil {
		return d, err
	}
	for _, period := range d.Periods {
		if !slices.Contains(periods, period) {
			return d, fmt.Errorf("--period: the run %s has no period %q; choose from %s", d.Run, period, say.Some(periods))
		}
	}
	if d.Periods != nil {
		periods = slices.DeleteFunc(periods, func(period string) bool { return !slices.Contains(d.Periods, period) })
	}
	d.Periods = periods
	if asked := len(d.Words) * len(d.Periods) * d.Uses; asked > mostExported {
		const format = "that would be %s, and the limit is %s; give fewer words or --uses, or name some periods with --period"
		return d, fmt.Errorf(format, say.Count(asked, "use"), say.Number(mostExported))
	}
	return d, nil
}
