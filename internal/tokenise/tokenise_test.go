package tokenise

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func tokens(rules Rules, text string) string {
	var lines []string
	for _, sentence := range New(rules).Sentences(text) {
		lines = append(lines, sentence.Tokens)
	}
	return strings.Join(lines, " | ")
}

func TestProse(t *testing.T) {
	for text, want := range map[string]string{
		"It rains. Does it? Yes!":                      "it rains | does it | yes",
		"The General \nAssembly met\n  today.":         "the general assembly met today",
		"A Heading\n\nThe text":                        "a heading | the text",
		"runs on across\n\n\na page":                   "runs on across a page",
		"Co-operation--and well‐being - or -not- so":   "co-operation and well-being or not so",
		"the Secretary-\nGeneral of 1914-18":           "the secretary-general of 1914-18",
		"Mr. Speaker, John F. Kennedy spoke. So I. Go": "mr speaker john f kennedy spoke | so i | go",
		"We’ve paid $3,000.50 (we've).":                "we've paid 3,000.50 we've",
		"T\u0326ARA\u0306 și ȚARĂ":                     "țară și țară",
		"ΟΔΟΣ":                                         "οδος",
		"_very_ good":                                  "very good",
		"* * *\n\n...":                                 "",
	} {
		if got := tokens(Rules{}, text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestTokenizedTextIsKeptAsTyped(t *testing.T) {
	got := New(Rules{Tokenized: true}).Sentences("dico#2  Attack_nn\t, U.S. -que\n\n ; \nNext line\n")
	want := []Sentence{{"dico#2  Attack_nn\t, U.S. -que", "dico#2 Attack_nn U.S. -que", 4}, {"Next line", "Next line", 2}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestNoSentenceIsTooLong(t *testing.T) {
	for _, rules := range []Rules{{}, {Tokenized: true}} {
		if got := New(rules).Sentences(strings.Repeat("word ", 300_000)); len(got) != 1 || got[0].Count != 300_000 {
			t.Errorf("%+v: %d sentences", rules, len(got))
		}
	}
}

func TestPiecesGiveTheSameSentencesAsTheWhole(t *testing.T) {
	parts, rng := []string{"word", "Word", "Mr.", ".", "-", " ", " ", "\n", "\n\n", "ă", "7"}, rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		text, rules := "", Rules{Tokenized: i%4 == 0}
		for range rng.IntN(60) {
			text += parts[rng.IntN(len(parts))]
		}
		var pieced []Sentence
		for piece := range rules.Pieces(text, 1+rng.IntN(30)) {
			pieced = append(pieced, New(rules).Sentences(piece)...)
		}
		if whole := New(rules).Sentences(text); !slices.Equal(pieced, whole) {
			t.Fatalf("%q in pieces %v, whole %v", text, pieced, whole)
		}
	}
}

func FuzzTokensAreWellFormed(f *testing.F) {
	for _, seed := range []string{"a-b c", "a\u202fb", " \uff9e-x", "_\u202f1", "İ. ŉ"} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, text string, tokenized bool) {
		if !utf8.ValidString(text) {
			return
		}
		for _, sentence := range New(Rules{Tokenized: tokenized}).Sentences(text) {
			split := strings.Split(sentence.Tokens, " ")
			if len(split) != sentence.Count || slices.ContainsFunc(split, func(s string) bool { return s == "" || strings.ContainsFunc(s, unicode.IsSpace) }) {
				t.Fatalf("%q gives %d tokens %q", text, sentence.Count, split)
			}
		}
	})
}
