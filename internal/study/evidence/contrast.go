package evidence

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/contrast"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// ContrastQuery asks whether groups of a run's documents use some words differently.
type ContrastQuery struct {
	Run    string
	Words  []string // as the run spells them; nil ranks the vocabulary
	By     string   // the field whose values are the groups
	Groups []string // the values to compare; nil is all
	Within []string // fields to hold fixed, or period or decade
	Unit   string
	Top    int // collocates and sentences for each word and group
}

// Contrasts is the answer to a ContrastQuery. The whole vocabulary gets only Differences, the surest first.
type Contrasts struct {
	Differences store.Table // a row for each word and pair of groups
	Collocates  store.Table // the words that stand near it in one group far more than in the other
	Uses        store.Table // each group's uses that are least like the other's
}

const (
	// contrastUses is how many uses of a word are read in each group.
	contrastUses = 4000
	// mostGroups is how many are compared each with every other.
	mostGroups = 20
)

// grouping is a sample's documents sorted into groups and strata.
type grouping struct {
	names         []string
	group, strata []int // by document; uses.None for one that lacks a value
}

// Contrast compares every two groups, and tells report which documents it leaves out and what weakens the result.
func Contrast(ctx context.Context, db *store.DB, q ContrastQuery, report progress.Reporter) (found Contrasts, err error) {
	if err := NeedsAnalysis(ctx, db, q.Run, "contrasts"); err != nil {
		return found, err
	}
	of, words := store.SampleOf{Run: q.Run, Limit: contrastUses, Unit: q.Unit}, q.Words
	unit, err := db.QuestionUnit(ctx, q.Run, q.Unit)
	if err != nil {
		return found, err
	}
	if strings.EqualFold(unit, q.By) { // the question is about those very authors
		of.Unit, of.KeepWhole = store.DocumentUnit, q.Unit == ""
	}
	if words == nil {
		if words, err = commonWords(ctx, db, q.Run); err != nil {
			return found, err
		}
		of.Limit = vocabularyUses
	}
	var sorted grouping
	if of.Fields, of.Stratify, err = q.sorting(ctx, db, &sorted, report); err != nil {
		return found, err
	}
	var differences, collocates []Row
	found.Uses = NewTable(nil, append(slices.Clone(useColumns), "group", "against")...)
	for of.Words = range slices.Chunk(words, vocabularyAtOnce) {
		sample, err := db.Sample(ctx, of)
		if err != nil {
			return found, err
		}
		groups := contrast.New(sample.Regrouped(sorted.names, func(document int) int { return sorted.group[document] }), sorted.strata)
		var questions []pairOfGroups
		for _, word := range of.Words {
			for a := range sorted.names {
				for b := a + 1; b < len(sorted.names); b++ {
					questions = append(questions, pairOfGroups{groups, word, [2]int{a, b}})
				}
			}
		}
		rows, err := forEach(ctx, questions, pairOfGroups.difference)
		if differences = append(differences, rows...); err != nil {
			return found, err
		}
		if q.Words != nil && q.Top > 0 {
			more, quotations, err := whatDiffers(ctx, db, q, sample, questions)
			if collocates, found.Uses.Rows = append(collocates, more...), append(found.Uses.Rows, quotations.Rows...); err != nil {
				return found, err
			}
		}
	}
	if addQ(differences); q.Words == nil {
		sortDescending(differences, "low")
	}
	found.Differences = NewTable(differences, strings.Fields("word group_a group_b difference low high p q uses_a uses_b units_a units_b note")...)
	found.Collocates = NewTable(collocates, strings.Fields("word group against collocate share other_share")...)
	return found, nil
}

