package entries

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"lexshift/internal/input/definitions"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// Request says which entries are wanted.
type Request struct {
	// Queries are made without a run. If there are none, the words are a run's Listed ones or else its candidates;
	// without a run, the Listed ones, or else the targets of a DWUG, or else all that have an entry.
	Queries []search.Query
	Listed  []string
	// Run is "" for the corpus's newest.
	Run        string
	Candidates int
	// All asks for a Scan of the run's vocabulary.
	All bool
	// WithChanges asks that the queries be compared in the run's pairs, as a run's words always are.
	WithChanges bool
	// WithEnds asks that a run's words too read every use up to the first of each sense, and from the last.
	WithEnds bool
	// Defined are a dictionary's senses for some of the entries. Without Queries, their words are those.
	Defined []definitions.Sense
}

// Made names the entries that a Request came to.
type Made struct {
	Corpus string
	Words  []string // each once
	// Run is the one whose changes were worked out, or "". IsWhole says that all of those are meant, and not just the words'.
	Run     string
	IsWhole bool
}

// ErrNoWords says that a request names no word, and that nothing else does.
var ErrNoWords = errors.New("there is no run to take words from, and no word has an entry yet")

// Answer makes or extends the entries of a request.
func (m *Maker) Answer(ctx context.Context, r Request) (made Made, err error) {
	if r.Queries, err = r.withDefined(); err != nil {
		return made, err
	}
	if needsRun := len(r.Queries) == 0 || r.WithChanges || r.Run != ""; needsRun {
		if made.Run, err = m.findRun(ctx, r.Run); err != nil {
			return made, err
		}
	}
	switch {
	case made.Run == "":
		made.Words, err = m.withoutRun(ctx, r)
	case len(r.Queries) > 0:
		made.Words, err = m.inRun(ctx, made.Run, r.Queries)
	case r.All:
		made.IsWhole = true
		made.Words, err = m.Scan(ctx, made.Run)
	default:
		made.Words, err = m.ofRun(ctx, made.Run, r)
	}
	if err != nil {
		return made, err
	}
	var once numbering
	var words []string
	for _, word := range made.Words {
		if once.add(word) == len(words) {
			words = append(words, word)
		}
	}
	made.Corpus, made.Words = m.corpus.Name, words
	return made, m.defineAll(ctx, made.Words, r.Defined)
}

// findRun returns the named run, or else the corpus's newest, or "" if it has none. The run's corpus becomes the maker's.
func (m *Maker) findRun(ctx context.Context, name string) (run string, err error) {
	err = m.File.Use(ctx, store.Read, func(db *store.DB) (err error) {
		if name != "" {
			run, err = db.FindRun(ctx, name)
		} else {
			run, err = search.NewestRun(ctx, db, m.Corpus)
		}
		if name == "" && errors.Is(err, store.ErrNoRuns) {
			run = ""
			return nil
		} else if err != nil {
			return err
		}
		in, err := db.JudgingOf(ctx, run)
		switch {
		case err != nil:
			return err
		case in.Corpus == "":
			return fmt.Errorf("the run %s was imported without text; ingest its texts, and give them to it with lexshift analyse", run)
		case m.Corpus != "" && m.Corpus != in.Corpus:
			return fmt.Errorf("the run %s is not of the corpus %s; name only one of the two", run, m.Corpus)
		}
		m.Corpus = in.Corpus
		return nil
	})
	return run, err
}

func (m *Maker) withoutRun(ctx context.Context, r Request) ([]string, error) {
	queries := r.Queries
	err := m.read(ctx, func(db *store.DB) error {
		if r.All || r.WithChanges && !m.corpus.Marked {
			return fmt.Errorf("the corpus %s has %w yet, and so no periods to compare; make one with lexshift train", m.corpus.Name, store.ErrNoRuns)
		}
		words := r.Listed
		if queries == nil && words == nil {
			words = m.corpus.Targets
		}
		for _, word := range words {
			queries = append(queries, search.Query{Text: search.QueryOfTokens(word)})
		}
		if queries != nil {
			return nil
		}
		stored, err := db.Entries(ctx, m.corpus.Name)
		for _, e := range stored {
			text, isRegex := store.JudgedQuery(e.Word)
			queries = append(queries, search.Query{Text: text, Regex: isRegex})
		}
		if queries == nil {
			return cmp.Or(err, ErrNoWords)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return m.Make(ctx, queries)
}

// inRun makes the entries of some queries and compares them in a run. A word of a run with lemmas stands for all its forms.
func (m *Maker) inRun(ctx context.Context, run string, queries []search.Query) ([]string, error) {
	inCorpus := make([]search.Query, len(queries))
	typed := make([]string, len(queries))
	var words []string
	err := m.read(ctx, func(db *store.DB) (err error) {
		for i, q := range queries {
			typed[i], inCorpus[i] = q.Text, q
			if inCorpus[i].Text, err = search.QueryInCorpus(ctx, db, run, q); err != nil {
				return err
			}
		}
		words, err = db.FindWords(ctx, run, typed)
		return err
	})
	if err != nil {
		return nil, err
	}
	names, err := m.Make(ctx, inCorpus)
	if err != nil {
		return nil, err
	}
	entryOf := map[string]string{}
	for i, word := range words {
		if queries[i].Regex || store.IsQuery(word) {
			word = names[i]
		}
		entryOf[word] = names[i]
	}
	return names, m.compareInRun(ctx, run, entryOf)
}

func (m *Maker) ofRun(ctx context.Context, run string, r Request) ([]string, error) {
	var words []string
	err := m.read(ctx, func(db *store.DB) (err error) {
		if r.Listed != nil {
			words, err = db.FindWords(ctx, run, r.Listed)
		} else {
			words, err = candidates(ctx, db, run, r.Candidates)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return m.readRun(ctx, run, words, r.WithEnds)
}

// Changes returns how far the senses of the entries shifted, pair by pair and the greatest shift first.
func (made Made) Changes(ctx context.Context, db *store.DB) ([]store.SenseChange, error) {
	if made.Run == "" {
		c, err := Open(ctx, db, made.Corpus)
		if err != nil {
			return nil, err
		}
		return c.changesByGrouping(ctx, db, made.Words)
	}
	changes, err := db.SenseChanges(ctx, made.Run)
	isMeant := map[string]bool{}
	for _, word := range made.Words {
		isMeant[word] = true
	}
	return slices.DeleteFunc(changes, func(c store.SenseChange) bool { return !made.IsWhole && !isMeant[c.Entry] }), err
}
