package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// novels ingests chapters by the named authors of an early and a late half, and returns the database. Each author has habits of
// their own: for each of 40 words, a favourite topic in which to use it. Only the word "planted" differs by the half.
func novels(t *testing.T, early, late string, chapters int) string {
	skipIfShort(t)
	random := rand.New(rand.NewPCG(1, 1))
	sentence := func(word string, topic int) string {
		filler := func() string { return fmt.Sprintf("t%c%c", 'a'+topic, 'a'+random.IntN(8)) }
		return strings.Join([]string{"So", filler(), filler(), word, filler(), filler()}, " ") + ". "
	}
	table := "author,half,year,text\n"
	for half, authors := range []string{early, late} {
		for _, author := range authors {
			for chapter := range chapters {
				habits, text := rand.New(rand.NewPCG(uint64(author), 2)), ""
				for word := range 40 {
					name, favourite := fmt.Sprintf("w%c%c", 'a'+word/8, 'a'+word%8), habits.IntN(10)
					text += sentence(name, favourite) + sentence(name, random.IntN(10))
				}
				text += sentence("planted", half) + sentence("planted", half)
				table += fmt.Sprintf("%c,%s,%d,%s\n", author, []string{"early", "late"}[half], 1850+50*half+chapter, text)
			}
		}
	}
	path, file := filepath.Join(t.TempDir(), "a.duckdb"), filepath.Join(t.TempDir(), "chapters.csv")
	program.Check(t, os.WriteFile(file, []byte(table), 0o644))
	lexshift(t, "ingest", path, file)
	return path
}

// trainHalves makes a small run of the two halves, and returns what the program said.
func trainHalves(t *testing.T, path string, flags ...string) string {
	return said(t, append([]string{"train", path, "--split", "1900", "--dim", "16", "--min-tokens", "1"}, flags...)...)
}

// beyondChance returns how many of the habitual words have a small q, and whether the planted one has, in the rows that a command prints.
func beyondChance(t *testing.T, args ...string) (habits int, planted bool) {
	type row struct {
		Word string
		Q    *float64
	}
	for _, r := range printedRows[row](t, append(args, "--top", "0")...) {
		small := r.Q != nil && *r.Q <= 0.05
		if small && strings.HasPrefix(r.Word, "w") {
			habits++
		}
		planted = planted || small && r.Word == "planted"
	}
	return habits, planted
}

func TestAuthorsHabitsDoNotPassForChange(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, early, late, note string
		chapters                int
		testable, confounded    bool
	}{
		{"ten in each half", "abcdefghij", "klmnopqrst", "keeps the texts of each author together", 8, true, true},
		{"three in each half", "abc", "def", "So few cannot show a change", 12, false, true},
		{"one in each half", "a", "b", "So few cannot show a change", 24, false, true},
		{"one on both sides", "a", "a", "Stored the run", 24, true, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			path := novels(t, c.early, c.late, c.chapters)
			trainHalves(t, path, "--unit", "document", "--name", "documents")
			program.WantAll(t, trainHalves(t, path, "--name", "default"), c.note)
			for _, command := range [][]string{{"rank", path}, {"contrast", path, "--by", "half"}} {
				if habits, planted := beyondChance(t, command...); habits > 1 || planted != c.testable {
					t.Errorf("%s finds %d habits, and of the planted word says %v", command[0], habits, planted)
				}
				if habits, _ := beyondChance(t, append(command, "--run", "documents")...); (habits >= 5) != c.confounded {
					t.Errorf("%s by document finds %d habits", command[0], habits)
				}
			}
			if !c.testable {
				program.WantAll(t, said(t, "rank", path), c.note)
				program.WantAll(t, said(t, "explain", path, "planted"), c.note)
				program.WantAll(t, said(t, "contrast", path, "planted", "--by", "half"), "So few cannot show a difference")
			}
		})
	}
}

func TestAuthorsWhoAreNamedAfterARunCountInQuestionsAndAreMissedInTheRanking(t *testing.T) {
	t.Parallel()
	path := novels(t, "abcdefghij", "klmnopqrst", 8)
	lexshift(t, "sql", path, "--write", "UPDATE documents SET meta = replace(meta::VARCHAR, 'author', 'hidden')")
	trainHalves(t, path)
	lexshift(t, "sql", path, "--write", "UPDATE documents SET meta = replace(meta::VARCHAR, 'hidden', 'author')")
	program.WantAll(t, said(t, "rank", path), "lexshift analyse DB --run sgns-op-1 --unit author")
	if habits, planted := beyondChance(t, "contrast", path, "--by", "half"); habits > 1 || !planted {
		t.Errorf("contrast finds %d habits, and of the planted word says %v", habits, planted)
	}
}

