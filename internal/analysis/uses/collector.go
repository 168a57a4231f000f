package uses

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"lexshift/internal/input/tokenise"
	"lexshift/internal/postings"
)

// Sentence is a sentence on its way into a Sample.
type Sentence struct {
	Document, Position int32
	Tokens             string // joined by spaces
	Text               string // as written; "" if the case of its words is of no interest
	Reprint            bool
	Lot                uint32 // a number drawn for it, below Lots
	// Foreign has the start and the end of each passage in another language, in stored tokens from 0, all in rising order.
	Foreign []int
}

// Lots is how many different lots a sentence can draw.
const Lots = postings.Lots

// LongestSentence is the most characters that a true sentence has. Anything longer is rather a text without punctuation.
// It would be sampled whole or not at all, so each of its words draws a lot of its own, and a Collector needs it whatever its lot.
const LongestSentence = postings.LongestSentence

// lotAt returns the lot of one word in a text without punctuation. It mixes as SplitMix64 does.
func (s Sentence) lotAt(token int) uint32 {
	mixed := uint64(s.Lot)<<32 | uint64(token)
	mixed = (mixed ^ mixed>>30) * 0xbf58476d1ce4e5b9
	mixed = (mixed ^ mixed>>27) * 0x94d049bb133111eb
	return uint32((mixed ^ mixed>>31) % Lots)
}

// Plan says which sentences a sample is taken from: for each word, and for the background, those whose lot is below a threshold.
// A database can therefore pass over most sentences of a frequent word.
type Plan struct {
	Thresholds map[string]uint32
	Background uint32
	Limits     map[string]int // the most uses to keep of a word in a stratum
	// Items finds those of the words that are no words of the run.
	Items Items
	// Places has, for an item that takes only some of its matches, where those begin.
	Places map[string]map[Place]bool
	// SkipForeign says that the words of foreign passages are neither uses nor context.
	SkipForeign bool
}

// NewPlan takes the mean tokens of a period.
func NewPlan(tokens int64) Plan {
	const backgroundTokens = 40_000
	return Plan{Thresholds: map[string]uint32{}, Limits: map[string]int{}, Background: thresholdFor(backgroundTokens, tokens)}
}

// Add plans to keep up to limit uses of a word in each stratum, of which a period may have so many.
// fewest is its uses in that period of interest which has the fewest.
func (p Plan) Add(word string, fewest int64, limit, strata int) {
	const spare = 1.5
	p.Thresholds[word], p.Limits[word] = thresholdFor(spare*float64(limit)*float64(strata)+100, fewest), limit
}

func thresholdFor(wanted float64, of int64) uint32 {
	return uint32(Lots * min(1, wanted/float64(max(of, 1))))
}

// Collector builds a Sample from sentences. Neither their order nor the other words asked for change a word's sample.
type Collector struct {
	sample    *Sample
	tokeniser *tokenise.Tokeniser
	reading   tokenise.Reading
	plan      Plan
	wanted    map[string]*reservoirs
	sentence  tokenise.ReadSentence
	capitals  tokenise.Capitals // of its words
	isForeign []bool            // by word; empty if none is
}

// reservoirs is what has been gathered of one word.
type reservoirs struct {
	byStratum map[int]*reservoir
	counts    map[int32]int32
	threshold uint32
	limit     int
	isItem    bool
}

// reservoir keeps the uses with the lowest lots. A use whose lot is above the threshold can no longer be among them.
type reservoir struct {
	uses      []Use
	threshold uint32
}

// NewCollector fills a sample that has its periods and documents. The rules and the reading are the run's.
func NewCollector(sample *Sample, plan Plan, rules tokenise.Rules, reading tokenise.Reading) *Collector {
	sample.ids, sample.Capitals = map[string]int32{}, make([][2]int, len(sample.Periods))
	sample.trained = sample.Periods
	sample.prepareUnits()
	c := &Collector{sample: sample, tokeniser: tokenise.New(rules), reading: reading, plan: plan, wanted: map[string]*reservoirs{}}
	for word, threshold := range plan.Thresholds {
		c.wanted[word] = &reservoirs{map[int]*reservoir{}, map[int32]int32{}, threshold, plan.Limits[word], plan.Items.names[word]}
		c.Intern(word)
	}
	return c
}

// Intern returns a word's id, and gives it one if it has none.
func (c *Collector) Intern(word string) int32 {
	id, known := c.sample.ids[word]
	if !known {
		id, word = int32(len(c.sample.Words)), strings.Clone(word)
		c.sample.ids[word], c.sample.Words = id, append(c.sample.Words, word)
	}
	return id
}

// Add takes the uses that a sentence has.
func (c *Collector) Add(s Sentence) {
	c.reading.Split(&c.sentence, s.Tokens)
	c.capitals = c.tokeniser.Capitals(s.Text, c.sentence.Stored)
	c.markForeign(s.Foreign)
	isLong := len(s.Tokens) > LongestSentence && utf8.RuneCountInString(s.Tokens) > LongestSentence
	c.addItems(s, isLong)
	if isLong {
		c.addWordByWord(s)
		return
	}
	for at := range c.sentence.Words {
		c.addWord(s, at)
	}
	if s.Lot < c.plan.Background {
		for at := int(s.Position) % backgroundStep; at < len(c.sentence.Words); at += backgroundStep {
			c.addBackground(s, at)
		}
		c.countCapitals(s)
	}
}

