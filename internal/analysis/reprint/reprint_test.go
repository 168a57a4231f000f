package reprint

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/analysis"
	"lexshift/internal/encoded"
	"lexshift/internal/period"
)

// runOf makes a run of periods, which are lists of documents, which are lists of sentences.
func runOf(t *testing.T, periods ...[][]string) *analysis.Run {
	builder, err := encoded.NewBuilder(t.TempDir(), len(slices.Concat(periods...)))
	if err != nil {
		t.Fatal(err)
	}
	run, next := new(analysis.Run), 0
	for _, documents := range periods {
		var p period.Period
		for _, sentences := range documents {
			for _, sentence := range sentences {
				builder.Add(next, sentence)
			}
			p.Documents, next = append(p.Documents, next), next+1
		}
		run.Periods = append(run.Periods, analysis.Period{Period: p})
	}
	if run.Text, err = builder.Finish(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(run.Close)
	return run
}

func find(t *testing.T, run *analysis.Run) analysis.Reprints {
	reprints, err := Find(t.Context(), run, 2)
	if err != nil {
		t.Fatal(err)
	}
	return reprints
}

func TestHandWorkedCases(t *testing.T) {
	const notice = "all persons who have claims against the estate are asked to send them in by may"
	run := runOf(t, [][]string{
		{"it rained", notice, "signed the clerk"},
		{"it rained", "a new sentence that only shares claims against the estate are asked with it and goes on for long"},
		{strings.Replace(notice, "estate", "cstate", 1), "signed the clerk", "so it ended"},
	}, [][]string{{notice}})
	want := []analysis.Reprint{
		{Place: analysis.Place{Document: 2, Sentence: 0}, Original: analysis.Place{Document: 0, Sentence: 1}, Tokens: 16},
		{Place: analysis.Place{Document: 2, Sentence: 1}, Original: analysis.Place{Document: 0, Sentence: 2}, Tokens: 3},
	}
	if got := slices.Collect(find(t, run).All()); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPlantedCopiesAreFoundAndHidden(t *testing.T) {
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 1))
		zipf := rand.NewZipf(random, 1.1, 2, 5000)
		sentence := func() (words []string) {
			for range 20 + random.IntN(20) {
				words = append(words, fmt.Sprint("w", zipf.Uint64()))
			}
			return words
		}
		notice, planted := sentence(), map[analysis.Place]bool{}
		documents := [][]string{{strings.Join(notice, " ")}}
		for d := 1; d <= 10; d++ {
			documents = append(documents, nil)
			for s := range 400 { // several passages long
				words := sentence()
				if random.IntN(40) == 0 {
					words, planted[analysis.Place{Document: d, Sentence: s}] = slices.Clone(notice), true
					words[random.IntN(len(words))] = "slip"
				}
				documents[d] = append(documents[d], strings.Join(words, " "))
			}
		}
		run := runOf(t, documents)
		reprints := find(t, run)
		found := slices.Collect(reprints.All())
		for _, r := range found {
			if !planted[r.Place] || r.Original != (analysis.Place{}) {
				t.Errorf("seed %d: %v was not planted, or is traced to another sentence", seed, r)
			}
		}
		if len(found) != len(planted) {
			t.Errorf("seed %d: found %d of %d copies", seed, len(found), len(planted))
		}
		// Cut into blocks or not, the view has the other sentences and no copy.
		text := run.WithoutReprints(reprints).Text.Of(run.Periods[0].Documents)
		for _, passages := range []encoded.Passages{text, slices.Concat(text.Divide(7)...)} {
			left, err := passages.All()
			slipped := slices.ContainsFunc(left, func(ids []int32) bool {
				return slices.ContainsFunc(ids, func(id int32) bool { return run.Text.Words[id] == "slip" })
			})
			if err != nil || len(left) != 4001-len(planted) || slipped {
				t.Errorf("seed %d: %d sentences are left, with a copy among them: %v (%v)", seed, len(left), slipped, err)
			}
		}
	}
}
