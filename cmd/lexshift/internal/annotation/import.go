package annotation

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/evidence"
	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/judgments"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// Import stores what some files hold with a run, all of it or nothing, and says what became of it.
func Import(ctx context.Context, db *store.DB, run string, found judgments.Found, report progress.Reporter) error {
	stored, err := db.JudgedUses(ctx, run)
	if err != nil {
		return err
	}
	known := catalogue{}
	known.add(stored)
	words, err := wordsOf(ctx, db, run, found)
	if err != nil {
		return err
	}
	foreign := slices.DeleteFunc(slices.Clone(found.Uses), func(u judgments.Use) bool { return known.has(u.ID, words[u.Word]) })
	placed, err := placeUses(ctx, db, run, foreign, words, report)
	if err != nil {
		return err
	}
	known.add(placed)
	uses, given, err := known.resolve(found.Entries, words, report)
	if err != nil {
		return err
	}
	done, err := db.ImportJudgments(ctx, run, uses, given)
	if err != nil {
		return err
	}
	people := map[string]bool{}
	for _, j := range given {
		people[j.Annotator] = true
	}
	report.Note("Read %s by %s: %s new, and %s stored before, in the run %s.",
		say.Count(len(given), "judgment"), say.Some(slices.Sorted(maps.Keys(people))), say.Number(done.Added), say.Number(done.Unchanged), run)
	for _, person := range slices.Sorted(maps.Keys(done.Corrected)) {
		report.Note("Corrected %s by %s; the table judgments keeps the earlier ones. If this was someone else's file, import both again, each with --annotator NAME.", say.Count(done.Corrected[person], "judgment"), person)
	}
	return nil
}

// wordsOf returns the run's spelling of each word that the files name.
func wordsOf(ctx context.Context, db *store.DB, run string, found judgments.Found) (map[string]string, error) {
	words := map[string]string{}
	for _, u := range found.Uses {
		words[u.Word] = ""
	}
	for _, e := range found.Entries {
		words[e.Word] = ""
	}
	delete(words, "")
	typed := slices.Sorted(maps.Keys(words))
	forms, err := db.FindWords(ctx, run, typed)
	for i, form := range forms {
		words[typed[i]] = form
	}
	return words, err
}

// catalogue holds uses by their identifiers in small letters. Some data sets number each word's uses from 1, so one may have several.
type catalogue map[string][]store.JudgedUse

func (c catalogue) add(uses []store.JudgedUse) {
	for _, u := range uses {
		c[strings.ToLower(u.ID)] = append(c[strings.ToLower(u.ID)], u)
	}
}

func (c catalogue) has(id, word string) bool {
	return slices.ContainsFunc(c[strings.ToLower(id)], func(u store.JudgedUse) bool { return u.Word == word })
}

// find returns the use of an identifier, and if several have it, that of the word.
func (c catalogue) find(id, word string) (store.JudgedUse, bool) {
	uses := c[strings.ToLower(id)]
	if len(uses) > 1 {
		uses = slices.DeleteFunc(slices.Clone(uses), func(u store.JudgedUse) bool { return u.Word != word })
	}
	if at := slices.IndexFunc(uses, func(u store.JudgedUse) bool { return u.ID == id }); len(uses) > 0 {
		return uses[max(at, 0)], true
	}
	return store.JudgedUse{}, false
}

// resolve returns the judgments with their uses' own words and identifiers, and those uses. It leaves out the judgments of a use in no period.
func (c catalogue) resolve(entries []judgments.Entry, words map[string]string, report progress.Reporter) (uses []store.JudgedUse, given []store.Judgment, err error) {
	type answer struct {
		judged.Item
		annotator string
	}
	senses, seen, outside := map[answer]judgments.Entry{}, map[judged.Use]bool{}, 0
	for _, e := range entries {
		first, hasFirst := c.find(e.Use, words[e.Word])
		second, hasSecond := c.find(cmp.Or(e.Other, e.Use), words[e.Word])
		switch {
		case !hasFirst || !hasSecond:
			return nil, nil, fmt.Errorf("%s: the run has no use %.60q; import into the database and the run that it was exported from, or give the folder that has its uses.csv",
				e.Place, map[bool]string{false: e.Use, true: e.Other}[hasFirst])
		case first.Word != second.Word:
			return nil, nil, fmt.Errorf("%s: the pair has a use of %s and one of %s; both must be of one word", e.Place, first.Word, second.Word)
		case first.Period == "" || second.Period == "":
			outside++
			continue
		}
		if e.Word, e.Use = first.Word, first.ID; e.Other != "" {
			e.Other = second.ID
		} else if earlier, twice := senses[answer{e.Item(), e.Annotator}]; twice && earlier.Sense != e.Sense {
			return nil, nil, fmt.Errorf("%s gives %s the sense %q, and %s gives it %q, both as %s; keep one, or name each person in a column annotator", earlier.Place, e.Use, earlier.Sense, e.Place, e.Sense, e.Annotator)
		} else if senses[answer{e.Item(), e.Annotator}] = e; twice {
			continue
		}
		given = append(given, store.Judgment{Judgment: e.Judgment, File: e.File})
		for _, u := range []store.JudgedUse{first, second} {
			if !seen[u.Use] {
				uses, seen[u.Use] = append(uses, u), true
			}
		}
	}
	if given == nil {
		return nil, nil, fmt.Errorf("no judged use lies in a period of the run, by its grouping or its date; train with the periods that the uses are from")
	} else if outside > 0 {
		report.Note("Left out %s of uses that lie in no period of the run.", say.Count(outside, "judgment"))
	}
	return uses, given, nil
}

// placeUses gives uses that were drawn elsewhere their periods, or none: by the name of their grouping, else by their year.
// If neither places any, and there are as many groupings as periods, the groupings stand for the periods in their order.
func placeUses(ctx context.Context, db *store.DB, run string, uses []judgments.Use, words map[string]string, report progress.Reporter) (placed []store.JudgedUse, err error) {
	table, err := evidence.PeriodYears(ctx, db, run)
	if err != nil {
		return nil, err
	}
	periods := evidence.Rows(table)
	var groupings []string
	for _, u := range uses {
		own := store.JudgedUse{Use: judged.Use{Word: words[u.Word], ID: u.ID, Unit: u.ID, Period: periodOf(u, periods)}, Text: u.Text, Start: u.Start, End: u.End}
		if u.Date.Known {
			own.Year = new(int32(u.Date.Year))
		}
		placed, groupings = append(placed, own), append(groupings, u.Grouping)
	}
	groupings = slices.Compact(slices.Sorted(slices.Values(groupings)))
	if len(groupings) == len(periods) && !slices.ContainsFunc(placed, func(u store.JudgedUse) bool {
		return u.Period != "" || u.Year != nil && periods[0]["first_year"] != nil
	}) {
		for i, u := range uses {
			placed[i].Period = periods[slices.Index(groupings, u.Grouping)].Text("period")
		}
		report.Note("Took the groupings %s for the run's periods, in that order.", say.Some(groupings))
	}
	return placed, nil
}

// periodOf returns the period that a use's grouping names, or the only one that holds its year, or "".
func periodOf(u judgments.Use, periods []evidence.Row) string {
	var holding []string
	for _, p := range periods {
		if p["period"] == u.Grouping {
			return u.Grouping
		} else if year := float64(u.Date.Year); u.Date.Known && year >= p.Number("first_year") && year <= p.Number("last_year") {
			holding = append(holding, p.Text("period"))
		}
	}
	if len(holding) != 1 {
		return ""
	}
	return holding[0]
}
