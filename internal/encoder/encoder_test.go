package encoder

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"lexshift/internal/encoder/encodertest"
	"lexshift/internal/vec"
)

var update = flag.Bool("update", false, "rewrite testdata/expected.json; needs a python3 with torch and transformers")

var words = []string{"the", "bank", "river", "up", "down", "snow", "##ing"}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tinyModel(t *testing.T, tiny encodertest.Model) Model {
	t.Helper()
	folder := t.TempDir()
	check(t, tiny.Write(folder))
	return Model{Folder: folder}
}

var plainBERT = encodertest.Model{Type: "bert", Floats: "F32", Words: words}

func embed(t *testing.T, model Model, options Options, uses ...Use) vec.Matrix {
	t.Helper()
	e, err := Load(t.Context(), model, options)
	check(t, err)
	defer func() { check(t, e.Close()) }()
	var done atomic.Int64
	vectors, err := e.Embed(t.Context(), uses, func(uses int) { done.Add(int64(uses)) })
	check(t, err)
	if int(done.Load()) != len(uses) {
		t.Errorf("progress counted %d of %d uses", done.Load(), len(uses))
	}
	return vectors
}

func use(before, word, after string) Use {
	start := len([]rune(before))
	return Use{Text: before + word + after, Start: start, End: start + len([]rune(word))}
}

func cosine(a, b []float32) float64 {
	ab, aa, bb := vec.Products(a, b)
	return ab / math.Sqrt(aa*bb)
}

func TestVectorsAreThoseOfTransformers(t *testing.T) {
	last := Options{Layers: []int{-1}, MaxPieces: 128}
	narrow := Options{Layers: []int{-1}, MaxPieces: 16}
	short := use("𝔸 café, the ", "snowing", " bank.")
	ups, downs := func(n int) string { return strings.Repeat("up ", n) }, func(n int) string { return strings.Repeat(" down", n) }
	roberta := encodertest.Model{Type: "roberta", Floats: "F16", Prefix: "roberta.", Words: words}
	marks := encodertest.Model{Type: "bert", Floats: "F32", Words: append([]string{"<t>"}, words...)}
	// Read is the text that the model must read, and Pooled the pieces of it that make the vector. Both are worked out by hand.
	cases := []struct {
		Name, Folder string
		tiny         encodertest.Model
		Adapted      bool
		Options      Options
		use          Use
		Read         string
		Pooled       [2]int
	}{
		{Name: "bert", tiny: plainBERT, Options: last, use: short, Read: short.Text, Pooled: [2]int{8, 10}},
		{Name: "old bert", tiny: encodertest.Model{Type: "bert", Floats: "F32", Prefix: "bert.", Words: words}, Options: last, use: short, Read: short.Text, Pooled: [2]int{8, 10}},
		{Name: "roberta", tiny: roberta, Options: last, use: short, Read: short.Text, Pooled: [2]int{8, 10}},
		{Name: "xlm-roberta", tiny: encodertest.Model{Type: "xlm-roberta", Floats: "BF16", Words: words}, Options: last, use: short, Read: short.Text, Pooled: [2]int{8, 10}},
		{Name: "adapter", tiny: plainBERT, Adapted: true, Options: last, use: short, Read: short.Text, Pooled: [2]int{8, 10}},
		{Name: "some layers", tiny: plainBERT, Options: Options{Layers: []int{0, -2, 1, 1}, MaxPieces: 128}, use: short, Read: short.Text, Pooled: [2]int{8, 10}},
		{Name: "the input", tiny: plainBERT, Options: Options{Layers: []int{0}, MaxPieces: 128}, use: short, Read: short.Text, Pooled: [2]int{8, 10}},
		{Name: "centred", tiny: plainBERT, Options: narrow, use: use(ups(90), "bank", downs(90)), Read: ups(6) + "bank" + downs(7), Pooled: [2]int{7, 8}},
		{Name: "near the start", tiny: plainBERT, Options: narrow, use: use(ups(2), "bank", downs(90)), Read: ups(2) + "bank" + downs(11), Pooled: [2]int{3, 4}},
		{Name: "at the end", tiny: plainBERT, Options: narrow, use: use(ups(90), "bank", ""), Read: ups(13) + "bank", Pooled: [2]int{14, 15}},
		{Name: "a long target", tiny: plainBERT, Options: narrow, use: use("the ", ups(20)+"bank", " down"), Read: ups(14), Pooled: [2]int{1, 15}},
		{Name: "all positions", tiny: roberta, Options: last, use: use(ups(90), "bank", ""), Read: ups(61) + "bank", Pooled: [2]int{62, 63}},
		{Name: "marked", tiny: plainBERT, Options: Options{Layers: []int{-1}, MaxPieces: 16, Mark: true}, use: use(ups(9), "bank", downs(9)), Read: ups(3) + "<t> bank </t>" + downs(3), Pooled: [2]int{0, 16}},
		{Name: "a mark in the vocabulary", tiny: marks, Options: last, use: use("the ", "bank", "."), Read: "the <t> bank </t>.", Pooled: [2]int{0, 12}},
	}
	adapter, err := encodertest.Adapter()
	check(t, err)
	for i := range cases {
		cases[i].Folder = tinyModel(t, cases[i].tiny).Folder
		check(t, os.WriteFile(filepath.Join(cases[i].Folder, "adapter.safetensors"), adapter, 0o644))
	}
	if *update {
		input, err := json.Marshal(cases)
		check(t, err)
		python := exec.Command("python3", "testdata/expected.py")
		python.Stdin, python.Stderr = bytes.NewReader(input), os.Stderr
		printed, err := python.Output()
		check(t, err)
		check(t, os.WriteFile("testdata/expected.json", printed, 0o644))
	}
	text, err := os.ReadFile("testdata/expected.json")
	check(t, err)
	var expected map[string][]float32
	check(t, json.Unmarshal(text, &expected))

	for _, c := range cases {
		model, want := Model{Folder: c.Folder}, expected[c.Name]
		if c.Adapted {
			model.Adapter = adapter
		}
		c.Options.Threads = 1
		exact := embed(t, model, c.Options, c.use).Row(0)
		if !slices.EqualFunc(exact, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 }) {
			t.Errorf("%s:\ngot  %v\nwant %v", c.Name, exact, want)
		}
		c.Options.Int8 = true
		rounded := embed(t, model, c.Options, c.use).Row(0)
		if similarity := cosine(rounded, want); !(similarity > 0.995) {
			t.Errorf("%s: the cosine in 8 bits is %v", c.Name, similarity)
		}
		if slices.Equal(rounded, exact) != (c.Name == "the input") {
			t.Errorf("%s: 8 bits should change the vector, unless no layer is run", c.Name)
		}
	}
}

