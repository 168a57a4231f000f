package store

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/input/tokenise"
)

func TestAFormFindsItsWordInSQLAsInGo(t *testing.T) {
	vocabulary := []string{"issue", "find", "found", "civil", "war", "civil war", "Haus"}
	forms := tokenise.Forms{"issues": "issue", "found": "find", "founded": "found", "wars": "war", "Häuser": "Haus"}
	check(t, empty(t).Use(t.Context(), Write, func(db *DB) error {
		stored := jsonText(map[string]any{"normalisation": tokenise.Rules{Version: tokenise.Latest, KeepCase: true}})
		check(t, db.exec(t.Context(), `INSERT INTO runs (run, method, params, position, finished, seconds)
			SELECT unnest(['joined', 'plain']), 'sgns', ?, 1, now(), '{}'`, stored))
		check(t, db.exec(t.Context(), "INSERT INTO vocabulary (run, period, word, count) SELECT 'joined', 'a', unnest(?::VARCHAR[]), 1", vocabulary))
		check(t, db.saveWordForms(Run{Name: "joined", Forms: forms}))
		for _, c := range [][3]string{
			{"joined", "issues", "issue"}, {"joined", "Issues", "issue"}, {"joined", "häuser", "Haus"}, {"joined", "absent", "absent"},
			{"joined", "found", "found"}, {"joined", "founded", "found"},
			{"joined", "civil wars", "civil war"}, {"joined", "found issues", "found issue"},
			{"plain", "issues", "issues"},
		} {
			run, typed, want := c[0], c[1], c[2:]
			inSQL, err := db.Strings(t.Context(), "SELECT _word FROM _spelled(?, ?)", run, typed)
			check(t, err)
			inGo, err := db.FindWords(t.Context(), run, []string{typed})
			if !slices.Equal(inSQL, want) || !slices.Equal(inGo, want) {
				t.Errorf("%q in %s: SQL gives %q and Go %q (%v), want %q", typed, run, inSQL, inGo, err, want)
			}
		}
		for _, typed := range []string{"issue*", "issue,war"} {
			_, err := db.Query(t.Context(), "FROM trajectory('joined', ?)", typed)
			wantError(t, err, typed+" is a query")
		}
		return nil
	}))
}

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
