package pieces

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"
)

// names are those of the tokenizers that testdata/generate.py writes.
var names = []string{"bert", "bert-cased", "folded", "roberta", "prefix-space", "one-word", "xlm-r", "camembert", "first"}

func load(t *testing.T, name string) *Tokenizer {
	t.Helper()
	tokenizer, err := Load(filepath.Join("testdata", "tokenizers", name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

func readTestdata(t *testing.T, folder, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func format(pieces []Piece) string {
	var parts []string
	for _, piece := range pieces {
		parts = append(parts, fmt.Sprintf("%d:%d-%d", piece.ID, piece.Start, piece.End))
	}
	return strings.Join(parts, " ")
}

func TestSplitAgreesWithPython(t *testing.T) {
	for _, name := range names {
		tokenizer := load(t, name)
		for line := range strings.Lines(readTestdata(t, "expected", name+".jsonl")) {
			var example [2]string
			if err := json.Unmarshal([]byte(line), &example); err != nil {
				t.Fatal(err)
			}
			text, want := example[0], example[1]
			if got := format(tokenizer.Split(text)); got != want {
				t.Errorf("%s: %+q\n got %s\nwant %s", name, text, got, want)
			}
		}
	}
}

func TestUnigramIsNotGreedy(t *testing.T) {
	tokenizer := load(t, "xlm-r")
	if !tokenizer.Has("▁una") {
		t.Fatal("the vocabulary lacks the greedy match")
	}
	want := []Piece{{tokenizer.vocabulary.id("▁un"), 0, 2}, {tokenizer.vocabulary.id("able"), 2, 6}}
	if got := tokenizer.Split("unable"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFrame(t *testing.T) {
	for _, name := range names {
		want := "[0] [1]"
		if name == "folded" || name == "one-word" || name == "first" {
			want = "[] []"
		}
		if got := fmt.Sprint(load(t, name).Frame()); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestHasAndSize(t *testing.T) {
	tokenizer := load(t, "roberta")
	for token, want := range map[string]bool{"Ġthe": true, "<mask>": true, "Ġth": false, "dog": false, "": false} {
		if tokenizer.Has(token) != want {
			t.Errorf("Has(%q) is not %v", token, want)
		}
	}
	const specials, bytes, merges, added = 3, 256, 14, 3
	if got := tokenizer.Size(); got != specials+bytes+merges+added {
		t.Errorf("the size is %d", got)
	}
}

func randomText(random *rand.Rand) string {
	fragments := strings.Split("the|cat|sat| | |\n|<mask>|[end]|'s|e|\u0301|\u0323|ﬁ|\x01|\x00|\xff|\xe4\xb8|中|▁", "|")
	var text strings.Builder
	for range random.IntN(20) {
		if random.IntN(5) == 0 {
			text.WriteRune(random.Int32N(0x11000))
		} else {
			text.WriteString(fragments[random.IntN(len(fragments))])
		}
	}
	return text.String()
}

func checkBounds(t *testing.T, tokenizer *Tokenizer, text string) {
	t.Helper()
	for _, piece := range tokenizer.Split(text) {
		knownID := piece.ID >= 0 && int(piece.ID) < tokenizer.Size()
		inText := 0 <= piece.Start && piece.Start <= piece.End && piece.End <= utf8.RuneCountInString(text)
		if !knownID || !inText {
			t.Errorf("%+q has the piece %v", text, piece)
		}
	}
}

func TestRandomTextsInParallel(t *testing.T) {
	for _, name := range names {
		tokenizer := load(t, name)
		var group sync.WaitGroup
		for seed := range uint64(3) {
			group.Go(func() {
				random := rand.New(rand.NewPCG(seed, 0))
				for range 200 {
					text := randomText(random)
					checkBounds(t, tokenizer, text)
					valid := string([]rune(text))
					if !slices.Equal(tokenizer.Split(text), tokenizer.Split(valid)) {
						t.Errorf("%s splits %+q and %+q differently", name, text, valid)
					}
				}
			})
		}
		group.Wait()
	}
}

// Each text takes milliseconds, and would take many seconds if a step were quadratic.
func TestHugeWords(t *testing.T) {
	for _, name := range []string{"bert", "prefix-space", "camembert"} {
		tokenizer := load(t, name)
		for _, repeated := range []string{"a", " ", "\u0301\u0323", "🇳"} {
			start := time.Now()
			tokenizer.Split(strings.Repeat(repeated, 100_000))
			if took := time.Since(start); took > 10*time.Second {
				t.Errorf("%s took %v for a run of %+q", name, took, repeated)
			}
		}
	}
}
