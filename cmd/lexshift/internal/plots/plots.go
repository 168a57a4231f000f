// Package plots makes the named figures of a run or a word, for the pages and for lexshift plot alike.
// It takes the numbers from evidence, and leaves the drawing of marks and axes to figure.
package plots

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strings"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/internal/tsne"
	"lexshift/store"
)

// Choice says what to show. A figure reads the fields that it has a use for.
type Choice struct {
	store.Pair
	// EachItsPair says that no pair was named, so that a word is dated in the one that leads for it.
	EachItsPair bool

	Metric  string
	Word    string // as the run spells it, or the name of an item of Asked
	Asked   evidence.Asked
	Words   []string // as typed; a figure of several words takes Word and then these
	IsRegex bool     // whether Word and Words are regular expressions, and To and Against
	Sense   string   // of its entry, to which the one word of a frequency, a relation or a contrast keeps
	Top     int
	Seed    int
	View    figure.View

	// Entry is that of the word, once ReadEntry has found one.
	Entry *evidence.Entry

	// Causes keeps some words on the time line; nil keeps all. Years are those whose words it lists.
	Causes []string
	Years  evidence.Years
	// To, Against and Every are those of evidence.RelateQuery as typed, and By, Groups and Within those of evidence.ContrastQuery.
	To, Against, Every, By string
	Groups, Within         []string
	Unit                   string
	Counting               Counting
	// Report is told what a question leaves out.
	Report progress.Reporter

	// Runs are compared, under the periods of Pair where they have them.
	Runs []string
	// Shown and Metrics keep some of the rankings and metrics in the bars; nil keeps all.
	Shown, Metrics []string
	List, Measure  string
	// First and Second name the two rankings that are set against each other.
	First, Second string
}

// DefaultView shows all three axes.
var DefaultView = figure.View{Yaw: 30, Pitch: 20, Zoom: 1}

// Validate returns an error for the first number that is out of range or misspelt.
func (c Choice) Validate() error {
	return cmp.Or(period.Spec{Every: c.Every}.Validate(), say.Within("top", c.Top, 1, tsne.MaxPoints), say.Within("seed", c.Seed, 0, 999_999),
		say.Within("yaw", c.View.Yaw, -360, 360), say.Within("pitch", c.View.Pitch, -90, 90), say.Within("zoom", c.View.Zoom, 0.5, 10),
		say.Within("pan-x", c.View.PanX, -10, 10), say.Within("pan-y", c.View.PanY, -10, 10))
}

// ask returns what Word and Words stand for in the run's corpus, and tells Report their forms. One that stands for nothing is left out
// with a note, and if all do, that is an error.
func (c Choice) ask(ctx context.Context, db *store.DB) (evidence.Asked, error) {
	return c.askAnd(ctx, db, func(all evidence.Asked) evidence.Asked { return all })
}

// askInRun is ask for a figure of the run's own texts.
func (c Choice) askInRun(ctx context.Context, db *store.DB) (evidence.Asked, error) {
	return c.askAnd(ctx, db, evidence.Asked.InRun)
}

func (c Choice) askAnd(ctx context.Context, db *store.DB, narrow func(evidence.Asked) evidence.Asked) (evidence.Asked, error) {
	if c.Word != "" {
		c.Words = append([]string{c.Word}, c.Words...)
	}
	asked, err := evidence.Ask(ctx, db, c.Run, c.Words, c.IsRegex)
	if err != nil {
		return asked, err
	}
	asked = narrow(asked)
	return asked, asked.Report(c.Report)
}

// runWords returns Word and Words for a figure of vectors, which has each form of a query by itself.
func (c Choice) runWords(ctx context.Context, db *store.DB) ([]string, error) {
	asked, err := c.askInRun(ctx, db)
	if err != nil {
		return nil, err
	}
	words, err := asked.RunWords(ctx, db, c.Run)
	if err == nil && len(words) == 0 && len(asked.Words) > 0 {
		err = evidence.Unavailablef("the run %s has no vector for %s; train with --phrases FILE to give a phrase one", c.Run, say.Some(asked.Words))
	}
	return words, err
}

// Kind is a figure that can be asked for by name.
type Kind struct {
	Name, Shows string
	// OfWord says that it needs a word, and Several that it takes more than one.
	OfWord, Several, OfRuns bool
	OfCorpus                bool // it needs no run
	Draw                    func(Choice, context.Context, *store.DB) (*figure.Figure, error)
}

