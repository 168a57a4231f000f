package date

import (
	"cmp"
	"fmt"
	"testing"
)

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
		"doc_1661":                 "",
		"File 1661":                "",
		"doc_1661-03-04":           "1661-03-04",
		"doc_1661_milton":          "1661",
		"doctor_1661":              "1661",
		"0001":                     "",
		"id12345678":               "",
		"ark_btv1b10020314k_7":     "",
		"9f1453c2":                 "",
		"1850_btv1b10020314k":      "1850",
		"1901a":                    "1901",
		"y1901m03":                 "1901",
		"3jan1901a":                "1901",
		"v2y1901":                  "1901",
		"20200314T120000":          "2020-03-14",
		"poem_1250AH":              "",
		"1250 AH_1834":             "1834",
		"1901_AHMED":               "1901",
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

func TestParse(t *testing.T) {
	for want, spellings := range map[string][]string{
		"1901":    {"1901", "1901.0", " c. 1901", "[1901?]", "AD 1901", "１９０１", "1,901", "+1901"},
		"-44":     {"-44", "−44", "44 BC", "44 B.C.E.", "BC 44", "-0044"},
		"1901-03": {"1901-03", "1901/3", "03/1901", "March 1901", "martie 1901", "1901-03-00"},
		"1931-03-24": {
			"1931-03-24", "1931/03/24", "19310324", "24.03.1931", "24/3/1931", "3/24/1931", "24 Mar 1931", "March 24th, 1931", "24-Mar-1931",
			"24. März 1931", "1931-03-24T23:59:00-05:00", "3/24/1931 11:00 PM", "Tue Mar 24 20:19:24 +0000 1931", "Tue, 24 Mar 1931 20:19:24 GMT", "11406",
		},
		"1901-04-03": {"03.04.1901"},
		"2020-03-14": {"1584144000", "1584144000000"},
		"1850":       {"1850-1860", "[1850,1860]", "1850–1860"},
		"":           {"1860-1850", "3/4/01", "1901-02-30", "9999", "jui 1901", "4 5 March 1901", "19th century", "123456"},
	} {
		for _, text := range spellings {
			reading, err := new(Column).Parse(text)
			if got, _ := reading.Date(); got.String() != want || (err != nil) != (want == "") {
				t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
			}
		}
	}
}

func TestDatesAsCataloguersWriteThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		"1750":       {"[ca. 1750]", "c.1750", "circa 1750", "um 1750", "1750?", "Spring 1750", "1750 autumn", "early 1750", "1749 [i.e. 1750]", "MDCCL", "anno 1750", "5510 [1750]", "1163 (1750)", "12 марта 1750 г.", "1750. március 15.", "1750-XX-XX"},
		"1850-1859":  {"1850s", "1850's", "[185-?]", "185?", "[185?]", "185u", "185X", "the 1850s", "late 1850s", "1850er"},
		"1914-1918":  {"1914-18", "1914–1918", "1914/18", "between 1914 and 1918", "c. 1914-18", "1914-07-28/1918-11-11"},
		"1711-1712":  {"1711/12", "1711/2", "1711/1712", "1711 or 1712", "Winter 1711/12"},
		"1899-1900":  {"1899/00", "1899-1900"},
		"-450--440":  {"450-440 BC", "450-440 a.C."},
		"1711-12":    {"1711-12"},
		"1712-02-10": {"10 February 1711/12"},
		"1850-03-03": {"3-5 March 1850"},
		"vague":      {"n.d.", "s.a.", "undated", "17th century", "after 1400", "before 1500", "18--", "19??", "[19?]", "1800s", "soon", "0000-00-00"},
	} {
		for _, text := range spellings {
			reading, _ := new(Column).Parse(text)
			d, _ := reading.Date()
			got := cmp.Or(d.String(), "vague")
			if d.Known && reading.Until != 0 {
				got = fmt.Sprint(d.Year, "-", reading.Until)
			}
			if got != want {
				t.Errorf("%q gives %q, want %q", text, got, want)
			}
		}
	}
}

func TestTheColumnOrTheFlagSettlesDayAndMonth(t *testing.T) {
	for _, c := range []struct {
		order  Order
		others []string
		want   string
	}{
		{"", nil, "1901"}, {"", []string{"25/12/1901"}, "1901-04-03"}, {"", []string{"12/25/1901"}, "1901-03-04"},
		{"", []string{"25/12/1901", "12/25/1901"}, "1901"}, {MonthFirst, nil, "1901-03-04"}, {DayFirst, nil, "1901-04-03"},
	} {
		column := Column{Order: c.order}
		reading, _ := column.Parse("03/04/1901")
		for _, other := range c.others {
			_, _ = column.Parse(other)
		}
		if got, ambiguous := reading.Date(); got.String() != c.want || ambiguous != (c.want == "1901") {
			t.Errorf("%+v gives %v, ambiguous %v", c, got, ambiguous)
		}
	}
}

func FuzzADateReadsBackAsItself(f *testing.F) {
	for _, seed := range []string{"44 BC", "4 March 1901", "1901-03", "31/01/2024"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		named, _ := FromName(text)
		dates := []Date{named}
		for _, order := range []Order{"", DayFirst, MonthFirst} {
			reading, _ := (&Column{Order: order}).Parse(text)
			d, _ := reading.Date()
			dates = append(dates, d)
		}
		for _, d := range dates {
			if _, exists := New(d.Year, d.Month, d.Day); !exists || d.Year > lastYear {
				t.Fatalf("%q gives %v, which is not in the calendar or too late", text, d)
			}
		}
		reading, err := new(Column).Parse(text)
		if d, _ := reading.Date(); err == nil && (d.Month == 0 || d.Year >= 1000) {
			if again, err := new(Column).Parse(d.String()); err != nil || again != Certain(d) {
				t.Fatalf("%q gives %v, which gives %v, %v", text, d, again, err)
			}
		}
	})
}

func TestYearsBesideDayNumbersAreRefused(t *testing.T) {
	for _, pair := range [][2]string{{"450", "18580"}, {"18580.5", "1901"}} {
		var column Column
		_, first := column.Parse(pair[0])
		if _, second := column.Parse(pair[1]); first != nil || second == nil {
			t.Errorf("%v gives %v and %v; want only the second to fail", pair, first, second)
		}
	}
}
