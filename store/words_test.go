package store

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/input/tokenise"
)

func TestSQLSpellsATypedWordAsGoDoes(t *testing.T) {
	cases := []struct {
		rules       tokenise.Rules
		typed, want string
	}{
		{tokenise.Rules{Language: "grc"}, "Σοφὸϲ οὐδ᾽ ΝΟΜΟΣ πᾶσ’ ἄνθρωπός", "σοφός οὐδ νόμος πᾶσ' ἄνθρωπος"},
		{tokenise.Rules{Language: "ru"}, "МІРЪ изъ-за каѳедро\u0301й", "мир из-за кафедрой"},
		{tokenise.Rules{}, "ﻣَﺪﺭــﺳﺔ שָׁלוֹם תנ״ך İzmir ﬁr\u00adſt", `مدرسة שלום תנ"ך izmir first`},
		{tokenise.Rules{KeepCase: true}, "Weiſe weiſe Der", "Weise weise der"},
		{tokenise.Rules{Language: "la"}, "Tíbi Rōmā poëta cǽlum ṿidī\u0306 σοφὸς", "tibi roma poeta caelum uidi σοφός"},
		{tokenise.Rules{Language: "tr"}, "IŞIK İzmir’de", "ışık izmir'de"},
	}
	check(t, empty(t).Use(t.Context(), Write, func(db *DB) error {
		for i, c := range cases {
			run, want := fmt.Sprint(i), strings.Fields(c.want)
			c.rules.Version = tokenise.Latest
			stored := jsonText(map[string]any{"normalisation": c.rules, "folds": c.rules.Folds(want)})
			check(t, db.exec(t.Context(), `INSERT INTO runs (run, method, params, position, finished, seconds)
				VALUES (?, 'sgns', ?, 1, now(), '{}')`, run, stored))
			check(t, db.exec(t.Context(), "INSERT INTO vocabulary (run, period, word, count) SELECT ?, 'a', unnest(?::VARCHAR[]), 1", run, want))
			var inSQL []string
			for typed := range strings.FieldsSeq(c.typed) {
				found, err := db.Strings(t.Context(), "SELECT _word FROM _spelled(?, ?)", run, typed)
				check(t, err)
				inSQL = append(inSQL, found...)
			}
			inGo, err := db.FindWords(t.Context(), run, strings.Fields(c.typed))
			if !slices.Equal(inSQL, want) || !slices.Equal(inGo, want) {
				t.Errorf("SQL gives %q and Go %q (%v), want %q", inSQL, inGo, err, want)
			}
		}
		return nil
	}))
}
