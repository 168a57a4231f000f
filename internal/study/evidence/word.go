package evidence

import (
	"context"
	"errors"
	"math"
	"slices"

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

	// Opened, unless nil, is called with what is quick to read of a word, before the rest is. It is not called for an item.
	Opened func(Word) error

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

	// Entry is nil if it has none. EntryQuery asks for it, and is nil if the run has no texts.
	Entry      *Entry
	EntryQuery *EntryQuery

	// Change is its result in that pair, and Changes those in every pair and model that the query covers.
	Change  store.RankedWord
	Changes []store.RankedWord
	// OtherModels has its result in that pair under each of the run's other models.
	OtherModels []store.RankedWord
	// ScoredIn has the pairs in which it has a score, if it has none in that pair.
	ScoredIn []store.Pair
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

// ReadWord returns the evidence for a word. It reads several parts at once, on further connections.
func ReadWord(ctx context.Context, db *store.DB, q WordQuery) (word Word, err error) {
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
		err = word.readItem(ctx, db, q)
		return word, err
	}
	if err := word.readOpening(ctx, db, q); err != nil {
		return word, err
	}
	if q.Opened != nil {
		if err := q.Opened(word); err != nil {
			return word, err
		}
	}
	err = word.readRest(ctx, db, q)
	return word, err
}

// readOpening sets the parts that are quick, since they need none of the word's sentences: its results, its entry, its warnings, and
// what the run has stored of its cause and onset. A word without a score gets its history too, which is most of what it has.
func (w *Word) readOpening(ctx context.Context, db *store.DB, q WordQuery) error {
	results := func(ctx context.Context, db *store.DB) error {
		if err := w.readChanges(ctx, db, q); err != nil {
			return err
		}
		stored, err := findings.StoredCauses(ctx, db, w.Pair, []string{q.Word})
		w.Cause = causeOf(w.Change, stored)
		if err != nil || !math.IsNaN(w.Change.Score) {
			return err
		}
		if w.ScoredIn, err = scoredPairs(ctx, db, w.Pair, q.Word); err != nil {
			return err
		}
		w.History, err = q.ReadHistory(ctx, db)
		return err
	}
	dating := func(ctx context.Context, db *store.DB) (findings.Dating, error) {
		return findings.StoredDating(ctx, db, w.Pair, []string{q.Word})
	}
	return shareOut(ctx, db, results, w.entryReader(q), into(&w.Warnings, q.warnings), into(&w.Dating, dating))
}

// readRest sets the other parts. Those that read the word's sentences share a copy of them, and the rest are read while that is made.
func (w *Word) readRest(ctx context.Context, db *store.DB, q WordQuery) error {
	copied := func(ctx context.Context, db *store.DB) (sample.Source, error) {
		return sample.SourceFor(ctx, db, q.Run, q.Word)
	}
	var source sample.Source
	err := shareOut(ctx, db, slices.Concat([]partReader{
		unless(w.History != nil, into(&w.History, q.ReadHistory)),
		into(&source, copied),
		into(&w.Neighbours, q.ReadNeighbours),
		into(&w.SenseSentences, q.senseSentences),
		into(&w.Senses, q.ReadSenses),
	}, w.judgedReaders(q.Run, q.Word))...)
	if err != nil {
		return errors.Join(err, source.Close(ctx, db))
	}
	q.source = source
	inPair := UsesQuery{Pair: w.Pair, Words: []string{q.Word}, source: source}
	err = shareOut(ctx, db,
		func(ctx context.Context, db *store.DB) error {
			return w.readCauseAndUses(ctx, db, inPair.withTop(int(q.Sentences)))
		},
		into(&w.Collocates, inPair.withTop(2*int(q.Collocates)).Collocates),
		into(&w.Sentences, q.typicalSentences))
	return errors.Join(err, source.Close(ctx, db))
}

// readCauseAndUses sets the telling uses, and the cause if that is not set yet. One sample serves both.
func (w *Word) readCauseAndUses(ctx context.Context, db *store.DB, q UsesQuery) (err error) {
	if w.Cause == nil {
		var found []store.Cause
		if found, q.read, err = findings.Causes(ctx, db, w.Pair, q.Words, q.source); err != nil {
			return err
		}
		w.Cause = causeOf(w.Change, found)
	}
	w.Telling, err = q.tellingUses(ctx, db)
	return err
}

// judgedReaders returns the readers of what people judged of a word, under the name that it has for them.
func (w *Word) judgedReaders(run, name string) []partReader {
	return []partReader{
		into(&w.Judged, func(ctx context.Context, db *store.DB) ([]JudgedChange, error) {
			return JudgedChanges(ctx, db, run, []string{name})
		}),
		into(&w.JudgedShares, func(ctx context.Context, db *store.DB) ([]JudgedShare, error) {
			return JudgedShares(ctx, db, run, []string{name})
		}),
	}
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
