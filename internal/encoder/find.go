package encoder

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"

	"lexshift/internal/encoder/bert"
	"lexshift/internal/encoder/hub"
	"lexshift/internal/progress"
)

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
