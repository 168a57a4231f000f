package search

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/input/tokenise"
	"lexshift/internal/progress"
	"lexshift/store"
)

// wantFormsInSQL holds the macros to Find for some queries, each of which must match.
func wantFormsInSQL(t *testing.T, db *store.DB, isRegex bool, queries ...string) {
	t.Helper()
	for _, typed := range queries {
		found, err := Find(t.Context(), db, "main", Query{typed, isRegex})
		forms, errSQL := store.Select[Form](t.Context(), db, fmt.Sprintf("FROM search_forms(%s, regex := %t)", store.Literal(typed), isRegex))
		if err := errors.Join(err, errSQL); err != nil || !slices.Equal(forms, found.Forms) {
			t.Errorf("%s: SQL gives %v, and Go %v (%v)", typed, forms, found.Forms, err)
		}
	}
}

func TestMacrosFindWhatTheProgramFinds(t *testing.T) {
	t.Parallel()
	texts := []string{
		"The train left. Trains train men on record. A civil war, and civil wars. Women and a woman don't use a_b or axb.",
		"He had had had $5 and 1,000,000 men in 1914 or 1918 or 3,5. War came. The ﬁrst training is off record. Civil.",
	}
	corpusOf(t, nil, texts, func(db *store.DB) {
		wantFormsInSQL(t, db, false, "TRAIN*", "train,trains,unheard, train", "wom?n", `"on record"`, "civil *", "* record", "civil war,wars, war",
			"had had", "1,000,000", "1914,1918", "3,5", "Don’t", "a_*", "ﬁr*", "*", "or 3,5", `women,"civil war"`, `"on record",woman`, `*\,000`)
		wantFormsInSQL(t, db, true, "Train(s|ing)?", `civil .*`, `\d{1,4}`, "o(n|ff) rec.*")
		sentences, err := db.Strings(t.Context(), `
			SELECT concat_ws(' ', word, year, uses, forms[1], text)
			FROM (VALUES ('train*'), ('unheard'), ('* war')) asked(word), search_sentences(word, corpus := 'main') ORDER BY 1`)
		want := []string{
			"* war 1900 1 civil war A civil war, and civil wars.", "train* 1900 1 train The train left.",
			"train* 1900 2 trains Trains train men on record.", "train* 1901 1 training The ﬁrst training is off record.",
		}
		if err != nil || !slices.Equal(sentences, want) {
			t.Errorf("the sentences are %q (%v)", sentences, err)
		}
		for call, want := range map[string]string{
			"search_forms('$5')": "no word $5", "search_forms('war', corpus := 'other')": "this file has main",
			"search_forms('war-')": "no word war-", "search_forms('*,000')": "would match every word",
			"search_frequency('war', every := 0)": "whole number", "search_frequency('war', unit := 'author')": "no field author",
		} {
			if _, err := db.Query(t.Context(), "FROM "+call); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s gives %v, want %s", call, err, want)
			}
		}
	})
}

func TestMacrosFollowTheCorpusSpelling(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rules         tokenise.Rules
		text, queries string
	}{
		{tokenise.Rules{Language: "la"}, "Iulius vidit Romam et caelum. Ὁ σοφὸς λόγος.", "Jūlius|vid*|cǽlum|σοφὸς λόγ*|ΛΟΓΟΣ|*ς"},
		{tokenise.Rules{Language: "ro"}, "Ţara şi ţăranii.", "ŢARA|ţ*|şi ţ?r*"},
		{tokenise.Rules{KeepCase: true}, "Die weise Frau sang eine Weise und eine Weise.", "Weise|weise|frau|W*|fr*"},
	} {
		corpusOf(t, func(texts *store.Texts) { texts.Language, texts.KeepCase = c.rules.Language, c.rules.KeepCase }, []string{c.text}, func(db *store.DB) {
			wantFormsInSQL(t, db, false, strings.Split(c.queries, "|")...)
		})
	}
}

func TestTheMacroGivesTheFrequenciesOfTheProgram(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	rows := []string{"year,author,press,text", ",Nobody,Times,The owl sat.", "1700,Nobody,Times,Sat."}
	for i := range 150 {
		text := strings.Repeat("The owl sat. ", random.IntN(3)*random.IntN(4)) + strings.Repeat("The cat sat. ", 5+random.IntN(30))
		rows = append(rows, fmt.Sprintf("%d,Writer %d,Times,%s Number %d.", 1900+random.IntN(10)*random.IntN(10), random.IntN(25), text, i))
	}
	table := filepath.Join(t.TempDir(), "texts.csv")
	if err := os.WriteFile(table, []byte(strings.Join(rows, "\n")), 0o644); err != nil {
		t.Fatal(err)
	}
	corpusOf(t, func(texts *store.Texts) { texts.Paths = []string{table} }, nil, func(db *store.DB) {
		for _, c := range [][3]string{{"owl", "1", ""}, {"the owl", "10", ""}, {"owl,cat", "25", "document"}, {"owl", "1000", "year"}, {"owl", "10", "press"}} {
			q := FrequencyQuery{Queries: c[:1], Every: c[1], Selection: Selection{Unit: c[2]}}
			want, err := ReadFrequencies(t.Context(), db, q, progress.Silent{})
			got, errSQL := store.Select[Frequency](t.Context(), db, "FROM search_frequency($1, every := $2, unit := nullif($3, ''))", c[0], c[1], c[2])
			if err := errors.Join(err, errSQL); err != nil || len(got) != len(want.Rows) || len(got) < 2 {
				t.Fatalf("%v: %d rows, want %d (%v)", c, len(got), len(want.Rows), err)
			}
			rounded := func(f Frequency) string {
				f.PerMillion, f.Low, f.High = math.Round(f.PerMillion), math.Round(f.Low), math.Round(f.High)
				return fmt.Sprint(store.TableOf([]Frequency{f}).Rows)
			}
			for i, row := range got {
				if rounded(row) != rounded(want.Rows[i]) {
					t.Errorf("%v: SQL gives %s, and Go %s", c, rounded(row), rounded(want.Rows[i]))
				}
			}
		}
	})
}
