package encoded

import (
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// build adds the later documents first.
func build(t *testing.T, documents int, sentences map[int][]string) Text {
	folder := t.TempDir()
	t.Cleanup(func() {
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("the closed text left %v", left)
		}
	})
	builder, err := NewBuilder(folder, documents)
	if err != nil {
		t.Fatal(err)
	}
	for _, document := range slices.Backward(slices.Sorted(maps.Keys(sentences))) {
		for _, sentence := range sentences[document] {
			builder.Add(document, sentence)
		}
	}
	text, err := builder.Finish()
	t.Cleanup(text.Close)
	// Windows shows the file's name until it is closed.
	if left, _ := os.ReadDir(folder); err != nil || len(left) > 0 && runtime.GOOS != "windows" {
		t.Fatal(err, left)
	}
	return text
}

func TestTheTextReadsBackWholeAndInRuns(t *testing.T) {
	given := map[int][]string{0: {"first words", strings.Repeat("long ", 3*passageTokens) + "end"}}
	for i := range 5000 {
		given[2] = append(given[2], fmt.Sprint("words ", i%700, " ", i))
	}
	text := build(t, 3, given)
	for _, size := range []int{1, 7, 2000, 10_000} {
		var got []string
		for i, run := range text.Of([]int{0, 1, 2}).Divide(size) {
			if run.Sentences() != min(size, 5002-i*size) {
				t.Fatalf("run %d of %d has %d sentences", i, size, run.Sentences())
			}
			_ = new(Reader).Each(run, func(sentence []int32) {
				var words []string
				for _, id := range sentence {
					words = append(words, text.Words[id])
				}
				got = append(got, strings.Join(words, " "))
			})
		}
		if !slices.Equal(got, slices.Concat(given[0], given[2])) {
			t.Errorf("runs of %d differ", size)
		}
	}
	tally, _ := text.Tally([]int{0, 1, 2})
	if text.Words[1] != "words" || tally.Uses[1] != 5001 || tally.Documents[1] != 2 || tally.First[4] != 2 || len(text.Documents[2]) != 4 {
		t.Errorf("%v has %d uses; %d passages", text.Words[:5], tally.Uses[1], len(text.Documents[2]))
	}
}

func TestDocumentsFollowEachOtherInTheFile(t *testing.T) {
	text := build(t, 3, map[int][]string{0: {"a b c"}, 1: {"b c", "a"}, 2: {"c a b"}})
	if err := text.JoinPhrases([]string{"a b"}); err != nil {
		t.Fatal(err)
	}
	var end int64
	for _, p := range text.Of([]int{0, 1, 2}) {
		if p.at != end {
			t.Errorf("a passage begins at %d, and the one before ends at %d", p.at, end)
		}
		end = p.at + int64(p.size)
	}
}
