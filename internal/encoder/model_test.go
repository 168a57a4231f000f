package encoder

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"lexshift/internal/encoder/encodertest"
	"lexshift/internal/encoder/hub"
	"lexshift/internal/progress"
)

func TestMarkedModelsAreKnownByName(t *testing.T) {
	for name, want := range map[string]bool{
		"pierluigic/xl-lexeme":                             true,
		"sachinn1/xl-durel":                                true,
		"models/XL-LEXEME/":                                true,
		"someone/xl-lexeme-romanian":                       true,
		"hub/models--pierluigic--xl-lexeme/snapshots/0a1b": true,
		"hub/models--sachinn1--xl-durel/snapshots/0a1b/":   true,
		"FacebookAI/xlm-roberta-large":                     false,
		"xl-lexeme-study/bert":                             false,
	} {
		if got := isMarked(name); got != want {
			t.Errorf("%s: %v", name, got)
		}
	}
}

const commit = "0123456789012345678901234567890123456789"

// serve answers for every repository with the files of a folder. It returns a function that lists those sent so far.
func serve(t *testing.T, folder string) (sent func() []string) {
	var mutex sync.Mutex
	var names []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := path.Base(r.URL.Path)
		w.Header().Set("X-Repo-Commit", strings.Replace(path.Base(path.Dir(r.URL.Path)), "main", commit, 1))
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			w.Header().Set("X-Error-Code", "EntryNotFound")
			http.NotFound(w, r)
			return
		}
		if r.Method == http.MethodGet {
			mutex.Lock()
			names = append(names, name)
			mutex.Unlock()
		}
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(data)))
		http.ServeFile(w, r, filepath.Join(folder, name))
	}))
	t.Cleanup(server.Close)
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "HF_") || strings.HasPrefix(name, "HUGGING") || strings.HasPrefix(name, "TRANSFORMERS_") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("HF_HOME", t.TempDir())
	t.Setenv("HF_ENDPOINT", server.URL)
	return func() []string {
		mutex.Lock()
		defer mutex.Unlock()
		return slices.Sorted(slices.Values(names))
	}
}

func TestAModelIsDownloadedOnceAndItsSizeIsSaid(t *testing.T) {
	sent := serve(t, tinyModel(t, plainBERT).Folder)
	report := &progress.Warnings{Reporter: progress.Silent{}}
	for range 2 {
		model, err := Find(t.Context(), "someone/tiny", report)
		check(t, err)
		if model.Revision != commit || model.Adapter != nil || embed(t, model, Options{Layers: []int{1}, MaxPieces: 16, Threads: 1}, use("", "bank", "")).Dim != encodertest.Dim {
			t.Errorf("got %+v", model)
		}
	}
	if notes := report.Lines(); len(notes) != 1 || !strings.Contains(notes[0], " kB of the model someone/tiny") {
		t.Errorf("notes: %q", notes)
	}
	if got := sent(); !slices.Equal(got, []string{configFile, weightsFile, tokenizerFile}) {
		t.Errorf("sent: %q", got)
	}
}

func TestTheWeightsOfAnotherArchitectureAreFetchedOnlyForPython(t *testing.T) {
	sent := serve(t, tinyModel(t, encodertest.Model{Type: "deberta", Floats: "F32"}).Folder)
	if _, err := Find(t.Context(), "someone/tiny", progress.Silent{}); !NeedsPython(err) || !slices.Equal(sent(), []string{configFile}) {
		t.Errorf("got %v, after %q", err, sent())
	}
	model, err := FindAny(t.Context(), "someone/tiny", progress.Silent{})
	if err != nil || model.Name != "someone/tiny" || !slices.Equal(sent(), []string{configFile, weightsFile, tokenizerFile}) {
		t.Errorf("got %+v and %v, after %q", model, err, sent())
	}
}

func TestSmallTakesNoOtherBase(t *testing.T) {
	folder := filepath.Join(t.TempDir(), Small+" (1)")
	check(t, plainBERT.Write(folder))
	check(t, os.WriteFile(filepath.Join(folder, "tokenizer_config.json"), []byte("{}"), 0o644))
	serve(t, folder)
	for _, name := range []string{Small, folder} {
		if _, err := Find(t.Context(), name, progress.Silent{}); !errors.As(err, new(*hub.HashError)) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSmallIsKnownByItsFolderHoweverThatIsSpelt(t *testing.T) {
	folder := filepath.Join(t.TempDir(), Small)
	check(t, os.Mkdir(folder, 0o755))
	serve(t, t.TempDir())
	t.Chdir(filepath.Dir(folder))
	t.Setenv("HF_HUB_OFFLINE", "1")
	if _, err := Find(t.Context(), Small, progress.Silent{}); !errors.Is(err, hub.ErrOffline) {
		t.Errorf("a folder that holds no model stood in for the default: %v", err)
	}
	check(t, plainBERT.Write(folder))
	t.Chdir(folder)
	if _, err := Find(t.Context(), ".", progress.Silent{}); !errors.As(err, new(*hub.HashError)) {
		t.Errorf("from within its folder, it was taken for another model: %v", err)
	}
}

func TestACachedModelServesWhenTheHubRefuses(t *testing.T) {
	serve(t, tinyModel(t, plainBERT).Folder)
	_, err := Find(t.Context(), "someone/tiny", progress.Silent{})
	check(t, err)
	filter := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	defer filter.Close()
	t.Setenv("HF_ENDPOINT", filter.URL)
	_, err = Find(t.Context(), "someone/tiny", progress.Silent{})
	check(t, err)
}

func TestAPathIsNeverSentToTheHub(t *testing.T) {
	sent := serve(t, tinyModel(t, plainBERT).Folder)
	for _, name := range []string{"./tiny", "../tiny", "my/own/tiny", filepath.Join(t.TempDir(), "tiny"), "models/" + Small} {
		if _, err := Find(t.Context(), name, progress.Silent{}); !errors.Is(err, ErrNoFolder) || len(sent()) > 0 {
			t.Errorf("%s: %v, after %q", name, err, sent())
		}
	}
}

func TestTheAdapterIsWholeAndSmall(t *testing.T) {
	adapter, err := safetensors.Deserialize(smallAdapter)
	check(t, err)
	if _, hasHead := adapter.Tensor("head.weight"); !hasHead || len(smallAdapter) > 8e6 {
		t.Errorf("%d bytes, with the tensors %v", len(smallAdapter), adapter.Names())
	}
}
