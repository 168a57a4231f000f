package ingest

import (
	"lexshift/internal/input/corpus"
	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/input/wordlist"
	"lexshift/internal/invocation"
)

// Store is where corpora are kept. All calls of one Run belong to one transaction, and see what the earlier ones wrote.
type Store interface {
	corpus.Tables
	// Path returns the file that holds the store, which must not be read as a text.
	Path() string

	// FindCorpus returns the corpus of a name, or for "" the only one. If it fails because there is none, absent is true.
	FindCorpus(name string) (found string, absent bool, err error)
	// CreateCorpus adds a corpus without documents.
	CreateCorpus(name string, rules tokenise.Rules) error
	// Contents calls visit for each document of a corpus, in order of id, and returns what else the corpus holds.
	Contents(corpus string, visit func(StoredDocument)) (Contents, error)
	// Documents returns some stored documents with their records, by id.
	Documents(ids []int64) (map[int64]*Document, error)
	// Rules returns the rules by which a corpus turns text into tokens.
	Rules(corpus string) (tokenise.Rules, error)
	// SetStrip replaces the patterns that are removed from a corpus's new texts.
	SetStrip(corpus string, patterns []string) error
	// SpellingFiles returns the files that a corpus's spelling map was made of, and SetSpellingFiles replaces them.
	SpellingFiles(corpus string) ([]SpellingFile, error)
	SetSpellingFiles(corpus string, files []SpellingFile) error
	// Respell gives a corpus its next spelling map, and each of its sentences the tokens that respell makes of its unmapped
	// ones. It returns how many sentences changed. Runs keep the tokens that they were trained on.
	Respell(corpus string, spelling tokenise.Spelling, respell func(unmapped string) tokenise.Sentence) (changed int64, err error)

	// WriteSentences lets write add sentences. Meanwhile only the methods of corpus.Tables may be called.
	WriteSentences(write func(SentenceWriter) error) error
	// MendSentences passes mend each sentence that the last WriteSentences set aside, and stores the result where keep is true.
	MendSentences(mend func(document int64, position int32, sentence tokenise.Sentence) (mended tokenise.Sentence, keep bool)) error
	// CountWords passes count each token of the documents, before the spelling map, with its uses. Of the sentences that
	// were set aside, only those that are InDoubt take part. Where case is kept, a stored sentence that opens with a capital
	// has its first token marked as Guessed.
	CountWords(documents []int64, keepsCase bool, count func(token string, uses int64)) error

	// Retire removes documents and their sentences from their corpus. Runs keep those that they were trained on.
	Retire(documents []int64) error
	// SetPaths replaces the PATHs of a corpus.
	SetPaths(corpus string, paths []Path) error
	// ForgetWarnings removes the warnings of some kinds that are about some documents, or about files under some PATHs.
	ForgetWarnings(corpus string, documents []int64, paths, kinds []string) error
	// SaveWarnings adds to the warnings of a corpus.
	SaveWarnings(corpus string, warnings []Warning) error
	// SaveDocuments stores documents, in the place of any with the same ids.
	SaveDocuments(corpus string, documents []*Document) error
	// SaveBenchmark adds to a corpus's targets, gives it the gold list if that has labels, and reports whether either changed.
	SaveBenchmark(corpus string, targets []string, gold wordlist.Gold) (changed bool, err error)
	// Record appends a command to the history of a corpus.
	Record(corpus string, command invocation.Command) error
}

// SentenceWriter takes sentences, whose positions in a document start at 1.
type SentenceWriter interface {
	// Add stores a sentence, or sets it aside for MendSentences if it is not final.
	Add(document int64, position int32, sentence tokenise.Sentence)
	// MarkForeign stores that some characters of a sentence, from a start up to an end, are in another language.
	MarkForeign(document int64, position int32, characters [2]int)
	// Err returns the first failure of Add, after which Add does nothing.
	Err() error
}

// Contents is what a corpus holds beside its documents.
type Contents struct {
	Paths  []Path // in the order in which they came
	LastID int64  // the highest id of a document that anything in the store refers to
}

// Path is a PATH of a corpus.
type Path struct {
	Path    string
	Earlier []string // where it lay before it was moved
}

// StoredDocument is what it takes to compare a stored document with a read one.
type StoredDocument struct {
	ID, Tokens               int64
	Source, Mark, Root, Hash string
	Strip                    []string
	Date                     date.Date // that its file's content gave it
	IsUse                    bool      // whether it is a passage with a marked word
	// EarlierHashes and Original are as in metadata.Record.
	EarlierHashes []string
	Original      *metadata.Original
}

// Document is a document as it is stored.
type Document struct {
	*corpus.Document
	ID, Tokens int64
	// StoredFacts is the JSON of its Record as the store has it, and "" for a new document.
	StoredFacts string
	Moved       bool // whether the store has it under another source
	redated     bool // whether its file was renamed to another year
}

// StoreError is a failure of corpus.Tables that is no fault of the file being read, such as a full disk.
// It ends an ingest even under SkipBad.
type StoreError struct{ Err error }

func (e StoreError) Error() string { return e.Err.Error() }
func (e StoreError) Unwrap() error { return e.Err }
