package findings

import (
	"context"
	"runtime"
	"slices"

	"lexshift/internal/analysis/cause"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/parallel"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// CausesForTop is how many words from the top of each ranking have their cause stored, beside those that are changed or targets.
const CausesForTop = 200

// question asks for the cause of a word's shift between two periods, which are given by their places in the run.
type question struct {
	Word    string  `db:"word"`
	A       int     `db:"a"`
	B       int     `db:"b"`
	CountA  int64   `db:"count_a"`
	CountB  int64   `db:"count_b"`
	Changed bool    `db:"changed"` // by the run's rule, under any of its models
	Q       float64 `db:"q"`       // the least under any

	exchanges []cause.Exchange
}

// firstChanges is the table changes with the verdicts of each run's rule, which leaves out those that rest on senses.
const firstChanges = `(
	SELECT changes.* REPLACE (changed AND changed_by_senses IS NOT TRUE AS changed)
	FROM changes LEFT JOIN causes USING (run, word, period_a, period_b))`

// questionsWhere returns one for each word that both periods of a pair have, and whose row of changes meets a condition.
// They come in order of word. In the condition, $1 is the run.
func questionsWhere(ctx context.Context, db *store.DB, run, condition string, args ...any) ([]question, error) {
	return store.Select[question](ctx, db, `
		SELECT word, a.position - 1 AS a, b.position - 1 AS b, count_a, count_b, bool_or(changed) AS changed, min(q) AS q
		FROM (FROM `+firstChanges+` WHERE run = $1 AND count_a > 0 AND count_b > 0 AND (`+condition+`)) c
		JOIN periods a ON a.run = c.run AND a.period = period_a
		JOIN periods b ON b.run = c.run AND b.period = period_b
		GROUP BY ALL ORDER BY ALL`, append([]any{run}, args...)...)
}

// outstandingCauses returns the causes of the words that are changed, or targets, or at the top of a ranking, in any pair of a run.
func outstandingCauses(ctx context.Context, db *store.DB, run string, threads int, warn progress.Reporter) ([]store.Cause, error) {
	questions, err := questionsWhere(ctx, db, run, "rank <= $2 OR changed OR word IN (SELECT word FROM targets WHERE run = $1)", CausesForTop)
	if err != nil {
		return nil, err
	}
	causes, _, err := answer(ctx, db, sample.Of{Run: run}, questions, threads, warn)
	return causes, err
}

// ofWords is the condition on a pair's periods and a list of words, which follow the run among the arguments.
const ofWords = "period_a = $2 AND period_b = $3 AND word IN (SELECT unnest($4::VARCHAR[]))"

// StoredCauses returns those that a run has stored for some words of a pair.
func StoredCauses(ctx context.Context, db *store.DB, pair store.Pair, words []string) ([]store.Cause, error) {
	return store.Select[store.Cause](ctx, db, "SELECT * EXCLUDE (run) FROM causes WHERE run = $1 AND "+ofWords,
		pair.Run, pair.A, pair.B, append([]string{}, words...))
}

// Causes returns the causes of some words of a pair, in no order. Those that the run has not stored are found now, in a source.
// A word that one of the periods lacks has none, nor has any word of a run without a pooled model.
// The verdict that decides whether a word can have one of cause.Leftovers is the caller's to apply, with WithVerdict.
// It also returns the last sample that it read, if any, which for a single word has all that a question about its uses needs.
func Causes(ctx context.Context, db *store.DB, pair store.Pair, words []string, from sample.Source) ([]store.Cause, *uses.Sample, error) {
	stored, err := StoredCauses(ctx, db, pair, words)
	if err != nil {
		return nil, nil, err
	}
	return withLacking(ctx, db, pair, words, stored, from)
}

// withLacking returns some stored causes together with those of the other words, which it finds now, and the last sample that it read.
func withLacking(
	ctx context.Context, db *store.DB, pair store.Pair, words []string, stored []store.Cause, from sample.Source,
) ([]store.Cause, *uses.Sample, error) {
	isStored := map[string]bool{}
	for _, c := range stored {
		isStored[c.Word] = true
	}
	lacking := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return isStored[word] })
	if len(lacking) == 0 {
		return stored, nil, nil
	}
	if has, err := db.Contents(ctx, pair.Run); err != nil || !has.Pooled {
		return stored, nil, err
	}
	questions, err := questionsWhere(ctx, db, pair.Run, ofWords, pair.A, pair.B, lacking)
	if err != nil {
		return nil, nil, err
	}
	found, read, err := answer(ctx, db, sample.Of{Run: pair.Run, Source: from}, questions, runtime.GOMAXPROCS(0), progress.Silent{})
	return append(stored, found...), read, err
}

