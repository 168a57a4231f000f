package hub

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestEachCacheVariableOverridesThoseBefore(t *testing.T) {
	newFakeHub(t)
	t.Setenv("HF_HOME", "")
	for _, step := range []struct{ variable, value, want string }{
		{"XDG_CACHE_HOME", "", ".cache/huggingface/hub"},
		{"XDG_CACHE_HOME", "~/caches", "caches/huggingface/hub"},
		{"HF_HOME", "$HOME/hf", "hf/hub"},
		{"HUGGINGFACE_HUB_CACHE", "~/older", "older"},
		{"HF_HUB_CACHE", "~/newer", "newer"},
	} {
		t.Setenv(step.variable, step.value)
		got, err := cacheFolder()
		if want := filepath.Join(os.Getenv("HOME"), step.want); err != nil || got != want {
			t.Errorf("with %s=%s the cache is %s (%v), want %s", step.variable, step.value, got, err, want)
		}
	}
}

func TestEachTokenVariableOverridesThoseBefore(t *testing.T) {
	h := newFakeHub(t)
	must(t, writeText(filepath.Join(h.home, "token"), "stored\n"))
	must(t, writeText(filepath.Join(h.home, "other"), "elsewhere"))
	for _, step := range []struct{ variable, value, want string }{
		{"HF_TOKEN", "", "stored"},
		{"HF_TOKEN_PATH", filepath.Join(h.home, "other"), "elsewhere"},
		{"HUGGING_FACE_HUB_TOKEN", "older", "older"},
		{"HF_TOKEN", "newer", "newer"},
		{"HF_HUB_DISABLE_IMPLICIT_TOKEN", "true", ""},
	} {
		t.Setenv(step.variable, step.value)
		if got := token(); got != step.want {
			t.Errorf("with %s the token is %q, want %q", step.variable, got, step.want)
		}
	}
}

func TestTimeLimit(t *testing.T) {
	for value, seconds := range map[string]time.Duration{"": 10, "0": 10, "-1": 10, "NaN": 10, "soon": 10, "300": 300, "1500000000": 86400, "1e999": 86400} {
		t.Setenv("HF_HUB_ETAG_TIMEOUT", value)
		if got := timeLimit("HF_HUB_ETAG_TIMEOUT"); got != seconds*time.Second {
			t.Errorf("%q gives %v", value, got)
		}
	}
}
