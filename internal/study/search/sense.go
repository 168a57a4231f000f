package search

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/invocation"
	"lexshift/internal/say"
	"lexshift/store"
)

// WordEntry is the entry of a query, with what the query matches in the corpus.
type WordEntry struct {
	store.WholeEntry
	Found Found
}

// NoEntry is the error for a question about a sense of a word that has no entry.
type NoEntry struct{ Word, Command string }

func (n NoEntry) Error() string {
	return fmt.Sprintf("%s has no entry, and so no senses to choose from; make one with %s", n.Word, n.Command)
}

// StaleEntry is the error for a question about a sense whose entry has not read the corpus as it is now. New texts would seem to lack the sense.
type StaleEntry struct{ Word, Command string }

func (s StaleEntry) Error() string {
	return fmt.Sprintf("the corpus has changed since the entry of %s was made; bring it up to date with %s", s.Word, s.Command)
}

// FindEntry returns the entry of a query in a corpus. Under a run with lemmas or stems, a word stands for all its forms,
// unless only the word itself has an entry. The run may be "". Where the query is the cause of an error, that is an
// Unanswerable around a NoEntry, a NoMatch or a BadQuery.
func FindEntry(ctx context.Context, db *store.DB, corpus, run string, q Query) (*WordEntry, error) {
	texts := []string{q.Text}
	if run != "" {
		forms, err := QueryInCorpus(ctx, db, run, q)
		if err != nil {
			return nil, err
		}
		texts = slices.Compact([]string{forms, q.Text})
	}
	var lacking error // why the first has none
	for _, text := range texts {
		found, err := Find(ctx, db, corpus, Query{Text: text, Regex: q.Regex})
		if err == nil {
			word := store.JudgedName(found.Name, q.Regex)
			stored, failure := db.WholeEntry(ctx, corpus, word)
			if failure != nil {
				return nil, failure
			} else if stored != nil {
				return &WordEntry{WholeEntry: *stored, Found: found}, nil
			}
			command, failure := sensesCommand(ctx, db, corpus, word)
			if failure != nil {
				return nil, failure
			}
			err = NoEntry{Word: found.Name, Command: command}
		} else if !errors.As(err, new(NoMatch)) && !errors.As(err, new(BadQuery)) {
			return nil, err
		}
		if lacking == nil {
			lacking = Unanswerable{err}
		}
	}
	return nil, lacking
}

// sensesCommand returns the command that makes or extends the entry of a word, which is given as entries has it.
func sensesCommand(ctx context.Context, db *store.DB, corpus, word string) (string, error) {
	text, isRegex := store.JudgedQuery(word)
	words := []string{"lexshift", "senses", "DB", text}
	if isRegex {
		words = append(words, "--regex")
	}
	corpora, err := Corpora(ctx, db)
	if len(corpora) > 1 {
		words = append(words, "--corpus", corpus)
	}
	return invocation.ShellWords(words...), err
}

// SenseLabels returns the labels of the senses in a query's entry, for a menu. It returns none if there is no such entry.
func SenseLabels(ctx context.Context, db *store.DB, corpus, run string, q Query) (labels []string, err error) {
	if has, err := db.HasEntries(ctx, corpus); err != nil || !has {
		return nil, err
	}
	entry, err := FindEntry(ctx, db, corpus, run, q)
	if errors.As(err, new(Unanswerable)) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	for _, s := range entry.Listed() {
		labels = append(labels, s.Label())
	}
	return labels, nil
}

// Sense is a sense of an entry that a question keeps to.
type Sense struct {
	store.EntrySense
	Entry *WordEntry
	// Counted has those of the entry's uses that count for it.
	Counted []store.EntryUse
}