// randomUses returns uses in texts of many lengths, of which most have several uses and some are longer than a window.
func randomUses(texts int) (uses []Use) {
	random := rand.New(rand.NewPCG(3, 4))
	for range texts {
		tokens := make([]string, 1+random.IntN(40))
		for i := range tokens {
			tokens[i] = []string{"the", "bank", "river", "snowing", "quay"}[random.IntN(5)]
		}
		text := strings.Join(tokens, " ")
		for range 1 + random.IntN(4) {
			at := random.IntN(len(tokens))
			start := len(strings.Join(tokens[:at+1], " ")) - len(tokens[at])
			uses = append(uses, Use{Text: text, Start: start, End: start + len(tokens[at])})
		}
	}
	random.Shuffle(len(uses), func(i, j int) { uses[i], uses[j] = uses[j], uses[i] })
	return uses
}

func TestAVectorDependsNeitherOnItsBatchNorOnTheThreads(t *testing.T) {
	model, uses := tinyModel(t, plainBERT), randomUses(120)
	for _, options := range []Options{{Int8: true}, {}, {Int8: true, Mark: true}} {
		options.Layers, options.MaxPieces, options.Threads = []int{1, -1}, 40, 5
		together := embed(t, model, options, uses...)
		options.Threads = 1
		if !slices.Equal(embed(t, model, options, uses...).Values(), together.Values()) {
			t.Errorf("%+v: one thread gives other vectors than five", options)
		}
		for i := 0; i < len(uses); i += 7 {
			if !slices.Equal(embed(t, model, options, uses[i]).Row(0), together.Row(i)) {
				t.Fatalf("%+v: %+v has another vector when it is alone", options, uses[i])
			}
		}
	}
}

