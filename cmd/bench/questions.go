package main

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

var (
	slowStory  = storySet{"slow-story", []string{"--shuffle", "--ramp", "6"}}
	stillStory = storySet{"still-story", []string{"--shuffle"}}
)

// onsets measures how well when dates planted changes, and how often it dates a word that has none.
func (b *bench) onsets() {
	for _, target := range []struct {
		set                    storySet
		dated, coverage, width float64
	}{{story, 21, 0.90, 4}, {slowStory, 18, 0.85, 8}} {
		measured := series{}
		for seed := 1; seed <= 3; seed++ {
			r := b.runStory(target.set, seed)
			measured.add("", b.gradeStory(r, "--dates", b.keep("dates.csv", b.lexshift("when", r.database, "--words", r.words, "--format", "csv").stdout)))
		}
		b.atLeast(target.set.name+", mean of seeds 1-3: dated, of 24", measured.mean("dated"), target.dated)
		if target.set.flags == nil {
			b.atMost("  mean error in years", measured.mean("mean_error"), 0.5)
		} else {
			b.show("  mean error in years", measured.mean("mean_error"))
		}
		b.atLeast("  share of the intervals that hold the true onset", measured.mean("coverage"), target.coverage)
		b.atMost("  their median width in years", measured.mean("median_width"), target.width)
	}
	r := b.runStory(stillStory, 1)
	words := b.draw(r.database, 500, "least(count_a, count_b) >= 20", rand.New(rand.NewPCG(1, 1)), r.planted...)
	dated := records(b.lexshift("when", r.database, "--words", b.keep("words.txt", []byte(strings.Join(words, "\n"))), "--format", "csv"))
	b.atMost("still-story: of 500 other words, the share given an onset", share(dated, func(r record) bool { return r["onset"] != "" }), 0.06)
}

// draw returns so many words at random from those of a database's only ranking that meet a condition, without some.
func (b *bench) draw(database string, n int, condition string, random *rand.Rand, without ...string) (words []string) {
	for _, r := range records(b.lexshift("sql", database, `SELECT word FROM changes WHERE regexp_full_match(word, '\pL+') AND `+condition+" ORDER BY word", "--format", "csv")) {
		if !slices.Contains(without, r["word"]) {
			words = append(words, r["word"])
		}
	}
	random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return words[:n]
}

func share(rows []record, holds func(record) bool) float64 {
	return float64(len(slices.DeleteFunc(slices.Clone(rows), func(r record) bool { return !holds(r) }))) / float64(len(rows))
}

func (r record) number(column string) float64 { return must(strconv.ParseFloat(r[column], 64)) }

func (b *bench) between(label string, value, least, most float64) {
	b.judge(label, value, value >= least && value <= most, fmt.Sprint(least, " to ", most))
}

// relations measures how often relate's interval for a change holds 0 where nothing changed. Two words at random seldom meet
// often enough for their co-occurrence to have an interval, so that is measured on frequent words.
func (b *bench) relations() {
	const pairs = 1000
	_, database := b.rankPlanted(withThreads, b.plantedCorpus(unchanged, 1))
	for _, test := range []struct {
		measure        string
		uses, together int // that a word has in each period; and how many words are related to one
	}{{"similarity", 20, 25}, {"cooccurrence", 500, 100}} {
		var tested []record
		for random := rand.New(rand.NewPCG(1, 1)); len(tested) < pairs; {
			words := b.draw(database, 1+test.together, fmt.Sprint("least(count_a, count_b) >= ", test.uses), random)
			for _, r := range records(b.lexshift(append([]string{"relate", database, "--show", "change", "--format", "csv", "--to"}, words...)...)) {
				if r["measure"] == test.measure && r["low"] != "" {
					tested = append(tested, r)
				}
			}
		}
		b.between(test.measure+": of 1,000 random pairs, the share whose interval holds 0", share(tested[:pairs], func(r record) bool { return r.number("low") <= 0 && r.number("high") >= 0 }), 0.93, 0.97)
	}
}

// contrasts gives the documents of story three fields: one at random, one that leans on the decade, and one that is the period.
func (b *bench) contrasts() {
	r, random := b.runStory(story, 1), rand.New(rand.NewPCG(1, 1))
	rows := [][]string{{"file", "dealt", "leaning", "half"}}
	for _, path := range must(filepath.Glob(filepath.Join(r.folder, "texts", "*.txt"))) {
		late := path[len(path)-len("2000.txt"):] >= "2000"
		rows = append(rows, []string{filepath.Base(path), fmt.Sprint(random.IntN(2)), fmt.Sprint(late == (random.IntN(4) > 0)), fmt.Sprint(late)})
	}
	table := must(os.Create(b.path("groups.csv")))
	check(csv.NewWriter(table).WriteAll(rows))
	check(table.Close())
	b.lexshift("ingest", r.database, "--metadata", table.Name())
	ranked := func(flags ...string) []record {
		all := records(b.lexshift(append([]string{"contrast", r.database, "--top", "0", "--format", "csv"}, flags...)...))
		return slices.DeleteFunc(all, func(r record) bool { return r["p"] == "" })
	}
	small := func(r record) bool { return r.number("p") < 0.05 }
	b.between("groups dealt at random: share of the vocabulary with p under .05", share(ranked("--by", "dealt"), small), 0.03, 0.07)
	b.between("groups with another mix of decades, --within decade", share(ranked("--by", "leaning", "--within", "decade"), small), 0.03, 0.07)
	b.show("  without --within", share(ranked("--by", "leaning"), small))
	found := slices.DeleteFunc(ranked("--by", "half"), func(row record) bool { return !slices.Contains(r.meanings, row["word"]) || row.number("q") > 0.05 })
	b.atLeast("the periods as groups: planted changes of meaning with q <= .05, of 24", float64(len(found)), 20)
}

// answers dates two known changes in the UN speeches, and times the questions about one word beside explain.
func (b *bench) answers() {
	database := b.fresh("decades.duckdb")
	b.lexshift(append([]string{"run", database, b.corpus("ungdc")}, ungdcDecades...)...)
	dated := records(b.lexshift("when", database, "climate", "sustainable", "--format", "csv"))
	b.between("onset of climate", dated[0].number("onset"), 1988, 1992)
	b.between("onset of sustainable", dated[1].number("onset"), 1985, 1989)
	questions := [][]string{
		{"when"},
		{"relate", "--to", "environment"},
		{"contrast", "--by", "country", "--groups", "FRA,GHA", "--within", "decade"},
	}
	for _, word := range []string{"climate", "democracy", "development"} {
		seconds := series{}
		for range 3 {
			seconds.add("", map[string]float64{"explain": b.lexshift("explain", database, word).seconds})
			for _, question := range questions {
				args := append([]string{question[0], database, word}, question[1:]...)
				seconds.add("", map[string]float64{question[0]: b.lexshift(args...).seconds})
			}
		}
		for _, question := range questions {
			taken := seconds.median(question[0])
			b.show(fmt.Sprintf("%s %s (%.2f s), in times its explain", question[0], word, taken), taken/seconds.median("explain"))
		}
	}
}
