package store

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/corpus"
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
	Replace  bool // whether a changed file may replace its document
	Threads  int
}

// Ingested says what an ingest did.
type Ingested struct {
	Corpus                     string
	Added, Replaced, Unchanged int
	Sentences, Tokens          int64
	Skipped                    corpus.Skipped
	// These name stored documents that deserve a look.
	Undated, AmbiguousNames, Copies []string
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
			func() error { return db.retire(ctx, in.retired) },
			in.writeDocuments,
			in.requireDocuments,
		)
	})
	return in.done, err
}

type ingestion struct {
	db   *DB
	job  Ingest
	done Ingested

	stored   map[string]storedDocument // by source
	copies   map[[2]string]bool        // file name and hash of each stored document
	paths    []string                  // of the corpus, the new ones last
	oldPaths int
	lastID   int64
	added    []newDocument
	retired  []int64
}

type storedDocument struct {
	id         int64
	hash, path string
}

type newDocument struct {
	corpus.Document
	id, tokens int64
	sentences  int32
	hash       string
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
	if in.done.Corpus, err = in.db.ensureCorpus(ctx, in.job.Corpus, in.job.Rules); err != nil {
		return err
	}
	if in.paths, err = in.db.corpusPaths(ctx, in.done.Corpus); err != nil {
		return err
	}
	in.oldPaths = len(in.paths)
	if err := in.db.row(ctx, "SELECT coalesce(max(doc_id), 0) FROM (SELECT doc_id FROM documents UNION ALL SELECT doc_id FROM period_documents)").Scan(&in.lastID); err != nil {
		return err
	}
	in.stored, in.copies = map[string]storedDocument{}, map[[2]string]bool{}
	var source string
	var document storedDocument
	return in.db.each(ctx, "SELECT source, doc_id, text_hash, path FROM documents WHERE corpus = ?", []any{in.done.Corpus},
		[]any{&source, &document.id, &document.hash, &document.path}, func() error {
			in.stored[source], in.copies[[2]string{filepath.Base(source), document.hash}] = document, true
			return nil
		})
}

func (db *DB) corpusPaths(ctx context.Context, corpus string) ([]string, error) {
	return db.Strings(ctx, "SELECT path FROM corpus_paths WHERE corpus = ? ORDER BY position", corpus)
}

// piece is part of a document on its way from the reader, through a tokeniser, to the table.
type piece struct {
	document  *newDocument // nil if it is stored already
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
			document := &newDocument{Document: read, hash: read.Hash()}
			stored, known := in.stored[read.Source]
			end := piece{document: document, last: true, fileBytes: file.Size, err: err}
			switch {
			case err != nil:
			case known && stored.hash == document.hash:
				end.document = nil
			case known && !in.job.Replace:
				end.err = fmt.Errorf("%s has changed since it was ingested; add --replace to store the new text (earlier runs keep the old)", read.Name)
			default:
				document.Text = ""
				for text := range in.job.Rules.Pieces(read.Text, pieceBytes) {
					if !yield(piece{document: document, text: text}) {
						return
					}
				}
			}
			if !yield(end) {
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
func (in *ingestion) finish(document *newDocument) {
	if document == nil {
		in.done.Unchanged++
		return
	}
	old, replaces := in.stored[document.Source]
	if replaces {
		in.retired, document.Root = append(in.retired, old.id), old.path
	}
	switch {
	case document.tokens == 0:
		in.done.Skipped.Add("no words", document.Name)
		return
	case replaces:
		in.done.Replaced++
	default:
		in.done.Added++
		document.Root = in.pathFor(document.Root)
		if in.copies[[2]string{filepath.Base(document.Source), document.hash}] {
			in.done.Copies = append(in.done.Copies, document.Name)
		}
	}
	if document.AmbiguousName {
		in.done.AmbiguousNames = append(in.done.AmbiguousNames, document.Name)
	} else if !document.Date.Known {
		in.done.Undated = append(in.done.Undated, document.Name)
	}
	in.lastID++
	document.id = in.lastID
	in.added = append(in.added, *document)
	in.done.Sentences += int64(document.sentences)
	in.done.Tokens += document.tokens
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

func (in *ingestion) writeDocuments() error {
	return inOrder(
		func() error {
			return appendAll(in.db, "corpus_paths", in.paths[in.oldPaths:], func(w *rowWriter, i int, path string) {
				w.add(in.done.Corpus, int32(in.oldPaths+i+1), path)
			})
		},
		func() error {
			return appendAll(in.db, "documents", in.added, func(w *rowWriter, _ int, d newDocument) {
				year, day := dateColumns(d.Date)
				w.add(d.id, in.done.Corpus, d.Source, d.Title, year, day, d.tokens, metaColumn(d.Meta), d.Root, d.hash, map[string]string{})
			})
		},
	)
}

func (in *ingestion) requireDocuments() error {
	if len(in.added)+in.done.Unchanged+len(in.retired) > 0 {
		return nil
	}
	return fmt.Errorf("found no text to read in %s; give a folder of .txt files.%s",
		strings.Join(in.job.Listing.Roots, ", "), strings.Join(append([]string{""}, in.done.Skipped.Lines()...), " "))
}
