package hub

import (
	"bytes"
	"crypto/sha1"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	commit     = "0123456789abcdef0123456789abcdef01234567"
	config     = `{"model_type": "bert"}`
	weightName = "model.safetensors"
)

var (
	weights     = numbers(40_000)
	weightsHash = hashOfText(weights)
	atMain      = Repository{Name: "owner/model"}
	pinned      = Repository{Name: "owner/model", Revision: commit}
	onlyWeights = []File{{Name: weightName}}
	allFiles    = []File{{Name: "config.json"}, {Name: "extra.json", Optional: true}, {Name: weightName, SHA256: weightsHash}}
)

// numbers returns a text that does not repeat, so that a part in the wrong place changes it.
func numbers(count int) string {
	var text []byte
	for i := range count {
		text = strconv.AppendInt(text, int64(i), 10)
	}
	return string(text)
}

func gitHash(content string) string {
	return fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content)))
}

// fakeHub answers as the hub does: it redirects to itself for a small file, and to a second server, its storage, for the weights.
type fakeHub struct {
	hub, storage *httptest.Server
	home         string

	mutex    sync.Mutex
	requests []request
	onHub    http.HandlerFunc   // if set, it answers in the hub's place
	onGets   []http.HandlerFunc // each answers one request to the storage, before the usual answers
}

type request struct{ server, method, byteRange, authorization string }

// newFakeHub starts the servers, and sets the environment so that nothing else is reached or written.
func newFakeHub(t *testing.T) *fakeHub {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		upper := strings.ToUpper(name)
		if strings.HasPrefix(upper, "HF_") || strings.HasPrefix(upper, "HUGGING") || strings.HasSuffix(upper, "_PROXY") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("TRANSFORMERS_OFFLINE", "")
	user := t.TempDir()
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, user)
	}
	h := &fakeHub{home: t.TempDir()}
	h.storage = httptest.NewServer(http.HandlerFunc(h.serveStorage))
	h.hub = httptest.NewServer(http.HandlerFunc(h.serveHub))
	t.Cleanup(h.storage.Close)
	t.Cleanup(h.hub.Close)
	t.Setenv("HF_HOME", h.home)
	t.Setenv("HF_ENDPOINT", h.hub.URL)
	t.Setenv("HF_HUB_ETAG_TIMEOUT", "1500000000")
	t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "1500000000000")
	retryPause = 0
	connectLimit = time.Minute
	return h
}

func (h *fakeHub) serveHub(w http.ResponseWriter, r *http.Request) {
	h.mutex.Lock()
	h.requests = append(h.requests, request{"hub", r.Method, r.Header.Get("Range"), r.Header.Get("Authorization")})
	override := h.onHub
	h.mutex.Unlock()
	if override != nil {
		override(w, r)
		return
	}
	if r.URL.Path == "/small" {
		serve(config)(w, r)
		return
	}
	rest, found := strings.CutPrefix(r.URL.Path, "/owner/model/resolve/")
	if !found {
		answer(http.StatusUnauthorized, "X-Error-Code", "RepoNotFound")(w, r)
		return
	}
	w.Header().Set("X-Repo-Commit", commit)
	switch _, name, _ := strings.Cut(rest, "/"); name {
	case "config.json":
		answer(http.StatusTemporaryRedirect, "Location", "/small", "X-Linked-Etag", `"`+gitHash(config)+`"`)(w, r)
	case weightName:
		w.Header().Set("X-Linked-Size", strconv.Itoa(len(weights)))
		answer(http.StatusFound, "Location", h.storage.URL+"/?signature=secret", "X-Linked-Etag", `"`+weightsHash+`"`)(w, r)
	default:
		answer(http.StatusNotFound, "X-Error-Code", "EntryNotFound")(w, r)
	}
}

func (h *fakeHub) serveStorage(w http.ResponseWriter, r *http.Request) {
	h.mutex.Lock()
	h.requests = append(h.requests, request{"storage", r.Method, r.Header.Get("Range"), r.Header.Get("Authorization")})
	handler := serve(weights)
	if len(h.onGets) > 0 {
		handler = h.onGets[0]
		h.onGets = h.onGets[1:]
	}
	h.mutex.Unlock()
	handler(w, r)
}

func (h *fakeHub) replaceHub(handler http.HandlerFunc) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.onHub = handler
}

func (h *fakeHub) queue(handlers ...http.HandlerFunc) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.onGets = handlers
}

// take returns the requests since it was last called.
func (h *fakeHub) take() []request {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	requests := h.requests
	h.requests = nil
	return requests
}

// wantRanges checks the Range header of each request to the storage.
func (h *fakeHub) wantRanges(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for _, r := range h.take() {
		if r.server == "storage" {
			got = append(got, r.byteRange)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the storage was asked for the ranges %q, want %q", got, want)
	}
}

func (h *fakeHub) path(parts ...string) string {
	return filepath.Join(h.home, "hub", "models--owner--model", filepath.Join(parts...))
}

func (h *fakeHub) partial() string { return h.path("blobs", weightsHash+".incomplete") }

func serve(content string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader([]byte(content)))
	}
}

// answer sends a status with some headers, each a name and then a value.
func answer(status int, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
	}
}

// breakAfter announces all the weights, and sends only their start.
func breakAfter(count int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(weights)))
		_, _ = w.Write([]byte(weights[:count]))
		w.(http.Flusher).Flush()
	}
}

func staySilent(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func stallAfter(count int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		breakAfter(count)(w, r)
		staySilent(w, r)
	}
}

// meter records the progress, and can act on it.
type meter struct {
	starts    []int64
	advanced  int64
	onStart   func()
	onAdvance func()
}

func (m *meter) Start(bytes int64) {
	m.starts = append(m.starts, bytes)
	if m.onStart != nil {
		m.onStart()
	}
}

func (m *meter) Advance(bytes int64) {
	m.advanced += bytes
	if m.onAdvance != nil {
		m.onAdvance()
	}
}

// mustFetch fetches files among which are the weights. It checks those, and that the progress was for so many bytes, or silent for 0.
func mustFetch(t *testing.T, repository Repository, files []File, bytes int) string {
	t.Helper()
	var progress meter
	folder, err := Fetch(t.Context(), repository, files, &progress)
	must(t, err)
	wantContent(t, filepath.Join(folder, weightName), weights)
	var starts []int64
	if bytes > 0 {
		starts = []int64{int64(bytes)}
	}
	if !slices.Equal(progress.starts, starts) || progress.advanced != int64(bytes) {
		t.Errorf("the progress started with %v and advanced by %d, want %d", progress.starts, progress.advanced, bytes)
	}
	return folder
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	if string(got) != want {
		t.Errorf("%s has %d bytes that are not the %d expected", path, len(got), len(want))
	}
}

func wantNoFile(t *testing.T, path string) {
	t.Helper()
	if _, err := os.Lstat(path); err == nil {
		t.Errorf("%s exists", path)
	}
}

func wantError[E error](t *testing.T, err error) E {
	t.Helper()
	typed, ok := errors.AsType[E](err)
	if !ok {
		t.Fatalf("got the error %v, want a %T", err, typed)
	}
	return typed
}

// overwrite gives a file other content, and a modification time that differs even on a coarse clock.
func overwrite(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(content), 0o666))
	later := time.Now().Add(time.Hour)
	must(t, os.Chtimes(path, later, later))
}
