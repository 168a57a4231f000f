package entries

import (
	"context"
	"database/sql"
	"fmt"
	"runtime"
	"slices"

	"lexshift/internal/analysis/onset"
	"lexshift/internal/analysis/units"
	"lexshift/internal/input/date"
	"lexshift/internal/parallel"
	"lexshift/internal/study/findings"
	"lexshift/store"
)

// Onset is when a sense's share began to rise or to fade, with a 95% interval. All is empty if no turn stands out from chance.
type Onset struct {
	OnsetKind string `db:"onset_kind,null"` // onset.Rises or onset.Fades
	OnsetYear int    `db:"onset,null"`
	OnsetLow  int    `db:"onset_low,null"`
	OnsetHigh int    `db:"onset_high,null"`
}

// Brief returns words such as "rises 1904 (1887..1911)", or "" if there is no onset.
func (o Onset) Brief() string {
	if o.OnsetKind == "" {
		return ""
	}
	return fmt.Sprintf("%s %d (%d..%d)", o.OnsetKind, o.OnsetYear, o.OnsetLow, o.OnsetHigh)
}

// setOnsets gives each of the entry's summaries the main turn of its sense.
func (e *Entry) setOnsets(ctx context.Context, db *store.DB, summaries []Summary) error {
	datings, err := e.Datings(ctx, db, e.Listed(), "")
	if err != nil {
		return err
	}
	for i, dating := range datings {
		turn := dating.Onsets[0]
		summaries[i].Onset = Onset{OnsetKind: turn.Kind, OnsetYear: turn.Year, OnsetLow: turn.LowYear, OnsetHigh: turn.HighYear}
	}
	return nil
}

// Datings returns, for each of some senses, the turns of its share and the curve of the first. Each has at least one turn,
// whose note gives the reason if it has no onset. unit is the field whose values are the units, or "" for the entry's own.
func (e *Entry) Datings(ctx context.Context, db *store.DB, some []store.EntrySense, unit string) ([]findings.Dating, error) {
	texts, err := e.corpus.dates(ctx, db)
	if err != nil {
		return nil, err
	}
	numbers, err := e.unitsBy(ctx, db, unit)
	if err != nil {
		return nil, err
	}
	observations := e.observe(e.Uses, numbers)
	return parallel.Answers(ctx, some, runtime.GOMAXPROCS(0), func(s store.EntrySense) findings.Dating {
		sense := onset.Sense{Texts: texts}
		if first := e.First(s); first.IsCertain {
			sense.First = first.Use.Document.Date
		}
		for i, o := range observations {
			if o.Given != nil && o.Weight > 0 {
				use := onset.Observation{Date: e.Uses[i].Document.Date, Unit: o.Unit, Weight: o.Weight, Share: float64(o.Given[s.Position-1])}
				sense.Uses = append(sense.Uses, use)
			}
		}
		return findings.DatingOf(e.Word, sense.Turns(), sense.Gaps())
	})
}

// unitsBy returns a number for each use's value of a field, or for its document where that has none. For no field it returns nil.
func (e *Entry) unitsBy(ctx context.Context, db *store.DB, field string) ([]int, error) {
	if field == "" {
		return nil, nil
	}
	var valued map[int64]*Document
	if !units.NamesDocuments(field) {
		var ids []int64
		for _, u := range e.Uses {
			ids = append(ids, u.DocumentID)
		}
		byField := *e.corpus
		byField.unitField = field
		var err error
		if valued, err = byField.documents(ctx, db, slices.Compact(ids), ""); err != nil {
			return nil, err
		}
	}
	var numbers numbering
	for _, u := range e.Uses {
		if d := valued[u.DocumentID]; d != nil && d.author != "" {
			numbers.add("by " + d.author)
		} else {
			numbers.add(fmt.Sprint(u.DocumentID))
		}
	}
	return numbers.all, nil
}

// dates returns each year and month that the corpus has a document of.
func (c *Corpus) dates(ctx context.Context, db *store.DB) (dates []date.Date, err error) {
	var year int
	var month sql.Null[int]
	const query = "SELECT DISTINCT year, month(date) FROM documents WHERE corpus = ? AND year IS NOT NULL"
	err = db.Each(ctx, query, []any{c.Name}, []any{&year, &month}, func() error {
		dates = append(dates, date.Date{Known: true, Year: year, Month: month.V})
		return nil
	})
	return dates, err
}
