package hub

import (
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestFetchLaysOutTheCacheAndThenNeedsNoRequest(t *testing.T) {
	h := newFakeHub(t)
	folder := mustFetch(t, atMain, allFiles, len(config)+len(weights))
	if folder != h.path("snapshots", commit) || Revision(folder) != commit || Revision(h.home) != "" {
		t.Errorf("got the folder %s of revision %q", folder, Revision(folder))
	}
	wantContent(t, filepath.Join(folder, "config.json"), config)
	wantContent(t, h.path("refs", "main"), commit)
	wantContent(t, h.path(".no_exist", commit, "extra.json"), "")
	wantNoFile(t, h.partial())
	if link, _ := os.Readlink(filepath.Join(folder, "config.json")); runtime.GOOS != "windows" && link != "../../blobs/"+gitHash(config) {
		t.Errorf("config.json links to %q", link)
	}
	h.take()
	mustFetch(t, pinned, allFiles, 0)
	if requests := h.take(); len(requests) > 0 {
		t.Errorf("a cached commit led to the requests %v", requests)
	}
	mustFetch(t, atMain, allFiles, 0)
	h.wantRanges(t)
}

func TestSizeIsToldBeforeAnyContentIsAskedFor(t *testing.T) {
	h := newFakeHub(t)
	var before []request
	_, err := Fetch(t.Context(), atMain, allFiles, &meter{onStart: func() { before = h.take() }})
	must(t, err)
	if len(before) == 0 || slices.ContainsFunc(before, func(r request) bool { return r.method != http.MethodHead }) {
		t.Errorf("the requests before the start were %v", before)
	}
}

func TestMainFollowsTheHubAndReusesBlobs(t *testing.T) {
	h := newFakeHub(t)
	older := strings.Repeat("a", 40)
	must(t, writeText(h.path("refs", "main"), older))
	must(t, writeText(h.path("snapshots", older, weightName), "older weights"))
	must(t, writeText(h.path("blobs", weightsHash), weights))
	mustFetch(t, atMain, onlyWeights, 0)
	wantContent(t, h.path("refs", "main"), commit)
	h.wantRanges(t)
}

func TestWithoutLinksTheSnapshotHoldsPlainFiles(t *testing.T) {
	h := newFakeHub(t)
	t.Setenv("HF_HUB_DISABLE_SYMLINKS", "1")
	must(t, writeText(h.path("blobs", gitHash(config)), config))
	folder := mustFetch(t, pinned, allFiles, len(weights))
	wantNoFile(t, h.path("blobs", weightsHash))
	must(t, os.Remove(h.path("blobs", gitHash(config))))
	wantContent(t, filepath.Join(folder, "config.json"), config)
}

func TestWithoutTheHubOnlyTheCacheServes(t *testing.T) {
	for name, cutOff := range map[string]func(*testing.T, *fakeHub){
		"offline":      func(t *testing.T, _ *fakeHub) { t.Setenv("HF_HUB_OFFLINE", "yes") },
		"transformers": func(t *testing.T, _ *fakeHub) { t.Setenv("TRANSFORMERS_OFFLINE", "1") },
		"failing":      func(_ *testing.T, h *fakeHub) { h.replaceHub(answer(http.StatusServiceUnavailable)) },
		"login page":   func(_ *testing.T, h *fakeHub) { h.replaceHub(serve("<html>")) },
		"hanging up": func(_ *testing.T, h *fakeHub) {
			h.replaceHub(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
		},
		"silent": func(t *testing.T, h *fakeHub) {
			t.Setenv("HF_HUB_ETAG_TIMEOUT", "0.01")
			h.replaceHub(staySilent)
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newFakeHub(t)
			mustFetch(t, atMain, onlyWeights, len(weights))
			h.take()
			cutOff(t, h)
			mustFetch(t, atMain, onlyWeights, 0)
			mustFetch(t, pinned, allFiles[1:], 0) // with an optional file of which nothing is known
			_, err := Fetch(t.Context(), pinned, allFiles, nil)
			_ = wantError[*UnreachableError](t, err)
			if isOffline() != errors.Is(err, ErrOffline) || isOffline() && len(h.take()) > 0 {
				t.Errorf("offline mode was not kept or not named: %v", err)
			}
		})
	}
}

func TestHandshakeHasItsOwnLimit(t *testing.T) {
	newFakeHub(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer func() { _ = listener.Close() }()
	t.Setenv("HF_ENDPOINT", "https://user:secret@"+listener.Addr().String())
	connectLimit = 20 * time.Millisecond
	_, err = Fetch(t.Context(), atMain, allFiles, nil)
	text := wantError[*UnreachableError](t, err).Error()
	if !strings.Contains(text, "no connection within") || strings.Contains(text, "secret") {
		t.Errorf("got %s", text)
	}
}

func TestRefusals(t *testing.T) {
	h := newFakeHub(t)
	_, err := Fetch(t.Context(), Repository{Name: "owner/other"}, allFiles, nil)
	if refusal := wantError[*RefusedError](t, err); refusal.Status != http.StatusUnauthorized || refusal.Gated {
		t.Errorf("got %+v", refusal)
	}
	_, err = Fetch(t.Context(), atMain, []File{{Name: weightName}, {Name: "tokenizer.json"}}, nil)
	if missing := wantError[*MissingFileError](t, err); missing.Name != "tokenizer.json" {
		t.Errorf("got %+v", missing)
	}
	_, err = Fetch(t.Context(), pinned, []File{{Name: weightName, SHA256: hashOfText("other")}}, nil)
	_ = wantError[*HashError](t, err)
	h.wantRanges(t)

	h.replaceHub(answer(http.StatusForbidden, "X-Error-Code", "GatedRepo"))
	_, err = Fetch(t.Context(), atMain, allFiles, nil)
	if !wantError[*RefusedError](t, err).Gated {
		t.Errorf("%v is not said to be gated", err)
	}
	h.replaceHub(answer(http.StatusOK, "X-Repo-Commit", strings.Repeat("b", 40)))
	_, err = Fetch(t.Context(), pinned, allFiles, nil)
	_ = wantError[*UnreachableError](t, err)
	wantNoFile(t, h.path())
}

func TestMirrorWithBare404AndOddEtags(t *testing.T) {
	h := newFakeHub(t)
	h.replaceHub(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/owner/model/") || !strings.HasSuffix(r.URL.Path, weightName) {
			w.WriteHeader(http.StatusNotFound)
			return
		}
		w.Header().Set("X-Repo-Commit", commit)
		w.Header().Set("ETag", `"../../../escaped"`)
		serve(weights)(w, r)
	})
	for _, revision := range []string{"", commit} {
		_, err := Fetch(t.Context(), Repository{Name: "owner/other", Revision: revision}, allFiles, nil)
		_ = wantError[*RefusedError](t, err)
	}
	_, err := Fetch(t.Context(), atMain, allFiles, nil)
	_ = wantError[*MissingFileError](t, err)
	mustFetch(t, atMain, []File{{Name: "extra.json", Optional: true}, {Name: weightName}}, len(weights))
	wantNoFile(t, filepath.Join(h.home, "escaped"))
}

