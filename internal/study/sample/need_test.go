package sample

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/params"
	"lexshift/internal/postings"
	"lexshift/store"
)

func TestTheIndexLeadsToEverySentenceThatIsNeeded(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	write := func(name, text string) { check(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644)) }
	for year := range 20 {
		var text strings.Builder
		for range 100 {
			fmt.Fprintf(&text, "The w%d and w%d. ", random.IntN(400), random.IntN(400))
		}
		write(fmt.Sprint(1900+year, ".txt"), text.String())
	}
	write("1950.txt", strings.Repeat("no stop ever comes ", 400))
	write("1951.txt", "The colour is old. It is w7.")
	write("1952.txt", "This w7 will be replaced.")
	file := store.File{Path: filepath.Join(t.TempDir(), "test.duckdb")}
	_, err := file.Ingest(t.Context(), store.Texts{Paths: []string{folder}})
	check(err)
	check(file.Use(t.Context(), store.Write, func(db *store.DB) error {
		_, err := db.Query(t.Context(), "INSERT INTO period_documents BY NAME SELECT 'run' AS run, 'all' AS period, doc_id, source, title, tokens, meta FROM documents")
		return err
	}))
	write("1952.txt", "It has been.")
	spelling := filepath.Join(t.TempDir(), "spelling.csv")
	check(os.WriteFile(spelling, []byte("variant,form\ncolour,color\n"), 0o644))
	_, err = file.Ingest(t.Context(), store.Texts{Paths: []string{folder}, Replace: true})
	check(err)
	_, err = file.Ingest(t.Context(), store.Texts{SpellingFile: spelling})
	check(err)

	run := params.Run{Corpus: "main"}
	check(file.Use(t.Context(), store.Read, func(db *store.DB) error {
		for _, n := range []need{
			{forms: []string{"w7"}, run: "run"},
			{forms: []string{"colour", "and w9"}, lots: postings.SampledLots},
			{lots: postings.SampledLots / 2},
		} {
			needed := fmt.Sprintf("%s OR %s < %d OR %t AND %s", holdsAny(n.forms), store.LotOf(0), n.lots, n.lots > 0, store.SampledByWord)
			rows := func(from Source, condition string) []string {
				rows, err := db.Strings(t.Context(), "SELECT s::VARCHAR FROM "+from.sentences(run)+" s WHERE "+condition+" ORDER BY ALL")
				check(err)
				return rows
			}
			narrow, err := n.source(t.Context(), db, run)
			check(err)
			if got, want := rows(narrow, needed), rows(Source{}, needed); len(want) < 5 || !slices.Equal(got, want) {
				t.Errorf("%+v: got %d sentences, want %d", n, len(got), len(want))
			}
			if read := len(rows(narrow, "true")); read > 100 {
				t.Errorf("%+v: %d of the 2,000 sentences are read", n, read)
			}
		}
		return nil
	}))
}
