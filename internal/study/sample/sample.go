// Package sample reads words' uses from the stored text of a run, as that text was when the run was trained.
// Causes, onsets, telling uses, relations and contrasts all start from such a sample.
package sample

import (
	"cmp"
	"context"
	"slices"

	"lexshift/internal/analysis/units"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/params"
	"lexshift/store"
)

// Of says which uses to read.
type Of struct {
	Run     string
	Words   []string // as the run spells them, or the names of Items
	Items   Items
	Periods []string       // nil is all
	Limit   int            // for each word and period
	Limits  map[string]int // for some of the words, in the place of Limit
	// Seed is 0 for an analysis. Any other draws other uses, and no background.
	Seed uint64
	// Source is the text to read. Its zero value is all of it.
	Source Source

	// Outside adds the corpus's other dated documents, which the run would have taken but for their dates or for coming later.
	Outside bool
	// Fields are those whose values the documents get.
	Fields []store.Field
	// Stratify, unless nil, sets the Stratum of each document, so that the limit holds for each of those. It returns their number.
	Stratify func(*uses.Sample) (int, error)

	// Unit is the field whose values are the units. "" is the run's, and DocumentUnit is none.
	Unit string
	// KeepWhole keeps a few documents from being cut into blocks, whatever Unit says.
	KeepWhole bool

	// Cases asks how each use is written.
	Cases bool
	// Rivals asks for the whole vocabulary, with the vectors of so many of its most frequent words.
	Rivals int
}

func (of Of) has(period string) bool { return of.Periods == nil || slices.Contains(of.Periods, period) }

// reader is a sample on its way.
type reader struct {
	db     *store.DB
	of     Of
	params params.Run
	sample *uses.Sample

	reading tokenise.Reading
	forms   map[string][]string // by word; see storedForms
}

// Read returns a sample. For a few words it reads only what the index points to, and for more it passes over the text once.
func Read(ctx context.Context, db *store.DB, of Of) (*uses.Sample, error) {
	unit, err := QuestionUnit(ctx, db, of.Run, of.Unit)
	if err != nil {
		return nil, err
	}
	r, err := outline(ctx, db, of, unit)
	if err != nil {
		return nil, err
	}
	asked := r.params.Settings
	asked.Unit = cmp.Or(unit, of.Unit)
	r.sample.MayCut = asked.MayCut() && !of.KeepWhole
	strata := 1
	if of.Stratify != nil {
		if strata, err = of.Stratify(r.sample); err != nil {
			return nil, err
		}
	}
	if err := r.countSentences(ctx); err != nil {
		return nil, err
	}
	if r.reading, err = readingOf(ctx, db, of.Run, r.params); err != nil {
		return nil, err
	}
	r.forms = storedForms(of.Words, of.Items, r.reading)
	plan, err := r.plan(ctx, strata)
	if err != nil {
		return nil, err
	}
	collector := uses.NewCollector(r.sample, plan, r.params.Normalisation, r.reading)
	if err := r.collect(ctx, plan, collector); err != nil {
		return nil, err
	}
	if err := r.readPooled(ctx, collector); err != nil {
		return nil, err
	}
	if err := r.readCounts(ctx, collector); err != nil {
		return nil, err
	}
	r.describeItems(collector)
	return r.sample, nil
}

// outline returns a reader whose sample has its periods and documents, and no uses yet.
func outline(ctx context.Context, db *store.DB, of Of, unitField string) (r reader, err error) {
	r = reader{db: db, of: of, sample: new(uses.Sample)}
	if r.params, err = db.Params(ctx, of.Run); err != nil {
		return r, err
	}
	if err := r.readPeriods(ctx); err != nil {
		return r, err
	}
	if err := r.readDocuments(ctx, unitField); err != nil {
		return r, err
	}
	if of.Outside {
		err = r.addDocumentsOutside(ctx, unitField)
	}
	return r, err
}

func (r reader) readPeriods(ctx context.Context) error {
	periods, _, err := r.db.Periods(ctx, r.of.Run)
	for _, p := range periods {
		isGroup := p.Group == p.Name
		span := p.Name
		if p.Group != "" && !isGroup {
			span = p.Name[len(p.Group)+1:]
		}
		r.sample.Periods = append(r.sample.Periods, uses.Period{Name: p.Name, Span: span, IsGroup: isGroup, Tokens: p.Tokens})
	}
	return err
}

