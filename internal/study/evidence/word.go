package evidence

import (
	"context"
	"errors"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"lexshift/internal/rule"
	"lexshift/internal/study/findings"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// WordQuery says whose evidence to read, and how much of it.
type WordQuery struct {
	// Pair names the run. If it names periods too, the evidence is narrowed to its model, and the changes and sentences to those periods.
	store.Pair
	Word  string // as the run spells it, or the name of an item of Asked
	Asked Asked

	Neighbours     uint // for each period
	MinCount       uint // the uses that a neighbour needs in its period
	Sentences      uint // for each period
	SenseSentences uint // for each sense
	Collocates     uint // gained, and as many lost

	source sample.Source // of the word's sentences
}

// narrowed reports whether the query is about one pair and model, and not about the whole run.
func (q WordQuery) narrowed() bool { return q.A != "" }

// Word is all the evidence for a word.
type Word struct {
	Text string
	// Item is nil for a word of the run. For an item, Changes are those of its forms, and Dating is found when it is read.
	Item *Item
	// Pair is what its change, cause, collocates and telling uses are about.
	Pair store.Pair
	// OfGroups says that the pair is two groups, neither of which is the earlier.
	OfGroups bool
	// Rule decided its verdicts.
	Rule rule.Rule

	// Change is its result in that pair, and Changes those in every pair and model that the query covers.
	Change  store.RankedWord
	Changes []store.RankedWord
	// OtherModels has its result in that pair under each of the run's other models.
	OtherModels []store.RankedWord
	// Appearance is set if it appears or vanishes in that pair by more than chance.
	Appearance *Appearance
	// Cause is nil if a period lacks the word, or the run has not been analysed.
	Cause      *store.Cause
	Collocates []Collocate
	// Telling is its old uses, and then its new ones.
	Telling []Use
	// Dating has its turns if the run has stored them, as it has for a changed word. To find others takes a pass over more
	// text than the rest of the evidence does, and is left to When.
	Dating findings.Dating

	History        []InPeriod
	Neighbours     []Neighbour
	Sentences      []Sentence
	Senses         []SenseShare
	SenseSentences []SenseSentence
	Warnings       []Warning
	Judged         []JudgedChange
	JudgedShares   []JudgedShare
}

// ReadWord returns the evidence for a word. It reads as many parts at once as it is given connections to one instance,
// of which it needs one.
func ReadWord(ctx context.Context, q WordQuery, connections ...*store.DB) (word Word, err error) {
	db := connections[0]
	word = Word{Text: q.Word, Pair: q.Pair}
	if !q.narrowed() {
		if word.Pair, err = LeadingPair(ctx, db, q.Run, OfWord(q.Word)); err != nil {
			return word, err
		}
	}
	if word.OfGroups, err = OfGroups(ctx, db, word.Pair); err != nil {
		return word, err
	}
	if _, isItem := q.Asked.Items[q.Word]; isItem {
		err = word.readItem(ctx, q, connections)
		return word, err
	}
	if err := word.readChanges(ctx, db, q); err != nil {
		return word, err
	}
	if q.source, err = sample.SourceFor(ctx, db, q.Run, q.Word); err != nil {
		return word, err
	}
	err = shareOut(ctx, connections, word.partReaders(q))
	return word, errors.Join(err, q.source.Close(ctx, db))
}

// partReader sets one part of a word's evidence.
type partReader func(context.Context, *store.DB) error

// partReaders returns a reader for each part that is still to be set, the slowest first. No two set the same field.
func (w *Word) partReaders(q WordQuery) []partReader {
	words := []string{q.Word}
	inPair := UsesQuery{Pair: w.Pair, Words: words, source: q.source}
	return []partReader{
		into(&w.Telling, inPair.withTop(int(q.Sentences)).tellingUses),
		into(&w.Collocates, inPair.withTop(2*int(q.Collocates)).Collocates),
		into(&w.Cause, func(ctx context.Context, db *store.DB) (*store.Cause, error) {
			return causeOf(ctx, db, w.Pair, w.Change, q.source)
		}),
		into(&w.Sentences, q.typicalSentences),
		into(&w.Neighbours, q.ReadNeighbours),
		into(&w.Warnings, q.warnings),
		into(&w.SenseSentences, q.senseSentences),
		into(&w.Senses, q.ReadSenses),
		into(&w.History, q.ReadHistory),
		into(&w.Dating, func(ctx context.Context, db *store.DB) (findings.Dating, error) {
			return findings.StoredDating(ctx, db, w.Pair, words)
		}),
		into(&w.Judged, func(ctx context.Context, db *store.DB) ([]JudgedChange, error) {
			return JudgedChanges(ctx, db, q.Run, words)
		}),
		into(&w.JudgedShares, func(ctx context.Context, db *store.DB) ([]JudgedShare, error) {
			return JudgedShares(ctx, db, q.Run, words)
		}),
	}
}

// into returns the reader that sets a part to what read returns.
func into[T any](part *T, read func(context.Context, *store.DB) (T, error)) partReader {
	return func(ctx context.Context, db *store.DB) (err error) {
		*part, err = read(ctx, db)
		return err
	}
}

// shareOut has each connection take the next reader until none is left.
func shareOut(ctx context.Context, connections []*store.DB, readers []partReader) error {
	waiting := make(chan partReader, len(readers))
	for _, read := range readers {
		waiting <- read
	}
	close(waiting)
	group, ctx := errgroup.WithContext(ctx)
	for _, db := range connections {
		group.Go(func() error {
			for read := range waiting {
				if err := read(ctx, db); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// Verdict is what a rule says of a word.
type Verdict int

// The verdicts. A word that was not detected may still have changed.
const (
	NoVerdict Verdict = iota
	NotDetected
	Changed
)

// VerdictOf returns what the rule of its ranking says of a word.
func VerdictOf(c store.RankedWord) Verdict {
	switch {
	case c.Changed == nil:
		return NoVerdict
	case *c.Changed:
		return Changed
	}
	return NotDetected
}

// readChanges sets the rule, the word's results and its appearance.
func (w *Word) readChanges(ctx context.Context, db *store.DB, q WordQuery) (err error) {
	if w.Rule, err = db.Rule(ctx, q.Run); err != nil {
		return err
	}
	w.Changes, err = store.Select[store.RankedWord](ctx, db, `
		SELECT period_a, period_b, word, rank, score, distance, count_a, count_b, p, q, changed, note, model
		FROM word_changes(?, [?]) JOIN period_pairs USING (run, period_a, period_b)
		ORDER BY position, model DESC`, q.Run, q.Word)
	if err != nil {
		return err
	}
	inPair := slices.DeleteFunc(slices.Clone(w.Changes), func(c store.RankedWord) bool { return c.PeriodA != w.Pair.A || c.PeriodB != w.Pair.B })
	for _, c := range inPair {
		if c.Model == w.Pair.Model {
			w.Change = c
		} else {
			w.OtherModels = append(w.OtherModels, c)
		}
	}
	if q.narrowed() {
		w.Changes = []store.RankedWord{w.Change}
	}
	if math.IsNaN(w.Change.Distance) { // only such a word can appear or vanish
		w.Appearance, err = appearanceOf(ctx, db, w.Pair, q.Word)
	}
	return err
}