func TestTheTargetsOfASentenceShareAPass(t *testing.T) {
	e, err := Load(t.Context(), tinyModel(t, plainBERT), Options{Layers: []int{-1}, MaxPieces: 16, Threads: 1})
	check(t, err)
	defer func() { check(t, e.Close()) }()
	windows, err := e.windows([]Use{use("the ", "river", " bank"), use("the river ", "bank", "")}, []int{0, 1})
	check(t, err)
	if len(windows) != 1 || len(windows[0].Spans) != 2 {
		t.Errorf("got %+v", windows)
	}
}

func TestEmbedRefusesWhatItCannotRead(t *testing.T) {
	e, err := Load(t.Context(), tinyModel(t, plainBERT), Options{Layers: []int{-1}, MaxPieces: 16, Threads: 2})
	check(t, err)
	defer func() { check(t, e.Close()) }()
	if _, err := e.Embed(t.Context(), []Use{use("the ", "\u200b", " bank")}, func(int) {}); !errors.As(err, new(DroppedError)) {
		t.Errorf("a word without pieces: %v", err)
	}
	if _, err := e.Embed(t.Context(), []Use{{Text: "café", Start: 2, End: 5}}, func(int) {}); err == nil {
		t.Error("a use beyond its text was read")
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := e.Embed(ctx, randomUses(200), func(int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("after an interruption: %v", err)
	}
	cancel()
}

func TestLoadSaysWhatIsWrongWithAFolder(t *testing.T) {
	replace := func(old, replacement string) func([]byte) []byte {
		return func(data []byte) []byte { return bytes.Replace(data, []byte(old), []byte(replacement), 1) }
	}
	for _, c := range []struct {
		file        string
		change      func([]byte) []byte // nil removes the file
		says        string
		needsPython bool
	}{
		{configFile, nil, "no file config.json", false},
		{weightsFile, nil, "no file model.safetensors", true},
		{tokenizerFile, nil, "no file tokenizer.json", true},
		{configFile, replace(`"bert"`, `"distilbert"`), `architecture "distilbert"`, true},
		{configFile, replace(`{`, `{"hidden_act": "relu",`), `activation "relu"`, true},
		{configFile, replace(`{`, `{"position_embedding_type": "relative_key",`), "relative_key", true},
		{configFile, replace(`}`, ``), "config.json is damaged", false},
		{configFile, replace(`"num_attention_heads":4`, `"num_attention_heads":0`), "config.json is damaged", false},
		{configFile, replace(`"hidden_size":40`, `"hidden_size":4000000000`), "has the shape", false},
		{configFile, replace(`"num_hidden_layers":3`, `"num_hidden_layers":3000000000`), "without the tensor", true},
		{weightsFile, func(data []byte) []byte { return data[:len(data)/2] }, "cut short", false},
		{weightsFile, func([]byte) []byte { return []byte{} }, "empty", false},
		{weightsFile, func([]byte) []byte { return []byte("version https://git-lfs.github.com/spec/v1\n") }, "damaged", false},
		{weightsFile, replace("layer.1.attention.self.key.bias", "layer.1.attention.self.kez.bias"), "without the tensor", true},
		{tokenizerFile, replace(`"bank":5`, `"bank":500`), "another model", false},
	} {
		model := tinyModel(t, plainBERT)
		path := filepath.Join(model.Folder, c.file)
		data, err := os.ReadFile(path)
		check(t, errors.Join(err, os.Remove(path)))
		if c.change != nil {
			check(t, os.WriteFile(path, c.change(data), 0o644))
		}
		_, err = Load(t.Context(), model, Options{Layers: []int{-1}, MaxPieces: 16, Threads: 2})
		if err == nil || !strings.Contains(err.Error(), c.says) || NeedsPython(err) != c.needsPython {
			t.Errorf("want %q, got %v", c.says, err)
		}
	}
	for _, layer := range []int{4, -5} {
		if _, err := Load(t.Context(), tinyModel(t, plainBERT), Options{Layers: []int{layer}}); !errors.Is(err, LayerError{3}) {
			t.Errorf("layer %d: %v", layer, err)
		}
	}
}
