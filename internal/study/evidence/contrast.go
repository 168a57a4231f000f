package evidence

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"

	"lexshift/internal/analysis/contrast"
	"lexshift/internal/analysis/units"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/parallel"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// ContrastQuery asks whether groups of a run's documents use some words differently.
type ContrastQuery struct {
	Run    string
	Words  []string // as the run spells them, or the names of Items; nil ranks the vocabulary
	Items  sample.Items
	By     string   // the field whose values are the groups
	Groups []string // the values to compare; nil is all
	Within []string // fields to hold fixed, or period or decade
	Unit   string
	Top    int // collocates and sentences for each word and group
	// TopOfTwo says that Top holds only where there are just two groups. Twelve would have 132 lists for each word.
	TopOfTwo bool
}

// Difference is how far two groups differ in their use of a word. What is unknown is NaN, and Note says why.
type Difference struct {
	Word   string `db:"word"`
	GroupA string `db:"group_a"`
	GroupB string `db:"group_b"`
	// Difference is the distance between the groups' contexts, less what sampling alone gives. Low and High are its 95% interval.
	Difference float64 `db:"difference"`
	Low        float64 `db:"low"`
	High       float64 `db:"high"`
	P          float64 `db:"p"`
	Q          float64 `db:"q"`
	UsesA      int     `db:"uses_a"`
	UsesB      int     `db:"uses_b"`
	UnitsA     int     `db:"units_a"`
	UnitsB     int     `db:"units_b"`
	Note       string  `db:"note,null"`
}

// Side names a group, and the one that it is compared with.
type Side struct {
	Group   string `db:"group"`
	Against string `db:"against"`
}

// GroupCollocate is a word that stands near another in one group far more than in the other group.
type GroupCollocate struct {
	Word string `db:"word"`
	Side
	Collocate  string  `db:"collocate"`
	Share      float64 `db:"share"` // of the group's uses that have it near them
	OtherShare float64 `db:"other_share"`
}

// GroupUse is one of a group's uses that are least like the other group's.
type GroupUse struct {
	Use
	Side
}

// Contrasts is the answer to a ContrastQuery. The whole vocabulary gets only Differences, the surest first.
type Contrasts struct {
	Differences []Difference // for each word and pair of groups
	Collocates  []GroupCollocate
	Uses        []GroupUse
}

// UsesTable returns the uses for printing.
func (c Contrasts) UsesTable() store.Table {
	return store.TableOf(c.Uses).Last("meta").Last("group").Last("against")
}

// contrastUses is how many uses of a word are read in each group.
const contrastUses = 4000

// Contrast compares every two groups, and tells report which documents it leaves out and what weakens the result.
func Contrast(ctx context.Context, db *store.DB, q ContrastQuery, report progress.Reporter) (found Contrasts, err error) {
	if err := NeedsAnalysis(ctx, db, q.Run, "contrasts"); err != nil {
		return found, err
	}
	sorter, err := newGroupSorter(ctx, db, q, report)
	if err != nil {
		return found, err
	}
	of := sample.Of{Run: q.Run, Items: q.Items, Limit: contrastUses, Unit: q.Unit, Fields: sorter.fields, Stratify: sorter.stratify}
	unit, err := sample.QuestionUnit(ctx, db, q.Run, q.Unit)
	if err != nil {
		return found, err
	}
	if strings.EqualFold(unit, q.By) { // the question is about those very authors
		of.Unit = sample.DocumentUnit
		of.KeepWhole = q.Unit == ""
	}
	words := q.Words
	if words == nil {
		if words, err = commonWords(ctx, db, q.Run); err != nil {
			return found, err
		}
		of.Limit = vocabularyUses
	}
	for of.Words = range slices.Chunk(words, vocabularyAtOnce) {
		read, err := sample.Read(ctx, db, of)
		if err != nil {
			return found, err
		}
		grouped := read.Regrouped(sorter.names)
		if found.Differences == nil {
			describeThin(grouped, report)
		}
		questions := everyTwoGroups(contrast.New(grouped, sorter.strata), of.Words)
		differences, err := parallel.Answers(ctx, questions, runtime.GOMAXPROCS(0), pairOfGroups.difference)
		if err != nil {
			return found, err
		}
		found.Differences = append(found.Differences, differences...)
		if q.Words != nil && q.Top > 0 && (len(sorter.names) == 2 || !q.TopOfTwo) {
			if err := found.addWhatDiffers(ctx, db, q, read, questions); err != nil {
				return found, err
			}
		}
	}
	setQ(found.Differences, func(d *Difference) (float64, *float64) { return d.P, &d.Q })
	if q.Words == nil {
		slices.SortStableFunc(found.Differences, func(a, b Difference) int { return cmp.Compare(b.Low, a.Low) })
	}
	return found, nil
}

