package store

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/corpus"
	"lexshift/internal/metadata"
	"lexshift/internal/parallel"
	"lexshift/internal/textfile"
	"lexshift/internal/tokenise"
)

// Ingest says what to read into which corpus.
type Ingest struct {
	Corpus   string // "" is the only corpus, or a new one
	Listing  corpus.Listing
	Encoding textfile.Encoding
	Rules    tokenise.Rules
	Table    *metadata.Table
	Replace  bool // whether a changed file may replace its document
	Threads  int
}

// Ingested says what an ingest did.
type Ingested struct {
	Corpus                     string
	Added, Replaced, Unchanged int
	Described                  int // stored documents with a new title, date or fields
	Sentences, Tokens          int64
	Skipped                    corpus.Skipped
	Copies                     []string // new documents with the name and text of an old one
}

// pieceBytes is how much text one worker tokenises at a time.
const pieceBytes = 1 << 18

// Ingest stores the documents in one transaction.
func (db *DB) Ingest(ctx context.Context, job Ingest) (Ingested, error) {
	in := &ingestion{db: db, job: job, done: Ingested{Skipped: job.Listing.Skipped}}
	err := db.transaction(ctx, func() error {
		return inOrder(
			in.refuseOwnFile,
			func() error { return in.recall(ctx) },
			func() error { return db.appendTo("sentences", func(w *rowWriter) error { return in.read(ctx, w) }) },
			in.requireDocuments,
			func() error { return in.retire(ctx) },
			in.describe,
			func() error { return in.writeDocuments(ctx) },
		)
	})
	return in.done, err
}

type ingestion struct {
	db   *DB
	job  Ingest
	done Ingested

	documents []*ingestedDocument          // of the corpus, the new ones last
	stored    map[string]*ingestedDocument // by source, as they were before
	copies    map[[2]string]bool           // file name and hash of each stored document
	paths     []string                     // of the corpus, the new ones last
	oldPaths  int
	lastID    int64
}

// ingestedDocument is a row of documents.
type ingestedDocument struct {
	metadata.Document
	id, tokens  int64
	path, hash  string
	storedFacts string // "" for a new row
	retired     bool

	// Only while it is read:
	name      string
	sentences int32
}

// refuseOwnFile keeps the database from being opened as a text, which would drop its lock.
func (in *ingestion) refuseOwnFile() error {
	own, err := os.Stat(in.db.file.Path)
	if err != nil {
		return err
	}
	for _, file := range in.job.Listing.Files {
		if info, err := os.Stat(file.Path); err == nil && os.SameFile(own, info) {
			return fmt.Errorf("%s is the database itself; keep it out of the PATHs", file.Name)
		}
	}
	return nil
}

// recall loads what the corpus already holds.
func (in *ingestion) recall(ctx context.Context) (err error) {
	if len(in.job.Listing.Roots) == 0 {
		in.done.Corpus, err = in.db.FindCorpus(ctx, in.job.Corpus)
	} else {
		in.done.Corpus, err = in.db.ensureCorpus(ctx, in.job.Corpus, in.job.Rules)
	}
	if err != nil {
		return err
	}
	if in.paths, err = in.db.Strings(ctx, "SELECT path FROM corpus_paths WHERE corpus = ? ORDER BY position", in.done.Corpus); err != nil {
		return err
	}
	in.oldPaths = len(in.paths)
	if err := in.db.row(ctx, "SELECT coalesce(max(doc_id), 0) FROM (SELECT doc_id FROM documents UNION ALL SELECT doc_id FROM period_documents)").Scan(&in.lastID); err != nil {
		return err
	}
	in.stored, in.copies = map[string]*ingestedDocument{}, map[[2]string]bool{}
	var row ingestedDocument
	return in.db.each(ctx, "SELECT source, doc_id, tokens, path, text_hash, facts::VARCHAR FROM documents WHERE corpus = ? ORDER BY doc_id", []any{in.done.Corpus},
		[]any{&row.Source, &row.id, &row.tokens, &row.path, &row.hash, &row.storedFacts}, func() error {
			d := row
			in.documents, in.stored[d.Source], in.copies[[2]string{filepath.Base(d.Source), d.hash}] = append(in.documents, &d), &d, true
			return json.Unmarshal([]byte(d.storedFacts), &d.Record)
		})
}

