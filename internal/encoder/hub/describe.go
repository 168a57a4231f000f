package hub

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

// remoteFile is what the hub says of a file, without its content.
type remoteFile struct {
	File
	commit string // "" only for an absent file, since a mirror's 404 may not name one
	absent bool
	size   int64  // -1 if the server does not say
	blob   string // its name among the blobs
	hash   string // what its content must hash to, or "" if nothing is known
}

// describe asks the hub about a file at a commit, or at main if the commit is "".
func (c *client) describe(ctx context.Context, commit string, file File) (remoteFile, error) {
	watch := newWatchdog(ctx, "HF_HUB_ETAG_TIMEOUT")
	defer watch.stop()
	response, err := c.send(watch, http.MethodHead, c.address(commit, file.Name), 0)
	if err != nil {
		return remoteFile{}, err
	}
	_ = response.Body.Close()

	remote := remoteFile{File: file}
	if named := earliestHeader(response, "X-Repo-Commit"); sha1Shape.MatchString(named) {
		remote.commit = named
	}
	code := response.Header.Get("X-Error-Code")
	switch {
	case response.StatusCode == http.StatusNotFound && (code == "EntryNotFound" || code == "" && c.isHub(response.Request.URL)):
		remote.absent = true
	case response.StatusCode >= http.StatusBadRequest:
		return remote, c.failure(response)
	case remote.commit == "":
		return remote, c.unreachable(fmt.Errorf("%s names no commit, so it is not a hub (a network's login page?)", response.Request.URL.Host))
	}
	if commit != "" && remote.commit != "" && remote.commit != commit {
		return remote, c.unreachable(fmt.Errorf("%s offers commit %s in the place of %s", c.endpoint.Host, remote.commit, commit))
	}
	if remote.absent {
		return remote, nil
	}

	remote.size = sizeOf(response)
	etag := c.contentHash(response)
	if file.SHA256 != "" && sha256Shape.MatchString(etag) && etag != file.SHA256 {
		return remote, &HashError{Name: file.Name, Got: etag, Want: file.SHA256}
	}
	remote.hash = cmp.Or(file.SHA256, etag)
	remote.blob = cmp.Or(etag, file.SHA256, "unhashed-"+hashOfText(remote.commit+"/"+file.Name))
	return remote, nil
}

// earliestHeader returns a header from the first answer that has it, in the chain of redirects that led to a response.
func earliestHeader(response *http.Response, name string) string {
	value := ""
	for ; response != nil; response = response.Request.Response {
		value = cmp.Or(response.Header.Get(name), value)
	}
	return value
}

// sizeOf returns the size of the file that a response describes, or -1 if it does not say.
func sizeOf(response *http.Response) int64 {
	size, err := strconv.ParseInt(response.Header.Get("X-Linked-Size"), 10, 64)
	if err == nil && size >= 0 {
		return size
	}
	if response.StatusCode == http.StatusOK {
		return response.ContentLength
	}
	return -1
}

// contentHash returns a file's etag if that is a hash of its content, and else "". The hub's etags are such hashes.
// Those of its storage can have the same shape without being one.
func (c *client) contentHash(response *http.Response) string {
	etag := earliestHeader(response, "X-Linked-Etag")
	if etag == "" && (c.isHub(response.Request.URL) || response.Header.Get("X-Repo-Commit") != "") {
		etag = response.Header.Get("ETag")
	}
	etag = strings.Trim(strings.TrimPrefix(etag, "W/"), `"`)
	if sha1Shape.MatchString(etag) || sha256Shape.MatchString(etag) {
		return etag
	}
	return ""
}
