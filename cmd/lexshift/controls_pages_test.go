package main

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/forms"
	"lexshift/cmd/lexshift/test/program"
)

// This file says what TestEachControlOfEachPage knows of each page, and makes its study.

// readingPage is how to test the controls of one page.
type readingPage struct {
	// starts are the queries from which each control is changed. Between them they must show every control, and give it an effect.
	starts []string
	// typed has what to type into each field, by its name.
	typed map[string]string
	// commands has the command line, without its database, that gives each table or figure. A word of it that has a $name is repeated
	// for each value that the page shows in the controls of that name, and so is left out if they have none.
	// The pair is $a and $b. A file that no command gives has the empty line.
	// A figure that only draws a table is left out.
	commands map[string]string
	// answer names the table whose absence is a refusal, in which the command must agree.
	answer string
	// keeps, if set, says which of the command's rows the page is to have, where it filters and the command does not.
	keeps func(shown url.Values, row map[string]string) bool
}

const (
	ofRun       = " --run=$run"
	ofPeriods   = ofRun + " --from=$a --to=$b"
	ofPair      = ofPeriods + " --model=$model"
	ofQueries   = " --regex=$regex --sense=$sense"
	explainWord = "explain $word --sentences=6 --collocates=6" + ofPair
	relateWords = "relate $words --to=$to --against=$against --every=$every --unit=$unit --top=0" + ofRun + ofQueries
	contrastBy  = "contrast $words --by=$by --groups=$group --within=$within --unit=$unit" + ofRun + ofQueries
	plotBars    = "plot evaluation --list=$list --measure=$measure --metric=$bar" + ofPeriods
	// A query in SQL takes the rest of its line as one word.
	inShownPair = " WHERE run = '$run' AND period_a = '$a' AND period_b = '$b'"
)

