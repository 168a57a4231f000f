// Package ingest brings a corpus up to date with its files: it decides which documents are new, changed or gone,
// tokenises them, and works out their dates and fields. It knows no database, and writes through a Store.
package ingest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/disk"
	"lexshift/internal/input/corpus"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/invocation"
	"lexshift/internal/progress"
)

// Job says what to read, and how. Request.Job makes one.
type Job struct {
	corpus.Options
	Corpus   string           // "" is the only corpus, or a new one
	Listings []corpus.Listing // one for each corpus
	Rules    tokenise.Rules   // what is left out here, an existing corpus supplies
	// Spelling has the files to add to the corpus's spelling map, in order.
	Spelling []SpellingFile
	Pattern  metadata.Pattern
	Table    *metadata.Table
	// Replace, KeepMissing and Mirror are as in Request.
	Replace, KeepMissing, Mirror bool

	SkipBad bool // whether to go on past a file that cannot be read
	Threads int
	Command invocation.Command // recorded with each corpus that changes
}

// Run does a job and returns a result for each of its listings. If it fails, the caller must undo what it wrote.
func Run(ctx context.Context, store Store, job Job, report progress.Reporter) ([]Result, error) {
	job.Dates = cmp.Or(job.Dates, &metadata.DateOptions{})
	var results []Result
	for _, listing := range job.Listings {
		result, err := ingestion{store, job, listing, report}.run(ctx)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, job.Check(report)
}

// ingestion is what every step of the work on one corpus is given. No step changes it.
type ingestion struct {
	store   Store
	job     Job
	listing corpus.Listing
	report  progress.Reporter
}

func (in ingestion) run(ctx context.Context) (result Result, err error) {
	if in.listing.Files, err = withoutFile(in.listing.Files, in.store.Path()); err != nil {
		return Result{}, err
	}
	result = Result{Roots: in.listing.Roots, Skipped: in.listing.Skipped}
	name, rules, err := in.openCorpus()
	if err != nil {
		return Result{}, err
	}
	result.Corpus = name
	rules, newRules, err := in.updateRules(rules, &result)
	if err != nil {
		return Result{}, err
	}
	newTexts, err := in.updateDocuments(ctx, rules, &result)
	if err != nil {
		return Result{}, err
	}
	command := in.job.Command
	if in.job.Mirror && result.LosesTexts() { // so that an ingest repeats what run did
		command = command.With("replace", "true")
	}
	if newRules || newTexts {
		err = in.store.Record(name, command)
	}
	return result, err
}

// updateDocuments reads the files, and brings the corpus's documents and what came with them up to date. It reports whether any changed.
func (in ingestion) updateDocuments(ctx context.Context, rules tokenise.Rules, result *Result) (changed bool, err error) {
	spill := &spillFile{folder: filepath.Dir(disk.Target(in.store.Path()))}
	defer spill.close()
	changes, err := in.newChanges(spill, result)
	if err != nil {
		return false, err
	}
	reader, err := in.read(ctx, rules, changes)
	if err != nil {
		return false, err
	}
	if len(in.listing.Roots) > 0 && !slices.ContainsFunc(changes.read, func(e *entry) bool { return e.fate != dropped || changes.byPlace[e.place()] != nil }) {
		return false, noText(*result)
	}
	if err := changes.reconcile(); err != nil {
		return false, err
	}
	documents, lost := changes.outcome()
	if err := mend(in.store, rules, documents, changes.openings); err != nil {
		return false, err
	}
	if err := in.store.SetPaths(result.Corpus, changes.paths); err != nil {
		return false, err
	}
	if len(in.listing.Roots) > 0 {
		documents = slices.DeleteFunc(documents, func(e *entry) bool { return !changes.inScope(e) })
	}
	records := records{in, spill, reader, changes.donors, map[*entry]*Document{}, map[*file]*metadata.Document{}}
	if err := records.describeAndSave(documents, rules, result); err != nil {
		return false, err
	}
	if err := in.saveOriginals(changes); err != nil {
		return false, err
	}
	// A replaced document goes only now, since its successor took over the dates and fields that it had been given.
	if err := in.store.Retire(slices.Concat(lost, changes.discarded)); err != nil {
		return false, err
	}
	result.Examples = examples(documents, changes.openings)
	result.takeFrom(reader)
	if err := in.saveWarnings(documents, *result); err != nil {
		return false, err
	}
	newBenchmark, err := in.store.SaveBenchmark(result.Corpus, reader.Targets, reader.Gold)
	return newBenchmark || result.Added+result.Moved+result.Described+len(result.Returned)+len(lost) > 0, err
}

// withoutFile returns the files less the database and its log, since opening it as a text would drop its lock.
// It fails if the database was named as a PATH.
func withoutFile(files []corpus.File, database string) ([]corpus.File, error) {
	own, err := os.Stat(database)
	if err != nil {
		return nil, err
	}
	var others []corpus.File
	for _, file := range files {
		info, err := os.Stat(file.Path)
		isDatabase := err == nil && os.SameFile(own, info)
		if isDatabase && file.Path == file.Root {
			return nil, fmt.Errorf("%s is the database itself; keep it out of the PATHs, and name a table in it with --table", file.Name)
		}
		if !isDatabase && !strings.HasSuffix(file.Path, filepath.Base(database)+".wal") {
			others = append(others, file)
		}
	}
	return others, nil
}

// noText returns the refusal of PATHs that gave no document, with the reason for each file.
func noText(result Result) error {
	reasons := result.Skipped.Lines()
	for _, bad := range result.Bad {
		reasons = append(reasons, bad.Error())
	}
	return fmt.Errorf("found no text to read in %s\n%s", strings.Join(result.Roots, ", "),
		cmp.Or(strings.Join(reasons, "\n"), "Give files or folders of texts; lexshift help ingest lists the formats"))
}
