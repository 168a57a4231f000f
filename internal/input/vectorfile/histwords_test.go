package vectorfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/internal/input/textfile"
)

func TestHistWords(t *testing.T) {
	header := "{'descr': '<f8', 'fortran_order': False, 'shape': (3L, 2L), }   \n"
	array, _ := binary.Append([]byte(numPyMagic+"\x01\x00"+string(rune(len(header)))+"\x00"+header), binary.LittleEndian, []float64{1, 2, 0, 0, 3, 4})
	marker := filepath.Join(t.TempDir(), "ran")
	for pickled, want := range map[string]string{
		"(lp0\nVcaf\xe9\np1\naS'gone'\np2\naS'na\\xc3\\xafve'\np3\na.":                                "[café naïve] [1 2 3 4] [gone]", // by Python 2
		"\x80\x04\x95\x11\x00\x00\x00\x00\x00\x00\x00]\x94(\x8c\x01a\x94\x8c\x01b\x94\x8c\x01c\x94e.": "[a c] [1 2 3 4] [b]",
		"(lp0\nVa\np1\na.":                  "has 3 rows",
		"cos\nmkdir\n(V" + marker + "\ntR.": "no pickled list of words",
	} {
		path := filepath.Join(t.TempDir(), "1900-vocab.pkl")
		if err := os.WriteFile(path, []byte(pickled), 0o644); err != nil {
			t.Fatal(err)
		}
		var p Period
		err := p.ReadHistWords(bufio.NewReader(bytes.NewReader(array)), path)
		if got := fmt.Sprint(p.Words, p.values, p.zero, err); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", pickled, got, want)
		}
	}
	if _, err := os.Stat(marker); err == nil {
		t.Error("the pickle was run")
	}
}

func TestCutWordsAndNumbers(t *testing.T) {
	const values = "\x00\x00\x80\x3f\x00\x00\x00\x40\n"
	for _, c := range []struct {
		format        Format
		content, want string
	}{
		{Binary, "2 2\nna\xe2\x80 " + values + "sea " + values, "[sea] [na…] <nil>"},
		{Word2Vec, "2 2\ncaf\xc3 1 2\nsea 1 2\n", "[sea] [caf…] <nil>"},
		{Word2Vec, "na\xefve 1 2\n", "is not UTF-8"},
		{Word2Vec, "ship 0.123456 0.654321\nsea 0.111111 0.22", "ends inside a number (0.22)"},
		{Word2Vec, "ship 0.123456 0.654321\nsea 0.111111 -", "not a number"},
		{Word2Vec, "ship 0.123456 0.654321\nsea 0.111111 0.222222", "[ship sea] [] <nil>"},
		{Word2Vec, "ship 0.25 0.75\nsea 0.25 1", "[ship sea] [] <nil>"},
	} {
		var p Period
		err := p.Read(bufio.NewReader(strings.NewReader(c.content)), c.format, textfile.Encoding{})
		if got := fmt.Sprint(p.Words, p.cut, err); !strings.Contains(got, c.want) {
			t.Errorf("%q gives %s, want %s", c.content, got, c.want)
		}
	}
}
