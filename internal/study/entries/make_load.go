package entries

import (
	"cmp"
	"context"
	"errors"
	"maps"

	"lexshift/store"
)

// load returns the model of a name with its lexicon, which it first completes.
func (m *Maker) load(ctx context.Context, name string) (loaded model, l lexicon, err error) {
	if m.models[name] != nil {
		return m.models[name], m.lexicons[name], nil
	}
	if m.models == nil {
		m.models, m.lexicons = map[string]model{}, map[string]lexicon{}
	}
	if name == CorpusModel {
		if l, err = m.corpusLexicon(ctx); err != nil {
			return nil, l, err
		}
		loaded = newOwnVectors(l.vectors, m.corpus.counts)
	} else {
		network, err := loadPretrained(ctx, name, entryPieces, m.Threads, m.File.Reporter())
		if err != nil {
			return nil, l, err
		}
		if l, err = m.pretrainedLexicon(ctx, network); err != nil {
			return nil, l, errors.Join(err, network.close())
		}
		loaded = network
	}
	m.models[name], m.lexicons[name] = loaded, l
	return loaded, l, nil
}

// corpusLexicon returns the vectors of the CorpusModel. They are trained once, so that new texts leave the entries' vectors comparable.
func (m *Maker) corpusLexicon(ctx context.Context) (l lexicon, err error) {
	read := func(db *store.DB) (err error) {
		l, err = m.corpus.readLexicon(ctx, db, CorpusModel)
		return err
	}
	if err := m.read(ctx, read); err != nil || len(l.vectors) > 0 {
		return l, err
	}
	vectors, err := m.TrainVectors(ctx, m.corpus.Name)
	if err != nil {
		return l, err
	}
	err = m.File.Use(ctx, store.Write, func(db *store.DB) error {
		if err := read(db); err != nil || len(l.vectors) > 0 { // another process was quicker
			return err
		}
		return cmp.Or(db.AddToLexicon(ctx, m.corpus.Name, CorpusModel, vectors), read(db))
	})
	return l, err
}

// pretrainedLexicon returns a model's lexicon, after it has stored the vectors of the corpus's common words that this lacked.
func (m *Maker) pretrainedLexicon(ctx context.Context, network *pretrained) (l lexicon, err error) {
	name := lexiconOf(network.name, network.weights)
	var lacking []string
	err = m.read(ctx, func(db *store.DB) (err error) {
		if l, err = m.corpus.readLexicon(ctx, db, name); err != nil {
			return err
		}
		lacking, err = m.corpus.wordsLacking(ctx, db, l)
		return err
	})
	if err != nil || len(lacking) == 0 {
		return l, err
	}
	stage := m.File.Reporter().Start("Reading the words that can name a sense", int64(len(lacking)))
	rows, err := network.embedTexts(ctx, lacking, func(words int) { stage.Advance(int64(words)) })
	stage.End()
	if err != nil {
		return l, err
	}
	added := store.Vectors{}
	for row, word := range lacking {
		added[word] = rounded(rows.Row(row))
	}
	maps.Copy(l.vectors, added)
	err = m.File.Use(ctx, store.Write, func(db *store.DB) error { return db.AddToLexicon(ctx, m.corpus.Name, name, added) })
	return m.corpus.newLexicon(l.vectors), err
}

// rounded returns a vector as it will be read back, so that a result does not depend on whether it has been stored meanwhile.
func rounded(vector []float32) []float32 {
	stored := make([]float32, len(vector))
	store.DecodeVector(stored, store.AppendVector(nil, vector))
	return stored
}