// describeThin names the groups of a sample that have too few units for some comparison.
func describeThin(grouped *uses.Sample, report progress.Reporter) {
	var thin units.Thin
	for group, p := range grouped.Periods {
		var divisions []*units.Division
		for other := range grouped.Periods {
			division := grouped.Comparing(period.Pair{A: min(group, other), B: max(group, other)}).Units
			if other != group && !slices.Contains(divisions, division) {
				divisions = append(divisions, division)
				thin.Add(division, group, p.Name)
			}
		}
	}
	const tooFew = "So few cannot show a difference, as a rule: it cannot be told from their own habits."
	if thin.FewValues != nil {
		report.Note("Fewer than %d values of %s in %s. "+tooFew, units.Enough, grouped.SourceField, say.Some(thin.FewValues))
	}
	if thin.FewDocuments != nil {
		report.Note("Fewer than %d documents in %s. "+tooFew+" --unit document asks only whether these very texts differ.",
			units.Enough, say.Some(thin.FewDocuments))
	}
	if thin.Cut != nil {
		report.Note("Fewer than %d documents in %s, so blocks of text are shuffled there, "+
			"and the habits of one text can pass for the group's.", units.Enough, say.Some(thin.Cut))
	}
}

// pairOfGroups is the question about one word and two groups.
type pairOfGroups struct {
	*contrast.Groups
	word  string
	sides [2]int
}

// everyTwoGroups returns a question for each word and each pair of groups.
func everyTwoGroups(groups *contrast.Groups, words []string) (questions []pairOfGroups) {
	for _, word := range words {
		for a := range groups.Periods {
			for b := a + 1; b < len(groups.Periods); b++ {
				sides := [2]int{a, b}
				questions = append(questions, pairOfGroups{groups.Between(sides), word, sides})
			}
		}
	}
	return questions
}

func (p pairOfGroups) name(side int) string { return p.Periods[p.sides[side]].Name }

func (p pairOfGroups) difference() Difference {
	r := p.Compare(p.word, p.sides)
	return Difference{
		Word: p.word, GroupA: p.name(0), GroupB: p.name(1), Difference: r.Difference, Low: r.Low, High: r.High, P: r.P,
		UsesA: r.Uses[0], UsesB: r.Uses[1], UnitsA: r.Units[0], UnitsB: r.Units[1], Note: r.Note,
	}
}

// addWhatDiffers adds each group's collocates and telling sentences, from uses that have the same mix of strata in both groups.
func (c *Contrasts) addWhatDiffers(ctx context.Context, db *store.DB, q ContrastQuery, read *uses.Sample, questions []pairOfGroups) error {
	ordinary := questions[0].Ordinary(uses.Whole)
	chosen := choice{sample: read}
	var sides []Side // of the chosen uses
	for _, p := range questions {
		balanced := p.Balanced(p.word, p.sides)
		for i, own := range balanced {
			others := balanced[1-i]
			side := Side{Group: p.name(i), Against: p.name(1 - i)}
			telling := p.Telling(own, others)
			for _, id := range telling[:min(q.Top, len(telling))] {
				c.Collocates = append(c.Collocates, GroupCollocate{p.word, side, read.Words[id], shareNear(own, id), shareNear(others, id)})
			}
			for _, novel := range p.MostNovel(own, others, ordinary, q.Top) {
				chosen.add(novel.Use, Use{Word: p.word, Kind: "telling", Telling: strings.Join(novel.Telling, ", "), Novelty: novel.Novelty})
				sides = append(sides, side)
			}
		}
	}
	quoted, err := chosen.quoted(ctx, db, q.Run, sample.Source{})
	for i, use := range quoted {
		c.Uses = append(c.Uses, GroupUse{use, sides[i]})
	}
	return err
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
