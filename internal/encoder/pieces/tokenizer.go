// Package pieces splits text into subword pieces as Hugging Face's tokenizers library does, from a tokenizer.json.
package pieces

import "errors"

// ErrUnsupported is wrapped by Load when the file uses a component or an option that this package lacks.
var ErrUnsupported = errors.New("not supported")

// A Piece is a vocabulary entry and the characters (runes) of the text, from Start up to End, that it stands for.
type Piece struct {
	ID         int32
	Start, End int
}

// A Tokenizer splits text into pieces. It is safe for concurrent use.
type Tokenizer struct{}

// Load reads a tokenizer.json.
func Load(path string) (*Tokenizer, error) { return nil, ErrUnsupported }

// Split returns the pieces of a text, without special tokens around them.
func (t *Tokenizer) Split(text string) []Piece { return nil }

// Frame returns the special ids that go before and after the pieces of one sentence.
func (t *Tokenizer) Frame() (opening, closing []int32) { return nil, nil }

// Has reports whether a token is in the vocabulary or among the added tokens.
func (t *Tokenizer) Has(token string) bool { return false }

// Size returns the greatest id plus one.
func (t *Tokenizer) Size() int { return 0 }