// WithVerdict returns a word's cause as it stands if the word is changed, or if it is not.
func WithVerdict(c store.Cause, changed bool) store.Cause {
	c.Cause, c.Because = cause.Given(c.Candidate, c.Evidence, changed)
	if c.Cause == "" {
		c.AlsoCause = ""
	}
	return c
}

// answer returns the causes for some questions about the run and the source that of names, in their order, and the last sample.
// warn is told which signals the texts cannot give.
func answer(
	ctx context.Context, db *store.DB, of sample.Of, questions []question, threads int, warn progress.Reporter,
) (causes []store.Cause, read *uses.Sample, err error) {
	periods, err := db.PeriodNames(ctx, of.Run)
	if err != nil {
		return nil, nil, err
	}
	stored, err := db.Params(ctx, of.Run)
	if err != nil {
		return nil, nil, err
	}
	if err := findExchanges(ctx, db, of.Run, questions); err != nil {
		return nil, nil, err
	}
	of.Limit, of.Cases, of.Rivals = cause.MaxUses, true, cause.Rivals
	capitals := map[int]cause.Capitals{}
	for _, batch := range inBatches(questions, usesAtOnce(db.Memory())) {
		of.Words, of.Periods = wordsAndPeriods(batch, periods)
		read, err = sample.Read(ctx, db, of)
		if err != nil || read.Pooled.Words == nil {
			return nil, nil, err
		}
		judge := cause.NewJudge(read, string(stored.Normalisation.Language))
		answers, err := parallel.Answers(ctx, batch, threads, func(q question) cause.Finding {
			finding, _ := judge.Find(q.Word, period.Pair{A: q.A, B: q.B}, q.exchanges...)
			return finding
		})
		if err != nil {
			return nil, nil, err
		}
		for i, q := range batch {
			capitals[q.A] = judge.Capitals(q.A)
			capitals[q.B] = judge.Capitals(q.B)
			if isFound := answers[i].Word != ""; isFound {
				causes = append(causes, WithVerdict(causeRow(answers[i], periods), q.Changed))
			}
		}
	}
	describeCapitals(periods, capitals, warn)
	return causes, read, nil
}

// findExchanges gives each question the other spellings with which its word may have exchanged uses.
func findExchanges(ctx context.Context, db *store.DB, run string, questions []question) error {
	ofPair := map[period.Pair][]*question{}
	for i, q := range questions {
		pair := period.Pair{A: q.A, B: q.B}
		ofPair[pair] = append(ofPair[pair], &questions[i])
	}
	for pair, asked := range ofPair {
		spellings, err := readSpellings(ctx, db, run, pair)
		if err != nil {
			return err
		}
		for _, q := range asked {
			q.exchanges = spellings.Exchanges(cause.Counted{Word: q.Word, Uses: [2]int64{q.CountA, q.CountB}})
		}
	}
	return dropUnlikeExchanges(ctx, db, run, questions)
}

// dropUnlikeExchanges removes the spellings that their vectors rule out, so that their uses need not be read.
func dropUnlikeExchanges(ctx context.Context, db *store.DB, run string, questions []question) error {
	var words []string
	for _, q := range questions {
		for _, e := range q.exchanges {
			words = append(words, q.Word, e.Word)
		}
	}
	if words == nil {
		return nil
	}
	vectors, err := sample.ReadVectors(ctx, db, run, words)
	if err != nil || vectors.Pooled.Words == nil {
		return err
	}
	space := uses.NewSpace(vectors)
	for i, q := range questions {
		questions[i].exchanges = slices.DeleteFunc(q.exchanges, func(e cause.Exchange) bool { return !e.HasVectorLike(q.Word, space) })
	}
	return nil
}

