package entries

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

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
	// Run and Period are those for which annotate export drew the use, or "".
	Run    string `db:"run,null"`
	Period string `db:"period,null"`
	votes  []judged.Judgment
}

// senses returns the sense of the majority, or several, by their keys where the entry has them. So a number and a name of one
// sense agree. It is nil where people could not say, or were evenly divided.
func (l label) senses(e *Entry) []string {
	votes := slices.Clone(l.votes)
	for i, vote := range votes {
		parts := judged.Parts(vote.Sense)
		for j, part := range parts {
			if at := e.place(part); at >= 0 {
				parts[j] = e.Senses[at].Sense
			}
		}
		votes[i].Sense = strings.Join(parts, "+")
	}
	return judged.Parts(judged.Majorities(votes)[l.ID])
}

// readLabels returns the labels of a word's uses, in order of identifier.
func readLabels(ctx context.Context, db *store.DB, corpus, word string) ([]label, error) {
	const ofSenses = "FROM judgments WHERE corpus = $1 AND word = $2 AND other_identifier IS NULL AND NOT corrected"
	labels, err := store.Select[label](ctx, db, `
		SELECT identifier, doc_id, source, position, sentence, sentence_offset, picked IS TRUE AS picked, if(period IS NULL, NULL, run) AS run, period
		FROM judged_uses SEMI JOIN (`+ofSenses+`) USING (corpus, word, identifier) WHERE doc_id IS NOT NULL ORDER BY identifier`, corpus, word)
	if err != nil || len(labels) == 0 {
		return nil, err
	}
	votes := map[string][]judged.Judgment{}
	var j judged.Judgment
	query := "SELECT identifier, annotator, coalesce(sense, '') " + ofSenses + " ORDER BY ALL"
	err = db.Each(ctx, query, []any{corpus, word}, []any{&j.Use, &j.Annotator, &j.Sense}, func() error {
		votes[j.Use] = append(votes[j.Use], j)
		return nil
	})
	for i, l := range labels {
		labels[i].votes = votes[l.ID]
	}
	return labels, err
}

func sameLabels(a, b []label) bool {
	return slices.EqualFunc(a, b, func(x, y label) bool {
		return x.ID == y.ID && x.IsPicked == y.IsPicked && slices.Equal(x.votes, y.votes)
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
	// run is the one for which most were drawn, and strata has for each of its documents the place in periods, from 1.
	run     string
	periods []string
	strata  map[int64]int
}

func (c *Corpus) readLabelling(ctx context.Context, db *store.DB, word string) (l labelling, err error) {
	if l.labels, err = readLabels(ctx, db, c.Name, word); err != nil {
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
	if l.periods, err = db.PeriodNames(ctx, l.run); err != nil {
		return l, err
	}
	l.strata = map[int64]int{}
	return l, eachRunDocument(ctx, db, l.run, "", func(d store.RunDocument) { l.strata[d.ID] = d.Period + 1 })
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
// Those are the ones that annotate drew or was told so of, and the first of the entry's own sample.
func (l labelling) markRandom(e *Entry, matched map[*Use]label) {
	for _, u := range e.Uses {
		one, isLabelled := matched[u]
		u.Stratum = l.strata[u.DocumentID]
		isInFrame := one.Run == l.run && u.Stratum > 0 && l.periods[u.Stratum-1] == one.Period
		u.IsRandom = isLabelled && !one.IsPicked && (one.Run == "" || isInFrame)
	}
	for _, u := range labelledFromTop(e.byLot(), matched) {
		u.IsRandom = true
	}
}

// labelledFromTop returns the uses of a sample up to the first without a label, if people have worked down it. They have not if so
// many of the later uses have a label that as long a row could come by chance, as when someone confirms all the uses of one sense.
func labelledFromTop(sample []*Use, matched map[*Use]label) []*Use {
	const level = 0.001
	isLabelled := func(u *Use) bool { return matched[u].ID != "" }
	row := slices.IndexFunc(sample, func(u *Use) bool { return !isLabelled(u) })
	if row < 0 {
		return sample
	}
	later := slices.DeleteFunc(slices.Clone(sample[row:]), func(u *Use) bool { return !isLabelled(u) })
	density := (float64(len(later)) + 1) / float64(len(sample)-row+1)
	if math.Pow(density, float64(row)) > level {
		return nil
	}
	return sample[:row]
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

// LabelsOf returns the identifiers under which people have labelled a use of a word's entry. Those from before an edit of its text differ from its own.
func (c *Corpus) LabelsOf(ctx context.Context, db *store.DB, word, id string) (identifiers []string, err error) {
	e, err := c.Read(ctx, db, word)
	if err != nil || e == nil {
		return nil, err
	}
	use := slices.DeleteFunc(e.Uses, func(u *Use) bool { return u.ID != id })
	if err := quote(ctx, db, use); err != nil || len(use) == 0 {
		return nil, err
	}
	labels, err := readLabels(ctx, db, c.Name, word)
	for _, l := range labels {
		if l.fits(use[0]) {
			identifiers = append(identifiers, l.ID)
		}
	}
	return identifiers, err
}
