package store

import (
	"context"
	"database/sql/driver"
	"slices"

	"lexshift/internal/input/date"
	"lexshift/internal/params"
)

// WordInPair names a word and the two periods between which something was found of it.
type WordInPair struct {
	Word    string `db:"word"`
	PeriodA string `db:"period_a"`
	PeriodB string `db:"period_b"`
}

// Cause is a row of the table causes, whose comments describe the columns.
type Cause struct {
	WordInPair
	Cause        string  `db:"cause,null"`
	Because      string  `db:"because"`
	AlsoCause    string  `db:"also_cause,null"`
	UsesA        int     `db:"uses_a"`
	UsesB        int     `db:"uses_b"`
	Shift        float64 `db:"shift"`
	FrameShift   float64 `db:"frame_shift"`
	ReprintA     float64 `db:"reprint_a"`
	ReprintB     float64 `db:"reprint_b"`
	ReprintLeft  float64 `db:"reprint_left"`
	NameA        float64 `db:"name_a"`
	NameB        float64 `db:"name_b"`
	NameLeft     float64 `db:"name_left"`
	Spelling     string  `db:"spelling,null"`
	SpellingA    float64 `db:"spelling_a"`
	SpellingB    float64 `db:"spelling_b"`
	SpellingLeft float64 `db:"spelling_left"`
	Phrase       string  `db:"phrase,null"`
	PhraseA      float64 `db:"phrase_a"`
	PhraseB      float64 `db:"phrase_b"`
	PhraseLeft   float64 `db:"phrase_left"`
	Sources      string  `db:"sources,null"`
	SourceA      float64 `db:"source_a"`
	SourceB      float64 `db:"source_b"`
	SourceLeft   float64 `db:"source_left"`
	Candidate    string  `db:"candidate,null"`
	Evidence     string  `db:"evidence"`
	LanguageA    float64 `db:"language_a"`
	LanguageB    float64 `db:"language_b"`
	LanguageLeft float64 `db:"language_left"`
	Kind         string  `db:"kind,null"`
	KindA        float64 `db:"kind_a"`
	KindB        float64 `db:"kind_b"`

	// These are set once the word's senses have been read.
	FirstCause      string `db:"first_cause,null"`
	FirstBecause    string `db:"first_because,null"`
	FirstCandidate  string `db:"first_candidate,null"`
	FirstChanged    *bool  `db:"first_changed"`
	ChangedBySenses bool   `db:"changed_by_senses"`
}

// Turn names one of the turns in a word's use between two periods. The main turn has the number 1.
type Turn struct {
	WordInPair
	Number int `db:"turn"`
}

// Onset is a row of the table onsets. A year or a month is 0 where there is none.
type Onset struct {
	Turn
	Kind             string  `db:"kind,null"`
	Year             int     `db:"onset,null"`
	LowYear          int     `db:"onset_low,null"`
	HighYear         int     `db:"onset_high,null"`
	EstablishedYear  int     `db:"established,null"`
	Month            int     `db:"onset_month,null"`
	LowMonth         int     `db:"onset_low_month,null"`
	HighMonth        int     `db:"onset_high_month,null"`
	EstablishedMonth int     `db:"established_month,null"`
	ShareBefore      float64 `db:"share_before"`
	ShareAfter       float64 `db:"share_after"`
	P                float64 `db:"p"`
	Note             string  `db:"note,null"`
}

// IsDated reports whether the turn has an onset. If not, its note says why.
func (o Onset) IsDated() bool { return o.Year != 0 }

// At returns the onset.
func (o Onset) At() date.Date { return dateOf(o.Year, o.Month) }

// Low returns the earliest onset within the 95% interval.
func (o Onset) Low() date.Date { return dateOf(o.LowYear, o.LowMonth) }

// High returns the latest onset within the 95% interval.
func (o Onset) High() date.Date { return dateOf(o.HighYear, o.HighMonth) }

// Established returns the date by which half of the change is done.
func (o Onset) Established() date.Date { return dateOf(o.EstablishedYear, o.EstablishedMonth) }

