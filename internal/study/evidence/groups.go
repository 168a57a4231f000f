package evidence

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// mostGroups is how many are compared each with every other.
const mostGroups = 20

// valueReader returns a document's value of a field, or "" if it has none.
type valueReader func(*uses.Sample, uses.Document) string

// groupSorter sorts a run's documents into the groups and the strata of a contrast.
type groupSorter struct {
	query  ContrastQuery
	report progress.Reporter
	// findAsked returns the query's groups among the values that the documents have.
	findAsked func(values []string) ([]string, error)
	// fields are those that a sample must read.
	fields []store.Field
	// readers has that of the group, and then one for each value that is held fixed.
	readers []valueReader

	// The first sample sets the rest. Every later one has the same documents.
	names  []string
	groups []int // by document; uses.None for one that is left out
	strata []int // by document
}

// newGroupSorter checks the query's fields. The names period and decade stand for those, unless the documents have such a field.
func newGroupSorter(ctx context.Context, db *store.DB, q ContrastQuery, report progress.Reporter) (*groupSorter, error) {
	s := &groupSorter{query: q, report: report}
	s.findAsked = func(values []string) ([]string, error) { return search.ChooseGroups(ctx, db, q.By, q.Groups, values) }
	if err := s.addReader(ctx, db, store.Field{Flag: "--by", Name: q.By}); err != nil {
		return nil, err
	}
	for _, name := range q.Within {
		if strings.EqualFold(name, q.By) {
			return nil, Unavailablef("--within %s holds fixed what --by compares; name another field", name)
		}
		if err := s.addReader(ctx, db, store.Field{Flag: "--within", Name: name}); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *groupSorter) addReader(ctx context.Context, db *store.DB, field store.Field) error {
	absent := db.CheckField(ctx, s.query.Run, field.Flag, field.Name)
	switch {
	case absent == nil:
		place := len(s.fields)
		s.fields = append(s.fields, field)
		s.readers = append(s.readers, func(_ *uses.Sample, d uses.Document) string { return d.Values[place] })
	case strings.EqualFold(field.Name, "period"):
		s.readers = append(s.readers, func(outline *uses.Sample, d uses.Document) string { return outline.Periods[d.Period].Span })
	case strings.EqualFold(field.Name, "decade"):
		s.readers = append(s.readers, decadeOf)
	default:
		return Unavailable(absent.Error())
	}
	return nil
}

func decadeOf(_ *uses.Sample, d uses.Document) string {
	if !d.Date.Known {
		return ""
	}
	return fmt.Sprint(d.Date.Year-(d.Date.Year%10+10)%10, "s")
}

// stratify is the function of that name in sample.Of. It has a word's uses limited in each group.
func (s *groupSorter) stratify(outline *uses.Sample) (int, error) {
	if s.names == nil {
		if err := s.sort(outline); err != nil {
			return 0, err
		}
	}
	for i, group := range s.groups {
		outline.Documents[i].Stratum = group
	}
	return 2 * len(s.names), nil // so that a small group is not thinned with the large ones
}

// sort sets the names of the groups, and each document's group and stratum.
func (s *groupSorter) sort(outline *uses.Sample) (err error) {
	tokens := map[string]int64{}
	for _, d := range outline.Documents {
		tokens[s.readers[0](outline, d)] += d.Tokens
	}
	delete(tokens, "")
	if s.names, err = s.chooseGroups(tokens); err != nil {
		return err
	}
	strata := map[string]int{} // by the values that are held fixed
	lacking := 0
	for _, d := range outline.Documents {
		var values []string
		for _, read := range s.readers {
			values = append(values, read(outline, d))
		}
		fixed := strings.Join(values[1:], "\n")
		if _, seen := strata[fixed]; !seen {
			strata[fixed] = len(strata)
		}
		group := slices.Index(s.names, values[0])
		if slices.Contains(values, "") {
			group = uses.None
			lacking++
		}
		s.groups = append(s.groups, group)
		s.strata = append(s.strata, strata[fixed])
	}
	if lacking > 0 {
		fields := append([]string{s.query.By}, s.query.Within...)
		s.report.Note("Left out %s without a value of %s.", say.Count(lacking, "document"), strings.Join(fields, " or "))
	}
	return nil
}

// chooseGroups takes the tokens of each value of the field, and returns the values that were asked for.
// If none were, it returns all, or of more than mostGroups the two largest.
func (s *groupSorter) chooseGroups(tokens map[string]int64) (chosen []string, err error) {
	q := s.query
	chosen = slices.Sorted(maps.Keys(tokens))
	if q.Groups != nil {
		if chosen, err = s.findAsked(chosen); err != nil {
			return nil, Unavailable(err.Error())
		}
	} else if len(chosen) > mostGroups {
		slices.SortStableFunc(chosen, func(a, b string) int { return cmp.Compare(tokens[b], tokens[a]) })
		chosen = slices.Sorted(slices.Values(chosen[:2]))
		s.report.Note("Taking %s and %s, which have most text among the %s values of %s; --groups chooses others.",
			chosen[0], chosen[1], say.Number(len(tokens)), q.By)
	}
	if len(chosen) < 2 || len(chosen) > mostGroups {
		return nil, Unavailablef("%s gives %s (%s), and a contrast takes from 2 to %d; choose another field, or name some with --groups",
			q.By, say.Count(len(chosen), "group"), say.Some(chosen), mostGroups)
	}
	return chosen, nil
}
