package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"lexshift/internal/encoded"
	"lexshift/internal/say"
	"lexshift/internal/tokenise"
	"lexshift/store"
)

// use is a sampled use of a target, with its place in the job's text.
type use struct {
	store.Usage
	document int
	sentence []int32
	at       int
	unit     int    // what the test shuffles it with
	passage  string // the text around it
	span     [2]int // its characters there
}

// maxVectors bounds a run's memory, to about 4 GB at 1,024 dimensions.
const maxVectors = 1_000_000

// sampleUses takes up to MaxUses of each target in each period, and finds them in the text as written.
// A word's sample depends on the seed, and not on the other targets.
func (j *job) sampleUses(ctx context.Context, db *store.DB) error {
	if len(j.targets) == 0 {
		return fmt.Errorf("--method %s examines chosen words; name them with --words FILE, --gold FILE or --from-run RUN", j.Method)
	}
	marks, err := db.Marks(ctx)
	if err != nil {
		return err
	}
	targets := make([]bool, len(j.text.Words))
	for id := range targets {
		targets[id] = j.isTarget(int32(id))
	}
	for period := range j.periods {
		if err := j.samplePeriod(period, targets, marks); err != nil {
			return err
		}
	}
	if len(j.uses) == 0 {
		return errors.New("none of the targets occurs in these periods: " + say.Some(j.targets) + "; check their spelling with lexshift explain")
	}
	if err := j.locateUses(ctx, db, marks); err != nil {
		return err
	}
	units := j.divideIntoUnits()
	for i, u := range j.uses {
		j.uses[i].unit = units.of(u.document, u.Position-1)
	}
	slices.SortStableFunc(j.uses, func(a, b use) int { return cmp.Or(cmp.Compare(a.Word, b.Word), cmp.Compare(a.Period, b.Period)) })
	return nil
}

// samplePeriod keeps a reservoir for each target. In a text with a mark, only the marked word counts, and once.
func (j *job) samplePeriod(period int, targets []bool, marks map[int64]store.Mark) error {
	type reservoir struct {
		uses   []use
		seen   int
		random *rand.Rand
	}
	reservoirs := map[int32]*reservoir{}
	var reader encoded.Reader
	for _, document := range j.periods[period].Documents {
		docID := j.documents[document].ID
		mark, marked := marks[docID]
		position := 0
		err := reader.Each(j.text.Documents[document], func(sentence []int32) {
			var kept []int32 // a copy, made once it is needed
			position++
			for at, id := range sentence {
				if !targets[id] || marked && (j.text.Words[id] != mark.Word || slices.Index(sentence, id) < at) {
					continue
				}
				r := reservoirs[id]
				if r == nil {
					r = &reservoir{random: rand.New(rand.NewPCG(j.seedFor("uses", j.text.Words[id], period), 0))}
					reservoirs[id] = r
				}
				place := r.seen
				if r.seen++; r.seen <= j.MaxUses {
					r.uses = append(r.uses, use{})
				} else if place = r.random.IntN(r.seen); place >= j.MaxUses {
					continue
				}
				if kept == nil {
					kept = slices.Clone(sentence)
				}
				r.uses[place] = use{Usage: store.Usage{Word: id, Period: period, DocID: docID, Position: position}, document: document, sentence: kept, at: at}
			}
		})
		if err != nil {
			return err
		}
	}
	for _, r := range reservoirs {
		j.uses = append(j.uses, r.uses...)
	}
	return nil
}

// locateUses leaves the uses in the order of the text.
func (j *job) locateUses(ctx context.Context, db *store.DB, marks map[int64]store.Mark) error {
	const reach = 2000 // characters on each side, more than any model reads
	slices.SortFunc(j.uses, func(a, b use) int { return cmp.Or(a.document-b.document, a.Position-b.Position, a.at-b.at) })
	texts, err := db.SentenceTexts(ctx, j.usages())
	if err != nil {
		return err
	}
	tokeniser := tokenise.New(j.rules)
	var locator tokenise.Locator
	var text []rune
	for i := range j.uses {
		u := &j.uses[i]
		if i == 0 || u.DocID != j.uses[i-1].DocID || u.Position != j.uses[i-1].Position {
			tokens, written := make([]string, len(u.sentence)), texts[[2]int64{u.DocID, int64(u.Position)}]
			for at, id := range u.sentence {
				tokens[at] = j.text.Words[id]
			}
			locator, text = tokeniser.Locator(written, tokens), []rune(written)
		}
		if mark, marked := marks[u.DocID]; marked {
			gap := func(at int) int { start, _ := locator.Span(at); return max(start-mark.Start, mark.Start-start) }
			for at, id := range u.sentence {
				if id == u.Word && gap(at) < gap(u.at) {
					u.at = at
				}
			}
			u.Start, u.End = mark.Start, mark.End
		} else if u.Start, u.End = locator.Span(u.at); u.End == 0 { // a source gave tokens and no text
			u.passage = j.text.Words[u.Word]
			u.span[1] = len([]rune(u.passage))
			continue
		}
		from := max(0, u.Start-reach)
		u.passage, u.span = string(text[from:min(len(text), u.End+reach)]), [2]int{u.Start - from, u.End - from}
	}
	return nil
}

func (j *job) usages() []store.Usage {
	usages := make([]store.Usage, len(j.uses))
	for i, u := range j.uses {
		usages[i] = u.Usage
	}
	return usages
}

// checkVectors refuses, before any training, more vectors than a run can hold.
func (j *job) checkVectors(models int) error {
	if vectors := len(j.uses) * models; vectors > maxVectors {
		return fmt.Errorf("that makes %s, and a run holds at most %s; take fewer targets or periods, or a lower --max-uses", say.Count(vectors, "vector"), say.Number(maxVectors))
	}
	j.report.Note("Sampled %s of %s.", say.Count(len(j.uses), "use"), say.Count(len(j.targets), "target"))
	return nil
}
