package annotate

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/progress"
	"lexshift/store"
)

// runsWithoutText is SQL for two runs of imported vectors, which share their judgments. Only the first has the period "new".
const runsWithoutText = `
	INSERT INTO runs (run, method, params, position, finished, seconds, kind)
	SELECT run, 'import', '{"normalisation": {}}', position, '2026-01-01', '{}', 'words'
	FROM (VALUES ('both', 1), ('one', 2)) t(run, position);
	INSERT INTO periods (run, period, position)
	VALUES ('both', 'old', 1), ('both', 'new', 2), ('one', 'old', 1), ('one', 'other', 2);
	INSERT INTO period_pairs VALUES ('both', 'old', 'new', 1, true, true), ('one', 'old', 'other', 1, true, true)`

// answersOf returns a person's made-up senses for two uses of a word, one in each of the groupings "old" and "new".
func answersOf(annotator string) (given store.Import) {
	for _, grouping := range []string{"old", "new"} {
		use := judged.Use{Word: "mouse", ID: grouping, Unit: grouping}
		given.Uses = append(given.Uses, judged.CorpusUse{Use: use, Grouping: grouping, Text: "mouse", End: 5})
		answer := judged.Judgment{Word: "mouse", Use: grouping, Annotator: annotator, Sense: grouping}
		given.Judgments = append(given.Judgments, store.Judgment{Judgment: answer, File: annotator + ".csv"})
	}
	return given
}

func TestJudgmentsAndWhatFollowsFromThemChangeTogether(t *testing.T) {
	ctx := t.Context()
	file := store.File{Path: filepath.Join(t.TempDir(), "judged.duckdb")}
	err := file.Use(ctx, store.Create, func(db *store.DB) error {
		if _, err := db.Script(ctx, runsWithoutText); err != nil {
			return err
		}
		for _, annotator := range []string{"ana", "ben"} {
			if _, err := storeImport(ctx, db, store.Judging{}, answersOf(annotator), progress.Silent{}); err != nil {
				return err
			}
		}
		wantJudgments(ctx, t, db, "after two imports", "both 4", "one 2", "stored 4")

		ben := Removal{Annotators: []string{"ben"}}
		if _, err := Remove(ctx, db, ben, progress.Silent{}); !errors.As(err, new(store.WouldLoseJudgments)) {
			t.Errorf("a removal without force gives %v", err)
		}
		ben.Force = true
		if _, err := Remove(ctx, db, ben, progress.Silent{}); err != nil {
			return err
		}
		wantJudgments(ctx, t, db, "after a removal", "both 2", "one 1", "stored 2")

		// The summaries can no longer be written.
		if _, err := db.Script(ctx, "DROP TABLE judged_changes"); err != nil {
			return err
		}
		_, errOfImport := storeImport(ctx, db, store.Judging{}, answersOf("cy"), progress.Silent{})
		_, errOfRemoval := Remove(ctx, db, Removal{Annotators: []string{"ana"}, Force: true}, progress.Silent{})
		if errOfImport == nil || errOfRemoval == nil {
			t.Errorf("the import gives %v, and the removal %v", errOfImport, errOfRemoval)
		}
		wantJudgments(ctx, t, db, "after an import and a removal that failed", "both 2", "one 1", "stored 2")
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// wantJudgments checks how many judgments count in each run, and how many are stored.
func wantJudgments(ctx context.Context, t *testing.T, db *store.DB, when string, want ...string) {
	t.Helper()
	got, err := db.Strings(ctx, `SELECT run || ' ' || judgments FROM judged_agreement WHERE word IS NULL
		UNION ALL SELECT 'stored ' || count(*) FROM judgments ORDER BY 1`)
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("%s, got %q and %v, want %q", when, got, err, want)
	}
}