func TestCollocatesResampleWhatTheTestShuffled(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	for _, c := range []struct {
		early, late, unit string
		chapters          int
		wholeRange        bool
	}{
		{"abc", "def", "author", 3, false}, // so few documents are otherwise cut into blocks
		{"a", "a", "document", 24, false},
		{"a", "b", "author", 24, true},
	} {
		path := novels(t, c.early, c.late, c.chapters)
		trainHalves(t, path, "--name", "a")
		collocates := func(arguments string) string {
			query := "SELECT collocate, side, low::FLOAT AS low, high::FLOAT AS high FROM collocates('a', 'planted'" + arguments + ") ORDER BY ALL"
			return lexshift(t, "sql", path, query, "--format", "csv")
		}
		other := "author"
		if c.unit == other {
			other = "document"
		}
		got := collocates("")
		if got != collocates(", unit := '"+c.unit+"'") || got == collocates(", unit := '"+other+"'") {
			t.Errorf("%s against %s: the units are not the %ss:\n%s", c.early, c.late, c.unit, got)
		}
		if strings.Contains(got, "taa,left,-1,1\n") != c.wholeRange {
			t.Errorf("%s against %s:\n%s", c.early, c.late, got)
		}
	}
}

func TestUsesThatAreDrawnForJudgingGetTheUnitsOfTheTest(t *testing.T) {
	t.Parallel()
	for late, want := range map[string]string{"cd": "false", "ab": "true"} {
		path := novels(t, "ab", late, 3)
		trainHalves(t, path)
		lexshift(t, "annotate", path, "export", filepath.Join(t.TempDir(), "uses.jsonl"), "planted")
		const query = "SELECT DISTINCT starts_with(unit, 'document ') AS by_document FROM judged_uses"
		if got := lexshift(t, "sql", path, query, "--format", "csv"); got != "by_document\n"+want+"\n" {
			t.Errorf("ab against %s: %s", late, got)
		}
	}
}

func TestEachPairOfARunKeepsItsOwnUnitsInEveryQuestion(t *testing.T) {
	t.Parallel()
	path := novels(t, "abcdefghijkl", "yz", 16)
	// Twelve authors wrote the first period, and the same two others both later ones.
	lexshift(t, "train", path, "--split", "1900,1908", "--dim", "16", "--min-tokens", "1", "--name", "a")
	collocates := func(unit string) string {
		const query = `SELECT collocate, side, low::FLOAT AS low, high::FLOAT AS high
			FROM collocates('a', 'waa', period_a := '1900..1907', period_b := '1908..1915', unit := %s) ORDER BY ALL`
		return lexshift(t, "sql", path, fmt.Sprintf(query, unit), "--format", "csv")
	}
	if got := collocates("NULL"); got != collocates("'document'") || got == collocates("'author'") {
		t.Errorf("the macro does not resample documents:\n%s", got)
	}
	lastPair := func(unit string, args ...string) (rows []string) {
		for row := range strings.Lines(lexshift(t, append(args, "--unit", unit, "--format", "csv")...)) {
			if strings.Contains(row, "1900..1907,1908..1915") {
				rows = append(rows, row)
			}
		}
		return rows
	}
	for _, args := range [][]string{
		{"uses", path, "waa", "--show", "collocates", "--from", "1900..1907"},
		{"relate", path, "waa", "--to", "wab", "--all-pairs", "--show", "change"},
	} {
		if got, want := lastPair("author", args...), lastPair("document", args...); want == nil || !slices.Equal(got, want) {
			t.Errorf("%s gives\n%s\nand by document\n%s", args[0], got, want)
		}
	}
}

// A period of one document is cut into 200 blocks, so it must give what it gives as 200 documents.
func TestQuestionsCutAPeriodIntoTheBlocksOfTheTest(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	answers := map[int]string{}
	for _, documents := range []int{1, 200} {
		random := rand.New(rand.NewPCG(1, 1))
		table := "year,text\n"
		for half, year := range []int{1850, 1950} {
			for range documents {
				table += fmt.Sprint(year, ",")
				for range 200 / documents {
					topic := half + random.IntN(3) // which the three sentences of a block share
					for range 3 {
						table += fmt.Sprintf("So t%c%c word n%d. ", 'a'+topic, 'a'+random.IntN(3), random.Uint32()) // none is a reprint
					}
				}
				table += "\n"
			}
		}
		path := filepath.Join(t.TempDir(), "a.duckdb")
		lexshift(t, "ingest", path, program.WriteFile(t, "texts.csv", table))
		trainHalves(t, path, "--name", "a")
		const query = "SELECT collocate, side, low::FLOAT AS low, high::FLOAT AS high FROM collocates('a', 'word') WHERE side = 'left' ORDER BY ALL"
		answers[documents] = lexshift(t, "sql", path, query, "--format", "csv")
		for _, row := range printedRows[map[string]any](t, "contrast", path, "word", "--by", "period") {
			answers[documents] += fmt.Sprint("units ", row["units_a"], row["units_b"])
		}
	}
	program.WantAll(t, answers[1], "taa,left", "units 200 200")
	if answers[1] != answers[200] {
		t.Errorf("as one document:\n%s\nas 200:\n%s", answers[1], answers[200])
	}
}

