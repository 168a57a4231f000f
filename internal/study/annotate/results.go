package annotate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// RunToShow returns the run to show results in where the user names none: the newest in which the latest judgments count.
// It says so if that is not the newest run of all, which it is given and falls back on.
func RunToShow(ctx context.Context, db *store.DB, newest string, report progress.Reporter) (string, error) {
	run, err := runOfLatestJudgments(ctx, db, "")
	if err != nil || run == "" || run == newest {
		return newest, err
	}
	report.Note("Taking the run %s, the newest in which the latest judgments count.", run)
	return run, nil
}

// Results is what follows from people's judgments in one run.
type Results struct {
	Agreement []evidence.AnnotatorAgreement
	Changes   []evidence.JudgedChange
	Shares    []evidence.JudgedShare
}

// ResultsOf returns the results for some words as they were typed, or without any for all, and reports what they lack.
// It fails if none of the words was judged.
func ResultsOf(
	ctx context.Context, db *store.DB, run string, typed []string, isRegex bool, report progress.Reporter,
) (r Results, err error) {
	words, err := judgedNames(ctx, db, run, typed, isRegex)
	if err != nil {
		return r, err
	}
	if r.Agreement, err = evidence.JudgedAgreement(ctx, db, run, words); err != nil {
		return r, err
	}
	if len(r.Agreement) == 0 {
		const format = "the run %s has no judgments of %s; lexshift annotate DB import stores some. " +
			"Labels of uses that were picked from an entry count only there, and lexshift senses shows them"
		return r, fmt.Errorf(format, run, cmp.Or(say.Some(words), "any word"))
	}
	if r.Changes, err = evidence.JudgedChanges(ctx, db, run, words); err != nil {
		return r, err
	}
	if r.Shares, err = evidence.JudgedShares(ctx, db, run, words); err != nil {
		return r, err
	}
	return r, r.reportGaps(ctx, db, run, words, report)
}

// judgedNames returns the words under which a run has the judgments of some typed words and queries.
func judgedNames(ctx context.Context, db *store.DB, run string, typed []string, isRegex bool) ([]string, error) {
	words, err := db.FindWords(ctx, run, typed)
	if err != nil {
		return nil, err
	}
	for i, word := range words {
		if _, isNamed := store.JudgedQuery(word); isNamed || !isRegex && !store.IsQuery(word) {
			continue
		}
		asked, err := evidence.Ask(ctx, db, run, typed[i:i+1], isRegex)
		if err != nil {
			return nil, err
		}
		for _, name := range asked.Words {
			words[i] = store.JudgedName(name, isRegex && len(asked.Items) > 0)
		}
	}
	return words, nil
}

// reportGaps names the asked words without judgments or without a change, and the annotators whose senses match nobody's.
func (r Results) reportGaps(ctx context.Context, db *store.DB, run string, words []string, report progress.Reporter) error {
	unjudged := slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return slices.ContainsFunc(r.Agreement, func(a evidence.AnnotatorAgreement) bool { return a.Word == word })
	})
	say.IfAny(report, "No judgments of %s: %s.", "word", unjudged)
	withoutChange, err := evidence.JudgedWithoutChange(ctx, db, run, words)
	if err != nil {
		return err
	}
	say.IfAny(report, "No change for %s, whose uses have senses in one period of a pair at most: %s.", "word", withoutChange)
	strangers, err := evidence.StrangeAnnotators(ctx, db, run)
	if len(strangers) > 0 {
		report.Note("Senses are matched by their names, and nobody shares any name of %s. "+
			"Agree on the names, and import the files again.", say.Some(strangers))
	}
	return err
}
