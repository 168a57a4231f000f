package entries

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/input/date"
	"lexshift/store"
)

// Summary is a sense as an entry lists it. Its passage is its first use, or without dates its most typical one.
type Summary struct {
	Word  string `db:"word"`
	Sense string `db:"sense"`
	Name  string `db:"name"`
	Kind  string `db:"kind"`
	Uses  int64  `db:"uses"`
	Estimate
	FirstYear *int `db:"first_year"`
	LastYear  *int `db:"last_year"`
	Onset
	NamedBy string `db:"named_by"`
	// Judged counts the uses that people gave it, and Doubtful those that count for no sense and are likeliest to have this one.
	Judged     int      `db:"judged"`
	Doubtful   int      `db:"doubtful"`
	StandIns   []string `db:"stand_ins"`
	Collocates []string `db:"collocates"`
	Definition string   `db:"definition,null"`
	Note       string   `db:"note,null"`
	Title      string   `db:"title,null"`
	store.Passage
	// IsFirstCertain says that every use before the first has been read.
	IsFirstCertain bool
}

// Summaries returns one for each listed sense.
func (e *Entry) Summaries(ctx context.Context, db *store.DB) ([]Summary, error) {
	shares := e.shares(e.estimator(), e.Uses, nil)
	var summaries []Summary
	var quoted []*Use // for each summary, or nil
	for _, s := range e.Listed() {
		first, last := e.First(s), e.Last(s)
		members := e.members(s.Sense)
		summary := Summary{
			Word: e.Word, Sense: s.Sense, Name: s.Name, Kind: s.Kind, Uses: int64(math.Round(weightOf(members))), Estimate: shares[s.Position-1],
			FirstYear: yearOf(first.Use), LastYear: yearOf(last.Use), NamedBy: s.NamedBy,
			StandIns: s.StandIns, Collocates: s.Collocates, Definition: s.Definition, IsFirstCertain: first.IsCertain,
		}
		for _, u := range e.Uses {
			if slices.Contains(u.Labels, s.Sense) {
				summary.Judged++
			} else if u.IsDoubtful && u.Sense == s.Sense {
				summary.Doubtful++
			}
		}
		switch {
		case len(members) == 0:
			summary.Note = "no use surely has it"
		case first.Use == nil:
			summary.Note = "no dated document has it"
		case !first.IsCertain || !last.IsCertain:
			summary.Note = "its years are those of a sample"
		default:
			summary.Note = lessSure(members, first.Use, last.Use)
		}
		shown := first.Use
		if typical := e.Examples(s, 1); shown == nil && typical != nil {
			shown = typical[0]
		}
		summaries = append(summaries, summary)
		quoted = append(quoted, shown)
	}
	if err := e.setOnsets(ctx, db, summaries); err != nil {
		return nil, err
	}
	err := quote(ctx, db, slices.DeleteFunc(slices.Clone(quoted), func(u *Use) bool { return u == nil }))
	for i, u := range quoted {
		if u != nil {
			summaries[i].Title, summaries[i].Passage = u.Document.Title, u.Passage
		}
	}
	return summaries, err
}

// lessSure says how far a sense's members reach beyond its first and last sure use, where several do, as in
// "4 less sure uses until 2020". It returns "" otherwise.
func lessSure(members []*Use, first, last *Use) string {
	var before, after []date.Date
	for _, u := range members {
		if d := u.Document.Date; d.Known && d.Year < first.Document.Date.Year {
			before = append(before, date.InYear(d.Year))
		} else if d.Known && d.Year > last.Document.Date.Year {
			after = append(after, date.InYear(d.Year))
		}
	}
	var parts []string
	if len(before) >= senses.FewestUnits {
		parts = append(parts, fmt.Sprintf("%d less sure uses from %s", len(before), before[0].Spoken()))
	}
	if len(after) >= senses.FewestUnits {
		parts = append(parts, fmt.Sprintf("%d less sure uses until %s", len(after), after[len(after)-1].Spoken()))
	}
	return strings.Join(parts, "; ")
}

// Examples returns so many of the most typical uses of a sense, each from another unit, in order of time.
func (e *Entry) Examples(s store.EntrySense, most int) []*Use {
	members := e.members(s.Sense)
	typical := slices.SortedStableFunc(slices.Values(members), func(a, b *Use) int {
		return cmp.Compare(b.Centrality*b.Probability, a.Centrality*a.Probability)
	})
	chosen := fromManyUnits(typical, most)
	if len(chosen) == 0 {
		return nil
	}
	return slices.DeleteFunc(members, func(u *Use) bool { return !slices.Contains(chosen, u) })
}

// fromManyUnits returns so many of some uses from their start, but no second of a unit while another unit has none. 0 is all.
func fromManyUnits(uses []*Use, most int) []*Use {
	taken := map[int]int{}
	rank := map[*Use]int{}
	for _, u := range uses {
		rank[u] = taken[u.Unit]
		taken[u.Unit]++
	}
	spread := slices.SortedStableFunc(slices.Values(uses), func(a, b *Use) int { return rank[a] - rank[b] })
	return spread[:min(len(spread), cmp.Or(most, len(spread)))]
}

