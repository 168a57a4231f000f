package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"lexshift/internal/input/query"
	"lexshift/internal/say"
	"lexshift/store"
)

// textOfUses is a document that may have uses, or the passage of one use of a sense.
type textOfUses struct {
	id, tokens int64
	year       *int
	period     string
	place      int // in Concordance.documents
	// uses is those that the index has, until the concordance has counted those that pass its filters.
	uses int
	// isIndexed says that the index has the number of its uses. isChanged says that the corpus has replaced or respelt it since the run.
	isIndexed, isChanged bool
	sampled              *sampledUse
}

func idsOf(documents []*textOfUses) []int64 {
	ids := make([]int64, len(documents))
	for i, d := range documents {
		ids[i] = d.id
	}
	return ids
}

// source returns SQL for the documents that are searched, with the columns of period_documents.
// A run's have the fields that their corpus was given later too.
func (c *Concordance) source() string {
	if c.run == nil {
		return "(SELECT *, '' AS period FROM documents WHERE corpus = " + store.Literal(c.Corpus) + ")"
	}
	return store.DocumentsOfRun(c.Run)
}

// inPeriods returns the condition that a row is of one of the asked periods.
func (c *Concordance) inPeriods() string {
	if c.asked.Periods == nil {
		return "true"
	}
	var literals []string
	for _, period := range c.asked.Periods {
		literals = append(literals, store.Literal(period))
	}
	return "period IN (" + strings.Join(literals, ", ") + ")"
}

// findDocuments reads the query, and sets the documents that may have its uses and that pass the filters on documents.
func (c *Concordance) findDocuments(ctx context.Context) (err error) {
	switch {
	case c.asked.Sense != "":
		err = c.findSampledUses(ctx)
	case c.run != nil:
		err = c.findInRun(ctx)
	default:
		err = c.findInCorpus(ctx)
	}
	if err != nil {
		return err
	}
	c.Name = c.found.Name
	if err := c.keepEntrySense(ctx); err != nil {
		return err
	}
	all := len(c.documents)
	if err := c.keepValue(ctx); err != nil {
		return err
	}
	c.keepYears()
	// The index cannot tell which forms of a phrase some of its documents have.
	if len(c.documents) < all && len(c.found.Forms) > 1 && hasPhrase(c.found.matcher) {
		for _, d := range c.documents {
			d.isIndexed = false
		}
	}
	return nil
}

func hasPhrase(matcher query.Matcher) bool {
	return slices.ContainsFunc(matcher, func(slots []query.Words) bool { return len(slots) > 1 })
}

func (c *Concordance) findInCorpus(ctx context.Context) (err error) {
	if c.found, err = Find(ctx, c.db, c.Corpus, c.asked.Query); err != nil {
		return err
	}
	return c.readDocuments(ctx, c.found.Documents, "SELECT doc_id, tokens, year, '', true, false FROM documents WHERE "+among(c.found.Documents))
}

// among returns the condition that doc_id is that of one of some documents.
func among(documents []InDocument) string {
	ids := make([]int64, len(documents))
	for i, d := range documents {
		ids[i] = d.ID
	}
	return store.DocumentAmong(ids)
}

// usesIn returns the uses in a document, from some documents in the order of their ids.
func usesIn(documents []InDocument, id int64) int {
	at, has := slices.BinarySearchFunc(documents, id, func(d InDocument, id int64) int { return cmp.Compare(d.ID, id) })
	if !has {
		return 0
	}
	return int(documents[at].Uses)
}

// readDocuments sets the documents, by date, from their uses in the index and from SQL for the other fields of textOfUses.
func (c *Concordance) readDocuments(ctx context.Context, indexed []InDocument, statement string, args ...any) error {
	var d textOfUses
	statement += " ORDER BY year NULLS LAST, date NULLS FIRST, doc_id"
	return c.db.Each(ctx, statement, args, []any{&d.id, &d.tokens, &d.year, &d.period, &d.isIndexed, &d.isChanged}, func() error {
		own := d
		own.uses = usesIn(indexed, d.id)
		c.documents = append(c.documents, &own)
		return nil
	})
}

