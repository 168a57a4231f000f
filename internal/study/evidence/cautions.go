package evidence

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/store"
	"lexshift/training"
)

// Cautions returns, as sentences, the reasons to doubt a run's results: what it said when it was made, and what its contents show.
// The latter covers a run of format 1, whose warnings are not on record.
func Cautions(ctx context.Context, db *store.DB, run string) (cautions []string, err error) {
	said, err := RunWarnings(ctx, db, run)
	if err != nil {
		return nil, err
	}
	for _, r := range Rows(said) {
		cautions = append(cautions, strings.TrimPrefix(r.Text("warning"), "Warning: "))
	}
	table, err := db.Query(ctx, `
		SELECT corpus IS NULL AS imported, NOT EXISTS (FROM changes WHERE run = $1 AND p IS NOT NULL) AS untested,
			(params->'shuffled') IS NOT NULL AND (params->>'no_test') = 'false' AS tried, NOT EXISTS (FROM run_commands WHERE run = $1) AS unrecorded,
			array_to_string((params->'left_out')::VARCHAR[], ', ') AS left_out,
			(SELECT string_agg(period, ', ' ORDER BY position) FROM periods WHERE run = $1 AND documents < $2) AS thin
		FROM runs WHERE run = $1`, run, analysis.MinUnits)
	if err != nil {
		return nil, err
	}
	facts := Rows(table)[0]
	if facts["untested"] == true && facts["tried"] != true {
		cautions = append(cautions, "This run was never tested, so nothing tells its changes from chance. "+
			map[any]string{true: "Ingest its texts, and lexshift analyse adds the test.", false: "lexshift analyse adds the test."}[facts["imported"]])
	}
	if facts["thin"] != nil && !slices.ContainsFunc(cautions, func(caution string) bool { return strings.Contains(caution, "Fewer than") }) {
		cautions = append(cautions, fmt.Sprintf("Fewer than %d documents in %s; one text's habits can then pass for change.", analysis.MinUnits, facts["thin"]))
	}
	ignored, err := ignoredAuthors(ctx, db, run)
	if err != nil {
		return nil, err
	}
	cautions = append(cautions, ignored...)
	if facts.Text("left_out") != "" && facts["unrecorded"] == true && len(said.Rows) == 0 {
		cautions = append(cautions, "Left out for too little text: "+facts.Text("left_out")+".")
	}
	outdated, err := outdatedTexts(ctx, db, run)
	for _, r := range Rows(outdated) {
		cautions = append(cautions, PeriodCaution(r))
	}
	return cautions, err
}

// TestCautions returns those of the Cautions that say why the run's p and q are weak, or too small.
func TestCautions(ctx context.Context, db *store.DB, run string) ([]string, error) {
	said, err := db.Strings(ctx, "SELECT warning FROM run_warnings WHERE run = ? AND step = 'test' AND warning LIKE 'Fewer than %' ORDER BY position", run)
	if err != nil {
		return nil, err
	}
	ignored, err := ignoredAuthors(ctx, db, run)
	return append(said, ignored...), err
}

// ignoredAuthors returns a caution if a run was tested by document, unasked, though its texts have authors who wrote several.
// That is so of an earlier lexshift's runs, and where the authors were named afterwards.
func ignoredAuthors(ctx context.Context, db *store.DB, run string) ([]string, error) {
	own, err := db.Strings(ctx, "SELECT run FROM runs WHERE run = $1 AND (params->>'unit') IS NULL AND EXISTS (FROM changes WHERE run = $1 AND p IS NOT NULL)", run)
	if err != nil || own == nil {
		return nil, err
	}
	field, err := db.QuestionUnit(ctx, run, "")
	if err != nil || field == "" {
		return nil, err
	}
	return []string{fmt.Sprintf("This run was tested by document, so one writer's habits can pass for change. "+
		"lexshift analyse DB %s makes a copy that is tested by writer.", shellWords("--run", run, "--unit", field))}, nil
}

// AppearancesUntested reports whether a run has words that seem to appear or vanish, and lacks the test that tells those from chance.
func AppearancesUntested(ctx context.Context, db *store.DB, run string) (bool, error) {
	var params struct{ Analyses []string }
	if _, err := db.Settings(ctx, run, &params); err != nil || slices.Contains(params.Analyses, training.AppearancesStep) {
		return false, err
	}
	candidates, err := db.Strings(ctx, "SELECT word FROM appearances WHERE run = ? LIMIT 1", run)
	return candidates != nil, err
}
