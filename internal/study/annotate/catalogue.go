package annotate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/judgments"
	"lexshift/store"
)

// catalogue holds uses by their identifiers in small letters. Some data sets number each word's uses from 1, so one may have
// several.
type catalogue map[string][]judged.CorpusUse

// knownUses returns the uses that the files' judgments may be about: those that the corpus remembers, those of its entries,
// those that the files bring, and those of the run's text that have an identifier of the files. The last were drawn in a database that is gone.
func knownUses(
	ctx context.Context, db *store.DB, in store.Judging, found judgments.Found, words map[string]string, inEntries map[string]entryUse,
) (catalogue, error) {
	stored, err := db.JudgedUses(ctx, in.Corpus)
	if err != nil {
		return nil, err
	}
	known := catalogue{}
	if found.AreExported { // a use that someone had picked is then found again as one of the run's
		stored = slices.DeleteFunc(stored, func(u judged.CorpusUse) bool { return u.IsPicked })
	}
	known.add(stored...)
	for id, u := range inEntries {
		if known[id] == nil && !found.AreExported {
			known.add(u.CorpusUse)
		}
	}
	if in.Run != "" && in.Corpus != "" {
		identifiers, ofWords := known.lackingDrawn(found.Entries, words)
		forgotten, err := findJudged(ctx, db, in.Run, ofWords, identifiers)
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
		if !has {
			known.add(foreignUse(u, words[u.Word]))
		}
	}
	return known, nil
}

// lackingDrawn returns the identifiers of drawn uses that some judgments name and the catalogue lacks, and those uses' words.
func (c catalogue) lackingDrawn(entries []judgments.Entry, words map[string]string) (map[string]bool, []string) {
	identifiers := map[string]bool{}
	var ofWords []string
	for _, e := range entries {
		for _, id := range []string{strings.ToLower(e.Use), strings.ToLower(e.Other)} {
			if c[id] == nil && drawnID.MatchString(id) && e.Word != "" {
				identifiers[id] = true
				ofWords = append(ofWords, words[e.Word])
			}
		}
	}
	slices.Sort(ofWords)
	return identifiers, slices.Compact(ofWords)
}

// foreignUse returns a use that a file brings as the corpus is to keep it, under the corpus's spelling of its word.
func foreignUse(brought judgments.Use, word string) judged.CorpusUse {
	u := judged.CorpusUse{
		Use:      judged.Use{Word: word, ID: brought.ID, Unit: brought.ID},
		Grouping: brought.Grouping,
		Text:     brought.Text,
		Start:    brought.Start,
		End:      brought.End,
	}
	if brought.Date.Known {
		u.Year = new(int32(brought.Date.Year))
	}
	return u
}

func (c catalogue) add(uses ...judged.CorpusUse) {
	for _, u := range uses {
		for _, id := range append([]string{u.ID}, u.OtherIDs...) {
			c[strings.ToLower(id)] = append(c[strings.ToLower(id)], u)
		}
	}
}

// has reports whether a use of a word that a file brings is known. The identifier of a drawn use is enough, however the file
// spells the word. It fails if the identifier is that of another passage, as when two data sets both number their uses from
// 1.
func (c catalogue) has(brought judgments.Use, word string) (bool, error) {
	taken := false
	for _, u := range c[strings.ToLower(brought.ID)] {
		if u.Document != 0 || u.Word == word && samePassage(u.Text, brought.Text) {
			return true, nil
		}
		taken = taken || u.Word == word && u.ID == brought.ID
	}
	if taken {
		const format = "%s: another use of %s has the identifier %.60q; " +
			"give these uses identifiers of their own, or import them into another database"
		return false, fmt.Errorf(format, brought.Place, word, brought.ID)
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
	if len(uses) == 0 {
		return judged.CorpusUse{}, false
	}
	if at := slices.IndexFunc(uses, func(u judged.CorpusUse) bool { return u.ID == id }); at >= 0 {
		return uses[at], true
	}
	return uses[0], true // its identifier differs in case, or is one of its others
}

// resolve returns the judgments with their uses' own words and identifiers, and those uses.
func (c catalogue) resolve(
	entries []judgments.Entry, words map[string]string,
) (resolved []judgments.Entry, uses []judged.CorpusUse, err error) {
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
				uses = append(uses, use)
				seen[use.Use] = true
			}
		}
		if own[0].Word != own[1].Word {
			const format = "%s: the pair has a use of %s and one of %s; both must be of one word"
			return nil, nil, fmt.Errorf(format, e.Place, own[0].Word, own[1].Word)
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
		advice = "import into the database that it was exported from. " +
			"If that was this one, the file needs its column word, and --run a run of the same texts"
	}
	return fmt.Errorf("%s: the corpus has no use %.60q; %s", e.Place, id, advice)
}
