package tokenise

import (
	"slices"
	"strings"
	"testing"
)

func TestUnsegmentedTextIsToldFromSegmented(t *testing.T) {
	const japanese = "メニュー で キーボード の フォーカス を 受け取る こと が 可能 です"
	const tibetan = "བོད་ཡིག་ ནི་ སློབ་གྲྭ་ ལ་ དཔལ་འབྱོར་ ཡིན་"
	const thai = "รัฐบาล และ ประชาชน พัฒนา เศรษฐกิจ ใน สังคม"
	unspaced := func(text string) string { return strings.ReplaceAll(text, " ", "") }
	for _, c := range []struct {
		text      string
		tokenized bool
		want      float64
	}{
		{unspaced(japanese), false, 1}, {unspaced(japanese), true, 1}, {japanese, true, 0},
		{unspaced(tibetan), false, 1}, {unspaced(tibetan), true, 1}, {tibetan, true, 0},
		{unspaced(thai), false, 1}, {unspaced(thai), true, 1}, {thai, true, 0},
		{"They call a school 学校 in the north", false, 2.0 / 9},
		{"They call it コンピューター", false, 0},
	} {
		rules := Rules{Tokenized: c.tokenized, Version: Latest}
		words := strings.Fields(New(rules).Sentence(c.text).Tokens)
		if got := rules.UnsegmentedShare(words, slices.Repeat([]int64{1}, len(words))); got != c.want {
			t.Errorf("%q, tokenized %v: a share of %v, want %v", c.text, c.tokenized, got, c.want)
		}
	}
}
