// Package encoder gives each use of a word a vector, from a pretrained encoder that runs in this program.
package encoder

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize"

	"lexshift/internal/encoder/bert"
	"lexshift/internal/encoder/hub"
	"lexshift/internal/progress"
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

// ErrNoFolder is wrapped by the error for a name that can only be a path, where there is no folder.
var ErrNoFolder = errors.New("that is no folder")

// Find returns the model of a name: Small, a folder, or a repository on the hub, which it downloads unless that is cached.
// It refuses a model that Load cannot run before it downloads the weights. Its errors include those of the package hub.
func Find(ctx context.Context, name string, report progress.Reporter) (Model, error) {
	return find(ctx, name, report, func(repository hub.Repository, folder string) error {
		if _, err := bert.ReadConfig(filepath.Join(folder, configFile)); err != nil {
			return err
		}
		_, err := download(ctx, repository, report, hub.File{Name: tokenizerFile}, hub.File{Name: weightsFile})
		return err
	})
}

// tokenizerFiles are those from which transformers makes one tokenizer or another. A model has some of them.
var tokenizerFiles = []string{
	tokenizerFile, "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json", "vocab.txt", "vocab.json", "merges.txt",
	"sentencepiece.bpe.model", "spiece.model", "spm.model", "tokenizer.model",
}

// FindAny is Find for Python's transformers, which runs any architecture. It leaves weights that come in several files to that library.
func FindAny(ctx context.Context, name string, report progress.Reporter) (Model, error) {
	return find(ctx, name, report, func(repository hub.Repository, _ string) (err error) {
		// The last choice is for a model that has neither kind of weights in one file.
		for _, required := range []string{weightsFile, "pytorch_model.bin", configFile} {
			files := []hub.File{{Name: required}}
			for _, name := range tokenizerFiles {
				files = append(files, hub.File{Name: name, Optional: true})
			}
			_, err = download(ctx, repository, report, files...)
			// Without a network, the cache may still hold the weights in the next form.
			if !errors.As(err, new(*hub.MissingFileError)) && !errors.As(err, new(*hub.UnreachableError)) {
				break
			}
		}
		return err
	})
}

// find calls fetchRest for a model of the hub, once its folder in the cache has its config.json.
func find(ctx context.Context, name string, report progress.Reporter, fetchRest func(hub.Repository, string) error) (Model, error) {
	info, err := os.Stat(name)
	isFolder := err == nil && info.IsDir()
	if _, err := os.Stat(filepath.Join(name, configFile)); err != nil && strings.EqualFold(name, Small) {
		isFolder = false // one that only happens to have the default's name
	}
	model := Model{Name: name, Folder: name, Marked: isMarked(name)}
	switch {
	case isFolder && IsSmall(name):
		return small(name), hub.Check(name, smallFiles)
	case isFolder:
		model.Revision = hub.Revision(name)
		return model, nil
	case strings.EqualFold(name, Small):
		folder, err := download(ctx, SmallBase, report, smallFiles...)
		return small(folder), err
	case !filepath.IsLocal(name) || strings.HasPrefix(name, ".") || strings.Count(filepath.ToSlash(name), "/") > 1 || IsSmall(name):
		return Model{}, ErrNoFolder
	}
	if model.Folder, err = hub.Fetch(ctx, hub.Repository{Name: name}, []hub.File{{Name: configFile}}, nil); err != nil {
		return Model{}, err
	}
	model.Revision = hub.Revision(model.Folder)
	return model, fetchRest(hub.Repository{Name: name, Revision: model.Revision}, model.Folder)
}

func small(folder string) Model {
	return Model{Name: folder, Folder: folder, Revision: SmallBase.Revision, Adapter: smallAdapter}
}

// Addresses returns where a browser finds the files that a folder must hold to serve as the model of a name.
func Addresses(name string) (addresses []string) {
	repository, files := name+"/resolve/main/", neededFiles
	if IsSmall(name) {
		repository, files = SmallBase.Name+"/resolve/"+SmallBase.Revision+"/", nil
		for _, file := range smallFiles {
			files = append(files, file.Name)
		}
	}
	for _, file := range files {
		addresses = append(addresses, "https://huggingface.co/"+repository+file)
	}
	return addresses
}

func download(ctx context.Context, repository hub.Repository, report progress.Reporter, files ...hub.File) (folder string, err error) {
	shown := downloadProgress{Stage: progress.Silent{}, name: repository.Name, report: report}
	if repository == SmallBase {
		shown.name += ", the base of " + Small
	}
	defer func() { shown.End() }()
	return hub.Fetch(ctx, repository, files, &shown)
}

// downloadProgress says the size of a download, and then shows it as a stage.
type downloadProgress struct {
	progress.Stage
	name   string
	report progress.Reporter
}

func (d *downloadProgress) Start(bytes int64) {
	d.report.Note("Downloading %s of the model %s. It is kept in Hugging Face's cache for later runs.", humanize.Bytes(uint64(bytes)), d.name)
	d.Stage = d.report.Start("Downloading", bytes)
}
