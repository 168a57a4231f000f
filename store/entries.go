package store

import (
	"context"
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
)

// Entry is a row of the table entries, whose comments describe the columns.
type Entry struct {
	Corpus    string `db:"corpus"`
	Word      string `db:"word"`
	Model     string `db:"model"`
	Revision  string `db:"revision"`
	InCorpus  int64  `db:"uses"`
	InducedAt int64  `db:"induced_at"`
	ReadUntil *int   `db:"read_until"`
	ReadFrom  *int   `db:"read_from"`
	Texts     string `db:"texts"`
	Version   int    `db:"version"`
}

// EntrySense is a row of the table entry_senses, without its entry.
type EntrySense struct {
	Sense       string   `db:"sense"`
	Position    int      `db:"position"`
	Kind        string   `db:"kind"`
	Name        string   `db:"name"`
	NamedBy     string   `db:"named_by"`
	Aliases     []string `db:"aliases"`
	StandIns    []string `db:"stand_ins"`
	Collocates  []string `db:"collocates"`
	Definition  string   `db:"definition,null"`
	MergedInto  string   `db:"merged_into,null"`
	WordsBefore string   `db:"words_before,null"`
	WordsAfter  string   `db:"words_after,null"`
	Seeds       []string `db:"seeds"`
	Uses        int64    `db:"uses"`
	FirstYear   *int     `db:"first_year"`
	LastYear    *int     `db:"last_year"`
}

// EntryUse is a row of the table entry_uses, without its entry.
type EntryUse struct {
	ID            string    `db:"id"`
	DocumentID    int64     `db:"doc_id"`
	Position      int       `db:"position"`
	TokenStart    int       `db:"token_start"`
	TokenEnd      int       `db:"token_end"`
	Start         int       `db:"char_start"`
	End           int       `db:"char_end"`
	Sense         string    `db:"sense"`
	Probability   float64   `db:"probability"`
	IsJudged      bool      `db:"judged"`
	IsDoubtful    bool      `db:"doubtful"`
	Weight        float64   `db:"weight"`
	Lot           float64   `db:"lot"`
	Centrality    float64   `db:"centrality"`
	Labels        []string  `db:"labels"`
	Stratum       int       `db:"stratum"`
	IsRandom      bool      `db:"is_random"`
	Probabilities []float32 `db:"probabilities"`
}

// WholeEntry is all that is stored of an entry but its vectors.
type WholeEntry struct {
	Entry
	Senses []EntrySense
	Uses   []EntryUse
}

// Vectors has vectors by the ids of their uses, or by their words. No value lies beyond ±1.
type Vectors map[string][]float32

// ErrEntryChanged says that another process changed an entry, its labels or its corpus between the reading and the storing of it.
var ErrEntryChanged = errors.New("the entry was changed meanwhile")

const ofEntry = " WHERE corpus = $1 AND word = $2"

// Entries returns the entries of a corpus, in order of word.
func (db *DB) Entries(ctx context.Context, corpus string) ([]Entry, error) {
	return Select[Entry](ctx, db, "FROM entries WHERE corpus = ? ORDER BY word", corpus)
}

// WholeEntry returns a word's entry, or nil if it has none.
func (db *DB) WholeEntry(ctx context.Context, corpus, word string) (*WholeEntry, error) {
	found, err := Select[Entry](ctx, db, "FROM entries"+ofEntry, corpus, word)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	e := &WholeEntry{Entry: found[0]}
	if e.Senses, err = db.EntrySenses(ctx, corpus, word); err != nil {
		return nil, err
	}
	e.Uses, err = Select[EntryUse](ctx, db, "SELECT * EXCLUDE (corpus, word) FROM entry_uses"+ofEntry, corpus, word)
	return e, err
}

// EntrySenses returns every sense that a word's entry ever had, in order.
func (db *DB) EntrySenses(ctx context.Context, corpus, word string) ([]EntrySense, error) {
	return Select[EntrySense](ctx, db, "SELECT * EXCLUDE (corpus, word) FROM entry_senses"+ofEntry+" ORDER BY position", corpus, word)
}

// EntryVectors returns those of an entry's uses and seeds.
func (db *DB) EntryVectors(ctx context.Context, corpus, word string) (Vectors, error) {
	return db.keyedVectors(ctx, "SELECT id, vector FROM entry_vectors"+ofEntry, corpus, word)
}

// Lexicon returns the vectors that a model has given a corpus's words.
func (db *DB) Lexicon(ctx context.Context, corpus, model string) (Vectors, error) {
	return db.keyedVectors(ctx, "SELECT word, vector FROM entry_lexicon WHERE corpus = ? AND model = ?", corpus, model)
}

func (db *DB) keyedVectors(ctx context.Context, query string, args ...any) (Vectors, error) {
	vectors := Vectors{}
	var key string
	var data []byte
	return vectors, db.Each(ctx, query, args, []any{&key, &data}, func() error {
		vectors[key] = make([]float32, len(data)/2)
		DecodeVector(vectors[key], data)
		return nil
	})
}

// AppendVector appends a vector in 16 bits a value, as entry_vectors has it.
func AppendVector(data []byte, vector []float32) []byte {
	for _, value := range vector {
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(math.Round(float64(min(max(value, -1), 1))*math.MaxInt16))))
	}
	return data
}

