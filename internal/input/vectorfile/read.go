package vectorfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"lexshift/internal/input/textfile"
	"lexshift/internal/say"
)

// Read fills a period, whose Source is set, from a file in any format but Parquet. The text formats are read alike.
func (p *Period) Read(r *bufio.Reader, format Format, encoding textfile.Encoding) error {
	switch start, _ := r.Peek(4); {
	case bytes.Equal(start, []byte{0xba, 0x16, 0x4f, 0x2f}):
		return fmt.Errorf("%s is a whole fastText model; give the .vec file that was saved with it", p.Source)
	case len(start) > 1 && start[0] == 0x80 && start[1] <= 5:
		return fmt.Errorf("%s is a pickled Python object; in gensim, write the vectors with model.wv.save_word2vec_format(path)", p.Source)
	case bytes.Equal(start, []byte(numPyMagic[:4])):
		return fmt.Errorf("%s is a NumPy array, which has no words; name it NAME-w.npy, beside its pickled list of words NAME-vocab.pkl", p.Source)
	case format == Binary:
		return p.readBinary(r, encoding)
	}
	return p.readText(encoding.Lines(r, p.Source))
}

var headerLine = regexp.MustCompile(`^\s*(\d{1,12})[ \t]+(\d{1,9})\s*$`)

// readHeader takes a line with the numbers of words and of dimensions, and returns the first, or -1 for any other line.
func (p *Period) readHeader(line string) (words int) {
	match := headerLine.FindStringSubmatch(line)
	if match == nil {
		return -1
	}
	words, _ = strconv.Atoi(match[1])
	p.Dim, _ = strconv.Atoi(match[2])
	return words
}

func (p *Period) readText(lines *textfile.Lines) error {
	promised, found := -1, 0
	var vector []float32
	var fields, previous []string
	lines.Mend = func(line string) string {
		if word, values, _ := strings.Cut(line, " "); isCut(word) {
			return p.leaveOutCut(word) + " " + values
		}
		return line
	}
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		// Other white space, such as a no-break space, can be a word in fastText.
		previous, fields = fields, strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' })
		if len(fields) == 0 {
			continue
		}
		if found == 0 && promised < 0 {
			if promised = p.readHeader(line); promised >= 0 {
				continue
			}
		}
		first := p.firstValue(fields, promised >= 0)
		if vector = vector[:0]; first == len(fields) {
			return fmt.Errorf("%s, line %d: expected a word and its values, with spaces or tabs between them; remove any title, and export a table as Parquet", p.Source, lines.Number)
		}
		for _, field := range fields[first:] {
			value, ok := number(field)
			if !ok {
				return fmt.Errorf("%s, line %d: %.40q is not a number; a line holds a word and its values, with spaces or tabs between them", p.Source, lines.Number, field)
			}
			vector = append(vector, value)
		}
		if lines.Unended && found > 0 && !strings.HasSuffix(line, " ") && endsInsideNumber(previous, fields[first:]) {
			return fmt.Errorf("%s, line %d: the file ends inside a number (%s), so it is cut short; fetch it again, or if it is whole, end it with a line break", p.Source, lines.Number, fields[len(fields)-1])
		}
		if err := p.Add(strings.Clone(strings.Join(fields[:first], " ")), vector); err != nil {
			return fmt.Errorf("%s, line %d: %w", p.Source, lines.Number, err)
		}
		if _, isNumber := number(fields[first-1]); isNumber && first > 1 {
			p.numbered = append(p.numbered, strings.Clone(strings.Join(fields[:first], " ")))
		}
		found++
	}
	switch err := lines.Err(); {
	case err != nil && promised >= 0 && found == 0:
		return fmt.Errorf("%w. For word2vec's binary format, add --input-format %s", err, Binary)
	case err == nil && promised >= 0 && found != promised:
		return fmt.Errorf("%s promises %s in its first line and holds %s; fetch the whole file, or correct that line", p.Source, say.Count(promised, "word"), say.Number(found))
	case err == nil && found > 0 && len(p.numbered) == found:
		return fmt.Errorf("%s has more than %d values on every line; correct the width in its first line", p.Source, p.Dim)
	default:
		return err
	}
}

// decimals counts the characters after a number's point, and is -1 where it has none.
func decimals(field string) int { return len(field) - 1 - strings.IndexAny(field+".", ".,") }

// endsInsideNumber reports whether the last of a line's values has fewer decimals than all others on it and on the line above,
// where those have four or more, as a program writes them.
func endsInsideNumber(above, values []string) bool {
	last := decimals(values[len(values)-1])
	return !slices.ContainsFunc(slices.Concat(above[min(1, len(above)):], values[:len(values)-1]), func(field string) bool { return decimals(field) <= max(last, 3) })
}

// isCut reports whether a word is UTF-8 but for a last character that lacks its end. word2vec cuts long words so.
func isCut(word string) bool {
	for size := 1; size < utf8.UTFMax && size <= len(word); size++ {
		if head, tail := word[:len(word)-size], word[len(word)-size:]; !utf8.FullRuneInString(tail) && utf8.RuneStart(tail[0]) {
			return utf8.ValidString(head)
		}
	}
	return false
}

// leaveOutCut returns a cut word as valid text, which Add will then pass over.
func (p *Period) leaveOutCut(word string) string {
	p.cut = append(p.cut, strings.ToValidUTF8(word, "…"))
	return p.cut[len(p.cut)-1]
}

// number also takes a decimal comma, which some locales write.
func number(field string) (float32, bool) {
	value, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 32)
	return float32(value), err == nil || errors.Is(err, strconv.ErrRange)
}

func (p *Period) readBinary(r *bufio.Reader, encoding textfile.Encoding) error {
	notBinary := fmt.Errorf("%s is not in word2vec's binary format, or its first line is wrong; if it is text, add --input-format %s", p.Source, Word2Vec)
	header, _ := r.ReadSlice('\n')
	words := p.readHeader(string(header))
	if words < 0 {
		return notBinary
	}
	if p.Dim > MaxDim {
		return fmt.Errorf("%s has %d dimensions, and the limit is %d", p.Source, p.Dim, MaxDim)
	}
	vector := make([]float32, p.Dim)
	for row := 1; row <= words; row++ {
		place := fmt.Sprintf("%s, word %d", p.Source, row)
		spelt, err := r.ReadSlice(' ')
		word := strings.TrimSuffix(strings.TrimLeft(string(spelt), "\n"), " ")
		if errors.Is(err, bufio.ErrBufferFull) || strings.Contains(word, "\n") {
			return notBinary
		}
		if rest := restOfWord(r, p.Dim); rest != "" {
			const refusal = "%s: %q has a space, at which a word ends in the binary format; save the vectors as text, or join such words with _"
			return fmt.Errorf(refusal, place, word+" "+rest)
		}
		if err == nil {
			err = binary.Read(r, binary.LittleEndian, vector)
		}
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			return textfile.Unreadable(place, err)
		}
		if isCut(word) && encoding.IsDefault() {
			word = p.leaveOutCut(word)
		} else if word, err = encoding.ReadAll(strings.NewReader(word), place); err != nil {
			return err
		}
		if err := p.Add(word, vector); err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
	}
	rest, err := io.ReadAll(io.LimitReader(r, 64))
	if err != nil {
		return textfile.Unreadable(p.Source, err)
	}
	if len(bytes.TrimSpace(rest)) > 0 {
		return notBinary
	}
	return nil
}
