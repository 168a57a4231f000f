package tokenise

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// sentencesOf mends broken words as a corpus would that has the given ones unbroken.
func sentencesOf(rules Rules, text string, known ...string) []Sentence {
	t := New(rules)
	sentences := t.Sentences(Passage{Text: text})
	for i, sentence := range sentences {
		if sentence.Broken {
			sentences[i] = t.Mend(sentence.Text, func(word string) int64 { return map[bool]int64{true: 1}[slices.Contains(known, word)] })
		}
	}
	return sentences
}

func tokens(rules Rules, text string, known ...string) string {
	var lines []string
	for _, sentence := range sentencesOf(rules, text, known...) {
		lines = append(lines, sentence.Tokens)
	}
	return strings.Join(lines, " | ")
}

func TestLanguages(t *testing.T) {
	for _, c := range []struct{ language, text, want string }{
		{"", "Congreſs ﬁrst in\u00adterest a\u00a0b c\u202fd Cæsar", "congress first interest a b c d cæsar"},
		{"ro", "Ţara şi ȚARA într-o zi s-a dus, s’a dus; spune-mi prim-ministru", "țara și țara într o zi s a dus s a dus spune mi prim-ministru"},
		{"ro", "S\u0327i cine-va", "și cine-va"},
		{"la", "Jam VIVAT Cæsar", "iam uiuat caesar"},
		{"tr", "ISPARTA İzmir", "ısparta izmir"},
	} {
		if got := tokens(Rules{Language: Language(c.language)}, c.text); got != c.want {
			t.Errorf("%s: %q gives %q, want %q", c.language, c.text, got, c.want)
		}
	}
}

func TestWordsBrokenAtALineEnd(t *testing.T) {
	known := strings.Fields("government co-operation long term secretary-general")
	for text, want := range map[string]string{
		"govern-\nment":              "government",
		"inter-\nnational":           "international",
		"co-\noperation":             "co-operation",
		"long-\nterm":                "long-term",
		"secretary-\ngeneral":        "secretary-general",
		"Vice-\nPresident":           "vice-president",
		"short-\nand long":           "short and long",
		"inter\u00ad\nnational":      "international",
		"govern¬ment":                "government",
		"a dash -\nstays":            "a dash stays",
		"govern-\n\nment after page": "government after page",
	} {
		if got := tokens(Rules{}, text, known...); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestStrippedLinesLetTheSentenceRunOn(t *testing.T) {
	tokeniser := New(Rules{Strip: Patterns{`^Page \d+$`, `\[\d+\]`}})
	got := tokeniser.Sentences(Passage{Text: "It goes[1] to the\nPage 2\nAssembly.\n"})
	if len(got) != 1 || got[0].Text != "It goes to the Assembly." || tokeniser.Stripped != 2 {
		t.Errorf("got %+v after %d matches", got, tokeniser.Stripped)
	}
}

func TestSpellingMap(t *testing.T) {
	rules := Rules{Language: "ro"}
	var err error
	rules.Spelling, err = rules.NewSpelling([]Variant{
		{From: "Â", To: "î", Letters: true}, {From: "Kiew", To: "Kiev"}, {From: "kiev", To: "Kyiv"}, {From: "to day", To: "today"}, {From: "naţiune", To: "nație"},
	})
	if got := tokens(rules, "Când Kiew, to day; națiune națiunea to"); err != nil || got != "cînd kyiv today nație națiunea to" {
		t.Errorf("got %q, %v", got, err)
	}
	for _, bad := range [][]Variant{{{From: "a1", To: "b1"}, {From: "b1", To: "a1"}}, {{From: "ab", To: "b"}, {From: "AB", To: "c"}}, {{From: "...", To: "b"}}} {
		if _, err := rules.NewSpelling(bad); err == nil {
			t.Errorf("%v is taken", bad)
		}
	}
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
	got := sentencesOf(Rules{Tokenized: true}, "dico#2  Attack_nn\t, U.S. -que\n\n ; \nNext line\n")
	want := []Sentence{{"dico#2  Attack_nn\t, U.S. -que", "dico#2 Attack_nn U.S. -que", "", 4, false}, {"Next line", "Next line", "", 2, false}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestPiecesGiveTheSameSentencesAsTheWhole(t *testing.T) {
	parts, rng := []string{"word", "Word", "Mr.", "Der", "z.", ".", "-", " ", " ", "\n", "\n\n", "ă", "7"}, rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		text, rules := "", Rules{Tokenized: i%4 == 0}
		if i%4 == 1 {
			rules = Rules{Language: "de", Version: Latest}
		}
		for range rng.IntN(60) {
			text += parts[rng.IntN(len(parts))]
		}
		var pieced []Sentence
		var piece, last string
		for line := range strings.Lines(text) {
			if rules.CanCut(last, line) {
				pieced, piece = append(pieced, sentencesOf(rules, piece)...), ""
			}
			if piece += line; strings.TrimSpace(line) != "" {
				last = line
			}
		}
		pieced = append(pieced, sentencesOf(rules, piece)...)
		if whole := sentencesOf(rules, text); !slices.Equal(pieced, whole) {
			t.Fatalf("%q in pieces %v, whole %v", text, pieced, whole)
		}
	}
}

func FuzzTokensAreWellFormed(f *testing.F) {
	for _, seed := range []string{"a-b c", "a\u202fb", " \uff9e-x", "_\u202f1", "İ. ŉ", "într-\no s'a-", "a¬b-\nc"} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, text string, tokenized bool) {
		if !utf8.ValidString(text) {
			return
		}
		for _, sentence := range sentencesOf(Rules{Tokenized: tokenized, Language: map[bool]Language{true: "ro"}[len(text)%2 == 0]}, text) {
			split := strings.Split(sentence.Tokens, " ")
			if len(split) != sentence.Count || slices.ContainsFunc(split, func(s string) bool { return s == "" || strings.ContainsFunc(s, unicode.IsSpace) }) {
				t.Fatalf("%q gives %d tokens %q", text, sentence.Count, split)
			}
		}
	})
}

func TestATextWithoutPunctuationIsCutAndLosesNoWord(t *testing.T) {
	text := strings.TrimSpace(strings.Repeat("one más word ", 20_000))
	for _, rules := range []Rules{{Version: Latest}, {Version: Latest, Tokenized: true}} {
		for _, single := range []bool{false, true} {
			var written, tokens []string
			for _, sentence := range New(rules).Sentences(Passage{Text: text, Single: single}) {
				written, tokens = append(written, sentence.Text), append(tokens, sentence.Tokens)
				if len(sentence.Text) > mostSentenceBytes {
					t.Errorf("%+v: a sentence has %d bytes", rules, len(sentence.Text))
				}
			}
			if strings.Join(written, " ") != text || strings.Join(tokens, " ") != text {
				t.Errorf("%+v: the %d sentences do not add up to the text", rules, len(written))
			}
		}
	}
}
