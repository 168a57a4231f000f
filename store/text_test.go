package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestPagesDoNotChangeTheText(t *testing.T) {
	var text strings.Builder
	for i := range 50 {
		fmt.Fprintf(&text, "Sentence number %d. ", i)
	}
	file := ingestedText(t, text.String())
	defer func(tokens int64, sentences int) { pageTokens, pageSentences = tokens, sentences }(pageTokens, pageSentences)
	pageTokens, pageSentences = 20, 7
	var got []string
	check(t, file.Use(t.Context(), Read, func(db *DB) error {
		documents, _, err := db.Documents(t.Context(), Selection{Corpus: "main"}, Silent{})
		check(t, err)
		read, err := db.Text(t.Context(), documents)
		check(t, err)
		defer read.Close()
		sentences, _ := read.Of([]int{0}).All()
		for _, s := range sentences {
			got = append(got, read.Words[s[0]]+" "+read.Words[s[1]]+" "+read.Words[s[2]])
		}
		return err
	}))
	if want := ask(t, file, "SELECT tokens FROM sentences ORDER BY position"); len(want) != 50 || !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestPagesOfDocumentsKeepEachOnceAndInOrder(t *testing.T) {
	folder := t.TempDir()
	rows := "year,text\n"
	for i := range 23 {
		rows += fmt.Sprintf("%d,This is the text number %d.\n", 1990-i%3, i)
	}
	check(t, os.WriteFile(filepath.Join(folder, "posts.csv"), []byte(rows), 0o644))
	file := empty(t)
	_, err := file.Ingest(t.Context(), Texts{Paths: []string{filepath.Join(folder, "posts.csv")}})
	check(t, err)
	defer func(was int) { pageDocuments = was }(pageDocuments)
	pageDocuments = 4
	for _, where := range []string{"true", "year <> 1989"} {
		var got []string
		check(t, file.Use(t.Context(), Read, func(db *DB) error {
			documents, _, err := db.Documents(t.Context(), Selection{Corpus: "main", Where: where}, Silent{})
			check(t, err)
			read, err := db.Text(t.Context(), documents)
			check(t, err)
			defer read.Close()
			for _, passages := range read.Documents {
				sentences, _ := passages.All()
				got = append(got, read.Words[sentences[0][5]])
			}
			return err
		}))
		if want := ask(t, file, "SELECT split_part(s.tokens, ' ', 6) FROM sentences s JOIN documents USING (doc_id) WHERE "+where+" ORDER BY year, source"); len(want) < 15 || !slices.Equal(got, want) {
			t.Errorf("where %s: got %v, want %v", where, got, want)
		}
	}
}
