package web

import (
	"cmp"
	"fmt"
	"strings"

	"lexshift/internal/study/evidence"
	"lexshift/internal/study/prose"
	"lexshift/store"
)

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
	Cause           string // the chosen causes, as the menu has them
	Missing         missingWords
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
	p := rankingPage{Metrics: metrics, Causes: causes, Cause: strings.Join(of.Causes, ","), Pager: pager}
	if p.Missing, err = req.missingFrom(of, excerpt); err != nil {
		return nil, err
	}
	if p.Rule, err = prose.ChangedMeans(req.ctx, req.db, of); err != nil {
		return nil, err
	}
	p.Filtered = of.Causes != nil || excerpt != store.Excerpt{Sort: excerpt.Sort, Descending: excerpt.Descending}
	hidden := []string{"period_a", "period_b", "model", "first_changed", "first_because"}
	if notes := evidence.Groups(words, func(w store.RankedWord) string { return w.Note }); len(notes) == 1 && len(words) > 1 {
		hidden = append(hidden, "note")
		p.Note = words[0].Note
	}
	p.Grid = req.grid("ranking", of.Table(words), hidden...).remarksBelow("because", "note")
	req.linkHeads(p.Grid.Heads, excerpt)
	if len(req.Pairs) > 1 {
		p.Elsewhere, err = prose.ChangesElsewhere(req.ctx, req.db, []store.Pair{of.Pair}, of.Rule)
	}
	return p, err
}

// missingWords says what a search of the ranking does not show.
type missingWords struct {
	Word, Why  string // the very word that was typed, if it is not shown
	Others     int    // how many more hold the typed text, and fail a filter
	Unfiltered string // the link to the same search without filters, if they hide any word
}

// missingFrom returns what is missing from an excerpt of a ranking.
func (req *request) missingFrom(of store.RankingOf, excerpt store.Excerpt) (missing missingWords, err error) {
	if excerpt.Search == "" {
		return missing, nil
	}
	omitted, err := evidence.OmittedFrom(req.ctx, req.db, of, excerpt)
	if err != nil {
		return missing, err
	}
	if omitted.Word != nil {
		missing.Word = omitted.Word.Word
		missing.Why = prose.WhyOmitted(omitted, of, excerpt)
	}
	missing.Others = omitted.Others
	if omitted.Others > 0 || omitted.IsFiltered {
		missing.Unfiltered = req.With("cause", "", "min", "", "changed", "", "page", "")
	}
	return missing, nil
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
