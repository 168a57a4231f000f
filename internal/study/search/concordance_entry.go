package search

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/query"
	"lexshift/store"
)

// ChooseSense settles whether Sense means one of the word's entry, which needs no run, or one that a run has sampled.
// Call it before NeedsRun, and before taking a run that nobody named.
//
// The entry's is meant, unless the name begins with JudgedSense, or Run or Model is named and that run's model has a sense
// of this number, or only the run has such a sense. Where the query is the cause of an error, that is an Unanswerable.
func (q *ConcordanceQuery) ChooseSense(ctx context.Context, db *store.DB) error {
	if q.Sense == "" || strings.HasPrefix(q.Sense, JudgedSense) {
		return nil
	}
	run, err := q.runOrNewest(ctx, db)
	if err != nil {
		return err
	}
	ofRun, err := q.sensesOfRun(ctx, db, run)
	if err != nil {
		return err
	}
	isModels := slices.Contains(ofRun, q.Sense)
	isPeoples := slices.Contains(ofRun, JudgedSense+strings.ToLower(q.Sense))
	sense, err := q.findEntrySense(ctx, db, run)
	isUnknown := errors.As(err, new(store.UnknownSense))
	lacksEntry := errors.As(err, new(Unanswerable)) && !isUnknown && !errors.As(err, new(StaleEntry))
	switch {
	case lacksEntry && ofRun != nil:
		return nil
	case isUnknown && (isModels || isPeoples):
		q.senseNote = fmt.Sprintf("The sense %s is that of the run %s, since the word's entry has no such sense.", q.Sense, run)
		return nil
	case isModels && (q.Run != "" || q.Model != ""):
		q.senseNote = fmt.Sprintf("The sense %s is that of the run %s. For one of the word's entry, give its name, or name no run.", q.Sense, run)
		return nil
	case err != nil:
		return err
	case isModels:
		q.senseNote = fmt.Sprintf("The sense %s is that of the word's entry. The run %s has one of that number too; name the run to get it.", q.Sense, run)
	case isPeoples:
		q.senseNote = fmt.Sprintf("For only the uses that people judged, ask for the sense %q.", JudgedSense+strings.ToLower(q.Sense))
	}
	q.Sense, q.entrySense = "", sense
	return nil
}

// EntrySense returns the sense of an entry that ChooseSense took, or nil.
func (q ConcordanceQuery) EntrySense() *Sense { return q.entrySense }

// runOrNewest returns the run that the query names, or else the newest, or "" if there is none.
func (q ConcordanceQuery) runOrNewest(ctx context.Context, db *store.DB) (string, error) {
	if q.Run != "" {
		return q.Run, nil
	}
	run, err := NewestRun(ctx, db, q.Corpus)
	if errors.Is(err, store.ErrNoRuns) {
		return "", nil
	}
	return run, err
}

// findEntrySense is FindSense in the corpus that will be searched. That is the given run's, if the rest of the query needs one.
func (q ConcordanceQuery) findEntrySense(ctx context.Context, db *store.DB, run string) (*Sense, error) {
	typed := q.Sense
	q.Sense = ""
	if run == "" || q.Run == "" && !q.NeedsRun() {
		corpus, err := db.FindCorpus(ctx, q.Corpus)
		if err != nil {
			return nil, Unanswerable{err}
		}
		return FindSense(ctx, db, corpus, "", q.Query, typed)
	}
	in, err := db.JudgingOf(ctx, run)
	if err != nil {
		return nil, err
	}
	if in.Corpus == "" {
		return nil, unanswerablef("the run %s was imported without text, and has no senses of %s", run, q.Text)
	}
	return FindSense(ctx, db, in.Corpus, run, q.Query, typed)
}

// sensesOfRun returns the SenseNames of the query under the asked model, or else under the run's first. The empty run has none.
func (q ConcordanceQuery) sensesOfRun(ctx context.Context, db *store.DB, run string) ([]string, error) {
	if run == "" {
		return nil, nil
	}
	pairs, err := db.Pairs(ctx, run)
	if err != nil {
		return nil, err
	}
	model := q.Model
	if model == "" && len(pairs) > 0 {
		model = pairs[0].Model
	}
	return SenseNames(ctx, db, run, model, q.Text)
}

// keepEntrySense keeps the documents that have a use of the entry's sense, if one is asked for.
func (c *Concordance) keepEntrySense(ctx context.Context) error {
	if c.asked.senseNote != "" {
		c.note("%s", c.asked.senseNote)
	}
	sense := c.asked.entrySense
	if sense == nil {
		return nil
	}
	c.note("%s", sense.Note())
	c.places = sense.Places()
	counts := sense.UsesByDocument()
	c.documents = slices.DeleteFunc(c.documents, func(d *textOfUses) bool { return counts[d.id] == 0 })
	for _, d := range c.documents {
		d.isIndexed = false
	}
	if c.run == nil {
		return nil
	}
	note, err := sense.RunNote(ctx, c.db, c.run)
	if note != "" {
		c.note("%s", note)
	}
	return err
}

// ofEntrySense returns those of some matches in a sentence that have the entry's sense, or all if none is asked for.
func (c *Concordance) ofEntrySense(at sentencePlace, spans []query.Span) []query.Span {
	if c.places == nil {
		return spans
	}
	return slices.DeleteFunc(spans, func(span query.Span) bool {
		return !c.places[uses.Place{Document: at.document, Position: at.position, Token: span.Start}]
	})
}
