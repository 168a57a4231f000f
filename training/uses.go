package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/contextual"
	"lexshift/internal/analysis/foreign"
	"lexshift/internal/encoded"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/say"
	"lexshift/store"
)

// use is a sampled use of a target, with its place in the run's text.
type use struct {
	analysis.Use
	contextual.Context
	document int
	passage  string // the text around it, as written
	span     [2]int // its characters there
}

// maxVectors bounds a run's memory, to about 4 GB at 1,024 dimensions.
const maxVectors = 1_000_000

// sampleUses returns up to MaxUses of each target in each period, in order of word and period, each found in the text as written.
// A word's sample depends on the seed, and not on the other targets.
func sampleUses(ctx context.Context, db *store.DB, in *input) (uses []use, err error) {
	run, s := &in.run, in.Settings
	if len(run.Targets) == 0 {
		return nil, fmt.Errorf("--method %s examines chosen words; name them with --words FILE, --gold FILE or --from-run RUN", s.Method)
	}
	marks, err := db.Marks(ctx)
	if err != nil {
		return nil, err
	}
	targets := make([]bool, len(run.Text.Words))
	for id := range targets {
		targets[id] = run.IsTarget(int32(id))
	}
	for period := range run.Periods {
		ofPeriod, err := samplePeriod(run, s, period, targets, marks)
		if err != nil {
			return nil, err
		}
		uses = append(uses, ofPeriod...)
	}
	if len(uses) == 0 {
		return nil, errors.New("none of the targets occurs in these periods: " + say.Some(run.Targets) + "; check their spelling with lexshift explain")
	}
	if vectors := len(uses) * in.modelsOfUses(); vectors > maxVectors {
		return nil, fmt.Errorf("that makes %s, and a run holds at most %s; take fewer targets or periods, or a lower --max-uses", say.Count(vectors, "vector"), say.Number(maxVectors))
	}
	if err := locateUses(ctx, db, in, uses, marks); err != nil {
		return nil, err
	}
	slices.SortStableFunc(uses, func(a, b use) int { return cmp.Or(cmp.Compare(a.Word, b.Word), cmp.Compare(a.Period, b.Period)) })
	return uses, nil
}

