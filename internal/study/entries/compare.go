package entries

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"lexshift/internal/analysis/cause"
	"lexshift/internal/analysis/senses"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// Comparison is the documents of two periods or groups.
type Comparison struct {
	store.Pair
	documents map[int64]side
	sizes     [2]int // in documents
}

// side says in which of two periods a document lies, and in which unit if that is no document by itself.
type side struct {
	period int
	unit   string
}

// Compare returns the comparison of a pair of a run's periods, with the units of its test.
func Compare(ctx context.Context, db *store.DB, pair store.Pair) (*Comparison, error) {
	periods, err := db.PeriodNames(ctx, pair.Run)
	if err != nil {
		return nil, err
	}
	unit, err := sample.UnitOfPair(ctx, db, pair, "")
	if err != nil {
		return nil, err
	}
	c := &Comparison{Pair: pair, documents: map[int64]side{}}
	return c, eachRunDocument(ctx, db, pair.Run, sample.UnitField(unit, ""), func(d store.RunDocument) {
		c.add(d.ID, periods[d.Period], d.Unit)
	})
}

// eachRunDocument is store.DB.EachRunDocument for the corpus as it is now: a text that has been edited since has its present id.
func eachRunDocument(ctx context.Context, db *store.DB, run, unitField string, visit func(store.RunDocument)) error {
	const query = `SELECT p.doc_id, d.doc_id FROM period_documents p JOIN runs r USING (run)
		JOIN documents d ON d.corpus = r.corpus AND d.source = p.source WHERE run = ? AND p.doc_id NOT IN (SELECT doc_id FROM documents)`
	present := map[int64]int64{}
	var then, now int64
	err := db.Each(ctx, query, []any{run}, []any{&then, &now}, func() error {
		present[then] = now
		return nil
	})
	if err != nil {
		return err
	}
	return db.EachRunDocument(ctx, run, unitField, nil, func(d store.RunDocument) {
		d.ID = cmp.Or(present[d.ID], d.ID)
		visit(d)
	})
}

func (c *Comparison) add(document int64, period, unit string) {
	if at := slices.Index([]string{c.A, c.B}, period); at >= 0 {
		c.documents[document] = side{at, unit}
		c.sizes[at]++
	}
}

// groupings returns a comparison of each grouping of a DWUG with the next.
func (c *Corpus) groupings(ctx context.Context, db *store.DB) (all []*Comparison, err error) {
	groups := map[int64]string{}
	selected, err := db.SelectionQuery(ctx, store.Selection{Corpus: c.Name, By: groupingField})
	if err != nil {
		return nil, err
	}
	var id int64
	var group string
	err = db.Each(ctx, "SELECT doc_id, _group FROM ("+selected+") WHERE _group <> ''", nil, []any{&id, &group}, func() error {
		groups[id] = group
		return nil
	})
	names := slices.Compact(slices.Sorted(maps.Values(groups)))
	for i := 1; i < len(names); i++ {
		comparison := &Comparison{Pair: store.Pair{A: names[i-1], B: names[i]}, documents: map[int64]side{}}
		for id, group := range groups {
			comparison.add(id, group, "")
		}
		all = append(all, comparison)
	}
	return all, err
}

// unitOf returns a name for the unit of a sentence. A period of one document is cut into blocks.
func (c *Comparison) unitOf(document int64, position int) string {
	s := c.documents[document]
	switch {
	case s.unit != "":
		return fmt.Sprint(s.period, " by ", s.unit)
	case c.sizes[s.period] == 1:
		return fmt.Sprint(document, " ", position/blockSentences)
	}
	return fmt.Sprint(document)
}

// divide returns the uses in each period.
func (c *Comparison) divide(uses []*Use) (sides [2][]*Use) {
	for _, u := range uses {
		if s, isIn := c.documents[u.DocumentID]; isIn {
			sides[s.period] = append(sides[s.period], u)
		}
	}
	return sides
}

func (c *Comparison) unitsOf(uses []*Use) []int {
	var numbers numbering
	for _, u := range uses {
		numbers.add(c.unitOf(u.DocumentID, u.Position))
	}
	return numbers.all
}

// Move is a sense's shares in two periods.
type Move struct {
	store.EntrySense
	Before, After Estimate
	// Trend is senses.Gained, Lost, Rose or Fell, or "" if the share moved by no more than chance.
	Trend string
}

