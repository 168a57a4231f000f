package encoded

import (
	"strings"
	"testing"
)

func TestPhrasesAreJoinedLongestFirstWithinASentence(t *testing.T) {
	builder := NewBuilder([]int64{0})
	for _, sentence := range []string{"a b c a b", "a b b c a", "b c"} {
		if err := builder.Add(0, sentence); err != nil {
			t.Fatal(err)
		}
	}
	text := builder.Text()
	text.JoinPhrases([]string{"a b", "b c", "a b c", "a z"})
	var got []string
	for _, sentence := range text.Sentences([]int{0}) {
		for _, id := range sentence {
			got = append(got, text.Words[id])
		}
		got = append(got, ".")
	}
	if got := strings.Join(got, "|"); got != "a b c|a b|.|a b|b c|a|.|b c|." {
		t.Errorf("got %s", got)
	}
}
