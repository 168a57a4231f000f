package evidence

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/invocation"
	"lexshift/internal/study/entries"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// EntryQuery says whose entry to read, and how much of it.
type EntryQuery struct {
	Corpus string // "" for the only one
	search.Query
	// Pair, unless it is empty, has the two periods in which the senses' shares are compared.
	Pair     store.Pair
	Steps    entries.Steps
	Examples int // for each sense

	isAmongSeveral bool // the database has other corpora
}

// EntryQueryIn returns the question about what a typed query stands for in a run. Under lemmas a word stands for all its forms.
// The Corpus is "" if the run was imported without text, and so can have no entry.
func EntryQueryIn(ctx context.Context, db *store.DB, run string, typed search.Query) (q EntryQuery, err error) {
	if q, err = entryQueryOfRun(ctx, db, run); err != nil || q.Corpus == "" {
		return q, err
	}
	q.Regex = typed.Regex
	q.Text, err = search.QueryInCorpus(ctx, db, run, typed)
	return q, err
}

func entryQueryOfRun(ctx context.Context, db *store.DB, run string) (q EntryQuery, err error) {
	settings, err := db.Params(ctx, run)
	if err != nil {
		return q, err
	}
	return EntryQueryOf(ctx, db, settings.Corpus)
}

// EntryQueryOf returns a question to a corpus, which still lacks its Query.
func EntryQueryOf(ctx context.Context, db *store.DB, corpus string) (EntryQuery, error) {
	corpora, err := search.Corpora(ctx, db)
	return EntryQuery{Corpus: corpus, isAmongSeveral: len(corpora) > 1}, err
}

// EntryQuery is EntryQueryIn for the word or the item.
func (q WordQuery) EntryQuery(ctx context.Context, db *store.DB) (EntryQuery, error) {
	if _, isItem := q.Asked.Items[q.Word]; isItem {
		return EntryQueryIn(ctx, db, q.Run, search.Query{Text: q.Word, Regex: q.Asked.about[q.Word].isRegex})
	}
	asked, err := entryQueryOfRun(ctx, db, q.Run)
	if err != nil || asked.Corpus == "" {
		return asked, err
	}
	asked.Text, err = search.QueryOfWord(ctx, db, q.Run, q.Word)
	return asked, err
}

// NamedCorpus returns the corpus if a command or an address has to name it, and else "".
func (q EntryQuery) NamedCorpus() string {
	if q.isAmongSeveral {
		return q.Corpus
	}
	return ""
}

// Command returns the one that makes the entry, or reads on in it, with some further flags.
func (q EntryQuery) Command(flags ...string) string {
	if q.Regex {
		flags = append(flags, "--regex")
	}
	if q.isAmongSeveral {
		flags = append(flags, "--corpus="+q.Corpus)
	}
	arguments := append([]string{q.Text}, flags...)
	if strings.HasPrefix(q.Text, "-") {
		arguments = slices.Concat(flags, []string{"--", q.Text})
	}
	return "lexshift senses DB " + invocation.ShellWords(arguments...)
}

// Entry is a word's senses as a reader is shown them.
type Entry struct {
	Word, Model string
	Senses      []EntrySense
	Curve       []entries.Point
	// Cautions says, as sentences, what the entry has not read and what its curve leaves out.
	Cautions []string
	// Judged is how many of its uses people have labelled.
	Judged int
	// IsStale says that the corpus has changed since the entry read it. The first of the Cautions is then on that.
	IsStale bool
}

// EntrySense is a sense, a name or a phrase of an entry. Its passage is its first use.
type EntrySense struct {
	entries.Summary
	// These are of the two periods of the pair. They are NaN for one without a use.
	ShareA float64 `db:"share_a"`
	LowA   float64 `db:"low_a"`
	HighA  float64 `db:"high_a"`
	BasisA string  `db:"basis_a,null"`
	ShareB float64 `db:"share_b"`
	LowB   float64 `db:"low_b"`
	HighB  float64 `db:"high_b"`
	BasisB string  `db:"basis_b,null"`
	Trend  string  `db:"trend,null"` // as in entries.Move
	// Citations has the doubtful uses before its first, that first use, and some typical ones. Their roles tell them apart.
	Citations []entries.Row
	// FirstDate is that of its first use, which is not Known if it has no dated one.
	FirstDate date.Date
}

// The roles of citations, beside that of a first use.
const (
	DoubtfulRole = "doubtful"
	ExampleRole  = "example"
)

// Read returns the entry, or nil if there is none.
func (q EntryQuery) Read(ctx context.Context, db *store.DB) (*Entry, error) {
	stored, err := entries.Of(ctx, db, q.Corpus, q.Query)
	if errors.As(err, new(search.BadQuery)) { // a word of a run that cannot be searched for
		return nil, nil
	} else if err != nil || stored == nil {
		return nil, err
	}
	return q.show(ctx, db, stored)
}

