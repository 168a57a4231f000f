package annotate

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPairsAreDistinctAndEvenlySpread(t *testing.T) {
	for uses := range 30 {
		seen, counts := map[[2]int]bool{}, make([]int, uses)
		for _, pair := range pairs(uses, 10, 1) {
			a, b := min(pair[0], pair[1]), max(pair[0], pair[1])
			if a == b || seen[[2]int{a, b}] {
				t.Fatalf("of %d uses, %v is no new pair", uses, pair)
			}
			seen[[2]int{a, b}] = true
			counts[a]++
			counts[b]++
		}
		for use, count := range counts {
			if count < min(9, uses-1) || count > 10 {
				t.Errorf("of %d uses, number %d is in %d pairs", uses, use, count)
			}
		}
	}
}

func TestDURelGetsPassagesThatItNeitherRewritesNorCuts(t *testing.T) {
	long := strings.Repeat("Cæsar fu\u0364r ", 600)
	for _, around := range [][2]string{{"Cæsar ſah fu\u0364r die ", " an."}, {long, " an."}, {"Die ", " " + long}, {long, " " + long}} {
		var u Use
		u.Word, u.Text = "tür", around[0]+"Tu\u0364r"+around[1]
		u.Start = utf8.RuneCountInString(around[0])
		u.End, u.SentenceEnd = u.Start+4, utf8.RuneCountInString(u.Text)
		row := strings.Split(DURelFiles([]Use{u}, 2, 1)[0].Content, "\n")[1]
		cells := strings.Split(row, "\t")
		text := []rune(cells[6])
		var start, end, sentenceStart, sentenceEnd int
		if _, err := fmt.Sscanf(cells[7]+" "+cells[8], "%d:%d %d:%d", &start, &end, &sentenceStart, &sentenceEnd); err != nil {
			t.Fatal(err)
		}
		if len(text) > 5000 || strings.ContainsAny(cells[6], "æſ\u0364") {
			t.Errorf("DURel would change these %d characters: %.40s", len(text), cells[6])
		}
		if string(text[start:end]) != "Tür" || sentenceStart != 0 || sentenceEnd != len(text) {
			t.Errorf("the word is %q, and the sentence %d:%d of %d", string(text[start:end]), sentenceStart, sentenceEnd, len(text))
		}
	}
}
