package web

import (
	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// when shows the curves of the typed words, or else the time line of all changed words.
var when = answering("Onsets", offerWhenMenus, func(req *request, a *answer) error {
	if req.Choice.Words == nil {
		return a.showTimeline(req)
	}
	dating, err := req.Choice.Dating(req.ctx, req.db)
	if err != nil {
		return err
	}
	req.Choice.Pair = dating.Pair
	if !dating.SeveralPairs { // and so the heading can name the one
		req.Period = ""
	}
	return a.showDating(req, dating)
})

// offerWhenMenus fills the menu of units for typed words, and that of causes for the time line.
func offerWhenMenus(req *request, a *answer) error {
	if req.Choice.Words != nil {
		_, err := a.offerUnits(req)
		return err
	}
	causes, err := evidence.StoredCauses(req.ctx, req.db, req.Choice.Pair)
	a.Options["cause"] = withChosen(causes, req.Query.Get("cause"))
	return err
}

// showTimeline sets the figure of all onsets, and the table of those in the chosen years.
func (a *answer) showTimeline(req *request) error {
	timeline, err := req.Choice.Timeline(req.ctx, req.db)
	if err != nil {
		return err
	}
	a.Picture = new(picture)
	if err := req.picture(a.Picture, "timeline", "When the changed words began to change")(timeline.Figure()); err != nil {
		return err
	}
	chosen, err := timeline.During(timeline.Years)
	if err != nil {
		return err
	}
	title := "The earliest first"
	if !timeline.Years.IsAll() {
		title = say.Count(len(chosen.Onsets), "word") + " began to change " + timeline.Years.String()
		req.Title += ", " + timeline.Years.String()
	}
	return a.addPaged(req, title, "onsets", chosen.Table(), "kind", "p", "turn", "period_a", "period_b")
}

// showDating sets the curves and the onsets of some words.
func (a *answer) showDating(req *request, dating plots.Dating) error {
	hidden := []string{"p", "turn"}
	if !dating.SeveralPairs {
		hidden = append(hidden, "period_a", "period_b")
	}
	a.Tables = []titledGrid{{"", req.grid("onsets", evidence.TurnsTable(dating.Onsets), hidden...)}}
	a.Picture = new(picture)
	err := req.picture(a.Picture, "when", "The share by year with its 95% band, and the onset with its interval")(dating.Curve())
	a.Picture.CSV = req.offer("curve", store.TableOf(dating.Curves))
	return err
}
