package cause

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/analysis/uses/usestest"
	"lexshift/internal/period"
)

const (
	early, late = 0, 1
	onFarm      = "@farm @farm @farm mouse @farm @farm @farm"
	onDesk      = "@desk @desk @desk mouse @desk @desk @desk"
)

func find(t *testing.T, c *usestest.Corpus, language string, pair period.Pair) Finding {
	t.Helper()
	finding, found := NewJudge(c.Sample("mouse"), language).Find("mouse", pair)
	if !found {
		t.Fatal("found no use of the word")
	}
	return finding
}

// story is a corpus in which mouse is an animal in 100 early uses, and what becomes of it later.
type story struct {
	about, cause string
	plant        func(*usestest.Corpus)
	// signal picks the signal that must show the planted share of the later uses, and name what.
	signal func(Finding) Signal
	share  float64
	what   string
}

var stories = []story{
	{about: "new contexts", cause: Meaning, plant: func(c *usestest.Corpus) { c.Add(late, 100, onDesk) }},
	{about: "the same contexts", cause: Topic, plant: func(c *usestest.Corpus) { c.Add(late, 100, onFarm) }},
	{
		about: "another language", cause: Language, signal: func(f Finding) Signal { return f.Language }, share: 0.3,
		plant: func(c *usestest.Corpus) {
			c.Add(late, 70, onFarm)
			c.AddForeign(late, 30, onDesk)
		},
	},
	{
		about: "another language beside new contexts", cause: Meaning, signal: func(f Finding) Signal { return f.Language }, share: 0.1,
		plant: func(c *usestest.Corpus) {
			c.Add(late, 90, onDesk)
			c.AddForeign(late, 10, "@ship @ship mouse @ship @ship")
		},
	},
	{
		about: "a capital", cause: Name, signal: func(f Finding) Signal { return f.Name }, share: 0.6,
		plant: func(c *usestest.Corpus) {
			c.Add(late, 40, onFarm)
			c.Add(late, 60, "@desk @desk @desk Mouse @desk @desk @desk")
		},
	},
	{
		about: "a capital that opens the sentence", cause: Meaning,
		plant: func(c *usestest.Corpus) { c.Add(late, 100, "Mouse @desk @desk @desk") },
	},
	{
		about: "a name that is a phrase too", cause: Name, signal: func(f Finding) Signal { return f.Phrase }, share: 0.6,
		what: "mickey mouse",
		plant: func(c *usestest.Corpus) {
			c.Add(late, 40, onFarm)
			c.Add(late, 60, "@desk @desk Mickey Mouse @desk @desk @desk")
		},
	},
	{
		about: "a fixed phrase", cause: Phrase, signal: func(f Finding) Signal { return f.Phrase }, share: 0.6, what: "mouse pointer",
		plant: func(c *usestest.Corpus) {
			c.Add(late, 40, onFarm)
			c.Add(late, 60, "@desk @desk @desk mouse pointer @desk @desk")
		},
	},
	{
		about: "a new function word", cause: Meaning,
		plant: func(c *usestest.Corpus) {
			c.AddUnseen("of", 30_000)
			c.Add(late, 40, onFarm)
			c.Add(late, 60, "@desk @desk @desk mouse of @desk @desk")
		},
	},
	{
		// Each of the three has 2 of the 40 uses that are dealt to all, and 20 more.
		about: "three authors", cause: Source, signal: func(f Finding) Signal { return f.Source }, share: 0.66,
		what: "author 1.0; author 1.1; author 1.2",
		plant: func(c *usestest.Corpus) {
			c.Add(late, 40, onFarm)
			c.AddToFirst(3, late, 60, onDesk)
		},
	},
	{
		about: "a reprinted passage", cause: Reprint, signal: func(f Finding) Signal { return f.Reprint }, share: 0.4,
		plant: func(c *usestest.Corpus) {
			c.Add(late, 60, onFarm)
			c.AddReprints(late, 40, "deska deskb deskc mouse deskd deske deskf")
		},
	},
	{
		about: "half of a word", cause: Spelling, signal: func(f Finding) Signal { return f.Spelling }, share: 0.6, what: "mouse-trap",
		plant: func(c *usestest.Corpus) {
			c.AddUnseen("mouse-trap", 50)
			c.Add(late, 40, onFarm)
			c.Add(late, 60, "@desk @desk @desk mouse trap @desk @desk")
		},
	},
	{
		about: "a slip for a far commoner word", cause: Spelling, signal: func(f Finding) Signal { return f.Spelling }, what: "moust",
		plant: func(c *usestest.Corpus) {
			c.AddUnseen("moust", 2500)
			c.Add(late, 100, onDesk)
		},
	},
	{
		about: "one letter from a word that is not much commoner", cause: Meaning,
		plant: func(c *usestest.Corpus) {
			c.AddUnseen("moust", 500)
			c.Add(late, 100, onDesk)
		},
	},
	{
		about: "a commoner word with an accent", cause: Spelling, signal: func(f Finding) Signal { return f.Spelling }, what: "mousé",
		plant: func(c *usestest.Corpus) {
			c.AddUnseen("mousé", 500)
			c.Add(late, 100, onDesk)
		},
	},
	{
		about: "one letter from a word that is used otherwise", cause: Meaning,
		plant: func(c *usestest.Corpus) {
			c.AddUnseen("house", 2500)
			c.Add(late, 100, onDesk)
		},
	},
}

