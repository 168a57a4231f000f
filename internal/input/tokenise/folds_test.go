package tokenise

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

// variants has, for words of several languages, the ways in which they are typed.
var variants = []struct {
	language    Language
	word, typed string
}{
	{"grc", "οὐδ", "οὐδ’ οὐδʼ οὐδ᾽ οὐδ᾿ οὐδ\u0313 οὐδ\u0343 οὐδ' Οὐδ’"},
	{"grc", "παρ", "παρ’ παρ\u0313 παρ᾽"},
	{"grc", "δι", "δι’ δι\u0313"},
	{"grc", "πᾶσ'", "πᾶσ’ πᾶσ᾽ πᾶσ\u0313 πᾶϲ’"},
	{"", "σοφός", "σοφὸς σοφ\u1f79ς ϲοφόϲ σοφόσ Σοφός ΣΟΦΌΣ σοϕός σο\u0323φός"},
	{"grc", "ἄνθρωπος", "ἄνθρωπός Ἄνθρωπος"},
	{"grc", "θυμῷ", "θῡμῷ ϑυμῷ"},
	{"ar", "مدرسة", "مدرســـة مَدْرَسَةٌ ﻣﺪﺭﺳﺔ \u200fمدرسة\u061c مدر\u200dسة \u202bمدرسة\u202c"},
	{"", "سلام", "ﺳﻼﻡ سَلَام"},
	{"ar", "أسئلة", "أَسْئِلَة ﺃﺳﺌﻠﺔ"},
	{"fa", "میکنیم", "می\u200cکنیم مي\u200cكنيم"},
	{"he", "שלום", "שָׁלוֹם שָׁל֑וֹם \ufb2aל\ufb4bם שלום\u200f"},
	{"he", `תנ"ך`, `תנ״ך תנ"ך`},
	{"", "צ'יפס", "צ׳יפס צ'יפס צ’יפס"},
	{"he", "וכו", "וכו׳ וכו' וכו’"},
	{"hi", "ज\u093cमीन", "\u095bमीन ज\u093cमीन"},
	{"hi", "शिक्षा", "शिक्\u200dषा शिक्\u200cषा"},
	{"", "izmir'de", "İzmir'de İZMİR’DE I\u0307zmir'de i\u0307zmir'de"},
	{"tr", "ılık", "ILIK Ilık"},
	{"ru", "мир", "міръ миръ мiръ Міръ МІРЪ ми\u0301р мѵръ"},
	{"ru", "из-за", "изъ-за"},
	{"ru", "объезд", "объѣздъ объе\u0300зд"},
	{"ru", "кафедрой", "каѳедрой ка\u0301федрои\u0306"},
	{"la", "uicit", "ṿịc\u0323ịṭ Ṿicit"},
	{"la", "tibi", "tíbi tibí tĭbī tibì tibî tibī\u0306 tibi\u0304\u0301 TÍBI"},
	{"la", "poeta", "poëta pŏēta"},
	{"la", "caelum", "cǽlum cǣlum cæ\u0300lum"},
	{"la", "θυμός", "θυμὸς θῡμός"},
	{"la", "ψύχω", "ψῡ\u0301χω"},
	{"cop", "ⲛⲟⲩⲧⲉ", "ⲛ\u0323ⲟⲩⲧ\u0323ⲉ"},
	{"uk", "світ", "сві\u0301т"},
	{"", "first", "ﬁrſt ｆｉｒｓｔ 𝐅𝐢𝐫𝐬𝐭 fir\u00adst"},
}

func TestVariantsAreOneWord(t *testing.T) {
	for _, c := range variants {
		rules := Rules{Language: c.language, Version: Latest}
		for typed := range strings.FieldsSeq(c.typed + " " + c.word) {
			text := "1 " + typed + " 2"
			if got := latestTokens(c.language, text); got != "1 "+c.word+" 2" {
				t.Errorf("%s: %+q in prose gives %q, want %q", c.language, typed, got, c.word)
			}
			if got := joinedTokens(corpusOf(rules, Passage{Text: typed, Tokens: []string{typed}})); got != c.word {
				t.Errorf("%s: %+q as a token gives %q, want %q", c.language, typed, got, c.word)
			}
			if got := rules.FindWords([]string{typed}, map[string]int64{c.word: 1}); got[0] != c.word {
				t.Errorf("%s: the query %+q gives %q, want %q", c.language, typed, got[0], c.word)
			}
			start, end := New(rules).Locator(text, []string{"1", c.word, "2"}).Span(1)
			if found := string([]rune(text)[start:end]); !strings.Contains(typed, found) || end-start < len([]rune(typed))-1 {
				t.Errorf("%s: %+q is found as %+q", c.language, typed, found)
			}
		}
	}
}

