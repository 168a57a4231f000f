package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/input/corpus"
	"lexshift/internal/input/date"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/params"
	"lexshift/internal/period"
	"lexshift/internal/vec"
)

// OpenRun is a stored run in memory, with its text as it was when the run was trained. Close it.
// Its periods have their counts and the words that have a vector, but not those vectors, which Vectors returns.
type OpenRun struct {
	analysis.Run
	Name     string
	stamp    Stamp
	isLinked bool // whether its texts are those of Reading.Texts
}

// Reading says how to open a run.
type Reading struct {
	Unit  string       // the field that gives Document.Unit
	Texts *LinkedTexts // for an imported run, which has none of its own
}

// LinkedTexts are the documents of a corpus that stand for the periods of an imported run.
type LinkedTexts struct {
	Rules     tokenise.Rules
	Documents []analysis.Document
	Periods   []period.Period // in the run's order
}

// Fingerprint returns a hash of the run and its texts, under which work on it can be kept.
func (r OpenRun) Fingerprint() string {
	hash := sha256.New()
	_, _ = fmt.Fprintln(hash, r.stamp, Hash(r.Documents), r.Rules)
	return fmt.Sprintf("%x", hash.Sum(nil)[:10])
}

// OpenRun reads a run with its own periods, documents and text, whatever has happened to its corpus since. Close it, also after an error.
func (db *DB) OpenRun(ctx context.Context, name string, reading Reading) (run OpenRun, err error) {
	if run.Name, err = db.FindRun(ctx, name); err != nil {
		return run, err
	}
	var stored params.Run
	err = inOrder(
		func() (err error) { run.stamp, err = db.Stamp(ctx, run.Name); return err },
		func() (err error) { stored, err = db.Params(ctx, run.Name); return err },
		func() (err error) { run.Targets, err = db.Targets(ctx, run.Name); return err },
		func() (err error) { run.Forms, err = db.WordForms(ctx, run.Name); return err },
		func() (err error) { run.Periods, run.Pairs, err = db.Periods(ctx, run.Name); return err },
		func() error {
			run.Rules = stored.Normalisation
			run.Phrases = stored.Phrases
			if reading.Texts != nil {
				run.link(*reading.Texts)
				return nil
			} else if stored.Corpus == "" {
				return fmt.Errorf("the run %s was imported without text; lexshift analyse gives it that of a corpus", run.Name)
			}
			return db.readDocuments(ctx, &run, stored.Corpus, stored.Paths, reading.Unit)
		},
		func() (err error) {
			run.Text, err = db.text(ctx, run.Documents, SentencesAt(AllSentences, run.Rules.Spelling.Version))
			return err
		},
		func() error {
			if !stored.SkipForeign {
				return nil
			}
			return db.cutForeign(ctx, &run)
		},
		func() error { return run.Text.JoinForms(run.Forms) },
		func() error { return run.Text.JoinPhrases(run.Phrases) },
		func() error { return db.readWords(ctx, &run) },
		run.CountWords,
	)
	return run, err
}

// link gives an imported run its texts. The periods keep their own names.
func (r *OpenRun) link(texts LinkedTexts) {
	r.isLinked = true
	r.Rules = texts.Rules
	r.Documents = texts.Documents
	for i, p := range texts.Periods {
		r.Periods[i].Documents, r.Periods[i].Tokens = p.Documents, p.Tokens
	}
}

// Stamp tells one state of a run from any other. It changes whenever a run of that name is stored, analysed or dropped.
type Stamp string

// Stamp returns a run's present stamp.
func (db *DB) Stamp(ctx context.Context, run string) (stamp Stamp, err error) {
	const query = "SELECT coalesce(any_value(concat_ws(' ', position, finished, params)), '') FROM runs WHERE run = ?"
	err = db.row(ctx, query, run).Scan(&stamp)
	return stamp, err
}

// RunChangedError says that another process changed a run between the reading of it and the storing of what followed from that.
type RunChangedError struct{ Run string }

func (e RunChangedError) Error() string {
	return fmt.Sprintf("the run %s was changed or dropped meanwhile", e.Run)
}

// checkStamp returns a RunChangedError unless a run still has a stamp.
func (db *DB) checkStamp(ctx context.Context, run string, read Stamp) error {
	present, err := db.Stamp(ctx, run)
	if err == nil && present != read {
		return RunChangedError{run}
	}
	return err
}

// Periods returns a run's periods, without their documents, and its pairs.
func (db *DB) Periods(ctx context.Context, run string) (periods []analysis.Period, pairs []period.Pair, err error) {
	var p analysis.Period
	if err := db.Each(ctx, "SELECT period, coalesce(group_name, ''), coalesce(tokens, 0) FROM periods WHERE run = ? ORDER BY position", []any{run},
		[]any{&p.Name, &p.Group, &p.Tokens}, func() error {
			periods = append(periods, p)
			return nil
		}); err != nil {
		return nil, nil, err
	}
	var pair period.Pair
	err = db.Each(ctx, `SELECT a.position - 1, b.position - 1, consecutive, headline FROM period_pairs pair
		JOIN periods a ON a.run = pair.run AND a.period = period_a JOIN periods b ON b.run = pair.run AND b.period = period_b
		WHERE pair.run = ? ORDER BY pair.position`, []any{run}, []any{&pair.A, &pair.B, &pair.Consecutive, &pair.Headline}, func() error {
		pairs = append(pairs, pair)
		return nil
	})
	return periods, pairs, err
}

