// Package hub fetches the files of a model from Hugging Face into the cache that Python's huggingface_hub uses too.
// It reads that library's environment variables, and sends nothing but the names of the files and the user's token.
package hub

import (
	"fmt"
	"regexp"
	"strings"
)

// File names a file of a model.
type File struct {
	Name     string // its path in the repository, with slashes
	SHA256   string // its pinned hash in lower-case hexadecimal, or empty
	Optional bool   // whether a model may lack it
}

// Repository names a model on the hub.
type Repository struct {
	Name     string // "owner/model"
	Revision string // a commit of 40 hexadecimal digits, or empty for main
}

// Progress hears how a download goes, on the goroutine that called Fetch.
type Progress interface {
	// Start is called once, before any content is fetched, with the number of bytes that remain to be fetched.
	// It is not called if the cache has every file.
	Start(bytes int64)
	// Advance reports some more bytes. When a download succeeds they add up to the number given to Start,
	// since a byte that has to be fetched again is counted only once.
	Advance(bytes int64)
}

// Names become parts of paths and URLs. None that has one of these shapes can lead out of its folder.
var (
	repositoryShape = regexp.MustCompile(`^(\w([\w.-]*\w)?/)?\w([\w.-]*\w)?$`)
	fileShape       = regexp.MustCompile(`^(\w[\w.-]*/)*\w[\w.-]*$`)
	sha1Shape       = regexp.MustCompile(`^[0-9a-f]{40}$`)
	sha256Shape     = regexp.MustCompile(`^[0-9a-f]{64}$`)
)

// validate refuses a name that the hub does not allow. Two hyphens stand for the slash in the name of the cache's folder.
func (r Repository) validate() error {
	if !repositoryShape.MatchString(r.Name) || strings.Contains(r.Name, "--") || strings.Contains(r.Name, "..") {
		return fmt.Errorf("%q is not a model's name, which has the form owner/model", r.Name)
	}
	if r.Revision != "" && !sha1Shape.MatchString(r.Revision) {
		return fmt.Errorf("the revision %q is not a commit of 40 hexadecimal digits", r.Revision)
	}
	return nil
}

func validateFiles(files []File) error {
	for _, file := range files {
		if !fileShape.MatchString(file.Name) {
			return fmt.Errorf("%q is not the name of a file within a model", file.Name)
		}
		if file.SHA256 != "" && !sha256Shape.MatchString(file.SHA256) {
			return fmt.Errorf("the hash that is pinned for %s is not 64 hexadecimal digits in lower case", file.Name)
		}
	}
	return nil
}
