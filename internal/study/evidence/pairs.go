package evidence

import (
	"context"
	"fmt"
	"slices"

	"lexshift/internal/rule"
	"lexshift/internal/say"
	"lexshift/store"
)

// Subject says what a question is about, which decides the pair that it takes where none is named. The stored macro _pair_order has the rule.
type Subject struct{ words any }

// OfVocabulary is the subject of a ranking. It takes the widest pair, unless words changed only in others.
func OfVocabulary() Subject { return Subject{} }

// OfWord is the subject of a question about a word's change. It takes the widest pair, unless others have more to say of the word.
func OfWord(word string) Subject { return Subject{[]string{word}} }

// OfWholeRun is the subject of a question that does not rest on what changed, and so always takes the widest pair.
func OfWholeRun() Subject { return Subject{[]string{}} }

// leadingPairs is SQL for the pair that each run's ranking opens on.
const leadingPairs = "(SELECT r.run, o.period_a, o.period_b FROM runs r, _pair_order(r.run, NULL) o WHERE o.place = 1)"

// ByPreference returns a run's pairs under each of its models, in the order in which a question takes them. Headline marks those
// that lead: one pair, or one for each group that is divided in time. For a word, a model under which it changed comes first.
func ByPreference(ctx context.Context, db *store.DB, run string, about Subject) (pairs []store.Pair, err error) {
	table, err := db.Query(ctx, `SELECT model, period_a, period_b, leads FROM _pair_order($1, $2), runs, unnest(_models(params)) m(model) WHERE run = $1
		ORDER BY place, (model, period_a, period_b) NOT IN (
			SELECT (model, period_a, period_b) FROM changes WHERE run = $1 AND changed AND word = ($2::VARCHAR[])[1]), list_position(_models(params), model)`, run, about.words)
	for _, r := range Rows(table) {
		pairs = append(pairs, store.Pair{Run: run, Model: r.Text("model"), A: r.Text("period_a"), B: r.Text("period_b"), Headline: r["leads"] == true})
	}
	if err == nil && pairs == nil {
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

// Pairs returns a run's pairs in their own order. Headline marks the one that a URL need not name, since every page takes it by
// default. There is none if the ranking opens on another than the widest.
func Pairs(ctx context.Context, db *store.DB, run string) ([]store.Pair, error) {
	pairs, err := db.Pairs(ctx, run)
	if err != nil || !slices.ContainsFunc(pairs, func(p store.Pair) bool { return !SamePeriods(p, pairs[0]) }) {
		return pairs, err
	}
	usual, err := db.Query(ctx, "FROM _pair_order($1, NULL) JOIN _pair_order($1, []) USING (period_a, period_b, place) WHERE place = 1", run)
	for i, pair := range pairs {
		pairs[i].Headline = slices.ContainsFunc(Rows(usual), func(r Row) bool { return r["period_a"] == pair.A && r["period_b"] == pair.B })
	}
	return pairs, err
}

// SamePeriods reports whether two pairs compare the same periods, under whatever run and model.
func SamePeriods(a, b store.Pair) bool { return a.A == b.A && a.B == b.B }

// ChangesElsewhere returns a sentence on the pairs of a run that are not shown: those that have changed words, and a widest one
// that was passed over for having none. It counts by the run's own rule, and names that if what is shown follows another.
// It returns "" if there is nothing to say.
func ChangesElsewhere(ctx context.Context, db *store.DB, shown []store.Pair, shownBy rule.Rule) (string, error) {
	own, err := db.Rule(ctx, shown[0].Run)
	if err != nil {
		return "", err
	}
	table, err := db.Query(ctx, `FROM _pair_order($1, NULL) JOIN (SELECT period_a, period_b, leads AS usual FROM _pair_order($1, [])) USING (period_a, period_b)
		WHERE changed_words > 0 OR usual ORDER BY place`, shown[0].Run)
	var others []string
	for _, r := range Rows(table) {
		pair := store.Pair{A: r.Text("period_a"), B: r.Text("period_b")}
		count := say.Number(r.Int("changed_words"))
		if r["judged"] != true {
			count = "none tested"
		}
		if !slices.ContainsFunc(shown, func(p store.Pair) bool { return SamePeriods(p, pair) }) {
			others = append(others, fmt.Sprintf("%s in %s against %s", count, pair.A, pair.B))
		}
	}
	if others == nil {
		return "", err
	}
	return "Changed words in other pairs" + unless(own.String() == shownBy.String(), ", by the run's own rule") + ": " + say.Some(others) + ".", err
}

// OtherChanges returns the pairs besides this one in which a word changed under the same model, in order.
func OtherChanges(ctx context.Context, db *store.DB, pair store.Pair, word string) (pairs []store.Pair, err error) {
	table, err := db.Query(ctx, `SELECT period_a, period_b FROM changes JOIN period_pairs USING (run, period_a, period_b)
		WHERE run = ? AND model = ? AND word = ? AND changed AND (period_a, period_b) <> (?, ?) ORDER BY position`, pair.Run, pair.Model, word, pair.A, pair.B)
	for _, r := range Rows(table) {
		pairs = append(pairs, store.Pair{Run: pair.Run, Model: pair.Model, A: r.Text("period_a"), B: r.Text("period_b")})
	}
	return pairs, err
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
			at, groups = len(groups), append(groups, WordsOfPair{Pair: pair})
		}
		groups[at].Words = append(groups[at].Words, word)
	}
	return groups, nil
}

// Among returns the allowed pairs in the order that they have in another list.
func Among(ordered, allowed []store.Pair) (pairs []store.Pair) {
	for _, pair := range ordered {
		if at := slices.IndexFunc(allowed, func(p store.Pair) bool { return SamePeriods(p, pair) && p.Model == pair.Model }); at >= 0 {
			pairs = append(pairs, allowed[at])
		}
	}
	return pairs
}
