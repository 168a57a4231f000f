// Package corpus finds and reads the documents in users' files.
package corpus

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"lexshift/internal/input/metadata"
	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/input/unpack"
	"lexshift/internal/input/wordlist"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// Options say how to read files.
type Options struct {
	Format     Format // "" goes by the extension
	Encoding   textfile.Encoding
	TextColumn string // "" takes the usual names
	Dates      *metadata.DateOptions
	VRTColumns []string // "" are found from the first tokens
	// KeptElements and SkippedElements overrule what counts as a TEI file's running text, and DateElement what counts as its date.
	KeptElements, SkippedElements, DateElement Elements
	// NotTexts are files that the command reads for something else. In a folder they are passed over.
	NotTexts []string
	// Preview has only the start of each file and archive read.
	Preview bool
}

// Check refuses a flag on dates that no file has answered to, once all have been read. It warns of such a flag on elements.
func (o Options) Check(report progress.Reporter) error {
	if unmet := o.DateElement.Unmet(); len(unmet) > 0 && len(unmet) == len(o.DateElement) {
		return fmt.Errorf("--date-element: no TEI file has the element %s; correct it", say.Some(unmet))
	}
	if unmet := slices.Concat(o.KeptElements.Unmet(), o.SkippedElements.Unmet()); unmet != nil {
		report.Note("Warning: no TEI text has %s, which --keep-element or --skip-element names.", say.Some(unmet))
	}
	return o.Dates.Check()
}

// Tables turns what only the database can read into a file of JSON Lines, which lasts while use runs.
type Tables interface {
	Parquet(path, name string, use func(jsonLines string) error) error
	Table(name string, use func(jsonLines string) error) error
}

// Document is one text. Its Content is final once its file has ended, or a piece says that it is settled.
type Document struct {
	metadata.Document
	Name   string // for messages
	Root   string // the PATH that it came with
	Hash   string // of its text, however that was encoded or packed; set with the last piece
	Target *tokenise.Target
	Format Format // as which it was read; "" for a stored one
}

// Piece is part of a document's text, or the end of a file.
type Piece struct {
	Document    *Document
	Passages    []tokenise.Passage
	Size        int // of the passages, in bytes
	First, Last bool
	Settled     bool // with Last: whether it is one of several in its file, and the rest of that can no longer change its Content
	Ended       *Outcome
	FromDisk    int64 // bytes read since the piece before
}

// Outcome says how a file ended. Unless it was read whole, its documents are void.
type Outcome struct {
	Path, Name string
	Root       string // the PATH that it came with
	Skipped    string // why it is not a text
	MayBeText  bool   // whether a skipped file could be one that its owner wants read
	Err        error
}

// Reader streams the documents of a listing.
type Reader struct {
	Options
	Listing Listing
	Rules   tokenise.Rules
	Tables  Tables
	Report  progress.Reporter

	// What a benchmark's folder holds beside its texts; complete when Pieces ends.
	Targets []string
	Gold    wordlist.Gold
	// Unlemmatised counts the words that kept their form for want of a lemma.
	Unlemmatised int64
	// Illegible counts the words that were left out for a gap in them.
	Illegible int
	// LeftOut counts the elements with words that are no running text, by their name.
	LeftOut map[string]int
	// Regions counts the regions of scanned pages that are no running text, by their type.
	Regions map[string]int
	// Cut counts the texts of which a platform gave only the start.
	Cut int
	// Mojibake names the files with text that was once read in a wrong encoding.
	Mojibake []string
	// Moved and Doubtful name the marked uses whose span misses their word: it was found elsewhere in the context, or was not.
	Moved, Doubtful []string

	yield      func(Piece) bool
	meter      unpack.Meter
	reported   int64 // of the meter's bytes
	noted      map[string]bool
	companions companions
	cutShort   bool // whether a preview has left the last file unfinished
}

var (
	errStopped = errors.New("the caller wants no more pieces")
	errEnough  = errors.New("a preview has seen enough of the file")
)

// A preview reads so many documents or bytes of text of a file, and so many files of a listing or an archive.
const (
	PreviewRows  = 1000
	previewBytes = 1 << 18
	previewFiles = 40
)

