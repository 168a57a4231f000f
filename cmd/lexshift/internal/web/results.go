package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/tsne"
	"lexshift/store"
)

// chooseMetric returns the options of the menu, of which score is no metric of the table scores.
func (v *visit) chooseMetric() ([]string, error) {
	if err := v.choose(); err != nil {
		return nil, err
	}
	metrics, err := v.Choice.CheckMetric(v.ctx, v.db)
	return append([]string{"score"}, metrics...), err
}

// descendsFirst has the columns to sort by, and says for each whether the large values are of interest.
var descendsFirst = map[string]bool{
	"rank": false, "word": false, "p": false, "q": false,
	"z": true, "score": true, "distance": true, "count_a": true, "count_b": true, "changed": true,
}

func ranking(v *visit) (any, error) {
	metrics, err := v.chooseMetric()
	if err != nil {
		return nil, err
	}
	v.Title = "Ranking of " + v.Choice.Run
	of := store.RankingOf{Pair: v.Choice.Pair, Metric: v.Choice.Metric}
	excerpt := store.Excerpt{Search: strings.TrimSpace(v.Query.Get("search")), OnlyChanged: v.Query.Get("changed") != ""}
	excerpt.Sort, excerpt.Descending = strings.CutPrefix(cmp.Or(v.Query.Get("sort"), "rank"), "-")
	if _, sortable := descendsFirst[excerpt.Sort]; !sortable {
		return nil, badRequest{fmt.Errorf("the ranking has no column %q to sort by", excerpt.Sort)}
	} else if excerpt.Sort == "z" && of.Metric == "" {
		excerpt.Sort = "score"
	}
	if excerpt.Skip, of.Top, err = v.window(); err != nil {
		return nil, err
	}
	if err := number(v.Query, "min", &excerpt.MinCount); err != nil {
		return nil, err
	}
	if of.Rule, err = v.db.Rule(v.ctx, of.Run); err != nil {
		return nil, err
	}
	table, total, err := v.db.RankingExcerpt(v.ctx, of, excerpt)
	if err != nil {
		return nil, err
	}
	hidden, note := []string{"period_a", "period_b", "model"}, any(nil)
	if notes := slices.Compact(table.Column("note")); len(notes) == 1 && len(table.Rows) > 1 {
		hidden, note = append(hidden, "note"), notes[0]
	}
	g := v.grid("ranking", table, hidden...)
	for i, h := range g.Heads {
		descends, sortable := descendsFirst[h.Column]
		if h.Column == excerpt.Sort {
			descends, g.Heads[i].Sorted = !excerpt.Descending, map[bool]string{false: "ascending", true: "descending"}[excerpt.Descending]
		}
		if sortable {
			g.Heads[i].Link = v.With("sort", map[bool]string{true: "-"}[descends]+h.Column, "page", "")
		}
	}
	return map[string]any{"Metrics": metrics, "Grid": g, "Pager": v.pager(excerpt.Skip, total), "Rule": of.Rule, "Note": note, "Filtered": excerpt != store.Excerpt{Sort: excerpt.Sort, Descending: excerpt.Descending}}, nil
}

func distances(v *visit) (any, error) {
	metrics, err := v.chooseMetric()
	if err != nil {
		return nil, err
	}
	v.Title = "Distances in " + v.Choice.Run
	var p picture
	err = v.picture(&p, "distances", "Distance against frequency")(v.Choice.Distances(v.ctx, v.db))
	return map[string]any{"Metrics": metrics, "Picture": p}, err
}

// scene is what space.js needs to turn the figure.
type scene struct {
	Periods, Colours []string
	All              []figure.Place
	View             figure.View
}

func space(v *visit) (any, error) {
	if err := v.choose(); err != nil {
		return nil, err
	}
	v.Title = "Paths in " + v.Choice.Run
	places, err := v.Choice.Space(v.ctx, v.db)
	var p picture
	if err := v.picture(&p, "space", "Words' paths in three dimensions")(places.Space(v.Choice.View), err); err != nil {
		return nil, err
	}
	s, table := scene{Periods: places.Periods, All: places.All, View: v.Choice.View}, store.Table{Columns: []string{"word", "period", "x", "y", "z"}}
	for i := range places.Periods {
		s.Colours = append(s.Colours, figure.PeriodColour(i, len(places.Periods)))
	}
	for _, place := range places.All {
		table.Rows = append(table.Rows, []any{place.Word, places.Periods[place.Period], place.At[0], place.At[1], place.At[2]})
	}
	text, err := json.Marshal(s)
	return map[string]any{"Picture": p, "Scene": string(text), "CSV": v.offer("places", table), "Most": tsne.MaxPoints / 2}, err
}

func appearances(v *visit) (any, error) {
	if err := v.choose(); err != nil {
		return nil, err
	}
	v.Title = "New and lost words in " + v.Choice.Run
	event := cmp.Or(v.Query.Get("event"), "appears")
	table, err := v.db.Query(v.ctx, `SELECT word, event, count_a, count_b, expected, documents, first_year FROM appearances
		WHERE run = ? AND period_a = ? AND period_b = ? AND event = ? ORDER BY documents DESC, word`, v.Choice.Run, v.Choice.A, v.Choice.B, event)
	if err != nil {
		return nil, err
	}
	counted, errCounted := v.db.Strings(v.ctx, "SELECT run FROM vocabulary SEMI JOIN embeddings USING (run) WHERE run = ? AND count IS NOT NULL LIMIT 1", v.Choice.Run)
	table, pager, err := v.paged(table)
	err = cmp.Or(err, errCounted)
	return map[string]any{"Counted": counted != nil, "Event": event, "Grid": v.grid("appearances", table, "event"), "Pager": pager}, err
}
