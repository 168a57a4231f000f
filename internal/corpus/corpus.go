// Package corpus finds and reads the documents in users' files.
package corpus

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"lexshift/internal/date"
	"lexshift/internal/textfile"
)

// Document is one text.
type Document struct {
	Source string // what identifies it in its corpus
	Root   string // the PATH it was found under
	Name   string // for messages
	Title  string
	Date   date.Date
	// AmbiguousName is set when the file name holds several possible years.
	AmbiguousName bool
	Meta          map[string]string
	Text          string
}

// Hash identifies the document's text, however it was encoded or compressed.
func (d Document) Hash() string {
	hash := sha256.New()
	_, _ = io.WriteString(hash, d.Text)
	return hex.EncodeToString(hash.Sum(nil))
}

// Read returns the document in a plain or gzipped text file.
func Read(file File, encoding textfile.Encoding) (Document, error) {
	if !utf8.ValidString(file.Path) {
		return Document{}, fmt.Errorf("%q: the path is not UTF-8; rename the file", file.Name)
	}
	opened, err := os.Open(file.Path)
	if err != nil {
		return Document{}, textfile.Explain(file.Name, err)
	}
	defer func() { _ = opened.Close() }()
	stem, _, gzipped := splitName(file.Path)
	var content io.Reader = opened
	if gzipped {
		if content, err = gzip.NewReader(opened); err != nil {
			return Document{}, fmt.Errorf("%s is not a gzip file (%w); unpack or rename it", file.Name, err)
		}
	}
	document := Document{Source: file.Path, Root: file.Root, Name: file.Name, Title: stem}
	document.Date, document.AmbiguousName = date.FromName(stem)
	document.Text, err = encoding.ReadAll(content, file.Name)
	return document, err
}
