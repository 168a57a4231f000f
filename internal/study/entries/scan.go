package entries

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/disk"
	"lexshift/internal/encoder"
	"lexshift/internal/parallel"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/vec"
	"lexshift/store"
)

const (
	// scanPieces lets nearly every passage through the encoder whole.
	scanPieces = 160
	// A scan is timed on its first trialPassages, and keeps its vectors after every passagesAtOnce.
	trialPassages, passagesAtOnce = 200, 4000
	// ScannedEntries is how many words from the top of a scan's ranking get an entry, if their q is at most scannedQ.
	ScannedEntries, scannedQ = 50, 0.05
)

// Scan reads the whole vocabulary of a run, and stores how far each word's senses shifted in each pair. The words at the top
// then get their entries, whose words it returns. It says first how long it will take, and keeps its vectors beside the database, so that it goes on
// after an interruption. It reads nothing if the run has been scanned by that model.
func (m *Maker) Scan(ctx context.Context, run string) ([]string, error) {
	name := modelName(cmp.Or(m.Model, encoder.Small))
	var s *scan
	err := m.read(ctx, func(db *store.DB) (err error) {
		s, err = m.newScan(ctx, db, run, name)
		return err
	})
	if err != nil {
		return nil, err
	}
	if s != nil {
		if err := m.complete(ctx, s); err != nil {
			return nil, err
		}
	}
	removeScanFiles(m.File.Path, run, name) // also those of a command that was killed just after it had stored the shifts
	var top []string
	err = m.read(ctx, func(db *store.DB) (err error) {
		// Those that have an entry count, so that a repeated command adds few or none.
		top, err = db.Strings(ctx, "SELECT word FROM sense_changes WHERE run = ? AND q <= ? GROUP BY word ORDER BY max(shift) DESC, word LIMIT ?",
			run, scannedQ, ScannedEntries)
		return err
	})
	if err != nil {
		return nil, err
	}
	return m.readRun(ctx, run, top, false)
}

// scan is a reading of a run's vocabulary on its way.
type scan struct {
	scanPlan
	run, model  string
	stamp       store.Stamp
	comparisons []*Comparison

	file *os.File // the vectors of the uses so far, in the order of the plan
	dim  int
}

// newScan plans a scan, or returns nil if the run has every word's shift under the model.
func (m *Maker) newScan(ctx context.Context, db *store.DB, run, model string) (s *scan, err error) {
	v, err := readVocabulary(ctx, db, run)
	if err != nil {
		return nil, err
	} else if len(v.words) == 0 {
		return nil, fmt.Errorf("the run %s ranks no word; train on more text", run)
	}
	stored, err := db.SenseChanges(ctx, run)
	if err != nil {
		return nil, err
	}
	isRead := map[string]bool{}
	for _, change := range stored {
		isRead[change.Word] = change.Entry != "" || isSameModel(change.Model, model) || m.Model == ""
	}
	if !m.Reset && !slices.ContainsFunc(v.words, func(word string) bool { return !isRead[word] }) {
		return nil, nil
	}
	if err := m.File.CheckWritable(); err != nil {
		return nil, err
	}
	defer m.File.Reporter().Start("Choosing sentences", 0).End()
	s = &scan{run: run, model: model}
	if s.stamp, err = db.Stamp(ctx, run); err != nil {
		return nil, err
	}
	if s.comparisons, err = comparisonsOf(ctx, db, run); err != nil {
		return nil, err
	}
	s.scanPlan, err = planScan(ctx, db, run)
	return s, err
}

// complete reads the uses of a scan, tests its words and stores their shifts.
func (m *Maker) complete(ctx context.Context, s *scan) error {
	var reader model
	var err error
	if s.model == CorpusModel {
		reader, _, err = m.load(ctx, s.model)
	} else if reader, err = loadPretrained(ctx, s.model, scanPieces, m.Threads, m.File.Reporter()); err == nil {
		defer func() { _ = reader.close() }() // it only unmaps a file
	}
	if err != nil {
		return err
	}
	if err := s.open(m.File.Path, m.corpus.texts+lexiconOf(s.model, reader.revision())); err != nil {
		return err
	}
	defer func() { _ = s.file.Close() }() // what it holds has been synced
	if err := m.readPassages(ctx, s, reader); err != nil {
		return err
	}
	changes, err := s.test(ctx, m.Threads, m.File.Reporter())
	if err != nil {
		return err
	}
	return m.File.Use(ctx, store.Write, func(db *store.DB) error {
		found, err := m.corpus.compare(ctx, db, s.run, nil, changes)
		if err != nil {
			return err
		}
		found.read = s.stamp
		return found.save(ctx, db)
	})
}

// scanPrefix begins the name of each file that keeps the vectors of a run's scan under a model.
func scanPrefix(run, model string) string {
	return fmt.Sprintf("senses-%.4x-", sha256.Sum256([]byte(run+"\x00"+model)))
}

func removeScanFiles(database, run, model string) {
	folder := disk.WorkFolder(database)
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		if strings.HasPrefix(file.Name(), scanPrefix(run, model)) {
			_ = os.Remove(filepath.Join(folder, file.Name()))
		}
	}
	_ = os.Remove(folder) // which stays if it holds other work
}

