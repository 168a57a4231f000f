package prose

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/cause"
	"lexshift/internal/rule"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/findings"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// RankingSummary returns lines on what the top of a ranking does not show: how many words changed and why, and those that came or went.
func RankingSummary(ctx context.Context, db *store.DB, of store.RankingOf) (lines []string, err error) {
	of.Top, of.Causes = 0, nil
	whole, err := evidence.RankingWithCauses(ctx, db, of)
	if err != nil {
		return nil, err
	}
	if changed, anyJudged := evidence.Verdicts(whole); anyJudged {
		means, err := ChangedMeans(ctx, db, of)
		if err != nil {
			return nil, err
		}
		lines = append(lines, fmt.Sprintf("Changed (%s): %s of %s. lexshift explain shows the evidence for one.",
			means, say.Number(len(changed)), say.Count(len(whole), "word")))
	}
	unit, err := sample.QuestionUnit(ctx, db, of.Run, "")
	if err != nil {
		return nil, err
	}
	if line := countCauses(whole, unit != ""); line != "" {
		lines = append(lines, line)
	}
	appearances, err := listAppearances(ctx, db, of.Pair)
	return append(lines, appearances...), err
}

// ChangedMeans returns what makes a word of a ranking changed. That is its rule, and in a run whose causes rest on senses, those too.
func ChangedMeans(ctx context.Context, db *store.DB, of store.RankingOf) (string, error) {
	revised, err := db.HasRevisedCauses(ctx, of.Run)
	if err != nil {
		return "", err
	}
	isOwn, err := db.IsOwnRanking(ctx, of)
	return of.Rule.String() + onlyIf(revised && isOwn, ", or a sense moved clearly"), err
}

// countCauses returns a line that counts the causes of a ranking's changed words, or of its top where none is changed, and
// offers the remedies that apply. It is "" if no word has a cause.
func countCauses(ranking []store.RankedWord, knowsAuthors bool) string {
	counted := slices.DeleteFunc(slices.Clone(ranking), func(w store.RankedWord) bool { return !w.IsChanged() })
	which := "the changed words"
	if len(counted) == 0 {
		counted = ranking[:min(len(ranking), findings.CausesForTop)]
		which = "the top " + say.Count(len(counted), "word")
	}
	counts := map[string]int{}
	for _, w := range counted {
		counts[w.Cause]++
	}
	remedies := map[string]string{
		cause.Phrase:   "--phrases FILE makes a phrase a word of its own",
		cause.Spelling: "ingest --spelling TABLE joins spellings",
		cause.Language: "--skip-foreign leaves out passages in another language",
	}
	if !slices.ContainsFunc(counted, func(w store.RankedWord) bool { return w.FirstChanged != nil }) {
		remedies[cause.Unexplained] = "lexshift senses DB reads the words' senses"
	}
	if !knowsAuthors {
		remedies[cause.Source] = "ingest --metadata can name the authors, whose habits the test then discounts"
	}
	var parts, advice []string
	for _, name := range cause.All() {
		if counts[name] == 0 {
			continue
		}
		parts = append(parts, say.Number(counts[name])+" "+name)
		if remedy, applies := remedies[name]; applies {
			advice = append(advice, remedy)
		}
	}
	if parts == nil {
		return ""
	}
	if len(parts) > 1 && counts[cause.Meaning] > 0 {
		advice = slices.Insert(advice, 0, "--cause meaning keeps the first kind")
	}
	return fmt.Sprintf("Causes of %s: %s.%s", which, strings.Join(parts, ", "), onlyIf(advice != nil, " "+strings.Join(advice, "; ")+"."))
}

// listAppearances returns a line for the words that appear in a pair and one for those that vanish, as far as it has any.
func listAppearances(ctx context.Context, db *store.DB, pair store.Pair) (lines []string, err error) {
	untested, err := evidence.AppearancesUntested(ctx, db, pair.Run)
	if err != nil {
		return nil, err
	}
	if untested {
		const advice = "The words that appear or vanish have not been tested in this run; lexshift analyse DB --run %s adds that."
		return []string{fmt.Sprintf(advice, pair.Run)}, nil
	}
	ofGroups, err := evidence.OfGroups(ctx, db, pair)
	if err != nil {
		return nil, err
	}
	for _, kind := range []struct{ event, heading string }{{evidence.Appears, "Appearing"}, {evidence.Vanishes, "Vanishing"}} {
		words, err := evidence.AppearingWords(ctx, db, pair, kind.event)
		if err != nil {
			return nil, err
		}
		if ofGroups {
			kind.heading = "Almost only in " + groupThatHas(kind.event, pair)
		}
		if words != nil {
			lines = append(lines, fmt.Sprintf("%s, and so without a score (see the view appearances): %s.", kind.heading, say.Some(words)))
		}
	}
	return lines, nil
}

// ChangesElsewhere returns a sentence on the pairs of a run that are not shown: those that have changed words, and a widest one
// that was passed over for having none. It counts by the run's own rule, and names that if what is shown follows another.
// It returns "" if there is nothing to say.
func ChangesElsewhere(ctx context.Context, db *store.DB, shown []store.Pair, shownBy rule.Rule) (string, error) {
	own, err := db.Rule(ctx, shown[0].Run)
	if err != nil {
		return "", err
	}
	notable, err := evidence.NotablePairs(ctx, db, shown[0].Run)
	if err != nil {
		return "", err
	}
	var others []string
	for _, pair := range notable {
		if slices.ContainsFunc(shown, func(p store.Pair) bool { return store.SamePeriods(p, pair.Pair) }) {
			continue
		}
		count := "none tested"
		if pair.Tested {
			count = say.Number(pair.Changed)
		}
		others = append(others, fmt.Sprintf("%s in %s against %s", count, pair.A, pair.B))
	}
	if others == nil {
		return "", nil
	}
	byOwnRule := onlyIf(own.String() != shownBy.String(), ", by the run's own rule")
	return fmt.Sprintf("Changed words in other pairs%s: %s.", byOwnRule, say.Some(others)), nil
}