// piece is part of a document on its way from the reader, through a tokeniser, to the table.
type piece struct {
	document  *ingestedDocument
	text      string
	sentences []tokenise.Sentence
	last      bool
	fileBytes int64 // read since the piece before
	err       error
}

func (in *ingestion) pieces() iter.Seq[piece] {
	return func(yield func(piece) bool) {
		for _, file := range in.job.Listing.Files {
			read, err := corpus.Read(file, in.job.Encoding)
			document := &ingestedDocument{Document: read.Document, path: file.Root, hash: read.Hash(), name: read.Name}
			stored, known := in.stored[read.Source]
			switch {
			case err != nil || known && stored.hash == document.hash:
			case known && !in.job.Replace:
				err = fmt.Errorf("%s has changed since it was ingested; add --replace to store the new text (earlier runs keep the old)", read.Name)
			default:
				for text := range in.job.Rules.Pieces(read.Text, pieceBytes) {
					if !yield(piece{document: document, text: text}) {
						return
					}
				}
			}
			if !yield(piece{document: document, last: true, fileBytes: file.Size, err: err}) {
				return
			}
		}
	}
}

func (in *ingestion) read(ctx context.Context, w *rowWriter) error {
	var total int64
	for _, file := range in.job.Listing.Files {
		total += file.Size
	}
	stage := in.db.file.Report.Start("Reading", total)
	defer stage.End()
	for p := range parallel.Map(in.pieces(), in.job.Threads, func(p piece) piece {
		p.sentences = tokenise.New(in.job.Rules).Sentences(p.text)
		return p
	}) {
		if p.err != nil || w.err != nil || ctx.Err() != nil {
			return cmp.Or(p.err, ctx.Err())
		}
		for _, sentence := range p.sentences {
			p.document.sentences++
			p.document.tokens += int64(sentence.Count)
			w.add(in.lastID+1, p.document.sentences, sentence.Text, sentence.Tokens)
		}
		if p.last {
			in.finish(p.document)
		}
		stage.Advance(p.fileBytes)
	}
	return nil
}

// finish accounts for a document whose sentences are written.
func (in *ingestion) finish(d *ingestedDocument) {
	old, known := in.stored[d.Source]
	if known && old.hash == d.hash {
		in.done.Unchanged++
		return
	}
	if known {
		old.retired, d.path, d.Pattern, d.Table = true, old.path, old.Pattern, old.Table
	}
	switch {
	case d.tokens == 0:
		in.done.Skipped.Add("no words", d.name)
		return
	case known:
		in.done.Replaced++
	default:
		in.done.Added++
		d.path = in.pathFor(d.path)
		if in.copies[[2]string{filepath.Base(d.Source), d.hash}] {
			in.done.Copies = append(in.done.Copies, d.name)
		}
	}
	in.lastID++
	d.id, in.documents = in.lastID, append(in.documents, d)
	in.done.Sentences += int64(d.sentences)
	in.done.Tokens += d.tokens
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
	var ids []int64
	in.documents = slices.DeleteFunc(in.documents, func(d *ingestedDocument) bool {
		if d.retired {
			ids = append(ids, d.id)
		}
		return d.retired
	})
	return in.db.retire(ctx, ids)
}

func (in *ingestion) requireDocuments() error {
	if len(in.job.Listing.Roots) == 0 || in.done.Added+in.done.Unchanged > 0 || slices.ContainsFunc(in.documents, func(d *ingestedDocument) bool { return d.retired }) {
		return nil
	}
	return fmt.Errorf("found no text to read in %s; give a folder of .txt files.%s",
		strings.Join(in.job.Listing.Roots, ", "), strings.Join(append([]string{""}, in.done.Skipped.Lines()...), " "))
}
