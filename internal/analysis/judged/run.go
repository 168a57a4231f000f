package judged

import (
	"cmp"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// CorpusUse is a use as its corpus keeps it, with the passage that people read.
// Its Period is that of the run for which it was first drawn or imported, if it lay in one.
type CorpusUse struct {
	Use
	OtherIDs   []string // further identifiers that it was handed out under
	Year       *int32
	Text       string
	Start, End int    // the word's place in Text, in characters
	Grouping   string // that a file of uses gave it
	Placements []Placement

	// The rest is known of a use that was drawn from the corpus.
	Source   string
	Document int64
	Position int    // of its sentence in the document, from 1
	Sentence string // that sentence
	Offset   int    // the characters of the sentence before the word
	// IsPicked says that someone chose it from an entry, and did not draw it by lot.
	IsPicked bool
}

// DrawnID returns the identifier of a word's use at a token of a sentence, whose text is given.
//
// It gives away neither date nor place, and cannot be taken for a number or a date. The formula must stay as it is:
// by it, a file that people have judged finds its uses in a database that does not remember them.
func DrawnID(word string, document int64, position, token int, sentence string) string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%q %d %d %d %q", word, document, position, token, sentence))
	return "u" + strings.ToLower(base32.StdEncoding.EncodeToString(digest[:])[:10])
}

// Foreign returns what places a use that was not drawn from the corpus.
func (u CorpusUse) Foreign() Foreign {
	return Foreign{Grouping: u.Grouping, Year: u.Year, Placements: u.Placements}
}

// Location is where a run has a use that was drawn from its corpus.
type Location struct {
	Period   string
	Document int64
	Position int // of its sentence in the document, from 1
}

// Run is what decides how the judgments of a corpus count in one of its runs.
type Run struct {
	Slicing
	Pairs     [][2]string         // of the periods that it compares
	Drawn     map[string]Location // by the use's identifier
	Spellings map[string]string   // its own form of each judged word; one that is not listed keeps the corpus's
}

// Locate returns those of a corpus's uses that lie in one of the run's periods, with the period, document and position
// that they have there. A drawn use lies where its document does, and any other where Slicing.Place puts it.
func (r Run) Locate(uses []CorpusUse) (located []CorpusUse) {
	for _, u := range uses {
		if u.Document == 0 {
			u.Period = r.Place(u.Foreign())
		} else {
			at := r.Drawn[u.ID]
			u.Period, u.Document, u.Position = at.Period, at.Document, at.Position
		}
		if u.Period != "" {
			located = append(located, u)
		}
	}
	return located
}

func (r Run) spelling(word string) string { return cmp.Or(r.Spellings[word], word) }

// Corpus is the uses and judgments that the runs of one corpus share.
type Corpus struct {
	Uses      []CorpusUse
	Judgments []Judgment

	// cache has summaries by a hash of all that they rest on. The runs of a grid share one, and to cluster a graph takes time.
	cache map[[sha256.Size]byte]Summary
}

// RunSummary is what follows from a corpus's judgments in one run. Its words are spelt as the run spells them.
type RunSummary struct {
	Summary
	Senses []UseSense
}

// UseSense is a judged use with its sense. A use of several senses has one for each.
type UseSense struct {
	Word, Basis string
	Sense       string    // "" if it has none
	Use         CorpusUse // as Run.Locate returns it
}

// useKey tells a corpus's uses apart. An identifier alone does not, since some data sets number each word's uses from 1.
type useKey struct{ word, id string }

// SummaryFor returns what follows from the judgments whose uses lie in a run. Of a pair of uses, both must.
// Picked uses are left out, since they would bias the shares.
func (c *Corpus) SummaryFor(run Run) RunSummary {
	var uses []Use
	located := map[useKey]CorpusUse{}
	for _, u := range run.Locate(c.Uses) {
		if u.IsPicked {
			continue
		}
		respelt := u.Use
		respelt.Word = run.spelling(u.Word)
		uses = append(uses, respelt)
		located[useKey{respelt.Word, u.ID}] = u
	}
	var judgments []Judgment
	for _, j := range c.Judgments {
		j.Word = run.spelling(j.Word)
		_, hasFirst := located[useKey{j.Word, j.Use}]
		_, hasSecond := located[useKey{j.Word, cmp.Or(j.Other, j.Use)}]
		if hasFirst && hasSecond {
			judgments = append(judgments, j)
		}
	}
	summary := c.summarise(uses, judgments, run.names(), run.Pairs)
	return RunSummary{summary, sensesOfUses(summary, located)}
}

// summarise is Summarise through the cache.
func (c *Corpus) summarise(uses []Use, judgments []Judgment, periods []string, pairs [][2]string) Summary {
	key := sha256.Sum256(fmt.Appendf(nil, "%#v %#v %#v %#v", uses, judgments, periods, pairs))
	if c.cache == nil {
		c.cache = map[[sha256.Size]byte]Summary{}
	}
	if _, found := c.cache[key]; !found {
		c.cache[key] = Summarise(uses, judgments, periods, pairs)
	}
	return c.cache[key]
}

// sensesOfUses lists a summary's senses word by word, and within a word in the order of the uses' identifiers.
func sensesOfUses(summary Summary, located map[useKey]CorpusUse) (all []UseSense) {
	for _, word := range summary.Words {
		for _, id := range slices.Sorted(maps.Keys(word.Senses)) {
			senses := Parts(word.Senses[id])
			if senses == nil {
				senses = []string{""}
			}
			for _, sense := range senses {
				all = append(all, UseSense{word.Word, word.Basis, sense, located[useKey{word.Word, id}]})
			}
		}
	}
	return all
}
