package store

import (
	"context"
	"fmt"
	"math"

	"lexshift/internal/analysis/cause"
)

// IsRevised reports whether the cause rests on the word's senses, and so has a first verdict beside it.
func (c Cause) IsRevised() bool { return c.FirstChanged != nil }

// HasRevisedCauses reports whether any of a run's causes rests on the word's senses.
func (db *DB) HasRevisedCauses(ctx context.Context, run string) (has bool, err error) {
	err = db.row(ctx, "SELECT EXISTS (FROM causes WHERE run = ? AND first_changed IS NOT NULL)", run).Scan(&has)
	return has, err
}

// IsOutdated reports whether an earlier lexshift put the change down to meaning without seeking a kind of use that shows it.
func (c Cause) IsOutdated() bool {
	return !c.IsRevised() && c.Candidate == cause.Meaning && math.IsNaN(c.KindA)
}

// HasOutdatedCauses reports whether any of a run's causes IsOutdated.
func (db *DB) HasOutdatedCauses(ctx context.Context, run string) (has bool, err error) {
	const query = "SELECT EXISTS (FROM causes WHERE run = ? AND first_changed IS NULL AND candidate = ? AND kind_a IS NULL)"
	err = db.row(ctx, query, run, cause.Meaning).Scan(&has)
	return has, err
}

// SaveRevisedCauses puts some causes in the place of those that a run has for the same words and pairs, and brings
// changes.changed into line with them. It is one transaction, or a part of the caller's.
func (db *DB) SaveRevisedCauses(ctx context.Context, run string, causes []Cause) error {
	wordsOf := map[[2]string][]string{}
	for _, c := range causes {
		pair := [2]string{c.PeriodA, c.PeriodB}
		wordsOf[pair] = append(wordsOf[pair], c.Word)
	}
	return db.Transaction(ctx, func() error {
		for pair, words := range wordsOf {
			const query = "DELETE FROM causes WHERE run = ? AND period_a = ? AND period_b = ? AND word IN (SELECT unnest(?::VARCHAR[]))"
			if err := db.exec(ctx, query, run, pair[0], pair[1], words); err != nil {
				return err
			}
		}
		if err := appendRecords(db, "causes", run, causes); err != nil {
			return err
		}
		return db.settleVerdicts(ctx, run)
	})
}

// clearCauses deletes a run's causes, and takes back the verdicts that rested on senses.
func (db *DB) clearCauses(ctx context.Context, run string) error {
	revised, err := db.HasRevisedCauses(ctx, run)
	if err != nil {
		return err
	}
	if err := db.clear(ctx, run, "causes"); err != nil || !revised {
		return err
	}
	db.file.Reporter().Note("The run %s gets new causes, which do not rest on senses; lexshift senses DB --run %[1]s revises them again.", run)
	return db.settleVerdicts(ctx, run)
}

// settleVerdicts makes a word changed if it passes the run's rule, or is changed by its senses. If that alters any verdict,
// the onsets of words that are changed no more go, and so do the run's results against gold lists, which judged the old verdicts.
func (db *DB) settleVerdicts(ctx context.Context, run string) error {
	own, err := db.Rule(ctx, run)
	if err != nil {
		return err
	}
	const altered = `(
		SELECT model, word, period_a, period_b, changed AS was,
			if(changed_by_senses, true, _passes($2::JSON, q, score, distance, avg(distance) OVER pair, stddev_pop(distance) OVER pair)) AS verdict
		FROM changes LEFT JOIN (SELECT run, word, period_a, period_b, changed_by_senses FROM causes) USING (run, word, period_a, period_b)
		WHERE run = $1 WINDOW pair AS (PARTITION BY model, period_a, period_b) QUALIFY verdict IS DISTINCT FROM was)`
	var count int
	if err := db.row(ctx, "SELECT count(*) FROM "+altered, run, jsonText(own)).Scan(&count); err != nil || count == 0 {
		return err
	}
	update := fmt.Sprintf(`UPDATE changes c SET changed = a.verdict FROM %s a
		WHERE c.run = $1 AND c.model = a.model AND c.word = a.word AND c.period_a = a.period_a AND c.period_b = a.period_b`, altered)
	if err := db.exec(ctx, update, run, jsonText(own)); err != nil {
		return err
	}
	for _, table := range onsetTables() {
		if err := db.exec(ctx, "DELETE FROM "+table+` WHERE run = $1 AND word NOT IN (SELECT word FROM targets WHERE run = $1)
			AND (word, period_a, period_b) NOT IN (SELECT (word, period_a, period_b) FROM changes WHERE run = $1 AND changed)`, run); err != nil {
			return err
		}
	}
	return db.clearEvaluations(ctx, run, "Some verdicts are new")
}
