package annotate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/judgments"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/annotate/summary"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// Target is where judgments are imported.
type Target struct {
	store.Judging
	IsNamed bool // whether the user chose the run
}

// Import stores what some files hold with a corpus, all of it or nothing, and says what became of it.
// It returns the run to show the results in: the one that the user chose, or else that of evidence.JudgedRun, if there is one.
func Import(ctx context.Context, db *store.DB, to Target, found judgments.Found, report progress.Reporter) (run string, err error) {
	words, err := wordsOf(ctx, db, to.Judging, found)
	if err != nil {
		return "", err
	}
	known, err := knownUses(ctx, db, to.Judging, found, words)
	if err != nil {
		return "", err
	}
	byOrder, err := known.placeForeign(ctx, db, to, found.Uses, words)
	if err != nil {
		return "", err
	}
	entries, uses, err := known.resolve(found.Entries, words)
	if err != nil {
		return "", err
	}
	given := store.Import{Uses: uses}
	if given.Renamed, err = settleAnnotators(ctx, db, to.Corpus, entries); err != nil {
		return "", err
	}
	if given.Judgments, err = withoutRepeats(entries); err != nil {
		return "", err
	}
	done, err := storeImport(ctx, db, to.Judging, given, report)
	if err != nil {
		return "", err
	}
	reportImport(given, done, report)
	for _, groupings := range byOrder {
		report.Note("Took the groupings %s for the periods of the run %s, in that order.", say.Some(groupings), to.Run)
	}
	if !to.IsNamed {
		if run, err = evidence.JudgedRun(ctx, db, to.Corpus); err != nil {
			return "", err
		}
	}
	run = cmp.Or(run, to.Run)
	return run, reportPlaces(ctx, db, run, given, report)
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

func settleAnnotators(ctx context.Context, db *store.DB, corpus string, entries []judgments.Entry) (renamed map[string]string, err error) {
	current, err := db.Judgments(ctx, corpus)
	if err != nil {
		return nil, err
	}
	corrected, err := db.CorrectedJudgments(ctx, corpus)
	if err != nil {
		return nil, err
	}
	return judgments.SettleAnnotators(entries, judgments.Stored{Current: store.Entries(current), Corrected: store.Entries(corrected)})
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
		say.Count(len(given.Judgments), "judgment"), say.Some(slices.Sorted(maps.Keys(people))), say.Number(done.Added), say.Number(done.Unchanged))
	for _, person := range slices.Sorted(maps.Keys(done.Corrected)) {
		report.Note("Corrected %s by %s; the table judgments keeps the earlier ones.", say.Count(done.Corrected[person], "judgment"), person)
	}
}

// knownUses returns the uses that the files' judgments may be about: those that the corpus remembers, those that the files
// bring, and those of the run's text that have an identifier of the files. The last were drawn in a database that is gone.
func knownUses(ctx context.Context, db *store.DB, in store.Judging, found judgments.Found, words map[string]string) (catalogue, error) {
	stored, err := db.JudgedUses(ctx, in.Corpus)
	if err != nil {
		return nil, err
	}
	known := catalogue{}
	known.add(stored...)
	lacking, lackingWords := map[string]bool{}, map[string]bool{}
	for _, e := range found.Entries {
		for _, id := range []string{strings.ToLower(e.Use), strings.ToLower(e.Other)} {
			if known[id] == nil && drawnID.MatchString(id) && e.Word != "" {
				lacking[id], lackingWords[words[e.Word]] = true, true
			}
		}
	}
	if in.Run != "" && in.Corpus != "" {
		forgotten, err := Draw{Run: in.Run, Words: slices.Sorted(maps.Keys(lackingWords)), Context: 1}.find(ctx, db, lacking)
		if err != nil {
			return nil, err
		}
		known.add(forgotten...)
	}
	for _, u := range found.Uses {
		has, err := known.has(u, words[u.Word])
		if err != nil {
			return nil, err
		}
		if has {
			continue
		}
		own := judged.CorpusUse{Use: judged.Use{Word: words[u.Word], ID: u.ID, Unit: u.ID}, Grouping: u.Grouping, Text: u.Text, Start: u.Start, End: u.End}
		if u.Date.Known {
			own.Year = new(int32(u.Date.Year))
		}
		known.add(own)
	}
	return known, nil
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
	}
	return words, err
}

