package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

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

// descendsFirst has the columns to sort by, and says for each whether the large values are of interest.
var descendsFirst = map[string]bool{
	"rank": false, "word": false, "p": false, "q": false, "cause": false, "onset": false,
	"z": true, "score": true, "distance": true, "count_a": true, "count_b": true, "changed": true,
}

func ranking(req *request) (any, error) {
	metrics, err := req.chooseMetric()
	if err != nil {
		return nil, err
	}
	req.Title = "Ranking of " + req.Choice.Run
	of := store.RankingOf{Pair: req.Choice.Pair, Metric: req.Choice.Metric, Causes: req.Choice.Causes}
	excerpt := store.Excerpt{Search: strings.TrimSpace(req.Query.Get("search")), OnlyChanged: req.Query.Get("changed") != ""}
	excerpt.Sort, excerpt.Descending = strings.CutPrefix(cmp.Or(req.Query.Get("sort"), "rank"), "-")
	if _, sortable := descendsFirst[excerpt.Sort]; !sortable {
		return nil, badRequest{fmt.Errorf("the ranking has no column %q to sort by", excerpt.Sort)}
	} else if excerpt.Sort == "z" && of.Metric == "" {
		excerpt.Sort = "score"
	}
	if err := number(req.Query, "min", &excerpt.MinCount); err != nil {
		return nil, err
	}
	causes, err := evidence.StoredCauses(req.ctx, req.db, of.Pair)
	if err != nil {
		return nil, err
	}
	if of.Rule, err = req.db.Rule(req.ctx, of.Run); err != nil {
		return nil, err
	}
	var table store.Table
	pager, err := req.window(func(skip, limit int) (total int, err error) {
		excerpt.Skip, of.Top = skip, limit
		table, total, err = req.db.RankingExcerpt(req.ctx, of, excerpt)
		return total, err
	})
	if err != nil {
		return nil, err
	}
	hidden, note := []string{"period_a", "period_b", "model"}, any(nil)
	if notes := slices.Compact(table.Column("note")); len(notes) == 1 && len(table.Rows) > 1 {
		hidden, note = append(hidden, "note"), notes[0]
	}
	g := req.grid("ranking", table, hidden...)
	for i, h := range g.Heads {
		descends, sortable := descendsFirst[h.Column]
		if h.Column == excerpt.Sort {
			descends, g.Heads[i].Sorted = !excerpt.Descending, map[bool]string{false: "ascending", true: "descending"}[excerpt.Descending]
		}
		if sortable {
			g.Heads[i].Link = req.With("sort", map[bool]string{true: "-"}[descends]+h.Column, "page", "")
		}
	}
	elsewhere := ""
	if len(req.Pairs) > 1 {
		if elsewhere, err = evidence.ChangesElsewhere(req.ctx, req.db, []store.Pair{of.Pair}, of.Rule); err != nil {
			return nil, err
		}
	}
	return map[string]any{
		"Elsewhere": elsewhere, "Metrics": metrics, "Causes": causes, "Grid": g, "Pager": pager, "Rule": of.Rule, "Note": note,
		"Filtered": of.Causes != nil || excerpt != store.Excerpt{Sort: excerpt.Sort, Descending: excerpt.Descending},
	}, nil
}

func distances(req *request) (any, error) {
	metrics, err := req.chooseMetric()
	if err != nil {
		return nil, err
	}
	req.Title = "Distances in " + req.Choice.Run
	var p picture
	err = req.picture(&p, "distances", "Distance against frequency")(req.Choice.Distances(req.ctx, req.db))
	return map[string]any{"Metrics": metrics, "Picture": p}, err
}

// scene is what space.js needs to turn the figure.
type scene struct {
	Periods, Colours []string
	All              []figure.Place
	View             figure.View
}

func space(req *request) (any, error) {
	if err := req.choose(); err != nil {
		return nil, err
	}
	req.Title = "Paths in " + req.Choice.Run
	places, err := req.Choice.Space(req.ctx, req.db)
	var p picture
	if err := req.picture(&p, "space", "Words' paths in three dimensions")(places.Space(req.Choice.View), err); err != nil {
		return nil, err
	}
	s, table := scene{Periods: places.Periods, All: places.All, View: req.Choice.View}, store.Table{Columns: []string{"word", "period", "x", "y", "z"}}
	for i := range places.Periods {
		s.Colours = append(s.Colours, figure.PeriodColour(i, len(places.Periods)))
	}
	for _, place := range places.All {
		table.Rows = append(table.Rows, []any{place.Word, places.Periods[place.Period], place.At[0], place.At[1], place.At[2]})
	}
	text, err := json.Marshal(s)
	return map[string]any{"Picture": p, "Scene": string(text), "CSV": req.offer("places", table), "Most": tsne.MaxPoints / 2}, err
}

func appearances(req *request) (any, error) {
	if err := req.choose(); err != nil {
		return nil, err
	}
	if req.Title = "New and lost words in " + req.Choice.Run; req.OfGroups {
		req.Title = "Words of one group in " + req.Choice.Run
	}
	event := cmp.Or(req.Query.Get("event"), "appears")
	table, err := evidence.Appearances(req.ctx, req.db, req.Choice.Pair, event)
	if err != nil {
		return nil, err
	}
	untested, err := evidence.AppearancesUntested(req.ctx, req.db, req.Choice.Run)
	if err != nil {
		return nil, err
	}
	table, pager, err := req.paged(table)
	return map[string]any{
		"Counted": req.Run.Corpus != "" && !req.Run.Contextual, "Untested": untested, "Event": event, "Grid": req.grid("appearances", table, "event", "first_year"), "Pager": pager,
	}, err
}
