package pieces

import (
	"errors"
	"fmt"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// ErrUnsupported is wrapped by Load when the file uses a component or an option that this package lacks.
var ErrUnsupported = errors.New("not supported")

// tokenizerFile is the part of a tokenizer.json that bears on Split. The decoder, truncation and padding do not.
type tokenizerFile struct {
	Version       string       `json:"version"`
	AddedTokens   []addedToken `json:"added_tokens"`
	Normalizer    options      `json:"normalizer"`
	PreTokenizer  options      `json:"pre_tokenizer"`
	PostProcessor options      `json:"post_processor"`
	Model         modelFile    `json:"model"`
}

// modelFile keeps a model's two long lists apart from its options, so that they are parsed only once.
type modelFile struct {
	Vocabulary *vocabulary `json:"vocab"`
	Merges     []mergePair `json:"merges"`
	Options    options     `json:",inline"`
}

// Load reads a tokenizer.json.
func Load(path string) (*Tokenizer, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	t, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

func parse(data []byte) (*Tokenizer, error) {
	var file tokenizerFile
	err := json.Unmarshal(data, &file, jsontext.AllowDuplicateNames(true))
	if err != nil {
		return nil, err
	}
	if file.Version != "" && file.Version != "1.0" {
		return nil, fmt.Errorf("version %q is %w", file.Version, ErrUnsupported)
	}
	if file.Model.Vocabulary == nil {
		return nil, errors.New("the model has no vocabulary")
	}

	t := &Tokenizer{vocabulary: file.Model.Vocabulary}
	if err := readComponents("normalizer", "normalizers", file.Normalizer, t.addNormalizer); err != nil {
		return nil, err
	}
	if err := readComponents("pre-tokenizer", "pretokenizers", file.PreTokenizer, t.addPreTokenizer); err != nil {
		return nil, err
	}
	if err := t.setModel(file.Model); err != nil {
		return nil, err
	}
	t.added, err = newAddedTokens(file.AddedTokens, t.vocabulary, t.normalizers)
	if err != nil {
		return nil, err
	}
	if err := readComponents("post-processor", "processors", file.PostProcessor, t.addPostProcessor); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Tokenizer) setModel(file modelFile) error {
	// Old files do not name the model's type, which then shows in what the model has.
	c := &component{role: "model", kind: "WordPiece", options: file.Options}
	if file.Merges != nil {
		c.kind = "BPE"
	} else if t.vocabulary.scores != nil {
		c.kind = "Unigram"
	} else if file.Options["max_input_chars_per_word"] == nil {
		c.kind = "WordLevel"
	}
	c.optional("type", &c.kind)

	switch c.kind {
	case "WordPiece":
		t.model = newWordPiece(c, t.vocabulary)
	case "BPE":
		t.model = newBPE(c, t.vocabulary, file.Merges, t.preTokenizers)
	case "Unigram":
		t.model = newUnigram(c, t.vocabulary)
	default:
		c.unsupported("this type")
	}
	return c.finish()
}
