package evidence

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/cause"
	"lexshift/internal/study/findings"
	"lexshift/internal/study/sample"
	"lexshift/store"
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

// needsFindings is NeedsAnalysis for a question that only the stored causes and onsets can answer.
func needsFindings(ctx context.Context, db *store.DB, run, wanted string) error {
	if err := NeedsAnalysis(ctx, db, run, wanted); err != nil {
		return err
	}
	stored, err := db.Params(ctx, run)
	if err == nil && stored.LacksFindings() {
		return Unavailablef("the run %s was stored without its %s; add them with lexshift analyse DB --run %[1]s", run, wanted)
	}
	return err
}

// causeOf returns the cause of a word's change among some that were found for it, or nil if there is none.
func causeOf(change store.RankedWord, found []store.Cause) *store.Cause {
	if len(found) == 0 {
		return nil
	}
	return new(findings.WithVerdict(found[0], change.IsChanged()))
}

// RankingWithCauses returns the rows of a ranking with their causes. Beyond those that are stored, it finds the cause of each
// word that is listed, or that another rule than the run's calls changed, and only then keeps the asked causes.
func RankingWithCauses(ctx context.Context, db *store.DB, of store.RankingOf) ([]store.RankedWord, error) {
	unfiltered := of
	if of.Causes != nil {
		if err := needsFindings(ctx, db, of.Run, "causes"); err != nil {
			return nil, err
		}
		unfiltered.Causes = nil
		unfiltered.Top = 0
	}
	ranking, err := db.RankedWords(ctx, unfiltered)
	if err != nil {
		return nil, err
	}
	if err := addLackingCauses(ctx, db, of, ranking); err != nil {
		return nil, err
	}
	if of.Causes != nil {
		ranking = slices.DeleteFunc(ranking, func(w store.RankedWord) bool { return !slices.Contains(of.Causes, w.Cause) })
	}
	if of.Top > 0 {
		ranking = ranking[:min(of.Top, len(ranking))]
	}
	return ranking, nil
}

// addLackingCauses finds the causes that RankingWithCauses promises and that the run has not stored.
func addLackingCauses(ctx context.Context, db *store.DB, of store.RankingOf, ranking []store.RankedWord) error {
	own, err := db.Rule(ctx, of.Run)
	if err != nil {
		return err
	}
	otherRule := own.String() != of.Rule.String()
	var lacking []string
	rowOf := map[string]*store.RankedWord{}
	for i, w := range ranking {
		if w.Because == "" && (of.Words != nil || otherRule && w.IsChanged()) {
			lacking = append(lacking, w.Word)
			rowOf[w.Word] = &ranking[i]
		}
	}
	if lacking == nil {
		return nil
	}
	found, _, err := findings.Causes(ctx, db, of.Pair, lacking, sample.Source{})
	for _, c := range found {
		row := rowOf[c.Word]
		c = findings.WithVerdict(c, row.IsChanged())
		row.Cause, row.Because = c.Cause, c.Because
	}
	return err
}

// Signal is one kind of use that might account for a word's shift.
type Signal struct {
	Kind string `db:"kind"`
	What string `db:"what,null"` // the phrase, the sources or the spelling
	// ShareA and ShareB are its shares of the uses in the two periods.
	ShareA float64 `db:"share_a"`
	ShareB float64 `db:"share_b"`
	// ShiftLeft is the share of the shift that is left without those uses.
	ShiftLeft float64 `db:"shift_left"`
}

// Signals returns each kind of use that a word has.
func Signals(c store.Cause) (had []Signal) {
	for _, signal := range []Signal{
		{cause.Name, "", c.NameA, c.NameB, c.NameLeft},
		{cause.Phrase, c.Phrase, c.PhraseA, c.PhraseB, c.PhraseLeft},
		{cause.Source, c.Sources, c.SourceA, c.SourceB, c.SourceLeft},
		{cause.Reprint, "", c.ReprintA, c.ReprintB, c.ReprintLeft},
		{cause.Spelling, c.Spelling, c.SpellingA, c.SpellingB, c.SpellingLeft},
		{cause.Language, "", c.LanguageA, c.LanguageB, c.LanguageLeft},
	} {
		if signal.ShareA+signal.ShareB > 0 {
			had = append(had, signal)
		}
	}
	return had
}

// StoredCauses returns the causes that some word of a pair has, in their usual order.
func StoredCauses(ctx context.Context, db *store.DB, pair store.Pair) ([]string, error) {
	return db.Strings(ctx, "SELECT cause FROM causes WHERE run = ? AND period_a = ? AND period_b = ? AND cause IS NOT NULL "+
		"GROUP BY cause ORDER BY list_position(?::VARCHAR[], cause)",
		pair.Run, pair.A, pair.B, cause.All())
}
