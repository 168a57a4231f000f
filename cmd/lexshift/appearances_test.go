package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

func TestWordsAppearOnlyByMoreThanChance(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	// Each of 80 texts has three subjects of its own, which it names eight times. Only the later ones speak of a budget.
	random := rand.New(rand.NewPCG(1, 1))
	texts := make([]string, 80)
	for i := range texts {
		for range 8 {
			for subject := range 3 {
				texts[i] += fmt.Sprintf("The s%c%c%c was c%c by c%c. ", 'a'+subject, 'a'+i/10, 'a'+i%10, 'a'+random.IntN(26), 'a'+random.IntN(26))
			}
		}
		if i >= 40 && i%2 == 0 {
			texts[i] += fmt.Sprintf("The budget c%c was c%c budget.", 'a'+random.IntN(26), 'a'+random.IntN(26))
		}
	}
	appearances := func() (path string, words []string) {
		table := "year,text\n"
		for i, text := range texts {
			table += fmt.Sprintf("%d,%s\n", 1860+i, text)
		}
		path, file := filepath.Join(t.TempDir(), "a.duckdb"), filepath.Join(t.TempDir(), "texts.csv")
		program.Check(t, os.WriteFile(file, []byte(table), 0o644))
		lexshift(t, "run", path, file, "--split", "1900", "--dim", "4", "--epochs", "1", "--min-tokens", "1")
		for _, r := range printedRows[struct{ Word string }](t, "sql", path, "FROM appearances") {
			words = append(words, r.Word)
		}
		return path, words
	}
	path, words := appearances()
	if ranking := said(t, "rank", path); strings.Join(words, " ") != "budget" || !strings.Contains(ranking, "appearances): budget.") || strings.Contains(ranking, "Vanishing") {
		t.Errorf("%q appear or vanish, and rank says\n%s", words, ranking)
	}
	program.WantAll(t, said(t, "explain", path, "budget"), "*budget* appears between 1860..1899 and 1900..1939: it has 0 uses in 1860..1899 and 40 in")

	// A run from before the test announces none until it is analysed, which leaves its ranking alone.
	before := lexshift(t, "sql", path, "FROM changes JOIN shifts USING (word) ORDER BY ALL", "--format", "csv")
	lexshift(t, "sql", path, "--write", `DELETE FROM appearance_tests; UPDATE runs SET params = json_merge_patch(params, '{"analyses": ["reprints", "causes", "onsets"]}')`)
	if ranking := said(t, "rank", path); strings.Contains(ranking, "Appearing") || !strings.Contains(ranking, "lexshift analyse DB --run sgns-op-1 adds that") {
		t.Errorf("without the test, rank says\n%s", ranking)
	}
	lexshift(t, "analyse", path)
	program.WantAll(t, said(t, "rank", path), "appearances): budget.")
	if after := lexshift(t, "sql", path, "FROM changes JOIN shifts USING (word) ORDER BY ALL", "--format", "csv"); after != before {
		t.Error("the analysis changed the ranking")
	}

	var byChance []string
	for range 4 {
		random.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
		_, words := appearances()
		byChance = append(byChance, words...)
	}
	if len(byChance) > 1 {
		t.Errorf("with the years shuffled, %q appear or vanish", byChance)
	}
}

func TestWhenSaysAppearsOnlyOfAWordThatWasNearlyAbsent(t *testing.T) {
	t.Parallel()
	// Radar is new in 1980. Sonar grows common then too, but was so in the first years. Lidar was in every third text before.
	path := filepath.Join(t.TempDir(), "a.duckdb")
	texts := editedDemo(t, func(year int, author, text string) string {
		if year >= 1980 {
			return text + strings.Repeat(" The radar, the sonar and the lidar.", 20)
		} else if year < 1910 {
			text += strings.Repeat(" The sonar.", 20)
		}
		if author == "a" {
			text += " The lidar."
		}
		return text
	})
	lexshift(t, "run", path, texts, "--split", "1930,1980", "--dim", "8", "--epochs", "1")
	wantLines(t, lexshift(t, "when", path, "radar", "sonar", "lidar", "--from", "1930..1979", "--format", "csv"),
		"radar,1980,.*the word appears", "sonar,1980,.*the word becomes more common", "lidar,1980,.*the word becomes more common")
	program.WantAll(t, lexshift(t, "explain", path, "sonar", "--from", "1900..1929", "--to", "1930..1979"), " between 1900..1929 and 1930..1979")
}
