package evidence

import (
	"context"
	"slices"

	"lexshift/store"
)

// Subject says what a question is about, which decides the pair that it takes where none is named. The stored macro _pair_order has the rule.
type Subject struct {
	words       any
	isEvaluated bool // whether the pairs that have been evaluated come before the others
}

// OfVocabulary is the subject of a ranking. It takes the widest pair, unless words changed only in others.
func OfVocabulary() Subject { return Subject{} }

// OfWord is the subject of a question about a word's change. It takes the widest pair, unless others have more to say of the word.
func OfWord(word string) Subject { return Subject{words: []string{word}} }

// OfWholeRun is the subject of a question that does not rest on what changed, and so always takes the widest pair.
func OfWholeRun() Subject { return Subject{words: []string{}} }

// OfEvaluation is the subject of a question about stored evaluations. It takes the widest pair, unless only others have one.
func OfEvaluation() Subject { return Subject{words: []string{}, isEvaluated: true} }

// leadingPairs is SQL for the pair that each run's ranking opens on.
const leadingPairs = "(SELECT r.run, o.period_a, o.period_b FROM runs r, _pair_order(r.run, NULL) o WHERE o.place = 1)"

// ByPreference returns a run's pairs under each of its models, in the order in which a question takes them. Headline marks those
// that lead: one pair, or one for each group that is divided in time. For a word, a model under which it changed comes first.
// A word of which no pair has anything to say takes one in which it is used. That is not in the macro, where it would slow old clients down.
func ByPreference(ctx context.Context, db *store.DB, run string, about Subject) (pairs []store.Pair, err error) {
	pairs, err = store.Select[store.Pair](ctx, db, `
		WITH only_used AS (
			SELECT period, count FROM vocabulary v JOIN runs r USING (run) WHERE run = $1 AND word = ($2::VARCHAR[])[1]
				AND word NOT IN (SELECT word FROM changes WHERE run = $1 AND rank IS NOT NULL)
				AND NOT EXISTS (FROM appearance_tests t WHERE t.run = $1 AND t.word = v.word AND t.q <= (r.params->>'$.rule.max_q')::DOUBLE)
		), pairs AS (
			SELECT *, (SELECT coalesce(sum(count), 0) FROM only_used WHERE period IN (period_a, period_b)) AS uses FROM _pair_order($1, $2)
		)
		SELECT run, model, period_a, period_b, leads AS headline
		FROM pairs, runs, unnest(_models(params)) m(model) WHERE run = $1
		ORDER BY $3 AND (period_a, period_b) NOT IN (SELECT (period_a, period_b) FROM evaluations WHERE run = $1),
			(uses > 0 AND widest) DESC, uses DESC, place,
			(model, period_a, period_b) NOT IN (
				SELECT (model, period_a, period_b) FROM changes WHERE run = $1 AND changed AND word = ($2::VARCHAR[])[1]),
			list_position(_models(params), model)`, run, about.words, about.isEvaluated)
	if err == nil && len(pairs) == 0 {
		err = Unavailablef("the run %s compared no periods", run)
	}
	return pairs, err
}

// LeadingPair returns the pair and model that a question takes where none is named.
func LeadingPair(ctx context.Context, db *store.DB, run string, about Subject) (store.Pair, error) {
	pairs, err := ByPreference(ctx, db, run, about)
	if err != nil {
		return store.Pair{}, err
	}
	return pairs[0], nil
}

// OfferedPairs returns a run's pairs as the pages offer them, with Headline only on the one that a URL need not name, since every page
// takes it by default. There is none if the ranking opens on another than the widest.
func OfferedPairs(ctx context.Context, db *store.DB, run string) ([]store.Pair, error) {
	pairs, err := db.Pairs(ctx, run)
	if err != nil || !slices.ContainsFunc(pairs, func(p store.Pair) bool { return !store.SamePeriods(p, pairs[0]) }) {
		return pairs, err
	}
	usual, err := store.Select[store.Pair](ctx, db, `SELECT period_a, period_b
		FROM _pair_order($1, NULL) JOIN _pair_order($1, []) USING (period_a, period_b, place) WHERE place = 1`, run)
	for i, pair := range pairs {
		pairs[i].Headline = len(usual) > 0 && store.SamePeriods(pair, usual[0])
	}
	return pairs, err
}

// PairCount is the number of words that the run's own rule calls changed in a pair of periods.
type PairCount struct {
	store.Pair
	Changed int  `db:"changed_words"`
	Tested  bool `db:"judged"` // whether any word has a verdict there
}

// NotablePairs returns, in order of preference, a run's pairs that have changed words, and the widest even if it has none.
func NotablePairs(ctx context.Context, db *store.DB, run string) ([]PairCount, error) {
	return store.Select[PairCount](ctx, db, `
		SELECT period_a, period_b, changed_words, judged FROM _pair_order($1, NULL)
		JOIN (SELECT period_a, period_b, leads AS usual FROM _pair_order($1, [])) USING (period_a, period_b)
		WHERE changed_words > 0 OR usual ORDER BY place`, run)
}

// OtherChanges returns the pairs besides this one in which a word changed under the same model, in order.
func OtherChanges(ctx context.Context, db *store.DB, pair store.Pair, word string) ([]store.Pair, error) {
	return store.Select[store.Pair](ctx, db, `
		SELECT run, model, period_a, period_b FROM changes JOIN period_pairs USING (run, period_a, period_b)
		WHERE run = ? AND model = ? AND word = ? AND changed AND (period_a, period_b) <> (?, ?)
		ORDER BY position`, pair.Run, pair.Model, word, pair.A, pair.B)
}

// scoredPairs returns, in order, the pairs in which a word has a score under the run and model of a pair.
func scoredPairs(ctx context.Context, db *store.DB, pair store.Pair, word string) ([]store.Pair, error) {
	return store.Select[store.Pair](ctx, db, `
		SELECT run, model, period_a, period_b FROM changes JOIN period_pairs USING (run, period_a, period_b)
		WHERE run = ? AND model = ? AND word = ? AND score IS NOT NULL ORDER BY position`, pair.Run, pair.Model, word)
}

// WordsOfPair is some words, and the pair that a question about them takes.
type WordsOfPair struct {
	store.Pair
	Words []string
}

// ByLeadingPair gives each word the first pair, in its order of preference, among those that are allowed; nil allows all.
// The groups are in the order of their first words.
func ByLeadingPair(ctx context.Context, db *store.DB, run string, words []string, allowed []store.Pair) (groups []WordsOfPair, err error) {
	if allowed == nil {
		if allowed, err = db.Pairs(ctx, run); err != nil {
			return nil, err
		}
	}
	if len(allowed) == 1 {
		return []WordsOfPair{{allowed[0], words}}, nil
	}
	for _, word := range words {
		preferred, err := ByPreference(ctx, db, run, OfWord(word))
		if err != nil {
			return nil, err
		}
		pair := Among(preferred, allowed)[0]
		at := slices.IndexFunc(groups, func(g WordsOfPair) bool { return g.Pair == pair })
		if at < 0 {
			at = len(groups)
			groups = append(groups, WordsOfPair{Pair: pair})
		}
		groups[at].Words = append(groups[at].Words, word)
	}
	return groups, nil
}

// Among returns the allowed pairs in the order that they have in another list.
func Among(ordered, allowed []store.Pair) (pairs []store.Pair) {
	for _, pair := range ordered {
		if at := slices.IndexFunc(allowed, func(p store.Pair) bool { return store.SamePeriods(p, pair) && p.Model == pair.Model }); at >= 0 {
			pairs = append(pairs, allowed[at])
		}
	}
	return pairs
}
