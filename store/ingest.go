package store

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/corpus"
	"lexshift/internal/metadata"
	"lexshift/internal/tokenise"
)

// Ingest says what to read, and how.
type Ingest struct {
	corpus.Options
	Corpus   string           // "" is the only corpus, or a new one
	Listings []corpus.Listing // one for each corpus
	Rules    tokenise.Rules   // what is left out here, an existing corpus supplies
	// Spelling, unless nil, replaces the corpus's spelling map.
	Spelling []tokenise.Variant
	Pattern  metadata.Pattern
	Table    *metadata.Table
	Replace  bool // whether a changed file may replace its documents
	SkipBad  bool // whether to go on past a file that cannot be read
	Threads  int
}

// Ingested says what an ingest did to one corpus.
type Ingested struct {
	Corpus                              string
	Roots                               []string
	Added, Replaced, Removed, Unchanged int
	Described                           int // stored documents with a new title, date or fields
	Sentences, Tokens                   int64
	Stripped                            int   // matches of Rules.Strip
	Respelt                             int64 // stored sentences that a new spelling map changed
	Unlemmatised                        int64
	Targets, Labels                     int // that a benchmark's folder gave
	Skipped                             corpus.Skipped
	Bad                                 []error  // of the files that SkipBad left out
	Copies                              []string // new documents with the name and text of an old one
}

// Ingest stores the documents in one transaction.
func (db *DB) Ingest(ctx context.Context, job Ingest) (done []Ingested, err error) {
	unadopted := db.unadopted
	err = db.sparingly(ctx, func() error {
		done, err = db.ingest(ctx, job)
		return err
	})
	if !outOfMemory(err) {
		return done, err
	}
	// A huge sentence or Parquet row group has to be in memory whole.
	db.file.Report.Note("This input needs more than the usual memory, so the ingest starts again with more.")
	db.unadopted = unadopted
	return db.ingest(ctx, job)
}

func (db *DB) ingest(ctx context.Context, job Ingest) (done []Ingested, err error) {
	err = db.transaction(ctx, func() error {
		if err := db.adopt(ctx); err != nil {
			return err
		}
		for _, listing := range job.Listings {
			in := &ingestion{db: db, job: job, listing: listing, done: Ingested{Roots: listing.Roots, Skipped: listing.Skipped}}
			for _, step := range []func(context.Context) error{
				in.refuseOwnFile, in.settleRules, in.respell, in.recall, in.read, in.requireDocuments, in.retire, in.mend, in.describe, in.writeDocuments, in.writeBenchmark,
			} {
				if err := step(ctx); err != nil {
					return err
				}
			}
			done = append(done, in.done)
		}
		return job.Dates.Check()
	})
	return done, err
}

// ingestion is the work on one corpus.
type ingestion struct {
	db      *DB
	job     Ingest
	listing corpus.Listing
	rules   tokenise.Rules
	reader  corpus.Reader
	done    Ingested

	documents []*ingestedDocument            // of the corpus, the new ones last
	stored    map[string]*ingestedDocument   // by source, as they were before
	byFile    map[string][]*ingestedDocument // the same by file
	copies    map[[2]string]bool             // label and hash of each stored document
	paths     []string                       // of the corpus, the new ones last
	oldPaths  int
	lastID    int64
	void      []int64 // ids whose sentences were written in vain
}

// ingestedDocument is a row of documents.
type ingestedDocument struct {
	*corpus.Document
	id, tokens  int64
	sentences   int32
	storedFacts string // "" for a new row
	retired     bool
}

// refuseOwnFile keeps the database from being opened as a text, which would drop its lock.
func (in *ingestion) refuseOwnFile(context.Context) error {
	own, err := os.Stat(in.db.file.Path)
	if err != nil {
		return err
	}
	var files []corpus.File
	for _, file := range in.listing.Files {
		if info, err := os.Stat(file.Path); err != nil || !os.SameFile(own, info) {
			if !strings.HasSuffix(file.Path, filepath.Base(in.db.file.Path)+".wal") {
				files = append(files, file)
			}
		} else if file.Path == file.Root {
			return fmt.Errorf("%s is the database itself; keep it out of the PATHs, and name a table in it with --table", file.Name)
		}
	}
	in.listing.Files = files
	return nil
}

// recall loads what the corpus already holds.
func (in *ingestion) recall(ctx context.Context) (err error) {
	if in.paths, err = in.db.Strings(ctx, "SELECT path FROM corpus_paths WHERE corpus = ? ORDER BY position", in.done.Corpus); err != nil {
		return err
	}
	in.oldPaths = len(in.paths)
	if err := in.db.row(ctx, "SELECT coalesce(max(doc_id), 0) FROM (SELECT doc_id FROM documents UNION ALL SELECT doc_id FROM period_documents)").Scan(&in.lastID); err != nil {
		return err
	}
	in.stored, in.byFile, in.copies = map[string]*ingestedDocument{}, map[string][]*ingestedDocument{}, map[[2]string]bool{}
	var read corpus.Document
	var row ingestedDocument
	return in.db.each(ctx, "SELECT source, doc_id, tokens, path, text_hash, facts::VARCHAR FROM documents WHERE corpus = ? ORDER BY doc_id", []any{in.done.Corpus},
		[]any{&read.Source, &row.id, &row.tokens, &read.Root, &read.Hash, &row.storedFacts}, func() error {
			d := row
			d.Document = new(read)
			err := json.Unmarshal([]byte(d.storedFacts), &d.Record)
			in.documents, in.stored[d.Source], in.byFile[d.File()] = append(in.documents, &d), &d, append(in.byFile[d.File()], &d)
			in.copies[[2]string{d.Label(), d.Hash}] = true
			return err
		})
}

