package main

import (
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/analysis/cause"
	"lexshift/internal/study/findings"
	"lexshift/store"
)

// revise gives the words of the run a the causes that follow from some senses.
func revise(t *testing.T, path string, read map[string]cause.Senses) {
	t.Helper()
	ctx := t.Context()
	program.Check(t, store.File{Path: path}.Use(ctx, store.Write, func(db *store.DB) error {
		pairs, err := db.Pairs(ctx, "a")
		if err != nil {
			return err
		}
		causes, err := findings.Revise(ctx, db, pairs[0], read)
		if err != nil {
			return err
		}
		dating, err := findings.DateRevised(ctx, db, pairs[0], causes)
		if err != nil {
			return err
		}
		if err := db.SaveRevisedCauses(ctx, "a", causes); err != nil {
			return err
		}
		return db.AddOnsets(ctx, "a", dating.Onsets, dating.Curves, dating.Uses)
	}))
}

// verdictRow is a word's verdict in a ranking, and the first one.
type verdictRow struct {
	Word, Cause, Because string
	Changed              bool
	FirstCause           string `json:"first_cause"`
	FirstChanged         bool   `json:"first_changed"`
}

// verdicts returns the rows of the ranking by word.
func verdicts(t *testing.T, path string, flags ...string) map[string]verdictRow {
	t.Helper()
	rows := map[string]verdictRow{}
	for _, row := range printedRows[verdictRow](t, append([]string{"rank", path, "--top", "0"}, flags...)...) {
		rows[row.Word] = row
	}
	return rows
}

func TestSensesReviseACauseAndKeepTheFirst(t *testing.T) {
	t.Parallel()
	path := quickRun(t, editedDemo(t, func(_ int, _, text string) string { return text }))
	stored := func() string {
		return lexshift(t, "sql", path, `SELECT word, changed, word IN (SELECT word FROM onsets) AS dated, cause, because
			FROM changes LEFT JOIN causes USING (word) ORDER BY word`, "--format", "csv")
	}
	before := stored()
	if ranking := lexshift(t, "rank", path, "--format", "csv"); strings.Contains(ranking, "first_cause") {
		t.Errorf("a run that was not revised has first verdicts:\n%s", ranking)
	}
	moved := cause.Senses{Moved: "gained the sense x (0% to 60%)", Move: 0.6, Shift: 0.1, Q: 0.001, Count: 2}
	byChance := moved
	byChance.Q = 0.2
	revise(t, path, map[string]cause.Senses{"mouse": moved, "cow": moved, "bush": moved, "ship": byChance, "no such word": moved})
	got := verdicts(t, path)
	for _, want := range []verdictRow{
		{"mouse", "meaning", moved.Moved, true, "meaning", true},
		{"cow", "meaning", moved.Moved, true, "", false},
		{"bush", "name", got["bush"].Because, true, "name", true},
		{"ship", "", cause.NotChanged + moved.Moved, false, "", false},
	} {
		if got[want.Word] != want {
			t.Errorf("got %+v, want %+v", got[want.Word], want)
		}
	}
	program.WantAll(t, stored(), "cow,true,true", "ship,false,false")
	program.WantAll(t, lexshift(t, "explain", path, "cow"), "That rests on its senses")
	pages := pagesOf(t, path)
	program.WantAll(t, pages.Page(t, "/word?run=a&word=cow"), moved.Moved, "Before its senses were read")
	program.WantAll(t, pages.Page(t, "/ranking?run=a"), "or a sense moved clearly")
	for _, flags := range [][]string{{"--min-score", "4.5"}, {"--metric", "cosine"}} {
		if cow := verdicts(t, path, flags...)["cow"]; cow.Changed || cow.Cause != "" {
			t.Errorf("under %v: %+v", flags, cow)
		}
	}

	// A second revision starts from the first verdict, and leaves the other words as they are.
	revise(t, path, map[string]cause.Senses{"cow": {Count: 1, Q: 1}})
	again := verdicts(t, path)
	if cow := again["cow"]; cow.Changed || cow.Cause != "" || strings.Contains(cow.Because, "gained") || again["mouse"] != got["mouse"] {
		t.Errorf("after a second revision: %+v and %+v", cow, again["mouse"])
	}
	program.WantAll(t, stored(), "cow,false,false")

	// New causes take back every revision.
	revise(t, path, map[string]cause.Senses{"cow": moved})
	lexshift(t, "sql", path, "--write", `UPDATE runs SET params = json_merge_patch(params, '{"analyses": ["reprints", "appearances"]}')`)
	program.WantAll(t, attempt(t, "analyse", path).stderr, "lexshift senses DB --run a revises them again")
	if after := stored(); after != before {
		t.Errorf("after analyse the verdicts are\n%s\nand were\n%s", after, before)
	}
}

func TestAnalyseSeeksTheEvidenceThatAnEarlierRunLacks(t *testing.T) {
	t.Parallel()
	path := quickRun(t, editedDemo(t, func(_ int, _, text string) string { return text }))
	current := verdicts(t, path)["mouse"]
	lexshift(t, "sql", path, "--write", "UPDATE causes SET kind = NULL, kind_a = NULL, kind_b = NULL, evidence = 'left over'")
	ranked := attempt(t, "rank", path, "--cause", "meaning")
	program.WantAll(t, ranked.stdout, "left over")
	program.WantAll(t, ranked.stderr, "lexshift analyse DB --run a seeks the evidence")
	revise(t, path, map[string]cause.Senses{"mouse": {Count: 1, Q: 1}})
	if got := verdicts(t, path)["mouse"]; got.Because != current.Because {
		t.Errorf("a revision starts from %+v", got)
	}
	program.WantAll(t, attempt(t, "analyse", path).stderr, "now has the evidence for changes of meaning")
	if got := verdicts(t, path)["mouse"]; got != current || !strings.HasPrefix(got.Because, "gained a kind of use") {
		t.Errorf("after analyse: %+v, want %+v", got, current)
	}
}