// FindSense returns a sense of the entry that FindEntry gives, by its number or its name. Beside the errors of FindEntry,
// it may return an Unanswerable around a store.UnknownSense or a StaleEntry.
func FindSense(ctx context.Context, db *store.DB, corpus, run string, q Query, typed string) (*Sense, error) {
	entry, err := FindEntry(ctx, db, corpus, run, q)
	if err != nil {
		return nil, err
	}
	s := &Sense{Entry: entry}
	if s.EntrySense, err = store.FindSense(entry.Word, entry.Senses, entry.Listed(), typed); err != nil {
		return nil, Unanswerable{err}
	}
	texts, err := db.TextsHash(ctx, corpus)
	if err != nil {
		return nil, err
	}
	if texts != entry.Texts {
		command, err := sensesCommand(ctx, db, corpus, entry.Word)
		if err != nil {
			return nil, err
		}
		return nil, Unanswerable{StaleEntry{Word: entry.Word, Command: command}}
	}
	for _, u := range entry.Uses {
		if u.CountsFor(s.Sense) {
			s.Counted = append(s.Counted, u)
		}
	}
	return s, nil
}

// CheckOneQuery returns an Unanswerable unless a question about a sense has just one query.
func CheckOneQuery(queries []string) error {
	if len(queries) == 1 {
		return nil
	}
	return unanswerablef("a sense belongs to one word, and %d are named; give one word or query, or no sense", len(queries))
}

// Title returns the word with the sense, as in "train (2: railway)".
func (s *Sense) Title() string { return s.Entry.Found.Name + " (" + s.Label() + ")" }

// IsSampled reports whether the entry has left some of the word's uses unread.
func (s *Sense) IsSampled() bool { return int64(len(s.Entry.Uses)) < s.Entry.InCorpus }

// Note returns some sentences on what an answer about the sense rests on.
func (s *Sense) Note() string {
	var judged, doubtful int
	for _, u := range s.Counted {
		if u.IsJudged {
			judged++
		}
	}
	for _, u := range s.Entry.Uses {
		if u.IsDoubtful && u.Sense == s.Sense {
			doubtful++
		}
	}
	among := "its " + say.Count(len(s.Entry.Uses), "use")
	if s.IsSampled() {
		among = fmt.Sprintf("the %s that it has read, which are a sample of the %s in the corpus",
			say.Count(len(s.Entry.Uses), "use"), say.Number(s.Entry.InCorpus))
	}
	note := fmt.Sprintf("The entry of %s gives the %s %q to %s of %s.", s.Entry.Word, s.Kind, s.Label(), say.Number(len(s.Counted)), among)
	switch {
	case len(s.Counted) == 0:
	case judged == 0:
		note += " A model chose them, and it makes mistakes."
	case judged < len(s.Counted):
		note += fmt.Sprintf(" People labelled %s of them, and a model chose the others.", say.Number(judged))
	default:
		note += " People labelled them all."
	}
	if doubtful > 0 {
		note += fmt.Sprintf(" It leaves out %s that may have it.", say.Count(doubtful, "doubtful use"))
	}
	return note
}

// Places returns the set of the places of the counted uses.
func (s *Sense) Places() map[uses.Place]bool {
	places := make(map[uses.Place]bool, len(s.Counted))
	for _, u := range s.Counted {
		places[uses.Place{Document: u.DocumentID, Position: u.Position, Token: u.TokenStart}] = true
	}
	return places
}

// UsesByDocument returns the number of counted uses, by the id of each document that has any.
func (s *Sense) UsesByDocument() map[int64]int64 {
	counts := map[int64]int64{}
	for _, u := range s.Counted {
		counts[u.DocumentID]++
	}
	return counts
}

// RunNote returns a sentence on those of a run's texts that the corpus has replaced or respelt since, or "" if there are none.
// An entry is of the corpus as it is now, and so may not place their uses.
func (s *Sense) RunNote(ctx context.Context, db *store.DB, run *RunTexts) (string, error) {
	c := Concordance{Run: run.name, db: db, run: run}
	if err := c.readRunDocuments(ctx, nil, true); err != nil || len(c.documents) == 0 {
		return "", err
	}
	const format = "The corpus has replaced or respelt %s of the run %s since, so uses of the sense may be missing there."
	return fmt.Sprintf(format, say.Count(len(c.documents), "document"), run.name), nil
}
