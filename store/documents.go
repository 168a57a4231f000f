package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/input/corpus"
	"lexshift/internal/input/date"
	"lexshift/internal/input/ingest"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// Selection picks documents from a corpus.
type Selection struct {
	Corpus string
	Paths  []string // if set, only the documents under these, each of which counts as a PATH
	Where  string   // a condition in SQL on the documents' fields
	By     string   // the field that gives Document.Group
	Unit   string   // the field that gives Document.Unit
}

// NoDocumentsError is the error for a selection that keeps none.
type NoDocumentsError struct{ error }

// stripOf is SQL for the patterns that were removed from the text of d, a row of documents.
const stripOf = "coalesce(d.facts->>'strip', '')"

// Documents returns the selected documents in order of date, PATH and source, and the PATHs that Document.Path points into.
// It tells report what it leaves out. If that is all, the error is a NoDocumentsError.
func (db *DB) Documents(ctx context.Context, s Selection, report progress.Reporter) (documents []analysis.Document, paths []string, err error) {
	fields, err := db.fieldsOf(ctx, "documents", "corpus", s.Corpus)
	if err != nil {
		return nil, nil, err
	}
	group, err := fields.text("--by", s.By)
	if err != nil {
		return nil, nil, err
	}
	unit, err := fields.unit(s.Unit)
	if err != nil {
		return nil, nil, err
	}
	matching, err := db.matching(ctx, fields, s.Where)
	if err != nil {
		return nil, nil, err
	}
	if paths = s.Paths; paths == nil {
		const query = "SELECT path FROM corpus_paths SEMI JOIN documents USING (corpus, path) WHERE corpus = ? ORDER BY position"
		if paths, err = db.Strings(ctx, query, s.Corpus); err != nil {
			return nil, nil, err
		}
	}
	movedTo, err := db.pathsAfterMoves(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	pathOf := func(file string) int {
		return slices.IndexFunc(paths, func(path string) bool {
			return corpus.Within(file, path) || movedTo[path] != "" && corpus.Within(file, movedTo[path])
		})
	}
	var count int
	if err := db.row(ctx, "SELECT count(*) FROM documents WHERE corpus = ?", s.Corpus).Scan(&count); err != nil {
		return nil, nil, err
	}
	documents = make([]analysis.Document, 0, count)
	var d analysis.Document
	var mark, original, path string
	var year, month, day sql.Null[int]
	var matches bool
	elsewhere, taken, unmatched := map[string]int{}, map[string]bool{}, 0 // the first two by the names of files
	err = db.eachDocument(ctx, "documents", fmt.Sprintf(`
		SELECT d.doc_id, d.source, coalesce(d.facts->>'mark', ''), coalesce(d.facts->>'$.original.file', ''), d.path, d.year, month(d.date), day(d.date),
			d.tokens, d.text_hash, `+stripOf+`, d.title, d.meta::VARCHAR, f._group, f._unit, f._matches
		FROM documents d JOIN (SELECT doc_id, %s AS _group, %s AS _unit, %s AS _matches FROM (%s)) f USING (doc_id)
		WHERE true`, group, unit, matching, fields.query), nil,
		[]any{&d.ID, &d.Source, &mark, &original, &path, &year, &month, &day, &d.Tokens, &d.Hash, &d.Strip, &d.Title, &d.Meta, &d.Group, &d.Unit, &matches},
		func() error {
			d.Date = date.Date{Known: year.Valid, Year: year.V, Month: month.V, Day: day.V}
			file := strings.TrimSuffix(d.Source, mark)
			if s.Paths == nil {
				d.Path = slices.Index(paths, path)
			} else if d.Path = pathOf(file); d.Path < 0 && original != "" {
				d.Path = pathOf(original)
			}
			switch {
			case d.Path < 0:
				elsewhere[filepath.Base(file)]++
			case !matches:
				unmatched++
			default:
				documents = append(documents, d)
				taken[filepath.Base(file)] = true
			}
			return nil
		})
	switch {
	case err != nil:
		return nil, nil, err
	case len(documents) == 0 && unmatched > 0:
		all := say.Count(unmatched, "document")
		return nil, nil, NoDocumentsError{fmt.Errorf("--where %q keeps none of %s; lexshift info --by FIELD lists a field's values", s.Where, all)}
	case len(documents) == 0:
		return nil, nil, NoDocumentsError{fmt.Errorf("the corpus %q has no documents to train on; add some with lexshift ingest", s.Corpus)}
	case s.Where != "":
		report.Note("--where keeps %s of %s.", say.Number(len(documents)), say.Count(len(documents)+unmatched, "document"))
	}
	reportElsewhere(s.Corpus, elsewhere, taken, report)
	slices.SortFunc(documents, func(a, b analysis.Document) int {
		return cmp.Or(byDateAndPath(a, b), strings.Compare(a.Source, b.Source), cmp.Compare(a.ID, b.ID))
	})
	return documents, paths, nil
}

// reportElsewhere tells of the documents that a run's PATHs leave out, which are counted by the names of their files.
// Those with a name that the run takes may be other versions of its texts, so it does not advise training on both.
func reportElsewhere(corpusName string, elsewhere map[string]int, taken map[string]bool, report progress.Reporter) {
	all, namesakes := 0, 0
	for name, documents := range elsewhere {
		all += documents
		if taken[name] {
			namesakes += documents
		}
	}
	const leftOut = "The corpus %q holds %s outside these PATHs, which this run leaves out"
	if namesakes > 0 {
		report.Note(leftOut+". It takes a file of the same name for %s of them. If those are other versions of its texts, "+
			"remove them with lexshift drop --document before you train on the whole corpus.", corpusName, say.Count(all, "document"), say.Number(namesakes))
	} else if all > 0 {
		report.Note(leftOut+"; lexshift train takes them all.", corpusName, say.Count(all, "document"))
	}
}

// pathsAfterMoves returns the new place of each path of a selection that has been moved with a PATH of its corpus.
// The paths that an earlier run was given then still lead to its texts.
func (db *DB) pathsAfterMoves(ctx context.Context, s Selection) (map[string]string, error) {
	current, err := db.corpusPaths(ctx, s.Corpus)
	movedTo := map[string]string{}
	for _, p := range current {
		for _, earlier := range p.Earlier {
			if slices.ContainsFunc(current, func(other ingest.Path) bool { return other.Path == earlier }) { // it has been ingested again
				continue
			}
			for _, path := range s.Paths {
				if corpus.Within(path, earlier) {
					movedTo[path] = p.Path + strings.TrimPrefix(path, earlier)
				}
			}
		}
	}
	return movedTo, err
}

// eachDocument is Each for a query with a row for each document of a table, which ends in a WHERE clause. It asks for a range of
// ids at a time, and the rows come in the order of those.
func (db *DB) eachDocument(ctx context.Context, table, query string, args, targets []any, visit func() error) error {
	starts, err := db.Strings(ctx, fmt.Sprintf("SELECT DISTINCT doc_id // %d * %[1]d AS start FROM %s ORDER BY start", pageDocuments, table))
	for i := 0; i < len(starts) && err == nil; i++ {
		err = db.Each(ctx, fmt.Sprintf("%s AND doc_id BETWEEN %s AND %[2]s + %d ORDER BY doc_id", query, starts[i], pageDocuments-1), args, targets, visit)
	}
	return err
}