// sorting returns the fields that a sample needs, and the function that sorts its documents and keeps the result in into.
// The names period and decade stand for those, unless the documents have such a field.
func (q ContrastQuery) sorting(ctx context.Context, db *store.DB, into *grouping, report progress.Reporter) (fields []store.Field, _ func(*uses.Sample) (int, error), err error) {
	var readers []func(*uses.Sample, uses.Document) string
	for i, name := range append([]string{q.By}, q.Within...) {
		field, at := store.Field{Flag: "--by", Name: name}, len(fields)
		if i > 0 {
			field.Flag = "--within"
		}
		if i > 0 && strings.EqualFold(name, q.By) {
			return nil, nil, Unavailablef("--within %s holds fixed what --by compares; name another field", name)
		}
		switch err := db.CheckField(ctx, q.Run, field.Flag, name); {
		case err == nil:
			fields, readers = append(fields, field), append(readers, func(_ *uses.Sample, d uses.Document) string { return d.Values[at] })
		case strings.EqualFold(name, "period"):
			readers = append(readers, func(s *uses.Sample, d uses.Document) string { return s.Periods[d.Period].Span })
		case strings.EqualFold(name, "decade"):
			readers = append(readers, decadeOf)
		default:
			return nil, nil, Unavailable(err.Error())
		}
	}
	return fields, func(sample *uses.Sample) (int, error) {
		if into.names == nil {
			if *into, err = q.sortDocuments(sample, readers, report); err != nil {
				return 0, err
			}
		}
		for i := range sample.Documents {
			sample.Documents[i].Stratum = into.group[i]
		}
		return 2 * len(into.names), nil // so that a small group is not thinned with the large ones
	}, nil
}

func decadeOf(_ *uses.Sample, d uses.Document) string {
	if !d.Date.Known {
		return ""
	}
	return fmt.Sprint(d.Date.Year-(d.Date.Year%10+10)%10, "s")
}

// sortDocuments takes a reader of the group's value, and then one for each value that is held fixed.
func (q ContrastQuery) sortDocuments(sample *uses.Sample, readers []func(*uses.Sample, uses.Document) string, report progress.Reporter) (g grouping, err error) {
	units := map[string]map[string]bool{} // by group
	for _, d := range sample.Documents {
		if value := readers[0](sample, d); value != "" {
			if units[value] == nil {
				units[value] = map[string]bool{}
			}
			units[value][cmp.Or(d.Unit, fmt.Sprint("\n", d.ID))] = true
		}
	}
	if g.names, err = q.chooseGroups(slices.Sorted(maps.Keys(units))); err != nil {
		return g, err
	}
	strata, lacking := map[string]int{}, 0
	for _, d := range sample.Documents {
		var values []string
		for _, read := range readers {
			values = append(values, read(sample, d))
		}
		key := strings.Join(values[1:], "\n")
		if _, seen := strata[key]; !seen {
			strata[key] = len(strata)
		}
		if g.group, g.strata = append(g.group, slices.Index(g.names, values[0])), append(g.strata, strata[key]); slices.Contains(values, "") {
			g.group[len(g.group)-1], lacking = uses.None, lacking+1
		}
	}
	if lacking > 0 {
		report.Note("Left out %s without a value of %s.", say.Count(lacking, "document"), strings.Join(append([]string{q.By}, q.Within...), " or "))
	}
	g.describeThin(sample, units, report)
	return g, nil
}

// describeThin names the groups with too few units to test by. It takes the values and the documents without one that each group has.
func (g grouping) describeThin(sample *uses.Sample, units map[string]map[string]bool, report progress.Reporter) {
	grouped := sample.Regrouped(g.names, func(document int) int { return g.group[document] })
	documents := map[int]int{}
	for _, group := range g.group {
		documents[group]++
	}
	var fewValues, fewDocuments, cut []string
	for i, name := range g.names {
		switch {
		case grouped.ByValue(i) && len(units[name]) < analysis.MinUnits:
			fewValues = append(fewValues, fmt.Sprintf("%s (%d)", name, len(units[name])))
		case grouped.ByValue(i):
		case documents[i] < analysis.FewestWhole(sample.MayCut):
			cut = append(cut, name)
		case documents[i] < analysis.MinUnits:
			fewDocuments = append(fewDocuments, fmt.Sprintf("%s (%d)", name, documents[i]))
		}
	}
	const tooFew = "So few cannot show a difference, as a rule: it cannot be told from their own habits."
	if fewValues != nil {
		report.Note("Fewer than %d values of %s in %s. "+tooFew, analysis.MinUnits, sample.SourceField, say.Some(fewValues))
	}
	if fewDocuments != nil {
		report.Note("Fewer than %d documents in %s. "+tooFew+" --unit document asks only whether these very texts differ.", analysis.MinUnits, say.Some(fewDocuments))
	}
	if cut != nil {
		report.Note("Fewer than %d documents in %s, so blocks of text are shuffled there, and the habits of one text can pass for the group's.",
			analysis.MinUnits, say.Some(cut))
	}
}

