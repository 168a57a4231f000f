package entries

import (
	"context"
	"fmt"
	"slices"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/input/date"
	"lexshift/internal/input/judgments"
	"lexshift/store"
)

// Split is a sense that was divided, and the one that came of that, by their keys.
type Split struct {
	Sense string `json:"sense"`
	Off   string `json:"off"`
}

// noteSplits sets Splits from the senses before the edit. A correction splits first, so the first of Added come of that.
func (edit *Edit) noteSplits(before []store.EntrySense) {
	for i, typed := range edit.Corrections.Split {
		split := Split{Sense: judgments.Name(typed), Off: edit.Added[i]}
		if s, err := store.FindSense("", before, before, typed); err == nil { // or else the same edit has split it off
			split.Sense = s.Sense
		}
		edit.Splits = append(edit.Splits, split)
	}
}

// readSplits returns those that stand in a word's history since its entry was last made anew.
func (c *Corpus) readSplits(ctx context.Context, db *store.DB, word string) (splits []Split, err error) {
	edits, err := storedEdits(ctx, db, c.Name, word)
	for _, edit := range edits {
		if edit.IsAnew {
			splits = nil
		}
		splits = append(splits, edit.Splits...)
	}
	return splits, err
}

// families returns which senses were one before a split. A part that has been merged into some sense has left its family.
func (e *Entry) families() senses.Families {
	var pairs [][2]int
	for _, split := range e.splits {
		divided, off := e.place(split.Sense), e.place(split.Off)
		if divided >= 0 && off >= 0 && e.Senses[off].Sense == split.Off {
			pairs = append(pairs, [2]int{divided, off})
		}
	}
	return senses.NewFamilies(len(e.Senses), pairs)
}

// FirstUseMove is a change in the year of a sense's first use.
type FirstUseMove struct {
	Sense string `json:"sense"`
	From  int    `json:"from"`
	To    int    `json:"to"`
}

// Years returns words such as "from 1904 to 1985".
func (m FirstUseMove) Years() string {
	return fmt.Sprintf("from %s to %s", date.InYear(m.From).Spoken(), date.InYear(m.To).Spoken())
}

// movesBetween returns those of the senses that have a first use both before and after some change.
func movesBetween(before, after []store.EntrySense) (moves []FirstUseMove) {
	for _, now := range after {
		at := slices.IndexFunc(before, func(s store.EntrySense) bool { return s.Sense == now.Sense })
		if at >= 0 && before[at].FirstYear != nil && now.FirstYear != nil && *before[at].FirstYear != *now.FirstYear {
			moves = append(moves, FirstUseMove{now.Sense, *before[at].FirstYear, *now.FirstYear})
		}
	}
	return moves
}
