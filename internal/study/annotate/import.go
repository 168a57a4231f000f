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
	"lexshift/internal/study/entries"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// Imported says where the results of an import are.
type Imported struct {
	// Run is the one to show them in, or "" if the judgments do not count in any that it would show.
	Run string
	// Entries has the words of the Corpus whose entries have learnt from them.
	Corpus  string
	Entries []string
}

// Import stores what some files hold with a corpus, all of it or nothing, and says what became of it.
// The files are imported for the named run, or without a name as targetOfImport decides.
func Import(ctx context.Context, db *store.DB, named string, found judgments.Found, report progress.Reporter) (Imported, error) {
	to, err := targetOfImport(ctx, db, named, found.Entries[0].Use)
	if err != nil {
		return Imported{}, err
	}
	given, relearnt, err := importInto(ctx, db, to, found, report)
	done := Imported{Corpus: to.Corpus, Entries: relearnt}
	// A use that has no period of its own came from an entry.
	isForRuns := func(u judged.CorpusUse) bool { return u.Document == 0 || u.Period != "" }
	if err != nil || !slices.ContainsFunc(given.Uses, isForRuns) {
		return done, err
	}
	run := to.Run
	if !to.isNamed {
		latest, err := runOfLatestJudgments(ctx, db, to.Corpus)
		if err != nil {
			return done, err
		}
		run = cmp.Or(latest, to.Run)
	}
	if err := reportPlaces(ctx, db, run, given, report); err != nil {
		return done, err
	}
	agreement, err := evidence.JudgedAgreement(ctx, db, run, nil)
	if len(agreement) > 0 {
		done.Run = run
	}
	return done, err
}

// importInto matches the files' judgments with their uses and annotators, stores them, and returns what it gave the store
// and the words whose entries learnt from that.
func importInto(
	ctx context.Context, db *store.DB, to target, found judgments.Found, report progress.Reporter,
) (given store.Import, relearnt []string, err error) {
	inEntries, err := entryUses(ctx, db, to.Corpus, found)
	if err != nil {
		return given, nil, err
	}
	if found.Entries, err = withoutUntouched(found.Entries, inEntries, report); err != nil {
		return given, nil, err
	}
	numberModelsNames(found.Entries, inEntries)
	words, err := wordsOf(ctx, db, to.Judging, found)
	if err != nil {
		return given, nil, err
	}
	known, err := knownUses(ctx, db, to.Judging, found, words, inEntries)
	if err != nil {
		return given, nil, err
	}
	byOrder, err := known.placeForeign(ctx, db, to, found.Uses, words)
	if err != nil {
		return given, nil, err
	}
	resolved, uses, err := known.resolve(found.Entries, words)
	if err != nil {
		return given, nil, err
	}
	given.Uses = uses
	for i := range uses {
		uses[i].IsPicked = uses[i].IsPicked && !found.AreRandom
	}
	if given.Renamed, err = settleAnnotators(ctx, db, to.Corpus, resolved); err != nil {
		return given, nil, err
	}
	if given.Judgments, err = withoutRepeats(resolved); err != nil {
		return given, nil, err
	}
	later := &progress.Warnings{Reporter: progress.Silent{}}
	var done store.Imported
	err = db.Transaction(ctx, func() error {
		if done, err = storeImport(ctx, db, to.Judging, given, report); err != nil {
			return err
		}
		relearnt, err = entries.Relearn(ctx, db, to.Corpus, labelledWords(given), later)
		return err
	})
	if err != nil {
		return given, nil, err
	}
	reportImport(given, done, report)
	for _, line := range later.Lines() {
		report.Note("%s", line)
	}
	for _, groupings := range byOrder {
		report.Note("Took the groupings %s for the periods of the run %s, in that order.", say.Some(groupings), to.Run)
	}
	return given, relearnt, nil
}

// storeImport stores judgments in one transaction with all that follows from them for the corpus's runs.
func storeImport(
	ctx context.Context, db *store.DB, in store.Judging, given store.Import, report progress.Reporter,
) (done store.Imported, err error) {
	err = db.Transaction(ctx, func() error {
		if done, err = db.ImportJudgments(ctx, in, given); err != nil {
			return err
		}
		if done.Unchanged == len(given.Judgments) && done.Placed == 0 && len(given.Renamed) == 0 && !slices.ContainsFunc(given.Uses, isRandomFromEntry) {
			return nil
		}
		return summary.UpdateCorpus(ctx, db, in.Corpus, report)
	})
	return done, err
}

func settleAnnotators(ctx context.Context, db *store.DB, corpus string, given []judgments.Entry) (map[string]string, error) {
	current, err := db.Judgments(ctx, corpus)
	if err != nil {
		return nil, err
	}
	corrected, err := db.CorrectedJudgments(ctx, corpus)
	if err != nil {
		return nil, err
	}
	stored := judgments.Stored{Current: store.Entries(current), Corrected: store.Entries(corrected)}
	return judgments.SettleAnnotators(given, stored)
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
func withoutRepeats(all []judgments.Entry) (given []store.Judgment, err error) {
	type answer struct {
		judged.Item
		annotator string
	}
	senses := map[answer]judgments.Entry{}
	for _, e := range all {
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
