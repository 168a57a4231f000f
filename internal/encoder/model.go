// Package encoder gives each use of a word a vector, from a pretrained encoder that runs in this program.
package encoder

import (
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"path/filepath"
	"regexp"
	"strings"

	"lexshift/internal/encoder/hub"
)

// Small is the name of our own sense encoder: a public base, and an adapter that the folder train makes.
const Small = "lexshift-small"

// SmallUsualDistance is the mean cosine distance between its vectors for two senses of a word, over the nouns and verbs that were
// held out of its training. The training prints it, and it changes with the adapter.
const SmallUsualDistance = 0.09

// SmallBase is the model that the adapter was trained on, and fits alone.
var SmallBase = hub.Repository{
	Name:     "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
	Revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}

const (
	configFile    = "config.json"
	tokenizerFile = "tokenizer.json"
	weightsFile   = "model.safetensors"
)

var neededFiles = []string{configFile, tokenizerFile, weightsFile}

var smallFiles = []hub.File{
	{Name: configFile, SHA256: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"},
	{Name: tokenizerFile, SHA256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"},
	{Name: "tokenizer_config.json", SHA256: "5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b"},
	{Name: weightsFile, SHA256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"},
}

//go:embed lexshift-small.safetensors
var smallAdapter []byte

// Model is an encoder whose files are on this machine.
type Model struct {
	// Name is what Python's transformers is to load: the Folder, or where that may lack some files, the repository.
	Name     string
	Folder   string
	Revision string // its commit on the hub, where that is known
	Adapter  []byte // nil but for Small
	// Marked says that the model is known to have been trained on targets between <t> and </t>.
	Marked bool
}

// SmallAdapterHash returns the start of the adapter's SHA-256, which tells one release's from another's.
func SmallAdapterHash() string {
	sum := sha256.Sum256(smallAdapter)
	return hex.EncodeToString(sum[:6])
}

// IsSmall reports whether a model's name is Small, or leads to a folder with that in its name, as a copy may have.
// Such a folder must hold the files of SmallBase.
func IsSmall(name string) bool {
	return strings.Contains(strings.ToLower(filepath.Base(absolute(name))), Small)
}

// absolute returns a path in full, so that a folder's name counts however the path is spelt.
func absolute(name string) string {
	if path, err := filepath.Abs(name); err == nil {
		return path
	}
	return name
}

// markedName matches XL-LEXEME and XL-DURel in the last part of a name, or in the name of their folder in the hub's cache.
var markedName = regexp.MustCompile(`(?i)xl-(lexeme|durel)[^/]*(/snapshots/[^/]+)?$`)

// isMarked reports whether a model is one of those, or is named after one. Their authors' code always marks the target,
// whether or not the tokenizer has the marks as single tokens, so the vocabulary cannot tell.
func isMarked(name string) bool {
	return markedName.MatchString(filepath.ToSlash(absolute(name)))
}
