package search

import (
	"context"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/input/query"
	"lexshift/internal/say"
	"lexshift/store"
)

// FoundInRun is what a query matches in a run and in the rest of its corpus.
type FoundInRun struct {
	// Name is the query in the run's spelling. IsWord says that it is a word of the run, and then nothing else is set.
	Name   string
	IsWord bool
	// Forms have their counts in the corpus. The last have none, if only the run's texts still have them.
	Forms []Form
	// Uses is by the id of each document that has any. The run's own are counted as the run read them.
	Uses  map[int64]int64
	Notes []string
	// Lacking are the plain words of a list that match nothing.
	Lacking []string
}

// Find returns what a query matches, by the rule that a concordance of the run follows too.
// The error is a BadQuery or a NoMatch where the query is the cause.
func (r *RunTexts) Find(ctx context.Context, db *store.DB, q Query) (FoundInRun, error) {
	m, err := r.interpret(ctx, db, q)
	if err != nil || m.isRunWord {
		return FoundInRun{Name: m.Name, IsWord: true}, err
	}
	sequences, err := r.inIndex(ctx, db, m.matcher)
	if err == nil && hasPhrase(m.matcher) {
		err = m.countInText(ctx, db, r.corpus, sequences)
	} else if err == nil {
		err = m.countInIndex(ctx, db, r.corpus, sequences)
	}
	if err != nil {
		return FoundInRun{}, err
	}
	slices.SortFunc(m.Forms, commonestFirst)
	found := FoundInRun{Name: m.Name, Forms: slices.Clone(m.Forms)}
	var lost []string
	if found.Uses, lost, err = r.countAsRead(ctx, db, m.Found); err != nil {
		return FoundInRun{}, err
	}
	for _, form := range lost {
		found.Forms = append(found.Forms, Form{Form: form})
	}
	if len(found.Forms) == 0 {
		return FoundInRun{}, m.resolver.noMatch(ctx, m.spelt)
	} else if lost != nil {
		m.remark("The texts of the run %s have %s, which the corpus has since respelt or lost.", r.name, say.Some(lost))
	}
	m.remarks = append(m.remarks, m.resolver.unmatched(found.Forms)...)
	found.Notes = m.Notes()
	listed := m.spelt.SingleWords()
	for _, choice := range m.resolver.choices {
		if choice.sequences == nil && slices.Contains(listed, choice.name) {
			found.Lacking = append(found.Lacking, choice.name)
		}
	}
	return found, nil
}

// countAsRead returns the uses by document of what was found in the corpus. It counts anew those documents that the run read
// otherwise, and returns the forms that only they have.
func (r *RunTexts) countAsRead(ctx context.Context, db *store.DB, found Found) (uses map[int64]int64, lost []string, err error) {
	c := Concordance{Run: r.name, db: db, run: r, found: found}
	if err := c.readRunDocuments(ctx, found.Documents, true); err != nil {
		return nil, nil, err
	}
	uses = make(map[int64]int64, len(found.Documents))
	for _, d := range found.Documents {
		uses[d.ID] = d.Uses
	}
	differing := slices.DeleteFunc(c.documents, func(d *textOfUses) bool { return d.isIndexed })
	for _, d := range differing {
		delete(uses, d.id)
	}
	forms := map[string]bool{}
	err = c.eachSentenceWithUses(ctx, differing, false, func(s *sentenceOfUses) {
		for _, span := range s.uses {
			uses[s.document.id]++
			forms[strings.Clone(s.form(span))] = true
		}
	})
	for _, form := range found.Forms {
		delete(forms, form.Form)
	}
	return uses, slices.Sorted(maps.Keys(forms)), err
}

// IsAsIndexed reports whether the run read all its documents as the index of the corpus has them.
func (r *RunTexts) IsAsIndexed(ctx context.Context, db *store.DB) (bool, error) {
	c := Concordance{Run: r.name, db: db, run: r}
	err := c.readRunDocuments(ctx, nil, true)
	return len(c.documents) == 0 && !r.params.SkipForeign, err
}

// inIndex returns those sequences of a matcher that the corpus has words for, with those words.
func (r *RunTexts) inIndex(ctx context.Context, db *store.DB, matcher query.Matcher) (sequences []sequence, err error) {
	for _, slots := range matcher {
		s := make(sequence, len(slots))
		isInCorpus := true
		for i, slot := range slots {
			if slot == nil {
				continue
			}
			if s[i], err = db.IndexedWords(ctx, r.corpus, store.WordAmong(slices.Collect(maps.Keys(slot)))); err != nil {
				return nil, err
			}
			isInCorpus = isInCorpus && len(s[i]) > 0
		}
		if isInCorpus {
			sequences = append(sequences, s)
		}
	}
	return sequences, nil
}
