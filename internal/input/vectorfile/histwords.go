package vectorfile

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	pickle "github.com/kisielk/og-rek"

	"lexshift/internal/input/textfile"
)

const numPyMagic = "\x93NUMPY"

// HistWords returns, for a path such as 1900-w.npy, the path without that ending and the path of its words, 1900-vocab.pkl.
func HistWords(path string) (stem, words string, is bool) {
	stem, is = strings.CutSuffix(path, "-w.npy")
	return stem, stem + "-vocab.pkl", is
}

// ReadHistWords fills a period from a NumPy array with a row for each word of a pickled list.
func (p *Period) ReadHistWords(array *bufio.Reader, wordsPath string) error {
	words, err := readPickledWords(wordsPath)
	if err != nil {
		return err
	}
	shape, err := readArrayHeader(array)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w; save it with numpy.save(path, numpy.ascontiguousarray(vectors, dtype='<f4'))", p.Source, err)
	case shape.rows != len(words):
		return fmt.Errorf("%s has %d rows, and %s has %d words; fetch both again", p.Source, shape.rows, wordsPath, len(words))
	case shape.columns > MaxDim:
		return fmt.Errorf("%s has %d dimensions, and the limit is %d", p.Source, shape.columns, MaxDim)
	}
	row, vector := make([]byte, shape.columns*shape.width), make([]float32, shape.columns)
	for _, word := range words {
		if _, err := io.ReadFull(array, row); err != nil {
			return textfile.Unreadable(p.Source, io.ErrUnexpectedEOF)
		}
		for i := range vector {
			if shape.width == 4 {
				vector[i] = math.Float32frombits(binary.LittleEndian.Uint32(row[4*i:]))
			} else {
				vector[i] = float32(math.Float64frombits(binary.LittleEndian.Uint64(row[8*i:])))
			}
		}
		if word == "" || !slices.ContainsFunc(vector, func(x float32) bool { return x != 0 }) {
			p.zero = append(p.zero, cmp.Or(word, `""`))
		} else if err := p.Add(word, vector); err != nil {
			return fmt.Errorf("%s: %w", p.Source, err)
		}
	}
	return nil
}

// arrayShape is that of a matrix of floats, each of so many bytes.
type arrayShape struct{ rows, columns, width int }

var arrayHeader = regexp.MustCompile(`'descr': *'<f([48])', *'fortran_order': *False, *'shape': *\((\d{1,9})L?, *(\d{1,9})L?\)`)

// readArrayHeader reads up to the values. The header is a Python dictionary with sorted keys, and ends with its line.
func readArrayHeader(r *bufio.Reader) (arrayShape, error) {
	start, _ := r.Peek(len(numPyMagic) + 1)
	if !strings.HasPrefix(string(start), numPyMagic) || len(start) == len(numPyMagic) {
		return arrayShape{}, errors.New("this is no NumPy array")
	}
	_, _ = r.Discard(len(numPyMagic) + 2 + 2*min(int(start[len(numPyMagic)]), 2)) // the version, and the header's length in 2 or 4 bytes
	header, _ := r.ReadSlice('\n')
	m := arrayHeader.FindStringSubmatch(string(header))
	if m == nil {
		return arrayShape{}, fmt.Errorf("the array is no matrix of floats, row by row (%.100q)", strings.TrimSpace(string(header)))
	}
	var shape arrayShape
	for i, into := range []*int{&shape.width, &shape.rows, &shape.columns} {
		*into, _ = strconv.Atoi(m[i+1])
	}
	return shape, nil
}

// readPickledWords reads a pickled list of strings. The decoder makes data of everything, and calls nothing.
func readPickledWords(path string) (words []string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, textfile.Explain(path, err)
	}
	defer func() { _ = file.Close() }()
	value, err := pickle.NewDecoder(bufio.NewReader(file)).Decode()
	list, isList := value.([]any)
	for _, item := range list {
		if word, isText := item.(string); isText && utf8.ValidString(word) {
			words = append(words, word)
		}
	}
	if err != nil || !isList || len(words) < len(list) {
		return nil, fmt.Errorf("%s is no pickled list of words in UTF-8; write it with pickle.dump(list(words), file)", path)
	}
	return words, nil
}
