package web

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/study/search"
)

// chooseCounts reads the URL of a page or figure that counts in a corpus, and needs no run. Without a corpus in it, the first is meant.
// It takes no condition in SQL, since only the console may run a reader's own.
func (req *request) chooseCounts() (corpora []string, err error) {
	q := req.Query
	if err := req.checkAddress(); err != nil {
		return nil, err
	}
	if corpora, err = search.Corpora(req.ctx, req.db); err != nil {
		return nil, err
	}
	typed := func(name string) string { return strings.TrimSpace(q.Get(name)) }
	keywords := search.KeywordQuery{Show: typed("show"), Order: typed("order"), From: typed("from"), To: typed("to"), Memory: req.server.File.Memory}
	keywords.Split, keywords.Periods = typed("split"), typed("periods")
	if err := cmp.Or(number(q, "ngram", &keywords.Ngram), number(q, "min", &keywords.MinCount)); err != nil {
		return nil, err
	}
	req.Choice = plots.Choice{
		Words: filledIn(q["query"]), Every: typed("every"), By: typed("by"), Groups: filledIn(q["group"]), Unit: typed("unit"), Report: &req.Notes,
		Counting: plots.Counting{Corpus: cmp.Or(q.Get("corpus"), cmp.Or(corpora...)), Keywords: keywords}, IsRegex: q.Get("regex") != "",
		Sense: typed("sense"),
	}
	return corpora, nil
}

// filledIn returns the values of those of a form's fields of one name that are not blank.
func filledIn(values []string) (filled []string) {
	for _, value := range values {
		if value = strings.TrimSpace(value); value != "" {
			filled = append(filled, value)
		}
	}
	return filled
}

// counting is answering for a question about a corpus.
func counting(title string, fill func(*request, *answer) error) page {
	return func(req *request) (any, error) {
		corpora, err := req.chooseCounts()
		if err != nil {
			return nil, err
		}
		fields, err := search.GroupFields(req.ctx, req.db, req.Choice.Counting.Corpus)
		if err != nil {
			return nil, err
		}
		req.Title = title
		a := &answer{Options: map[string][]string{"corpus": corpora, "by": fields, "unit": slices.Concat([]string{"document"}, fields)}}
		err = fill(req, a)
		if errors.As(err, new(search.Unanswerable)) && req.ctx.Err() == nil && !req.wantsCSV() {
			a.Problem, err = req.Worded(err.Error()), nil
		}
		return a, err
	}
}

var frequency = counting("Frequency", func(req *request, a *answer) error {
	if req.Choice.Words == nil {
		return nil
	}
	if err := a.offerSenses(req, req.Choice.Counting.Corpus); err != nil {
		return err
	}
	found, err := req.Choice.Frequencies(req.ctx, req.db)
	if err != nil {
		return err
	}
	a.Picture = new(picture)
	if err := req.picture(a.Picture, "frequency", "With 95% intervals")(found.Figure()); err != nil {
		return err
	}
	return a.addPaged(req, "", "frequency", found.Table())
})

var keywords = counting("Keywords", func(req *request, a *answer) error {
	a.Options["show"], a.Options["order"] = search.KeywordKinds(), search.KeywordOrders()
	var err error
	if a.Options["group"], err = search.FieldValues(req.ctx, req.db, req.Choice.Counting.Corpus, req.Choice.By); err != nil {
		return err
	}
	if len(req.Query) == 0 { // the comparison takes a while, and so waits to be asked for
		return nil
	}
	found, err := req.Choice.Keywords(req.ctx, req.db)
	if err != nil {
		return err
	}
	req.Choice.A, req.Choice.B = found.A, found.B
	a.Picture = new(picture)
	if err := req.picture(a.Picture, "keywords", "The first keywords of each side, with 95% intervals")(found.Whiskers()); err != nil {
		return err
	}
	shown := found.Keywords
	pager, err := req.window(func(skip, limit int) (int, error) {
		all := len(found.Rows)
		shown.Rows = found.Rows[min(skip, all):min(skip+cmp.Or(limit, all), all)]
		return all, nil
	})
	if err != nil {
		return err
	}
	table := req.grid("keywords", shown.Table(), "period_a", "period_b", "per_million_a", "per_million_b", "units_a", "units_b")
	curve := url.Values{"corpus": {found.Corpus}}
	for i, row := range table.Rows {
		row[0].Link = "/frequency" + queryWith(curve, []any{"query", search.QueryOfTokens(shown.Rows[i].Word), "by", req.Choice.By})
	}
	a.Tables, a.Pager = []titledGrid{{found.A + " against " + found.B, table}}, &pager
	return nil
})
