package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/input/wordlist"
	"lexshift/internal/invocation"
	"lexshift/internal/progress"
)

// Request is an ingest in the terms of lexshift ingest: a field takes what its flag takes, and its zero value is the default.
type Request struct {
	Paths  []string // files, folders and archives
	Tables []string // --table: tables or views in the database itself
	Corpus string   // --corpus

	Format     corpus.Format // --input-format
	Encoding   string        // --encoding
	TextColumn string        // --text-column
	VRTColumns []string      // --vrt-columns

	KeepElements []string // --keep-element
	SkipElements []string // --skip-element

	DateKinds    []string   // --date-kind
	DateElement  string     // --date-element
	Century      int        // --century
	DateColumn   string     // --date-column
	DateOrder    date.Order // --date-order
	DatePattern  string     // --date-pattern
	MetadataFile string     // --metadata

	Tokenized    bool              // --tokenized
	KeepCase     bool              // --keep-case
	Token        tokenise.Layer    // --token
	Language     tokenise.Language // --lang
	Strip        tokenise.Patterns // --strip
	SpellingFile string            // --spelling
	// SpellingFiles are further files of --spelling, which come after SpellingFile.
	SpellingFiles []string

	Replace     bool // --replace: store the new text of changed files, and remove the documents that the paths no longer hold
	KeepMissing bool // --keep-missing: keep those documents
	SkipBad     bool // --skip-bad
	// Mirror makes the corpus's documents under the paths exactly the texts that are there now, as lexshift run does.
	// It is Replace, and also brings there a text that the corpus knows from a file elsewhere, and removes that of a file which is now left out.
	Mirror bool

	// NotTexts are files to pass over in the folders of Paths.
	NotTexts []string
	// Threads is how many goroutines tokenise; 0 is one for each core.
	Threads int
	// Command is recorded with each corpus that changes. If it has no paths, it gets Paths.
	Command invocation.Command
}

// Job checks the request, lists its paths and reads its small files, so that most mistakes show before a store is opened.
func (r Request) Job(report progress.Reporter) (Job, error) {
	job, err := r.parse()
	if err != nil {
		return Job{}, err
	}
	listing, err := corpus.List(r.Paths, r.Tables)
	if err != nil {
		return Job{}, err
	}
	if job.Listings, err = listing.Arrange(job.Format, job.Rules, r.Corpus); err != nil {
		return Job{}, err
	}
	if r.MetadataFile != "" {
		if job.Table, err = metadata.ReadTable(r.MetadataFile, job.Encoding, job.Dates, report); err != nil {
			return Job{}, err
		}
	}
	for _, name := range r.spellingFiles() {
		variants, err := wordlist.ReadSpelling(name, job.Encoding, report)
		if err != nil {
			return Job{}, err
		}
		path, err := filepath.Abs(name)
		if err != nil {
			return Job{}, err
		}
		job.Spelling = append(job.Spelling, SpellingFile{Path: path, Rules: variants})
	}
	return job, nil
}

func (r Request) spellingFiles() []string {
	return slices.DeleteFunc(append([]string{r.SpellingFile}, r.SpellingFiles...), func(name string) bool { return name == "" })
}

// parse returns the part of the job that needs no file, with each value checked and normalised as its flag would be.
func (r Request) parse() (job Job, err error) {
	job = Job{
		Options: corpus.Options{
			TextColumn: r.TextColumn,
			VRTColumns: r.VRTColumns,
			Dates:      &metadata.DateOptions{Column: r.DateColumn, Century: r.Century},
			NotTexts:   slices.Concat([]string{r.MetadataFile}, r.spellingFiles(), r.NotTexts),
		},
		Corpus:      r.Corpus,
		Rules:       tokenise.Rules{Tokenized: r.Tokenized, KeepCase: r.KeepCase, Strip: r.Strip},
		Replace:     r.Replace || r.Mirror,
		KeepMissing: r.KeepMissing,
		Mirror:      r.Mirror,
		SkipBad:     r.SkipBad,
		Threads:     cmp.Or(r.Threads, runtime.GOMAXPROCS(0)),
		Command:     r.Command,
	}
	if job.Command.Paths == nil {
		job.Command.Paths = r.Paths
	}
	type value struct {
		flag, text string
		set        func(string) error
	}
	values := []value{
		{"--input-format", string(r.Format), job.Format.Set},
		{"--date-order", string(r.DateOrder), job.Dates.Order.Set},
		{"--date-kind", strings.Join(r.DateKinds, ","), job.Dates.Kinds.Set},
		{"--date-element", r.DateElement, job.DateElement.Set},
		{"--keep-element", strings.Join(r.KeepElements, ","), job.KeptElements.Set},
		{"--skip-element", strings.Join(r.SkipElements, ","), job.SkippedElements.Set},
		{"--date-pattern", r.DatePattern, job.Pattern.Set},
		{"--token", string(r.Token), job.Rules.Token.Set},
		{"--lang", string(r.Language), job.Rules.Language.Set},
	}
	for _, pattern := range r.Strip {
		values = append(values, value{"--strip", pattern, new(tokenise.Patterns).Set})
	}
	for _, v := range values {
		if v.text == "" {
			continue
		}
		if err := v.set(v.text); err != nil {
			return Job{}, fmt.Errorf("%s %q: %w", v.flag, v.text, err)
		}
	}
	if r.Century < 0 || r.Century > 2100 || r.Century > 1 && r.Century < 100 {
		return Job{}, fmt.Errorf("--century %d: give the first of the hundred years, as in --century 1900 for 1900 to 1999", r.Century)
	}
	if r.DateKinds != nil && r.DateElement+r.DateColumn != "" {
		return Job{}, errors.New("--date-kind chooses among all dates, and --date-element and --date-column name one; give only one of them")
	}
	job.Encoding, err = textfile.ParseEncoding(cmp.Or(r.Encoding, "utf-8"))
	return job, err
}