func readSpellings(ctx context.Context, db *store.DB, run string, pair period.Pair) (cause.Spellings, error) {
	periods, _, err := db.Periods(ctx, run)
	if err != nil {
		return cause.Spellings{}, err
	}
	a, b := periods[pair.A], periods[pair.B]
	const query = `
		SELECT word, coalesce(max(count) FILTER (period = $2), 0), coalesce(max(count) FILTER (period = $3), 0)
		FROM vocabulary WHERE run = $1 AND period IN ($2, $3) GROUP BY word HAVING max(count) >= $4`
	var vocabulary []cause.Counted
	var row cause.Counted
	err = db.Each(ctx, query, []any{run, a.Name, b.Name, cause.FewestOfSpelling}, []any{&row.Word, &row.Uses[0], &row.Uses[1]}, func() error {
		vocabulary = append(vocabulary, row)
		return nil
	})
	return cause.NewSpellings(vocabulary, [2]int64{a.Tokens, b.Tokens}), err
}

// wordsAndPeriods returns the words, with their exchanges, and the names of the periods that some questions are about, each once.
func wordsAndPeriods(questions []question, names []string) (words, periods []string) {
	for _, q := range questions {
		words = append(words, q.Word)
		for _, e := range q.exchanges {
			words = append(words, e.Word)
		}
		periods = append(periods, names[q.A], names[q.B])
	}
	slices.Sort(words)
	slices.Sort(periods)
	return slices.Compact(words), slices.Compact(periods)
}

// causeRow returns a finding as a row of causes that has no verdict yet. It takes the names of the run's periods.
func causeRow(f cause.Finding, periods []string) store.Cause {
	return store.Cause{
		WordInPair: store.WordInPair{Word: f.Word, PeriodA: periods[f.Pair.A], PeriodB: periods[f.Pair.B]},
		Candidate:  f.Cause, Evidence: f.Because, AlsoCause: f.Also,
		UsesA: f.Uses[0], UsesB: f.Uses[1], Shift: f.Shift, FrameShift: f.FrameShift,
		ReprintA: f.Reprint.Shares[0], ReprintB: f.Reprint.Shares[1], ReprintLeft: f.Reprint.Left,
		LanguageA: f.Language.Shares[0], LanguageB: f.Language.Shares[1], LanguageLeft: f.Language.Left,
		NameA: f.Name.Shares[0], NameB: f.Name.Shares[1], NameLeft: f.Name.Left,
		Spelling: f.Spelling.What, SpellingA: f.Spelling.Shares[0], SpellingB: f.Spelling.Shares[1], SpellingLeft: f.Spelling.Left,
		Phrase: f.Phrase.What, PhraseA: f.Phrase.Shares[0], PhraseB: f.Phrase.Shares[1], PhraseLeft: f.Phrase.Left,
		Sources: f.Source.What, SourceA: f.Source.Shares[0], SourceB: f.Source.Shares[1], SourceLeft: f.Source.Left,
		Kind: f.Kind.What, KindA: f.Kind.Shares[0], KindB: f.Kind.Shares[1],
	}
}

// usesAtOnce returns how many uses fit in a quarter of some memory, or in 150 MB if that is more. Each batch costs a pass over the text.
func usesAtOnce(memory int64) int64 {
	const bytesPerUse, leastBytes = 75, 150e6
	return max(memory/4, leastBytes) / bytesPerUse
}

// inBatches cuts the questions so that each batch has about so many uses.
func inBatches(questions []question, batchUses int64) (batches [][]question) {
	var room int64
	for _, q := range questions {
		if room <= 0 {
			batches = append(batches, nil)
			room = batchUses
		}
		last := len(batches) - 1
		batches[last] = append(batches[last], q)
		room -= min(q.CountA, cause.MaxUses) + min(q.CountB, cause.MaxUses)
		for _, e := range q.exchanges {
			room -= min(e.Uses[0], cause.MaxUses) + min(e.Uses[1], cause.MaxUses)
		}
	}
	return batches
}

// describeCapitals names the periods in which a capital does not show a name.
func describeCapitals(periods []string, capitals map[int]cause.Capitals, warn progress.Reporter) {
	byUse := map[cause.Capitals][]string{}
	for i, name := range periods {
		if use, read := capitals[i]; read {
			byUse[use] = append(byUse[use], name)
		}
	}
	if without := byUse[cause.NoCapitals]; without != nil {
		warn.Note("No word has a capital inside a sentence in %s, so a name cannot be told there and gets another cause.", say.Some(without))
	}
	if ofNouns := byUse[cause.OfNouns]; ofNouns != nil {
		warn.Note("Many ordinary words have a capital in %s, as German nouns do, so no word gets the cause name there.", say.Some(ofNouns))
	}
}
