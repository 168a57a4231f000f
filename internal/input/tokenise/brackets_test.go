package tokenise

import (
	"strings"
	"testing"
)

func TestEditorsBracketsGo(t *testing.T) {
	for text, want := range map[string]string{
		"The quee[n] sent [f]our bar(r)el(s) of shilling(s)": "the queen sent four barrels of shillings",
		"s⟨h⟩ip w<a>s d{e}ep ab⟦c⟧d [gover]nment (re)build":  "ship was deep abcd government rebuild",
		"imp(erator) co(n)s(ul) (the qu[ee]n)":               "imperator consul the queen",
		"the quee[n of Spa]in and Fran[ce went]":             "the queen of spain and france went",
		"well-[applause] queen['s] and [Anne]'s":             "well applause queen's and anne's",
		"a word[1] and one[12]more":                          "a word 1 and one 12 more",
		"a word(see below) or word[see below]":               "a word see below or word see below",
		"[Laughter]And hous[sic] house(building)":            "laughter and hous sic house building",
		"the quene[sic]is he[sic]to [sic]was":                "the quene sic is he sic to sic was",
		"Mu[sic]al.\n\nMusical":                              "musical | musical",
		"Hill[illegible]went mill[torn]and nation[applause]": "hill illegible went mill torn and nation applause",
		"con[sul]ibus parlia[ment] στρ[ατηγ]οῦντος":          "consulibus parliament στρατηγοῦντος",
		"Con[stitut]ion.\n\nA constitution":                  "constitution | a constitution",
		"for 401(k)s if a<b":                                 "for 401 k s if a b",
		"un<i>like</i>ly":                                    "unlikely",
		"He said[laughter].\n\nHe said so, to laughter":      "he said laughter | he said so to laughter",
		"A note[a].\n\nA note":                               "a note a | a note",
		"In[deed].\n\nIn deed, indeed":                       "indeed | in deed indeed",
		"One pound(s).\n\nA pound, 5 s":                      "one pounds | a pound 5 s",
	} {
		sentences := corpusOf(Rules{Version: Latest}, Passage{Text: text})
		if got := joinedTokens(sentences); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
		if !strings.HasPrefix(text, sentences[0].Text) && !strings.Contains(text, "</") {
			t.Errorf("%q is stored as %q", text, sentences[0].Text)
		}
	}
}

func TestLongRestorationsInLatinStayInTheirWords(t *testing.T) {
	if got := latestTokens("la", "sac[erdo]tibus rex[sic]erat"); got != "sacerdotibus rex sic erat" {
		t.Errorf("got %q", got)
	}
}

func TestEditorsBracketsInTokens(t *testing.T) {
	const text = "quee[n] [f]our bar(r)el shilling(s) s⟨h⟩ip [the] ("
	p := Passage{Text: text, Tokens: strings.Fields(text)}
	if got := joinedTokens(corpusOf(Rules{Version: Latest}, p)); got != "queen four barrel shillings ship the" {
		t.Errorf("annotated: got %q", got)
	}
	if got := joinedTokens(corpusOf(Rules{Version: Latest, Tokenized: true}, Passage{Text: "ex(s)isto"})); got != "ex(s)isto" {
		t.Errorf("tokenized: got %q", got)
	}
}

func TestAWordWithBracketsIsFoundAsWritten(t *testing.T) {
	const text = "Then [Q]ueen Anne sent(see below) fou[r] bar(r)els."
	tokeniser, tokens := New(Rules{Version: Latest}), strings.Fields(latestTokens("", text))
	for i, want := range strings.Fields("Then [Q]ueen Anne sent see below fou[r] bar(r)els") {
		start, end := tokeniser.Locator(text, tokens).Span(i)
		if got := string([]rune(text)[start:end]); got != want {
			t.Errorf("%s is at %q", tokens[i], got)
		}
	}
	if capitals := tokeniser.Capitals(text, tokens); !capitals.Has(1) {
		t.Error("the capital in brackets is not found")
	}
}
