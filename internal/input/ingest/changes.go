package ingest

import (
	"errors"
	"fmt"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/input/corpus"
	"lexshift/internal/say"
)

// changes compares the documents that are read with those of the corpus, and decides which are added, replaced and removed.
type changes struct {
	job    Job
	roots  []string // the PATHs of this ingest
	result *Result  // where it counts them
	spill  *spillFile
	room   int // for how many more records there is room in memory

	stored  []*entry         // the documents from before this ingest, in order of id
	byPlace map[place]*entry // the same
	read    []*entry         // the documents of the files that were read whole, in order of id
	// readWhole says of each file and archive that was met whether it was read whole, and not skipped or bad.
	readWhole map[string]bool
	layers    layers

	// Few documents have any of these: the texts that a stored one had before, the place that it was borrowed from,
	// and the stored documents from which a read one inherits.
	earlierTexts map[*entry][]uint64
	originals    map[*entry]original
	donors       map[*entry][]int64
	// returned and disowned are the borrowed documents that go back to their originals, and those whose originals no longer have them.
	returned, disowned []int64

	paths     []Path // of the corpus, the new ones last
	lastID    int64
	begun     map[corpus.Format]uint
	openings  map[*entry]string // the first tokens of the documents that the summary may show
	discarded []int64           // documents whose sentences were written but are not wanted
}

// newChanges reads what a corpus holds.
func (in ingestion) newChanges(spill *spillFile, result *Result) (*changes, error) {
	c := &changes{
		job: in.job, roots: in.listing.Roots, layers: newLayers(in.listing), result: result, spill: spill, room: documentsAtOnce,
		byPlace: map[place]*entry{}, readWhole: map[string]bool{}, begun: map[corpus.Format]uint{}, openings: map[*entry]string{},
		earlierTexts: map[*entry][]uint64{}, originals: map[*entry]original{}, donors: map[*entry][]int64{},
	}
	files := map[file]*file{}
	shared := func(own file) *file {
		if files[own] == nil {
			files[own] = &file{path: own.path, name: Relative(own.path, own.root), root: own.root, strip: own.strip}
		}
		return files[own]
	}
	contents, err := in.store.Contents(result.Corpus, func(d StoredDocument) {
		own := shared(file{path: strings.TrimSuffix(d.Source, d.Mark), root: d.Root, strip: stripKey(d.Strip)})
		e := &entry{id: d.ID, tokens: d.Tokens, file: own, mark: d.Mark, text: textDigest(d.Hash, own.path), date: dateDigest(d.Date), isUse: d.IsUse}
		c.stored = append(c.stored, e)
		c.byPlace[e.place()] = e
		for _, hash := range d.EarlierHashes {
			c.earlierTexts[e] = append(c.earlierTexts[e], textDigest(hash, own.path))
		}
		if o := d.Original; o != nil {
			c.originals[e] = original{shared(file{path: o.File, root: o.Root, strip: own.strip}), o.Mark}
		}
	})
	c.paths, c.lastID = contents.Paths, contents.LastID
	return c, err
}

// begin gives a document that is being read the next free id. before is the one before it in its file, or nil.
func (c *changes) begin(d *corpus.Document, before *entry) *entry {
	c.lastID++
	e := &entry{id: c.lastID, mark: d.Mark, record: d, fate: added}
	if before != nil {
		e.file = before.file
	} else {
		e.file = &file{path: d.File(), name: strings.TrimSuffix(d.Name, d.Mark), root: d.Root, strip: stripKey(d.Strip)}
	}
	// Examples lie ever further apart, so that a few cover any number of documents.
	c.begun[d.Format]++
	if bits.OnesCount(c.begun[d.Format]) == 1 {
		c.openings[e] = ""
	}
	return e
}

// settle takes a document whose record is final, and spills that if memory is full.
func (c *changes) settle(e *entry) {
	e.takeDigests()
	c.room--
	if _, isExample := c.openings[e]; c.room < 0 && !isExample {
		c.spill.put(e)
	}
}