func (s story) corpus(seed uint64) *usestest.Corpus {
	c := usestest.New(seed)
	c.Add(early, 100, onFarm)
	s.plant(c)
	return c
}

func TestAPlantedCauseIsFoundWhicheverPeriodComesFirst(t *testing.T) {
	for _, s := range stories {
		t.Run(s.about, func(t *testing.T) {
			for seed := range uint64(3) {
				c := s.corpus(seed)
				forth := find(t, c, "en", period.Pair{A: early, B: late})
				back := find(t, c, "en", period.Pair{A: late, B: early})
				if forth.Cause != s.cause || back.Cause != s.cause || forth.Because == "" || forth.Also != "" {
					t.Fatalf("seed %d: want %s, got\n%+v\nand backwards\n%+v", seed, s.cause, forth, back)
				}
				if math.Abs(forth.Shift-back.Shift) > 1e-6 || forth.Uses != [2]int{100, 100} {
					t.Errorf("seed %d: %v uses shift by %v, and backwards by %v", seed, forth.Uses, forth.Shift, back.Shift)
				}
				if s.signal == nil {
					continue
				}
				if got := s.signal(forth); got.Shares != [2]float64{0, s.share} || got.What != s.what {
					t.Errorf("seed %d: the signal is %+v, want %q in %v of the later uses", seed, got, s.what, s.share)
				}
				if got := s.signal(back); got.Shares != [2]float64{s.share, 0} || got.What != s.what {
					t.Errorf("seed %d: backwards the signal is %+v", seed, got)
				}
			}
		})
	}
}

var forwards = period.Pair{A: early, B: late}

// Whatever its size, a phrase that brings all the new contexts leaves no shift behind. It is the cause from three uses in ten.
func TestAPhraseIsTheCauseOnceItIsALargePart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(20) {
		inPhrase := 15 + random.IntN(60)
		c := usestest.New(seed)
		c.Add(early, 100, onFarm)
		c.Add(late, 100-inPhrase, onFarm)
		c.Add(late, inPhrase, "@desk @desk @desk mouse pointer @desk @desk")
		f := find(t, c, "", forwards)
		if (f.Cause == Phrase) != (inPhrase >= 30) || f.Phrase.Shares[1] != float64(inPhrase)/100 || math.Abs(f.Phrase.Left) > 0.25 {
			t.Errorf("with %d of 100 uses in the phrase: %+v", inPhrase, f)
		}
	}
}