// Kinds lists the figures.
var Kinds = []Kind{
	{Name: "distances", Shows: "distance against frequency, with the noise band", Draw: Choice.Distances},
	{Name: "space", Shows: "the top words' paths in three dimensions, by t-SNE", Several: true, Draw: Choice.spaceFigure},
	{Name: "timeline", Shows: "the onsets of all changed words", Draw: readAndDraw(Choice.Timeline, Timeline.Figure)},
	{
		Name:    "when",
		Shows:   "the share of some words' new uses by year, with their onsets",
		OfWord:  true,
		Several: true,
		Draw:    readAndDraw(Choice.Dating, Dating.Curve),
	},
	{
		Name:    "trajectory",
		Shows:   "how far they moved in each period, beside words like them",
		OfWord:  true,
		Several: true,
		Draw:    readAndDraw(Choice.trajectories, Histories.Trajectory),
	},
	{
		Name:     "frequency",
		Shows:    "their uses per million tokens in the whole corpus, by time or --by a field",
		OfWord:   true,
		Several:  true,
		OfCorpus: true,
		Draw:     Choice.frequencyFigure,
	},
	{Name: "relate", Shows: "how near they are to the words --to in each period", Several: true, Draw: readAndDraw(Choice.Relations, Relations.Lines)},
	{Name: "contrast", Shows: "how differently the groups --by use them", Several: true, Draw: Choice.contrastFigure},
	{
		Name:     "keywords",
		Shows:    "the words that are most unlike in frequency in two periods or groups",
		OfCorpus: true,
		Draw:     readAndDraw(Choice.Keywords, Keywords.Whiskers),
	},
	{Name: "map", Shows: "one word's path among its neighbours", OfWord: true, Draw: Choice.neighbourMap},
	{Name: "senses", Shows: "each of its senses over time, with its first use; an entry needs no run", OfWord: true, Draw: Choice.sensesFigure},
	{Name: "evaluation", Shows: "the runs' results against a gold list, by metric", OfRuns: true, Draw: readAndDraw(Choice.Evaluation, Evaluation.Bars)},
	{Name: "agreement", Shows: "the first run's scores against the second's", OfRuns: true, Draw: readAndDraw(Choice.Comparison, Scores)},
}

// readAndDraw returns a function that does both steps, which a page takes apart so as to show tables from the same rows.
func readAndDraw[T any](read func(Choice, context.Context, *store.DB) (T, error), draw func(T) (*figure.Figure, error)) func(Choice, context.Context, *store.DB) (*figure.Figure, error) {
	return func(c Choice, ctx context.Context, db *store.DB) (*figure.Figure, error) {
		data, err := read(c, ctx, db)
		if err != nil {
			return nil, err
		}
		return draw(data)
	}
}

// FindKind returns the figure of a name, in any case.
func FindKind(name string) (Kind, error) {
	var names []string
	for _, kind := range Kinds {
		if names = append(names, kind.Name); strings.EqualFold(kind.Name, name) {
			return kind, nil
		}
	}
	return Kind{}, fmt.Errorf("there is no figure %q; choose from %s", name, strings.Join(names, ", "))
}

// SubjectOf returns what the figure or the page of a name is about, as far as that is known before any word is looked up.
func SubjectOf(name string) evidence.Subject {
	switch name {
	case "relate", "contrast":
		return evidence.OfWholeRun()
	case "evaluation":
		return evidence.OfEvaluation()
	}
	return evidence.OfVocabulary()
}

// PairName names two periods, in a URL too.
func PairName(p store.Pair) string { return p.A + " to " + p.B }

// Address returns the part of a URL that chooses a run, model and pair.
func Address(p store.Pair) url.Values {
	values := url.Values{"run": {p.Run}}
	if !p.Headline && p.A != "" {
		values.Set("pair", PairName(p))
	}
	if p.Model != "" {
		values.Set("model", p.Model)
	}
	return values
}

// WordLink returns the URL of a word's page. If the pair names only a run, the page opens on the word's own periods.
func WordLink(p store.Pair, word string) string {
	return "/word?" + Address(p).Encode() + "&word=" + url.QueryEscape(word)
}
