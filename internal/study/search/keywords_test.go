package search

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"lexshift/internal/progress"
	"lexshift/store"
)

func TestKeywordsAreTheSameInLittleMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	texts := make([]string, 24)
	for i := range texts {
		for range 200 {
			texts[i] += fmt.Sprintf("w%c ", 'a'+random.IntN(20))
		}
	}
	corpusOf(t, nil, texts, func(db *store.DB) {
		for _, ngram := range []int{1, 2} {
			var answers []string
			for _, memory := range []int64{0, 60_000} { // which makes six parts
				found, err := ReadKeywords(t.Context(), db, KeywordQuery{Ngram: ngram, Memory: memory}, progress.Silent{})
				if err != nil {
					t.Fatal(err)
				}
				var answer strings.Builder
				for _, k := range found.Rows {
					fmt.Fprintf(&answer, "%s %d %d %d %.4f\n", k.Word, k.CountA, k.CountB, *k.FirstYear, k.Q)
				}
				answers = append(answers, answer.String())
			}
			if answers[0] != answers[1] || strings.Count(answers[0], "\n") < 20 {
				t.Errorf("in one part:\n%.200s\nin several:\n%.200s", answers[0], answers[1])
			}
		}
	})
}
