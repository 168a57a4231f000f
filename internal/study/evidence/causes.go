package evidence

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"lexshift/internal/analysis/cause"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
	"lexshift/training"
)

// ParseCauses reads names of causes, each of which may be a list with commas. It returns nil for none.
func ParseCauses(typed ...string) (causes []string, err error) {
	for name := range strings.SplitSeq(strings.ToLower(strings.Join(typed, ",")), ",") {
		if name = strings.TrimSpace(name); slices.Contains(cause.All(), name) {
			causes = append(causes, name)
		} else if name != "" {
			return nil, fmt.Errorf("there is no cause %q; choose from %s", name, strings.Join(cause.All(), ", "))
		}
	}
	return causes, nil
}

// NeedsAnalysis returns an Unavailable, which says how to add it, if a run has no pooled model to describe its contexts.
func NeedsAnalysis(ctx context.Context, db *store.DB, run, wanted string) error {
	has, err := db.Contents(ctx, run)
	if err == nil && !has.Pooled {
		return Unavailablef("the run %s lacks what %s rest on; add it with lexshift analyse DB --run %[1]s", run, wanted)
	}
	return err
}

// Causes returns the rows of the table causes for some words of a pair, by the verdicts of its model and in no order. Those that the run has not stored are
// found now. A word that one of the periods lacks has none, nor has any word of a run that needs analysis.
func Causes(ctx context.Context, db *store.DB, pair store.Pair, words []string) (store.Table, error) {
	table, err := candidateCauses(ctx, db, pair, words)
	if err != nil {
		return table, err
	}
	return table, db.GiveCauses(ctx, pair.Run, pair.Model, table)
}

// candidateCauses is Causes before the verdicts are applied.
func candidateCauses(ctx context.Context, db *store.DB, pair store.Pair, words []string) (store.Table, error) {
	table, err := db.Query(ctx, "SELECT * EXCLUDE (run) FROM causes WHERE run = ? AND period_a = ? AND period_b = ? AND word IN (SELECT unnest(?::VARCHAR[]))",
		pair.Run, pair.A, pair.B, append([]string{}, words...))
	if err != nil {
		return table, err
	}
	stored := map[any]bool{}
	for _, word := range table.Column("word") {
		stored[word] = true
	}
	lacking := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return stored[word] })
	if has, err := db.Contents(ctx, pair.Run); err != nil || !has.Pooled || len(lacking) == 0 {
		return table, err
	}
	questions, err := db.Questions(ctx, pair, lacking)
	if err != nil {
		return table, err
	}
	found, err := training.FindCauses(ctx, db, pair.Run, questions, runtime.GOMAXPROCS(0), progress.Silent{})
	if err != nil {
		return table, err
	}
	periods, err := db.PeriodNames(ctx, pair.Run)
	table.Rows = append(table.Rows, store.CauseTable(found, periods).Rows...)
	return table, err
}

// RankingWithCauses returns the rows of a ranking with their causes. Beyond those that are stored, it finds the cause of each word that
// is listed, or that another rule than the run's calls changed, and only then keeps the asked causes.
func RankingWithCauses(ctx context.Context, db *store.DB, of store.RankingOf) (store.Table, error) {
	causes, top := of.Causes, of.Top
	if of.Causes = nil; causes != nil {
		if err := NeedsAnalysis(ctx, db, of.Run, "causes"); err != nil {
			return store.Table{}, err
		}
		of.Top = 0
	}
	table, err := db.Ranking(ctx, of)
	if err != nil {
		return table, err
	}
	own, err := db.Rule(ctx, of.Run)
	if err != nil {
		return table, err
	}
	rows, otherRule := Rows(table), own.String() != of.Rule.String()
	var lacking []string
	for _, r := range rows {
		if r["because"] == nil && (of.Words != nil || otherRule && r["changed"] == true) {
			lacking = append(lacking, r.Text("word"))
		}
	}
	if lacking != nil {
		found, err := candidateCauses(ctx, db, of.Pair, lacking)
		if err != nil {
			return table, err
		}
		byWord := map[any]Row{}
		for _, r := range Rows(found) {
			byWord[r["word"]] = r
		}
		for _, r := range rows {
			if f, isFound := byWord[r["word"]]; isFound {
				given, because := cause.Given(f.Text("candidate"), f.Text("evidence"), r["changed"] == true)
				r["because"] = because
				if given != "" {
					r["cause"] = given
				}
			}
		}
	}
	if causes != nil {
		rows = slices.DeleteFunc(rows, func(r Row) bool { return !slices.Contains(causes, r.Text("cause")) })
	}
	if top > 0 {
		rows = rows[:min(top, len(rows))]
	}
	return NewTable(rows, table.Columns...), nil
}

// CountCauses returns a line that counts the causes of a ranking's changed words, or of its top where none is changed, and
// offers the remedies that apply. It is "" if no word has a cause. The run's unit may be empty.
func CountCauses(ranking []Row, unit string) string {
	counted, which := slices.DeleteFunc(slices.Clone(ranking), func(r Row) bool { return r["changed"] != true }), "the changed words"
	if len(counted) == 0 {
		counted = ranking[:min(len(ranking), training.CausesForTop)]
		which = "the top " + say.Count(len(counted), "word")
	}
	counts := map[string]int{}
	for _, r := range counted {
		counts[r.Text("cause")]++
	}
	remedies := map[string]string{
		cause.Phrase:   "--phrases FILE makes a phrase a word of its own",
		cause.Spelling: "ingest --spelling TABLE joins spellings",
	}
	if unit == "" {
		remedies[cause.Source] = "ingest --metadata can name the authors, whose habits the test then discounts"
	}
	var parts, advice []string
	for _, name := range cause.All() {
		if counts[name] > 0 {
			parts = append(parts, say.Number(counts[name])+" "+name)
			if remedy, applies := remedies[name]; applies {
				advice = append(advice, remedy)
			}
		}
	}
	if parts == nil {
		return ""
	} else if len(parts) > 1 && counts[cause.Meaning] > 0 {
		advice = slices.Insert(advice, 0, "--cause meaning keeps the first kind")
	}
	return strings.TrimSuffix(fmt.Sprintf("Causes of %s: %s. %s", which, strings.Join(parts, ", "), strings.Join(advice, "; ")), ". ") + "."
}

// Signals returns a row of causes as a table for a reader: each kind of use that the word has, with its share of the uses
// in the two periods and the share of the shift that is left without it.
func Signals(found Row) store.Table {
	var rows []Row
	for _, kind := range []string{cause.Name, cause.Phrase, cause.Source, cause.Reprint, cause.Spelling} {
		what := found[strings.Replace(kind, cause.Source, "sources", 1)]
		if found.Number(kind+"_a")+found.Number(kind+"_b") > 0 {
			rows = append(rows, Row{"kind": kind, "what": what, "share_a": found[kind+"_a"], "share_b": found[kind+"_b"], "shift_left": found[kind+"_left"]})
		}
	}
	return NewTable(rows, "kind", "what", "share_a", "share_b", "shift_left")
}

// StoredCauses returns the causes that some word of a pair has, in their usual order.
func StoredCauses(ctx context.Context, db *store.DB, pair store.Pair) ([]string, error) {
	return db.Strings(ctx, "SELECT cause FROM causes WHERE run = ? AND period_a = ? AND period_b = ? AND cause IS NOT NULL "+
		"GROUP BY cause ORDER BY list_position(?::VARCHAR[], cause)",
		pair.Run, pair.A, pair.B, cause.All())
}