// Next returns so many of the unjudged uses that are most worth labelling, the best first. 0 is all.
// It passes over those whose likeliest sense isLeftOut, unless that is nil.
//
// Those that might be a sense's first use come first. Then follow those that the model is least sure of, and where it is
// sure of all, those least like their sense, among which a further sense would be.
func (e *Entry) Next(most int, isLeftOut func(sense string) bool) []*Use {
	worth := map[*Use]float64{}
	for _, u := range e.Uses {
		if !u.IsJudged {
			worth[u] = 1 - u.Probability + (1-orZero(u.Centrality))/100
		}
	}
	for _, s := range e.Listed() {
		for _, u := range e.First(s).Doubtful {
			if s.Kind == senses.Sense && u.Sense == s.Sense {
				worth[u]++
			}
		}
	}
	open := slices.DeleteFunc(slices.Clone(e.Uses), func(u *Use) bool { return u.IsJudged || isLeftOut != nil && isLeftOut(u.Sense) })
	slices.SortStableFunc(open, func(a, b *Use) int { return cmp.Compare(worth[b], worth[a]) })
	if most > 0 { // so that a unit with nothing in doubt does not fill a place
		open = open[:min(len(open), 2*most)]
	}
	return fromManyUnits(open, most)
}

func orZero(value float64) float64 {
	if math.IsNaN(value) {
		return 0
	}
	return value
}

// Sample returns the next so many uses of a random sample that people have not labelled yet. 0 is all.
// Labelled from the top and without a gap, they correct the shares.
func (e *Entry) Sample(most int) []*Use {
	open := slices.DeleteFunc(e.byLot(), func(u *Use) bool { return u.IsJudged })
	return open[:min(len(open), cmp.Or(most, len(open)))]
}

// SampleJudged returns how many uses of the random sample people have labelled, from its top and without a gap.
func (e *Entry) SampleJudged() int {
	sample := e.byLot()
	if open := slices.IndexFunc(sample, func(u *Use) bool { return !u.IsJudged }); open >= 0 {
		return open
	}
	return len(sample)
}

// Row is a use as it is listed.
type Row struct {
	ID          string  `db:"id"`
	Word        string  `db:"word"`
	Sense       string  `db:"sense,null"`
	Name        string  `db:"name,null"`
	Role        string  `db:"role,null"` // among the first and last uses
	Probability float64 `db:"probability"`
	IsJudged    bool    `db:"judged"`
	IsDoubtful  bool    `db:"doubtful"`
	// One of these repeats the sense. By them, annotate import tells the rows that someone changed from the others.
	ModelSense  string `db:"model_sense,null"`
	JudgedSense string `db:"judged_sense,null"`
	Year        *int   `db:"year"`
	Source      string `db:"source"`
	Title       string `db:"title"`
	store.Passage
}

// Rows returns some of the entry's uses with their sentences.
func (e *Entry) Rows(ctx context.Context, db *store.DB, uses []*Use) ([]Row, error) {
	if err := quote(ctx, db, uses); err != nil {
		return nil, err
	}
	rows := make([]Row, len(uses))
	for i, u := range uses {
		rows[i] = Row{
			ID: u.ID, Word: e.Word, Sense: u.Sense, Name: e.Senses[e.place(u.Sense)].Name, Probability: u.Probability,
			IsJudged: u.IsJudged, IsDoubtful: u.IsDoubtful, Source: u.Document.Source, Title: u.Document.Title, Passage: u.Passage,
		}
		if u.Document.Date.Known {
			rows[i].Year = yearOf(u)
		}
		switch {
		case len(u.Labels) > 1:
			rows[i].Sense = strings.Join(u.Labels, "+")
		case u.IsJudged && u.Labels == nil: // people could not say
			rows[i].Sense, rows[i].Name, rows[i].Probability = CannotSay, "", math.NaN()
		}
		rows[i].repeatSense()
	}
	return rows, nil
}

func (r *Row) repeatSense() {
	if r.IsJudged {
		r.JudgedSense = r.Sense
	} else {
		r.ModelSense = r.Sense
	}
}

// FirstRows returns for each of some senses the doubtful uses before its first, and then that. With last it does so for the last use.
// The sense and the probability of a row are those that it is listed for.
func (e *Entry) FirstRows(ctx context.Context, db *store.DB, listed []store.EntrySense, last bool) (rows []Row, err error) {
	for _, s := range listed {
		a, role := e.First(s), "first"
		if last {
			a, role = e.Last(s), "last"
		}
		if a.Use == nil {
			continue
		}
		if !a.IsCertain {
			role += " of a sample"
		}
		uses := append(a.Doubtful, a.Use)
		if last {
			uses = append([]*Use{a.Use}, a.Doubtful...)
		}
		own, err := e.Rows(ctx, db, uses)
		if err != nil {
			return nil, err
		}
		for i, u := range uses {
			own[i].Sense, own[i].Name, own[i].Probability = s.Sense, s.Name, u.ProbabilityOf(s)
			own[i].IsDoubtful, own[i].Role = true, "doubtful"
			if u == a.Use {
				own[i].IsDoubtful, own[i].Role = false, role
			}
			own[i].repeatSense()
		}
		rows = append(rows, own...)
	}
	return rows, nil
}
