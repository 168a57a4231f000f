// Package bert runs encoders of the families BERT, RoBERTa and XLM-R from their Hugging Face files.
package bert

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

// ErrUnsupported is wrapped by the error for a sound model that this package cannot run.
var ErrUnsupported = errors.New("not supported")

// Config is what a model's config.json says of its shape.
type Config struct {
	ModelType  string  `json:"model_type"`
	Dim        int     `json:"hidden_size"`
	Layers     int     `json:"num_hidden_layers"`
	Heads      int     `json:"num_attention_heads"`
	Inner      int     `json:"intermediate_size"`
	Vocabulary int     `json:"vocab_size"`
	Positions  int     `json:"max_position_embeddings"`
	TokenTypes int     `json:"type_vocab_size"`
	Epsilon    float64 `json:"layer_norm_eps"`
	PadID      int     `json:"pad_token_id"`

	Activation   string `json:"hidden_act"`
	PositionKind string `json:"position_embedding_type"`
	IsDecoder    bool   `json:"is_decoder"`
}

// ReadConfig reads a config.json. What that leaves out has the default that transformers gives it.
func ReadConfig(path string) (Config, error) {
	c := Config{
		Dim: 768, Layers: 12, Heads: 12, Inner: 3072, Positions: 512, TokenTypes: 2,
		Epsilon: 1e-12, PadID: 1, Activation: "gelu", PositionKind: "absolute",
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	// Another architecture may use the same keys for other things, so its name counts before any error.
	err = json.Unmarshal(text, &c)
	switch c.ModelType {
	case "bert", "roberta", "xlm-roberta", "camembert":
	default:
		if json.Valid(text) {
			return c, fmt.Errorf("the architecture %q is %w", c.ModelType, ErrUnsupported)
		}
	}
	switch {
	case err != nil:
		return c, fmt.Errorf("config.json is damaged: %w", err)
	case c.Activation != "gelu":
		return c, fmt.Errorf("the activation %q is %w", c.Activation, ErrUnsupported)
	case c.PositionKind != "absolute":
		return c, fmt.Errorf("positions of the kind %q are %w", c.PositionKind, ErrUnsupported)
	case c.IsDecoder:
		return c, fmt.Errorf("a decoder is %w", ErrUnsupported)
	case min(c.Dim, c.Layers, c.Heads, c.Inner, c.Vocabulary, c.TokenTypes, c.MaxPieces()) < 1 || c.Dim%c.Heads != 0 || c.firstPosition() < 0:
		return c, errors.New("config.json is damaged: its sizes are missing or do not fit together")
	}
	return c, nil
}

// firstPosition returns the position of a sentence's first piece. RoBERTa and its kin count on from their padding's id.
func (c Config) firstPosition() int {
	if c.ModelType == "bert" {
		return 0
	}
	return c.PadID + 1
}

// MaxPieces returns the length of the longest sentence that the model can read.
func (c Config) MaxPieces() int { return c.Positions - c.firstPosition() }
