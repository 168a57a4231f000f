package analysis

import (
	"strings"
	"testing"
)

func TestAuthorsStayTogetherUnlessTheSameFewWroteBothPeriods(t *testing.T) {
	// A letter is a document by that author, and a hyphen one by nobody.
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"aabb", "ccdd", true}, {"aaaa", "bbbb", true}, {"aaab", "abbb", true}, {"aa--", "bb--", true}, {"abcdefghij", "abcdefghij", true},
		{"aaaa", "aaaaaa", false}, {"aabbcc", "abc", false}, {"----", "----", false},
		{strings.Repeat("a", 40) + "bcdefghij", strings.Repeat("a", 40) + "bcdefghij", false},
	} {
		var periods [2]Authorship
		for side, documents := range []string{c.a, c.b} {
			for _, author := range documents {
				periods[side].Add(strings.Trim(string(author), "-"), 100)
			}
		}
		if got := KeepsValues(&periods[0], &periods[1]); got != c.want {
			t.Errorf("%s against %s: %v", c.a, c.b, got)
		}
	}
}