// checkYears refuses years from which no text is searched, since finding no uses there would read as the word's absence.
// Uses that people judged bring their own years, which may lie outside the run's.
func (c *Concordance) checkYears(ctx context.Context) error {
	q := c.asked
	if q.FirstYear != nil && q.LastYear != nil && *q.FirstYear > *q.LastYear {
		return unanswerablef("the first year, %d, is after the last, %d; swap them", *q.FirstYear, *q.LastYear)
	} else if q.FirstYear == nil && q.LastYear == nil || strings.HasPrefix(q.Sense, JudgedSense) {
		return nil
	}
	first, last := q.years()
	instead, err := c.db.Strings(ctx, `SELECT coalesce('its text is from ' || min(year) || ' to ' || max(year), 'its text has no dates')
		FROM `+c.source()+" WHERE "+c.inPeriods()+" HAVING count(*) FILTER (year BETWEEN ? AND ?) = 0", first, last)
	if err != nil || instead == nil {
		return err
	} else if c.run == nil {
		return unanswerablef("the corpus %s has no text from those years: %s; choose other years, or none", c.Corpus, instead[0])
	}
	searched := "the run " + c.Run
	if len(q.Periods) == 1 {
		searched = "the period " + q.Periods[0]
	}
	return unanswerablef("%s has no text from those years: %s; choose other years, or search the whole corpus", searched, instead[0])
}

// years returns the first and the last year to keep, with a bound beyond any year for one that was not given.
func (q ConcordanceQuery) years() (first, last int) {
	const beyond = 1 << 30
	return *cmp.Or(q.FirstYear, new(-beyond)), *cmp.Or(q.LastYear, new(beyond))
}

func (c *Concordance) keepYears() {
	if c.asked.FirstYear == nil && c.asked.LastYear == nil {
		return
	}
	first, last := c.asked.years()
	undated := 0
	c.documents = slices.DeleteFunc(c.documents, func(d *textOfUses) bool {
		if d.year == nil && d.uses > 0 {
			undated++
		}
		return d.year == nil || *d.year < first || *d.year > last
	})
	if undated > 0 {
		c.note("Left out %s with a match, since years were asked for.", say.Count(undated, "undated document"))
	}
}

// valueOfField is SQL for a document's value of the field $1, which is in lower case.
const valueOfField = `coalesce((meta::MAP(VARCHAR, VARCHAR))[$1::VARCHAR], CASE $1
	WHEN 'year' THEN year::VARCHAR WHEN 'date' THEN date::VARCHAR WHEN 'title' THEN title WHEN 'source' THEN source WHEN 'tokens' THEN tokens::VARCHAR END)`

// keepValue keeps the documents that have the asked value in the asked field, in any case.
func (c *Concordance) keepValue(ctx context.Context) error {
	if c.asked.Value == "" {
		return nil
	}
	having := map[int64]bool{}
	var id int64
	query := "SELECT doc_id FROM " + c.source() + " WHERE " + store.DocumentAmong(idsOf(c.documents)) +
		" AND lower(trim(" + valueOfField + ")) = lower(nfc_normalize(trim($2)))"
	err := c.db.Each(ctx, query, []any{strings.ToLower(c.asked.Field), c.asked.Value}, []any{&id}, func() error {
		having[id] = true
		return nil
	})
	c.documents = slices.DeleteFunc(c.documents, func(d *textOfUses) bool { return !having[d.id] })
	if err != nil || len(c.documents) > 0 {
		return err
	}
	return c.checkValue(ctx)
}

// checkValue returns an error unless some document, with or without a use, has the asked value.
func (c *Concordance) checkValue(ctx context.Context) error {
	q := c.asked
	values, err := c.db.Strings(ctx, "SELECT DISTINCT "+valueOfField+" AS value FROM "+c.source()+" WHERE value <> ''", strings.ToLower(q.Field))
	isTyped := func(value string) bool {
		return strings.EqualFold(strings.TrimSpace(value), strings.TrimSpace(q.Value))
	}
	if err != nil || slices.ContainsFunc(values, isTyped) {
		return err
	} else if values != nil {
		return unknownValue(ctx, c.db, q.Field, q.Value, values)
	}
	fields, err := c.db.Strings(ctx, "SELECT DISTINCT unnest(json_keys(meta) || ['year', 'title', 'source']) FROM "+c.source()+" ORDER BY 1")
	if err != nil {
		return err
	}
	return unanswerablef("the documents have no field %q; they have %s. ingest --metadata adds others", q.Field, strings.Join(fields, ", "))
}

// Values returns, in order, up to so many of the values that the documents with uses have in a field.
func (c *Concordance) Values(ctx context.Context, field string, most int) ([]string, error) {
	return c.db.Strings(ctx, "SELECT DISTINCT "+valueOfField+" AS value FROM "+c.source()+
		" WHERE "+store.DocumentAmong(idsOf(c.documents))+" AND value <> '' ORDER BY value LIMIT $2", strings.ToLower(field), most)
}