// DecodeVector undoes AppendVector.
func DecodeVector(vector []float32, data []byte) {
	for i := range vector {
		vector[i] = float32(int16(binary.LittleEndian.Uint16(data[2*i:]))) / math.MaxInt16
	}
}

// AddToLexicon stores the vectors of those words that a model's lexicon lacks.
func (db *DB) AddToLexicon(ctx context.Context, corpus, model string, vectors Vectors) error {
	return db.Transaction(ctx, func() error {
		stored, err := db.Strings(ctx, "SELECT word FROM entry_lexicon WHERE corpus = ? AND model = ?", corpus, model)
		if err != nil {
			return err
		}
		return db.addVectors("entry_lexicon", corpus, model, vectors, stored)
	})
}

// addVectors writes those that are not stored yet to a table whose first two columns have the given values.
func (db *DB) addVectors(table, corpus, owner string, vectors Vectors, stored []string) error {
	isStored := make(map[string]bool, len(stored))
	for _, key := range stored {
		isStored[key] = true
	}
	return db.appendTo(table, func(w *rowWriter) error {
		for key, vector := range vectors {
			if !isStored[key] {
				w.add(corpus, owner, key, AppendVector(nil, vector))
			}
		}
		return nil
	})
}

// SaveEntry replaces an entry in one transaction, with some new vectors, and keeps just the vectors of its uses and seeds.
// It returns ErrEntryChanged unless the stored entry has the given one's Version, which is 0 for a new one.
func (db *DB) SaveEntry(ctx context.Context, e WholeEntry, vectors Vectors) error {
	return db.Transaction(ctx, func() error {
		var version int
		if err := db.row(ctx, "SELECT coalesce(max(version), 0) FROM entries"+ofEntry, e.Corpus, e.Word).Scan(&version); err != nil {
			return err
		}
		if version != e.Version {
			return ErrEntryChanged
		}
		e.Version++
		stale := []string{"DELETE FROM entries" + ofEntry, "DELETE FROM entry_senses" + ofEntry, "DELETE FROM entry_uses" + ofEntry}
		key := []driver.Value{e.Corpus, e.Word}
		return inOrder(
			func() error { return db.execEach(ctx, stale, e.Corpus, e.Word) },
			func() error { return appendKeyed(db, "entries", nil, []Entry{e.Entry}) },
			func() error { return appendKeyed(db, "entry_senses", key, e.Senses) },
			func() error { return appendKeyed(db, "entry_uses", key, e.Uses) },
			func() error { return db.saveEntryVectors(ctx, e.Entry, vectors) },
		)
	})
}

func (db *DB) saveEntryVectors(ctx context.Context, e Entry, vectors Vectors) error {
	ids := strings.Join(slices.Collect(maps.Keys(vectors)), "\n")
	if err := db.exec(ctx, "DELETE FROM entry_vectors"+ofEntry+" AND id IN (SELECT unnest(string_split($3, chr(10))))", e.Corpus, e.Word, ids); err != nil {
		return err
	}
	if err := db.addVectors("entry_vectors", e.Corpus, e.Word, vectors, nil); err != nil {
		return err
	}
	return db.exec(ctx, "DELETE FROM entry_vectors"+ofEntry+
		" AND id NOT IN (SELECT id FROM entry_uses"+ofEntry+" UNION ALL SELECT unnest(seeds) FROM entry_senses"+ofEntry+")", e.Corpus, e.Word)
}

// TextsHash returns a text that changes whenever a corpus's documents, their dates or its spelling do.
func (db *DB) TextsHash(ctx context.Context, corpus string) (hash string, err error) {
	err = db.row(ctx, `
		SELECT md5(concat(count(*), ' ', sum(md5_number_lower(concat_ws(' ', doc_id, text_hash, year, date))), ' ',
			(SELECT spelling FROM corpora WHERE corpus = $1)))
		FROM documents WHERE corpus = $1`, corpus).Scan(&hash)
	return hash, err
}

// SenseChange is a row of the table sense_changes, without its run.
type SenseChange struct {
	WordInPair
	Shift  float64 `db:"shift"`
	P      float64 `db:"p"`
	Q      float64 `db:"q"`
	Gained string  `db:"gained,null"`
	Lost   string  `db:"lost,null"`
	Moved  string  `db:"moved,null"`
	UsesA  int     `db:"uses_a"`
	UsesB  int     `db:"uses_b"`
	Model  string  `db:"model"`
	Entry  string  `db:"entry,null"`
	Note   string  `db:"note,null"`
}

// SenseChanges returns those of a run, pair by pair and the greatest shift first.
func (db *DB) SenseChanges(ctx context.Context, run string) ([]SenseChange, error) {
	return Select[SenseChange](ctx, db, `
		SELECT c.* EXCLUDE (run) FROM sense_changes c JOIN period_pairs p USING (run, period_a, period_b)
		WHERE run = ? ORDER BY p.position, shift DESC NULLS LAST, word`, run)
}

// SaveSenseChanges replaces all of a run's. It returns a RunChangedError unless the run still has the stamp that it had when it was read.
func (db *DB) SaveSenseChanges(ctx context.Context, run string, read Stamp, changes []SenseChange) error {
	return db.Transaction(ctx, func() error {
		return inOrder(
			func() error { return db.checkStamp(ctx, run, read) },
			func() error { return db.clear(ctx, run, "sense_changes") },
			func() error { return appendRecords(db, "sense_changes", run, changes) },
		)
	})
}