// catalogue holds uses by their identifiers in small letters. Some data sets number each word's uses from 1, so one may have several.
type catalogue map[string][]judged.CorpusUse

func (c catalogue) add(uses ...judged.CorpusUse) {
	for _, u := range uses {
		for _, id := range append([]string{u.ID}, u.OtherIDs...) {
			c[strings.ToLower(id)] = append(c[strings.ToLower(id)], u)
		}
	}
}

// has reports whether a use of a word that a file brings is known. The identifier of a drawn use is enough, however the file spells
// the word. It fails if the identifier is that of another passage, as when two data sets both number their uses from 1.
func (c catalogue) has(brought judgments.Use, word string) (bool, error) {
	taken := false
	for _, u := range c[strings.ToLower(brought.ID)] {
		if u.Document != 0 || u.Word == word && samePassage(u.Text, brought.Text) {
			return true, nil
		}
		taken = taken || u.Word == word && u.ID == brought.ID
	}
	if taken {
		return false, fmt.Errorf("%s: another use of %s has the identifier %.60q; give these uses identifiers of their own, or import them into another database",
			brought.Place, word, brought.ID)
	}
	return false, nil
}

// foreign returns the use of a word that has an identifier and was not drawn from the corpus, or nil.
func (c catalogue) foreign(id, word string) *judged.CorpusUse {
	uses := c[strings.ToLower(id)]
	at := slices.IndexFunc(uses, func(u judged.CorpusUse) bool { return u.Document == 0 && u.Word == word })
	if at < 0 {
		return nil
	}
	return &uses[at]
}

// samePassage reports whether one text has half the words of the other or more, as two versions of a data set do.
func samePassage(a, b string) bool {
	wordsA, wordsB := strings.Fields(a), strings.Fields(b)
	shorter := min(len(wordsA), len(wordsB))
	shared := slices.DeleteFunc(wordsA, func(word string) bool { return !slices.Contains(wordsB, word) })
	return 2*len(shared) >= shorter
}

// find returns the use of an identifier, and if several have it, that of the word.
func (c catalogue) find(id, word string) (judged.CorpusUse, bool) {
	uses := c[strings.ToLower(id)]
	if len(uses) > 1 {
		uses = slices.DeleteFunc(slices.Clone(uses), func(u judged.CorpusUse) bool { return u.Word != word })
	}
	if at := slices.IndexFunc(uses, func(u judged.CorpusUse) bool { return u.ID == id }); len(uses) > 0 {
		return uses[max(at, 0)], true
	}
	return judged.CorpusUse{}, false
}

// resolve returns the judgments with their uses' own words and identifiers, and those uses.
func (c catalogue) resolve(entries []judgments.Entry, words map[string]string) (resolved []judgments.Entry, uses []judged.CorpusUse, err error) {
	seen := map[judged.Use]bool{}
	for _, e := range entries {
		var own [2]judged.CorpusUse
		for i, id := range []string{e.Use, cmp.Or(e.Other, e.Use)} {
			use, found := c.find(id, words[e.Word])
			if !found {
				return nil, nil, unknownUse(e, id)
			}
			own[i] = use
			if !seen[use.Use] {
				uses, seen[use.Use] = append(uses, use), true
			}
		}
		if own[0].Word != own[1].Word {
			return nil, nil, fmt.Errorf("%s: the pair has a use of %s and one of %s; both must be of one word", e.Place, own[0].Word, own[1].Word)
		}
		e.Word, e.Use = own[0].Word, own[0].ID
		if e.Other != "" {
			e.Other = own[1].ID
		}
		resolved = append(resolved, e)
	}
	return resolved, uses, nil
}

// unknownUse returns the error for a judgment of a use that nothing describes.
func unknownUse(e judgments.Entry, id string) error {
	advice := "import into the database that it was exported from, or give the folder that has its uses.csv"
	if drawnID.MatchString(strings.ToLower(id)) {
		advice = "import into the database that it was exported from. If that was this one, the file needs its column word, and --run a run of the same texts"
	}
	return fmt.Errorf("%s: the corpus has no use %.60q; %s", e.Place, id, advice)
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
			return nil, fmt.Errorf("%s gives %s the sense %q, and %s gives it %q, both as %s; keep one, or name each person in a column annotator",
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
