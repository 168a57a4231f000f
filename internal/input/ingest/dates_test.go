package ingest

import (
	"fmt"
	"slices"
	"testing"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
)

func TestYearsThatCodesHoldByChance(t *testing.T) {
	numbered := func(pattern string, count int) (names []string) {
		for i := range count {
			names = append(names, fmt.Sprintf(pattern, i+10))
		}
		return names
	}
	for about, c := range map[string]struct{ names, want []string }{
		"among codes":            {append(numbered("%d_c26f_scanned", 12), "4_1453a_scanned"), []string{"4_1453a_scanned"}},
		"among too few to tell":  {append(numbered("%d_c26f_scanned", 3), "4_1453a_scanned"), nil},
		"named in another way":   {append(numbered("%d_c26f_scanned", 12), "1453a_letter"), nil},
		"a half is undated":      {append(numbered("letter_%d_18xx", 12), numbered("letter_1_18%d", 12)...), nil},
		"among spans of years":   {append(numbered("letters_1790_18%d", 12), "letters_1_1850"), nil},
		"a whole day is no luck": {append(numbered("%d_c26f_scanned", 12), "4_19010304_scanned"), nil},
	} {
		var documents []*metadata.Document
		for _, name := range c.names {
			d := &metadata.Document{}
			d.Name.Title = name
			var ambiguous bool
			if d.Name.Date, ambiguous = date.FromName(name); ambiguous {
				d.Name.Doubt = metadata.SeveralYears
			}
			documents = append(documents, d)
		}
		var got []string
		for _, d := range datedByChance(documents) {
			got = append(got, d.Name.Title)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %v lose their year, want %v", about, got, c.want)
		}
	}
}
