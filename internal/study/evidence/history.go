package evidence

import (
	"context"
	"math"

	"lexshift/store"
)

// Attested is the first and the last dated document that has a word, in the whole corpus. Without any, the years are 0.
type Attested struct {
	FirstYear  int    `db:"first_year,null"`
	FirstTitle string `db:"first_title,null"`
	LastYear   int    `db:"last_year,null"`
	LastTitle  string `db:"last_title,null"`
}

// Attested returns the word's first and last use in the whole corpus.
func (w Word) Attested() Attested {
	if len(w.History) == 0 {
		return Attested{}
	}
	return w.History[0].Attested
}

// InPeriod is a word's use in one period, and its change from the period before. A run without text has no counts.
type InPeriod struct {
	Period     string  `db:"period"`
	Group      string  `db:"group_name,null"`
	Count      *int    `db:"count"`
	PerMillion float64 `db:"per_million"`
	Documents  *int    `db:"documents"`
	Attested
	FirstInPeriod      int     `db:"first_in_period,null"`
	FirstTitleInPeriod string  `db:"first_title_in_period,null"`
	Distance           float64 `db:"distance"`
	Score              float64 `db:"score"`
	Q                  float64 `db:"q"`
	Changed            *bool   `db:"changed"`
	MovedMost          *bool   `db:"moved_most"`
	DistanceFromFirst  float64 `db:"distance_from_first"`
	Spread             float64 `db:"spread"`
	Note               string  `db:"note,null"`
	Shift              float64 `db:"shift"`
}

// Uses returns how often the period has the word, or 0 where that is not known.
func (p InPeriod) Uses() int { return orZero(p.Count) }

// SamplingStep returns n where the word's typical sentences in the period are sought in one document of every n.
func (p InPeriod) SamplingStep() int { return samplingStep(p.Uses(), orZero(p.Documents)) }

func orZero(count *int) int {
	if count == nil {
		return 0
	}
	return *count
}

// ReadHistory returns the word in each period. Where the query names no model, its changes are under the run's first.
func (q WordQuery) ReadHistory(ctx context.Context, db *store.DB) ([]InPeriod, error) {
	if item, isItem := q.Asked.Items[q.Word]; isItem {
		return itemHistory(ctx, db, q.Run, item)
	}
	const query = "SELECT * EXCLUDE (position, neighbours) FROM trajectory(?, ?, model := nullif(?, ''), k := 0)"
	history, err := store.Select[InPeriod](ctx, db, query, q.Run, q.Word, q.Model)
	clearLoneSteps(history)
	return history, err
}

// clearLoneSteps takes MovedMost from the periods of each group that has a single step, of which "most" says nothing.
func clearLoneSteps(history []InPeriod) {
	steps := map[string]int{} // by group
	for _, p := range history {
		if !math.IsNaN(p.Score) {
			steps[p.Group]++
		}
	}
	for i, p := range history {
		if steps[p.Group] < 2 {
			history[i].MovedMost = nil
		}
	}
}

// Step is a word's shift into a period from the one before.
type Step struct {
	Period string  `db:"period"`
	Shift  float64 `db:"shift"`
	// UsualLow and UsualHigh hold 95% of the shifts of the 400 words nearest to it in weight.
	UsualLow  float64 `db:"usual_low"`
	UsualHigh float64 `db:"usual_high"`
}

// Steps returns a word's steps under a pair's model. A run without shifts has none.
func Steps(ctx context.Context, db *store.DB, pair store.Pair, word string) ([]Step, error) {
	return store.Select[Step](ctx, db, `
		WITH own AS (
			FROM shifts JOIN period_pairs USING (run, period_a, period_b)
			WHERE run = $1 AND model = $2 AND word = $3 AND consecutive AND shift IS NOT NULL
		), peers AS (
			SELECT period_b, own.shift AS own, other.shift
			FROM own JOIN shifts other USING (run, model, period_a, period_b) WHERE other.shift IS NOT NULL
			QUALIFY row_number() OVER (
				PARTITION BY period_b ORDER BY abs(ln(nullif(other.weight / own.weight, 0))) NULLS LAST, other.word) <= 400
		)
		SELECT period_b AS period, any_value(own) AS shift, quantile_cont(shift, 0.025) AS usual_low, quantile_cont(shift, 0.975) AS usual_high
		FROM peers GROUP BY period_b`, pair.Run, pair.Model, word)
}

// Neighbour is a word that lies near another in one period.
type Neighbour struct {
	Period     string  `db:"period"`
	Rank       int     `db:"rank"`
	Word       string  `db:"word"`
	Similarity float64 `db:"similarity"`
	Count      *int    `db:"count"`
	// Gained says whether it was not among the 50 nearest in the period before, and Lost whether it is not in the next.
	// Each is nil where there is no such period.
	Gained *bool `db:"gained"`
	Lost   *bool `db:"lost"`
}

// IsGained reports whether the period before lacks it among the nearest.
func (n Neighbour) IsGained() bool { return n.Gained != nil && *n.Gained }

// IsLost reports whether the next period lacks it among the nearest.
func (n Neighbour) IsLost() bool { return n.Lost != nil && *n.Lost }

// ReadNeighbours returns the words nearest to the word in each period, by rank. It passes over what tells a reader nothing:
// numbers, unless the word is one; single letters of an alphabet; and, in a period of many documents, the words of only one,
// which are mostly slips and pieces of words.
func (q WordQuery) ReadNeighbours(ctx context.Context, db *store.DB) ([]Neighbour, error) {
	return store.Select[Neighbour](ctx, db, `
		SELECT n.* FROM neighbours_by_period($1, $2, if($3 = 0, 0, greatest($3 + 20, 50)), min_count := $4) n
		JOIN (FROM periods WHERE run = $1) p USING (period)
		JOIN (FROM vocabulary WHERE run = $1) v USING (period, word)
		WHERE regexp_matches($2, '\pN')
			OR NOT (regexp_matches(word, '^\PL*$|^\pN|^[\p{Ll}\p{Lu}]$') OR coalesce(v.documents = 1 AND p.documents >= 10, false))
		QUALIFY row_number() OVER (PARTITION BY period ORDER BY rank) <= $3
		ORDER BY p.position, rank`, q.Run, q.Word, int64(q.Neighbours), q.MinCount)
}
