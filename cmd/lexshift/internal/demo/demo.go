// Package demo writes a small corpus in which the truth is known.
package demo

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// Split is the first year of the later period.
const Split = 1950

const firstYear, lastYear = 1900, 1999

// Plant is a word whose use differs between the periods.
type Plant struct {
	Word, Story string
	// Changes says whether its contexts change, and not only its frequency.
	Changes bool
	// early and late give its weight among the nouns of each topic; an ordinary noun has about 1.
	early, late map[string]float64
	// written, unless empty, is how it stands in the topics that it has only in the later period.
	written string
}

// Plants returns what the corpus holds.
func Plants() []Plant {
	type weights = map[string]float64
	return []Plant{
		{"mouse", "gains a sense: farm, then also computing", true, weights{"farm": 2}, weights{"farm": 0.8, "computing": 1.2}, ""},
		{"cloud", "gains a sense: weather, then also computing", true, weights{"weather": 2}, weights{"weather": 1, "computing": 1}, ""},
		{"virus", "gains a sense: medicine, then also computing", true, weights{"medicine": 1}, weights{"medicine": 0.5, "computing": 0.5}, ""},
		{"broadcast", "moves: from farm to music", true, weights{"farm": 1}, weights{"music": 1}, ""},
		{"consumption", "loses a sense: medicine and trade, then only trade", true, weights{"medicine": 1, "trade": 0.7}, weights{"trade": 1.7}, ""},
		{"suit", "loses a sense: law and clothes, then only clothes", true, weights{"law": 0.8, "clothes": 0.6}, weights{"clothes": 1.4}, ""},
		{"bush", "becomes a name too: Bush, in law", true, weights{"farm": 1.5}, weights{"farm": 0.6, "law": 0.9}, "Bush"},
		{"jam", "enters a phrase: jam session", true, weights{"kitchen": 1.5}, weights{"kitchen": 0.6, "music": 0.9}, "jam session"},
		{"plough", "only grows rarer", false, weights{"farm": 4}, weights{"farm": 0.5}, ""},
		{"bonnet", "only grows rarer", false, weights{"clothes": 3}, weights{"clothes": 0.4}, ""},
		{"guitar", "only grows commoner", false, weights{"music": 0.4}, weights{"music": 4}, ""},
		{"vaccine", "only grows commoner", false, weights{"medicine": 0.5}, weights{"medicine": 3}, ""},
	}
}

// Write fills a folder with a text per year and author.
func Write(folder string, seed uint64) error {
	rng := rand.New(rand.NewPCG(seed, 0))
	early, late := lexicons(false), lexicons(true)
	for year := firstYear; year <= lastYear; year++ {
		era := early
		if year >= Split {
			era = late
		}
		for _, author := range []string{"a", "b", "c"} {
			var text strings.Builder
			for range 12 {
				topic := era[rng.IntN(len(era))]
				for range 10 {
					text.WriteString(topic.sentence(rng) + " ")
				}
				text.WriteString("\n\n")
			}
			if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("%d_%s.txt", year, author)), []byte(text.String()), 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}

// lexicon holds a topic's words by part of speech: N, V and A.
type lexicon map[string]*urn

func lexicons(late bool) (all []lexicon) {
	for _, t := range topics {
		l := lexicon{"N": newUrn(t.nouns), "V": newUrn(t.verbs), "A": newUrn(t.adjectives)}
		for _, plant := range Plants() {
			weights := plant.early
			if late {
				weights = plant.late
			}
			written := plant.Word
			if plant.early[t.name] == 0 {
				written = cmp.Or(plant.written, written)
			}
			l["N"].add(written, weights[t.name])
		}
		all = append(all, l)
	}
	return all
}

func (l lexicon) sentence(rng *rand.Rand) string {
	words := strings.Fields(patterns[rng.IntN(len(patterns))])
	for i, slot := range words {
		if choices, ok := l[slot]; ok {
			words[i] = choices.draw(rng)
		}
	}
	sentence := strings.Join(words, " ") + "."
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

type urn struct {
	words   []string
	weights []float64
	total   float64
}

// newUrn weights the words from 3 downwards, so that the corpus has common and rare ones.
func newUrn(words string) *urn {
	u := &urn{}
	for i, word := range strings.Fields(words) {
		u.add(word, 3/(1+0.5*float64(i)))
	}
	return u
}

func (u *urn) add(word string, weight float64) {
	if weight > 0 {
		u.words, u.weights, u.total = append(u.words, word), append(u.weights, weight), u.total+weight
	}
}

func (u *urn) draw(rng *rand.Rand) string {
	left, i := rng.Float64()*u.total, 0
	for ; i < len(u.words)-1 && left >= u.weights[i]; i++ {
		left -= u.weights[i]
	}
	return u.words[i]
}
