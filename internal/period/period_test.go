package period

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/input/date"
	"lexshift/internal/progress"
)

type notes struct {
	progress.Silent
	text strings.Builder
}

func (n *notes) Note(format string, args ...any) { fmt.Fprintf(&n.text, " ("+format+")", args...) }

// describe gives each period's name and documents, then the notes; or the error.
func describe(spec Spec, documents []Document, paths ...string) string {
	var report notes
	periods, err := Slice(spec, documents, paths, &report)
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, period := range periods {
		parts = append(parts, fmt.Sprint(period.Name, period.Documents))
	}
	return strings.Join(parts, " ") + report.text.String()
}

func TestSlicingByYear(t *testing.T) {
	var documents []Document
	for i, year := range []int{-44, -1, 0, 19, 20, 65} {
		documents = append(documents, Document{Date: date.InYear(year), Tokens: int64(1 + i*i), Group: []string{"b", "a", ""}[i%3], Source: fmt.Sprint("/c/doc", i)})
	}
	for spec, want := range map[Spec]string{
		{Split: "0"}:                 "-44..-1[0 1] 0..65[2 3 4 5]",
		{Split: "20,0"}:              "-44..-1[0 1] 0..19[2 3] 20..65[4 5]",
		{Periods: "20..70, -50..-1"}: "-50..-1[0 1] 20..70[4 5] (Left out 2 documents outside the periods.)",
		{Periods: "19,20"}:           "19[3] 20[4] (Left out 4",
		{Every: "20"}:                "-60..-41[0] -20..-1[1] 0..19[2 3] 20..39[4] 60..79[5] (Left out 2 periods without documents: -40..-21, 40..59.)",
		{}:                           "-44..64[0 1 2 3 4] 65[5] (No periods were given, so the corpus is split at 65",
		{By: "f"}:                    "a[1 4] b[0 3] (Left out 2 documents with no value of --by: doc2, doc5.)",
		{By: "f", Split: "20"}:       "a/-44..19[1] a/20..65[4] b/-44..19[0 3] b/20..65[]",
		{Split: "-44"}:               "--split -44 leaves a period empty, as the documents cover -44..65",
		{Split: "66"}:                "--split 66 leaves a period empty",
		{Periods: "0..19,30..40"}:    "--periods 0..19,30..40 leaves the period 30..40 empty",
		{Periods: "0..19,19..40"}:    "--periods 0..19,19..40: 0..19 and 19..40 overlap",
		{Periods: "19..0,20..40"}:    "--periods 19..0,20..40: 19..0 ends before it begins",
		{Periods: "1790/1899,1900"}:  `--periods 1790/1899,1900: cannot read "1790/1899"`,
		{Periods: "0..19"}:           "--periods 0..19: a comparison needs two",
		{Every: "0"}:                 "--every 0: give a whole number",
		{Every: "6m"}:                "--every 6m needs the month of every document",
		{Every: "5", Split: "0"}:     "give only one of",
	} {
		if got := describe(spec, documents, "/c"); !strings.HasPrefix(got, want) {
			t.Errorf("%+v:\n got %s\nwant %s", spec, got, want)
		}
	}
}

func TestSlicingByMonth(t *testing.T) {
	var documents []Document
	for _, month := range []int{1, 3, 4, 12} {
		documents = append(documents, Document{Date: date.Date{Known: true, Year: 2020, Month: month}})
	}
	for spec, want := range map[Spec]string{
		{Every: "6 months"}:                "2020-01..2020-06[0 1 2] 2020-07..2020-12[3]",
		{Split: "2020-04"}:                 "2020-01..2020-03[0 1] 2020-04..2020-12[2 3]",
		{Periods: "2020-01,2020-03..2020"}: "2020-01[0] 2020-03..2020-12[1 2 3]",
		{Every: "1"}:                       "--every 1 makes only one period",
		{}:                                 "every document is from 2020",
	} {
		if got := describe(spec, documents, "/c"); !strings.HasPrefix(got, want) {
			t.Errorf("%+v:\n got %s\nwant %s", spec, got, want)
		}
	}
}

func TestAPeriodPerPath(t *testing.T) {
	documents := []Document{{Path: 1, Source: "/x/a.txt"}, {Path: 0, Source: "/x/b.txt"}}
	if got := describe(Spec{}, documents, "/d/late", "/d/early"); got != "late[1] early[0]" {
		t.Error(got)
	}
	if got := describe(Spec{}, documents, "/d/corpus1/lemma", "/d/corpus2/lemma"); got != "corpus1/lemma[1] corpus2/lemma[0]" {
		t.Error(got)
	}
	if got := describe(Spec{Split: "1900"}, documents, "/a", "/b"); !strings.Contains(got, "unknown for 2 documents: a.txt, b.txt") {
		t.Error(got)
	}
}

func TestPairs(t *testing.T) {
	for _, c := range []struct {
		periods []Period
		want    []Pair
	}{
		{[]Period{{Name: "1"}, {Name: "2"}}, []Pair{{0, 1, true, true}}},
		{[]Period{{Name: "1"}, {Name: "2"}, {Name: "3"}}, []Pair{{0, 1, true, false}, {1, 2, true, false}, {0, 2, false, true}}},
		{[]Period{{Name: "a", Group: "a"}, {Name: "b", Group: "b"}, {Name: "c", Group: "c"}}, []Pair{{0, 1, false, false}, {0, 2, false, true}, {1, 2, false, false}}},
		{[]Period{{Name: "a/1", Group: "a"}, {Name: "a/2", Group: "a"}, {Name: "b/1", Group: "b"}, {Name: "b/2", Group: "b"}}, []Pair{{0, 1, true, true}, {2, 3, true, true}}},
	} {
		if got, err := Pairs(c.periods); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%v: %v, %v", c.periods, got, err)
		}
	}
}

func TestThinPeriodsAreNamedAndLeftOut(t *testing.T) {
	grouped := []Period{{Name: "a/1", Group: "a", Tokens: 100}, {Name: "a/2", Group: "a", Tokens: 99}, {Name: "b/1", Group: "b", Tokens: 100}, {Name: "b/2", Group: "b", Tokens: 100}}
	kept, leftOut, err := DropThin(Spec{By: "f", Split: "2"}, grouped, 100, &notes{})
	if got := strings.Join(leftOut, ", "); err != nil || len(kept) != 2 || got != "a/1 (nothing left to compare it with), a/2 (99 tokens)" {
		t.Errorf("kept %v, left out %s, %v", kept, got, err)
	}
	if _, _, err := DropThin(Spec{By: "f", Split: "2"}, grouped, 101, &notes{}); err == nil {
		t.Error("nothing is left, and there is no error")
	}
	dated := []Period{{Name: "1", Tokens: 4}, {Name: "2", Tokens: 5}, {Name: "3", Tokens: 100}}
	for spec, want := range map[Spec]int{{Every: "1"}: 2, {Split: "2,3"}: 3} {
		if kept, _, err := DropThin(spec, dated, 1000, &notes{}); err != nil || len(kept) != want {
			t.Errorf("%+v keeps %v, %v", spec, kept, err)
		}
	}
}