// notText is the reason why a file holds no documents. It is an error only where the file was given as a PATH.
type notText struct{ reason, advice string }

func (n notText) Error() string { return n.reason + "; " + n.advice }

// Pieces yields every document's text in order. After a bad file it goes on to the next.
func (r *Reader) Pieces() iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		r.yield, r.noted, r.LeftOut, r.Regions = yield, map[string]bool{}, map[string]int{}, map[string]int{}
		r.companions = companions{map[[2]string]*metadata.Facts{}, map[string]metadata.Facts{}, map[string]metadata.Facts{}}
		for _, file := range r.Listing.Files {
			r.meter, r.reported = unpack.Meter{Size: file.Size}, 0
			if r.visit(unpack.OnDisk(file.Path, file.Name, &r.meter), file.Root) != nil {
				return
			}
		}
	}
}

func (r *Reader) emit(piece Piece) error {
	piece.FromDisk, r.reported = r.meter.FromDisk-r.reported, r.meter.FromDisk
	if !r.yield(piece) {
		return errStopped
	}
	return nil
}

func (r *Reader) noteOnce(note string) {
	if !r.noted[note] {
		r.noted[note] = true
		r.Report.Note("%s", note)
	}
}

// visit reads a file or an archive, and fails only with errStopped.
func (r *Reader) visit(file unpack.File, root string) error {
	outcome := Outcome{Path: file.Path, Name: file.Name, Root: root}
	switch err := r.read(file, root); {
	case errors.Is(err, errStopped):
		return err
	case err != nil:
		skip, isSkip := errors.AsType[notText](err)
		if outcome.Err = err; isSkip && file.Path != root {
			outcome.Skipped, outcome.Err = skip.reason, nil
			if r.Preview && skip.reason == tableWithoutText { // whose reader is about to choose a column
				outcome.Skipped = skip.Error()
			}
			outcome.MayBeText = skip.advice != "" && skip.reason != metsFile
		} else if isSkip {
			outcome.Err = fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	return r.emit(Piece{Ended: &outcome})
}

func (r *Reader) read(file unpack.File, root string) error {
	switch {
	case !utf8.ValidString(file.Path):
		return fmt.Errorf("%q: the path is not UTF-8; rename the file", file.Name)
	case file.Link:
		return notText{reason: "a link in an archive"}
	case file.Path != root && r.isNotText(file.Path):
		return notText{reason: "given as something other than a text"}
	case unpack.IsArchive(file.Path) && !isTable(root):
		return r.readArchive(file, root)
	}
	s := newSource(r, file, root)
	err := s.read()
	if r.cutShort = errors.Is(err, errEnough); err == nil || r.cutShort {
		err = s.close()
	}
	return err
}

func (r *Reader) isNotText(path string) bool {
	return slices.ContainsFunc(r.NotTexts, func(other string) bool {
		if filepath.Base(other) != filepath.Base(path) {
			return false
		}
		own, errOwn := os.Stat(path)
		info, err := os.Stat(other)
		return errOwn == nil && err == nil && os.SameFile(own, info)
	})
}

func (r *Reader) readArchive(archive unpack.File, root string) error {
	seen := map[string]bool{}
	r.cutShort = false
	err := archive.Members(func(member unpack.File) error {
		switch {
		case r.Preview && len(seen) >= previewFiles:
			return errEnough
		case isHiddenPath(member.Path[len(archive.Path):]):
			return r.emit(Piece{Ended: &Outcome{Path: member.Path, Name: member.Name, Root: root, Skipped: hidden}})
		case seen[member.Path]:
			return fmt.Errorf("%s is in its archive twice; unpack the archive, which keeps the later one", member.Name)
		case r.meter.Exceeded():
			return fmt.Errorf("%s: %w", archive.Name, unpack.ErrExpands)
		}
		seen[member.Path] = true
		if err := r.visit(member, root); err != nil || !r.cutShort {
			return err
		}
		return errEnough // to reach the next member, all of this one would have to be unpacked
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}
