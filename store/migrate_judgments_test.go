package store

import (
	"slices"
	"strings"
	"testing"
)

// forks gives the second run of format 2's dump a copy of the first one's judgments, as analyse made it, and lets the two drift apart.
// The answers are made up.
const forks = `
	INSERT INTO judged_uses SELECT * REPLACE ('uses' AS run) FROM judged_uses;
	INSERT INTO judgments SELECT * REPLACE ('uses' AS run) FROM judgments;

	-- Ana corrects one answer in the copy, and another in both runs, the later time in the first.
	UPDATE judgments SET corrected = true WHERE identifier = 'ugckfqro62u' OR identifier = 'uoqw7dv3vgq' AND run = 'uses';
	INSERT INTO judgments VALUES
		('uses', 'mouse', 'uoqw7dv3vgq', NULL, 'ana', 'pet', NULL, NULL, 'ana.csv', '2026-12-30', false),
		('uses', 'mouse', 'ugckfqro62u', NULL, 'ana', 'early', NULL, NULL, 'ana.csv', '2026-12-30', false),
		('words', 'mouse', 'ugckfqro62u', NULL, 'ana', 'late', NULL, NULL, 'ana.csv', '2026-12-31', false);

	-- The copy spells the word otherwise, and so hands out a use again under another identifier. Only there Ben judges it.
	INSERT INTO judged_uses SELECT * REPLACE ('mowse' AS word, 'uaaaaaaaaaa' AS identifier) FROM judged_uses WHERE run = 'uses' AND identifier = 'uvv6ic24k25';
	INSERT INTO judgments VALUES ('uses', 'mowse', 'uaaaaaaaaaa', NULL, 'ben', '19', NULL, 'sure', 'ben.csv', '2026-12-30', false);

	-- Each run has a data set that numbers its uses from 1, and Cy grades a pair of each twice.
	INSERT INTO judged_uses VALUES
		('words', 'barn', '1', '1880..1899', 1885, NULL, '1', 'The barn.', 4, 8, NULL),
		('words', 'barn', '2', '1900..1990', 1985, NULL, '2', 'A barn owl.', 2, 6, NULL),
		('uses', 'barn', '1', '1880..1899', 1886, NULL, '1', 'Our barn burnt down.', 4, 8, NULL),
		('uses', 'barn', '2', '1900..1990', 1985, NULL, '2', 'A barn owl.', 2, 6, NULL);
	INSERT INTO judgments SELECT run, 'barn', '1', '2', 'cy', NULL, grade, NULL, 'judgments.csv', '2026-12-30', false
	FROM (VALUES ('words', 1), ('words', 1), ('uses', 3), ('uses', 4)) t(run, grade)`

func TestAnUpgradeJoinsTheForksOfJudgmentsAndLosesNoAnswer(t *testing.T) {
	t.Parallel()
	slow(t)
	file, _ := thawed(t, 2)
	inPlainDuckDB(t, file, forks)
	told := &notes{}
	file.Report = told

	const answers = "SELECT concat_ws(' ', annotator, word, identifier, other_identifier, sense, grade, comment) FROM judgments WHERE corpus = 'main' AND "
	joined := map[string][]string{
		answers + "NOT corrected ORDER BY 1": {
			"ana mouse ugckfqro62u late", "ana mouse uoqw7dv3vgq pet", "ana mouse uqguhrncg6e 18", "ana mouse uvv6ic24k25 19", "ben mouse uvv6ic24k25 19 sure",
			"cy barn 1 2 1.0", "cy barn 1 2 1.0", "cy barn 1@uses 2 3.0", "cy barn 1@uses 2 4.0",
		},
		answers + "corrected ORDER BY 1": {"ana mouse ugckfqro62u 19", "ana mouse ugckfqro62u early", "ana mouse uoqw7dv3vgq 18"},
		"SELECT concat_ws(' ', identifier, other_identifiers) FROM judged_uses WHERE word <> 'barn' ORDER BY 1": {
			"ugckfqro62u []", "uoqw7dv3vgq []", "uqguhrncg6e []", "uvv6ic24k25 [uaaaaaaaaaa]",
		},
		"SELECT identifier || ' ' || text FROM judged_uses WHERE word = 'barn' ORDER BY 1": {
			"1 The barn.", "1@uses Our barn burnt down.", "2 A barn owl.",
		},
		"SELECT concat_ws(' ', run, annotators, judgments, shared) FROM judged_agreement WHERE word = 'mouse' ORDER BY 1": {"uses 2 5 1", "words 2 5 1"},
	}
	checkJoined := func(source string) {
		t.Helper()
		check(t, file.Use(t.Context(), Read, func(db *DB) error {
			for query, want := range joined {
				if got, err := db.Strings(t.Context(), query); err != nil || !slices.Equal(got, want) {
					t.Errorf("in %s, %s gives %q, %v", source, query, got, err)
				}
			}
			return nil
		}))
	}

	_, release := heldByNotebook(t, file) // so that the file cannot be upgraded
	checkJoined("the copy")
	release()
	checkJoined("the file")
	for _, want := range []string{"9 judgments by ana, ben, cy", "as corrected: 2 judgments by ana"} {
		if !strings.Contains(told.text.String(), want) {
			t.Errorf("%q is not in %s", want, &told.text)
		}
	}
}

