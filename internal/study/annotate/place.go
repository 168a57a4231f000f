package annotate

import (
	"context"
	"maps"
	"slices"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/judgments"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// placeByOrder lets the groupings of each data set stand for the periods of the run, where nothing else places its uses, and
// returns those groupings. Only a run that the user named takes a set that was imported before, or takes groupings for its
// groups.
func (c catalogue) placeByOrder(
	slicing judged.Slicing, isNamed bool, brought []judgments.Use, words map[string]string,
) (taken [][]string) {
	sets := map[string][]judgments.Use{}
	for _, b := range brought {
		if c.foreign(b.ID, words[b.Word]) != nil {
			sets[b.Set] = append(sets[b.Set], b)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		var set []judged.Foreign
		isNew := true
		for _, b := range sets[name] {
			u := c.foreign(b.ID, words[b.Word])
			set = append(set, judged.Foreign{Grouping: b.Grouping, Year: u.Year, Placements: u.Placements})
			isNew = isNew && u.Placements == nil && u.Period == ""
		}
		placements := slicing.ByOrder(set)
		if placements == nil || !isNamed && (!isNew || slicing.By != "") {
			continue
		}
		for _, b := range sets[name] {
			u := c.foreign(b.ID, words[b.Word])
			u.Placements = append(u.Placements, placements[b.Grouping])
		}
		taken = append(taken, slices.Sorted(maps.Keys(placements)))
	}
	return taken
}

// placeForeign gives the uses that some files bring their periods in the run that they are imported for.
// It returns the groupings of each data set that stand for those in their order.
func (c catalogue) placeForeign(
	ctx context.Context, db *store.DB, to target, brought []judgments.Use, words map[string]string,
) ([][]string, error) {
	if to.Run == "" {
		return nil, nil
	}
	slicing, err := db.SlicingOf(ctx, to.Run)
	if err != nil {
		return nil, err
	}
	taken := c.placeByOrder(slicing, to.isNamed, brought, words)
	for _, b := range brought {
		if u := c.foreign(b.ID, words[b.Word]); u != nil && u.Period == "" {
			u.Period = slicing.Place(u.Foreign())
		}
	}
	return taken, nil
}

// usesInRun returns the judged uses of a run's corpus that lie in one of its periods, as judged.Run.Locate does.
func usesInRun(ctx context.Context, db *store.DB, name string) ([]judged.CorpusUse, error) {
	in, err := db.JudgingOf(ctx, name)
	if err != nil {
		return nil, err
	}
	uses, err := db.JudgedUses(ctx, in.Corpus)
	if err != nil || len(uses) == 0 {
		return nil, err
	}
	run, err := db.RunForJudgments(ctx, name)
	if err != nil {
		return nil, err
	}
	return run.Locate(uses), nil
}

// reportPlaces counts the imported judgments that do not bear on a run, and says how they come to count.
func reportPlaces(ctx context.Context, db *store.DB, run string, given store.Import, report progress.Reporter) error {
	inRun := map[[2]string]bool{}
	if run != "" {
		placed, err := usesInRun(ctx, db, run)
		if err != nil {
			return err
		}
		for _, u := range placed {
			inRun[[2]string{u.Word, u.ID}] = true
		}
	}
	outside := 0
	for _, j := range given.Judgments {
		if !inRun[[2]string{j.Word, j.Use}] || j.Other != "" && !inRun[[2]string{j.Word, j.Other}] {
			outside++
		}
	}
	if outside > 0 && run != "" {
		report.Note("Stored %s of uses that lie in no period of the run %s. They count in any run that has those uses.",
			say.Count(outside, "judgment"), run)
	}
	if slices.ContainsFunc(given.Uses, func(u judged.CorpusUse) bool {
		return u.Document == 0 && u.Year == nil && !inRun[[2]string{u.Word, u.ID}]
	}) {
		report.Note("Uses without a date need a run with a period for each of their groupings. " +
			"Import them again for that run, with --run NAME.")
	}
	return nil
}
