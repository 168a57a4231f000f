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
	"lexshift/internal/metadata"
	"lexshift/internal/textfile"
)

// Document is one text.
type Document struct {
	metadata.Document
	Name string // for messages
	Text string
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
	document := Document{Document: metadata.Document{Source: file.Path, Record: metadata.Record{Name: factsFromName(stem)}}, Name: file.Name}
	document.Text, err = encoding.ReadAll(content, file.Name)
	return document, err
}

func factsFromName(stem string) metadata.Facts {
	facts := metadata.Facts{Title: stem}
	var ambiguous bool
	if facts.Date, ambiguous = date.FromName(stem); ambiguous {
		facts.Doubt = metadata.SeveralYears
	}
	return facts
}