// takeDigests copies from a read document's record what comparing it needs.
func (e *entry) takeDigests() {
	e.text, e.date = textDigest(e.record.Hash, e.file.path), dateDigest(e.record.Content.Date)
	e.isUse = e.record.Target != nil
}

// needless reports whether a piece's text cannot come to be stored: it is of a known document, which may not be replaced
// or is seen to be unchanged. It reads only what was stored before, so it may run beside the other methods.
func (c *changes) needless(piece corpus.Piece) bool {
	d := piece.Document
	if d == nil {
		return false
	}
	old := c.byPlace[place{d.File(), d.Mark}]
	if old == nil || !c.job.Replace {
		return old != nil
	}
	return piece.First && piece.Last && old.text == textDigest(d.Hash, old.file.path) && old.file.strip == stripKey(d.Strip)
}

// discard has the sentences of documents removed again.
func (c *changes) discard(documents ...*entry) {
	for _, e := range documents {
		if e.sentences > 0 {
			c.discarded = append(c.discarded, e.id)
		}
	}
}

// acceptFile takes the documents of a file that was read whole.
// Unless documents may be replaced, it fails if one differs from what was stored in its place.
func (c *changes) acceptFile(path string, documents []*entry) error {
	c.readWhole[path] = true
	for _, e := range documents {
		if !e.spilled {
			e.takeDigests()
		}
		old := c.byPlace[e.place()]
		switch {
		case old == nil:
		case e.sameText(old):
			e.continues(old, unchanged)
		case !c.job.Replace:
			return changedError(e, old)
		default:
			old.fate = vacated
		}
		if e.fate == added && e.sentences == 0 {
			e.fate = dropped
			c.result.Skipped.Add(nounOf(e), "no words", e.name())
		}
	}
	c.read = append(c.read, documents...)
	return nil
}

func nounOf(e *entry) string {
	if e.mark == "" {
		return "file"
	}
	return "document"
}

// changedError refuses a read document that differs from the stored one in its place.
func changedError(e, old *entry) error {
	const advice = "add --replace to store the new text (earlier runs keep the old)"
	if e.text == old.text {
		return fmt.Errorf("%s was ingested with another --strip; %s", e.name(), advice)
	}
	return fmt.Errorf("%s has changed since it was ingested, or is now read in another way; %s", e.name(), advice)
}

// reconcile gives every document its fate, once all files are read.
func (c *changes) reconcile() error {
	gone := goneFiles{readWhole: c.readWhole, known: map[*file]bool{}}
	for _, old := range c.stored {
		if old.fate == kept && c.inScope(old) && (c.job.Mirror || c.readWhole[old.file.path] || gone.has(old.file)) {
			old.fate = vacated
		}
	}
	c.dropLayers()
	c.findRenamed()
	c.findTwins(gone)
	if err := c.reclaimEdited(); err != nil {
		return err
	}
	if err := c.followNames(gone); err != nil {
		return err
	}
	if err := c.followMovedPaths(gone); err != nil {
		return err
	}
	c.giveBack(gone)
	c.replaceInPlace()
	c.dropOldCopies()
	if err := c.removeMissing(); err != nil {
		return err
	}
	c.markBorrowed(gone)
	c.count()
	c.byPlace, c.earlierTexts, c.originals = nil, nil, nil // which may be large, and have served their purpose
	return nil
}

// replaceInPlace retires each vacated document in whose place another was read.
func (c *changes) replaceInPlace() {
	for _, e := range c.read {
		old := c.byPlace[e.place()]
		if old == nil || old.fate != vacated {
			continue
		}
		old.fate = retired
		if e.fate == added {
			e.stored, e.fate = old, replacing
		} else {
			c.result.Removed = append(c.result.Removed, old.name())
		}
	}
}

