// Package usestest makes samples of uses from planted sentences, with vectors that need no training.
package usestest

import (
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/vec"
)

// Documents is how many documents each period has. Each has an author of its own, and is a unit.
const Documents = 20

const (
	// documentTokens is the length of a document, of which the planted sentences are a small part.
	documentTokens = 50_000
	topicWords     = 26
	dim            = 32
)

// topics each have an axis of the space to themselves.
var topics = []string{"farm", "desk", "ship", "hymn", "coin", "duel"}

// Corpus is a text in two periods, named early and late.
type Corpus struct {
	random    *rand.Rand
	sentences []uses.Sentence
	unseen    map[string]int64 // uses in each period outside the sentences
}

// New returns a corpus in which every document has a few sentences on each topic: farm, desk, ship, hymn, coin and duel.
func New(seed uint64) *Corpus {
	c := &Corpus{random: rand.New(rand.NewPCG(seed, 1)), unseen: map[string]int64{}}
	for period := range 2 {
		for _, topic := range topics {
			c.Add(period, 2*Documents, strings.Repeat("@"+topic+" ", 9))
		}
	}
	return c
}

// Add deals so many sentences to the documents of a period in turn. In the pattern, @farm stands for any word of that topic.
func (c *Corpus) Add(period, count int, pattern string) {
	c.AddToFirst(Documents, period, count, pattern)
}

// AddToFirst is Add for the first few documents of the period alone.
func (c *Corpus) AddToFirst(documents, period, count int, pattern string) {
	for i := range count {
		words := strings.Fields(pattern)
		for at, word := range words {
			if topic, isAny := strings.CutPrefix(word, "@"); isAny {
				words[at] = topic + string(rune('a'+c.random.IntN(topicWords)))
			}
		}
		text := strings.Join(words, " ")
		c.sentences = append(c.sentences, uses.Sentence{
			Document: int32(period*Documents + i%documents),
			Position: int32(len(c.sentences) + 1),
			Text:     text,
			Tokens:   strings.ToLower(text),
		})
	}
}

// AddReprints is Add for sentences that are marked as repeating an earlier one.
func (c *Corpus) AddReprints(period, count int, pattern string) {
	first := len(c.sentences)
	c.Add(period, count, pattern)
	for i := first; i < len(c.sentences); i++ {
		c.sentences[i].Reprint = true
	}
}

// AddForeign is Add for sentences that are wholly in another language.
func (c *Corpus) AddForeign(period, count int, pattern string) {
	first := len(c.sentences)
	c.Add(period, count, pattern)
	for i := first; i < len(c.sentences); i++ {
		c.sentences[i].Foreign = []int{0, len(strings.Fields(pattern))}
	}
}

// AddUnseen gives a word so many more uses in each period, outside the sentences.
func (c *Corpus) AddUnseen(word string, count int64) { c.unseen[word] += count }

// Sample returns all uses of some words. A word whose first four letters name a topic has a vector near that topic's axis,
// and any other word one at right angles to all topics. Words with the same first four letters have like vectors.
func (c *Corpus) Sample(words ...string) *uses.Sample {
	sample := &uses.Sample{Centre: make([]float32, dim)}
	for period, name := range []string{"early", "late"} {
		sample.Periods = append(sample.Periods, uses.Period{Name: name, Span: name, Tokens: Documents * documentTokens})
		for i := range Documents {
			sample.Documents = append(sample.Documents, uses.Document{
				ID:      int64(period*Documents + i + 1),
				Period:  period,
				Stratum: period,
				Tokens:  documentTokens,
				Source:  fmt.Sprintf("author %d.%d", period, i),
			})
		}
	}
	plan := uses.NewPlan(1)
	for _, word := range words {
		plan.Add(word, 1, len(c.sentences), 1)
	}
	collector := uses.NewCollector(sample, plan, tokenise.Rules{}, tokenise.Reading{})
	for _, sentence := range c.sentences {
		collector.Add(sentence)
		for word := range strings.FieldsSeq(sentence.Tokens) {
			collector.Intern(word)
		}
	}
	for _, word := range slices.Sorted(maps.Keys(c.unseen)) {
		collector.Intern(word)
	}
	collector.Finish()
	c.count(sample)
	giveVectors(sample)
	return sample
}

func (c *Corpus) count(sample *uses.Sample) {
	for period := range sample.Periods {
		counts := make([]int64, len(sample.Words))
		for word, count := range c.unseen {
			counts[sample.ID(word)] = count
		}
		sample.Periods[period].Uses = counts
	}
	for _, sentence := range c.sentences {
		counts := sample.Periods[sentence.Document/Documents].Uses
		for word := range strings.FieldsSeq(sentence.Tokens) {
			counts[sample.ID(word)]++
		}
	}
}

// giveVectors draws each vector from its word's letters, so that it is the same in every sample.
func giveVectors(sample *uses.Sample) {
	sample.Pooled.Vectors = vec.NewMatrix(len(sample.Words), dim)
	for id, word := range sample.Words {
		sample.Pooled.Words = append(sample.Pooled.Words, int32(id))
		vector := sample.Pooled.Vectors.Row(id)
		addNoise(vector[len(topics):], word, 0.1)
		stem := word[:min(len(word), 4)]
		if topic := slices.Index(topics, stem); topic >= 0 {
			vector[topic] = 1
		} else {
			addNoise(vector[len(topics):], "stem "+stem, 0.2)
		}
	}
}

func addNoise(values []float32, key string, deviation float64) {
	random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(key))), 2))
	for i := range values {
		values[i] += float32(deviation * random.NormFloat64())
	}
}
