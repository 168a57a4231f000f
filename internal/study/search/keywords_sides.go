package search

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/keyness"
	"lexshift/internal/analysis/units"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// sides is the two periods or groups that keywords compares, divided into units.
type sides struct {
	corpus string
	names  [2]string
	tokens [2]int64

	documents []store.Extent
	places    map[int64]int // of each id in documents
	division  *units.Division
	isCut     bool // whether either side is cut into blocks of sentences
	units     []keyness.Unit
	unitAt    map[int64]int32 // by the number that division gives it
}

// readSides chooses the sides as training chooses its periods, and divides them by the same rule.
func (q KeywordQuery) readSides(ctx context.Context, db *store.DB, report progress.Reporter) (*sides, error) {
	selection, err := q.resolve(ctx, db, q.By)
	if err != nil {
		return nil, err
	}
	if strings.EqualFold(selection.Unit, q.By) {
		selection.Unit = ""
	}
	documents, paths, err := db.Documents(ctx, selection, report)
	if err != nil {
		return nil, Unanswerable{err}
	}
	documents = slices.DeleteFunc(documents, func(d analysis.Document) bool { return d.Tokens == 0 })
	if q.Groups, err = q.chooseGroups(ctx, db, documents); err != nil {
		return nil, err
	}
	documents = q.keepGroups(documents)
	outlines := make([]period.Document, len(documents))
	for i, d := range documents {
		outlines[i] = d.Document
	}
	periods, err := period.Slice(q.Spec, outlines, paths, report)
	if err != nil {
		return nil, Unanswerable{err}
	}
	pair, err := q.choosePair(periods, report)
	if err != nil {
		return nil, err
	}
	s := &sides{corpus: selection.Corpus, places: map[int64]int{}, unitAt: map[int64]int32{}}
	var divided []units.Document
	for side, p := range pair {
		s.names[side], s.tokens[side] = p.Name, p.Tokens
		for _, i := range p.Documents {
			d := documents[i]
			s.places[d.ID] = len(s.documents)
			s.documents = append(s.documents, store.Extent{ID: d.ID, Tokens: d.Tokens})
			divided = append(divided, units.Document{Period: side, Value: d.Unit, Tokens: d.Tokens})
			if len(p.Documents) >= units.Enough {
				continue
			}
			const query = "SELECT coalesce(max(position), 0) FROM sentences WHERE doc_id = ?"
			if err := db.Each(ctx, query, []any{d.ID}, []any{&divided[len(divided)-1].Sentences}, func() error { return nil }); err != nil {
				return nil, err
			}
		}
	}
	mayCut := q.Unit != "" || selection.Unit != ""
	s.division = units.NewDivider(divided, mayCut).For(period.Pair{A: 0, B: 1})
	if err := s.measureUnits(ctx, db, divided); err != nil {
		return nil, err
	}
	s.describe(selection.Unit, report)
	return s, nil
}

func (q KeywordQuery) dividesTime() bool { return q.Spec != period.Spec{By: q.By} }

// otherGroups names the side of all values but the one that was asked for.
const otherGroups = "all others"

// chooseGroups returns Groups as some documents spell them.
func (q KeywordQuery) chooseGroups(ctx context.Context, db *store.DB, documents []analysis.Document) ([]string, error) {
	values := map[string]bool{}
	for _, d := range documents {
		values[d.Group] = true
	}
	delete(values, "")
	groups, err := ChooseGroups(ctx, db, q.By, q.Groups, slices.Sorted(maps.Keys(values)))
	switch {
	case len(groups) > 2:
		return nil, unanswerablef("--groups takes two values, or one to set against all others")
	case len(groups) == 1 && len(q.Groups) > 1 && findValue(groups, q.Groups[0]) != "":
		return nil, unanswerablef("both sides are %s; name another group, or only that one to set it against all others", groups[0])
	}
	return groups, err
}

// keepGroups returns the documents of Groups. A single group is set against otherGroups, unless it is divided in time.
func (q KeywordQuery) keepGroups(documents []analysis.Document) []analysis.Document {
	if len(q.Groups) == 0 {
		return documents
	}
	if len(q.Groups) == 2 || q.dividesTime() {
		return slices.DeleteFunc(documents, func(d analysis.Document) bool { return !slices.Contains(q.Groups, d.Group) })
	}
	for i, d := range documents {
		if d.Group != "" && d.Group != q.Groups[0] {
			documents[i].Group = otherGroups
		}
	}
	return documents
}