// Moves returns one for each listed sense.
func (e *Entry) Moves(c *Comparison) (moves []Move) {
	sides := c.divide(e.Uses)
	estimator := e.estimator()
	before, after := e.shares(estimator, sides[0], c.unitsOf(sides[0])), e.shares(estimator, sides[1], c.unitsOf(sides[1]))
	listed := e.Listed()
	for _, s := range listed {
		m := Move{EntrySense: s, Before: before[s.Position-1], After: after[s.Position-1]}
		m.Trend = senses.Trend(m.Before.estimate, m.After.estimate, len(listed))
		moves = append(moves, m)
	}
	return moves
}

// String returns words such as "gained the sense railway, railroad (0% to 32%)".
func (m Move) String() string {
	shares := fmt.Sprintf("(%.0f%% to %.0f%%)", 100*m.Before.Share, 100*m.After.Share)
	if m.Trend == senses.Gained || m.Trend == senses.Lost {
		return strings.Join([]string{m.Trend, describe(m.EntrySense), shares}, " ")
	}
	return strings.Join([]string{describe(m.EntrySense), m.Trend, shares}, " ")
}

// change returns how far the entry's senses shifted, for a word of the comparison's run, and what that says of its cause.
// The entry has its vectors. Neither result has its q yet.
func (e *Entry) change(c *Comparison, word string) (store.SenseChange, cause.Senses) {
	change := store.SenseChange{WordInPair: store.WordInPair{Word: word, PeriodA: c.A, PeriodB: c.B}, Model: e.Model, Entry: e.Word}
	sides := c.divide(e.Uses)
	var even [2][]*Use
	for i, uses := range sides {
		even[i] = e.withoutRepeats(evenSample(uses))
		even[i] = even[i][:min(len(even[i]), senses.MostInduced)]
	}
	both := slices.Concat(even[:]...)
	measured := e.measured(both)
	measured.Units = c.unitsOf(both)
	setShift(&change, measured, len(even[0]))

	moves := slices.DeleteFunc(e.Moves(c), func(m Move) bool { return m.Trend == "" })
	slices.SortStableFunc(moves, func(a, b Move) int { return trendOrder(a.Trend) - trendOrder(b.Trend) })
	var gained, lost, all []string
	for _, m := range moves {
		all = append(all, m.String())
		if m.Kind == senses.Sense && m.Trend == senses.Gained {
			gained = append(gained, m.Name)
		} else if m.Kind == senses.Sense && m.Trend == senses.Lost {
			lost = append(lost, m.Name)
		}
	}
	change.Gained, change.Lost, change.Moved = strings.Join(gained, "; "), strings.Join(lost, "; "), strings.Join(all, "; ")
	evidence := e.evidence(c, moves)
	evidence.Shift = change.Shift
	return change, evidence
}

func trendOrder(trend string) int {
	return slices.Index([]string{senses.Gained, senses.Lost, senses.Rose, senses.Fell}, trend)
}

// evidence words the moves of an entry for its cause. A sense counts only if it moved among the uses outside names and
// phrases too, since a phrase that comes in lowers the share of every sense.
func (e *Entry) evidence(c *Comparison, moves []Move) (s cause.Senses) {
	const mostNamed = 2
	ordinary := *e
	ordinary.Uses = slices.DeleteFunc(slices.Clone(e.Uses), func(u *Use) bool { return e.Senses[e.place(u.Sense)].Kind != senses.Sense })
	among := map[string]Move{}
	for _, m := range ordinary.Moves(c) {
		among[m.Sense] = m
		s.Count++
	}
	named := map[string][]string{}
	for _, m := range moves {
		own := among[m.Sense]
		if m.Kind == senses.Sense && own.Trend == "" {
			continue
		}
		if m.Kind == senses.Sense {
			s.Move = max(s.Move, min(math.Abs(own.After.Share-own.Before.Share), math.Abs(m.After.Share-m.Before.Share)))
		}
		if len(named[m.Kind]) < mostNamed {
			named[m.Kind] = append(named[m.Kind], m.String())
		}
	}
	s.Moved, s.Phrase, s.Name = strings.Join(named[senses.Sense], "; "), strings.Join(named[senses.Phrase], "; "), strings.Join(named[senses.Name], "; ")
	return s
}

// setShift sets the shift, p and the numbers of uses, from the vectors of both periods, of which so many are the first's.
func setShift(change *store.SenseChange, measured senses.Uses, first int) {
	rows := make([]int, measured.Len())
	for row := range rows {
		rows[row] = row
	}
	change.UsesA, change.UsesB = first, len(rows)-first
	change.Shift, change.P = measured.Shift(rows[:first], rows[first:])
	if math.IsNaN(change.Shift) {
		change.Note = "a period has its uses in fewer than two units"
	}
}
