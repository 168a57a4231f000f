package hub

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestBrokenDownloadIsResumed(t *testing.T) {
	h := newFakeHub(t)
	h.queue(breakAfter(1000), answer(http.StatusBadGateway), breakAfter(3000)) // the third ignores the range
	mustFetch(t, pinned, onlyWeights, len(weights))
	h.wantRanges(t, "", "bytes=1000-", "bytes=1000-", "bytes=3000-")
}

func TestStalledDownloadIsGivenUpAndResumedLater(t *testing.T) {
	h := newFakeHub(t)
	must(t, writeText(h.partial(), weights[:1000]))
	t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.01")
	h.queue(staySilent, staySilent, staySilent)
	_, err := Fetch(t.Context(), pinned, onlyWeights, nil)
	text := wantError[*UnreachableError](t, err).Error()
	if !strings.Contains(text, "HF_HUB_DOWNLOAD_TIMEOUT") || strings.Contains(text, "signature") {
		t.Errorf("got %s", text)
	}
	t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "600")
	h.queue()
	mustFetch(t, pinned, onlyWeights, len(weights)-1000)
}

func TestInterruptedDownloadIsResumed(t *testing.T) {
	h := newFakeHub(t)
	h.queue(stallAfter(1000))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var progress meter
	progress.onAdvance = func() {
		if progress.advanced == 1000 {
			cancel()
		}
	}
	if _, err := Fetch(ctx, pinned, onlyWeights, &progress); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	wantNoFile(t, h.path("snapshots", commit, weightName))
	mustFetch(t, pinned, onlyWeights, len(weights)-1000)
	h.wantRanges(t, "", "bytes=1000-")
}

func TestUselessPartialFileIsReplaced(t *testing.T) {
	t.Run("wrong", func(t *testing.T) {
		h := newFakeHub(t)
		must(t, writeText(h.partial(), "wrong"))
		mustFetch(t, pinned, onlyWeights, len(weights)-5)
		h.wantRanges(t, "bytes=5-", "")
	})
	t.Run("too long", func(t *testing.T) {
		h := newFakeHub(t)
		must(t, writeText(h.partial(), weights+"more"))
		mustFetch(t, pinned, onlyWeights, len(weights))
		h.wantRanges(t, "")
	})
	t.Run("range refused", func(t *testing.T) {
		h := newFakeHub(t)
		must(t, writeText(h.partial(), weights[:5]))
		h.queue(answer(http.StatusRequestedRangeNotSatisfiable))
		mustFetch(t, pinned, onlyWeights, len(weights)-5)
		h.wantRanges(t, "bytes=5-", "")
	})
}

func TestWrongContentIsDiscarded(t *testing.T) {
	h := newFakeHub(t)
	h.queue(serve(strings.Repeat("x", len(weights))))
	_, err := Fetch(t.Context(), pinned, onlyWeights, nil)
	_ = wantError[*HashError](t, err)

	_, err = Fetch(t.Context(), pinned, []File{{Name: "config.json", SHA256: hashOfText("other")}}, nil)
	_ = wantError[*HashError](t, err)

	h.replaceHub(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Repo-Commit", commit)
		w.Header().Set("ETag", `W/"`+gitHash(config)+`"`)
		serve("{}")(w, r)
	})
	_, err = Fetch(t.Context(), pinned, []File{{Name: "config.json"}}, nil)
	_ = wantError[*HashError](t, err)

	if left, _ := os.ReadDir(h.path("blobs")); len(left) > 0 {
		t.Errorf("%v were kept", left)
	}
	wantNoFile(t, h.path("snapshots"))
}

func TestContentBeyondTheSizeIsNotKept(t *testing.T) {
	h := newFakeHub(t)
	h.queue(serve(weights + "more"))
	mustFetch(t, pinned, onlyWeights, len(weights))
	h.wantRanges(t, "", "")
}

// Each call opens the lock file for itself, so calls in one process exclude each other as processes do.
func TestFetchesAtOnceDownloadOnce(t *testing.T) {
	h := newFakeHub(t)
	var started, finished sync.WaitGroup
	started.Add(3)
	for range 3 {
		finished.Go(func() {
			progress := meter{onStart: func() {
				started.Done()
				started.Wait()
			}}
			_, err := Fetch(t.Context(), atMain, onlyWeights, &progress)
			if err != nil || progress.advanced != int64(len(weights)) {
				t.Errorf("got %v after %d bytes", err, progress.advanced)
			}
		})
	}
	finished.Wait()
	wantContent(t, h.path("snapshots", commit, weightName), weights)
	h.wantRanges(t, "")
}

func TestWaitForALockCanBeInterrupted(t *testing.T) {
	h := newFakeHub(t)
	held, err := lock(t.Context(), filepath.Join(h.home, "hub", ".locks", "models--owner--model", weightsHash+".lock"))
	must(t, err)
	defer func() { _ = held.Close() }()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Fetch(ctx, pinned, onlyWeights, &meter{onStart: cancel}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	h.wantRanges(t)
}

func TestWithoutLocksAnotherPartialFileIsLeftAlone(t *testing.T) {
	h := newFakeHub(t)
	must(t, writeText(filepath.Join(h.home, "hub", ".locks"), "a file in the place of the folder"))
	must(t, writeText(h.partial(), weights[:5]))
	mustFetch(t, pinned, onlyWeights, len(weights)-5)
	wantContent(t, h.partial(), weights[:5])
}