func dateOf(year, month int) date.Date { return date.Date{Known: year != 0, Year: year, Month: month} }

// OnsetPoint is a row of the table onset_curves.
type OnsetPoint struct {
	Turn
	Year   int     `db:"year"`
	Month  int     `db:"month,null"`
	Count  int     `db:"count"`
	Share  float64 `db:"share"`
	Low    float64 `db:"low"`
	High   float64 `db:"high"`
	Fitted float64 `db:"fitted"`
}

// Date returns the year or the month that the point stands for.
func (p OnsetPoint) Date() date.Date { return dateOf(p.Year, p.Month) }

// OnsetUse is a row of the table onset_uses.
type OnsetUse struct {
	Turn
	Place  int    `db:"number"` // among the turn's examples, from 1
	Year   int    `db:"year"`
	Month  int    `db:"month,null"`
	Source string `db:"source"`
	Title  string `db:"title"`
	Passage
	Telling string `db:"telling,null"`
}

// Date returns that of the use's document.
func (u OnsetUse) Date() date.Date { return dateOf(u.Year, u.Month) }

// Findings is what was learnt of the words that stand out in a run's rankings.
type Findings struct {
	Causes []Cause
	Onsets []Onset
	Curves []OnsetPoint
	Uses   []OnsetUse
	// DocumentsOutside is how many documents outside the run's periods the onsets rest on.
	DocumentsOutside int
	Warnings         map[string][]string // by step
	Seconds          map[string]float64  // by stage
}

// SaveFindings replaces a run's findings in one transaction. It returns a RunChangedError unless the run still has
// the stamp that it had when they were worked out.
func (db *DB) SaveFindings(ctx context.Context, run string, read Stamp, found Findings) error {
	return db.Transaction(ctx, func() error {
		if err := db.checkStamp(ctx, run, read); err != nil {
			return err
		}
		stored, err := db.Params(ctx, run)
		if err != nil {
			return err
		}
		stored.AddAnalyses(params.Causes, params.Onsets)
		stored.DocumentsOutside = &found.DocumentsOutside
		return inOrder(
			func() error { return db.clearFindings(ctx, run) },
			func() error { return appendRecords(db, "causes", run, found.Causes) },
			func() error { return db.AddOnsets(ctx, run, found.Onsets, found.Curves, found.Uses) },
			func() error { return db.saveWarnings(ctx, run, found.Warnings) },
			func() error { return db.saveParams(ctx, run, stored, found.Seconds) },
		)
	})
}

// AddOnsets stores the turns of some words that a run has not dated yet, with their curves and sentences.
func (db *DB) AddOnsets(ctx context.Context, run string, onsets []Onset, curves []OnsetPoint, uses []OnsetUse) error {
	return db.Transaction(ctx, func() error {
		return inOrder(
			func() error { return appendRecords(db, "onsets", run, onsets) },
			func() error { return appendRecords(db, "onset_curves", run, curves) },
			func() error { return appendRecords(db, "onset_uses", run, uses) },
		)
	})
}

// onsetTables returns the tables that hold a run's onsets.
func onsetTables() []string { return []string{"onsets", "onset_curves", "onset_uses"} }

func (db *DB) clearFindings(ctx context.Context, run string) error {
	if err := db.clearCauses(ctx, run); err != nil {
		return err
	}
	return db.clear(ctx, run, onsetTables()...)
}

// appendRecords adds rows to a table whose columns are run and then the records' own, in their order.
func appendRecords[T any](db *DB, table, run string, records []T) error {
	return appendKeyed(db, table, []driver.Value{run}, records)
}

// appendKeyed is appendRecords for a table that begins with any columns, in which all the rows have the same values.
func appendKeyed[T any](db *DB, table string, key []driver.Value, records []T) error {
	return appendAll(db, table, TableOf(records).Rows, func(w *rowWriter, _ int, row []any) {
		values := slices.Clone(key)
		for _, value := range row {
			values = append(values, value)
		}
		w.add(values...)
	})
}
