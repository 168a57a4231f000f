package entries

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"lexshift/internal/analysis/judged"
	"lexshift/store"
)

// label is what people said of a use that was drawn from the corpus.
type label struct {
	ID       string `db:"identifier"`
	Document int64  `db:"doc_id"`
	Source   string `db:"source,null"`
	Position int    `db:"position,null"`
	Sentence string `db:"sentence,null"`
	Offset   int    `db:"sentence_offset,null"`
	IsPicked bool   `db:"picked"`
	// Run is the one for whose periods annotate export drew the use, or "".
	Run string `db:"run,null"`
	// senses is that of the majority, or several. It is nil where people could not say, or were evenly divided.
	senses []string
}

// readLabels returns the labels of a word's uses, in order of identifier.
func (c *Corpus) readLabels(ctx context.Context, db *store.DB, word string) ([]label, error) {
	const ofSenses = "FROM judgments WHERE corpus = $1 AND word = $2 AND other_identifier IS NULL AND NOT corrected"
	labels, err := store.Select[label](ctx, db, `
		SELECT identifier, doc_id, source, position, sentence, sentence_offset, picked IS TRUE AS picked, if(period IS NULL, NULL, run) AS run
		FROM judged_uses SEMI JOIN (`+ofSenses+`) USING (corpus, word, identifier) WHERE doc_id IS NOT NULL ORDER BY identifier`, c.Name, word)
	if err != nil || len(labels) == 0 {
		return nil, err
	}
	var all []judged.Judgment
	var j judged.Judgment
	err = db.Each(ctx, "SELECT identifier, annotator, coalesce(sense, '') "+ofSenses, []any{c.Name, word}, []any{&j.Use, &j.Annotator, &j.Sense},
		func() error {
			all = append(all, j)
			return nil
		})
	majorities := judged.Majorities(all)
	for i, l := range labels {
		labels[i].senses = judged.Parts(majorities[l.ID])
	}
	return labels, err
}

func sameLabels(a, b []label) bool {
	return slices.EqualFunc(a, b, func(x, y label) bool {
		return x.ID == y.ID && x.IsPicked == y.IsPicked && slices.Equal(x.senses, y.senses)
	})
}

// isIn reports whether a document is that of the labelled use, or the text that has replaced it.
func (l label) isIn(d *Document) bool { return l.Document == d.ID || l.Source == d.Source }

// fits reports whether a quoted use is the labelled one. In an edited text, that is found by its sentence.
func (l label) fits(u *Use) bool {
	offset, _ := u.Passage.Span()
	isInPlace := l.Document != u.DocumentID || l.Position == u.Position
	return l.ID == u.ID || l.isIn(u.Document) && isInPlace && l.Sentence == u.Passage.Text && l.Offset == offset
}

// labelling is people's labels with the frame of those that were drawn at random.
type labelling struct {
	labels []label
	// run is the one for which most were drawn, and periods has the number, from 1, of the period of each of its documents.
	run     string
	periods map[int64]int
}

func (c *Corpus) readLabelling(ctx context.Context, db *store.DB, word string) (l labelling, err error) {
	if l.labels, err = c.readLabels(ctx, db, word); err != nil {
		return l, err
	}
	drawn := map[string]int{}
	for _, one := range l.labels {
		if one.Run != "" {
			drawn[one.Run]++
		}
	}
	if len(drawn) == 0 {
		return l, nil
	}
	l.run = slices.MaxFunc(slices.Sorted(maps.Keys(drawn)), func(a, b string) int { return cmp.Compare(drawn[a], drawn[b]) })
	l.periods = map[int64]int{}
	return l, db.EachRunDocument(ctx, l.run, "", nil, func(d store.RunDocument) { l.periods[d.ID] = d.Period + 1 })
}

// match returns the label of each use that has one. The uses have been quoted.
func (l labelling) match(uses []*Use) map[*Use]label {
	byID, bySentence := map[string][]*Use{}, map[string][]*Use{}
	for _, u := range uses {
		byID[u.ID] = []*Use{u}
		bySentence[u.Passage.Text] = append(bySentence[u.Passage.Text], u)
	}
	matched := map[*Use]label{}
	for _, one := range l.labels {
		for _, u := range slices.Concat(byID[one.ID], bySentence[one.Sentence]) {
			// A label of the use as it is now goes before one of its earlier text.
			if earlier, isTaken := matched[u]; one.fits(u) && (!isTaken || one.Document == u.DocumentID && earlier.Document != u.DocumentID) {
				matched[u] = one
				break
			}
		}
	}
	return matched
}

// markRandom sets which of an entry's labelled uses were drawn by lot from a known part of the corpus, and the stratum of every use.
// Those are the ones that annotate drew or was told so of, and the first of the entry's own sample as far as none is passed over.
func (l labelling) markRandom(e *Entry, matched map[*Use]label) {
	for _, u := range e.Uses {
		one, isLabelled := matched[u]
		u.Stratum = l.periods[u.DocumentID]
		u.IsRandom = isLabelled && !one.IsPicked && (one.Run == "" || one.Run == l.run && u.Stratum > 0)
	}
	for _, u := range e.byLot() {
		if _, isLabelled := matched[u]; !isLabelled {
			break
		}
		u.IsRandom = true
	}
}

// byLot returns the uses of which any first few are a simple random sample of all in the corpus.
func (e *Entry) byLot() []*Use { return evenSample(e.Uses) }

// evenSample returns, in order of lot, those of some uses that would all have been read under the least chance that any had.
func evenSample(uses []*Use) []*Use {
	heaviest := 0.0
	for _, u := range uses {
		heaviest = max(heaviest, u.Weight)
	}
	even := slices.DeleteFunc(slices.Clone(uses), func(u *Use) bool { return u.Weight == 0 || u.Lot*heaviest >= 1 })
	slices.SortStableFunc(even, func(a, b *Use) int { return cmp.Compare(a.Lot, b.Lot) })
	return even
}

// ToJudge returns a quoted use as its corpus keeps it for people's judgments.
func (e *Entry) ToJudge(u *Use) judged.CorpusUse {
	kept := judged.CorpusUse{
		Use:  judged.Use{Word: e.Word, ID: u.ID, Unit: cmp.Or(u.Document.author, fmt.Sprint("document ", u.DocumentID))},
		Text: u.Passage.Text, Source: u.Document.Source, Document: u.DocumentID, Position: u.Position, Sentence: u.Passage.Text, IsPicked: true,
	}
	kept.Start, kept.End = u.Passage.Span()
	kept.Offset = kept.Start
	if u.Document.Date.Known {
		kept.Year = new(int32(u.Document.Date.Year))
	}
	return kept
}
