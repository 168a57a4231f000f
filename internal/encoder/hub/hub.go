// Package hub fetches the files of a model from Hugging Face into the cache that Python's huggingface_hub uses too.
// It reads that library's environment variables, and sends nothing but the names of the files and the user's token.
package hub

import (
	"context"
	"errors"
)

// File names a file of a model.
type File struct {
	Name     string // its path in the repository, with slashes
	SHA256   string // its pinned hash in hexadecimal, or empty
	Optional bool   // whether a model may lack it
}

// Repository names a model on the hub.
type Repository struct {
	Name     string // "owner/model"
	Revision string // a commit of 40 hexadecimal digits, or empty for main
}

// Progress hears how a download goes.
type Progress interface {
	Start(bytes int64)
	Advance(bytes int64)
}

// Fetch returns the snapshot folder of the cache that holds the files.
func Fetch(ctx context.Context, repository Repository, files []File, progress Progress) (folder string, err error) {
	return "", errors.ErrUnsupported
}

// Check checks the pinned hashes of the files in a folder.
func Check(folder string, files []File) error { return errors.ErrUnsupported }

// Revision returns the commit of a snapshot folder, or "" for any other folder.
func Revision(folder string) string { return "" }