var readingPages = map[string]readingPage{
	"/ranking": {
		starts:   []string{"run=steps", "run=steps&cause=meaning", "run=uses"},
		typed:    map[string]string{"search": "ca", "min": "70"},
		commands: map[string]string{"ranking": "rank --top=0 --metric=$metric --cause=$cause" + ofPair},
		answer:   "ranking",
		keeps:    passesRankingFilters,
	},
	"/senses": {
		starts:   []string{"run=steps", "run=uses"},
		commands: map[string]string{"sense_changes": "sql FROM sense_changes" + inShownPair + " ORDER BY shift DESC NULLS LAST, word"},
	},
	"/distances": {
		starts:   []string{"run=steps", "run=uses"},
		commands: map[string]string{"distances.svg": "plot distances --metric=$metric" + ofPair},
	},
	"/space": {
		starts: []string{"run=steps&top=4&metric=canberra", "run=uses&top=2", "run=halves&words=co*"},
		typed:  map[string]string{"top": "3", "words": "cow, hay", "seed": "2"},
		commands: map[string]string{
			"space.svg": "plot space --metric=$metric --top=$top --word=$words --regex=$regex --seed=$seed" + ofPair,
			"places":    "",
		},
	},
	"/appearances": {
		starts:   []string{"run=steps", "run=uses"},
		commands: map[string]string{"appearances": "sql FROM appearances" + inShownPair + " AND event = '$event' ORDER BY documents DESC, word"},
	},
	"/evaluation": {
		starts: []string{"run=steps", "run=uses"},
		commands: map[string]string{
			"evaluation":     "sql FROM evaluations" + inShownPair + " AND list = '$list' ORDER BY model DESC, rowid",
			"evaluation.svg": plotBars,
		},
	},
	"/select": {starts: []string{"run=counts&run=wider"}},
	"/compare": {
		starts: []string{"run=steps&run=counts&run=wider"},
		commands: map[string]string{
			"agreement.svg": "plot agreement --run=$first --run=$second --from=$a --to=$b", "evaluation.svg": plotBars,
			"evaluation": "", "agreement": "", "higher in first": "", "higher in second": "",
		},
	},
	"/word": {
		starts: []string{"run=steps&word=mouse", "run=uses&word=cart"},
		typed:  map[string]string{"word": "cart"},
		commands: map[string]string{
			"collocates": explainWord, "uses": explainWord, "onsets": explainWord, "neighbours": explainWord, "sentences": explainWord,
			"trajectory": explainWord, "senses": explainWord, "entry": explainWord, "entry_curve": explainWord,
			"entry_uses": "explain $word" + ofPair, // which has as many examples of a sense as --sentences says
			"judged":     explainWord, "judged_senses": explainWord, "curve": "when $word --show=curve" + ofPair, "signals": "",
			"map.svg": "plot map --word=$word" + ofPair,
		},
	},
	"/when": {
		starts: []string{"run=steps", "run=steps&words=mou*"},
		typed:  map[string]string{"words": "mouse, cart", "first-year": "1960", "last-year": "1930"},
		commands: map[string]string{
			"onsets": "when $words --show=$turns --regex=$regex --unit=$unit --cause=$cause --first-year=$first-year --last-year=$last-year" + ofPair,
			"curve":  "when $words --show=curve --regex=$regex --unit=$unit" + ofPair,
		},
		answer: "onsets",
	},
	"/relate": {
		starts: []string{"run=steps&words=mouse&to=cab*", "run=halves&to=cable&all=1"},
		typed:  map[string]string{"words": "cart", "to": "hay", "against": "cow", "every": "20"},
		commands: map[string]string{
			"change":     relateWords + " --show=change --all-pairs=$has-pairs",
			"values":     relateWords,
			"relate.svg": "plot relate --word=$words --to=$to --against=$against --every=$every --unit=$unit --measure=$measure" + ofRun + ofQueries,
		},
		answer: "change",
		keeps: func(shown url.Values, row map[string]string) bool {
			return !shown.Has("a") || row["period_a"] == "" || row["period_a"] == shown.Get("a") && row["period_b"] == shown.Get("b")
		},
	},
	"/contrast": {
		starts: []string{"run=steps&words=mouse&by=party", "run=halves&words=ca*&by=region&group=east&group=north"},
		typed:  map[string]string{"words": "cart"},
		commands: map[string]string{
			"differences": contrastBy + " --top=0", "collocates": contrastBy + " --show=collocates",
		},
		answer: "differences",
	},
	"/frequency": {
		starts: []string{"query=mouse&every=25", "query=sa*&every=50"},
		typed:  map[string]string{"query": "cow", "every": "20"},
		commands: map[string]string{
			"frequency": "frequency $query --corpus=$corpus --every=$every --by=$by --unit=$unit" + ofQueries,
		},
		answer: "frequency",
	},
	"/keywords": {
		starts: []string{"split=1950", "by=region"},
		typed:  map[string]string{"split": "1930", "periods": "1900..1919,1980..1999", "group": "west"},
		commands: map[string]string{
			"keywords": "keywords --top=0 --corpus=$corpus --split=$split --periods=$periods --by=$by --groups=$group --unit=$unit " +
				"--ngram=$ngram --show=$show --order=$order",
		},
		answer: "keywords",
	},
	"/sentences": {
		starts: []string{"word=mouse&run=halves&period=all+periods&order=date&collocate=c*", "word=ca*&field=party&value=red"},
		typed:  map[string]string{"word": "cart", "collocate": "hay", "with": "goat", "first": "1960", "last": "1930", "value": "blue"},
		commands: map[string]string{
			"uses": "concordance $word --corpus=$corpus --period=$period --order=$order --collocate=$collocate --side=$side --with=$with " +
				"--first-year=$first --last-year=$last --field=$field --value=$value --no-reprints=$no-reprints" + ofRun + ofQueries,
			"sentences": "",
		},
		answer: "uses",
	},
	"/sql": {
		starts:   []string{"q=SELECT+1"},
		typed:    map[string]string{"q": "SELECT run FROM runs ORDER BY run"},
		commands: map[string]string{"result": "sql $q"},
		answer:   "result",
	},
}

// controlsWithoutFlag are those, by page, for which no command has a flag. A run's bars are hidden on a page without a change of colours.
var controlsWithoutFlag = map[string][]string{"/evaluation": {"show"}, "/compare": {"show"}}

// pagesThatPrepare have forms whose result is no table, but a write or a report. The tests of a whole study take those.
var pagesThatPrepare = []string{"/start", "/texts", "/periods", "/report", "/entry"}

func passesRankingFilters(shown url.Values, row map[string]string) bool {
	least, _ := strconv.Atoi(shown.Get("min")) // 0 if it is empty
	countA, _ := strconv.Atoi(row["count_a"])
	countB, _ := strconv.Atoi(row["count_b"])
	isChanged := row["changed"] == "true"
	return strings.Contains(row["word"], shown.Get("search")) && min(countA, countB) >= least && (isChanged || !shown.Has("changed"))
}

