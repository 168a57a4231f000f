package tokenise

import "testing"

func TestOrdinalsAndAbbreviationsEndNoSentence(t *testing.T) {
	for _, c := range []struct{ language, text, want string }{
		{"de", "Am 7. Juni kam z. B. Herr v. Stein, d.h. Karl (vgl. Nr. 4).", "am 7 juni kam z b herr v stein d.h karl vgl nr 4"},
		{"de", "Vom 2.-4. Juli im XIX. Jahrhundert", "vom 2 4 juli im xix jahrhundert"},
		{"de", "Es war 1848. Bauern zahlten 2,50. Gut geht's. Karl kam.", "es war 1848 | bauern zahlten 2,50 | gut geht's | karl kam"},
		{"de", "Sie wurde 80. Dann kam Otto II. Er blieb.", "sie wurde 80 | dann kam otto ii | er blieb"},
		{"de", "Kapitel 2.\n\nRegen fiel.", "kapitel 2 | regen fiel"},
		{"cs", "Přišel 2. Pražský pluk, tzv. Sokol.", "přišel 2 pražský pluk tzv sokol"},
		{"tr", "Bu 2. Dünya Savaşı. Gelen o. Sonra", "bu 2 dünya savaşı | gelen o | sonra"},
		{"en", "See page 7. June came.", "see page 7 | june came"},
		{"ro", "Erau 7. Ion a venit.", "erau 7 | ion a venit"},
		{"", "See page 7. June came.", "see page 7 | june came"},
	} {
		if got := latestTokens(Language(c.language), c.text); got != c.want {
			t.Errorf("%s: %q gives %q, want %q", c.language, c.text, got, c.want)
		}
	}
	if got := tokens(Rules{Language: "de", Version: junkVersion}, "Am 7. Juni"); got != "am 7 | juni" {
		t.Errorf("an earlier corpus gets %q", got)
	}
}
