package date

import "testing"

func TestFromName(t *testing.T) {
	for name, want := range map[string]string{
		"1790_george_washington_n": "1790",
		"ARG_01_1946":              "1946",
		"news-2020-03-14_b":        "2020-03-14",
		"news-2020-03":             "2020-03",
		"speech_1901_03":           "1901",
		"season-1901-25":           "1901",
		"post20200314":             "2020-03-14",
		"1901_copy_of_1901":        "1901",
		"item9999_1850":            "1850",
		"d00012":                   "",
		"0001":                     "",
		"id12345678":               "",
		"letters_1790-1799":        "ambiguous",
		"lat_0350_IT-LAT1001":      "ambiguous",
	} {
		d, ambiguous := FromName(name)
		got := d.String()
		if ambiguous {
			got += "ambiguous"
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", name, got, want)
		}
	}
}
