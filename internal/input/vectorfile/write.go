package vectorfile

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

var breaksToSpaces = strings.NewReplacer("\t", " ", "\n", " ", "\r", " ")

// Write writes the period in any format but Parquet, with the fewest digits that read back to the same bits.
// A space, tab or line break in a word becomes an underscore, or as many as keep the words apart; Write returns the words so made.
func (p *Period) Write(w io.Writer, format Format) (renamed []string, err error) {
	buffered, taken := bufio.NewWriter(w), map[string]bool{}
	if format != GloVe {
		_, _ = fmt.Fprintln(buffered, len(p.Words), p.Dim) // Flush reports the error
	}
	var line []byte
	for row, word := range p.Words {
		if parts := strings.Split(breaksToSpaces.Replace(word), " "); len(parts) > 1 {
			for joint := "_"; p.seen[word] || taken[word]; joint += "_" {
				word = strings.Join(parts, joint)
			}
			taken[word], renamed = true, append(renamed, word)
		}
		if line = append(line[:0], word...); format == Binary {
			line = append(line, ' ')
		}
		for _, value := range p.Vector(row) {
			if format == Binary {
				line = binary.LittleEndian.AppendUint32(line, math.Float32bits(value))
			} else {
				line = appendNumber(append(line, ' '), value)
			}
		}
		_, _ = buffered.Write(append(line, '\n'))
	}
	return renamed, buffered.Flush()
}

// appendNumber writes more digits for the rare value that a reader who goes by way of float64, as NumPy does, would round twice.
func appendNumber(line []byte, value float32) []byte {
	short := strconv.AppendFloat(line, float64(value), 'g', -1, 32)
	if wide, _ := strconv.ParseFloat(string(short[len(line):]), 64); float32(wide) == value {
		return short
	}
	return strconv.AppendFloat(line, float64(value), 'g', -1, 64)
}