// The stored SQL puts a word in lower case and NFC, applies the folds, and puts it in NFC again.
func TestFoldsForSQLGiveTheSameWords(t *testing.T) {
	groupInSQL := rule(`\\(\d)`, `$${${1}}`)
	for _, c := range variants {
		rules := Rules{Language: c.language, Version: Latest}
		var folds []rewrite
		for _, fold := range rules.Folds([]string{c.word}) {
			folds = append(folds, rule(fold[0], groupInSQL.apply(fold[1])))
		}
		for typed := range strings.FieldsSeq(c.typed) {
			got := New(rules).lower.String(norm.NFC.String(typed))
			for _, fold := range folds {
				got = fold.apply(got)
			}
			if got = norm.NFC.String(got); got != c.word {
				t.Errorf("%s: %+q gives %q, want %q", c.language, typed, got, c.word)
			}
		}
	}
}

func TestWordsAndSentencesOfOtherScripts(t *testing.T) {
	for _, c := range []struct{ language, text, want string }{
		{"grc", "τίς εἶ; ξένος·οὐδ’ἐγώ\u037e ναί. ‘σοφός’ ἐστιν", "τίς εἶ | ξένος οὐδ ἐγώ | ναί | σοφός ἐστιν"},
		{"el", "Τι λες; Να, π.χ. αυτό", "τι λες | να π.χ αυτό"},
		{"", "the word λόγος; and more", "the word λόγος and more"},
		{"grc", "Ο ΝΟΜΟΣ\n\nὉ νόμος, ὁ νομός, ὁ νόμος", "ὁ νόμος | ὁ νόμος ὁ νομός ὁ νόμος"},
		{"grc", "᾿Αθῆναι καὶ ῾Ελλάς, ῎Αρης ᾿στί", "ἀθῆναι καί ἑλλάς ἄρης στί"},
		{"grc", "τίς τις ἡ ἤ κοὐ", "τίς τις ἡ ἤ κοὐ"},
		{"he", "כל־העם כל-העם׃ צה”ל צה''ל", `כל העם כל העם | צה"ל צה"ל`},
		{"yi", "אַ װאָרט", "אַ וואָרט"},
		{"ar", "نعم ـــ لا؟ أن إن", "نعم لا | أن إن"},
		{"hi", "वह गया।वह आया॥ फिर", "वह गया | वह आया | फिर"},
		{"tr", "Ankara`da Ankara´da", "ankara'da ankara'da"},
		{"tr", "IŞIK, Irmak ve İsmet’in", "ışık ırmak ve ismet'in"},
		{"la", "quę\u0301 nõ", "quę nõ"},
		{"fr", "côté cote", "côté cote"},
		{"", "Việt Kṛṣṇa", "việt kṛṣṇa"},
		{"ru", "объ-\nявить всё, все", "объявить всё все"},
		{"", "міръ", "міръ"},
		{"bg", "ѝ и", "ѝ и"},
		{"de", "Maße Masse", "maße masse"},
		{"", "note² nº 1½ Mᵐᵉ Acme™", "note ² nº 1 ½ mᵐᵉ acme"},
	} {
		if got := latestTokens(Language(c.language), c.text); got != c.want {
			t.Errorf("%s: %q gives %q, want %q", c.language, c.text, got, c.want)
		}
	}
}

func TestAQueryInCapitalsFindsWhatTheyHide(t *testing.T) {
	got := Rules{Version: Latest}.FindWords([]string{"ΝΟΜΟΣ", "νομος"}, map[string]int64{"νόμος": 2, "νομός": 1})
	if want := []string{"νόμος", "νομος"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAQueryFindsAFoldedWordAmongTokensKeptAsTyped(t *testing.T) {
	got := Rules{Tokenized: true}.FindWords([]string{"σοφὸς", "Καλὸς", "κακὸς"}, map[string]int64{"σοφός": 1, "καλός": 2, "καλὸς": 1})
	if want := []string{"σοφός", "καλὸς", "κακὸς"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRulesForLettersApplyInsideWords(t *testing.T) {
	rules := Rules{Language: "ru", Version: Latest}
	spelling, err := rules.NewSpelling([]Variant{{From: "зъ", To: "з", Letters: true}, {From: "σσ", To: "ττ", Letters: true}})
	if want := [][2]string{{"зъ", "з"}, {"σσ", "ττ"}}; err != nil || !slices.Equal(spelling.Letters, want) {
		t.Errorf("got %q, %v", spelling.Letters, err)
	}
}

func TestAnEarlierCorpusKeepsItsWords(t *testing.T) {
	const text, want = "Σοφὸς ϲοφόϲ; οὐδʼ مدرســة міръ kin[g] ﬁn", "σοφὸς ϲοφόϲ οὐδ' مدرســة міръ kin g fin"
	if got := joinedTokens(corpusOf(Rules{Language: "ru", Version: junkVersion}, Passage{Text: text})); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
