package store

import (
	"context"
	"slices"

	"lexshift/internal/corpus"
	"lexshift/internal/date"
	"lexshift/internal/metadata"
	"lexshift/internal/say"
	"lexshift/internal/tokenise"
)

// describe applies the ingest's metadata to the documents under its PATHs, new and old, or without PATHs to all.
func (in *ingestion) describe(context.Context) error {
	var scope []*metadata.Document
	for _, d := range in.documents {
		if len(in.listing.Roots) == 0 || slices.ContainsFunc(in.listing.Roots, func(root string) bool { return corpus.Within(d.File(), root) }) {
			scope = append(scope, &d.Document.Document)
		}
	}
	if err := in.job.Pattern.Apply(scope, in.job.Dates.Order, in.db.file.Report); err != nil {
		return err
	}
	if in.job.Table != nil && len(scope) > 0 {
		if err := in.job.Table.Apply(scope, in.db.file.Report); err != nil {
			return err
		}
	}
	doubts := map[metadata.Doubt][]string{}
	for _, d := range scope {
		if facts := d.Merged(); !facts.Date.Known || facts.Doubt != "" {
			doubts[facts.Doubt] = append(doubts[facts.Doubt], d.Label())
		}
	}
	if in.listing.Tokenized { // a SemEval task, whose periods are its folders
		return nil
	}
	say.IfAny(in.db.file.Report, "No date for %s: %s.", "document", doubts[""])
	say.IfAny(in.db.file.Report, "No date for %s with several possible years in the name (see --date-pattern and --metadata): %s.", "document", doubts[metadata.SeveralYears])
	say.IfAny(in.db.file.Report, "Only the year is kept for %s dated like 03/04/1901, where day and month cannot be told apart (see --date-order): %s.", "document", doubts[metadata.DayOrMonth])
	return nil
}

// writeDocuments stores the new documents, and writes again those whose facts have changed.
func (in *ingestion) writeDocuments(ctx context.Context) error {
	var rows []*ingestedDocument
	var outdated []int64
	for _, d := range in.documents {
		if d.storedFacts == jsonText(d.Record) {
			continue
		}
		if rows = append(rows, d); d.storedFacts != "" {
			outdated = append(outdated, d.id)
		} else {
			in.done.Sentences, in.done.Tokens = in.done.Sentences+int64(d.sentences), in.done.Tokens+d.tokens
		}
	}
	in.done.Described = len(outdated)
	tokeniser := tokenise.New(in.rules)
	return inOrder(
		func() error {
			return in.db.exec(ctx, "DELETE FROM documents WHERE doc_id IN (SELECT unnest(?::BIGINT[]))", outdated)
		},
		func() error {
			return appendAll(in.db, "corpus_paths", in.paths[in.oldPaths:], func(w *rowWriter, i int, path string) {
				w.add(in.done.Corpus, int32(in.oldPaths+i+1), path)
			})
		},
		func() error {
			return appendAll(in.db, "documents", rows, func(w *rowWriter, _ int, d *ingestedDocument) {
				facts := d.Merged()
				year, day := dateColumns(facts.Date)
				w.add(d.id, in.done.Corpus, d.Source, facts.Title, year, day, d.tokens, facts.Meta, d.Root, d.Hash, d.Record)
			})
		},
		func() error {
			return appendAll(in.db, "marked_uses", rows, func(w *rowWriter, _ int, d *ingestedDocument) {
				if d.Target != nil {
					word, _ := tokeniser.Readings(d.Target.Word)
					w.add(d.id, int32(1), word, int32(d.Target.Start), int32(d.Target.End))
				}
			})
		},
	)
}

// dateColumns gives the values of the columns year and date.
func dateColumns(d date.Date) (year, day any) {
	if d.Known {
		year = int32(d.Year)
	}
	if d.Month > 0 {
		day = d.Start()
	}
	return year, day
}
