package annotate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/judgments"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/annotate/summary"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// Import stores what some files hold with a corpus, all of it or nothing, and says what became of it.
// The files are imported for the named run, or without a name as targetOfImport decides.
// It returns the run to show the results in, or "" if the judgments do not count in any that it would show.
func Import(ctx context.Context, db *store.DB, named string, found judgments.Found, report progress.Reporter) (string, error) {
	to, err := targetOfImport(ctx, db, named, found.Entries[0].Use)
	if err != nil {
		return "", err
	}
	given, err := importInto(ctx, db, to, found, report)
	if err != nil {
		return "", err
	}
	run := to.Run
	if !to.isNamed {
		latest, err := runOfLatestJudgments(ctx, db, to.Corpus)
		if err != nil {
			return "", err
		}
		run = cmp.Or(latest, to.Run)
	}
	if err := reportPlaces(ctx, db, run, given, report); err != nil {
		return "", err
	}
	agreement, err := evidence.JudgedAgreement(ctx, db, run, nil)
	if err != nil || len(agreement) == 0 {
		return "", err
	}
	return run, nil
}

// importInto matches the files' judgments with their uses and annotators, stores them, and returns what it gave the store.
func importInto(
	ctx context.Context, db *store.DB, to target, found judgments.Found, report progress.Reporter,
) (given store.Import, err error) {
	words, err := wordsOf(ctx, db, to.Judging, found)
	if err != nil {
		return given, err
	}
	known, err := knownUses(ctx, db, to.Judging, found, words)
	if err != nil {
		return given, err
	}
	byOrder, err := known.placeForeign(ctx, db, to, found.Uses, words)
	if err != nil {
		return given, err
	}
	entries, uses, err := known.resolve(found.Entries, words)
	if err != nil {
		return given, err
	}
	given.Uses = uses
	if given.Renamed, err = settleAnnotators(ctx, db, to.Corpus, entries); err != nil {
		return given, err
	}
	if given.Judgments, err = withoutRepeats(entries); err != nil {
		return given, err
	}
	done, err := storeImport(ctx, db, to.Judging, given, report)
	if err != nil {
		return given, err
	}
	reportImport(given, done, report)
	for _, groupings := range byOrder {
		report.Note("Took the groupings %s for the periods of the run %s, in that order.", say.Some(groupings), to.Run)
	}
	return given, nil
}

// storeImport stores judgments in one transaction with all that follows from them for the corpus's runs.
func storeImport(
	ctx context.Context, db *store.DB, in store.Judging, given store.Import, report progress.Reporter,
) (done store.Imported, err error) {
	err = db.Transaction(ctx, func() error {
		if done, err = db.ImportJudgments(ctx, in, given); err != nil {
			return err
		}
		if done.Unchanged == len(given.Judgments) && done.Placed == 0 && len(given.Renamed) == 0 {
			return nil
		}
		return summary.UpdateCorpus(ctx, db, in.Corpus, report)
	})
	return done, err
}

func settleAnnotators(ctx context.Context, db *store.DB, corpus string, entries []judgments.Entry) (map[string]string, error) {
	current, err := db.Judgments(ctx, corpus)
	if err != nil {
		return nil, err
	}
	corrected, err := db.CorrectedJudgments(ctx, corpus)
	if err != nil {
		return nil, err
	}
	stored := judgments.Stored{Current: store.Entries(current), Corrected: store.Entries(corrected)}
	return judgments.SettleAnnotators(entries, stored)
}

func reportImport(given store.Import, done store.Imported, report progress.Reporter) {
	people := map[string]bool{}
	for _, j := range given.Judgments {
		people[j.Annotator] = true
	}
	for _, from := range slices.Sorted(maps.Keys(given.Renamed)) {
		report.Note("What was stored under the name %s is now %s's.", from, given.Renamed[from])
	}
	report.Note("Read %s by %s: %s new, and %s stored before.",
		say.Count(len(given.Judgments), "judgment"), say.Some(slices.Sorted(maps.Keys(people))),
		say.Number(done.Added), say.Number(done.Unchanged))
	for _, person := range slices.Sorted(maps.Keys(done.Corrected)) {
		report.Note("Corrected %s by %s; the table judgments keeps the earlier ones.",
			say.Count(done.Corrected[person], "judgment"), person)
	}
}

// wordsOf returns the run's spelling of each word that the files name, or without a run the corpus's.
func wordsOf(ctx context.Context, db *store.DB, in store.Judging, found judgments.Found) (map[string]string, error) {
	words := map[string]string{}
	for _, u := range found.Uses {
		words[u.Word] = ""
	}
	for _, e := range found.Entries {
		words[e.Word] = ""
	}
	delete(words, "")
	typed := slices.Sorted(maps.Keys(words))
	var forms []string
	var err error
	if in.Run != "" {
		forms, err = db.FindWords(ctx, in.Run, typed)
	} else {
		var corpus store.Corpus
		corpus, err = db.Corpus(ctx, in.Corpus)
		forms = corpus.Rules.FindWords(typed, nil)
	}
	for i, form := range forms {
		words[typed[i]] = form
		if in.Run == "" && store.IsQuery(typed[i]) {
			words[typed[i]] = typed[i]
		}
	}
	return words, err
}

// withoutRepeats returns the judgments with each person's sense for a use once. It fails if someone gives a use two.
// A pair may be graded more than once.
func withoutRepeats(entries []judgments.Entry) (given []store.Judgment, err error) {
	type answer struct {
		judged.Item
		annotator string
	}
	senses := map[answer]judgments.Entry{}
	for _, e := range entries {
		earlier, twice := senses[answer{e.Item(), e.Annotator}]
		if twice && earlier.Sense != e.Sense {
			return nil, fmt.Errorf("%s gives %s the sense %q, and %s gives it %q, both as %s; "+
				"keep one, or name each person in a column annotator",
				earlier.Place, e.Use, earlier.Sense, e.Place, e.Sense, e.Annotator)
		}
		if e.Other == "" {
			senses[answer{e.Item(), e.Annotator}] = e
		}
		if !twice {
			given = append(given, store.Judgment{Judgment: e.Judgment, File: e.File})
		}
	}
	return given, nil
}