// unchanged reports whether the corpus has the document's text already, with the same things stripped from it.
func (in *ingestion) unchanged(d *corpus.Document) bool {
	old, known := in.stored[d.Source]
	return known && old.Hash == d.Hash && slices.Equal(old.Strip, d.Strip)
}

// endFile accounts for the documents of a file, whose sentences are written.
func (in *ingestion) endFile(outcome corpus.Outcome, documents []*ingestedDocument) error {
	switch {
	case outcome.Skipped != "":
		in.done.Skipped.Add("file", outcome.Skipped, outcome.Name)
	case outcome.Err != nil && in.job.SkipBad:
		in.done.Bad = append(in.done.Bad, outcome.Err)
	case outcome.Err != nil && len(in.listing.Files) > 1:
		return fmt.Errorf("%w\nNothing is stored; --skip-bad goes on past such files", outcome.Err)
	case outcome.Err != nil:
		return outcome.Err
	default:
		return in.accept(outcome, documents)
	}
	for _, d := range documents {
		in.discard(d)
	}
	return nil
}

func (in *ingestion) discard(d *ingestedDocument) {
	if d.sentences > 0 {
		in.void = append(in.void, d.id)
	}
}

func (in *ingestion) accept(outcome corpus.Outcome, documents []*ingestedDocument) error {
	const advice = "add --replace to store the new text (earlier runs keep the old)"
	present := map[string]bool{}
	for _, d := range documents {
		old, known := in.stored[d.Source]
		switch present[d.Source] = true; {
		case in.unchanged(d.Document):
			old.Record.Name, old.Content = d.Record.Name, d.Content
			in.done.Unchanged++
			in.discard(d)
		case known && !in.job.Replace && old.Hash == d.Hash:
			return fmt.Errorf("%s was ingested with another --strip; %s", d.Name, advice)
		case known && !in.job.Replace:
			return fmt.Errorf("%s has changed since it was ingested; %s", d.Name, advice)
		default:
			in.admit(d, old)
		}
	}
	for _, old := range in.byFile[outcome.Path] {
		if present[old.Source] {
			continue
		}
		if !in.job.Replace {
			return fmt.Errorf("%s has changed since it was ingested, and no longer holds %s; %s", outcome.Name, old.Label(), advice)
		}
		old.retired = true
		in.done.Removed++
	}
	return nil
}

// admit adds a document to the corpus, in the place of an old one unless that is nil.
func (in *ingestion) admit(d, old *ingestedDocument) {
	if old != nil {
		old.retired, d.Root, d.Pattern, d.Table = true, old.Root, old.Pattern, old.Table
	}
	switch {
	case d.sentences == 0:
		in.done.Skipped.Add(map[bool]string{true: "file", false: "document"}[d.Mark == ""], "no words", d.Name)
		return
	case old != nil:
		in.done.Replaced++
	default:
		in.done.Added++
		d.Root = in.pathFor(d.Root)
		if in.copies[[2]string{d.Label(), d.Hash}] {
			in.done.Copies = append(in.done.Copies, d.Name)
		}
	}
	in.documents = append(in.documents, d)
}

// pathFor returns the corpus's PATH for a new file: one that was ingested before and holds it, or else its own.
func (in *ingestion) pathFor(root string) string {
	if !slices.Contains(in.paths, root) {
		if at := slices.IndexFunc(in.paths, func(path string) bool { return corpus.Within(root, path) }); at >= 0 {
			return in.paths[at]
		}
		in.paths = append(in.paths, root)
	}
	return root
}

func (in *ingestion) retire(ctx context.Context) error {
	ids := in.void
	in.documents = slices.DeleteFunc(in.documents, func(d *ingestedDocument) bool {
		if d.retired {
			ids = append(ids, d.id)
		}
		return d.retired
	})
	return in.db.retire(ctx, ids)
}

func (in *ingestion) requireDocuments(context.Context) error {
	if len(in.listing.Roots) == 0 || in.done.Added+in.done.Unchanged > 0 || slices.ContainsFunc(in.documents, func(d *ingestedDocument) bool { return d.retired }) {
		return nil
	}
	reasons := in.done.Skipped.Lines()
	for _, bad := range in.done.Bad {
		reasons = append(reasons, bad.Error())
	}
	return fmt.Errorf("found no text to read in %s\n%s", strings.Join(in.listing.Roots, ", "),
		cmp.Or(strings.Join(reasons, "\n"), "Give files or folders of texts; lexshift help ingest lists the formats"))
}

// writeBenchmark keeps the targets and labels that came with the texts.
func (in *ingestion) writeBenchmark(ctx context.Context) error {
	targets, gold := in.reader.Targets, in.reader.Gold
	in.done.Targets, in.done.Labels = len(targets), len(gold.Labels)
	err := in.db.exec(ctx, "UPDATE corpora SET targets = list_sort(list_distinct(targets || ?::VARCHAR[])) WHERE corpus = ?", append([]string{}, targets...), in.done.Corpus)
	if err != nil || len(gold.Labels) == 0 {
		return err
	}
	if err := in.db.saveGold(ctx, gold); err != nil {
		return err
	}
	return in.db.exec(ctx, "UPDATE corpora SET gold = ? WHERE corpus = ?", gold.Name, in.done.Corpus)
}
