package web

import "lexshift/internal/analysis/relation"

// relate shows how near the typed words stand to the poles, or else ranks the vocabulary by its moves toward them.
var relate = answering("Related words", offerRelateMenus, func(req *request, a *answer) error {
	if req.Choice.Words == nil && !req.asksVocabulary() {
		return nil
	}
	found, err := req.Choice.Relations(req.ctx, req.db)
	if err != nil {
		return err
	}
	if req.asksVocabulary() { // which has only the one measure
		req.Choice.Measure = ""
		req.Query.Del("measure")
	}
	a.Picture = new(picture)
	if err := req.picture(a.Picture, "relate", "With 95% intervals")(found.Lines()); err != nil {
		return err
	}
	if req.asksVocabulary() {
		return a.addPaged(req, "The surest moves toward "+found.Poles()+" first", "change", found.ChangesTable(), "period_a", "period_b", "measure")
	}
	a.Tables = []titledGrid{{"Differences", req.grid("change", found.ChangesTable())}, {"Values", req.grid("values", found.ValuesTable())}}
	return nil
})

func offerRelateMenus(req *request, a *answer) error {
	a.Options["measure"] = relation.Measures()
	if _, err := a.offerUnits(req); err != nil {
		return err
	}
	return a.offerSenses(req, req.Run.Corpus)
}
