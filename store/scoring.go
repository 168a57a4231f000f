package store

import (
	"context"
	"fmt"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/say"
	sqlfiles "lexshift/sql"
)

// PairsAtOnce bounds the scoring's memory: DuckDB takes some megabytes for each partition of a window, however small.
const PairsAtOnce = 10

// score fills scores and changes from the run's stored vectors and its measurements.
// A run that is scored again keeps the metrics that only its training could measure.
func (db *DB) score(ctx context.Context, run Run) error {
	if err := db.exec(ctx, `CREATE TEMP TABLE _measurements (
		model VARCHAR, period_a VARCHAR, period_b VARCHAR, word VARCHAR, metric VARCHAR, distance DOUBLE, evidence DOUBLE, weight DOUBLE, p DOUBLE);
		SET VARIABLE run = ?`, run.Name); err != nil {
		return err
	}
	if err := appendAll(db, "_measurements", slices.Concat(run.Measurements, run.Test.Measurements), func(w *rowWriter, _ int, m analysis.Measurement) {
		for i, id := range m.Words {
			w.add(m.Model, run.Periods[m.Pair.A].Name, run.Periods[m.Pair.B].Name, run.Words[id], m.Metric,
				finiteAt(m.Distance, i), finiteAt(m.Evidence, i), finiteAt(m.Weight, i), finiteAt(m.P, i))
		}
	}); err != nil {
		return err
	}
	if err := db.exec(ctx, `INSERT INTO _measurements BY NAME
		SELECT model, period_a, period_b, word, s.metric, s.distance, u.weight
		FROM scores s LEFT JOIN (FROM _measurements WHERE metric = $2) u USING (model, period_a, period_b, word)
		WHERE run = $1 AND (s.metric = $3 OR u.word IS NOT NULL)`, run.Name, analysis.ContextualScore, analysis.NeighbourhoodMetric); err != nil {
		return err
	}
	if err := db.clearEvaluations(ctx, run.Name, "The scores are new"); err != nil {
		return err
	}
	if err := db.clear(ctx, run.Name, "scores", "changes"); err != nil {
		return err
	}
	return db.scorePairs(ctx, run)
}

// clearEvaluations deletes a run's results against gold lists, and says so with a reason.
func (db *DB) clearEvaluations(ctx context.Context, run, reason string) error {
	lists, err := db.Strings(ctx, "SELECT DISTINCT list FROM evaluations WHERE run = ? ORDER BY list", run)
	if err != nil {
		return err
	}
	say.IfAny(db.file.Reporter(), reason+", so the run's results against %s are removed; lexshift eval makes them again: %s.", "gold list", lists)
	return db.clear(ctx, run, "evaluations")
}

// scorePairs runs the scoring's SQL on a few of the run's pairs at a time, which it finds in _pairs with their measurements in _supplied.
func (db *DB) scorePairs(ctx context.Context, run Run) error {
	var pairs int
	if err := db.row(ctx, "SELECT count(*) FROM period_pairs WHERE run = ?", run.Name).Scan(&pairs); err != nil {
		return err
	}
	for done := 0; done < pairs; done += PairsAtOnce {
		if err := db.exec(ctx, fmt.Sprintf(`
			CREATE TEMP TABLE _pairs AS FROM period_pairs WHERE run = getvariable('run') ORDER BY position LIMIT %d OFFSET %d;
			CREATE TEMP VIEW _supplied AS FROM _measurements SEMI JOIN _pairs USING (period_a, period_b);
			%s DROP VIEW _supplied; DROP TABLE _pairs`, PairsAtOnce, done, sqlfiles.Scoring(run.Models != nil))); err != nil {
			return err
		}
	}
	return db.exec(ctx, "DROP TABLE _measurements")
}