// readDocuments sets the run's documents in the order in which it was trained on them: by period, date, PATH and source.
func (db *DB) readDocuments(ctx context.Context, run *OpenRun, corpusName string, paths []string, unitField string) error {
	fields, err := db.fieldsOf(ctx, runDocuments, "run", run.Name)
	if err != nil {
		return err
	}
	unit, err := fields.unit(unitField)
	if err != nil {
		return err
	}
	if paths == nil {
		if paths, err = db.CorpusPaths(ctx, corpusName); err != nil {
			return err
		}
	}
	byPeriod := make([][]analysis.Document, len(run.Periods))
	var d analysis.Document
	var position int
	var year, month, day sql.Null[int]
	if err := db.Each(ctx, fmt.Sprintf(`
		SELECT p.position - 1, doc_id, source, title, meta::VARCHAR, year, month(date), day(date), d.tokens, _unit
		FROM %s d JOIN periods p USING (run, period) JOIN (SELECT doc_id, %s AS _unit FROM (%s)) USING (doc_id)
		WHERE run = ? ORDER BY source`, runDocuments, unit, fields.query), []any{run.Name},
		[]any{&position, &d.ID, &d.Source, &d.Title, &d.Meta, &year, &month, &day, &d.Tokens, &d.Unit}, func() error {
			d.Date = date.Date{Known: year.Valid, Year: year.V, Month: month.V, Day: day.V}
			d.Path = slices.IndexFunc(paths, func(path string) bool { return corpus.Within(d.Source, path) || strings.HasPrefix(d.Source, path+"#") })
			byPeriod[position] = append(byPeriod[position], d)
			return nil
		}); err != nil {
		return err
	}
	for i, documents := range byPeriod {
		slices.SortStableFunc(documents, byDateAndPath)
		for _, d := range documents {
			run.Periods[i].Documents, run.Documents = append(run.Periods[i].Documents, len(run.Documents)), append(run.Documents, d)
		}
	}
	return nil
}

func byDateAndPath(a, b analysis.Document) int { return cmp.Or(a.Date.Compare(b.Date), a.Path-b.Path) }

// readWords sets all of the run that is given by word: the rows of its periods, its pooled model and its uses.
// An imported word that the text lacks is added to the text's words.
func (db *DB) readWords(ctx context.Context, run *OpenRun) (err error) {
	ids := wordIDs(run.Text.Words)
	idOf := func(word string) int32 {
		if _, known := ids[word]; !known {
			ids[word] = int32(len(run.Text.Words))
			run.Text.Words = append(run.Text.Words, word)
		}
		return ids[word]
	}
	var position int
	var word string
	const rowsQuery = `
		SELECT p.position - 1, word
		FROM embeddings e JOIN periods p USING (run, period)
		WHERE run = ? ORDER BY p.position, e.position`
	addRow := func() error {
		run.Periods[position].Rows = append(run.Periods[position].Rows, idOf(word))
		return nil
	}
	if err := db.Each(ctx, rowsQuery, []any{run.Name}, []any{&position, &word}, addRow); err != nil {
		return err
	}
	if run.Uses, run.Models, err = db.uses(ctx, run.Name, idOf); err != nil {
		return err
	}
	run.Pooled, err = db.Pooled(ctx, run.Name, run.Text.Words)
	return err
}

func wordIDs(words []string) map[string]int32 {
	ids := make(map[string]int32, len(words))
	for id, word := range words {
		ids[word] = int32(id)
	}
	return ids
}

// Pooled returns a run's pooled model, with each word as its place in words. It is empty if the run has none, or one of other words.
func (db *DB) Pooled(ctx context.Context, run string, words []string) (pooled analysis.WordVectors, err error) {
	if run == "" {
		return pooled, nil
	}
	ids, foreign := wordIDs(words), false
	var rows [][]float32
	var word string
	var vector Vector
	err = db.Each(ctx, "SELECT word, vector FROM pooled_embeddings WHERE run = ? ORDER BY position", []any{run}, []any{&word, &vector}, func() error {
		id, known := ids[word]
		pooled.Words, rows, foreign = append(pooled.Words, id), append(rows, slices.Clone(vector)), foreign || !known
		return nil
	})
	if err != nil || rows == nil || foreign {
		return analysis.WordVectors{}, err
	}
	pooled.Vectors = vec.FromRows(rows)
	return pooled, nil
}

// uses returns a run's uses in order, and each model with its name and vectors. Both are nil for a run of words.
func (db *DB) uses(ctx context.Context, run string, idOf func(string) int32) (uses []analysis.Use, models []analysis.Model, err error) {
	var rows [][][]float32 // by model
	var u analysis.Use
	var model, word string
	var vector Vector
	const query = `
		SELECT model, word, p.position - 1, coalesce(doc_id, 0), coalesce(u.position, 0),
			coalesce(char_start, 0), coalesce(char_end, 0), coalesce(text, ''), vector
		FROM usages u JOIN periods p USING (run, period) JOIN runs USING (run)
		WHERE run = ? ORDER BY list_position(_models(params), model), number`
	columns := []any{&model, &word, &u.Period, &u.DocID, &u.Position, &u.Start, &u.End, &u.Text, &vector}
	err = db.Each(ctx, query, []any{run}, columns, func() error {
		if len(models) == 0 || models[len(models)-1].Name != model {
			models = append(models, analysis.Model{Name: model})
			rows = append(rows, nil)
		}
		u.Word = idOf(word)
		if len(models) == 1 { // every model has the same uses
			uses = append(uses, u)
		}
		last := len(rows) - 1
		rows[last] = append(rows[last], slices.Clone(vector))
		return nil
	})
	for i := range models {
		models[i].Vectors = vec.FromRows(rows[i])
	}
	return uses, models, err
}
