// Package vectorfile reads and writes word vectors in the formats of word2vec, GloVe and fastText, and reads those of HistWords.
package vectorfile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/internal/input/unpack"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// Format is a kind of file. It is a pflag.Value.
type Format string

// The formats. Only package store reads and writes Parquet.
const (
	Word2Vec Format = "word2vec"
	Binary   Format = "word2vec-binary"
	GloVe    Format = "glove"
	FastText Format = "fasttext"
	Parquet  Format = "parquet"
)

// Formats names them all, for help and messages.
const Formats = "word2vec, word2vec-binary, glove, fasttext, parquet"

var extensions = map[Format]string{Word2Vec: ".txt", Binary: ".bin", GloVe: ".txt", FastText: ".vec", Parquet: ".parquet"}

func (f *Format) String() string { return string(*f) }

// Type names the value in help.
func (f *Format) Type() string { return "FORMAT" }

// Set takes a format's name in any case.
func (f *Format) Set(name string) error {
	if *f = Format(strings.ToLower(name)); extensions[*f] == "" {
		return errors.New("choose from " + Formats)
	}
	return nil
}

// Extension is the usual one, with its dot.
func (f Format) Extension() string { return extensions[f] }

// IsText reports whether it is one of the formats that are read alike.
func (f Format) IsText() bool { return f != Binary && f != Parquet }

// FormatOf goes by a path's extension, and returns "" for one that names no format.
func FormatOf(path string) Format {
	_, extension, _ := unpack.SplitName(path)
	for _, format := range []Format{Word2Vec, Binary, FastText, Parquet} {
		if extension == format.Extension() {
			return format
		}
	}
	return ""
}

// MaxDim bounds the time of an alignment, which grows with its cube.
const MaxDim = 4096

// Period is the vectors of one period, in the order of their file.
type Period struct {
	Name, Source string
	Dim          int
	Words        []string
	// Places, by row, are set if the vectors are those of uses. Append to it before Add.
	Places []Place
	values []float32
	seen   map[string]bool
	// These are the words that were left out: listed again, cut inside a character, or with only zeros for a vector.
	repeated, cut, zero []string
	// numbered are the words that end in a space and a number, which could also be a value too many.
	numbered []string
}

// Place is where a use lies. What is not known is zero.
type Place struct {
	Document, Text       string
	Position, Start, End int
}

// Vector returns that of Words[row].
func (p *Period) Vector(row int) []float32 { return p.values[row*p.Dim : (row+1)*p.Dim] }

// Add appends a word, unless it has a vector already and this is no use. The error does not say where in the file it was.
func (p *Period) Add(word string, vector []float32) error {
	if p.Dim == 0 {
		p.Dim = len(vector)
	}
	switch {
	case word == "":
		return errors.New("a vector has no word; remove it")
	case len(vector) != p.Dim:
		return fmt.Errorf("%q has %d values where %d are expected; all vectors must be equally long", word, len(vector), p.Dim)
	case p.Dim < 2 || p.Dim > MaxDim:
		return fmt.Errorf("%q has %s; a vector must have from 2 to %d", word, say.Count(p.Dim, "value"), MaxDim)
	case slices.ContainsFunc(vector, func(x float32) bool { return !(math.Abs(float64(x)) <= math.MaxFloat32) }):
		return fmt.Errorf("%q has a value that is missing or not finite; remove the word, or train again", word)
	case p.cut != nil && word == p.cut[len(p.cut)-1]:
		return nil
	case p.seen[word] && p.Places == nil:
		p.repeated = append(p.repeated, word)
		return nil
	case p.seen == nil:
		p.seen = map[string]bool{}
	}
	p.seen[word], p.Words, p.values = true, append(p.Words, word), append(p.values, vector...)
	return nil
}

// Finish refuses a period without vectors, and names the words that Add left out.
func (p *Period) Finish(report progress.Reporter) error {
	if len(p.Words) == 0 {
		return fmt.Errorf("%s holds no vectors; give a file with a word and its values on each line", p.Source)
	}
	if len(p.repeated) > 0 {
		report.Note("%s: kept the first vector of %s listed again: %s.", p.Source, say.Count(len(p.repeated), "word"), say.Some(p.repeated))
	}
	if len(p.cut) > 0 {
		report.Note("%s: left out %s cut inside a character: %s. If the file is not UTF-8, name its --encoding.", p.Source, say.Count(len(p.cut), "word"), say.Some(p.cut))
	}
	if len(p.numbered) > 0 {
		report.Note("%s: took a number before the %d values for the end of %s: %s.", p.Source, p.Dim, say.Count(len(p.numbered), "word"), say.Some(p.numbered))
	}
	if len(p.zero) > 0 {
		report.Note("%s: left out %s without a vector, for which the array has zeros: %s.", p.Source, say.Count(len(p.zero), "word"), say.Some(p.zero))
	}
	return nil
}
