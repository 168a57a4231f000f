package evidence

import (
	"context"
	"math"
	"slices"

	"lexshift/store"
)

// ofWords keeps the rows of the run $1 and the words $2, or of all its words if there are none.
const ofWords = "run = $1 AND (len($2::VARCHAR[]) = 0 OR list_contains($2::VARCHAR[], word))"

// JudgedChange is how much a word changed between two periods, by one kind of people's judgments.
type JudgedChange struct {
	Word       string  `db:"word"`
	PeriodA    string  `db:"period_a"`
	PeriodB    string  `db:"period_b"`
	Basis      string  `db:"basis"` // judged.OfSenses or judged.OfPairs
	UsesA      int     `db:"uses_a"`
	UsesB      int     `db:"uses_b"`
	Graded     float64 `db:"graded"`  // from 0 for the same shares of senses to 1 for no sense in common
	Changed    bool    `db:"changed"` // whether a sense was gained or lost
	Gained     string  `db:"gained,null"`
	Lost       string  `db:"lost,null"`
	Annotators int     `db:"annotators"`
	Alpha      float64 `db:"alpha"`
	Moved      bool    `db:"moved"` // whether a sense's share differs by more than chance
	Note       string  `db:"note,null"`
}

// JudgedChanges returns how much some words changed by people's judgments. Without words it returns all.
func JudgedChanges(ctx context.Context, db *store.DB, run string, words []string) ([]JudgedChange, error) {
	return store.Select[JudgedChange](ctx, db, `
		SELECT word, period_a, period_b, basis, uses_a, uses_b, graded, j.changed,
			array_to_string(gained, ', ') AS gained, array_to_string(lost, ', ') AS lost, annotators, alpha, moved, note
		FROM judged_changes j
		JOIN judged_agreement USING (run, word, basis)
		JOIN period_pairs USING (run, period_a, period_b)
		WHERE `+ofWords+`
		ORDER BY position, basis DESC, graded DESC, word`, run, append([]string{}, words...))
}

// JudgedShare is the share that a sense has of a word's judged uses in one period, with its 95% interval.
type JudgedShare struct {
	Word   string  `db:"word"`
	Basis  string  `db:"basis"`
	Sense  string  `db:"sense"`
	Period string  `db:"period"`
	Uses   float64 `db:"uses"`   // that have the sense; a use of two senses counts a half
	Judged int     `db:"judged"` // the uses that have any sense
	Share  float64 `db:"share"`
	Low    float64 `db:"low"`
	High   float64 `db:"high"`

	// The rest describes the shortest of the sense's uses in the period, if it has any.
	Year   int    `db:"year,null"`
	Source string `db:"source,null"`
	store.Passage
}

// JudgedShares returns the share of each judged sense of some words in each period. Without words it returns all.
func JudgedShares(ctx context.Context, db *store.DB, run string, words []string) ([]JudgedShare, error) {
	return store.Select[JudgedShare](ctx, db, `
		WITH shortest AS (
			FROM _judged_in_run WHERE `+ofWords+`
			QUALIFY row_number() OVER (PARTITION BY word, basis, sense, period ORDER BY length(text), identifier) = 1)
		SELECT word, basis, sense, period, uses, judged, share, low, high, year, source, text, char_start, char_end
		FROM judged_shares LEFT JOIN shortest USING (run, word, basis, sense, period)
		WHERE `+ofWords+`
		ORDER BY word, basis DESC, position`, run, append([]string{}, words...))
}

// JudgedSharesTable returns shares for printing. The counts of uses are whole numbers, unless one of them has a fraction.
func JudgedSharesTable(shares []JudgedShare) store.Table {
	table := store.TableOf(shares)
	if slices.ContainsFunc(shares, func(s JudgedShare) bool { return s.Uses != math.Trunc(s.Uses) }) {
		return table
	}
	table.Types[slices.Index(table.Columns, "uses")] = "BIGINT"
	for i, s := range shares {
		table.Set(i, "uses", int64(s.Uses))
	}
	table.Types[slices.Index(table.Columns, "uses")] = "BIGINT"
	return table
}

// AnnotatorAgreement is how far the annotators agree in one kind of judgments.
type AnnotatorAgreement struct {
	Word       string  `db:"word,null"` // "" for all words together
	Basis      string  `db:"basis"`
	Annotators int     `db:"annotators"`
	Judgments  int     `db:"judgments"`
	Shared     int     `db:"shared"`    // the uses or pairs that two people or more could judge
	Alpha      float64 `db:"alpha"`     // Krippendorff's; NaN where it is undefined
	Undecided  int     `db:"undecided"` // the uses that are left without a sense
}

// JudgedAgreement returns how far the annotators agree on each of some words.
// Without words it returns the agreement on all words together, and then that on each.
func JudgedAgreement(ctx context.Context, db *store.DB, run string, words []string) ([]AnnotatorAgreement, error) {
	return store.Select[AnnotatorAgreement](ctx, db, `
		SELECT word, basis, annotators, judgments, shared, alpha, (
			SELECT count(*) FROM judged_senses s
			WHERE s.run = a.run AND s.basis = a.basis AND s.word = coalesce(a.word, s.word) AND sense IS NULL) AS undecided
		FROM judged_agreement a WHERE `+ofWords+`
		ORDER BY word NULLS FIRST, basis DESC`, run, append([]string{}, words...))
}

// JudgedWithoutChange returns those of some judged words that have no JudgedChange. Without words it looks at all.
func JudgedWithoutChange(ctx context.Context, db *store.DB, run string, words []string) ([]string, error) {
	return db.Strings(ctx, `SELECT DISTINCT word FROM judged_senses ANTI JOIN judged_changes USING (run, word)
		WHERE `+ofWords+" ORDER BY word", run, append([]string{}, words...))
}

// StrangeAnnotators returns those who name no sense of a word as anyone else does who judged it, each as "person on word".
func StrangeAnnotators(ctx context.Context, db *store.DB, run string) ([]string, error) {
	return db.Strings(ctx, `
		WITH named AS (
			SELECT word, annotator, trim(unnest(string_split(sense, '+'))) AS sense FROM judgments
			WHERE corpus IS NOT DISTINCT FROM (SELECT corpus FROM runs WHERE run = ?) AND NOT corrected
		), counted AS (
			SELECT word, annotator, count(DISTINCT annotator) OVER (PARTITION BY word) AS people,
				count(DISTINCT annotator) OVER (PARTITION BY word, sense) AS sharing
			FROM named
		)
		SELECT annotator || ' on ' || word FROM counted
		GROUP BY word, annotator HAVING max(people) > 1 AND max(sharing) = 1 ORDER BY word, annotator`, run)
}
