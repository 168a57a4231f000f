package tokenise

import (
	"strings"
	"testing"
)

func TestTheLatestRulesAndTheFirst(t *testing.T) {
	for _, c := range []struct {
		language            Language
		text, latest, first string
	}{
		{"fr", "L’eau qu'aujourd'hui j'ai", "l' eau qu' aujourd'hui j' ai", "l'eau qu'aujourd'hui j'ai"},
		{"it", "dell'arte un'ora", "dell' arte un' ora", "dell'arte un'ora"},
		{"ca", "l'home porta'l", "l' home porta 'l", "l'home porta'l"},
		{"en", "l'amour o'clock", "l'amour o'clock", "l'amour o'clock"},
		{"de", "Uͤber deꝛ Bruͤcke Süd⸗West Ein=und=Aus Ha=\nfen", "über der brücke süd-west ein-und-aus hafen", "uͤber deꝛ bruͤcke süd west ein und aus ha fen"},
		{"", "a <b>bo</b>ld&nbsp;one<br/>too <et> &amp;amp; &amp;#x200B; R&D; &notit;", "a bold one too et r d notit", "a b bo b ld nbsp one br too et amp amp amp x200b r d notit"},
		{"", "see [it](https://a.org/b_(c)) or www.a.org/b, \x1b[32mthe\x1b[0m end", "see it or the end", "see it https a.org b c or www.a.org b 32mthe 0m end"},
		{"", "a " + strings.Repeat("x", MaxWord+1) + " b", "a b", "a " + strings.Repeat("x", MaxWord+1) + " b"},
	} {
		for version, want := range map[int]string{Latest: c.latest, 0: c.first} {
			var got []string
			for _, s := range New(Rules{Language: c.language, Version: version}).Sentences(Passage{Text: c.text}) {
				if got = append(got, strings.ReplaceAll(s.Tokens, lineBreak, "")); version == Latest && len(s.Text) > MaxWord {
					t.Errorf("the text keeps a long word: %.20q", s.Text)
				}
			}
			if strings.Join(got, " ") != want {
				t.Errorf("version %d: %q gives %q, want %q", version, c.text, got, want)
			}
		}
	}
}

func TestJunkIsCounted(t *testing.T) {
	tokeniser := New(Rules{Version: Latest})
	for _, text := range []string{"<i>a</i> &gt; http://a.org \x1b[1m" + strings.Repeat("x", 300), "我们今天去学校", "ผมไปโรงเรียน", "The sign 学 means study"} {
		tokeniser.Sentences(Passage{Text: text})
	}
	if want := (Junk{Tags: 2, Entities: 1, Links: 1, ColourCodes: 1, LongWords: 1, Unsegmented: 2}); tokeniser.Junk != want {
		t.Errorf("%+v, want %+v", tokeniser.Junk, want)
	}
}

func TestAnEditorsSupplementIsNoTag(t *testing.T) {
	for _, c := range []struct{ language, text, want string }{
		{"", "<A> patre venit, <sub> monte <i>.", "<A> patre venit, <sub> monte <i>."},
		{"la", "non ille <s>ed ego", "non ille <s>ed ego"},
		{"", "one <i> two </I> three", "one  two  three"},
		{"", "<p> one <br> two <wbr> <i>three <a href=x> four", "one two  three  four"},
		{"", "<p><b> one", "one"},
	} {
		if got := corpusOf(Rules{Language: Language(c.language), Version: Latest}, Passage{Text: c.text}); got[0].Text != c.want {
			t.Errorf("%q gives %+v, want the text %q", c.text, got, c.want)
		}
	}
}
