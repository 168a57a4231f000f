package analysis

import (
	"fmt"
	"math"
	"slices"

	"lexshift/internal/encoded"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

const (
	// blocks is how many runs of sentences a period with too few documents is cut into.
	blocks = 200
	// maxUnits bounds the test's memory. Past it, units that follow each other are joined, which is no less valid.
	maxUnits = 10_000
)

// The kinds of unit other than the values of a field.
const (
	DocumentUnits = "documents"
	BlockUnits    = "blocks of sentences"
)

// Unit is text that stands or falls together, and that the test therefore shuffles as a whole.
type Unit struct {
	Period   int
	Passages encoded.Passages
}

// Units is a run's text divided into units.
type Units struct {
	All []Unit // in order of period
	// Kinds says for each period of the design, by name, what its units are: a field's name, DocumentUnits or BlockUnits.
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

// Design is some pairs of a run's periods, with the units that their test shuffles.
type Design struct {
	Pairs []period.Pair
	field string // whose values are the units; "" for documents
	// fewestWhole is the number of documents below which a period is cut into blocks, if the units are documents.
	fewestWhole int
}

// Designs returns at most two designs that cover the run's pairs: those whose units are the values of the named field, which
// Document.Unit holds, and those whose units are documents, as KeepsValues decides. mayCut is the argument of FewestWhole,
// and warn is told what weakens the designs.
func (r *Run) Designs(field string, mayCut bool, warn progress.Reporter) (designs []Design) {
	authors, lacking := make([]Authorship, len(r.Periods)), 0
	for i, p := range r.Periods {
		for _, document := range p.Documents {
			authors[i].Add(r.Documents[document].Unit, r.Documents[document].Tokens)
		}
		lacking += authors[i].Lacking
	}
	byValue, byDocument := Design{field: field}, Design{fewestWhole: FewestWhole(mayCut)}
	for _, pair := range r.Pairs {
		if field != "" && KeepsValues(&authors[pair.A], &authors[pair.B]) {
			byValue.Pairs = append(byValue.Pairs, pair)
		} else {
			byDocument.Pairs = append(byDocument.Pairs, pair)
		}
	}
	var fewValues, fewDocuments, cut []string
	for i, p := range r.Periods {
		if byValue.has(i) && authors[i].Units() < MinUnits {
			fewValues = append(fewValues, fmt.Sprintf("%s (%d)", p.Name, authors[i].Units()))
		}
		if byDocument.has(i) && len(p.Documents) < byDocument.fewestWhole {
			cut = append(cut, p.Name)
		} else if byDocument.has(i) && len(p.Documents) < MinUnits {
			fewDocuments = append(fewDocuments, fmt.Sprintf("%s (%d)", p.Name, len(p.Documents)))
		}
	}
	if byValue.Pairs != nil && lacking > 0 {
		warn.Note("No %s for %s; each is shuffled by itself.", field, say.Count(lacking, "document"))
	}
	const tooFew = "So few cannot show a change, as a rule: it cannot be told from their own habits. " +
		"The scores still rank the words, and --unit document asks only whether these very texts differ."
	if fewValues != nil {
		warn.Note("Fewer than %d values of %s in %s. "+tooFew, MinUnits, field, say.Some(fewValues))
	}
	if fewDocuments != nil {
		warn.Note("Fewer than %d documents in %s. "+tooFew+" It also suits files that each hold many texts.", MinUnits, say.Some(fewDocuments))
	}
	if cut != nil {
		warn.Note("Fewer than %d documents in %s, so the context test shuffles blocks of text there; one text's habits can then pass for change.",
			MinUnits, say.Some(cut))
	}
	return slices.DeleteFunc([]Design{byValue, byDocument}, func(d Design) bool { return d.Pairs == nil })
}

// has reports whether a period is in one of the design's pairs.
func (d Design) has(position int) bool {
	return slices.ContainsFunc(d.Pairs, func(pair period.Pair) bool { return pair.A == position || pair.B == position })
}

// Units divides a run's text as a design asks: into the documents of each period with one Document.Unit, or into documents.
// A period with too few documents is then cut into blocks of sentences.
func (r *Run) Units(d Design) Units {
	u := Units{Kinds: map[string]string{}, places: make([]*unitPlace, len(r.Documents))}
	for position, p := range r.Periods {
		kind := d.field
		switch {
		case d.field != "":
			u.addGroups(r, position, r.groupByUnit(p.Documents))
		case len(p.Documents) >= d.fewestWhole:
			u.addGroups(r, position, slices.Collect(slices.Chunk(p.Documents, 1)))
			kind = DocumentUnits
		default:
			u.addBlocks(r, position)
			kind = BlockUnits
		}
		if d.has(position) {
			u.Kinds[p.Name] = kind
		}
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

// groupByUnit joins the documents that share a Document.Unit. One that has none is a group by itself.
func (r *Run) groupByUnit(documents []int) (groups [][]int) {
	places := map[string]int{}
	for _, document := range documents {
		value := r.Documents[document].Unit
		place, seen := places[value]
		if !seen || value == "" {
			place, places[value], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[place] = append(groups[place], document)
	}
	return groups
}
