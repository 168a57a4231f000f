package vectorfile

import (
	"bufio"
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/input/textfile"
)

func read(content string, format Format) (Period, error) {
	p := Period{Source: "f"}
	return p, p.Read(bufio.NewReader(strings.NewReader(content)), format, textfile.Encoding{})
}

func TestWaysOfSavingReadAlike(t *testing.T) {
	const one, half = "\x00\x00\x80\x3f", "\x00\x00\x00\xbf"
	for content, format := range map[string]Format{
		"2 2\nț 1 -0.5\n1990 -0.5 1\n":                          Word2Vec,
		"ț 1 -0.5\n1990 -0.5 1":                                 GloVe,
		"\ufeff\r\n2 2\r\nț 1.0 -5e-1 \r\n\r\n1990 -.5 +1 \r\n": FastText,
		"ț\t1,0\t-0,5\n1990\t-0,5\t1\n":                         "",
		"2 2\nț " + one + half + "\n1990 " + half + one + "\n":  Binary,
		"2 2\nț " + one + half + "1990 " + half + one:           Binary,
	} {
		p, err := read(content, format)
		if err != nil || !slices.Equal(p.Words, []string{"ț", "1990"}) || !slices.Equal(p.values, []float32{1, -0.5, -0.5, 1}) {
			t.Errorf("%q: got %v %v, %v", content, p.Words, p.values, err)
		}
	}
	if p, err := read("a 1 2\n. . . 3 4\n\u00a0 5 6\n", GloVe); err != nil || !slices.Equal(p.Words, []string{"a", ". . .", "\u00a0"}) {
		t.Errorf("words with spaces: got %q, %v", p.Words, err)
	}
}

func TestWordsWithSpacesAndNumbers(t *testing.T) {
	for content, want := range map[string]string{
		"3 2\napollo 11 1 0\nweb 2.0 0.5 0.25\nx 1 2\n":     "apollo 11|web 2.0|x",
		"2 2\n4 july 1776 1 0\nold town 0 1\n":              "4 july 1776|old town",
		"apollo 11 0.125 0.5\nx 0.5 0.5\nact 2 0.125 0.5\n": "apollo 11|x|act 2",
		"x 12 0.5 3\ny 0.5 1 1\n":                           "x|y",
	} {
		if p, err := read(content, ""); err != nil || strings.Join(p.Words, "|") != want {
			t.Errorf("%q: got %q, %v", content, p.Words, err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		content string
		format  Format
		want    string
	}{
		{"a 1 2\nb 1 2 3\n", GloVe, `line 2: "b" has 3 values where 2`},
		{"2 3\na 1 2 3\nb 1 2\n", Word2Vec, `line 3: "b" has 2 values where 3`},
		{"2 2\na 1 2 3\nb 4 5 6\n", Word2Vec, "correct the width"},
		{"2 2\na 1 2\nb 0.125 0.5 0.25\n", Word2Vec, `line 3: "b" has 3 values where 2`},
		{"1 2\nold mill town \x00\x00\x80\x3f\x00\x00\x80\x3f", Binary, `word 1: "old mill town" has a space`},
		{"1 2\nold inn \x00\x00\x80\x3f\x00\x00\x80\x3f\n", Binary, `word 1: "old inn" has a space`},
		{"3 2\na 1 2\n", Word2Vec, "promises 3 words in its first line and holds 1"},
		{"a 1 nan\n", GloVe, "not finite"},
		{"a 1 1e99\n", GloVe, "not finite"},
		{"a 1 x\n", GloVe, `"x" is not a number`},
		{"My vectors\na 1 2\n", GloVe, "line 1: expected a word and its values"},
		{"a,1,2\n", GloVe, "spaces or tabs"},
		{"1 2\na \x00\x00\x80\x3f\x00\x00\x80\x3f\n", Word2Vec, "--input-format word2vec-binary"},
		{"2 2\nalpha 0.125 0.25\nbeta 0.125 0.25\n", Binary, "--input-format word2vec"},
		{"2 2\na \x00\x00\x80\x3f\x00\x00\x80\x3f\n", Binary, "word 2 is cut short"},
		{"999999999999 999999999\n", Binary, "the limit is 4096"},
		{"\xba\x16\x4f\x2f\x0c", Binary, "whole fastText model"},
		{"\x80\x04\x95", "", "save_word2vec_format"},
	} {
		if _, err := read(c.content, c.format); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.content, err, c.want)
		}
	}
}

func TestRoundTripKeepsEveryBit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var p Period
	for _, word := range []string{"human rights", "human_rights", "7", "é"} {
		vector := []float32{7.038531e-26} // which rounds wrongly by way of float64
		for len(vector) < 500 {
			if x := math.Float32frombits(random.Uint32()); x-x == 0 {
				vector = append(vector, x)
			}
		}
		if err := p.Add(word, vector); err != nil {
			t.Fatal(err)
		}
	}
	for _, format := range []Format{Word2Vec, Binary, GloVe, FastText} {
		var file bytes.Buffer
		renamed, errWrite := p.Write(&file, format)
		back, errRead := read(file.String(), format)
		if errWrite != nil || errRead != nil || !slices.Equal(back.values, p.values) || fmt.Sprint(renamed, back.Words) != "[human__rights] [human__rights human_rights 7 é]" {
			t.Errorf("%s: got %v %v, %v, %v", format, renamed, back.Words, errWrite, errRead)
		}
	}
}

func FuzzWhatIsReadSurvivesEveryFormat(f *testing.F) {
	f.Add("2 2\na 1 2\nb 3 4\n", false)
	f.Add("new york 1,5 -2e3\n7\t0\t1\n", false)
	f.Add("1 2\na \x00\x00\x80\x3f\x00\x00\x80\x3f\n", true)
	f.Fuzz(func(t *testing.T, content string, binary bool) {
		p, err := read(content, map[bool]Format{true: Binary}[binary])
		if err != nil && !strings.HasPrefix(err.Error(), p.Source) {
			t.Fatalf("the error names no file: %v", err)
		}
		// A word that opens with a byte-order mark can lose it.
		if err != nil || len(p.Words) == 0 || slices.ContainsFunc(p.Words, func(word string) bool { return strings.HasPrefix(word, "\ufeff") }) {
			return
		}
		for _, format := range []Format{Word2Vec, Binary, GloVe} {
			var file bytes.Buffer
			renamed, errWrite := p.Write(&file, format)
			back, errRead := read(file.String(), format)
			if errWrite != nil || errRead != nil || !slices.Equal(back.values, p.values) || len(back.Words) != len(p.Words) {
				t.Fatalf("%s: %q %v came back as %q %v (%v, %v)", format, p.Words, p.values, back.Words, back.values, errWrite, errRead)
			}
			for i, word := range back.Words {
				if word != p.Words[i] && !slices.Contains(renamed, word) {
					t.Fatalf("%s: %q came back as %q", format, p.Words[i], word)
				}
			}
		}
	})
}
