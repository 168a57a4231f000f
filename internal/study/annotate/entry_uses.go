package annotate

import (
	"context"
	"errors"
	"slices"
	"strings"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/judgments"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/entries"
	"lexshift/store"
)

// entryUse is a use of an entry, as its corpus would keep it once it is judged, and as the entry lists it now.
type entryUse struct {
	judged.CorpusUse
	listed entries.Row
	entry  *entries.Entry
}

// entryUses returns, by their identifiers, those uses of a corpus's entries that some judgments name.
func entryUses(ctx context.Context, db *store.DB, corpus string, found judgments.Found) (map[string]entryUse, error) {
	named := map[string]bool{}
	var ids []string
	for _, e := range found.Entries {
		if id := strings.ToLower(e.Use); drawnID.MatchString(id) && !named[id] {
			named[id] = true
			ids = append(ids, id)
		}
	}
	words, err := db.Strings(ctx, "SELECT DISTINCT word FROM entry_uses WHERE corpus = ? AND id IN (SELECT unnest(string_split(?, ' ')))",
		corpus, strings.Join(ids, " "))
	if err != nil || words == nil {
		return nil, err
	}
	c, err := entries.Open(ctx, db, corpus)
	if err != nil {
		return nil, err
	}
	all := map[string]entryUse{}
	for _, word := range words {
		e, err := c.Read(ctx, db, word)
		if err != nil {
			return nil, err
		}
		uses := slices.DeleteFunc(slices.Clone(e.Uses), func(u *entries.Use) bool { return !named[u.ID] })
		rows, err := e.Rows(ctx, db, uses)
		if err != nil {
			return nil, err
		}
		for i, u := range uses {
			all[u.ID] = entryUse{e.ToJudge(u), rows[i], e}
		}
	}
	return all, nil
}

// withoutUntouched leaves out the rows of an entry's list of uses that nobody has changed or confirmed,
// so that neither the model's senses nor another person's pass for the importer's.
func withoutUntouched(all []judgments.Entry, inEntries map[string]entryUse, report progress.Reporter) ([]judgments.Entry, error) {
	touched := slices.DeleteFunc(slices.Clone(all), func(e judgments.Entry) bool {
		if e.Listed == nil {
			return false
		} else if e.Listed.WasJudged {
			return e.Sense == e.Listed.JudgedSense
		} else if e.Listed.ModelSense != "" {
			return !e.Listed.IsJudged && e.Sense == e.Listed.ModelSense
		}
		now, isKnown := inEntries[strings.ToLower(e.Use)]
		return isKnown && e.Listed.IsJudged == now.listed.IsJudged && slices.Equal(judged.Parts(e.Sense), judged.Parts(strings.Trim(now.listed.Sense, "?")))
	})
	const how = "To confirm the model's sense for a use, set its cell under judged to true"
	if len(touched) == 0 {
		return nil, errors.New("no sense was changed in that list of uses, so nothing is stored. " + how)
	} else if passed := len(all) - len(touched); passed > 0 {
		report.Note("Passed over %s whose sense nobody changed. %s.", say.Count(passed, "row"), how)
	}
	return touched, nil
}

// numberModelsNames gives the number of a sense to each label that repeats the model's name for it, since that name may change.
func numberModelsNames(all []judgments.Entry, inEntries map[string]entryUse) {
	for i, e := range all {
		u, isKnown := inEntries[strings.ToLower(e.Use)]
		if !isKnown || e.Sense == "" {
			continue
		}
		if s, err := u.entry.Find(e.Sense); err == nil && s.NamedBy == entries.ByModel && judgments.Name(s.Name) == e.Sense {
			all[i].Sense = s.Sense
		}
	}
}

// labelledWords returns the words of which an import gives some use a sense. It is never nil.
func labelledWords(given store.Import) []string {
	words := []string{}
	for _, j := range given.Judgments {
		if j.Other == "" {
			words = append(words, j.Word)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func isRandomFromEntry(u judged.CorpusUse) bool {
	return u.Document != 0 && u.Period == "" && !u.IsPicked
}
