package prose

import (
	"slices"
	"strings"
	"testing"

	"lexshift/internal/params"
	"lexshift/internal/rule"
	"lexshift/internal/study/evidence"
)

func TestTheMethodsOfEachKindOfRun(t *testing.T) {
	const (
		reprints, drift, factor = "each reprinted passage counted once", "drift", "kept between 1/8 and 8"
		kMeans, noTest, verdict = "found by k-means", "No test of significance", "called changed if"
	)
	isContextual := func(method string, targets int) func(*runFacts) {
		return func(f *runFacts) {
			f.Method, f.contextual, f.HasSenses, f.FewestScored, f.MostScored = method, true, true, targets, targets
		}
	}
	imported := func(f *runFacts) { f.Method, f.Corpus, f.Shuffled, f.Analyses = "import", "", nil, nil }
	untested := func(f *runFacts) { f.Tested, f.Shuffled, f.Analyses = false, nil, nil }
	for name, c := range map[string]struct {
		edits       []func(*runFacts)
		says, omits []string
	}{
		"default": {nil, []string{"3,184 documents", "shift of its mean context", drift, "shuffling documents between", reprints, "q ≤ 0.05 and score ≥ 4"},
			[]string{factor, kMeans, noTest, "Onsets"}},
		"untested": {[]func(*runFacts){untested}, []string{noTest}, []string{"mean context", drift, reprints, verdict, "cause"}},
		"untested, with a threshold": {[]func(*runFacts){untested, func(f *runFacts) { f.Rule = rule.Rule{Distance: new(0.45)} }},
			[]string{noTest, "called changed if distance > 0.45"}, nil},
		"an untested pair": {[]func(*runFacts){func(f *runFacts) { f.UntestedPairs = []string{"a against b"} }},
			[]string{"too few units to test a against b, so no word has a p value there, and the score lacks the shift"}, nil},
		"reprints counted": {[]func(*runFacts){func(f *runFacts) { f.CountReprints = true }}, nil, []string{reprints}},
		"authors in some pairs": {[]func(*runFacts){func(f *runFacts) {
			f.Unit, f.Shuffled = "author", map[string]string{"a": "author", "b": "author or documents"}
		}},
			[]string{"shuffling all documents with one value of the field author together or documents, as the periods allowed, between"}, nil},
		"one author on both sides":  {[]func(*runFacts){func(f *runFacts) { f.Unit = "author" }}, []string{"shuffling documents between"}, []string{"author"}},
		"onsets within the periods": {[]func(*runFacts){func(f *runFacts) { f.Dated = true }}, []string{"Onsets"}, []string{"They rest"}},
		"onsets outside the periods": {[]func(*runFacts){func(f *runFacts) { f.Dated, f.outside = true, 5104 }},
			[]string{"They rest on 8,288 documents: those above, and 5,104 more of the corpus"}, nil},
		"transformer": {[]func(*runFacts){isContextual("transformer", 10), func(f *runFacts) {
			f.Model, f.Encoder = "pierluigic/xl-lexeme", &params.Encoder{Revision: "0123abc"}
		}},
			[]string{"xl-lexeme (Cassotti et al. 2023) in its revision 0123abc", drift, "power 6", factor, kMeans, reprints}, []string{"where a pair", "mean context"}},
		"our own encoder": {[]func(*runFacts){isContextual("transformer", 10), func(f *runFacts) {
			f.Model, f.Encoder = "models/lexshift-small", &params.Encoder{Revision: "0123abc", Adapter: "4567def", UsualDistance: 0.16}
			f.Bits, f.ScoreVersion = 8, params.SpreadScoreVersion
		}},
			[]string{"model lexshift-small, which is lexshift's adapter 4567def, trained on SemCor", "in 8 bits", "weight of 20 uses", "of 0.16, the model's"}, []string{factor, drift}},
		"picked targets": {[]func(*runFacts){isContextual("elmo", 10), func(f *runFacts) { f.FromRun, f.PickedFrom = "a", 5434 }},
			[]string{"picked for their change from 5,434 words"}, []string{"does not allow"}},
		"targets that an earlier lexshift picked": {[]func(*runFacts){isContextual("elmo", 10), func(f *runFacts) { f.FromRun = "a" }}, []string{"does not allow"}, nil},
		"few targets": {[]func(*runFacts){isContextual("transformer", 9)}, []string{factor}, []string{drift, "revision"}},
		"few targets in one pair": {[]func(*runFacts){isContextual("transformer", 9), func(f *runFacts) { f.MostScored = 12 }},
			[]string{"taken off where a pair of periods had 10 targets or more"}, nil},
		"first score":    {[]func(*runFacts){isContextual("transformer", 10), func(f *runFacts) { f.ScoreVersion = 1 }}, []string{drift}, []string{factor}},
		"ELMo":           {[]func(*runFacts){isContextual("elmo", 10)}, []string{"(Peters et al. 2018)", drift, kMeans}, []string{factor}},
		"imported words": {[]func(*runFacts){untested, imported}, []string{"without their texts", "trained elsewhere", "order was taken for", noTest}, []string{reprints}},
		"imported uses":  {[]func(*runFacts){isContextual("", 10), imported}, []string{"single uses where the files named none", factor}, []string{reprints, "cause"}},
		"imported uses, given their texts": {
			[]func(*runFacts){isContextual("", 10), imported, func(f *runFacts) { f.Corpus, f.Analyses = "main", []string{"reprints", "causes"} }},
			[]string{"cause"}, []string{reprints},
		},
	} {
		f := runFacts{periods: []evidence.PeriodSize{{Period: "a", Documents: 3000, Tokens: 9000}, {Period: "b", Documents: 184, Tokens: 800}}}
		f.Run = params.Run{Corpus: "main", ScoreVersion: 2, Analyses: []string{"reprints", "causes"}, Shuffled: map[string]string{"a": "documents"}}
		f.Method, f.Rule, f.Tested = "sgns-op", rule.Default(), true
		for _, edit := range c.edits {
			edit(&f)
		}
		m := describeMethods(f)
		for _, part := range slices.Concat(c.says, c.omits) {
			if strings.Contains(m.Text, part) != slices.Contains(c.says, part) {
				t.Errorf("%s is wrong about %q:\n%s", name, part, m.Text)
			}
		}
		for _, r := range references {
			if strings.Contains(m.Text, r.citation()) != slices.Contains(m.References, r) {
				t.Errorf("%s: the text and its references disagree on %s", name, r.Key)
			}
		}
	}
}

func TestAReferenceIsWholeInTextAndBibTeX(t *testing.T) {
	frey := references[slices.IndexFunc(references, func(r Reference) bool { return r.Key == "frey2007" })]
	if got := frey.String(); !strings.HasSuffix(got, "Between Data Points. Science 315(5814), 972–976. doi:10.1126/science.1136800") {
		t.Error(got)
	}
	if got := frey.BibTeX(); !strings.HasSuffix(got, "  volume = {315},\n  number = {5814},\n  pages = {972--976},\n  doi = {10.1126/science.1136800}\n}") {
		t.Error(got)
	}
	for _, r := range references {
		if (r.kind == "article" || r.kind == "inproceedings") && r.pages == "" {
			t.Errorf("%s has no pages", r.Key)
		}
	}
}
