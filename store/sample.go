package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/date"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/period"
	"lexshift/internal/progress"
)

// SampleOf says which uses to read.
type SampleOf struct {
	Run     string
	Words   []string       // as the run spells them
	Periods []string       // nil is all
	Limit   int            // for each word and period
	Limits  map[string]int // for some of the words, in the place of Limit
	// Between adds the corpus's dated documents that lie between those periods, and that the run would have taken but for their dates.
	Between bool
	Fields  []Field // whose values the documents get
	// Stratify, unless nil, sets the Stratum of each document, so that the limit holds for each of those. It returns their number.
	Stratify func(*uses.Sample) (int, error)
	Seed     uint64
	Unit     string // the field whose values are the units; "" is the run's, and DocumentUnit none
	// KeepWhole keeps a few documents from being cut into blocks, whatever Unit says.
	KeepWhole bool
	// Cases asks how each use is written, and Rivals for the whole vocabulary with the vectors of so many of its most frequent words.
	Cases  bool
	Rivals int
}

// Field is a field of the documents, with the flag that named it.
type Field struct{ Flag, Name string }

// sampleParams is what a sample needs of runs.params.
type sampleParams struct {
	period.Spec
	Unit, Where   string
	UnitFrom      string `json:"unit_from"`
	Paths         []string
	Phrases       []string
	Normalisation tokenise.Rules
}

// Sample reads some words' uses from the text of a run, as that was when the run was trained. It passes over the text once.
func (db *DB) Sample(ctx context.Context, of SampleOf) (*uses.Sample, error) {
	sample := new(uses.Sample)
	var params sampleParams
	var documents []extent
	var corpus string
	var plan uses.Plan
	var collector *uses.Collector
	return sample, inOrder(
		func() (err error) { corpus, err = db.Settings(ctx, of.Run, &params); return err },
		func() (err error) { params.Unit, err = db.QuestionUnit(ctx, of.Run, of.Unit); return err },
		func() (err error) {
			sample.MayCut = !of.KeepWhole && (params.Unit != "" || of.Unit != "" || params.UnitFrom == GivenUnit)
			documents, err = db.outlineSample(ctx, of, params.Unit, sample)
			return err
		},
		func() error {
			between, err := db.addBetween(ctx, of, corpus, params, sample)
			documents = append(documents, extentsOf(between)...)
			slices.SortFunc(documents, extent.compare)
			return err
		},
		func() (err error) { plan, err = db.planSample(ctx, of, sample); return err },
		func() error {
			collector = uses.NewCollector(sample, plan, params.Normalisation, params.Phrases)
			return db.collect(ctx, of, documents, params.Normalisation.Spelling.Version, plan, sample, collector)
		},
		func() error { return db.readPooled(ctx, of, sample, collector) },
		func() error { return db.readCounts(ctx, of, sample, collector) },
	)
}

// outlineSample sets the sample's periods and documents. It returns the documents to read.
func (db *DB) outlineSample(ctx context.Context, of SampleOf, unitField string, sample *uses.Sample) (toRead []extent, err error) {
	periods, _, err := db.periods(ctx, of.Run)
	if err != nil {
		return nil, err
	}
	for _, p := range periods {
		span := p.Name
		if p.Group != "" && p.Group != p.Name {
			span = p.Name[len(p.Group)+1:]
		}
		sample.Periods = append(sample.Periods, uses.Period{Name: p.Name, Span: span, IsGroup: p.Group == p.Name, Tokens: p.Tokens})
	}
	fields, err := db.fieldsOf(ctx, runDocuments, "run", of.Run)
	if err != nil {
		return nil, err
	}
	authors, err := db.authorFields(ctx, fields.names)
	if err != nil {
		return nil, err
	}
	sample.SourceField = cmp.Or(append([]string{unitField}, authors...)...)
	unit, err := fields.unit(unitField)
	if err != nil {
		return nil, err
	}
	source, err := fields.text("--unit", sample.SourceField)
	if err != nil {
		return nil, err
	}
	values := make([]string, len(of.Fields))
	for i, field := range of.Fields {
		if values[i], err = fields.text(field.Flag, field.Name); err != nil {
			return nil, err
		}
	}
	var count int
	if err := db.row(ctx, "SELECT count(*) FROM period_documents WHERE run = ?", of.Run).Scan(&count); err != nil {
		return nil, err
	}
	sample.Documents = make([]uses.Document, 0, count)
	var d uses.Document
	var ofFields []any
	var year, month, day sql.Null[int]
	err = db.eachDocument(ctx, "period_documents", fmt.Sprintf(`
		SELECT doc_id, p.position - 1, year, month(date), day(date), d.tokens, title, _source, _unit, _values
		FROM period_documents d JOIN periods p USING (run, period) JOIN (SELECT doc_id, %s AS _source, %s AS _unit, [%s]::VARCHAR[] AS _values FROM (%s)) USING (doc_id)
		WHERE run = ?`, source, unit, strings.Join(values, ", "), fields.query), []any{of.Run},
		[]any{&d.ID, &d.Period, &year, &month, &day, &d.Tokens, &d.Title, &d.Source, &d.Unit, &ofFields}, func() error {
			d.Stratum, d.Values = d.Period, nil
			for _, value := range ofFields {
				d.Values = append(d.Values, value.(string))
			}
			d.Date = date.Date{Known: year.Valid, Year: year.V, Month: month.V, Day: day.V}
			if sample.Documents = append(sample.Documents, d); of.has(periods[d.Period].Name) {
				toRead = append(toRead, extent{d.ID, d.Tokens})
			}
			return nil
		})
	return toRead, err
}

