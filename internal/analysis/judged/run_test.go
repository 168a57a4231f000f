package judged

import (
	"fmt"
	"slices"
	"testing"
)

// madeUpCorpus has two drawn uses and two dated ones of a word, each with a sense, and grades for two pairs of them.
func madeUpCorpus() *Corpus {
	use := func(id string) Use { return Use{Word: "Mowse", ID: id, Unit: id} }
	return &Corpus{
		Uses: []CorpusUse{
			{Use: use("drawn1"), Document: 1},
			{Use: use("drawn2"), Document: 2},
			{Use: use("of1850"), Year: new(int32(1850))},
			{Use: use("of1990"), Year: new(int32(1990))},
		},
		Judgments: []Judgment{
			{Word: "Mowse", Use: "drawn1", Annotator: "ana", Sense: "animal"},
			{Word: "Mowse", Use: "drawn2", Annotator: "ana", Sense: "device"},
			{Word: "Mowse", Use: "of1850", Annotator: "ana"},
			{Word: "Mowse", Use: "of1990", Annotator: "ana", Sense: "animal+device"},
			{Word: "Mowse", Use: "drawn1", Other: "of1850", Annotator: "ben", Grade: 4},
			{Word: "Mowse", Use: "drawn1", Other: "drawn2", Annotator: "ben", Grade: 1},
		},
	}
}

// splitAt returns a run of the years 1800 to 2000 whose second period begins in a year.
func splitAt(year int32, drawn map[string]Location) Run {
	periods := []Span{{"early", new(int32(1800)), new(year - 1)}, {"late", &year, new(int32(2000))}}
	return Run{Slicing: Slicing{Periods: periods}, Pairs: [][2]string{{"early", "late"}}, Drawn: drawn}
}

func TestOnlyJudgmentsWhoseUsesLieInARunCountThere(t *testing.T) {
	run := splitAt(1900, map[string]Location{"drawn1": {Period: "early", Document: 7}})
	run.Spellings = map[string]string{"Mowse": "mouse"}
	summary := madeUpCorpus().SummaryFor(run)

	var got []string
	for _, s := range summary.Senses {
		if s.Basis == OfSenses {
			got = append(got, fmt.Sprintf("%s %s %s %d %s: %s", s.Word, s.Use.Word, s.Use.ID, s.Use.Document, s.Use.Period, s.Sense))
		}
	}
	want := []string{
		"mouse Mowse drawn1 7 early: animal",
		"mouse Mowse of1850 0 early: ",
		"mouse Mowse of1990 0 late: animal",
		"mouse Mowse of1990 0 late: device",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got the senses %q, want %q", got, want)
	}
	senses, pairs := summary.Overall[OfSenses].Judgments, summary.Overall[OfPairs].Judgments
	if senses != 3 || pairs != 1 {
		t.Errorf("%d senses and %d grades count, want 3 and 1", senses, pairs)
	}
}

func TestRunsThatPlaceUsesDifferentlyShareNoSummary(t *testing.T) {
	corpus := madeUpCorpus()
	drawn := map[string]Location{"drawn1": {Period: "early", Document: 1}, "drawn2": {Period: "late", Document: 2}}
	for year, want := range map[int32][2]int{1900: {1, 2}, 1995: {2, 1}} {
		change := corpus.SummaryFor(splitAt(year, drawn)).Words[0].Changes[0]
		if got := [2]int{change.UsesA, change.UsesB}; got != want {
			t.Errorf("split at %d, the periods have %v uses with a sense, want %v", year, got, want)
		}
	}
}