// readDocuments sets the run's own documents. Their source is their value of the field of the units, or else their author.
func (r reader) readDocuments(ctx context.Context, unitField string) error {
	r.sample.SourceField = unitField
	if unitField == "" {
		fields, err := r.db.RunFields(ctx, r.of.Run)
		if err != nil {
			return err
		}
		authors, err := r.db.AuthorFields(ctx, fields)
		if err != nil {
			return err
		}
		r.sample.SourceField = cmp.Or(authors...)
	}
	var count int // so that millions of documents need no second copy while they are added
	err := r.db.Each(ctx, "SELECT count(*) FROM period_documents WHERE run = ?", []any{r.of.Run}, []any{&count}, func() error { return nil })
	if err != nil {
		return err
	}
	r.sample.Documents = make([]uses.Document, 0, count)
	fields := append([]store.Field{{Flag: "--unit", Name: r.sample.SourceField}}, r.of.Fields...)
	return r.db.EachRunDocument(ctx, r.of.Run, unitField, fields, func(d store.RunDocument) {
		r.sample.Documents = append(r.sample.Documents, uses.Document{
			ID: d.ID, Period: d.Period, Stratum: d.Period, Date: d.Date, Tokens: d.Tokens, Title: d.Title,
			Unit: d.Unit, Source: d.Values[0], Values: d.Values[1:],
		})
	})
}

// countSentences gives the documents that may be cut into blocks their number of sentences.
func (r reader) countSentences(ctx context.Context) error {
	inPeriod, inStratum := map[int]int{}, map[int]int{}
	for _, d := range r.sample.Documents {
		inPeriod[d.Period]++
		inStratum[d.Stratum]++
	}
	fewestWhole := units.FewestWhole(r.sample.MayCut)
	var ids []int64
	places := map[int64]int{}
	for i, d := range r.sample.Documents {
		if min(inPeriod[d.Period], inStratum[d.Stratum]) < fewestWhole {
			ids = append(ids, d.ID)
			places[d.ID] = i
		}
	}
	if ids == nil {
		return nil
	}
	const query = "SELECT doc_id, count(*) FROM " + store.AllSentences + " WHERE doc_id IN (SELECT unnest(?::BIGINT[])) GROUP BY doc_id"
	var id int64
	var sentences int
	return r.db.Each(ctx, query, []any{ids}, []any{&id, &sentences}, func() error {
		r.sample.Documents[places[id]].Sentences = sentences
		return nil
	})
}

// plan finds from the words' counts how much of the text is needed.
func (r reader) plan(ctx context.Context, strata int) (uses.Plan, error) {
	var tokens int64
	var periods []string
	for _, p := range r.sample.Periods {
		tokens += p.Tokens
		if r.of.has(p.Name) {
			periods = append(periods, p.Name)
		}
	}
	plan := uses.NewPlan(tokens / int64(len(r.sample.Periods)))
	if r.of.Seed != 0 {
		plan.Background = 0
	}
	plan.SkipForeign = r.params.SkipForeign
	plan.Items = uses.NewItems(r.askedItems())
	plan.Places = map[string]map[uses.Place]bool{}
	const fewestUses = `
		SELECT word, if(count(v.count) < len($3::VARCHAR[]), 0, min(v.count))
		FROM (SELECT DISTINCT unnest($2::VARCHAR[]) AS word)
		LEFT JOIN (FROM vocabulary WHERE run = $1 AND period IN (SELECT unnest($3::VARCHAR[]))) v USING (word)
		GROUP BY word`
	var word string
	var fewest int64
	err := r.db.Each(ctx, fewestUses, []any{r.of.Run, r.of.Words, periods}, []any{&word, &fewest}, func() error {
		if item, isItem := r.of.Items[word]; isItem {
			fewest = r.fewestUses(item)
			plan.Places[word] = item.Places
		}
		plan.Add(word, fewest, cmp.Or(r.of.Limits[word], r.of.Limit), strata)
		return nil
	})
	return plan, err
}
