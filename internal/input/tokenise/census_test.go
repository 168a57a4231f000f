package tokenise

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
)

// corpusOf returns the final sentences of a corpus of some passages, as an ingest makes them.
func corpusOf(rules Rules, passages ...Passage) (sentences []Sentence) {
	t := New(rules)
	for _, p := range passages {
		sentences = append(sentences, t.Sentences(p)...)
	}
	return t.Settled(sentences)
}

func joinedTokens(sentences []Sentence) string {
	var lines []string
	for _, s := range sentences {
		lines = append(lines, s.Tokens)
	}
	return strings.Join(lines, " | ")
}

func latestTokens(language Language, text string) string {
	return joinedTokens(corpusOf(Rules{Language: language, Version: Latest}, Passage{Text: text}))
}

func TestKeptCase(t *testing.T) {
	const known = "Er lobt die Weise, das Haus an der Straße und die Regierung, und ist weise und weise.\n\n"
	for _, c := range []struct{ language, text, want string }{
		{"de", "Die Weise ist weise. Haus und Hof.", "die Weise ist weise | Haus und Hof"},
		{"de", "Er rief: Die Tür! Sie sprach „Die Weise“ und »Haus« – Die nicht.", "er rief die Tür | sie sprach die Weise und Haus die nicht"},
		{"de", "Er nennt „es“ Weise.", "er nennt es Weise"},
		{"de", "DAS HAUS AN DER STRASSE", "das Haus an der Straße"},
		{"de", "Das HAUS der UNO IST alt. UNO und McAdam. McAdam kam.", "das Haus der UNO ist alt | UNO und McAdam | McAdam kam"},
		{"de", "Wir sehen dort\nDie Mauer und das\nHaus am Fluss", "wir sehen dort die Mauer und das Haus am Fluss"},
		{"de", "Auf diese\nWeise geht es, und\nso geht es\nweiter.", "auf diese Weise geht es und so geht es weiter"},
		{"de", "Re-\ngierung und die Re-\ngierung. 12 Die Zahl.", "Regierung und die Regierung | 12 die Zahl"},
		{"de", "Er ist zum sog. Weise am 3. Weise. Er ist 30. Die nicht.", "er ist zum sog Weise am 3 Weise | er ist 30 | die nicht"},
		{"de", "[D]ie W[e]ise", "die Weise"},
		{"en", "Mr. Brown is brown, and brown. I think I am.", "mr Brown is brown and brown | I think I am"},
		{"fr", "L'Europe et l'homme. Qu'il vienne.", "l' Europe et l' homme | qu' il vienne"},
		{"ro", "Într-o zi la Iaşi. S-a dus.", "într o zi la Iași | s a dus"},
		{"tr", "Işık ve ışık, Irak. Irak İyi.", "ışık ve ışık Irak | Irak İyi"},
	} {
		rules := Rules{KeepCase: true, Language: Language(c.language), Version: Latest}
		sentences := corpusOf(rules, Passage{Text: known}, Passage{Text: c.text})[1:]
		if got := joinedTokens(sentences); got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
		if strings.Contains(sentences[0].Text, "\v") {
			t.Errorf("%q is stored as %q", c.text, sentences[0].Text)
		}
	}
}

func TestAFrequentAcronymIsAWordOfItsOwn(t *testing.T) {
	text := strings.Repeat("They told us that the US helps us. ", fewestOfAcronym) + "\n\nHELP US"
	got := joinedTokens(corpusOf(Rules{KeepCase: true, Version: Latest}, Passage{Text: text}))
	if !strings.HasSuffix(got, "they told us that the US helps us | help us") {
		t.Errorf("got %q", got)
	}
}

func TestKeptCaseOfAnnotatedWords(t *testing.T) {
	tokens := strings.Fields("Die Weise sagt : Haus , die Weise , das Haus")
	p := Passage{Text: strings.Join(tokens, " "), Tokens: tokens}
	for layer, want := range map[Layer]string{Form: "die Weise sagt Haus die Weise das Haus", Lemma: "Die Weise sagt Haus die Weise das Haus"} {
		if got := joinedTokens(corpusOf(Rules{KeepCase: true, Token: layer, Version: Latest}, p)); got != want {
			t.Errorf("%s: got %q, want %q", layer, got, want)
		}
	}
}

func TestKeptCaseInQueriesMapsAndNames(t *testing.T) {
	rules := Rules{KeepCase: true, Version: Latest}
	var err error
	if rules.Spelling, err = rules.NewSpelling([]Variant{{From: "th", To: "t", Letters: true}, {From: "seyn", To: "sein"}}); err != nil {
		t.Fatal(err)
	}
	s := corpusOf(rules, Passage{Text: "Seyn Thal muss roth seyn"})[0]
	if s.Tokens != "sein Tal muss rot sein" || s.Unmapped != "seyn Thal muss roth seyn" {
		t.Errorf("got %+v", s)
	}
	capitals := New(rules).Capitals(s.Text, strings.Fields(s.Tokens))
	if !capitals.Has(1) || capitals.Has(3) {
		t.Error("the capitals of the text are not found")
	}
	got := rules.FindWords([]string{"Weiſe", "weiſe", "Thal", "tal", "Der"}, map[string]int64{"Weise": 1, "weise": 9, "Tal": 1, "der": 5})
	if want := []string{"Weise", "weise", "Tal", "Tal", "der"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSettledSentencesAreWellFormed(t *testing.T) {
	parts := strings.Split("Wort|wort|WORT|I|ı|ΟΣ|ός|’|ʼ|᾿|ـ|ب|\u064e|ש|\u05b8|ъ|и|\u0301|\u200c|[|]|(|)|-|-\n|\n| | | |. |;|ﷺ|ﹰ|7|_", "|")
	rng := rand.New(rand.NewPCG(3, 4))
	for i := range 3000 {
		var text strings.Builder
		for range rng.IntN(14) {
			text.WriteString(parts[rng.IntN(len(parts))])
		}
		rules := Rules{Version: Latest, KeepCase: i%2 == 0, Language: []Language{"", "ru", "grc", "fr", "ro"}[i%5]}
		p := Passage{Text: text.String()}
		if i%7 == 0 {
			p.Tokens = strings.Split(p.Text, " ")
		}
		for _, s := range corpusOf(rules, p) {
			tokens := strings.Split(s.Tokens, " ")
			isBad := func(token string) bool { return token == "" || strings.ContainsFunc(token, unicode.IsSpace) }
			if s.Broken || s.InDoubt() || len(tokens) != s.Count || slices.ContainsFunc(tokens, isBad) || strings.Contains(s.Text, "\v") {
				t.Fatalf("%+v: %q gives %#v", rules, p.Text, s)
			}
			New(rules).Locator(s.Text, tokens).Span(len(tokens) - 1)
		}
	}
}