func TestAPhraseStandsBesideAChangeOfMeaningThatItDoesNotExplain(t *testing.T) {
	c := usestest.New(1)
	c.Add(early, 100, onFarm)
	c.Add(late, 60, onDesk)
	c.Add(late, 40, "@desk @desk @desk mouse pointer @desk @desk")
	f := find(t, c, "", forwards)
	if f.Cause != Meaning || f.Also != Phrase || !strings.Contains(f.Because, "mouse pointer: 40 of 100 later uses") {
		t.Errorf("%+v", f)
	}
}

func TestAChangeOfMeaningNamesTheWordsThatCameAndWent(t *testing.T) {
	c := usestest.New(1)
	c.Add(early, 100, "cheese @farm @farm mouse @farm @farm @farm")
	c.Add(late, 50, "@desk @desk @desk mouse @desk @desk click")
	c.Add(late, 50, "click @desk @desk mouse @desk @desk @desk")
	f := find(t, c, "", forwards)
	went, came := strings.Index(f.Because, "cheese"), strings.Index(f.Because, "click")
	if f.Cause != Meaning || went < 0 || came < 0 || went < came {
		t.Errorf("%+v", f)
	}
}

func TestACapitalShowsNoNameInGerman(t *testing.T) {
	c := usestest.New(1)
	c.Add(early, 100, onFarm)
	c.Add(late, 100, "@desk @desk @desk Mouse @desk @desk @desk")
	if f := find(t, c, "de", forwards); f.Cause != Meaning || !math.IsNaN(f.Name.Shares[1]) {
		t.Errorf("%+v", f)
	}
}

func TestWhatCapitalsShow(t *testing.T) {
	for _, c := range []struct {
		capitals int
		language string
		want     Capitals
	}{{0, "de", NoCapitals}, {20, "en", OfNames}, {150, "", OfNames}, {300, "", OfNouns}, {1000, "en", OfNouns}, {20, "de", OfNouns}} {
		if got := UseOfCapitals(c.capitals, 1000, c.language); got != c.want {
			t.Errorf("%d capitals in 1,000 words of %q give %v, want %v", c.capitals, c.language, got, c.want)
		}
	}
}

func TestTooFewUsesHaveNoCause(t *testing.T) {
	c := usestest.New(1)
	c.Add(early, 100, onFarm)
	if f, found := NewJudge(c.Sample("mouse"), "").Find("mouse", forwards); found {
		t.Errorf("without a later use: %+v", f)
	}
	c.AddToFirst(2, late, 4, "@desk @desk Mouse pointer @desk")
	f := find(t, c, "", forwards)
	if f.Cause != "" || !math.IsNaN(f.Shift) || !strings.Contains(f.Because, "4 uses in 2 units of late") {
		t.Errorf("%+v", f)
	}
}

func TestOnlyTheLeftoversNeedAVerdictOfChange(t *testing.T) {
	for _, candidate := range All() {
		if got, because := Given(candidate, "evidence", true); got != candidate || because != "evidence" {
			t.Errorf("a changed word with %s gets %q: %s", candidate, got, because)
		}
		want := candidate
		if slices.Contains([]string{Meaning, Topic, Unexplained}, candidate) {
			want = ""
		}
		if got, because := Given(candidate, "evidence", false); got != want || !strings.HasSuffix(because, "evidence") {
			t.Errorf("an unchanged word with %s gets %q: %s", candidate, got, because)
		}
	}
}

func TestOneLetterApart(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"the", "tbe"}: true, {"мир", "мор"}: true, {"the", "the"}: false, {"the", "tlc"}: false,
		{"a", "i"}: false, {"1901", "1902"}: false, {"中国", "中文"}: false,
	} {
		if got := oneLetterApart([]rune(pair[0]), []rune(pair[1])); got != want {
			t.Errorf("%v gives %v", pair, got)
		}
	}
}
