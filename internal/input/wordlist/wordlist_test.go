package wordlist

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"lexshift/internal/input/textfile"
	"lexshift/internal/progress"
)

// write takes names and contents in turn, and returns the names.
func write(t *testing.T, files ...string) (names []string) {
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(files[i], []byte(files[i+1]), 0o644); err != nil {
			t.Fatal(err)
		}
		names = append(names, files[i])
	}
	return names
}

func TestWordLists(t *testing.T) {
	t.Chdir(t.TempDir())
	for text, want := range map[string]string{
		"cale\n\nhuman rights \r\n":        "cale|human rights",
		"Word\ncale\nword\n":               "cale|word",
		"cale, human rights\n":             "cale|human rights",
		"cale\t1\nhuman rights\t0.5\n":     "cale|human rights",
		"id;Lemma\n1;cale\n2;human rights": "cale|human rights",
		"cale,parte\ngreu,mare\n":          "w.txt, line 1: several columns",
		"\n":                               "w.txt lists no words",
	} {
		words, err := Read(write(t, "w.txt", text)[0], textfile.Encoding{}, progress.Silent{})
		if got := strings.Join(words, "|"); got != want && (err == nil || !strings.HasPrefix(err.Error(), want)) {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestGoldLists(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		files []string
		want  string
	}{
		{[]string{"binary.txt", "a\t1\nb\t0\n", "graded.txt", "b\t0\na\t0.5\n"}, "binary+graded: a 0.5 true b 0 false"},
		{[]string{"g.csv", "Judged in 2020\n\nWord;Changed;Graded\na;Yes;0,5\nb;no;n/a\n"}, "g: a 0.5 true b false"},
		{[]string{"g.tsv", "word\tp1\taverage\na\t3\t2.6\n"}, "g: a 2.6"},
		{[]string{"g.csv", "label,target\nchanged,a\nstable,b\n"}, "g: a true b false"},
		{[]string{"g.txt", "a 0,5\nb 1,5\n"}, "g: a 0.5 b 1.5"},
		{[]string{"stable.txt", "b\n", "moved.txt", "a\n"}, "moved+stable: a true b false"},
		{[]string{"t.json", `{"tests": [{"word": "a", "expected": "0.2"}, {"word": "b", "shift_type": "Swadesh", "expected": 1.0}]}`}, "t: a 0.2 true b 0 false"},
		{[]string{"t.json", "{\n\"tests\": [,]}"}, "t.json, line 2"},
		{[]string{"g.csv", "word,graded\na,much\n"}, `g.csv, line 2: "much" is not a number`},
		{[]string{"g.csv", "word,changed\na,2\n"}, `g.csv, line 2: "2" is not a label`},
		{[]string{"g.csv", "a,1\na,0\n"}, `g.csv, line 2: "a" is listed twice`},
		{[]string{"g.csv", "a,1,0.5\n"}, "g.csv, line 1: more than a word and a label"},
		{[]string{"g.txt", "a\nb\n"}, "g.txt has words and no labels"},
		{[]string{"x.txt", "a\n", "y.txt", "a\n"}, `y.txt: "a" is listed twice`},
	} {
		lists, err := GoldReader{Report: progress.Silent{}}.Read(write(t, c.files...))
		got := ""
		for _, list := range lists {
			got += list.Name + ":"
			for _, label := range list.Labels {
				got += " " + label.Word
				if label.Graded != nil {
					got += fmt.Sprint(" ", *label.Graded)
				}
				if label.Changed != nil {
					got += fmt.Sprint(" ", *label.Changed)
				}
			}
		}
		if err != nil && !strings.HasPrefix(err.Error(), c.want) || err == nil && got != c.want {
			t.Errorf("%q gives %s, %v", c.files, got, err)
		}
	}
}
