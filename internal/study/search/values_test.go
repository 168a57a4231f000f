package search

import (
	"slices"
	"strings"
	"testing"
)

func TestAGroupMayHaveCommasInAListThatWasCutAtThem(t *testing.T) {
	values := []string{"France", "John", "Korea, Republic of", "Smith", "Smith, John", "a,b,c"}
	for typed, want := range map[string][]string{
		"Korea, Republic of,france": {"Korea, Republic of", "France"},
		"FRANCE,korea,republic of":  {"France", "Korea, Republic of"},
		"Smith,John":                {"Smith", "John"},
		"a,b,c,Frnace,France":       {"a,b,c", "Frnace", "France"},
	} {
		if got := SpellGroups(strings.Split(typed, ","), values); !slices.Equal(got, want) {
			t.Errorf("%s: %q", typed, got)
		}
	}
}