var pairInHeading = regexp.MustCompile(`([\d.]+) against ([\d.]+)`)

// commandValues returns the values of a page's controls as its commands take them, with the runs and the word that the page is of.
// The pair is that of the menu, or else that of the heading.
func commandValues(page forms.Page) url.Values {
	values, asked := page.Shown(), page.Address.Query()
	values["run"] = asked["run"]
	if page.Address.Path == "/word" {
		values["word"] = asked["word"]
	}
	if page.Address.Path == "/compare" && len(asked["run"]) == 2 { // and so it has no menus for them
		values["first"], values["second"] = asked["run"][:1], asked["run"][1:]
	}
	if a, b, hasMenu := strings.Cut(values.Get("pair"), " to "); hasMenu {
		values["a"], values["b"], values["has-pairs"] = []string{a}, []string{b}, []string{"true"}
	} else if named := pairInHeading.FindStringSubmatch(page.Heading); named != nil {
		values["a"], values["b"] = named[1:2], named[2:]
	}
	if values.Has("words") {
		values["words"], values["turns"] = strings.Split(values.Get("words"), ", "), []string{"turns"}
	}
	values["period"] = slices.DeleteFunc(values["period"], func(period string) bool { return period == "all periods" })
	// Search applies a filter of two controls once both are filled in.
	for control, needed := range map[string]string{"value": "field", "field": "value", "side": "collocate"} {
		if !values.Has(needed) {
			values.Del(control)
		}
	}
	return values
}

// controlled is a study in which every control has something to choose: two corpora, three fields, two gold lists, an entry,
// a reprint, words that come and go, and runs with several pairs and several models.
var controlled = &fixture{name: "controlled", build: func(t *testing.T, path string) {
	texts, others := filepath.Join(filepath.Dir(path), "texts"), filepath.Join(filepath.Dir(path), "others")
	writeMice(t, texts)
	fields := "file,party,region,writer\n"
	for year := 1900; year < 2000; year++ {
		name := fmt.Sprint(year, ".txt")
		fields += fmt.Sprintf("%s,%s,%s,w%d\n", name, []string{"red", "blue"}[year%2], []string{"north", "east", "west"}[year%3], year%21)
		text, err := os.ReadFile(filepath.Join(texts, name))
		program.Check(t, err)
		text = fmt.Appendf(text, "A %s lay there in %d.\n", []string{"flail", "flail", "modem", "modem"}[(year-1900)/25], year)
		if year%21 == 0 { // one writer is unlike the others, so that it matters what counts as one unit
			for i := range 6 {
				text = fmt.Appendf(text, "Mouse %d saw a cart.\n", i)
			}
		}
		if year%10 == 0 {
			text = append(text, "Once more the old cow and mouse went by the barn and the fence to the field of grain and hay.\n"...)
		}
		program.Check(t, os.WriteFile(filepath.Join(texts, name), text, 0o644))
	}
	lexshift(t, "ingest", path, texts, "--metadata", program.WriteFile(t, "fields.csv", fields))
	train := func(name, flags string, more ...string) {
		lexshift(t, slices.Concat([]string{"train", path, "--name", name}, strings.Fields(flags), more)...)
	}
	gold := program.WriteFile(t, "gold.csv", "word,graded,changed\nmouse,1,1\ncart,0.2,0\ncable,0,0\n")
	train("uses", "--split 1950 --method elmo --dim 4 --filters 16 --epochs 1 --negative 4 --max-uses 20", "--gold", gold)
	train("counts", "--split 1925,1950 --method ppmi --dim 4 --no-test")
	train("wider", "--split 1925,1950 --method ppmi --dim 6 --no-test")
	train("halves", "--split 1950 --dim 8 --epochs 5 --sample 0")
	train("steps", "--split 1925,1950 --dim 8 --epochs 5 --sample 0 --min-score 1")
	lexshift(t, "eval", path, program.WriteFile(t, "other.csv", "word,graded,changed\nmouse,0,0\ncart,1,1\ncable,0.4,0\n"), gold, "--run", "all")
	lexshift(t, "senses", path, "--model", "corpus", "--candidates", "2")
	labelMice(t, path)
	program.Check(t, program.WriteSmallCorpus(others))
	lexshift(t, "ingest", path, others, "--corpus", "other")
}}
