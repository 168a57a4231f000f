package ingest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/progress"
)

// records brings the dates and fields of documents together: what their files say now, what the corpus knew of them,
// and what the job's date pattern and metadata table say. It holds few of them in memory at a time.
type records struct {
	ingestion
	spill  *spillFile
	reader *corpus.Reader     // which has finished
	donors map[*entry][]int64 // as in changes
	held   map[*entry]*Document
	// standIns has a record for each file with documents that are not held. It takes what the date pattern finds in the file's name.
	standIns map[*file]*metadata.Document
}

// describeAndSave describes some documents, stores those that are new or whose facts have changed, and counts them in the result.
func (r records) describeAndSave(entries []*entry, rules tokenise.Rules, result *Result) error {
	scope, err := r.hold(entries)
	if err != nil {
		return err
	}
	if err := r.job.Pattern.Apply(scope, r.job.Dates, r.report); err != nil {
		return err
	}
	join, err := r.joinTable(entries)
	if err != nil {
		return err
	}
	tokeniser, dates, number := tokenise.New(rules), newDateSurvey(), 0
	languages := languageSurvey{}
	for page := range slices.Chunk(entries, documentsAtOnce) {
		documents, err := r.complete(page)
		if err != nil {
			return err
		}
		for _, d := range documents {
			if join != nil {
				join.Apply(number, &d.Document.Document)
			}
			number++
			dates.add(d)
			languages.add(d)
		}
		if err := r.save(documents, tokeniser, result); err != nil {
			return err
		}
	}
	if join != nil {
		join.Report()
	}
	languages.report(rules.Language, r.report)
	if !r.listing.Tokenized { // a SemEval task's periods are its folders
		result.Warnings = append(result.Warnings, dates.report(r.report)...)
	}
	return nil
}

// hold keeps in memory the records that the date pattern describes together: those of whole files, and those that are there already.
// It returns them, with a stand-in for each file of the others.
func (r records) hold(entries []*entry) (scope []*metadata.Document, err error) {
	var toHold []*entry
	for _, e := range entries {
		if e.record != nil || e.mark == "" {
			toHold = append(toHold, e)
		} else if r.standIns[e.file] == nil {
			r.standIns[e.file] = &metadata.Document{Source: e.file.path}
			scope = append(scope, r.standIns[e.file])
		}
	}
	for page := range slices.Chunk(toHold, documentsAtOnce) {
		documents, err := r.complete(page)
		if err != nil {
			return nil, err
		}
		for i, d := range documents {
			r.held[page[i]] = d
			scope = append(scope, &d.Document.Document)
		}
	}
	return scope, nil
}

// describe applies the job's date pattern and metadata table to the records of a preview.
func (in ingestion) describe(scope []*metadata.Document) error {
	if err := in.job.Pattern.Apply(scope, in.job.Dates, in.report); err != nil {
		return err
	}
	if in.job.Table == nil || len(scope) == 0 {
		return nil
	}
	return in.job.Table.Apply(scope, progress.Silent{}) // most rows are of documents that it has not read
}

// complete returns some documents with their records. Call it with the spilled ones in their order.
func (r records) complete(entries []*entry) ([]*Document, error) {
	var ids []int64
	for _, e := range entries {
		if r.held[e] != nil {
			continue
		}
		if old := e.inCorpus(); old != nil {
			ids = append(ids, old.id)
		}
		ids = append(ids, r.donors[e]...)
	}
	stored, err := r.store.Documents(ids)
	if err != nil {
		return nil, err
	}
	documents := make([]*Document, len(entries))
	for i, e := range entries {
		if documents[i] = r.held[e]; documents[i] != nil {
			continue
		}
		if documents[i], err = r.merge(e, stored); err != nil {
			return nil, err
		}
		for _, id := range r.donors[e] {
			documents[i].Inherit(&stored[id].Document.Document)
		}
		if standIn := r.standIns[e.file]; standIn != nil && r.job.Pattern.String() != "" {
			documents[i].Pattern = standIn.Pattern
		}
	}
	return documents, nil
}

// inCorpus returns the stored document whose record a document starts from, or nil for a new one.
func (e *entry) inCorpus() *entry {
	if e.wasRead() {
		return e.stored
	}
	return e
}

// merge returns a document with what its file says now, if it was read, and with what patterns and tables said of it before.
func (r records) merge(e *entry, stored map[int64]*Document) (_ *Document, err error) {
	if !e.wasRead() {
		r.reader.Describe(stored[e.id].Document)
		return stored[e.id], nil
	}
	d := &Document{Document: e.record, ID: e.storedID(), Tokens: e.tokens}
	if e.spilled {
		if d.Document, err = r.spill.take(e); err != nil {
			return nil, err
		}
	}
	d.Root = e.file.root
	r.reader.Describe(d.Document)
	if e.stored == nil {
		return d, nil
	}
	old := stored[e.stored.id]
	d.Pattern, d.Table, d.Lookups = old.Pattern, old.Table, old.Lookups
	d.EarlierHashes = old.EarlierHashes
	if e.fate != replacing {
		d.StoredFacts, d.Moved, d.Target = old.StoredFacts, e.fate == moved, nil
	} else if d.Hash != old.Hash && !slices.Contains(d.EarlierHashes, old.Hash) {
		d.EarlierHashes = append(slices.Clone(d.EarlierHashes), old.Hash)
	}
	if e.borrowed {
		d.Original = originalOf(old)
	}
	d.redated = d.Label() != old.Label() && d.Record.Name.Date.Year != old.Record.Name.Date.Year
	renamed := strings.TrimPrefix(old.File(), old.Root) != strings.TrimPrefix(d.File(), d.Root) || old.File() == old.Root && old.Label() != d.Label()
	if renamed && (old.Pattern.Date.Known || old.Pattern.Meta != nil) && r.job.Pattern.String() == "" {
		return nil, fmt.Errorf("%s was %s, and --date-pattern gave it its date or fields from that name; give --date-pattern again", e.name(), e.stored.name())
	}
	return d, nil
}

// save stores those of some documents that are new, have moved or have other facts. The word of a marked use is stored as a token.
func (r records) save(documents []*Document, tokeniser *tokenise.Tokeniser, result *Result) error {
	var changed []*Document
	for _, d := range documents {
		if d.StoredFacts == "" {
			result.Tokens += d.Tokens
		} else if !d.Moved {
			facts, err := json.Marshal(d.Record)
			if err != nil {
				return err
			}
			if d.StoredFacts == string(facts) {
				continue
			}
			result.Described++
		}
		if d.Target != nil {
			d.Target.Word, _ = tokeniser.Readings(d.Target.Word)
		}
		changed = append(changed, d)
	}
	return r.store.SaveDocuments(result.Corpus, changed)
}
