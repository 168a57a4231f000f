package store

import (
	"fmt"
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
		documents, _, err := db.Documents(t.Context(), Selection{Corpus: firstCorpus})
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