// chooseGroups returns the asked ones among a field's values, in any case, or all.
func (q ContrastQuery) chooseGroups(values []string) ([]string, error) {
	chosen := values
	if q.Groups != nil {
		chosen = nil
		for _, typed := range q.Groups {
			at := slices.Index(values, typed)
			if at < 0 {
				at = slices.IndexFunc(values, func(value string) bool { return strings.EqualFold(value, strings.TrimSpace(typed)) })
			}
			if at < 0 {
				return nil, Unavailablef("--groups: no document has the %s %q; choose from %s", q.By, typed, say.Some(values))
			} else if !slices.Contains(chosen, values[at]) {
				chosen = append(chosen, values[at])
			}
		}
	}
	if len(chosen) < 2 || len(chosen) > mostGroups {
		return nil, Unavailablef("%s gives %s (%s), and a contrast takes from 2 to %d; choose another field, or name some with --groups", q.By, say.Count(len(chosen), "group"), say.Some(chosen), mostGroups)
	}
	return chosen, nil
}

// pairOfGroups is the question about one word and two groups.
type pairOfGroups struct {
	*contrast.Groups
	word  string
	sides [2]int
}

func (p pairOfGroups) name(side int) string { return p.Periods[p.sides[side]].Name }

func (p pairOfGroups) difference() Row {
	r := p.Compare(p.word, p.sides)
	return Row{
		"word": p.word, "group_a": p.name(0), "group_b": p.name(1), "note": orNil(r.Note),
		"difference": store.Finite(r.Difference), "low": store.Finite(r.Low), "high": store.Finite(r.High), "p": store.Finite(r.P),
		"uses_a": r.Uses[0], "uses_b": r.Uses[1], "units_a": r.Units[0], "units_b": r.Units[1],
	}
}

// whatDiffers returns each group's collocates and telling sentences, from uses that have the same mix of strata in both.
func whatDiffers(ctx context.Context, db *store.DB, q ContrastQuery, sample *uses.Sample, questions []pairOfGroups) (collocates []Row, _ store.Table, err error) {
	ordinary := questions[0].Ordinary(uses.Whole)
	var chosen []uses.Use
	var rows []Row
	for _, p := range questions {
		sides := p.Balanced(p.word, p.sides)
		for side, own := range sides {
			others := sides[1-side]
			telling := p.Telling(own, others)
			for _, id := range telling[:min(q.Top, len(telling))] {
				collocates = append(collocates, Row{
					"word": p.word, "group": p.name(side), "against": p.name(1 - side), "collocate": sample.Words[id], "share": shareNear(own, id), "other_share": shareNear(others, id),
				})
			}
			for _, n := range p.MostNovel(own, others, ordinary, q.Top) {
				chosen, rows = append(chosen, n.Use), append(rows, Row{
					"word": p.word, "group": p.name(side), "against": p.name(1 - side), "kind": "telling", "telling": orNil(strings.Join(n.Telling, ", ")), "novelty": n.Novelty,
				})
			}
		}
	}
	table, err := quoted(ctx, db, q.Run, sample, chosen, rows, "group", "against")
	return collocates, table, err
}

// shareNear returns the share of some uses that have a word near them.
func shareNear(some []uses.Use, id int32) float64 {
	near := 0
	for i := range some {
		if slices.Contains(some[i].Near(), id) {
			near++
		}
	}
	return float64(near) / float64(len(some))
}
