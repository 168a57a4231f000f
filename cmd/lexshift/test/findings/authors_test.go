package findings

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// novels ingests chapters by the named authors of an early and a late half, and returns the database. Each author has habits of
// their own: for each of 40 words, a favourite topic in which to use it. Only the word "planted" differs by the half.
func novels(t *testing.T, early, late string, chapters int) string {
	program.Build(t)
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
	program.Lexshift(t, "ingest", path, file)
	return path
}

// train makes a small run of the two halves, and returns what the program said.
func train(t *testing.T, path string, flags ...string) string {
	return said(t, append([]string{"train", path, "--split", "1900", "--dim", "16", "--min-tokens", "1"}, flags...)...)
}

// said returns all that the program printed, notes included.
func said(t *testing.T, args ...string) string {
	t.Helper()
	printed, err := exec.CommandContext(t.Context(), "lexshift", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, printed)
	}
	return string(printed)
}

// beyondChance returns how many of the habitual words have a small q, and whether the planted one has, in the rows that a command prints.
func beyondChance(t *testing.T, args ...string) (habits int, planted bool) {
	type row struct {
		Word string
		Q    *float64
	}
	for _, r := range program.Rows[row](t, append(args, "--top", "0")...) {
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
			train(t, path, "--unit", "document", "--name", "documents")
			program.WantAll(t, train(t, path, "--name", "default"), c.note)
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
	program.Lexshift(t, "sql", path, "--write", "UPDATE documents SET meta = replace(meta::VARCHAR, 'author', 'hidden')")
	train(t, path)
	program.Lexshift(t, "sql", path, "--write", "UPDATE documents SET meta = replace(meta::VARCHAR, 'hidden', 'author')")
	program.WantAll(t, said(t, "rank", path), "lexshift analyse --unit author")
	if habits, planted := beyondChance(t, "contrast", path, "--by", "half"); habits > 1 || !planted {
		t.Errorf("contrast finds %d habits, and of the planted word says %v", habits, planted)
	}
}

func TestCollocatesResampleWhatTheTestShuffled(t *testing.T) {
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
		train(t, path, "--name", "a")
		collocates := func(arguments string) string {
			return program.Lexshift(t, "sql", path, "SELECT collocate, side, low::FLOAT AS low, high::FLOAT AS high FROM collocates('a', 'planted'"+arguments+") ORDER BY ALL", "--format", "csv")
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
