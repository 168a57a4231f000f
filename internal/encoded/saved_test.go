package encoded

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// randomText returns 30 documents of up to 5 sentences, a few of which are longer than a passage, and the sentences as they were given.
func randomText(t *testing.T, random *rand.Rand) (Text, map[int][]string) {
	given := map[int][]string{}
	for document := range 30 {
		for range random.IntN(6) {
			words := make([]string, 1+random.IntN([]int{9, 2 * passageTokens}[random.IntN(10)/9]))
			for i := range words {
				words[i] = strconv.Itoa(random.IntN(50))
			}
			given[document] = append(given[document], strings.Join(words, " "))
		}
	}
	return build(t, 30, given), given
}

func spell(t *testing.T, text Text, passages Passages) (sentences []string) {
	if err := new(Reader).Each(passages, func(sentence []int32) {
		var words []string
		for _, id := range sentence {
			words = append(words, text.Words[id])
		}
		sentences = append(sentences, strings.Join(words, " "))
	}); err != nil {
		t.Fatal(err)
	}
	return sentences
}

func TestAnyChoiceOfDocumentsReadsAsItWasGiven(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text, given := randomText(t, random)
	for range 100 {
		var documents []int
		var want, wantCut []string
		for document := random.IntN(30); len(documents) < 8; document = (document + 1 + random.IntN(8)/7*random.IntN(30)) % 30 {
			documents, want = append(documents, document), append(want, given[document]...)
		}
		for _, sentence := range want {
			for piece := range slices.Chunk(strings.Fields(sentence), 5) {
				wantCut = append(wantCut, strings.Join(piece, " "))
			}
		}
		cut, err := text.Of(documents).Cut(5)
		if err != nil || !slices.Equal(spell(t, text, cut), wantCut) || len(cut) != len(wantCut) {
			t.Fatalf("the pieces of %v differ: %v", documents, err)
		}
		if !slices.Equal(spell(t, text, text.Of(documents)), want) || !slices.Equal(spell(t, text, text.Joined(documents)), want) {
			t.Fatalf("the text of %v differs", documents)
		}
	}
}

func TestASavedTextOpensTheSameAndIsNeverWrittenTo(t *testing.T) {
	text, _ := randomText(t, rand.New(rand.NewPCG(3, 4)))
	var saved bytes.Buffer
	if err := text.Save(&saved); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "text")
	if err := os.WriteFile(path, saved.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	opened, err := Open(file, filepath.Dir(path))
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	for _, phrases := range [][]string{nil, {"1 2"}} {
		for _, each := range []*Text{&text, &opened} {
			if err := each.JoinPhrases(phrases); err != nil {
				t.Fatal(err)
			}
		}
		for i := range text.Documents {
			got, _ := opened.Documents[i].All()
			want, _ := text.Documents[i].All()
			if !reflect.DeepEqual(got, want) || opened.Documents[i].Tokens() != text.Documents[i].Tokens() || !slices.Equal(opened.Words, text.Words) {
				t.Fatalf("with the phrases %v, document %d differs", phrases, i)
			}
		}
	}
	if now, _ := os.ReadFile(path); !bytes.Equal(now, saved.Bytes()) {
		t.Error("the saved file has changed")
	}
}
