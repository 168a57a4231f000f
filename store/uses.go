package store

import (
	"context"
	"maps"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/say"
)

func (db *DB) saveUses(ctx context.Context, run Run) error {
	return inOrder(
		func() error {
			return appendVectors(ctx, db, "usages", run.Models, func(w *rowWriter, _ int, m analysis.Model) {
				for i, u := range run.Uses {
					var start any
					if u.Start > 0 || u.End > 0 {
						start = int32(u.Start)
					}
					w.add(run.Name, m.Name, run.Periods[u.Period].Name, run.Words[u.Word], orNull(u.DocID), orNull(int32(u.Position)), start, orNull(int32(u.End)),
						packed(m.Vectors.Row(i)), int32(m.Senses[i]+1), finite(m.Centrality[i]), int32(i+1), orNull(u.Text))
				}
			})
		},
		func() error {
			return appendAll(db, "sense_words", run.Models, func(w *rowWriter, _ int, m analysis.Model) {
				for _, word := range m.SenseWords {
					for sense, words := range word.BySense {
						w.add(run.Name, m.Name, run.Words[word.Word], int32(sense+1), append([]string{}, words...))
					}
				}
			})
		},
		func() error {
			return appendAll(db, "models", run.Models, func(w *rowWriter, _ int, m analysis.Model) {
				for _, part := range slices.Sorted(maps.Keys(m.Parts)) {
					w.add(run.Name, m.Name, part, m.Parts[part])
				}
			})
		},
		func() error { return db.linkImportedUses(ctx, run) },
	)
}

// linkImportedUses keeps a use's place only if the sentence there holds the word. That sentence then stays while the run does.
func (db *DB) linkImportedUses(ctx context.Context, run Run) error {
	if run.Params.Corpus != "" || run.Uses == nil {
		return nil
	}
	if err := db.execEach(ctx, []string{
		`UPDATE usages u SET doc_id = NULL, position = NULL WHERE run = ? AND NOT EXISTS (
			FROM sentences s WHERE s.doc_id = u.doc_id AND s.position = u.position AND contains(lower(' ' || s.tokens || ' '), lower(' ' || u.word || ' ')))`,
		`INSERT INTO period_documents SELECT run, period, doc_id, source, title, year, date, tokens, meta
			FROM (SELECT run, min(period) AS period, doc_id FROM usages WHERE run = ? GROUP BY run, doc_id) JOIN documents USING (doc_id)`,
	}, run.Name); err != nil {
		return err
	}
	var lost int
	err := db.row(ctx, "SELECT count(*) FROM usages WHERE run = ? AND doc_id IS NULL AND text IS NULL", run.Name).Scan(&lost)
	if lost > 0 {
		db.file.Report.Note("No sentence for %s: give a column text, or the doc_id and position of a sentence in this database that holds the word.", say.Count(lost, "use"))
	}
	return err
}

// Models returns the names and weights of a run's stored models, in order.
func (db *DB) Models(ctx context.Context, run string) (models []analysis.Model, err error) {
	var name, part string
	var data []byte
	err = db.Each(ctx, "SELECT model, part, data FROM models JOIN runs USING (run) WHERE run = ? ORDER BY list_position(_models(params), model)", []any{run},
		[]any{&name, &part, &data}, func() error {
			if len(models) == 0 || models[len(models)-1].Name != name {
				models = append(models, analysis.Model{Name: name, Parts: map[string][]byte{}})
			}
			models[len(models)-1].Parts[part] = data
			return nil
		})
	return models, err
}

// Mark is the use that a source marks in a document.
type Mark struct {
	Word       string
	Start, End int
}

// Marks returns the marks by doc_id.
func (db *DB) Marks(ctx context.Context) (map[int64]Mark, error) {
	marks := map[int64]Mark{}
	var id int64
	var mark Mark
	return marks, db.Each(ctx, "SELECT doc_id, word, char_start, char_end FROM marked_uses", nil, []any{&id, &mark.Word, &mark.Start, &mark.End}, func() error {
		marks[id] = mark
		return nil
	})
}
