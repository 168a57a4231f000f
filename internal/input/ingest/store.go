package ingest

import (
	"lexshift/internal/input/corpus"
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
	// Contents returns what a corpus holds, apart from its sentences.
	Contents(corpus string) (Contents, error)
	// Rules returns the rules by which a corpus turns text into tokens.
	Rules(corpus string) (tokenise.Rules, error)
	// SetStrip replaces the patterns that are removed from a corpus's new texts.
	SetStrip(corpus string, patterns []string) error
	// Respell gives a corpus its next spelling map, and each of its sentences the tokens that respell makes of its unmapped
	// ones. It returns how many sentences changed. Runs keep the tokens that they were trained on.
	Respell(corpus string, spelling tokenise.Spelling, respell func(unmapped string) tokenise.Sentence) (changed int64, err error)

	// WriteSentences lets write add sentences. Meanwhile only the methods of corpus.Tables may be called.
	WriteSentences(write func(SentenceWriter) error) error
	// MendSentences passes mend each sentence that the last WriteSentences set aside, and stores the result where keep is true.
	MendSentences(mend func(document int64, text string) (mended tokenise.Sentence, keep bool)) error
	// CountWords returns how often the words occur in the documents' stored sentences, before the spelling map.
	CountWords(documents []int64, words []string) (map[string]int64, error)

	// Retire removes documents and their sentences from their corpus. Runs keep those that they were trained on.
	Retire(documents []int64) error
	// AddPaths appends PATHs to those of a corpus, which has a number of earlier ones.
	AddPaths(corpus string, earlier int, paths []string) error
	// SaveDocuments stores documents, in the place of any with the same ids.
	SaveDocuments(corpus string, documents []*Document) error
	// SaveBenchmark adds to a corpus's targets, gives it the gold list if that has labels, and reports whether either changed.
	SaveBenchmark(corpus string, targets []string, gold wordlist.Gold) (changed bool, err error)
	// Record appends a command to the history of a corpus.
	Record(corpus string, command invocation.Command) error
}

// SentenceWriter takes sentences, whose positions in a document start at 1.
type SentenceWriter interface {
	// Add stores a sentence, or sets it aside for MendSentences if it is Broken.
	Add(document int64, position int32, sentence tokenise.Sentence)
	// Err returns the first failure of Add, after which Add does nothing.
	Err() error
}

// Contents is what a corpus holds.
type Contents struct {
	Paths     []string    // in the order in which they came
	Documents []*Document // in order of id
	LastID    int64       // the highest id that any corpus or run of the store uses
}

// Document is a document as it is stored.
type Document struct {
	*corpus.Document
	ID, Tokens int64
	// StoredFacts is the JSON of its Record as the store has it, and "" for a new document.
	StoredFacts string

	sentences int32 // that this ingest wrote
	retired   bool
	shelved   bool // whether its record is on the shelf, and Document only a stand-in
	// isExample says that the summary may show it, with its first tokens in opening.
	isExample bool
	opening   string
}

// StoreError is a failure of corpus.Tables that is no fault of the file being read, such as a full disk.
// It ends an ingest even under SkipBad.
type StoreError struct{ Err error }

func (e StoreError) Error() string { return e.Err.Error() }
func (e StoreError) Unwrap() error { return e.Err }