func TestNamesCannotLeaveTheCache(t *testing.T) {
	h := newFakeHub(t)
	for _, repository := range []Repository{{Name: ""}, {Name: "../model"}, {Name: "a/b/c"}, {Name: `a\b`}, {Name: "a--b"}, {Name: "a/b", Revision: ".."}} {
		if _, err := Fetch(t.Context(), repository, allFiles, nil); err == nil {
			t.Errorf("%v was accepted", repository)
		}
	}
	for _, name := range []string{"", "../x", "/x", "a/../../x", `..\x`} {
		if _, err := Fetch(t.Context(), atMain, []File{{Name: name}}, nil); err == nil {
			t.Errorf("the file %q was accepted", name)
		}
	}
	if requests := h.take(); len(requests) > 0 {
		t.Errorf("bad names led to the requests %v", requests)
	}
	must(t, writeText(h.path("refs", "main"), ".."))
	must(t, writeText(h.path(weightName), weights))
	h.replaceHub(answer(http.StatusOK, "X-Repo-Commit", ".."))
	_, err := Fetch(t.Context(), atMain, onlyWeights, nil)
	_ = wantError[*UnreachableError](t, err)
}

func TestTokenGoesOnlyToTheHub(t *testing.T) {
	h := newFakeHub(t)
	t.Setenv("HF_TOKEN", "hf_secret")
	mustFetch(t, atMain, onlyWeights, len(weights))
	want := map[string]string{"hub": "Bearer hf_secret", "storage": ""}
	for _, r := range h.take() {
		if r.authorization != want[r.server] {
			t.Errorf("the %s got the authorization %q", r.server, r.authorization)
		}
	}
	t.Setenv("HF_TOKEN", "hf_secret\nmore")
	_, err := Fetch(t.Context(), pinned, allFiles, nil)
	if err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("a malformed token gave the error %v", err)
	}
}

func TestProxyIsUsed(t *testing.T) {
	for _, variable := range []string{"HTTP_PROXY", "all_proxy"} {
		h := newFakeHub(t)
		t.Setenv(variable, h.hub.URL)
		t.Setenv("HF_ENDPOINT", "http://hub.invalid")
		mustFetch(t, atMain, onlyWeights, len(weights))
	}
}

func TestDamagedCacheIsFetchedAgain(t *testing.T) {
	newFakeHub(t)
	folder := mustFetch(t, pinned, allFiles, len(config)+len(weights))
	overwrite(t, filepath.Join(folder, weightName), strings.Repeat("x", len(weights)))
	t.Setenv("HF_HUB_OFFLINE", "1")
	_, err := Fetch(t.Context(), pinned, allFiles, nil)
	_ = wantError[*HashError](t, wantError[*UnreachableError](t, err).Cause)
	t.Setenv("HF_HUB_OFFLINE", "0")
	mustFetch(t, pinned, allFiles, len(weights))
}

func TestCheck(t *testing.T) {
	newFakeHub(t)
	folder := t.TempDir()
	path := filepath.Join(folder, weightName)
	must(t, writeText(filepath.Join(folder, "config.json"), config))
	if missing := wantError[*MissingFileError](t, Check(folder, allFiles)); missing.Name != weightName {
		t.Errorf("got %+v", missing)
	}
	must(t, writeText(path, weights))
	must(t, Check(folder, allFiles))

	// That a change which keeps the size and the time goes unnoticed shows that the file is not read again.
	info, err := os.Stat(path)
	must(t, err)
	overwrite(t, path, strings.Repeat("x", len(weights)))
	_ = wantError[*HashError](t, Check(folder, allFiles))
	must(t, os.Chtimes(path, info.ModTime(), info.ModTime()))
	must(t, Check(folder, allFiles))
	_ = wantError[*HashError](t, Check(folder, []File{{Name: weightName, SHA256: hashOfText("other")}}))
}
