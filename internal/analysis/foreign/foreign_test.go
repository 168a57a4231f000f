package foreign

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/analysis"
	"lexshift/internal/encoded"
	"lexshift/internal/input/tokenise"
)

// language makes up sentences in which every other word is one of a few common ones.
type language struct{ common, syllables []string }

var (
	own   = language{strings.Fields("the of and to a in that it was he"), strings.Fields("wood mill ing ter brook ash ford ly stone well")}
	other = language{strings.Fields("le de et les une que je il a"), strings.Fields("eau vou ment que ois jour eux pré")}
)

func (l language) words(random *rand.Rand, count int) (words []string) {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for i := range count {
		if i%2 == 0 {
			words = append(words, pick(l.common))
		} else {
			words = append(words, pick(l.syllables)+pick(l.syllables)+pick(l.syllables))
		}
	}
	return words
}

// findAmong returns the passages in 3,000 sentences of 20 documents. It asks insert for the words to put at a place in each.
func findAmong(t *testing.T, phrases []string, insert func(random *rand.Rand, nth int) []string) (found, inserted []analysis.Foreign) {
	t.Helper()
	const documents, sentences, at = 20, 150, 5
	random := rand.New(rand.NewPCG(1, 2))
	builder, err := encoded.NewBuilder(t.TempDir(), documents)
	if err != nil {
		t.Fatal(err)
	}
	for nth := range documents * sentences {
		place := analysis.Place{Document: nth / sentences, Sentence: nth % sentences}
		words := insert(random, nth)
		if words != nil {
			inserted = append(inserted, analysis.Foreign{Place: place, Start: at, End: at + len(words)})
		}
		builder.Add(place.Document, strings.Join(slices.Concat([]string{"he", "was", "in", "millford", "and"}, words, own.words(random, 13)), " "))
	}
	text, err := builder.Finish()
	defer func() { text.Close() }()
	if err == nil {
		err = text.JoinPhrases(phrases)
	}
	if err == nil {
		found, err = Find(t.Context(), text, 1)
	}
	if err != nil {
		t.Fatal(err)
	}
	if inParts, err := Find(t.Context(), text, 3); err != nil || !slices.Equal(inParts, found) {
		t.Errorf("three threads find %d passages (%v), and one finds %d", len(inParts), err, len(found))
	}
	return found, inserted
}

func TestAQuotationIsFoundWithItsEnds(t *testing.T) {
	for _, c := range []struct {
		about        string
		every, words int
		phrases      []string
	}{
		{about: "a few", every: 50, words: 12},
		{about: "after a phrase", every: 50, words: 12, phrases: []string{"in millford"}},
		{about: "so many that their words are among the commonest", every: 4, words: 30},
	} {
		found, inserted := findAmong(t, c.phrases, func(random *rand.Rand, nth int) []string {
			if nth%c.every != 0 {
				return nil
			}
			return other.words(random, c.words)
		})
		exact := 0
		for _, p := range inserted {
			if slices.Contains(In(found, p.Place), p) {
				exact++
			}
		}
		stray := slices.ContainsFunc(found, func(p analysis.Foreign) bool { return len(In(inserted, p.Place)) == 0 })
		if stray || exact < len(inserted)*3/4 {
			t.Errorf("%s: %d of %d are found exactly; others are found too: %v", c.about, exact, len(inserted), stray)
		}
	}
}

func TestWhatIsOnlyUnusualIsNoOtherLanguage(t *testing.T) {
	for about, words := range map[string]func(*rand.Rand) []string{
		"nothing":         func(*rand.Rand) []string { return nil },
		"loanwords":       func(r *rand.Rand) []string { return language{own.common, other.syllables}.words(r, 12) },
		"a table":         func(*rand.Rand) []string { return strings.Fields("12 ft 40 lb 7 oz 3 in 9 cwt 14") },
		"a song's burden": func(*rand.Rand) []string { return slices.Repeat([]string{"la"}, 12) },
	} {
		found, _ := findAmong(t, nil, func(random *rand.Rand, nth int) []string {
			if nth%50 != 0 {
				return nil
			}
			return words(random)
		})
		if found != nil {
			t.Errorf("%s: found %d passages", about, len(found))
		}
	}
}

func written(text string) Written {
	tokeniser := tokenise.New(tokenise.Rules{})
	return NewWritten(tokeniser, text, tokeniser.Sentence(text).Tokens)
}

func TestARowOfNamesIsKnownByItsCapitals(t *testing.T) {
	passage := analysis.Foreign{Start: 2, End: 7}
	if !written("We thank Ana da Silva, Ben Okri and all.").IsNames(passage) || written("She said: Das ist ein altes Haus, and left.").IsNames(passage) {
		t.Error("names and a German sentence are not told apart")
	}
}

func TestMarksBecomeTokensAndJoinWhatWasFound(t *testing.T) {
	var place analysis.Place
	marked := written("Ça, he said, c'est la vie, mon ami.").Marked(place, [][2]int{{0, 2}, {13, 25}})
	got := Merge(append(marked, analysis.Foreign{Start: 4, End: 8}, analysis.Foreign{Place: analysis.Place{Sentence: 1}, End: 4}))
	want := []analysis.Foreign{{End: 1, Marked: true}, {Start: 3, End: 8, Marked: true}, {Place: analysis.Place{Sentence: 1}, End: 4}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