// open opens the file of the scan's vectors, which an earlier command may have begun.
func (s *scan) open(database, textsAndModel string) error {
	name := scanPrefix(s.run, s.model) + fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, s.stamp, textsAndModel, vec.Kernel(), s.uses, len(s.passages))))
	path := filepath.Join(disk.WorkFolder(database), name)
	access := disk.AccessOf(database)
	err := cmp.Or(access.MakeFolder(filepath.Dir(path)), access.MakeFile(path))
	if err == nil {
		s.file, err = os.OpenFile(path, os.O_RDWR, 0)
	}
	if err != nil {
		return fmt.Errorf("the vectors cannot be kept beside the database: %w", err)
	}
	return nil
}

// readPassages gives the scan's file the vectors that it lacks.
func (m *Maker) readPassages(ctx context.Context, s *scan, reader model) error {
	info, err := s.file.Stat()
	if err != nil {
		return err
	}
	var trial []passage // from all of the text, whose sentences may differ in length
	for i := 0; i < len(s.passages); i += max(len(s.passages)/trialPassages, 1) {
		trial = append(trial, s.passages[i])
	}
	rows, took, err := m.embedPassages(ctx, s, reader, trial, progress.Silent{})
	if err != nil {
		return err
	}
	s.dim = rows.Dim
	rowBytes := int64(2 * s.dim)
	done, left := 0, s.passages
	for len(left) > 0 && int64(done+len(left[0].slots))*rowBytes <= info.Size() {
		done += len(left[0].slots)
		left = left[1:]
	}
	report := m.File.Reporter()
	if done > 0 {
		report.Note("Going on after %s that an earlier command read.", say.Count(done, "use"))
	}
	expected := took * time.Duration(len(left)) / time.Duration(max(len(trial), 1))
	report.Note("Reading %s of %s in %s takes about %s, and %s beside the database until it is done. After an interruption the same command goes on.",
		say.Count(s.uses-done, "use"), say.Count(len(s.words), "word"), say.Count(len(left), "sentence"),
		say.Count(int(expected.Minutes())+1, "minute"), humanize.Bytes(uint64(int64(s.uses)*rowBytes)))
	stage := report.Start("Reading the vocabulary", int64(s.uses-done))
	defer stage.End()
	for some := range slices.Chunk(left, passagesAtOnce) {
		if rows, _, err = m.embedPassages(ctx, s, reader, some, stage); err != nil {
			return err
		}
		var data []byte
		for row := range rows.Rows {
			data = store.AppendVector(data, rows.Row(row))
		}
		_, err := s.file.WriteAt(data, int64(done)*rowBytes)
		if err := cmp.Or(err, s.file.Sync()); err != nil {
			return fmt.Errorf("the vectors cannot be kept; free some space beside the database, and repeat the command: %w", err)
		}
		done += rows.Rows
	}
	return nil
}

// embedPassages returns the vectors of some passages' uses, and how long the model took.
func (m *Maker) embedPassages(ctx context.Context, s *scan, reader model, some []passage, stage progress.Stage) (vec.Matrix, time.Duration, error) {
	var uses []*Use
	err := m.read(ctx, func(db *store.DB) (err error) {
		uses, err = m.corpus.usesOf(ctx, db, some)
		return err
	})
	if err != nil {
		return vec.Matrix{}, 0, err
	}
	began := time.Now()
	rows, err := reader.embed(ctx, uses, func(uses int) { stage.Advance(int64(uses)) })
	if err != nil {
		return rows, 0, err
	}
	return senses.NewUses(scaleOf(s.model), rows, nil).Vectors, time.Since(began), nil
}

// scanned is a use that a scan has read.
type scanned struct{ passage, row int32 }

// test returns the change of each word in each pair.
func (s *scan) test(ctx context.Context, threads int, report progress.Reporter) ([]store.SenseChange, error) {
	uses := make([][]scanned, len(s.words))
	row := int32(0)
	for i, p := range s.passages {
		for _, slot := range p.slots {
			uses[slot.word] = append(uses[slot.word], scanned{int32(i), row})
			row++
		}
	}
	stage := report.Start("Testing", int64(len(s.words)))
	defer stage.End()
	changes := make([][]store.SenseChange, len(s.words))
	err := parallel.Each(ctx, len(s.words), threads, func() func(context.Context, int) error {
		return func(_ context.Context, word int) error {
			defer stage.Advance(1)
			for _, c := range s.comparisons {
				change, err := s.change(c, s.words[word], uses[word])
				if err != nil {
					return err
				}
				changes[word] = append(changes[word], change)
			}
			return nil
		}
	})
	return slices.Concat(changes...), err
}

func (s *scan) change(c *Comparison, word string, uses []scanned) (store.SenseChange, error) {
	var sides [2][]scanned
	for _, u := range uses {
		if at, isIn := c.documents[s.passages[u.passage].document]; isIn {
			sides[at.period] = append(sides[at.period], u)
		}
	}
	both := slices.Concat(sides[:]...)
	vectors := vec.NewMatrix(len(both), s.dim)
	data := make([]byte, 2*s.dim)
	var units numbering
	change := store.SenseChange{WordInPair: store.WordInPair{Word: word, PeriodA: c.A, PeriodB: c.B}, Model: s.model}
	for i, u := range both {
		if _, err := s.file.ReadAt(data, int64(u.row)*int64(len(data))); err != nil {
			return change, err
		}
		store.DecodeVector(vectors.Row(i), data)
		units.add(c.unitOf(s.passages[u.passage].document, int(s.passages[u.passage].position)))
	}
	setShift(&change, senses.NewUses(scaleOf(s.model), vectors, units.all), len(sides[0]))
	change.Note = cmp.Or(change.Note, "its senses have no names until it has an entry")
	return change, nil
}
