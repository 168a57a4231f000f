package entries

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"lexshift/internal/encoder"
	"lexshift/internal/say"
	"lexshift/internal/study/search"
	"lexshift/store"
)

const (
	// DefaultUses is how many uses of a word are sampled, beside those that its first and last uses need.
	DefaultUses = 2000
	// MostUses is the most that an entry reads. It takes about 10 KB of memory for each.
	MostUses = 50_000
	// entryPieces is how much of a sentence an encoder reads around a use.
	entryPieces = 64
)

// Maker makes and extends the entries of one corpus. It holds the file only to read and to store, and loads a model only
// when a use needs it. Close it.
type Maker struct {
	File   store.File
	Corpus string // "" for the only one
	// Model is "" for that of each entry, and encoder.Small for a new one.
	Model   string
	Threads int
	// MaxUses is 0 for DefaultUses, or for a run's word its own default.
	MaxUses int
	// Reset finds an entry's senses anew, and forgets how people named, merged and split them. Their labels stay.
	Reset bool
	// TrainVectors gives the vectors of the CorpusModel.
	TrainVectors func(ctx context.Context, corpus string) (store.Vectors, error)

	corpus   *Corpus
	marks    map[int64]store.Mark
	models   map[string]model
	lexicons map[string]lexicon
}

// Close lets go of the models.
func (m *Maker) Close() (err error) {
	for _, loaded := range m.models {
		err = errors.Join(err, loaded.close())
	}
	m.models, m.lexicons = nil, nil
	return err
}

// read calls do under a read lock, with the corpus opened.
func (m *Maker) read(ctx context.Context, do func(*store.DB) error) error {
	return m.File.Use(ctx, store.Read, func(db *store.DB) (err error) {
		if m.corpus != nil {
			return do(db)
		}
		if m.corpus, err = Open(ctx, db, m.Corpus); err != nil {
			return err
		}
		if m.corpus.Marked {
			if m.marks, err = db.Marks(ctx); err != nil {
				return err
			}
		}
		return do(db)
	})
}

// job is an entry to make or to extend.
type job struct {
	query search.Query
	// plan returns the sample.
	plan func(*attested) chances
	// isComplete asks for every use up to the first and from the last of each sense.
	isComplete bool
	// run is the one whose periods the plan samples, and runWord its word for the query. Both are "" for a plan without a run.
	run, runWord string

	// These are set by survey.
	word, model string
	toRead      int
	isCurrent   bool
}

// Make gives each of some queries an entry, or extends the one that it has, and returns their words. Each has then read every
// use up to the first of each sense, and from the last. An entry is stored as soon as it is done.
func (m *Maker) Make(ctx context.Context, queries []search.Query) ([]string, error) {
	jobs := make([]*job, len(queries))
	for i, q := range queries {
		jobs[i] = &job{query: q, isComplete: true, plan: func(a *attested) chances { return a.spread(cmp.Or(m.MaxUses, DefaultUses), a.overTime()) }}
	}
	return m.do(ctx, jobs, true)
}

// Existing returns what Answer would for a query that has an entry, without reading any further use. Words is nil if it has none.
func (m *Maker) Existing(ctx context.Context, q search.Query) (made Made, err error) {
	err = m.File.Use(ctx, store.Read, func(db *store.DB) error {
		found, err := find(ctx, db, m.Corpus, q)
		if found != nil {
			made = Made{Corpus: found.Corpus, Words: []string{found.Word}}
		}
		return err
	})
	return made, err
}

// do does some jobs, and returns the word of each. With withNotes it says how each query was read.
func (m *Maker) do(ctx context.Context, jobs []*job, withNotes bool) (words []string, err error) {
	err = m.read(ctx, func(db *store.DB) error {
		for _, j := range jobs {
			if err := m.survey(ctx, db, j, withNotes); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var left []*job
	var uses int64
	isListed := map[string]bool{}
	for _, j := range jobs {
		words = append(words, j.word)
		if !j.isCurrent && !isListed[j.word] {
			left = append(left, j)
			uses += int64(j.toRead)
		}
		isListed[j.word] = true
	}
	if left == nil {
		return words, nil
	}
	if err := m.File.CheckWritable(); err != nil {
		return nil, err
	}
	for _, j := range left {
		if _, _, err := m.load(ctx, j.model); err != nil {
			return nil, err
		}
	}
	if len(left) > 1 {
		m.File.Reporter().Note("Reading %s of %s. Each entry is stored when it is done, so the same command goes on after an interruption.",
			say.Count(uses, "use"), say.Count(len(left), "word"))
	}
	stage := m.File.Reporter().Start("Reading uses", uses)
	defer stage.End()
	for _, j := range left {
		if err := m.retrying(func() error { return m.extend(ctx, j, stage) }); err != nil {
			return nil, err
		}
	}
	return words, nil
}

// retrying repeats some work for as long as another process changes what it rests on.
func (m *Maker) retrying(do func() error) error {
	for {
		if err := do(); !errors.Is(err, store.ErrEntryChanged) {
			return err
		}
		m.corpus = nil
	}
}

// survey finds from the index what a job has to do.
func (m *Maker) survey(ctx context.Context, db *store.DB, j *job, withNotes bool) error {
	a, err := m.corpus.attest(ctx, db, j.query, m.marks)
	if err != nil {
		return err
	}
	if withNotes {
		for _, note := range a.found.Notes() {
			m.File.Reporter().Note("%s", note)
		}
	}
	stored, err := m.corpus.Read(ctx, db, a.word)
	if err != nil {
		return err
	}
	e, err := m.startFrom(stored, a)
	if err != nil {
		return err
	}
	if stored != nil && !isSameModel(stored.Model, e.Model) {
		m.File.Reporter().Note("The entry of %s, which %s made, is made anew by %s, and its senses get new numbers.", e.Word, stored.Model, e.Model)
	}
	labels, err := readLabels(ctx, db, m.corpus.Name, a.word)
	if err != nil {
		return err
	}
	planned := j.plan(a)
	labelled, err := a.collect(ctx, db, e, nil, labels)
	j.word, j.model, j.toRead = a.word, e.Model, len(a.unread(e, planned))
	_, beyond := a.beyondAttested(e, 0)
	lacksEnds := j.isComplete && beyond > 0 && len(e.Uses) < MostUses
	j.isCurrent = j.toRead+len(labelled) == 0 && !e.IsStale && !lacksEnds && len(e.Senses) > 0 && !weigh(e.Uses, planned)
	return err
}

// startFrom returns the entry to extend: the stored one, or an empty one if there is none or it is to be made anew.
func (m *Maker) startFrom(stored *Entry, a *attested) (*Entry, error) {
	fresh := &Entry{Entry: store.Entry{Corpus: m.corpus.Name, Word: a.word, Model: encoder.Small}, corpus: m.corpus, vectors: store.Vectors{}}
	if stored != nil {
		fresh.Model, fresh.Version = stored.Model, stored.Version
	}
	if m.Model != "" {
		fresh.Model = modelName(m.Model)
	}
	switch {
	case stored == nil || m.Reset:
		return fresh, nil
	case isSameModel(stored.Model, fresh.Model):
		stored.Model = fresh.Model
		return stored, nil
	case slices.ContainsFunc(stored.Senses, store.EntrySense.IsCorrected), stored.Judged() > 0:
		const format = "people have corrected the entry of %s, which %s made; leave --model out, " +
			"or add --reset to make it anew, which keeps only their labels"
		return nil, fmt.Errorf(format, a.word, stored.Model)
	}
	return fresh, nil
}
