package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"lexshift/internal/disk"
)

// Fetch returns the snapshot folder of the cache that holds the files, and first downloads those that it lacks or that fail
// their pinned hash. The progress may be nil.
//
// For a commit whose files are cached, it makes no request and needs no write access. For main it asks the hub for the commit,
// and takes the one last seen if the hub cannot be reached or refuses. If the cache lacks only optional files, and they cannot be had, it does
// without them.
//
// An error is an *UnreachableError, a *RefusedError, a *MissingFileError, a *HashError, that of the context, or one of the disk,
// of which disk.Full recognises a lack of room.
func Fetch(ctx context.Context, repository Repository, files []File, progress Progress) (folder string, err error) {
	f, err := newFetch(repository, files, progress)
	if err != nil {
		return "", err
	}
	defer f.client.transport.CloseIdleConnections()

	known := cmp.Or(repository.Revision, f.cache.main())
	lacking, damage := f.lacking(known)
	usable := known != "" && damage == nil && !slices.ContainsFunc(lacking, isRequired)
	if usable && len(lacking) == 0 && repository.Revision != "" {
		return f.cache.snapshot(known), nil
	}

	commit, err := f.update(ctx, repository.Revision)
	switch {
	case err == nil:
		return f.cache.snapshot(commit), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case usable && isOutOfReach(err):
		return f.cache.snapshot(known), nil
	}
	return "", f.elaborate(err, damage)
}

// fetch is the state of one call of Fetch.
type fetch struct {
	files    []File
	client   *client
	cache    cache
	progress Progress
}

type noProgress struct{}

func (noProgress) Start(int64)   {}
func (noProgress) Advance(int64) {}

func newFetch(repository Repository, files []File, progress Progress) (*fetch, error) {
	if err := cmp.Or(repository.validate(), validateFiles(files)); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(files, isRequired) {
		return nil, errors.New("at least one file of a model must be required")
	}
	if progress == nil {
		progress = noProgress{}
	}
	cache, err := openCache(repository.Name)
	if err != nil {
		return nil, err
	}
	client, err := newClient(repository.Name)
	if err != nil {
		return nil, err
	}
	return &fetch{files: files, client: client, cache: cache, progress: progress}, nil
}

func isRequired(file File) bool { return !file.Optional }

// isOutOfReach reports whether an error means only that nothing new can be had, for lack of a network, of leave to download or of write access.
func isOutOfReach(err error) bool {
	_, unreachable := errors.AsType[*UnreachableError](err)
	_, refused := errors.AsType[*RefusedError](err)
	return unreachable || refused || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}

// lacking returns the files of a commit about which the hub has to be asked, which for the commit "" are all.
// The damage is what is wrong with one that is in the cache and cannot be used, or nil.
func (f *fetch) lacking(commit string) (lacking []File, damage error) {
	if commit == "" {
		return f.files, nil
	}
	for _, file := range f.files {
		err := checkFile(filepath.Join(f.cache.snapshot(commit), file.Name), file.Name, file.SHA256)
		if err == nil {
			continue
		}
		if !errors.Is(err, fs.ErrNotExist) {
			damage = err
		} else if file.Optional && f.cache.isAbsent(commit, file.Name) {
			continue
		}
		lacking = append(lacking, file)
	}
	return lacking, damage
}

// update completes the snapshot of a commit, or of main if the revision is "", and returns the commit.
func (f *fetch) update(ctx context.Context, revision string) (commit string, err error) {
	if isOffline() {
		return "", f.client.unreachable(ErrOffline)
	}
	commit = revision
	if revision == "" {
		if commit, err = f.findMain(ctx); err != nil {
			return "", err
		}
	}
	downloads, err := f.plan(ctx, commit)
	if err != nil {
		return "", err
	}
	var total int64
	for _, d := range downloads {
		total += d.remaining()
	}
	if slices.ContainsFunc(downloads, func(d *download) bool { return d.needed }) {
		f.progress.Start(total)
	}
	for _, d := range downloads {
		if err := d.run(ctx); err != nil {
			return "", err
		}
	}
	if revision == "" {
		f.cache.noteMain(commit)
	}
	return commit, nil
}

// findMain returns the commit at which main stands. All files are then taken from that commit, even if main moves meanwhile.
func (f *fetch) findMain(ctx context.Context) (string, error) {
	for _, file := range f.files {
		remote, err := f.client.describe(ctx, "", file)
		if err != nil || remote.commit != "" {
			return remote.commit, err
		}
	}
	return "", &RefusedError{Repository: f.client.repository, Status: http.StatusNotFound}
}

// plan asks about every file that the snapshot lacks, so that a missing one is found before anything is downloaded.
func (f *fetch) plan(ctx context.Context, commit string) ([]*download, error) {
	// A mirror answers with a bare 404 both for a missing file and for a missing repository.
	// It means a file only if something else shows that the commit exists.
	_, err := os.Stat(f.cache.snapshot(commit))
	commitExists := err == nil

	var downloads []*download
	var absent []File
	lacking, _ := f.lacking(commit)
	for _, file := range lacking {
		remote, err := f.client.describe(ctx, commit, file)
		if err != nil {
			return nil, err
		}
		commitExists = commitExists || remote.commit != ""
		if remote.absent {
			absent = append(absent, file)
		} else {
			downloads = append(downloads, newDownload(remote, f.client, f.cache, f.progress))
		}
	}
	if !commitExists {
		return nil, &RefusedError{Repository: f.client.repository, Status: http.StatusNotFound}
	}
	for _, file := range absent {
		if !file.Optional {
			return nil, &MissingFileError{Repository: f.client.repository, Name: file.Name}
		}
		f.cache.noteAbsent(commit, file.Name)
	}
	return downloads, nil
}

// elaborate adds to an error what the user needs in order to put it right.
func (f *fetch) elaborate(err error, damage error) error {
	if unreachable, ok := errors.AsType[*UnreachableError](err); ok {
		if damage != nil {
			unreachable.Cause = fmt.Errorf("%w; the cached copy cannot be used: %w", unreachable.Cause, damage)
		}
		return err
	}
	if shortage := disk.Shortage(err); shortage != nil {
		return fmt.Errorf("there is no room for %s in %s (%w): make some, or set HF_HUB_CACHE to a folder on another disk",
			f.client.repository, f.cache.root, shortage)
	}
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot keep %s in %s (%w): HF_HUB_CACHE can name another folder", f.client.repository, f.cache.root, err)
	}
	return err
}