// rewriteFields sets every document's fields to the value of some SQL.
func rewriteFields(t *testing.T, path, value string) {
	lexshift(t, "sql", path, "--write", "UPDATE documents SET meta = "+value)
}

func TestAFewTextsWithoutAuthorsAreKeptWhole(t *testing.T) {
	t.Parallel()
	// Each author's chapters become one long text, in a file whose name tells no author.
	folder := t.TempDir()
	whole := "SELECT min(year) AS year, meta->>'half' AS half, string_agg(text, ' ') AS text FROM documents JOIN sentences USING (doc_id) GROUP BY meta"
	table := lexshift(t, "sql", novels(t, "abcd", "efgh", 12), whole, "--format", "csv")
	path, file := filepath.Join(folder, "a.duckdb"), filepath.Join(folder, "novels.csv")
	program.Check(t, os.WriteFile(file, []byte(table), 0o644))
	lexshift(t, "ingest", path, file)
	program.WantAll(t, trainHalves(t, path, "--unit", "document", "--name", "cut"), "shuffles blocks of text")
	program.WantAll(t, trainHalves(t, path), "Fewer than 10 documents in 1850..1899 (4), 1900 (4). So few cannot show a change")
	for _, command := range [][]string{{"rank", path}, {"contrast", path, "--by", "half"}} {
		if habits, _ := beyondChance(t, command...); habits > 0 {
			t.Errorf("%s finds %d habits", command[0], habits)
		}
		if habits, _ := beyondChance(t, append(command, "--run", "cut")...); habits < 5 {
			t.Errorf("%s finds only %d habits in blocks, so this test shows nothing", command[0], habits)
		}
	}
}

func TestAuthorsAreKnownHoweverTheyAreTyped(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	path := novels(t, "abcdefghij", "klmnopqrst", 4)
	results := func(run string) string {
		trainHalves(t, path, "--name", run)
		query := "SELECT word, p::FLOAT, low::FLOAT FROM changes, collocates($run, 'planted') WHERE run = $run AND collocate = word ORDER BY ALL"
		return lexshift(t, "sql", path, query, "--param", "run="+run, "--format", "csv")
	}
	clean := results("clean")
	rewriteFields(t, path, "json_object('Author_Name', if(year % 2 = 0, upper(meta->>'author'), ' ' || (meta->>'author')))")
	if got := results("untidy"); got != clean {
		t.Errorf("with another field and case, the results are\n%s\nand not\n%s", got, clean)
	}

	// Anonymous texts are each a unit, as those are that have no author.
	rewriteFields(t, path, "if(year < 1900, '{}', meta)")
	lacking := results("lacking")
	rewriteFields(t, path, "if(year < 1900, json_object('Author_Name', ['Anonymous', '[anon.]', 'NA', 'Unknown author'][year % 4 + 1]), meta)")
	if got := results("anonymous"); got != lacking || got == clean {
		t.Errorf("with anonymous texts, the results are\n%s\nand not\n%s", got, lacking)
	}

	// Texts that have no authors are tested by document, though others of the corpus have some.
	rewriteFields(t, path, "if(year = 1900, json_object('author', 'z'), '{}')")
	program.WantAll(t, trainHalves(t, path, "--where", "year <> 1900"), "Stored the run")
}

func TestContrastCancelsTheHabitsOfAuthorsWhoAreInBothGroups(t *testing.T) {
	t.Parallel()
	path := novels(t, "abcdefghijklmnopqr", "abcdefghijklmnopst", 6)
	trainHalves(t, path)
	var sum, words float64
	for _, r := range printedRows[struct {
		Word string
		P    float64
	}](t, "contrast", path, "--by", "half", "--top", "0") {
		if strings.HasPrefix(r.Word, "w") {
			sum, words = sum+r.P, words+1
		}
	}
	// Where nothing differs p is uniform, so the mean of 40 has a standard error of .046.
	if mean := sum / words; words != 40 || mean < 0.35 || mean > 0.65 {
		t.Errorf("the mean p of %v words is %v", words, mean)
	}
}
