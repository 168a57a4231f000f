package ingest

import (
	"encoding/json"
	"iter"
	"slices"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/progress"
)

// describe applies what the reader found beside the texts, and the job's date pattern and metadata table to the documents under its PATHs, new and old,
// or without PATHs to all. It names those whose date stays unknown or in doubt.
func (in ingestion) describe(documents []*Document, shelf *shelf, reader *corpus.Reader) error {
	var inScope []*Document
	var scope []*metadata.Document // their records
	for _, d := range documents {
		if len(in.listing.Roots) == 0 || slices.ContainsFunc(in.listing.Roots, func(root string) bool { return corpus.Within(d.File(), root) }) {
			reader.Describe(d.Document)
			inScope, scope = append(inScope, d), append(scope, &d.Document.Document)
		}
	}
	if err := in.job.Pattern.Apply(scope, in.job.Dates.Order, in.report); err != nil {
		return err
	}
	tableReport := in.report
	if in.job.Preview { // most rows are of documents that it has not read
		tableReport = progress.Silent{}
	}
	if in.job.Table != nil && len(scope) > 0 {
		if err := in.job.Table.Apply(scope, tableReport); err != nil {
			return err
		}
	}
	if !in.listing.Tokenized { // a SemEval task's periods are its folders
		dropSerialNumbers(scope, in.report)
		reportDates(shelf.withRecords(inScope, reader), in.report)
	}
	return shelf.failure()
}

// saveDocuments stores the documents that are new or whose facts have changed, and counts them in the result.
// The word of a marked use is stored as a token.
func (in ingestion) saveDocuments(rules tokenise.Rules, documents iter.Seq[*Document], result *Result) error {
	tokeniser := tokenise.New(rules)
	var changed []*Document
	for d := range documents {
		if d.StoredFacts == "" {
			result.Sentences += int64(d.sentences)
			result.Tokens += d.Tokens
		} else if facts, err := json.Marshal(d.Record); err != nil {
			return err
		} else if d.StoredFacts == string(facts) {
			continue
		} else {
			result.Described++
		}
		if d.Target != nil {
			d.Target.Word, _ = tokeniser.Readings(d.Target.Word)
		}
		if changed = append(changed, d); len(changed) == documentsAtOnce {
			if err := in.store.SaveDocuments(result.Corpus, changed); err != nil {
				return err
			}
			changed = nil
		}
	}
	return in.store.SaveDocuments(result.Corpus, changed)
}
