package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// storySet is a recipe for tools/story.
type storySet struct {
	name  string
	flags []string
}

var story = storySet{"story", nil}

func (b *bench) storyTool(args ...string) outcome {
	return execute(nil, "python3", append([]string{filepath.Join(b.material, "tools", "story")}, args...)...)
}

// storyRun is a set with the default run on it.
type storyRun struct {
	folder, database string
	ranking, words   string // files of the whole ranking and of the planted words
	// planted lists those words, and meanings those of them that changed in meaning.
	planted, meanings []string
}

func (b *bench) runStory(set storySet, seed int) storyRun {
	name := fmt.Sprint(set.name, "-", seed)
	r := storyRun{database: b.fresh(name + ".duckdb"), folder: b.once(name, func(folder string) {
		b.storyTool(slices.Concat([]string{"make", b.corpus("ungdc"), folder, "--seed", strconv.Itoa(seed)}, set.flags)...)
	})}
	r.ranking = b.keep("ranking.csv", b.lexshift("run", r.database, filepath.Join(r.folder, "texts"),
		"--metadata", filepath.Join(r.folder, "authors.csv"), "--split", "2000", "--top", "0", "--format", "csv").stdout)
	var truth map[string]struct{ Cause string }
	check(json.Unmarshal(must(os.ReadFile(filepath.Join(r.folder, "truth.json"))), &truth))
	r.planted = slices.Sorted(maps.Keys(truth))
	r.meanings = slices.DeleteFunc(slices.Clone(r.planted), func(word string) bool { return truth[word].Cause != "meaning" })
	r.words = b.keep("words.txt", []byte(strings.Join(r.planted, "\n")))
	return r
}

// keep writes a file in the work folder and returns its path.
func (b *bench) keep(name string, content []byte) string {
	check(os.WriteFile(b.path(name), content, 0o644))
	return b.path(name)
}

// gradeStory returns the numbers among the tool's grades.
func (b *bench) gradeStory(r storyRun, flags ...string) map[string]float64 {
	var grades map[string]any
	check(json.Unmarshal(b.storyTool(append([]string{"grade", r.folder}, flags...)...).stdout, &grades))
	numbers := map[string]float64{}
	for name, grade := range grades {
		if number, is := grade.(float64); is {
			numbers[name] = number
		}
	}
	return numbers
}

// causes measures how well planted causes and new uses are found, and the causes again once the words' senses are read.
func (b *bench) causes() {
	measured, revised := series{}, series{}
	for seed := 1; seed <= 3; seed++ {
		r := b.runStory(story, seed)
		uses := b.keep("uses.csv", b.lexshift("uses", r.database, "--words", r.words, "--format", "csv").stdout)
		measured.add("", b.gradeStory(r, "--causes", r.ranking, "--uses", uses))
		b.lexshift("senses", r.database)
		revised.add("", b.gradeStory(r, "--causes", b.keep("revised.csv", b.lexshift("rank", r.database, "--top", "0", "--format", "csv").stdout)))
	}
	b.atLeast("story, mean of seeds 1-3: average precision of the cause meaning", measured.mean("average_precision"), 0.45)
	b.atLeast("  of the changed planted words called meaning, the share that are", measured.mean("meaning_precision"), 0.92)
	b.atLeast("  planted changes of meaning that are changed and called so", measured.mean("meaning_recall"), 0.62)
	b.atLeast("  changed planted words with the right cause", measured.mean("right_cause"), 0.90)
	b.atLeast("  of the ten newest uses, the share planted", measured.mean("new_use_precision"), 0.92)
	b.atLeast("after senses: of the changed planted words called meaning, the share that are", revised.mean("meaning_precision"), 0.92)
	b.atLeast("  planted changes of meaning that are changed and called so", revised.mean("meaning_recall"), 0.62)
}

// labelledRun is a real ranking that data/causes.tsv has labels for.
type labelledRun struct {
	name, folder string
	flags        []string
}

// ungdcDecades are the flags that compare the UN speeches of the 1970s and the 2010s.
var ungdcDecades = []string{"--lang", "en", "--date-pattern", `(?P<country>[A-Z]+)_\d+_(?P<year>\d{4})`, "--strip", `^\d+$`, "--periods", "1970..1979,2010..2019"}

