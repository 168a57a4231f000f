package uploads

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"

	"lexshift/internal/disk"
	"lexshift/internal/input/unpack"
	"lexshift/internal/say"
)

// MostFiles is how many can be brought at once.
const MostFiles = 100_000

// Batch is files that arrive together. They wait under a scratch name, so that a batch which is refused or cut short leaves nothing.
type Batch struct {
	folder  Folder
	access  disk.Access
	scratch string
	limit   int64
	bytes   int64
	names   []string
}

const scratchPrefix = "arriving-"

// Begin starts a batch of at most so many bytes. Call Discard at its end, also after Commit.
func (f Folder) Begin(limit int64) *Batch {
	f.sweep()
	return &Batch{folder: f, access: disk.AccessOf(f.Database), scratch: scratchPrefix + rand.Text(), limit: limit}
}

// sweep removes the batches of a server that was killed. A newer one may still be arriving.
func (f Folder) sweep() {
	entries, _ := os.ReadDir(f.path("."))
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasPrefix(entry.Name(), scratchPrefix) && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.RemoveAll(f.path(entry.Name()))
		}
	}
}

// Discard removes what was not committed.
func (b *Batch) Discard() { _ = os.RemoveAll(b.folder.path(b.scratch)) }

// TooLarge is the refusal of more bytes than a limit.
func TooLarge(limit int64) error {
	return refusef("these files are larger than the %s that can be brought at once. Bring them in parts, or in a ZIP file", humanize.Bytes(uint64(limit)))
}

// TextName returns where a text is kept, given the name that the browser sent, which has the folders that it lay in.
func TextName(sent string) (string, error) {
	name, err := checked(sent)
	if !strings.Contains(name, "/") && !unpack.IsArchive(name) {
		return path.Join(Texts, Loose, name), err
	}
	return path.Join(Texts, name), err
}

// TableName is TextName for a table of metadata or spellings.
func TableName(sent string) (string, error) {
	name, err := checked(sent)
	return path.Join(Tables, path.Base(name)), err
}

// checked refuses a name that leads out of its folder, or would do so on another system.
func checked(sent string) (string, error) {
	name := strings.ReplaceAll(sent, `\`, "/")
	if _, err := filepath.Localize(name); err != nil || name == "." || strings.ContainsFunc(name, unicode.IsControl) {
		return "", refusef("a file cannot be kept under the name %q; rename it, and bring it again", sent)
	}
	return name, nil
}

// Add receives a file, under a name from TextName or TableName.
func (b *Batch) Add(name string, content io.Reader) error {
	if len(b.names) == MostFiles {
		return refusef("at most %s files can be brought at once. Bring them in parts, or in a ZIP file", say.Number(MostFiles))
	}
	if err := checkKinds(b.folder, b.scratch, name); err != nil {
		return err
	}
	waiting := b.folder.path(path.Join(b.scratch, name))
	if _, err := os.Lstat(waiting); err == nil {
		return refusef("two of these files are called %s; rename one, or bring the folders that they lie in", Shown(name))
	}
	if err := b.access.MakeFolder(filepath.Dir(waiting)); err != nil {
		return err
	}
	if err := b.access.MakeFile(waiting); err != nil {
		return err
	}
	file, err := os.OpenFile(waiting, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	size, err := io.Copy(file, io.LimitReader(content, b.limit-b.bytes+1))
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	b.names = append(b.names, name)
	b.bytes += size
	if b.bytes > b.limit {
		return TooLarge(b.limit)
	}
	return nil
}

// Shown returns a file's name as its user knows it.
func Shown(name string) string {
	_, own, _ := strings.Cut(name, "/")
	return strings.TrimPrefix(own, Loose+"/")
}

// Len returns the number of files so far.
func (b *Batch) Len() int { return len(b.names) }

// OnClash is what Commit does with a file that has the name of one with other content.
type OnClash int

// Refuse takes none of the files, and KeepBoth gives the new one a number.
const (
	Refuse OnClash = iota
	Replace
	KeepBoth
)

// Commit puts the files in their places, and returns the name that each has got.
func (b *Batch) Commit(onClash OnClash) (kept map[string]string, err error) {
	clashing, err := b.clashes()
	if err != nil {
		return nil, err
	}
	kept = map[string]string{}
	for _, name := range b.names {
		kept[name] = name
	}
	switch {
	case onClash == Refuse && clashing != nil:
		return nil, anotherText(clashing)
	case onClash == KeepBoth:
		for _, name := range clashing {
			extension := path.Ext(name)
			kept[name] = b.folder.UnusedName(strings.TrimSuffix(name, extension), extension)
		}
	}
	for _, name := range b.names {
		final := b.folder.path(kept[name])
		if err := b.access.MakeFolder(filepath.Dir(final)); err != nil {
			return nil, err
		}
		if err := os.Rename(b.folder.path(path.Join(b.scratch, name)), final); err != nil {
			return nil, err
		}
	}
	return kept, nil
}

func anotherText(names []string) error {
	var shown []string
	for _, name := range names {
		shown = append(shown, Shown(name))
	}
	return refusef("the study has another text under the name of %s: %s. Nothing was taken. If yours are corrected copies, say so and bring them again; "+
		"if not, rename them or their folder", say.Count(len(shown), "file"), say.Some(shown))
}

// clashes returns the names under which the folder has files with other content.
func (b *Batch) clashes() (names []string, err error) {
	for _, name := range b.names {
		if err := checkKinds(b.folder, ".", name); err != nil {
			return nil, err
		}
		kept, err := checksum(b.folder.path(name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		arrived, errArrived := checksum(b.folder.path(path.Join(b.scratch, name)))
		if err := errors.Join(err, errArrived); err != nil {
			return nil, err
		}
		if !bytes.Equal(kept, arrived) {
			names = append(names, name)
		}
	}
	return names, nil
}

// checkKinds refuses a file whose name is that of a folder under top, or whose folder has the name of a file there.
func checkKinds(f Folder, top, name string) error {
	for part := name; part != "."; part = path.Dir(part) {
		info, err := os.Lstat(f.path(path.Join(top, part)))
		if mustBeFolder := part != name; err == nil && info.IsDir() != mustBeFolder {
			return refusef("a file and a folder cannot both be called %s; rename yours, and bring it again", Shown(part))
		}
	}
	return nil
}

func checksum(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return sum.Sum(nil), errors.Join(err, file.Close())
}