// namesakes has made-up answers from files that format 2 took for one annotator, or for two, and an undated data set.
const namesakes = `
	INSERT INTO judged_uses SELECT * REPLACE ('uses' AS run) FROM judged_uses;
	INSERT INTO judgments SELECT * REPLACE ('ana (1)' AS annotator, 'ana (1).csv' AS file) FROM judgments;
	INSERT INTO judgments SELECT run, 'mouse', 'ugckfqro62u', NULL, annotator, sense, NULL, NULL, file, imported, corrected FROM (VALUES
		('words', 'sample', 'c', 'cy/sample.csv', '2026-12-30', false),
		('uses', 'sample', 'c', 'cy/sample.csv', '2026-12-30', true),
		('uses', 'sample', 'b', 'Ben/sample.csv', '2026-12-31', false),
		('words', 'eve', 'early', 'eve.csv', '2026-12-30', true),
		('words', 'eve', 'late', 'mail/eve.csv', '2026-12-31', false)) t(run, annotator, sense, file, imported, corrected);

	UPDATE periods SET period = if(position = 1, 'old', 'new') WHERE run = 'uses';
	INSERT INTO judged_uses VALUES
		('words', 'barn', '1', '1880..1899', NULL, NULL, '1', 'The barn.', 4, 8, NULL),
		('words', 'barn', '2', '1900..1990', NULL, NULL, '2', 'A barn owl.', 2, 6, NULL),
		('uses', 'barn', '1', 'old', NULL, NULL, '1', 'The barn.', 4, 8, NULL),
		('uses', 'barn', '2', 'new', NULL, NULL, '2', 'A barn owl.', 2, 6, NULL);
	INSERT INTO judgments SELECT run, 'barn', '1', '2', 'dan', NULL, 1, NULL, 'judgments.csv', '2026-12-30', false FROM runs`

func TestAnUpgradeKeepsPeopleApartAndUsesInTheirPeriods(t *testing.T) {
	t.Parallel()
	file, _ := thawed(t, 2)
	inPlainDuckDB(t, file, namesakes)
	told := &notes{}
	file.Report = told
	check(t, file.Use(t.Context(), Read, func(db *DB) error {
		for query, want := range map[string][]string{
			"SELECT annotator || ' ' || sense FROM judgments WHERE identifier = 'ugckfqro62u' AND NOT corrected ORDER BY annotator": {
				"ana 19", "ana (1) 19", "ben b", "cy c", "eve late",
			},
			"SELECT concat_ws(' ', run, identifier, period) FROM judged_senses WHERE word = 'barn' ORDER BY 1": {
				"uses 1 old", "uses 2 new", "words 1 1880..1899", "words 2 1900..1990",
			},
		} {
			if got, err := db.Strings(t.Context(), query); err != nil || !slices.Equal(got, want) {
				t.Errorf("%s gives %q, %v", query, got, err)
			}
		}
		return nil
	}))
	for _, want := range []string{"Ben/sample.csv is now ben's, cy/sample.csv is now cy's", "as eve's: eve.csv, mail/eve.csv", `one person: "ana" and "ana (1)".`} {
		if !strings.Contains(told.text.String(), want) {
			t.Errorf("%q is not in %s", want, &told.text)
		}
	}
}
