package hub

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"lexshift/internal/disk"
)

// fruitlessAttempts is how many requests in a row may get no further into a file before its download is given up.
const fruitlessAttempts = 3

// retryPause is the wait before a broken download is resumed. Tests shorten it.
var retryPause = 500 * time.Millisecond

// download brings one file into its snapshot.
type download struct {
	remoteFile
	client   *client
	cache    cache
	progress Progress
	needed   bool   // whether the cache lacked the content at the start
	partial  string // the file to which the content is written until it has been checked
	counted  int64  // the offset up to which progress has been reported, or which was on the disk at the start
}

// newDownload looks at what the cache has of a file already, and writes nothing there.
func newDownload(remote remoteFile, client *client, cache cache, progress Progress) *download {
	d := &download{remoteFile: remote, client: client, cache: cache, progress: progress}
	d.partial = cache.blob(remote.blob) + ".incomplete"
	d.needed = !d.hasBlob()
	if d.needed {
		d.counted = d.resumeAt()
	} else {
		d.counted = d.size
	}
	return d
}

func (d *download) hasBlob() bool { return checkFile(d.cache.blob(d.blob), d.Name, d.hash) == nil }

// remaining returns the number of bytes that have yet to be reported. A file of unknown size counts for nothing.
func (d *download) remaining() int64 { return max(d.size-d.counted, 0) }

// reached reports progress up to an offset, if that is further than before.
func (d *download) reached(offset int64) {
	offset = min(offset, d.size)
	if offset > d.counted {
		d.progress.Advance(offset - d.counted)
		d.counted = offset
	}
}

// resumeAt returns the size of the partial file, or 0 if it is of no use: it is too long, or the size of the whole is unknown.
func (d *download) resumeAt() int64 {
	info, err := os.Stat(d.partial)
	if err != nil || info.Size() > d.size {
		return 0
	}
	return info.Size()
}

// run puts the file into its snapshot. If another process is fetching the same content, it waits and uses that.
func (d *download) run(ctx context.Context) error {
	blob := d.cache.blob(d.blob)
	path := filepath.Join(d.cache.snapshot(d.commit), d.Name)
	held, err := lock(ctx, filepath.Join(d.cache.locks, d.blob+".lock"))
	if err == nil {
		defer func() { _ = held.Close() }()
	} else if ctx.Err() != nil {
		return ctx.Err()
	} else {
		// Without a lock the partial file cannot be shared, so this process has one of its own, which no other will resume.
		d.partial = blob + "." + rand.Text()[:8] + ".incomplete"
		defer d.discard()
	}

	if checkFile(path, d.Name, d.SHA256) != nil {
		isNew := !d.hasBlob()
		if isNew {
			if err := d.fetchBlob(ctx); err != nil {
				return err
			}
		}
		if err := place(blob, path, isNew); err != nil {
			return err
		}
		if info, err := os.Stat(path); err == nil && d.SHA256 != "" {
			notePassed(path, info, d.SHA256)
		}
	}
	d.reached(d.size)
	return nil
}

func (d *download) discard() { _ = os.Remove(d.partial) }

// fetchBlob completes the partial file, checks it and gives it the blob's name. Wrong content is discarded.
func (d *download) fetchBlob(ctx context.Context) error {
	if err := os.MkdirAll(filepath.Dir(d.partial), 0o777); err != nil {
		return err
	}
	inherited := d.resumeAt() > 0
	err := d.complete(ctx)
	if err == nil && d.hash != "" {
		err = compareHash(d.partial, d.Name, d.hash)
	}
	if err == nil {
		return disk.Draft{Path: d.cache.blob(d.blob), Scratch: d.partial}.Publish()
	}
	_, isWrong := errors.AsType[*HashError](err)
	if isWrong || disk.Full(err) {
		d.discard()
	}
	if isWrong && inherited && d.resumeAt() == 0 {
		return d.fetchBlob(ctx) // the fault may lie in the part that an earlier process left
	}
	return err
}

// complete makes requests until the partial file is whole. It resumes after a failure of the network, and after no other.
func (d *download) complete(ctx context.Context) error {
	furthest := d.resumeAt()
	fruitless := 0
	for {
		err := d.attempt(ctx)
		if _, broken := errors.AsType[*UnreachableError](err); !broken {
			return err
		}
		if offset := d.resumeAt(); offset > furthest {
			furthest = offset
			fruitless = 0
		} else {
			fruitless++
		}
		if fruitless == fruitlessAttempts {
			return err
		}
		if err := pause(ctx, retryPause); err != nil {
			return err
		}
	}
}

// attempt makes one request for the rest of the file. It asks the hub each time, since the addresses of its storage expire.
func (d *download) attempt(ctx context.Context) error {
	offset := d.resumeAt()
	if offset > 0 && offset == d.size {
		return nil
	}
	watch := newWatchdog(ctx, "HF_HUB_DOWNLOAD_TIMEOUT")
	defer watch.stop()
	response, err := d.client.send(watch, http.MethodGet, d.client.address(d.commit, d.Name), offset)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()

	switch response.StatusCode {
	case http.StatusOK: // the whole file, whether or not a range was asked for
		offset = 0
	case http.StatusPartialContent, http.StatusRequestedRangeNotSatisfiable:
		if !strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", offset)) {
			d.discard()
			return d.client.unreachable(fmt.Errorf("the server does not send the part of %s that is asked for", d.Name))
		}
	default:
		return d.client.failure(response)
	}

	flags := os.O_WRONLY | os.O_CREATE
	if offset == 0 {
		flags |= os.O_TRUNC
	}
	file, err := os.OpenFile(d.partial, flags, 0o666)
	if err != nil {
		return err
	}
	err = d.receive(watch, response.Body, file, offset)
	if err == nil {
		err = file.Sync()
	}
	if closing := file.Close(); err == nil {
		err = closing
	}
	return err
}

// receive appends a body to the partial file, which has so many bytes already. It returns nil only if the file then has its size.
// A failure to read is an *UnreachableError, and a failure to write is not.
func (d *download) receive(watch *watchdog, body io.Reader, file *os.File, offset int64) error {
	buffer := make([]byte, 256<<10)
	for {
		watch.heard()
		n, readErr := body.Read(buffer)
		if d.size >= 0 && offset+int64(n) > d.size {
			if err := file.Truncate(0); err != nil {
				return err
			}
			return d.client.unreachable(fmt.Errorf("the server sends more of %s than the %d bytes that it announced", d.Name, d.size))
		}
		if _, err := file.WriteAt(buffer[:n], offset); err != nil {
			return err
		}
		offset += int64(n)
		d.reached(offset)
		if errors.Is(readErr, io.EOF) {
			if offset >= d.size {
				return nil
			}
			readErr = io.ErrUnexpectedEOF
		}
		if readErr != nil {
			return d.client.unreachable(fmt.Errorf("%s broke off: %w", d.Name, watch.explain(readErr)))
		}
	}
}
