package units

import (
	"reflect"
	"strings"
	"testing"

	"lexshift/internal/period"
)

// written returns a period for each argument. A letter is a document by that author, and a hyphen one by nobody.
func written(periods ...string) (documents []Document) {
	for position, authors := range periods {
		for _, author := range authors {
			value := strings.Trim(string(author), "-")
			documents = append(documents, Document{Period: position, Value: value, Tokens: 20_000, Sentences: 1000})
		}
	}
	return documents
}

var firstTwo = period.Pair{A: 0, B: 1}

func TestAuthorsStayTogetherUnlessTheSameFewWroteBothPeriods(t *testing.T) {
	oneWroteMost := strings.Repeat("a", 40) + "bcdefghij"
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"aabb", "ccdd", true}, {"aaaa", "bbbb", true}, {"aaab", "abbb", true}, {"aa--", "bb--", true}, {"abcdefghij", "abcdefghij", true},
		{"aaaa", "aaaaaa", false}, {"aabbcc", "abc", false}, {"----", "----", false}, {oneWroteMost, oneWroteMost, false},
	} {
		if got := NewDivider(written(c.a, c.b), false).For(firstTwo).ByValue; got != c.want {
			t.Errorf("%s against %s: %v", c.a, c.b, got)
		}
	}
}

func TestAPeriodOutsideTheQuestionDoesNotChooseItsUnits(t *testing.T) {
	divider := NewDivider(written("aabb", "aabb", "ccdd"), false)
	if divider.For(firstTwo).ByValue || !divider.For(firstTwo, period.Pair{A: 1, B: 2}).ByValue {
		t.Error("the same two authors wrote the first two periods, and others the third")
	}
}

func TestUnitsAreAuthorsDocumentsOrTwoHundredBlocks(t *testing.T) {
	for _, c := range []struct {
		a, b   string
		mayCut bool
		units  [2]int
		thin   Thin
	}{
		{"aab--", "aacc", false, [2]int{4, 2}, Thin{FewValues: []string{"a (4)", "b (2)"}}},
		{"---", "----------", false, [2]int{3, 10}, Thin{FewDocuments: []string{"a (3)"}}},
		{"---", "----------", true, [2]int{200, 10}, Thin{Cut: []string{"a"}}},
		{"-", "-", false, [2]int{200, 200}, Thin{Cut: []string{"a", "b"}}},
	} {
		documents := written(c.a, c.b)
		division := NewDivider(documents, c.mayCut).For(firstTwo)
		periodOf := map[int64]int{}
		var counts [2]int
		for i, document := range documents {
			for sentence := range document.Sentences {
				unit := division.Of(i, sentence, sentence%300)
				if earlier, seen := periodOf[unit]; !seen {
					periodOf[unit] = document.Period
					counts[document.Period]++
				} else if earlier != document.Period {
					t.Fatalf("%s against %s: a unit lies in both periods", c.a, c.b)
				}
			}
		}
		var thin Thin
		thin.Add(division, 0, "a")
		thin.Add(division, 1, "b")
		if counts != c.units || !reflect.DeepEqual(thin, c.thin) {
			t.Errorf("%s against %s: %v units, and %+v", c.a, c.b, counts, thin)
		}
	}
}

func TestATextWithoutPunctuationIsCutByItsTokens(t *testing.T) {
	division := NewDivider([]Document{{Tokens: 100_000, Sentences: 1}}, false).For(firstTwo)
	seen := map[int64]bool{}
	for token := range 100_000 {
		seen[division.Of(0, 0, token)] = true
	}
	if len(seen) != 200 {
		t.Errorf("%d units", len(seen))
	}
}
