package sheet

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"lexshift/internal/progress"
)

var options = Options{Report: progress.Silent{}, IsHeader: func(h Header) bool { return h.Find("word") >= 0 }}

func read(text string) (header Header, rows [][]string, err error) {
	s, err := Open(iotest.HalfReader(strings.NewReader(text)), "t.csv", options)
	if err != nil {
		return nil, nil, err
	}
	for row, err := range s.Rows() {
		if err != nil {
			return nil, nil, err
		}
		rows = append(rows, row.Cells)
	}
	return s.Header, rows, nil
}

func describe(text string) string {
	header, rows, err := read(text)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%q %q", []string(header), rows)
}

func TestOneTableSavedInManyWays(t *testing.T) {
	const want = `["word" "note"] [["țară" "a, b"] ["word" "2"]]`
	for name, text := range map[string]string{
		"clean":         "word,note\nțară,\"a, b\"\nword,2\n",
		"windows":       "\ufeffword,note\r\nțară,\"a, b\"\r\nword,2",
		"old mac":       "word,note\rțară,\"a, b\"\rword,2\r",
		"semicolons":    "Word ;NOTE\nțară;a, b\nword;2\n;\n",
		"tabs":          "word\tnote\nțară\ta, b\n\n  \nword\t2\n",
		"hint":          "sep=|\nword|note\nțară|a, b\nword|2\n",
		"title":         "Words, as judged, in 2020\n\nword;note\nțară;a, b\nword;2\n",
		"padded title":  "Word,\nword,note\nțară,\"a, b\"\nword,2\n",
		"export detail": "Exported,today\nRows,2\n\nword,note\nțară,\"a, b\"\nword,2\n",
		"spaces":        "\"word\", \"note\"\n\"țară\", \"a, b\" \nword, 2\n",
		"markdown":      "```csv\nword,note\nțară,\"a, b\"\nword,2\n```\n",
		"utf-16":        utf16("word\tnote\nțară\ta, b\nword\t2\n"),
	} {
		if got := describe(text); got != want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func utf16(text string) string {
	bytes := []byte{0xff, 0xfe}
	for _, r := range text {
		bytes = append(bytes, byte(r), byte(r>>8))
	}
	return string(bytes)
}

func TestQuotesAndRaggedRows(t *testing.T) {
	for text, want := range map[string]string{
		"word\tnote\na\t\"Go, he said\nb\tand went\"\n": `["word" "note"] [["a" "\"Go, he said"] ["b" "and went\""]]`,
		"word\tnote\n\"a\tx\nb\"\ty\n":                  `["word" "note"] [["\"a" "x"] ["b\"" "y"]]`,
		"word\tnote\na\t\"two\nlines\"\n":               `["word" "note"] [["a" "two\nlines"]]`,
		"word,note\na,5\" nail\nb,\"Go\" he said\n":     `["word" "note"] [["a" "5\" nail"] ["b" "\"Go\" he said"]]`,
		"word,note\na,\"open\nb,2\n":                    `t.csv, line 2: a cell opens with "`,
		"word,note\na,\"open\nb,\"2\"\n":                `t.csv, line 2: a cell opens with "`,
		"word,note\na,1\nb,2,3\n":                       `t.csv, line 3: the row has 3 cells and the header 2`,
		"word,Word\n":                                   `t.csv: two columns are named "word"`,
		"word,note\na,caf\xe9\n":                        `t.csv, line 2: byte 0xE9 is not UTF-8`,
		"a\nword\nb, c\n":                               `[] [["a"] ["word"] ["b, c"]]`,
		"a;0,5\nb;1,5\n":                                `[] [["a" "0,5"] ["b" "1,5"]]`,
	} {
		if got := describe(text); !strings.HasPrefix(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestReadsWhatEncodingCSVWrites(t *testing.T) {
	rng, parts := rand.New(rand.NewPCG(1, 2)), []string{"a", "ă", " ", ",", ";", `"`, "\n", "|"}
	for i := range 500 {
		want := make([][]string, 1+rng.IntN(80))
		for row := range want {
			for range 3 {
				cell := "x"
				for range rng.IntN(5) {
					cell = parts[rng.IntN(len(parts))] + cell + parts[rng.IntN(len(parts))]
				}
				want[row] = append(want[row], strings.TrimSpace(cell))
			}
		}
		var text strings.Builder
		writer := csv.NewWriter(&text)
		writer.Comma, writer.UseCRLF = rune(",;\t"[i%3]), i%2 == 0
		if err := writer.WriteAll(append([][]string{{"word", "b", "c"}}, want...)); err != nil {
			t.Fatal(err)
		}
		if _, got, err := read(text.String()); err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%q gives %q, %v", text.String(), got, err)
		}
	}
}

func TestNumber(t *testing.T) {
	for cell, want := range map[string]float64{"0.5": 0.5, "0,5": 0.5, "1,234.5": 1234.5, "1.234,5": 1234.5, "1\u00a0234,5": 1234.5, "5E-1": 0.5, "−１": -1} {
		if got, ok := Number(cell); !ok || got != want {
			t.Errorf("%s = %v, %v", cell, got, ok)
		}
	}
	for _, cell := range []string{"", "NaN", "inf", "ca. 5", "#DIV/0!"} {
		if got, ok := Number(cell); ok {
			t.Errorf("%s = %v", cell, got)
		}
	}
}

func FuzzRowsComeInOrderOrFailWithTheFileName(f *testing.F) {
	f.Add("word,b\n\"a\n\"\"\",c\n")
	f.Add("word\tb\n\"a\tb\n\"\r")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Open(strings.NewReader(text), "t.csv", options)
		if err == nil {
			line := 0
			for row, rowErr := range s.Rows() {
				if err = rowErr; err == nil && (row.Line <= line || row.Filled() == 0) {
					t.Fatalf("row %v after line %d", row, line)
				}
				line = row.Line
			}
		}
		if err != nil && !strings.HasPrefix(err.Error(), "t.csv") {
			t.Fatal(err)
		}
	})
}

func FuzzCellsThatEncodingCSVWritesReadBack(f *testing.F) {
	f.Add("a, \"b\"\nc", "d;e|f", uint8(0))
	f.Add("\"", "a\tb", uint8(2))
	f.Fuzz(func(t *testing.T, first, second string, separator uint8) {
		comma := rune(",;\t"[separator%3])
		first, second = strings.TrimSpace(first), strings.TrimSpace(second)
		both := first + " " + second
		// Between tabs, a quoted cell with a tab and a line break is read as rows of unquoted TSV.
		ambiguous := comma == '\t' && strings.Contains(both, "\t") && strings.Contains(both, "\n")
		if !utf8.ValidString(both) || strings.ContainsAny(both, "\r\x00") || ambiguous {
			return
		}
		want := [][]string{{"x", first, second}, {second, "y", first}}
		var text strings.Builder
		writer := csv.NewWriter(&text)
		writer.Comma = comma
		if err := writer.WriteAll(append([][]string{{"word", "b", "c"}}, want...)); err != nil {
			t.Fatal(err)
		}
		if _, got, err := read(text.String()); err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%q gives %q, %v", text.String(), got, err)
		}
	})
}