func (of SampleOf) has(period string) bool {
	return of.Periods == nil || slices.Contains(of.Periods, period)
}

// addBetween adds to the sample, if that is asked for, the documents that lie between its periods, and returns them.
// Only --periods and --every leave gaps.
func (db *DB) addBetween(ctx context.Context, of SampleOf, corpus string, params sampleParams, sample *uses.Sample) ([]Document, error) {
	if !of.Between || params.Periods == "" && params.Every == "" {
		return nil, nil
	}
	spans, inRun := map[int][2]date.Date{}, map[int64]bool{} // the first and last date of each period
	for _, d := range sample.Documents {
		if inRun[d.ID] = true; of.has(sample.Periods[d.Period].Name) {
			span := append([]date.Date{d.Date}, spans[d.Period][0], spans[d.Period][1])
			span = slices.DeleteFunc(span, func(d date.Date) bool { return !d.Known })
			spans[d.Period] = [2]date.Date{slices.MinFunc(span, date.Date.Compare), slices.MaxFunc(span, date.Date.Compare)}
		}
	}
	groups, err := db.Strings(ctx, "SELECT DISTINCT coalesce(group_name, '') FROM periods WHERE run = $1 AND ($2 OR list_contains($3::VARCHAR[], period))", of.Run, of.Periods == nil, append([]string{}, of.Periods...))
	if err != nil {
		return nil, err
	}
	documents, _, err := db.documents(ctx, Selection{Corpus: corpus, Paths: params.Paths, Where: params.Where, By: params.By, Unit: params.Unit}, progress.Silent{})
	if errors.As(err, new(noDocuments)) {
		return nil, nil
	}
	documents = slices.DeleteFunc(documents, func(d Document) bool {
		before, after := 0, 0
		for _, span := range spans {
			if d.Date.Compare(span[1]) > 0 {
				before++
			} else if d.Date.Compare(span[0]) < 0 {
				after++
			}
		}
		return inRun[d.ID] || !slices.Contains(groups, d.Group) || before == 0 || after == 0 || before+after < len(spans)
	})
	for _, d := range documents {
		sample.Documents = append(sample.Documents, uses.Document{ID: d.ID, Period: uses.None, Stratum: uses.None, Date: d.Date, Tokens: d.Tokens, Unit: d.Unit, Title: d.Title})
	}
	return documents, err
}

// DocumentsBetween returns how many of the corpus's documents lie between the periods of those pairs of a run that have onsets.
func (db *DB) DocumentsBetween(ctx context.Context, run string) (int, error) {
	var params sampleParams
	_, err := db.Settings(ctx, run, &params)
	if err != nil || params.Periods == "" && params.Every == "" {
		return 0, err
	}
	// A headline pair spans the others of its group.
	dated, err := db.Query(ctx, `SELECT period_a, period_b FROM period_pairs p JOIN periods a ON a.run = p.run AND a.period = period_a
		SEMI JOIN (FROM onsets WHERE onset IS NOT NULL) o ON (o.run, o.period_a, o.period_b) = (p.run, p.period_a, p.period_b)
		WHERE p.run = ? QUALIFY headline = max(headline) OVER (PARTITION BY group_name)`, run)
	between := map[int64]bool{}
	for _, row := range dated.Rows {
		periods, err := db.PeriodsOf(ctx, Pair{Run: run, A: row[0].(string), B: row[1].(string)})
		if err != nil {
			return 0, err
		}
		documents, err := db.documentsBetween(ctx, run, periods)
		if err != nil {
			return 0, err
		}
		for _, d := range documents {
			between[d.ID] = true
		}
	}
	return len(between), err
}

// planSample finds from the words' counts how much of the text is needed.
func (db *DB) planSample(ctx context.Context, of SampleOf, sample *uses.Sample) (plan uses.Plan, err error) {
	strata := 1
	if of.Stratify != nil {
		if strata, err = of.Stratify(sample); err != nil {
			return plan, err
		}
	}
	var count, tokens int64
	var periods []string
	for _, p := range sample.Periods {
		if tokens += p.Tokens; of.has(p.Name) {
			periods = append(periods, p.Name)
		}
	}
	plan = uses.NewPlan(tokens / int64(len(sample.Periods)))
	var word string
	err = db.each(ctx, `SELECT word, if(count(v.count) < len($3::VARCHAR[]), 0, min(v.count)) FROM (SELECT DISTINCT unnest($2::VARCHAR[]) AS word)
		LEFT JOIN (FROM vocabulary WHERE run = $1 AND period IN (SELECT unnest($3::VARCHAR[]))) v USING (word) GROUP BY word`, []any{of.Run, of.Words, periods},
		[]any{&word, &count}, func() error {
			plan.Add(word, count, cmp.Or(of.Limits[word], of.Limit), strata)
			return nil
		})
	return plan, err
}