// choosePair returns the periods that From and To name. By default they are those of defaultPair.
func (q KeywordQuery) choosePair(periods []period.Period, report progress.Reporter) (pair [2]period.Period, err error) {
	periods = slices.DeleteFunc(periods, func(p period.Period) bool { return len(p.Documents) == 0 })
	var names []string
	for _, p := range periods {
		names = append(names, p.Name)
	}
	from, to := q.defaultPair(periods)
	takesDefault := len(periods) > 2 && q.From == "" && q.To == ""
	if takesDefault && q.By != "" && !q.dividesTime() {
		report.Note("Taking the two largest of %s; --groups chooses others.", say.Some(names))
	} else if takesDefault {
		report.Note("Taking two of %s; --from and --to choose others.", say.Some(names))
	}
	if q.From == to || q.To == from { // one flag alone may turn the pair around
		from, to = to, from
	}
	var unknown []string
	for side, name := range []string{cmp.Or(q.From, from), cmp.Or(q.To, to)} {
		if at := slices.Index(names, name); at >= 0 {
			pair[side] = periods[at]
		} else {
			unknown = append(unknown, strconv.Quote(name))
		}
	}
	if unknown != nil {
		return pair, unanswerablef("there is no period or group %s; choose from %s", strings.Join(unknown, " or "), say.Some(names))
	}
	if pair[0].Name == pair[1].Name {
		return pair, unanswerablef("both sides are %s; choose two of %s with --from and --to", pair[0].Name, say.Some(names))
	}
	return pair, nil
}

// defaultPair names the sides that Groups gives, or else the two largest groups, or the first period and the last of its group.
func (q KeywordQuery) defaultPair(periods []period.Period) (from, to string) {
	switch {
	case q.By == "" || q.dividesTime():
		for _, p := range periods {
			if p.Group == periods[0].Group {
				to = p.Name
			}
		}
		return periods[0].Name, to
	case len(q.Groups) == 2:
		return q.Groups[0], q.Groups[1]
	case len(q.Groups) == 1:
		return otherGroups, q.Groups[0]
	}
	bySize := slices.SortedStableFunc(slices.Values(periods), func(a, b period.Period) int { return cmp.Compare(b.Tokens, a.Tokens) })
	return min(bySize[0].Name, bySize[1].Name), max(bySize[0].Name, bySize[1].Name)
}

// measureUnits sets the units with their tokens. Only blocks need the text to be read.
func (s *sides) measureUnits(ctx context.Context, db *store.DB, divided []units.Document) error {
	add := func(document, sentence, token int, tokens int64) {
		number := s.division.Of(document, sentence, token)
		if _, known := s.unitAt[number]; !known {
			s.unitAt[number] = int32(len(s.units))
			s.units = append(s.units, keyness.Unit{Side: divided[document].Period})
		}
		s.units[s.unitAt[number]].Tokens += tokens
	}
	var cut []store.Extent
	for i, d := range divided {
		if s.division.Kind(d.Period) == units.Blocks {
			cut = append(cut, s.documents[i])
		} else {
			add(i, 0, 0, d.Tokens)
		}
	}
	s.isCut = cut != nil
	return eachTokenized(ctx, db, cut, func(sentence tokenized) {
		document := s.places[sentence.document]
		for token := range eachNgram(sentence.tokens, 1) {
			add(document, sentence.position-1, token, 1)
		}
	})
}

// unitOf returns the index of the unit that holds a token. The document is a place in documents, and all count from 0.
func (s *sides) unitOf(document, sentence, token int) int32 {
	return s.unitAt[s.division.Of(document, sentence, token)]
}

// describe says what is compared, and warns of a side with few units.
func (s *sides) describe(unitField string, report progress.Reporter) {
	var counts [2]int
	for _, unit := range s.units {
		counts[unit.Side]++
	}
	var described [2]string
	var thin units.Thin
	for side, name := range s.names {
		what := say.Count(counts[side], "document")
		if kind := s.division.Kind(side); kind == units.Values {
			what = say.Count(counts[side], "unit") + " by " + unitField
		} else if kind == units.Blocks {
			what = say.Count(counts[side], "block") + " of sentences"
		}
		described[side] = fmt.Sprintf("%s (%s, %s)", name, say.Count(s.tokens[side], "token"), what)
		thin.Add(s.division, side, name)
	}
	report.Note("A is %s, and B is %s.", described[0], described[1])
	if few := slices.Concat(thin.FewValues, thin.FewDocuments); few != nil {
		report.Note("Fewer than %d units in %s. So few cannot show a difference, as a rule, and a single one gives no p. "+
			"--unit document asks only whether these very texts differ.", units.Enough, say.Some(few))
	}
	if thin.Cut != nil {
		report.Note("Fewer than %d documents in %s, so the units there are blocks of text; one text's habits can then pass for a difference.",
			units.Enough, say.Some(thin.Cut))
	}
}
