package hub

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"lexshift/internal/disk"
)

// cache is one repository's part of the cache, which is laid out as huggingface_hub does it:
//
//	models--OWNER--MODEL/blobs/ETAG             the content of a file
//	models--OWNER--MODEL/blobs/ETAG.incomplete  as much of it as has arrived
//	models--OWNER--MODEL/snapshots/COMMIT/NAME  a relative link to a blob, or the content itself where links fail
//	models--OWNER--MODEL/.no_exist/COMMIT/NAME  an empty file, which says that the commit has none of that name
//	models--OWNER--MODEL/refs/main              the commit at which main was last seen
//	.locks/models--OWNER--MODEL/ETAG.lock       locked by the process that is fetching that blob
type cache struct {
	root, folder, locks string
}

func openCache(repository string) (cache, error) {
	root, err := cacheFolder()
	name := "models--" + strings.ReplaceAll(repository, "/", "--")
	return cache{root: root, folder: filepath.Join(root, name), locks: filepath.Join(root, ".locks", name)}, err
}

// Revision returns the commit of a snapshot folder, or "" for any other folder. It goes by the path, wherever that cache lies.
func Revision(folder string) string {
	folder = realPath(folder)
	commit := filepath.Base(folder)
	snapshots := filepath.Dir(folder)
	repository := filepath.Base(filepath.Dir(snapshots))
	if sha1Shape.MatchString(commit) && filepath.Base(snapshots) == "snapshots" && strings.HasPrefix(repository, "models--") {
		return commit
	}
	return ""
}

// realPath makes a path absolute and follows its links, as far as that can be done.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if followed, err := filepath.EvalSymlinks(path); err == nil {
		path = followed
	}
	return path
}

func (c cache) snapshot(commit string) string { return filepath.Join(c.folder, "snapshots", commit) }

func (c cache) blob(name string) string { return filepath.Join(c.folder, "blobs", name) }

// main returns the commit at which main was last seen, or "".
func (c cache) main() string {
	content, _ := os.ReadFile(filepath.Join(c.folder, "refs", "main"))
	commit := strings.TrimSpace(string(content))
	if !sha1Shape.MatchString(commit) {
		return ""
	}
	return commit
}

// noteMain records the commit of main. A cache that cannot be written is still of use, so a failure is no error.
func (c cache) noteMain(commit string) {
	if c.main() != commit {
		_ = writeText(filepath.Join(c.folder, "refs", "main"), commit)
	}
}

// isAbsent reports whether a commit is known to have no such file.
func (c cache) isAbsent(commit, name string) bool {
	_, err := os.Stat(filepath.Join(c.folder, ".no_exist", commit, name))
	return err == nil
}

// noteAbsent records that a commit has no such file. If that fails, the hub is merely asked again the next time.
func (c cache) noteAbsent(commit, name string) {
	_ = writeText(filepath.Join(c.folder, ".no_exist", commit, name), "")
}

func writeText(path, text string) error {
	return disk.Access{}.Replace(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// place makes a blob appear at a path in a snapshot, in the place of whatever is there. Where links fail, it moves a blob
// that has just been downloaded, and copies an older one, to which other snapshots may be linked.
func place(blob, path string, isNew bool) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	target, err := filepath.Rel(filepath.Dir(path), blob)
	if err != nil {
		return err
	}
	draft := disk.NewDraft(path)
	defer draft.Discard()
	if !isOn(os.Getenv("HF_HUB_DISABLE_SYMLINKS")) && os.Symlink(target, draft.Scratch) == nil {
		// Some systems, such as Wine, report a link that they did not make.
		if _, err := os.Stat(draft.Scratch); err == nil {
			return draft.Publish()
		}
	}
	if isNew {
		return os.Rename(blob, path)
	}
	source, err := os.Open(blob)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	return disk.Access{}.Replace(path, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
}
