package uses

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/input/tokenise"
)

// windows returns each use of some words in one sentence, with two words on each side and its first and last place.
func windows(tokens string, reading tokenise.Reading, items map[string][]string, words ...string) (found []string) {
	s := sampleOf(2)
	plan := NewPlan(1)
	plan.Items = NewItems(items)
	for _, word := range words {
		plan.Add(word, 1, 100, 1)
	}
	c := NewCollector(s, plan, tokenise.Rules{}, reading)
	c.Add(Sentence{Tokens: tokens})
	c.Finish()
	for _, word := range words {
		for _, u := range s.Of[word] {
			near := slices.DeleteFunc(slices.Clone(u.Window[Reach-2:Reach+3]), func(id int32) bool { return id == None })
			found = append(found, fmt.Sprintf("%s %d-%d", strings.Join(s.Spell(near, 5), "|"), u.Token, u.Token+int32(u.Further)))
		}
	}
	return found
}

func TestFormsAreReadAsTheirWordBeforePhrasesAreJoined(t *testing.T) {
	reading := tokenise.Reading{
		Forms:   map[string]string{"mice": "mouse", "met": "meet"},
		Phrases: tokenise.NewPhrases([]string{"field mouse"}),
	}
	got := windows("field mice met mice today", reading, nil, "mouse", "field mouse")
	if want := []string{"field mouse|meet|mouse|today 2-2", "field mouse|meet|mouse 0-0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestItemsHideNeitherEachOtherNorAWord(t *testing.T) {
	items := map[string][]string{"war*": {"war", "wars"}, "civil *": {"civil war", "civil wars"}, "no no": {"no no"}}
	reading := tokenise.Reading{Phrases: tokenise.NewPhrases([]string{"cold war"})}
	got := windows("a civil war is no no no cold war", reading, items, "war", "war*", "civil *", "no no")
	want := []string{
		"a|civil|war|is|no 2-2",
		"a|civil|war*|is|no 2-2", "no|no|war* 7-7",
		"a|civil *|is|no 1-2",
		"war|is|no no|no|cold war 4-5", "is|no|no no|cold war 5-6",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