// samplePeriod returns a reservoir sample of each target, in no order. In a text with a mark, only the marked word counts, and once.
func samplePeriod(run *analysis.Run, s Settings, period int, targets []bool, marks map[int64]store.Mark) (uses []use, err error) {
	type reservoir struct {
		uses   []use
		seen   int
		random *rand.Rand
	}
	reservoirs := map[int32]*reservoir{}
	var reader encoded.Reader
	for _, document := range run.Periods[period].Documents {
		docID := run.Documents[document].ID
		mark, marked := marks[docID]
		position := 0
		err := reader.Each(run.Text.Documents[document], func(sentence []int32) {
			var kept []int32 // a copy, made once it is needed
			position++
			for at, id := range sentence {
				if !targets[id] || marked && (run.Text.Words[id] != mark.Word || slices.Index(sentence, id) < at) {
					continue
				}
				r := reservoirs[id]
				if r == nil {
					r = &reservoir{random: rand.New(rand.NewPCG(s.seedFor("uses", run.Text.Words[id], period), 0))}
					reservoirs[id] = r
				}
				place := r.seen
				if r.seen++; r.seen <= s.MaxUses {
					r.uses = append(r.uses, use{})
				} else if place = r.random.IntN(r.seen); place >= s.MaxUses {
					continue
				}
				if kept == nil {
					kept = slices.Clone(sentence)
				}
				r.uses[place] = use{Use: analysis.Use{Word: id, Period: period, DocID: docID, Position: position}, Context: contextual.Context{Sentence: kept, At: at}, document: document}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	for _, r := range reservoirs {
		uses = append(uses, r.uses...)
	}
	return uses, nil
}

// locateUses sets each use's characters in its sentence and its passage, and sorts the uses into the order of the text.
func locateUses(ctx context.Context, db *store.DB, in *input, uses []use, marks map[int64]store.Mark) error {
	run := &in.run
	const reach = 2000 // characters on each side, more than any model reads
	slices.SortFunc(uses, func(a, b use) int { return cmp.Or(a.document-b.document, a.Position-b.Position, a.At-b.At) })
	written, err := sentencesOf(ctx, db, run, uses)
	if err != nil {
		return err
	}
	tokeniser := tokenise.New(run.Rules)
	var locator tokenise.Locator
	var text []rune
	var places []int
	for i := range uses {
		u := &uses[i]
		if i == 0 || u.DocID != uses[i-1].DocID || u.Position != uses[i-1].Position {
			var tokens []string
			sentence := written[u.place()]
			tokens, places = in.tokensAsWritten(*u, sentence.tokens)
			locator, text = tokeniser.Locator(sentence.text, tokens), []rune(sentence.text)
		}
		if mark, marked := marks[u.DocID]; marked {
			gap := func(at int) int { start, _ := locator.Span(places[at]); return max(start-mark.Start, mark.Start-start) }
			for at, id := range u.Sentence {
				if id == u.Word && gap(at) < gap(u.At) {
					u.At = at
				}
			}
			u.Start, u.End = mark.Start, mark.End
		} else if u.Start, u.End = locator.Span(places[u.At]); u.End == 0 { // a source gave tokens and no text
			u.passage = run.Text.Words[u.Word]
			u.span[1] = len([]rune(u.passage))
			continue
		}
		from := max(0, u.Start-reach)
		u.passage, u.span = string(text[from:min(len(text), u.End+reach)]), [2]int{u.Start - from, u.End - from}
	}
	return nil
}

func (u use) place() analysis.Place {
	return analysis.Place{Document: u.document, Sentence: u.Position - 1}
}

// storedSentence is a sentence as written, and all its tokens joined by spaces.
type storedSentence struct{ text, tokens string }

func sentencesOf(ctx context.Context, db *store.DB, run *analysis.Run, uses []use) (map[analysis.Place]storedSentence, error) {
	places := make([]analysis.Place, len(uses))
	for i, u := range uses {
		places[i] = u.place()
	}
	sentences := map[analysis.Place]storedSentence{}
	return sentences, db.EachSentence(ctx, run, places, func(place analysis.Place, text, tokens string) {
		sentences[place] = storedSentence{text, tokens}
	})
}

// tokensAsWritten returns the words of a use's sentence together with any that were left out of it, all in the forms of the
// stored tokens. It also returns the place that each of the sentence's own words has among them.
func (in *input) tokensAsWritten(u use, stored string) (tokens []string, places []int) {
	var leftOut []analysis.Foreign
	if in.SkipForeign {
		leftOut = foreign.In(in.foreign.passages, u.place())
	}
	all, next := strings.Split(stored, " "), 0
	restore := func() {
		for ; len(leftOut) > 0 && leftOut[0].Start <= next; leftOut = leftOut[1:] {
			tokens = append(tokens, all[leftOut[0].Start:leftOut[0].End]...)
			next += leftOut[0].End - leftOut[0].Start
		}
	}
	for _, id := range u.Sentence {
		restore()
		end := next + tokenise.Length(in.run.Text.Words[id])
		places = append(places, len(tokens))
		tokens = append(tokens, strings.Join(all[next:end], " "))
		next = end
	}
	restore()
	return tokens, places
}

func usesOf(sampled []use) (uses []analysis.Use) {
	for _, u := range sampled {
		uses = append(uses, u.Use)
	}
	return uses
}

func contextsOf(uses []use) (contexts []contextual.Context) {
	for _, u := range uses {
		contexts = append(contexts, u.Context)
	}
	return contexts
}

// modelsOfUses returns how many models give each use a vector.
func (in *input) modelsOfUses() int {
	switch {
	case in.method().family != eLMo:
		return 1
	case in.reused != nil:
		return len(in.reused)
	}
	return len(nameELMoModels(in))
}

func describeSample(in *input) {
	in.report.Note("Sampled %s of %s.", say.Count(len(in.uses), "use"), say.Count(len(in.run.Targets), "target"))
}