// isPath reports whether the corpus has a PATH.
func (c *changes) isPath(path string) bool {
	return slices.ContainsFunc(c.paths, func(p Path) bool { return p.Path == path })
}

// inScope reports whether a document lies under one of the PATHs of this ingest.
func (c *changes) inScope(e *entry) bool { return withinAny(e.file.path, c.roots) }

func withinAny(path string, roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return corpus.Within(path, root) })
}

// removeMissing retires the stored documents that the PATHs no longer hold. Since the corpus may have their only copy,
// it fails unless the job says whether they go or stay.
func (c *changes) removeMissing() error {
	var missing []string
	for _, old := range c.stored {
		if old.fate != vacated {
			continue
		}
		if c.job.KeepMissing {
			old.fate = kept
		} else {
			old.fate = retired
			missing = append(missing, old.name())
		}
	}
	if missing != nil && !c.job.Replace {
		return fmt.Errorf("the files no longer hold %s of the corpus: %s\nAdd --replace to remove them (earlier runs keep theirs), or --keep-missing to keep them",
			say.Count(len(missing), "document"), say.Some(missing))
	}
	c.result.Removed = append(c.result.Removed, missing...)
	return nil
}

// count adds the read documents to the result, gives each its PATH, and discards the sentences that are not wanted.
func (c *changes) count() {
	rooted := map[*file]bool{}
	for _, e := range c.read {
		switch e.fate {
		case added:
			c.result.Added++
		case replacing:
			c.result.Replaced++
		case moved:
			c.result.Moved++
		case unchanged:
			c.result.Unchanged++
		}
		if e.fate == added || e.fate == replacing {
			c.result.Sentences += int64(e.sentences)
		} else {
			c.discard(e)
		}
		if e.fate != dropped && !rooted[e.file] {
			e.file.root, rooted[e.file] = c.pathFor(e), true
		}
	}
}

// pathFor returns the corpus's PATH for a read document: the one that it had, if that holds it still; else an earlier PATH
// that holds the one that it came with; or else that one, which it adds.
func (c *changes) pathFor(e *entry) string {
	if e.stored != nil && corpus.Within(e.file.path, e.stored.file.root) {
		return e.stored.file.root
	}
	root := e.file.root
	if c.isPath(root) {
		return root
	}
	if at := slices.IndexFunc(c.paths, func(p Path) bool { return corpus.Within(root, p.Path) }); at >= 0 {
		return c.paths[at].Path
	}
	c.paths = append(c.paths, Path{Path: root})
	return root
}

// outcome returns the documents that the corpus is to have, the read ones last, and the ids of those that it loses.
func (c *changes) outcome() (documents []*entry, lost []int64) {
	for _, old := range c.stored {
		switch old.fate {
		case kept:
			documents = append(documents, old)
		case retired:
			lost = append(lost, old.id)
		}
	}
	for _, e := range c.read {
		if e.fate != dropped {
			documents = append(documents, e)
		}
	}
	return documents, lost
}

// goneFiles finds out which files of stored documents no longer exist.
type goneFiles struct {
	readWhole map[string]bool // as in changes
	known     map[*file]bool
}

// has reports whether a file is gone. One inside an archive is gone if the archive is, or was read whole without it.
// A table of the database, and a file that cannot be reached for another reason, count as being there.
func (g goneFiles) has(f *file) bool {
	gone, known := g.known[f]
	if !known {
		gone = g.lookFor(f.path)
		g.known[f] = gone
	}
	return gone
}

func (g goneFiles) lookFor(path string) bool {
	if _, met := g.readWhole[path]; met || !filepath.IsAbs(path) {
		return false
	}
	for around := path; around != filepath.Dir(around); around = filepath.Dir(around) {
		if whole, met := g.readWhole[around]; met {
			return whole
		}
		info, err := os.Stat(around)
		if err == nil {
			return around != path && info.IsDir()
		}
		if errors.Is(err, os.ErrPermission) {
			return false
		}
	}
	return true
}
