package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/prose"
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

// rankingPage is what the template ranking shows.
type rankingPage struct {
	Metrics, Causes []string // for the menus
	Grid            grid
	Pager           pager
	Rule            string // what makes a word changed
	Note            string // that every row has
	Elsewhere       string
	Filtered        bool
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
	if of.WithFirst, err = req.db.HasRevisedCauses(req.ctx, of.Run); err != nil {
		return nil, err
	}
	var words []store.RankedWord
	pager, err := req.window(func(skip, limit int) (total int, err error) {
		excerpt.Skip, of.Top = skip, limit
		words, total, err = req.db.RankingExcerpt(req.ctx, of, excerpt)
		return total, err
	})
	if err != nil {
		return nil, err
	}
	p := rankingPage{Metrics: metrics, Causes: causes, Pager: pager}
	if p.Rule, err = prose.ChangedMeans(req.ctx, req.db, of); err != nil {
		return nil, err
	}
	p.Filtered = of.Causes != nil || excerpt != store.Excerpt{Sort: excerpt.Sort, Descending: excerpt.Descending}
	hidden := []string{"period_a", "period_b", "model", "first_changed", "first_because"}
	if notes := evidence.Groups(words, func(w store.RankedWord) string { return w.Note }); len(notes) == 1 && len(words) > 1 {
		hidden = append(hidden, "note")
		p.Note = words[0].Note
	}
	p.Grid = req.grid("ranking", of.Table(words), hidden...)
	req.linkHeads(p.Grid.Heads, excerpt)
	if len(req.Pairs) > 1 {
		p.Elsewhere, err = prose.ChangesElsewhere(req.ctx, req.db, []store.Pair{of.Pair}, of.Rule)
	}
	return p, err
}

// linkHeads has the head of each sortable column link to the ranking in that order, or in the reverse if it is so ordered already.
func (req *request) linkHeads(heads []head, shown store.Excerpt) {
	for i, h := range heads {
		descends, sortable := descendsFirst[h.Column]
		if !sortable {
			continue
		}
		if h.Column == shown.Sort {
			descends = !shown.Descending
			heads[i].Sorted = "ascending"
			if shown.Descending {
				heads[i].Sorted = "descending"
			}
		}
		order := h.Column
		if descends {
			order = "-" + order
		}
		heads[i].Link = req.With("sort", order, "page", "")
	}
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
	Picture    picture
	Scene, CSV string
	Most       int // words that can be laid out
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
	s := scene{Periods: places.Periods, All: places.All, View: req.Choice.View}
	table := store.Table{Columns: []string{"word", "period", "x", "y", "z"}}
	for i := range places.Periods {
		s.Colours = append(s.Colours, figure.PeriodColour(i, len(places.Periods)))
	}
	for _, place := range places.All {
		table.Rows = append(table.Rows, []any{place.Word, places.Periods[place.Period], place.At[0], place.At[1], place.At[2]})
	}
	text, err := json.Marshal(s)
	return spacePage{Picture: p, Scene: string(text), CSV: req.offer("places", table), Most: tsne.MaxPoints / 2}, err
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
