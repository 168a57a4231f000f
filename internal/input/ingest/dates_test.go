package ingest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/progress"
)

func documentNamed(name string) *Document {
	d := &Document{Document: &corpus.Document{}}
	d.Source = name
	d.Record.Name.Title = name
	var ambiguous bool
	if d.Record.Name.Date, ambiguous = date.FromName(name); ambiguous {
		d.Record.Name.Doubt = metadata.SeveralYears
	}
	return d
}

func TestAYearAmongSerialNumbersIsWarnedOf(t *testing.T) {
	numbered := func(pattern string, count int) (names []string) {
		for i := range count {
			names = append(names, fmt.Sprintf(pattern, i+10))
		}
		return names
	}
	for about, c := range map[string]struct{ names, want []string }{
		"among counts":           {[]string{"0007", "1661", "2500"}, []string{"1661 (1661)"}},
		"among codes":            {append(numbered("%d_c26f_scanned", 12), "4_1453a_scanned"), []string{"4_1453a_scanned (1453)"}},
		"beside one other":       {[]string{"0000", "1661"}, nil},
		"named in another way":   {append(numbered("%d_c26f_scanned", 12), "1453a_letter"), nil},
		"few are undated":        {append(numbered("letter_18%d", 40), "letter_1", "letter_2"), nil},
		"among spans of years":   {append(numbered("letters_1790_18%d", 12), "letters_1_1850"), nil},
		"a whole day is no luck": {append(numbered("%d_c26f_scanned", 12), "4_19010304_scanned"), nil},
		"dated by a table":       {[]string{"0007 listed", "1661 listed", "2500 listed"}, nil},
	} {
		survey := newDateSurvey()
		for _, name := range c.names {
			d := documentNamed(name)
			if strings.HasSuffix(name, "listed") {
				d.Table.Date = date.InYear(1900)
			}
			survey.add(d)
		}
		var got []string
		for _, warning := range survey.report(progress.Silent{}) {
			if warning.Kind == serialYear {
				got = append(got, warning.Subject)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: warned of %v, want %v", about, got, c.want)
		}
	}
}
