package analysis

import (
	"slices"

	"lexshift/internal/analysis/units"
	"lexshift/internal/encoded"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// maxUnits bounds the test's memory. Past it, a period's units that follow each other are joined, which is no less valid.
const maxUnits = 10_000

// The names of the kinds of unit other than the values of a field.
const (
	DocumentUnits = "documents"
	BlockUnits    = "blocks of sentences"
)

// Design is some pairs of a run's periods, with the units that their test shuffles.
type Design struct {
	Pairs    []period.Pair
	field    string // whose values Document.Unit holds
	division *units.Division
}

// Designs returns at most two designs that cover the run's pairs: those whose units are the values of the named field,
// and those whose units are documents or blocks. mayCut is the argument of units.FewestWhole. warn is told what weakens the designs.
func (r *Run) Designs(field string, mayCut bool, warn progress.Reporter) (designs []Design) {
	divider := units.NewDivider(r.unitDocuments(field), mayCut)
	var byValue, byDocument []period.Pair
	for _, pair := range r.Pairs {
		if divider.KeepsValues(pair) {
			byValue = append(byValue, pair)
		} else {
			byDocument = append(byDocument, pair)
		}
	}
	if byValue != nil && divider.Lacking() > 0 {
		warn.Note("No %s for %s; each is shuffled by itself.", field, say.Count(divider.Lacking(), "document"))
	}
	var thin units.Thin
	for _, pairs := range [][]period.Pair{byValue, byDocument} {
		if pairs == nil {
			continue
		}
		design := Design{Pairs: pairs, field: field, division: divider.For(pairs...)}
		for position, p := range r.Periods {
			if design.has(position) {
				thin.Add(design.division, position, p.Name)
			}
		}
		designs = append(designs, design)
	}
	warnOfThinPeriods(thin, field, warn)
	return designs
}

// unitDocuments returns the run's documents as package units takes them. Without a field, none has a value.
func (r *Run) unitDocuments(field string) []units.Document {
	documents := make([]units.Document, len(r.Documents))
	for position, p := range r.Periods {
		for _, i := range p.Documents {
			documents[i] = units.Document{Period: position, Tokens: r.Documents[i].Tokens, Sentences: r.Text.Documents[i].Sentences()}
			if field != "" {
				documents[i].Value = r.Documents[i].Unit
			}
		}
	}
	return documents
}

func warnOfThinPeriods(thin units.Thin, field string, warn progress.Reporter) {
	const tooFew = "So few cannot show a change, as a rule: it cannot be told from their own habits. " +
		"The scores still rank the words, and --unit document asks only whether these very texts differ."
	if thin.FewValues != nil {
		warn.Note("Fewer than %d values of %s in %s. "+tooFew, units.Enough, field, say.Some(thin.FewValues))
	}
	if thin.FewDocuments != nil {
		warn.Note("Fewer than %d documents in %s. "+tooFew+" It also suits files that each hold many texts.",
			units.Enough, say.Some(thin.FewDocuments))
	}
	if thin.Cut != nil {
		warn.Note("Fewer than %d documents in %s, so the context test shuffles blocks of text there; "+
			"one text's habits can then pass for change.", units.Enough, say.Some(thin.Cut))
	}
}

// ByValue reports whether the design's units are the values of its field.
func (d Design) ByValue() bool { return d.division.ByValue }

// has reports whether a period is in one of the design's pairs.
func (d Design) has(position int) bool {
	return slices.ContainsFunc(d.Pairs, func(pair period.Pair) bool { return pair.A == position || pair.B == position })
}

// Unit is the text of one unit.
type Unit struct {
	Period   int
	Passages encoded.Passages
}

// Units is a run's text divided into units.
type Units struct {
	All []Unit // in order of period
	// Kinds says for each period of the design, by name, what its units are: a field's name, DocumentUnits or BlockUnits.
	Kinds map[string]string

	division *units.Division
	whole    []int         // by document that is not cut, the place in All of its unit
	blocks   map[int][]int // by document that is cut, the place in All at which each block of its period begins
}

// Of returns the place in All of the unit that holds a sentence of a document, or its beginning. Both count from 0.
func (u Units) Of(document, sentence int) int {
	if starts, isCut := u.blocks[document]; isCut {
		return starts[u.division.Block(document, sentence)]
	}
	return u.whole[document]
}

// Units returns the text of each unit of a design.
func (r *Run) Units(d Design) Units {
	u := Units{Kinds: map[string]string{}, division: d.division, whole: make([]int, len(r.Documents)), blocks: map[int][]int{}}
	for position, p := range r.Periods {
		var kind string
		switch d.division.Kind(position) {
		case units.Values:
			kind = d.field
			u.addWhole(r, position)
		case units.Documents:
			kind = DocumentUnits
			u.addWhole(r, position)
		case units.Blocks:
			kind = BlockUnits
			u.addBlocks(r, position)
		}
		if d.has(position) {
			u.Kinds[p.Name] = kind
		}
	}
	return u
}

// addWhole adds the units of a period whose documents are not cut.
func (u *Units) addWhole(r *Run, period int) {
	var groups [][]int // the documents of each unit
	places := map[int64]int{}
	for _, document := range r.Periods[period].Documents {
		unit := u.division.Of(document, 0, 0)
		if _, seen := places[unit]; !seen {
			places[unit] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[unit]] = append(groups[places[unit]], document)
	}
	for joined := range slices.Chunk(groups, (len(groups)+maxUnits-1)/maxUnits) {
		documents := slices.Concat(joined...)
		slices.Sort(documents)
		for _, document := range documents {
			u.whole[document] = len(u.All)
		}
		u.All = append(u.All, Unit{Period: period, Passages: r.Text.Joined(documents)})
	}
}

// addBlocks adds the units of a period that is cut into blocks.
func (u *Units) addBlocks(r *Run, period int) {
	documents := r.Periods[period].Documents
	size := u.division.BlockSize(period)
	var starts []int
	for _, block := range r.Text.Of(documents).Divide(size.Sentences) {
		starts = append(starts, len(u.All))
		for _, piece := range block.Pieces(int32(size.Tokens)) {
			u.All = append(u.All, Unit{Period: period, Passages: piece})
		}
	}
	for _, document := range documents {
		u.blocks[document] = starts
	}
}
