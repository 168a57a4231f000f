package entries

import (
	"context"
	"fmt"
	"slices"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/input/query"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// draft is an entry while it is extended.
type draft struct {
	*Entry
	attested  *attested
	labelling labelling
	model     model
	isAnew    bool // it takes the place of a stored entry
}

// extend does a job that has been surveyed, and stores its entry.
func (m *Maker) extend(ctx context.Context, j *job, stage progress.Stage) error {
	loaded, words, err := m.load(ctx, j.model)
	if err != nil {
		return err
	}
	d := draft{model: loaded}
	var planned chances
	var fresh []*Use
	err = m.read(ctx, func(db *store.DB) error {
		if err := m.begin(ctx, db, &d, j.query); err != nil {
			return err
		}
		planned = j.plan(d.attested)
		fresh, err = d.attested.collect(ctx, db, d.Entry, planned, d.labelling.labels)
		return err
	})
	if err != nil {
		return err
	}
	if err := d.take(ctx, fresh, planned, stage); err != nil {
		return err
	}
	if hasGrown := 10*len(fresh) >= len(d.Uses) || 10*(d.InCorpus-d.InducedAt) >= d.InCorpus; hasGrown {
		d.InducedAt = d.InCorpus
		d.induce(d.labelling.labels)
	}
	if _, err := d.classify(d.labelling); err != nil {
		return err
	}
	if j.isComplete {
		if err := m.readEnds(ctx, &d); err != nil {
			return err
		}
	}
	d.attested.recordReach(d.Entry)
	d.describe(words)
	reading := Reading{Model: d.Model, MaxUses: m.MaxUses, Run: j.run, RunWord: j.runWord, IsComplete: j.isComplete, IsAnew: d.isAnew}
	return m.store(ctx, d.Entry, d.labelling, Edit{Kind: EditReading, Reading: reading})
}

// begin fills a draft that has its model with what is stored.
func (m *Maker) begin(ctx context.Context, db *store.DB, d *draft, q search.Query) (err error) {
	if err := m.corpus.count(ctx, db); err != nil {
		return err
	}
	if d.attested, err = m.corpus.attest(ctx, db, q, m.marks); err != nil {
		return err
	}
	stored, err := m.corpus.readWhole(ctx, db, d.attested.word)
	if err != nil {
		return err
	}
	if d.Entry, err = m.startFrom(stored, d.attested); err != nil {
		return err
	}
	d.isAnew = stored != nil && d.Entry != stored
	if d.Entry == stored && stored.Revision != d.model.revision() {
		const format = "the model %s has changed since it made the entry of %s; --reset makes that anew, and keeps only people's labels"
		return fmt.Errorf(format, d.Model, d.Word)
	}
	d.Revision, d.Texts, d.InCorpus = d.model.revision(), m.corpus.texts, d.attested.total()
	if err := d.dropUnattested(ctx, db); err != nil {
		return err
	}
	if d.labelling, err = m.corpus.readLabelling(ctx, db, d.Word); err != nil {
		return err
	}
	return quote(ctx, db, d.Uses)
}

// dropUnattested removes the uses of the documents in which a new spelling has changed the word's matches, so that they are read again.
func (d *draft) dropUnattested(ctx context.Context, db *store.DB) error {
	if !d.IsStale {
		return nil
	}
	isAttested := map[lotIn]bool{}
	for _, document := range d.attested.documents {
		for _, lot := range d.attested.lots(document) {
			isAttested[lotIn{document.ID, lot}] = true
		}
	}
	keys := make([]int64, len(d.Uses))
	for i, u := range d.Uses {
		keys[i] = sentenceKey(u.DocumentID, u.Position)
	}
	spans := map[int64][]query.Span{}
	err := eachSentenceAt(ctx, db, keys, func(key int64, s store.Sentence) { spans[key] = d.attested.found.Spans(splitSentence(s).tokens) })
	isChanged := map[int64]bool{}
	for i, u := range d.Uses {
		if !isAttested[lotIn{u.DocumentID, u.Lot}] || !slices.Contains(spans[keys[i]], query.Span{Start: u.TokenStart, End: u.TokenEnd}) {
			isChanged[u.DocumentID] = true
		}
	}
	d.Uses = slices.DeleteFunc(d.Uses, func(u *Use) bool { return isChanged[u.DocumentID] })
	d.IsStale = false
	return err
}

// take gives some new uses their vectors and adds them, and gives all uses the weights that follow from some chances.
func (d *draft) take(ctx context.Context, fresh []*Use, c chances, stage progress.Stage) error {
	rows, err := d.model.embed(ctx, fresh, func(uses int) { stage.Advance(int64(uses)) })
	if err != nil {
		return err
	}
	senses.NewUses(scaleOf(d.Model), rows, nil)
	seeded := d.seedPlaces()
	for row, u := range fresh {
		d.setVector(u.ID, rows.Row(row))
		if at, isSeed := seeded[u.ID]; isSeed { // which is read again after a new spelling
			u.Sense = d.Senses[at].Sense
		}
	}
	d.Uses = append(d.Uses, fresh...)
	weigh(d.Uses, c)
	d.arrange()
	return nil
}

// readEnds reads on from both ends of time, until no use is unread before the first of any sense or after its last.
func (m *Maker) readEnds(ctx context.Context, d *draft) error {
	const atOnce, longRead = 200, 1000
	for round := 0; len(d.Uses) < MostUses; round++ {
		next, unread := d.attested.beyondAttested(d.Entry, min(max(atOnce, len(d.Uses)/2), MostUses-len(d.Uses)+2))
		if round == 0 && unread >= longRead {
			m.File.Reporter().Note("Reading up to %s more of %s, to find the first and last of each sense.", say.Count(min(unread, MostUses), "use"), d.Word)
		}
		if unread == 0 {
			weigh(d.Uses, next)
			return nil
		}
		var fresh []*Use
		err := m.read(ctx, func(db *store.DB) (err error) {
			fresh, err = d.attested.collect(ctx, db, d.Entry, next, nil)
			return err
		})
		if err != nil || len(fresh) == 0 {
			return err
		}
		if err := d.take(ctx, fresh, next, progress.Silent{}); err != nil {
			return err
		}
		if _, err := d.classify(d.labelling); err != nil {
			return err
		}
	}
	return nil
}

// store saves an entry with the edit that led to it and with what follows from it for the corpus's runs, unless its texts or its labels have changed meanwhile.
func (m *Maker) store(ctx context.Context, e *Entry, l labelling, edit Edit) error {
	return m.File.Use(ctx, store.Write, func(db *store.DB) error {
		texts, err := db.TextsHash(ctx, e.Corpus)
		if err != nil {
			return err
		}
		labels, err := readLabels(ctx, db, e.corpus.Name, e.Word)
		if err != nil {
			return err
		}
		if texts != e.corpus.texts || !sameLabels(labels, l.labels) {
			return store.ErrEntryChanged
		}
		return e.corpus.Record(ctx, db, e.Word, edit, func() error { return e.saveWithRuns(ctx, db) })
	})
}
