package evidence

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/onset"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/entries"
	"lexshift/internal/study/findings"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// SenseQuery names a sense of a word's entry.
type SenseQuery struct {
	search.Query
	// Corpus may be empty where the file has one. Run, unless empty, names it too, and says which forms the word stands for.
	Corpus, Run string
	Sense       string // its number or its name
	Unit        string // the field whose values are the units; "" keeps the entry's
}

// SenseDating is the turns of a sense's share, with their curve.
type SenseDating struct {
	findings.Dating
	Sense *search.Sense
	// Attested has the sense's first use, after the doubtful ones before it. For a sense that fades, its last use follows.
	Attested []entries.Row
}

// WhenSense dates the rise or the fade of a sense in all the years of its corpus, and tells report what that rests on.
func WhenSense(ctx context.Context, db *store.DB, q SenseQuery, report progress.Reporter) (found SenseDating, err error) {
	if q.Run != "" {
		if q.Corpus, err = CorpusOfRun(ctx, db, q.Run); err != nil {
			return found, err
		}
	}
	corpus, err := entries.Open(ctx, db, q.Corpus)
	if err != nil {
		return found, err
	}
	if found.Sense, err = search.FindSense(ctx, db, corpus.Name, q.Run, q.Query, q.Sense); err != nil {
		return found, err
	}
	report.Note("%s", found.Sense.Note())
	entry, err := corpus.Read(ctx, db, found.Sense.Entry.Word)
	if err != nil {
		return found, err
	}
	sense := []store.EntrySense{found.Sense.EntrySense}
	datings, err := entry.Datings(ctx, db, sense, q.Unit)
	if err != nil {
		return found, err
	}
	found.Dating = datings[0]
	if found.Attested, err = entry.FirstRows(ctx, db, sense, false); err != nil {
		return found, err
	}
	if slices.ContainsFunc(found.Onsets, func(turn store.Onset) bool { return turn.Kind == onset.Fades }) {
		last, err := entry.FirstRows(ctx, db, sense, true)
		if err != nil {
			return found, err
		}
		found.Attested = append(found.Attested, last...)
	}
	return found, nil
}

// Labelled returns a table of the turns or the curve with the sense after the word, and without a pair of periods.
func (d SenseDating) Labelled(table store.Table) store.Table {
	others := table.Without("word", "period_a", "period_b").Columns
	table = table.With("sense", d.Sense.Sense).With("name", d.Sense.Name)
	return table.Only(slices.Concat([]string{"word", "sense", "name"}, others)...)
}

// TurnUse is a sentence that shows a word's change: an early or late example from a sample, or a first or last use from its entry.
// Only the latter has the columns from id on.
type TurnUse struct {
	store.OnsetUse
	ID    string `db:"id,null"`
	Sense string `db:"sense,null"`
	Name  string `db:"name,null"`
	Role  string `db:"role,null"`
}

// TurnUses returns the sentences of some words' dating in a run. A word whose entry has senses that rose or faded gets the first
// uses of the former and the last of the latter, each with the doubtful ones beyond it. Any other keeps the dating's examples.
// report is told which is which.
func TurnUses(
	ctx context.Context, db *store.DB, run string, dating findings.Dating, isRegex bool, report progress.Reporter,
) (all []TurnUse, err error) {
	corpus, err := CorpusOfRun(ctx, db, run)
	if err != nil {
		return nil, err
	}
	hasEntries, err := db.HasEntries(ctx, corpus)
	if err != nil {
		return nil, err
	}
	var sampled []string
	for _, turn := range MainTurns(dating.Onsets) {
		var own []TurnUse
		if hasEntries {
			if own, err = attestedTurns(ctx, db, corpus, run, turn.WordInPair, isRegex, report); err != nil {
				return nil, err
			}
		}
		if own == nil {
			for _, use := range dating.Uses {
				if use.Word == turn.Word {
					own = append(own, TurnUse{OnsetUse: use})
				}
			}
			if own != nil {
				sampled = append(sampled, turn.Word)
			}
		}
		all = append(all, own...)
	}
	if sampled != nil {
		report.Note("The sentences of %s are early or late examples from a sample. lexshift senses DB WORD --show first finds first uses.", say.Some(sampled))
	}
	return all, nil
}

// attestedTurns returns the first or last uses of those senses of a word's entry that rose or faded, or nil if there are none.
// Each turn of a sense has a number.
func attestedTurns(
	ctx context.Context, db *store.DB, corpusName, run string, word store.WordInPair, isRegex bool, report progress.Reporter,
) (all []TurnUse, err error) {
	stored, err := search.FindEntry(ctx, db, corpusName, run, search.Query{Text: word.Word, Regex: isRegex})
	if errors.As(err, new(search.Unanswerable)) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	corpus, err := entries.Open(ctx, db, corpusName)
	if err != nil {
		return nil, err
	}
	entry, err := corpus.Read(ctx, db, stored.Word)
	if err != nil {
		return nil, err
	}
	listed := entry.Listed()
	datings, err := entry.Datings(ctx, db, listed, "")
	if err != nil {
		return nil, err
	}
	key := store.Turn{WordInPair: word}
	for i, dating := range datings {
		for _, turn := range dating.Onsets {
			if !turn.IsDated() {
				continue
			}
			rows, err := entry.FirstRows(ctx, db, listed[i:i+1], turn.Kind == onset.Fades)
			if err != nil {
				return nil, err
			}
			key.Number++
			for place, row := range rows {
				use := store.OnsetUse{Turn: key, Place: place + 1, Year: *row.Year, Source: row.Source, Title: row.Title, Passage: row.Passage}
				all = append(all, TurnUse{OnsetUse: use, ID: row.ID, Sense: row.Sense, Name: row.Name, Role: row.Role})
			}
		}
	}
	if all != nil {
		note := fmt.Sprintf("The sentences of %s are from the entry of %s: the first use of each sense that rose, and the last of each that faded.",
			word.Word, entry.Word)
		report.Note("%s", strings.Join(append([]string{note}, entry.Cautions()...), " "))
	}
	return all, nil
}
