package corpus

import (
	"testing"

	"lexshift/internal/input/tokenise"
)

func TestAnnotatorsMarksAreNoWords(t *testing.T) {
	const cleaned = "@@7\t<nul>\t<nul>\nBoats\tboat\tnn2_<sub>\nsank\t<nul>\t<nul>\n<eos>\t<eos>\t<eos>\nq!\tq!\t\x00\n<nul>\t<nul>\tnull\nrain\t<temp>\t<temp>\nfell\tfall\tvvd\n"
	const lempos = "<doc>\nX-rays\tNNS\tx-ray-n\nwent\tVVD\tgo-v\nI\tPP\tI-d\n12\tCD\t[number]-m\n</doc>\n"
	for _, c := range []struct {
		name, content string
		layer         tokenise.Layer
		want          string
	}{
		{"news_1901_7.txt", cleaned, "", "(1901) boats sank | rain fell"},
		{"news_1901_7.txt", cleaned, tokenise.LemmaPOS, "(1901) boat_nn2 sank | rain fall_vvd"},
		{"news_1901_7.txt", "@@7\n\nBoats sank <eos> Rain q! fell <nul> . <eos>\n", "", "(1901) boats sank | rain fell"},
		{"a.vert", lempos, tokenise.Lemma, "() x-ray go i 12"},
		{"a.vert", "<doc>\nwent\tgo-v\nmice\tmouse-n\n</doc>\n", tokenise.LemmaPOS, "() go_v mouse_n"},
		{"a.vert", "<!-- #vrt positional-attributes: word tag lempos -->\n" + lempos, tokenise.LemmaPOS, "() x-ray_nns go_vvd i_pp 12_cd"},
		{"a.vert", "<doc>\nvitamin-c\tNN\tvitamin-c\n</doc>\n", tokenise.Lemma, "() vitamin-c"},
	} {
		if got := outline(t, c.name, c.content, c.layer); got != c.want {
			t.Errorf("%q as %q:\ngot  %q\nwant %q", c.content, c.layer, got, c.want)
		}
	}
}