// markForeign sets which tokens of the sentence lie between a start and an end. A phrase goes by its first word.
func (c *Collector) markForeign(bounds []int) {
	c.isForeign = c.isForeign[:0]
	if len(bounds) == 0 {
		return
	}
	stored, passed := 0, 0
	for _, token := range c.sentence.Words {
		for passed < len(bounds) && bounds[passed] <= stored {
			passed++
		}
		c.isForeign = append(c.isForeign, passed%2 == 1)
		stored += tokenise.Length(token)
	}
}

func (c *Collector) foreignAt(at int) bool { return at < len(c.isForeign) && c.isForeign[at] }

// has reports whether the sentence has a token at a place, and the run did not leave that out.
func (c *Collector) has(at int) bool {
	return at >= 0 && at < len(c.sentence.Words) && (!c.plan.SkipForeign || !c.foreignAt(at))
}

func (c *Collector) addBackground(s Sentence, at int) {
	if c.has(at) {
		c.sample.Background = append(c.sample.Background, c.use(s, c.sentence.Words[at], at, at))
	}
}

// The background takes every third word of a sentence, since neighbours have much the same context.
const backgroundStep = 3

// addWordByWord takes the uses of a text without punctuation, each under its own lot.
func (c *Collector) addWordByWord(s Sentence) {
	for at := range c.sentence.Words {
		own := s
		own.Lot = s.lotAt(at)
		c.addWord(own, at)
		if own.Lot < c.plan.Background && at%backgroundStep == 0 {
			c.addBackground(own, at)
		}
	}
	c.countCapitals(s)
}

// addWord takes the word at a place, if it is wanted.
func (c *Collector) addWord(s Sentence, at int) {
	name := c.sentence.Words[at]
	if word := c.wanted[name]; word != nil && !word.isItem {
		c.addUse(s, name, at, at)
	}
}

// addItems takes the uses of the items. One that begins or ends inside a phrase of the run covers all of that phrase.
func (c *Collector) addItems(s Sentence, hasOwnLots bool) {
	var wordOf []int // by stored token
	for match := range c.plan.Items.In(s.Tokens) {
		place := Place{Document: c.sample.Documents[s.Document].ID, Position: int(s.Position), Token: match.Start}
		if places := c.plan.Places[match.Name]; places != nil && !places[place] {
			continue
		}
		if wordOf == nil {
			for at, word := range c.sentence.Words {
				wordOf = append(wordOf, slices.Repeat([]int{at}, tokenise.Length(word))...)
			}
		}
		first, last := wordOf[match.Start], wordOf[match.End-1]
		own := s
		if hasOwnLots {
			own.Lot = s.lotAt(first)
		}
		c.addUse(own, match.Name, first, last)
	}
}

// addUse takes a use of a wanted word, from a first place to a last, if its lot is low enough.
func (c *Collector) addUse(s Sentence, name string, at, last int) {
	word := c.wanted[name]
	if s.Lot >= word.threshold || !c.has(at) {
		return
	}
	word.counts[s.Document]++
	stratum := c.sample.Documents[s.Document].Stratum
	r := word.byStratum[stratum]
	if r == nil {
		r = &reservoir{threshold: math.MaxUint32}
		word.byStratum[stratum] = r
	}
	if s.Lot <= r.threshold {
		u := c.use(s, name, at, last)
		u.Case = c.caseOf(s, at)
		if r.uses = append(r.uses, u); len(r.uses) > word.limit+word.limit/4 {
			r.trim(word.limit)
		}
	}
}

func (c *Collector) countCapitals(s Sentence) {
	if period := c.sample.Documents[s.Document].Period; period != None {
		capitals, words := tokenise.CountCapitals(s.Text)
		c.sample.Capitals[period][0] += capitals
		c.sample.Capitals[period][1] += words
	}
}

func (c *Collector) use(s Sentence, name string, at, last int) Use {
	u := Use{Document: s.Document, Position: s.Position, Token: int32(at), Lot: s.Lot, Reprint: s.Reprint, Foreign: c.foreignAt(at)}
	u.Further = uint8(min(last-at, math.MaxUint8))
	for i := range Reach {
		u.Window[i] = c.idAt(at - Reach + i)
	}
	u.Window[Reach] = c.Intern(name)
	for i := 1; i <= Reach; i++ {
		u.Window[Reach+i] = c.idAt(last + i)
	}
	return u
}

// idAt returns the id of the word at a place, or None if the sentence has none there.
func (c *Collector) idAt(at int) int32 {
	if !c.has(at) {
		return None
	}
	return c.Intern(c.sentence.Words[at])
}

func (c *Collector) caseOf(s Sentence, at int) Case {
	switch {
	case at == 0 || s.Text == "":
		return UnknownCase
	case c.capitals.Has(at):
		return Capital
	}
	return Small
}

func (r *reservoir) trim(limit int) {
	if len(r.uses) > limit {
		slices.SortFunc(r.uses, ByLot)
		r.uses, r.threshold = r.uses[:limit], r.uses[limit-1].Lot
	}
}

// ByLot orders uses at random, the same way for one seed.
func ByLot(a, b Use) int { return cmp.Or(cmp.Compare(a.Lot, b.Lot), byPlace(a, b)) }

// Finish sets the sample's uses. Its counts by period and its vectors are still to be set.
func (c *Collector) Finish() {
	c.sample.Of, c.sample.Counts = map[string][]Use{}, map[string]map[int32]int32{}
	for word, gathered := range c.wanted {
		var all []Use
		for r := range maps.Values(gathered.byStratum) {
			r.trim(gathered.limit)
			all = append(all, r.uses...)
		}
		slices.SortFunc(all, byPlace)
		c.sample.Of[word], c.sample.Counts[word] = all, gathered.counts
	}
	slices.SortFunc(c.sample.Background, byPlace)
}