// labels compares the causes of four real rankings with those that a language model gave after reading their sentences.
func (b *bench) labels() {
	if b.eltecEnglish == "" {
		fmt.Println("  skipped: it needs --eltec-eng")
		return
	}
	var rows [][]string
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(b.material, "data", "causes.tsv"))))) {
		rows = append(rows, strings.Split(line, "\t"))
	}
	first, revised := series{}, series{}
	for _, run := range []labelledRun{
		{"sotu", b.corpus("sotu"), []string{"--split", "1900"}},
		{"ungdc", b.corpus("ungdc"), ungdcDecades},
		{"eltec-rom", filepath.Join(b.corpus("eltec-rom"), "level1"), []string{"--lang", "ro", "--split", "1890"}},
		{"eltec-eng", b.eltecEnglish, []string{"--lang", "en", "--split", "1880", "--unit", "author"}},
	} {
		labels := map[string]string{}
		for _, row := range rows {
			if row[0] == run.name {
				labels[row[2]] = row[3]
			}
		}
		database, words := b.fresh(run.name+".duckdb"), b.keep("words.txt", []byte(strings.Join(slices.Sorted(maps.Keys(labels)), "\n")))
		b.lexshift(append([]string{"run", database, run.folder}, run.flags...)...)
		b.compareCauses(first, database, words, labels)
		b.lexshift("senses", database, "--words", words)
		b.compareCauses(revised, database, words, labels)
	}
	b.atLeast("of the words called meaning, the share labelled so", first.mean("precision"), 0.72)
	b.show("  under each run's own rule", first.mean("precision if changed"))
	b.show("of those labelled meaning, the share called so", first.mean("recall"))
	b.show("  under each run's own rule", first.mean("recall if changed"))
	b.atLeast("of those labelled name, phrase, source or spelling, with that cause", first.mean("other"), 0.70)
	b.atLeast("after senses: of the words called meaning, the share labelled so", revised.mean("precision"), 0.82)
	b.atLeast("  under each run's own rule", revised.mean("precision if changed"), 0.82)
	b.atLeast("after senses: of those labelled meaning, the share called so", revised.mean("recall"), 0.75)
	b.atLeast("  under each run's own rule", revised.mean("recall if changed"), 0.75)
}

// compareCauses adds to a series whether each word in a file has the cause that it is labelled with. The labels say why
// a word moved, whether or not by enough, so it asks both under the run's own rule and with every word taken as changed.
func (b *bench) compareCauses(measured series, database, words string, labels map[string]string) {
	count := func(name string, isRight bool) {
		right := 0.0
		if isRight {
			right = 1
		}
		measured.add("", map[string]float64{name: right})
	}
	for suffix, rule := range map[string][]string{" if changed": nil, "": {"--threshold", "0"}} {
		for _, r := range records(b.lexshift(append([]string{"rank", database, "--words", words, "--format", "csv"}, rule...)...)) {
			label, given := labels[r["word"]], r["cause"]
			if given == "meaning" {
				count("precision"+suffix, label == given)
			}
			if label == "meaning" {
				count("recall"+suffix, label == given)
			} else if label != "topic" && label != "unclear" {
				count("other"+suffix, label == given)
			}
		}
	}
}

// record is a row by the names of its columns.
type record map[string]string

// records reads the CSV that a program printed.
func records(printed outcome) (rows []record) {
	all := must(csv.NewReader(bytes.NewReader(printed.stdout)).ReadAll())
	for _, values := range all[1:] {
		row := record{}
		for i, name := range all[0] {
			row[name] = values[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// reprints replaces a twentieth of the later sentences of unchanged by copies of 20 of them, in which one word in 30 is a slip.
func (b *bench) reprints() {
	source := b.plantedCorpus(unchanged, 1)
	after := b.once("reprinted", func(folder string) {
		random, paths := rand.New(rand.NewPCG(1, 1)), must(filepath.Glob(filepath.Join(source, "after", "*")))
		linesOf := func(path string) []string {
			return strings.Split(strings.TrimSpace(string(must(os.ReadFile(path)))), "\n")
		}
		var passages []string
		for range 20 {
			lines := linesOf(paths[random.IntN(len(paths))])
			passages = append(passages, lines[random.IntN(len(lines))])
		}
		for _, path := range paths {
			lines := linesOf(path)
			for i := range lines {
				if random.IntN(20) == 0 {
					words := strings.Fields(passages[random.IntN(len(passages))])
					for j := range words {
						if random.IntN(30) == 0 {
							words[j] += "x"
						}
					}
					lines[i] = strings.Join(words, " ")
				}
			}
			check(os.WriteFile(filepath.Join(folder, filepath.Base(path)), []byte(strings.Join(lines, "\n")), 0o644))
		}
	})
	changed := func(flags ...string) float64 {
		database := b.fresh("reprinted.duckdb")
		b.lexshift(append([]string{"run", database, filepath.Join(source, "before"), after, "--tokenized"}, flags...)...)
		return b.query(database, "SELECT count_if(changed) AS changed FROM changes")["changed"]
	}
	b.atMost("words changed", changed(), 3)
	b.show("  with --count-reprints", changed("--count-reprints"))
}
