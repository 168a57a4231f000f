package encoded

import (
	"strings"
	"testing"
)

func TestPhrasesAreJoinedLongestFirstWithinASentence(t *testing.T) {
	text := build(t, 1, map[int][]string{0: {"a b c a b", "a b b c a", "b c"}})
	if err := text.JoinPhrases([]string{"a b", "b c", "a b c", "a z"}); err != nil {
		t.Fatal(err)
	}
	var got []string
	sentences, _ := text.Documents[0].All()
	for _, sentence := range sentences {
		for _, id := range sentence {
			got = append(got, text.Words[id])
		}
		got = append(got, ".")
	}
	if got := strings.Join(got, "|"); got != "a b c|a b|.|a b|b c|a|.|b c|." {
		t.Errorf("got %s", got)
	}
}
