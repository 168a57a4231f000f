package cause

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
)

const (
	// few is how many sources are set aside together.
	few = 3
	// mostUses is a share of a period's uses from which a few sources speak for it, whatever is left without them.
	mostUses = 0.7
)

// sources numbers the authors, and as sources by themselves the documents that have none.
type sources struct {
	ofDocument []int
	names      []string
	tokens     []map[int]int64 // by period and source
}

func newSources(sample *uses.Sample) sources {
	s, numbers := sources{tokens: make([]map[int]int64, len(sample.Periods))}, map[string]int{}
	for period := range s.tokens {
		s.tokens[period] = map[int]int64{}
	}
	for _, d := range sample.Documents {
		if _, seen := numbers[d.Source]; !seen || d.Source == "" {
			numbers[d.Source], s.names = len(s.names), append(s.names, cmp.Or(d.Source, d.Title))
		}
		if s.ofDocument = append(s.ofDocument, numbers[d.Source]); d.Period != uses.None {
			s.tokens[d.Period][numbers[d.Source]] += d.Tokens
		}
	}
	return s
}

// leadingSources returns the few sources whose share of the word's uses on one side most exceeds their share of its text,
// with those two shares.
func (w word) leadingSources(side int) (leading []int, ofUses, ofText float64) {
	counts := map[int]float64{}
	for _, u := range w.uses[side] {
		counts[w.sources.ofDocument[u.Document]]++
	}
	p := w.periods[side]
	shares := func(source int) (float64, float64) {
		return counts[source] / float64(len(w.uses[side])), float64(w.sources.tokens[p][source]) / float64(w.space.Periods[p].Tokens)
	}
	excess := func(source int) float64 { own, text := shares(source); return own - text }
	leading = slices.SortedFunc(maps.Keys(counts), func(a, b int) int { return cmp.Or(cmp.Compare(excess(b), excess(a)), a-b) })
	leading = slices.DeleteFunc(leading[:min(few, len(leading))], func(source int) bool { return excess(source) <= 0 })
	for _, source := range leading {
		own, text := shares(source)
		ofUses, ofText = ofUses+own, ofText+text
	}
	return leading, ofUses, ofText
}

// fewSources returns the signal of the few sources that use the word most beyond their share of a period's text.
func (w word) fewSources() Signal {
	side := 1
	leading, ofUses, ofText := w.leadingSources(1)
	if earlier, ofEarlierUses, ofEarlierText := w.leadingSources(0); ofEarlierUses-ofEarlierText > ofUses-ofText {
		side, leading, ofUses, ofText = 0, earlier, ofEarlierUses, ofEarlierText
	}
	if len(leading) == 0 {
		return Signal{Left: math.NaN()}
	}
	var names []string
	for _, source := range leading {
		names = append(names, w.sources.names[source])
	}
	s := w.setAside(strings.Join(names, "; "), func(u *uses.Use) bool { return slices.Contains(leading, w.sources.ofDocument[u.Document]) })
	// Of a handful of uses, any three sources have most.
	s.holds = ofUses >= 2*ofText && len(w.uses[side]) >= 3*few && (ofUses >= mostUses || ofUses >= largePart && s.leavesUnder(littleLeft))
	s.because = s.What + ": " + w.part(ofUses, side)
	return s
}
