package web

import (
	"cmp"
	"maps"
	"slices"

	"lexshift/internal/study/evidence"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// contrast shows how far some groups differ in their use of the typed words, or of all. For two groups it goes on to what differs.
var contrast = answering("Groups compared", offerGroups, func(req *request, a *answer) error {
	const details = 5
	if req.Choice.Words == nil && !req.asksVocabulary() {
		return nil
	}
	found, err := req.Choice.Contrasts(req.ctx, req.db, details, req.Query.Get("csv") != "collocates")
	if err != nil {
		return err
	}
	a.Picture = new(picture)
	if err := req.picture(a.Picture, "contrast", "With 95% intervals")(found.Whiskers()); err != nil {
		return err
	}
	if err := a.addPaged(req, "Differences by "+req.Choice.By, "differences", store.TableOf(found.Differences)); err != nil {
		return err
	}
	if len(found.Collocates) == 0 {
		a.linkDifferences(req, found.Differences)
		return nil
	}
	collocates := req.grid("collocates", store.TableOf(found.Collocates))
	req.linkGroupCollocates(collocates, found.Collocates, a.Options["by"])
	a.Tables = append(a.Tables, titledGrid{"Collocates of each group", collocates})
	req.Notes.Note("A collocate leads to all its lines in its group, outside reprints. Its share is that in the uses which were compared: " +
		"a sample where the word is frequent, or where something is held fixed.")
	title := func(u evidence.GroupUse) string { return u.Word + " in " + u.Group + ", unlike " + u.Against }
	a.Lines = titled(found.Uses, title, title, func(u evidence.GroupUse) line { return placedLine(u.Quotation) })
	return nil
})

// offerGroups fills the menus of fields, and lists the values of the chosen field, or of the first, to be ticked.
// A chosen group that the field lacks stays in the list, so that the reader can take it back.
func offerGroups(req *request, a *answer) error {
	c := req.Choice
	fields, err := a.offerUnits(req)
	if err != nil {
		return err
	}
	a.Options["by"] = withChosen(fields, c.By)
	a.Options["within"] = withChosen(slices.Concat([]string{"period", "decade"}, fields), req.Query.Get("within"))
	values, err := evidence.FieldValues(req.ctx, req.db, c.Run, cmp.Or(c.By, cmp.Or(fields...)))
	if err != nil {
		return err
	}
	a.Ticked = search.SpellGroups(c.Groups, values)
	for _, group := range a.Ticked {
		values = withChosen(values, group)
	}
	a.Options["group"] = values
	return a.offerSenses(req, req.Run.Corpus)
}

// linkDifferences leads from each difference in the first table to the page of just its two groups, and in a ranking of just its word.
func (a *answer) linkDifferences(req *request, all []evidence.Difference) {
	isRanked := req.Choice.Words == nil
	if !isRanked && len(all) <= len(req.Choice.Words) { // this is that page
		return
	}
	table := a.Tables[0].Grid
	if a.Pager != nil {
		all = all[a.Pager.First-1:]
	}
	for i, d := range all[:len(table.Rows)] {
		address := maps.Clone(req.Query)
		address["group"] = []string{d.GroupA, d.GroupB}
		changes := []any{"groups", "", "page", ""}
		if isRanked {
			changes = append(changes, "words", search.QueryOfTokens(d.Word), "regex", "")
		}
		table.link(i, "difference", "/contrast"+queryWith(address, changes))
	}
	req.Notes.Note("A difference leads to the collocates and the telling sentences of its two groups.")
}
