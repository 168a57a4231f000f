package web

import (
	"cmp"
	"encoding/json"
	"fmt"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/study/evidence"
	"lexshift/internal/tsne"
	"lexshift/store"
)

// chooseMetric returns the options of the menu, of which score is no metric of the table scores.
func (req *request) chooseMetric() ([]string, error) {
	if err := req.choose(); err != nil {
		return nil, err
	}
	metrics, err := evidence.CheckMetric(req.ctx, req.db, req.Choice.Run, req.Choice.Metric)
	return append([]string{"score"}, metrics...), err
}

// distancesPage is what the template distances shows.
type distancesPage struct {
	Metrics []string
	Picture picture
}

func distances(req *request) (any, error) {
	metrics, err := req.chooseMetric()
	if err != nil {
		return nil, err
	}
	req.Title = "Distances in " + req.Choice.Run
	var p picture
	err = req.picture(&p, "distances", "Distance against frequency")(req.Choice.Distances(req.ctx, req.db))
	return distancesPage{metrics, p}, err
}

// scene is what space.js needs to turn the figure.
type scene struct {
	Periods, Colours []string
	All              []figure.Place
	View             figure.View
}

// spacePage is what the template space shows.
type spacePage struct {
	Metrics    []string
	Picture    picture
	Scene, CSV string
	Most       int // words that can be laid out
}

func space(req *request) (any, error) {
	metrics, err := req.chooseMetric()
	if err != nil {
		return nil, err
	}
	req.Title = "Paths in " + req.Choice.Run
	places, err := req.Choice.Space(req.ctx, req.db)
	var p picture
	if err := req.picture(&p, "space", "Words' paths in three dimensions")(places.Space(req.Choice.View), err); err != nil {
		return nil, err
	}
	s := scene{Periods: places.Periods, All: places.All, View: req.Choice.View}
	table := store.Table{Columns: []string{"word", "period", "x", "y", "z"}}
	for i := range places.Periods {
		s.Colours = append(s.Colours, figure.PeriodColour(i, len(places.Periods)))
	}
	for i, place := range places.All {
		s.All[i].Link = req.withMetric(place.Link)
		table.Rows = append(table.Rows, []any{place.Word, places.Periods[place.Period], place.At[0], place.At[1], place.At[2]})
	}
	text, err := json.Marshal(s)
	return spacePage{Metrics: metrics, Picture: p, Scene: string(text), CSV: req.offer("places", table), Most: tsne.MaxPoints / 2}, err
}

// appearancesPage is what the template appearances shows.
type appearancesPage struct {
	Event    string
	Counted  bool // whether the run counts every word
	Untested bool
	Grid     grid
	Pager    pager
}

func appearances(req *request) (any, error) {
	if err := req.choose(); err != nil {
		return nil, err
	}
	req.Title = "New and lost words in " + req.Choice.Run
	if req.OfGroups {
		req.Title = "Words of one group in " + req.Choice.Run
	}
	event := cmp.Or(req.Query.Get("event"), evidence.Appears)
	if event != evidence.Appears && event != evidence.Vanishes {
		return nil, badRequest{fmt.Errorf("event cannot be %q; choose %s or %s", event, evidence.Appears, evidence.Vanishes)}
	}
	found, err := evidence.Appearances(req.ctx, req.db, req.Choice.Pair, event)
	if err != nil {
		return nil, err
	}
	untested, err := evidence.AppearancesUntested(req.ctx, req.db, req.Choice.Run)
	if err != nil {
		return nil, err
	}
	table, pager, err := req.paged(store.TableOf(found))
	return appearancesPage{
		Event: event, Counted: req.Run.Corpus != "" && !req.Run.Contextual, Untested: untested,
		Grid: req.grid("appearances", table, "event"), Pager: pager,
	}, err
}