// show returns an entry as a reader is shown it.
func (q EntryQuery) show(ctx context.Context, db *store.DB, stored *entries.Entry) (_ *Entry, err error) {
	e := &Entry{Word: stored.Word, Model: stored.Model, Judged: stored.Judged(), IsStale: stored.IsStale}
	if err := e.readSenses(ctx, db, stored, q.Examples); err != nil {
		return nil, err
	}
	if q.Pair.A != "" {
		comparison, err := entries.Compare(ctx, db, q.Pair)
		if err != nil {
			return nil, err
		}
		for i, move := range stored.Moves(comparison) {
			e.Senses[i].setMove(move)
		}
	}
	var notes []string
	if e.Curve, notes, err = stored.Curve(ctx, db, q.Steps); err != nil {
		return nil, err
	}
	e.Cautions = stored.Cautions()
	if len(e.Curve) > 0 {
		e.Cautions = append(e.Cautions, notes...)
	}
	return e, nil
}

// readSenses sets the listed senses, each with its first use and so many examples.
func (e *Entry) readSenses(ctx context.Context, db *store.DB, stored *entries.Entry, examples int) error {
	summaries, err := stored.Summaries(ctx, db)
	if err != nil {
		return err
	}
	for i, s := range stored.Listed() {
		nan := math.NaN()
		sense := EntrySense{Summary: summaries[i], ShareA: nan, LowA: nan, HighA: nan, ShareB: nan, LowB: nan, HighB: nan}
		first := stored.First(s).Use
		if first != nil {
			sense.FirstDate = first.Document.Date
		}
		if sense.Citations, err = stored.FirstRows(ctx, db, []store.EntrySense{s}, false); err != nil {
			return err
		}
		typical := slices.DeleteFunc(stored.Examples(s, examples+1), func(u *entries.Use) bool { return u == first })
		rows, err := stored.Rows(ctx, db, typical[:min(examples, len(typical))])
		if err != nil {
			return err
		}
		for _, row := range rows {
			row.Role = ExampleRole
			sense.Citations = append(sense.Citations, row)
		}
		e.Senses = append(e.Senses, sense)
	}
	return nil
}

func (s *EntrySense) setMove(m entries.Move) {
	s.Trend = m.Trend
	if !math.IsNaN(m.Before.Share) {
		s.ShareA, s.LowA, s.HighA, s.BasisA = m.Before.Share, m.Before.Low, m.Before.High, m.Before.Basis
	}
	if !math.IsNaN(m.After.Share) {
		s.ShareB, s.LowB, s.HighB, s.BasisB = m.After.Share, m.After.Low, m.After.High, m.After.Basis
	}
}

// Bases returns what the senses' shares rest on, in the whole corpus and in the two periods.
func (e *Entry) Bases() (bases []string) {
	for _, s := range e.Senses {
		bases = append(bases, s.Basis, s.BasisA, s.BasisB)
	}
	return bases
}

// HasMoved reports whether the share of any sense, name or phrase moved by more than chance.
func (e *Entry) HasMoved() bool {
	return slices.ContainsFunc(e.Senses, func(s EntrySense) bool { return s.Trend != "" })
}

// Doubts returns the uses before the sense's first that may have it.
func (s EntrySense) Doubts() []entries.Row {
	return slices.DeleteFunc(slices.Clone(s.Citations), func(r entries.Row) bool { return r.Role != DoubtfulRole })
}

// HasDoubtful reports whether any sense has a doubtful use before its first.
func (e *Entry) HasDoubtful() bool {
	return slices.ContainsFunc(e.Senses, func(s EntrySense) bool { return len(s.Doubts()) > 0 })
}

// IsCertain reports whether every use before the first of each sense has been read.
func (e *Entry) IsCertain() bool {
	return !slices.ContainsFunc(e.Senses, func(s EntrySense) bool { return s.FirstYear != nil && !s.IsFirstCertain })
}

// Citations returns those of all the senses.
func (e *Entry) Citations() (rows []entries.Row) {
	for _, s := range e.Senses {
		rows = append(rows, s.Citations...)
	}
	return rows
}

// entryReader returns the reader that sets the word's entry if it has one, and the question for it if it could have one.
func (w *Word) entryReader(q WordQuery) partReader {
	return func(ctx context.Context, db *store.DB) error {
		asked, err := q.EntryQuery(ctx, db)
		if err != nil || asked.Corpus == "" {
			return err
		}
		asked.Pair, asked.Examples = w.Pair, int(q.SenseSentences)
		w.EntryQuery = &asked
		w.Entry, err = asked.Read(ctx, db)
		return err
	}
}

// SenseChanges returns how far the senses of a pair's words shifted, the greatest shift first. It has the words that lexshift senses has read.
func SenseChanges(ctx context.Context, db *store.DB, pair store.Pair) ([]store.SenseChange, error) {
	all, err := db.SenseChanges(ctx, pair.Run)
	return slices.DeleteFunc(all, func(c store.SenseChange) bool { return c.PeriodA != pair.A || c.PeriodB != pair.B }), err
}

// LeadingSenseChanges returns the first few of SenseChanges in which a sense came or went. Between two groups none does.
func LeadingSenseChanges(ctx context.Context, db *store.DB, pair store.Pair) ([]store.SenseChange, error) {
	if ofGroups, err := OfGroups(ctx, db, pair); err != nil || ofGroups {
		return nil, err
	}
	return store.Select[store.SenseChange](ctx, db, `
		SELECT * EXCLUDE (run) FROM sense_changes WHERE run = ? AND period_a = ? AND period_b = ? AND coalesce(gained, lost) IS NOT NULL
		ORDER BY shift DESC NULLS LAST, word LIMIT 5`, pair.Run, pair.A, pair.B)
}
