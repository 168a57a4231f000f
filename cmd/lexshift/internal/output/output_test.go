package output

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"lexshift/store"
)

func TestOffsetsFitAGuardedText(t *testing.T) {
	table := store.Table{Columns: []string{"word", "char_start", "text", "char_end"}, Rows: [][]any{
		{"map", 6, "--ein map", int32(9)}, {"-map", int64(2), "a -map", uint8(6)}, {"map", json.Number("1"), "=map", int64(4)}, {"map", nil, "-map", nil},
	}}
	const want = "word,char_start,text,char_end\nmap,7,'--ein map,10\n'-map,2,a -map,6\nmap,2,'=map,5\nmap,,'-map,\n"
	var got strings.Builder
	if err := CSV.Write(&got, table); err != nil || got.String() != want {
		t.Errorf("%v\n%s\nwant\n%s", err, got.String(), want)
	}
}

func TestFormats(t *testing.T) {
	for format, want := range map[Format]string{
		Table: "word           n     n\n" +
			"─────────  ─────  ────\n" +
			"=1+1       -0.50     -\n" +
			"漢\\x1b[2J  12.35  1.50\n" +
			"a,\"b\"        NaN     7\n",
		CSV: "word,n,n\n'=1+1,-0.5,\n漢\x1b[2J,12.3456789,1.50\n\"a,\"\"b\"\"\",NaN,7\n",
		JSON: `[
{"word":"=1+1","n":-0.5,"n_1":null},
{"word":"漢\u001b[2J","n":12.3456789,"n_1":1.50},
{"word":"a,\"b\"","n":"NaN","n_1":7}
]
`,
	} {
		table := store.Table{Columns: []string{"word", "n", "n"}, Rows: [][]any{
			{"=1+1", -0.5, nil}, {"漢\x1b[2J", 12.3456789, json.Number("1.50")}, {`a,"b"`, math.NaN(), 7},
		}}
		var got strings.Builder
		if err := format.Write(&got, table); err != nil || got.String() != want {
			t.Errorf("%s: %v\n%s\nwant\n%s", format, err, got.String(), want)
		}
	}
}
