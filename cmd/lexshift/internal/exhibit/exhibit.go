// Package exhibit reads from a database what a figure or a table shows, for the pages and for lexshift plot alike.
package exhibit

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/say"
	"lexshift/internal/tsne"
	"lexshift/store"
)

// Choice says what to show. A figure reads the fields that it has a use for.
type Choice struct {
	store.Pair
	Metric string
	Word   string   // as the run spells it
	Words  []string // as typed
	Top    int
	Seed   int
	View   figure.View

	// Runs are compared, under the periods of Pair where they have them.
	Runs []string
	// Shown and Metrics keep some of the rankings and metrics in the bars; nil keeps all.
	Shown, Metrics []string
	List, Measure  string
	// First and Second name the two rankings that are set against each other.
	First, Second string
}

// DefaultView shows all three axes.
var DefaultView = figure.View{Yaw: 30, Pitch: 20, Zoom: 1.15}

// Validate names the first number that is out of range.
func (c Choice) Validate() error {
	return cmp.Or(say.Within("top", c.Top, 1, tsne.MaxPoints), say.Within("seed", c.Seed, 0, 999_999),
		say.Within("yaw", c.View.Yaw, -360, 360), say.Within("pitch", c.View.Pitch, -90, 90), say.Within("zoom", c.View.Zoom, 0.5, 10))
}

// Kind is a figure that can be asked for by name.
type Kind struct {
	Name, Shows    string
	OfWord, OfRuns bool
	Draw           func(Choice, context.Context, *store.DB) (*figure.Figure, error)
}

// Kinds lists the figures.
var Kinds = []Kind{
	{Name: "distances", Shows: "distance against frequency, with the noise band", Draw: Choice.Distances},
	{Name: "space", Shows: "the top words' paths in three dimensions, by t-SNE", Draw: Choice.turned},
	{Name: "trajectory", Shows: "how far a word moved in each period", OfWord: true, Draw: drawn(Choice.History, History.Trajectory)},
	{Name: "frequency", Shows: "its uses per million tokens", OfWord: true, Draw: drawn(Choice.History, History.Frequency)},
	{Name: "map", Shows: "its path among its neighbours", OfWord: true, Draw: Choice.neighbourMap},
	{Name: "senses", Shows: "the shares of its senses", OfWord: true, Draw: drawn(Choice.Senses, Senses.Shares)},
	{Name: "evaluation", Shows: "the runs' results against a gold list, by metric", OfRuns: true, Draw: drawn(Choice.Evaluation, Evaluation.Bars)},
	{Name: "agreement", Shows: "the first run's scores against the second's", OfRuns: true, Draw: drawn(Choice.Comparison, Comparison.Scores)},
}

// drawn joins reading and drawing, which a page does apart so as to show tables from the same rows.
func drawn[T any](read func(Choice, context.Context, *store.DB) (T, error), draw func(T) (*figure.Figure, error)) func(Choice, context.Context, *store.DB) (*figure.Figure, error) {
	return func(c Choice, ctx context.Context, db *store.DB) (*figure.Figure, error) {
		data, err := read(c, ctx, db)
		if err != nil {
			return nil, err
		}
		return draw(data)
	}
}

// FindKind checks the name of a figure.
func FindKind(name string) (Kind, error) {
	var names []string
	for _, kind := range Kinds {
		if names = append(names, kind.Name); strings.EqualFold(kind.Name, name) {
			return kind, nil
		}
	}
	return Kind{}, fmt.Errorf("there is no figure %q; choose from %s", name, strings.Join(names, ", "))
}

// Nothing is the error for a choice that has nothing to show. It says why, and what to do.
type Nothing string

func (n Nothing) Error() string { return string(n) }

func nothingf(format string, args ...any) error { return Nothing(fmt.Sprintf(format, args...)) }

// FindRun is store's, with an error that names no flag.
func FindRun(ctx context.Context, db *store.DB, name string) (string, error) {
	run, err := db.FindRun(ctx, name)
	if err != nil {
		return "", Nothing(strings.TrimPrefix(err.Error(), "--run: "))
	}
	return run, nil
}

// PairName names two periods, in a URL too.
func PairName(p store.Pair) string { return p.A + " to " + p.B }

// Address returns the part of a URL that chooses a run, model and pair.
func Address(p store.Pair) url.Values {
	values := url.Values{"run": {p.Run}}
	if !p.Headline {
		values.Set("pair", PairName(p))
	}
	if p.Model != "" {
		values.Set("model", p.Model)
	}
	return values
}

// WordLink returns the URL of a word's page.
func WordLink(p store.Pair, word string) string {
	return "/word?" + Address(p).Encode() + "&word=" + url.QueryEscape(word)
}

// Pairs is store's, except that only the first headline pair keeps that mark: it is the one that a URL need not name.
func Pairs(ctx context.Context, db *store.DB, run string) ([]store.Pair, error) {
	pairs, err := db.Pairs(ctx, run)
	if at := slices.IndexFunc(pairs, func(p store.Pair) bool { return p.Headline }); at >= 0 {
		for i := range pairs {
			pairs[i].Headline = pairs[i].A == pairs[at].A && pairs[i].B == pairs[at].B
		}
	}
	return pairs, err
}

const inPair = "run = $run AND model = $model AND period_a = $a AND period_b = $b"

func pairArgs(p store.Pair, more ...any) []any {
	return append(more, sql.Named("run", p.Run), sql.Named("model", p.Model), sql.Named("a", p.A), sql.Named("b", p.B))
}

// Row is a row of a table by the names of its columns.
type Row map[string]any

// Rows returns a table's rows.
func Rows(t store.Table) []Row {
	rows := make([]Row, len(t.Rows))
	for i, values := range t.Rows {
		rows[i] = make(Row, len(values))
		for j, value := range values {
			rows[i][t.Columns[j]] = value
		}
	}
	return rows
}

// Text returns a column of text, with "" for NULL.
func (r Row) Text(column string) string {
	text, _ := r[column].(string)
	return text
}

// Number returns a column of numbers, with NaN for NULL.
func (r Row) Number(column string) float64 {
	switch v := r[column].(type) {
	case float64:
		return v
	case int64:
		return float64(v)
	case int:
		return float64(v)
	case int32:
		return float64(v)
	}
	return math.NaN()
}
