package store

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/postings"
)

// wantIndexOfTheText holds the index to a count of the stored tokens in SQL.
func wantIndexOfTheText(t *testing.T, file File, after string) {
	t.Helper()
	const counted = "SELECT word, doc_id, count(*) FROM (SELECT doc_id, unnest(string_split(tokens, ' ')) AS word FROM sentences) GROUP BY ALL"
	const indexed = "SELECT word, doc_id, count FROM index_words FULL JOIN index_counts USING (word_id)"
	drawn := fmt.Sprintf("SELECT doc_id, position, if(%[1]s, NULL, tokens) FROM sentences WHERE %[1]s OR %s < %d", SampledByWord, LotOf(0), postings.SampledLots)
	const sampled = "SELECT doc_id, position, tokens FROM index_sample"
	differing := func(a, b string) string {
		return fmt.Sprintf("SELECT t::VARCHAR FROM ((%[1]s EXCEPT ALL %[2]s) UNION ALL (%[2]s EXCEPT ALL %[1]s)) t", a, b)
	}
	const outOfOrder = "SELECT 'out of order' FROM index_counts QUALIFY word_id < lag(word_id) OVER (ORDER BY rowid)"
	if wrong := ask(t, file, differing(counted, indexed)+" UNION ALL "+differing(drawn, sampled)+" UNION ALL "+outOfOrder); wrong != nil {
		t.Errorf("after %s, the index differs from the text in %v", after, wrong[:min(5, len(wrong))])
	}
}

func TestTheIndexFollowsEveryChangeOfTheText(t *testing.T) {
	usualPart, usualLongest := largestIndexPart, longestCounted
	largestIndexPart, longestCounted = 8000, 1000
	t.Cleanup(func() { largestIndexPart, longestCounted = usualPart, usualLongest })
	random := rand.New(rand.NewPCG(1, 1))
	folder := t.TempDir()
	write := func(name, text string) string {
		check(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
		return filepath.Join(folder, name)
	}
	sentences := func(count int) string {
		var text strings.Builder
		for range count {
			fmt.Fprintf(&text, "Word%d word%d colour and w%d. ", random.IntN(5), random.IntN(50), random.IntN(500))
		}
		return text.String()
	}
	for year := range 8 {
		write(fmt.Sprint(1900+year, ".txt"), sentences(40))
	}
	write("1910.txt", sentences(300)+"A govern-\nment that is broken at the end of a line, and a government that is not.")
	write("1911.txt", strings.Repeat("no stop ever comes ", 400))
	file := empty(t)
	ingest := func(what string, texts Texts) {
		_, err := file.Ingest(t.Context(), texts)
		check(t, err)
		wantIndexOfTheText(t, file, what)
	}
	drop := func(what string, r Removal) {
		check(t, file.Use(t.Context(), Write, func(db *DB) error { _, err := db.Drop(t.Context(), r); return err }))
		wantIndexOfTheText(t, file, what)
	}
	ingest("the first ingest", Texts{Paths: []string{folder}})
	if parts := ask(t, file, "SELECT count(*) > 3 FROM index_words WHERE word = 'colour'"); parts[0] != "true" {
		t.Fatal("the index has too few parts to test them")
	}
	write("1900.txt", "A secret that replaces the first text.")
	write("1920.txt", sentences(30))
	ingest("a new text and a changed one", Texts{Paths: []string{folder}, Replace: true})
	spelling := filepath.Join(t.TempDir(), "spelling.csv")
	check(t, os.WriteFile(spelling, []byte("variant,form\ncolour,color\n"), 0o644))
	ingest("a spelling map", Texts{SpellingFile: spelling})
	drop("a dropped document", Removal{Documents: []string{"1900.txt"}})
	ingest("a second corpus", Texts{Paths: []string{filepath.Join(folder, "1901.txt")}, Corpus: "second"})
	check(t, file.Use(t.Context(), Read, func(db *DB) error {
		words, err := db.IndexedWords(t.Context(), "second", WordAmong([]string{"colour", "color", "secret"}))
		if len(words) != 1 || words[0].Word != "colour" || words[0].Uses != 40 || words[0].Documents != 1 {
			t.Errorf("the second corpus has %v, want colour 40 times in one document", words)
		}
		return err
	}))
	drop("a dropped corpus", Removal{Corpus: "main"})
}

func TestAReleasedFileGetsItsIndex(t *testing.T) {
	t.Parallel()
	for format := 1; format <= releasedFormats; format++ {
		file := upgraded(t, format)
		if ask(t, file, "SELECT count(*) FROM word_counts")[0] == "0" {
			t.Errorf("format %d has no index", format)
		}
		wantIndexOfTheText(t, file, fmt.Sprint("the upgrade from format ", format))
	}
}

func TestDocumentAmongKeepsJustItsDocuments(t *testing.T) {
	t.Parallel()
	got := ask(t, empty(t), "SELECT doc_id FROM range(-3, 50) t(doc_id) WHERE "+DocumentAmong([]int64{40, 7, 9, 8, 23}))
	if want := []string{"7", "8", "9", "23", "40"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
