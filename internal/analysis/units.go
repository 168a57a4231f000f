package analysis

import (
	"math"
	"slices"

	"lexshift/internal/encoded"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

const (
	// MinUnits in each of two periods allow 184,756 shuffles, enough for a p that survives testing a whole vocabulary.
	MinUnits = 10
	// blocks is how many runs of sentences a period with too few documents is cut into.
	blocks = 200
	// maxUnits bounds the test's memory. Past it, units that follow each other are joined, which is no less valid.
	maxUnits = 10_000
)

// Unit is text that stands or falls together, and that the test therefore shuffles as a whole.
type Unit struct {
	Period   int
	Passages encoded.Passages
}

// Units is a run's text divided into units.
type Units struct {
	All []Unit // in order of period
	// Kinds says for each period, by name, what its units are: a field's name, documents, or blocks of sentences.
	Kinds  map[string]string
	places []*unitPlace // by document
}

// unitPlace says that a document's sentence s is in the unit firsts[(before + s) / size], or if it is cut, begins there.
type unitPlace struct {
	firsts       []int
	before, size int
}

// Of returns the unit that holds a sentence of a document, or its beginning. Both count from 0.
func (u Units) Of(document, sentence int) int {
	place := u.places[document]
	return place.firsts[(place.before+sentence)/place.size]
}

// Units makes a unit of each period's documents with one Document.Unit, which came from the named field; without a field, of
// each document. A period with too few falls back on documents and then on blocks of sentences, and warn is told.
func (r *Run) Units(field string, warn progress.Reporter) Units {
	u := Units{Kinds: map[string]string{}, places: make([]*unitPlace, len(r.Documents))}
	var fewValues, fewDocuments []string
	lacking := 0
	for position, p := range r.Periods {
		groups, kind := slices.Collect(slices.Chunk(p.Documents, 1)), "documents"
		if field != "" {
			byValue, without := r.groupByUnit(p.Documents)
			if lacking += without; len(byValue) >= MinUnits {
				groups, kind = byValue, field
			} else {
				fewValues = append(fewValues, p.Name)
			}
		}
		if len(groups) >= MinUnits {
			u.addGroups(r, position, groups)
		} else {
			u.addBlocks(r, position)
			kind, fewDocuments = "blocks of sentences", append(fewDocuments, p.Name)
		}
		u.Kinds[p.Name] = kind
	}
	if lacking > 0 {
		warn.Note("No %s for %s; each is shuffled by itself.", field, say.Count(lacking, "document"))
	}
	if len(fewValues) > 0 {
		warn.Note("Fewer than %d values of %s in %s, too few to shuffle: p and q do not guard against the habits of one %[2]s there.", MinUnits, field, say.Some(fewValues))
	}
	if len(fewDocuments) > 0 {
		warn.Note("Fewer than %d documents in %s, so the context test shuffles blocks of text there; one text's habits can then pass for change.", MinUnits, say.Some(fewDocuments))
	}
	return u
}

// addGroups adds a unit for each group of a period's documents, or past maxUnits for each few groups.
func (u *Units) addGroups(r *Run, period int, groups [][]int) {
	for joined := range slices.Chunk(groups, (len(groups)+maxUnits-1)/maxUnits) {
		documents := slices.Concat(joined...)
		slices.Sort(documents)
		place := &unitPlace{firsts: []int{len(u.All)}, size: math.MaxInt}
		for _, document := range documents {
			u.places[document] = place
		}
		u.All = append(u.All, Unit{Period: period, Passages: r.Text.Joined(documents)})
	}
}

// addBlocks cuts a period into runs of equally many sentences, and adds a unit for each. In a period of few sentences,
// as is a text without punctuation, it cuts the long ones by tokens.
func (u *Units) addBlocks(r *Run, period int) {
	const fewestTokens = 50
	text := r.Text.Of(r.Periods[period].Documents)
	place := unitPlace{size: max(1, (text.Sentences()+blocks-1)/blocks)}
	for _, block := range text.Divide(place.size) {
		place.firsts = append(place.firsts, len(u.All))
		for _, piece := range block.Pieces(int32(max(fewestTokens, text.Tokens()/blocks))) {
			u.All = append(u.All, Unit{Period: period, Passages: piece})
		}
	}
	for _, document := range r.Periods[period].Documents {
		u.places[document] = new(place)
		place.before += r.Text.Documents[document].Sentences()
	}
}

// groupByUnit joins the documents that share a Document.Unit. One that has none is a group by itself, and counts as lacking.
func (r *Run) groupByUnit(documents []int) (groups [][]int, lacking int) {
	places := map[string]int{}
	for _, document := range documents {
		value := r.Documents[document].Unit
		place, seen := places[value]
		if value == "" {
			lacking++
		}
		if !seen || value == "" {
			place, places[value], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[place] = append(groups[place], document)
	}
	return groups, lacking
}
