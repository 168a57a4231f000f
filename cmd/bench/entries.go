package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"lexshift/internal/encoder"
	"lexshift/internal/stats"
)

// entryRow has the columns of lexshift senses that are graded.
type entryRow struct {
	ID, Word, Sense, Title, Text, Basis string
	Share, Low, High, Q                 float64
	Year                                int
	Start                               int `json:"char_start"`
	End                                 int `json:"char_end"`
}

func (b *bench) entryRows(database string, args ...string) (rows []entryRow) {
	check(json.Unmarshal(b.lexshift(slices.Concat([]string{"senses", database, "--top", "0", "--format", "json"}, args)...).stdout, &rows))
	return rows
}

func (b *bench) sensesTool(args ...string) outcome {
	return execute(nil, "python3", append([]string{filepath.Join(b.material, "tools", "senses")}, args...)...)
}

// usesFile returns the path of a file with all the uses of a database's entries.
func (b *bench) usesFile(database string) string {
	return b.keep("uses.csv", b.lexshift("senses", database, "--show", "uses", "--top", "0", "--format", "csv").stdout)
}

// entries holds the senses of entries to people's, without labels and with some.
func (b *bench) entries() {
	measured := series{}
	for _, set := range []string{"en", "no1", "no2"} {
		database := b.fresh(set + "-entries.duckdb")
		b.lexshift("ingest", database, b.judgedSet(set))
		grades := b.sensesTool("grade", b.judgedSet(set), "--uses", b.usesFile(database)).numbers()
		changes := b.keep("change.csv", b.lexshift("senses", database, "--show", "change", "--top", "0", "--format", "csv").stdout)
		b.show(set+": adjusted Rand index", grades["ari"])
		b.show("  plain words kept whole", grades["kept_whole"])
		b.show("  Spearman's rho of shift", b.sensesTool("grade", b.judgedSet(set), "--change", changes).numbers()["rho"])
		measured.add("", grades)
	}
	b.atLeast("mean adjusted Rand index", measured.mean("ari"), 0.30)
	b.atLeast("mean share of plain words kept whole", measured.mean("kept_whole"), 0.80)

	english, untaught := b.judgedSet("en"), must(os.ReadFile(b.path("en-entries.duckdb")))
	for seed := 1; seed <= 5; seed++ {
		database := b.keep("taught.duckdb", untaught)
		taught := b.keep("taught.csv", b.sensesTool("teach", english, b.usesFile(database), "20", "--seed", strconv.Itoa(seed)).stdout)
		b.lexshift("annotate", database, "import", taught)
		measured.add("taught ", b.sensesTool("grade", english, "--uses", b.usesFile(database), "--taught", taught).numbers())
	}
	b.atLeast("en: accuracy after 20 taught uses a word, over 5 draws", measured.mean("taught accuracy"), 0.86)
	b.correctedShares(english, untaught)
}

// peoplesSenses returns, for each word of a set with two senses of a tenth each, the sense of each use that people could place.
func peoplesSenses(folder string) map[string]map[string]string {
	all := map[string]map[string]string{}
	for _, path := range must(filepath.Glob(filepath.Join(folder, "clusters", "opt", "*.csv"))) {
		senses := map[string]string{}
		for _, line := range strings.Split(strings.TrimSpace(string(must(os.ReadFile(path)))), "\n")[1:] {
			if use, sense, _ := strings.Cut(strings.TrimSpace(line), "\t"); sense != "-1" {
				senses[use] = "s" + sense
			}
		}
		large := 0
		for _, share := range sharesOf(senses) {
			if share >= 0.1 {
				large++
			}
		}
		if large > 1 {
			all[strings.TrimSuffix(filepath.Base(path), ".csv")] = senses
		}
	}
	return all
}

func sharesOf(senses map[string]string) map[string]float64 {
	shares := map[string]float64{}
	for _, sense := range senses {
		shares[sense] += 1 / float64(len(senses))
	}
	return shares
}

// correctedShares labels 40 random uses of each word, and holds the intervals of the senses with a tenth of the uses to people's shares.
func (b *bench) correctedShares(folder string, untaught []byte) {
	const labels, draws = 40, 15
	people := peoplesSenses(folder)
	uses := b.entryRows(b.keep("taught.duckdb", untaught), "--show", "uses")
	measured := series{}
	for seed := range uint64(draws) {
		rand.New(rand.NewPCG(seed, 1)).Shuffle(len(uses), func(i, j int) { uses[i], uses[j] = uses[j], uses[i] })
		drawn := map[string]map[string]string{}
		file := "id,sense\n"
		for _, u := range uses {
			if sense := people[u.Word][u.Title]; sense != "" && len(drawn[u.Word]) < labels {
				if drawn[u.Word] == nil {
					drawn[u.Word] = map[string]string{}
				}
				drawn[u.Word][u.ID] = sense
				file += u.ID + "," + sense + "\n"
			}
		}
		database := b.keep("taught.duckdb", untaught)
		var rows []entryRow
		check(json.Unmarshal(b.lexshift("annotate", database, "import", b.keep("taught.csv", []byte(file)), "--random", "--format", "json").stdout, &rows))
		for word, senses := range people {
			for sense, share := range sharesOf(senses) {
				at := slices.IndexFunc(rows, func(r entryRow) bool { return r.Word == word && r.Sense == sense })
				if share < 0.1 {
					continue
				} else if at < 0 { // no label has the sense
					measured.add("", map[string]float64{"held": 0})
					continue
				}
				low, high := stats.Wilson(sharesOf(drawn[word])[sense], labels, 1.96)
				figures := map[string]float64{"held": 0, "width": rows[at].High - rows[at].Low, "alone": high - low}
				if rows[at].Low <= share && share <= rows[at].High {
					figures["held"] = 1
				}
				measured.add("", figures)
			}
		}
	}
	b.atLeast(fmt.Sprintf("en: intervals from 40 random labels that hold people's share, of %d", len(measured["held"])), measured.mean("held"), 0.93)
	b.atMost("  their width against that from the labels alone", measured.sum("width")/measured.sum("alone"), 0.85)
}

// firstUses looks for some model-labelled first uses among those that entries offer, and times an entry beside its encoding.
func (b *bench) firstUses() {
	database := b.fresh("sotu-entries.duckdb")
	b.lexshift("ingest", database, b.corpus("sotu"))
	const timed = "capital"
	cold := b.lexshift("senses", database, timed).seconds
	found := 0.0
	for _, first := range []struct {
		word, words string // which are in the sentence
		year        int
	}{{"uniform", "clothed in the uniform", 1886}, {"train", "train the militia", 1822}, {"train", "train service", 1904}, {"record", "eclipsed", 1907}} {
		isIt := func(r entryRow) bool { return r.Year == first.year && strings.Contains(r.Text, first.words) }
		uses := b.entryRows(database, first.word, "--show", "uses")
		sense := uses[slices.IndexFunc(uses, isIt)].Sense
		if slices.ContainsFunc(b.entryRows(database, first.word, "--show", "first", "--sense", sense), isIt) {
			found++
		}
	}
	b.atLeast("sotu: first uses that are given, or among the doubtful ones before", found, 4)

	var passages []encoder.Use
	for _, u := range b.entryRows(database, timed, "--show", "uses") {
		passages = append(passages, encoder.Use{Text: u.Text, Start: u.Start, End: u.End})
	}
	measured := series{}
	for range 5 {
		began := time.Now()
		embed(findModel(encoder.Small), passages, true)
		measured.add("", map[string]float64{"alone": time.Since(began).Seconds()})
		measured.add("", map[string]float64{"entry": b.lexshift("senses", database, timed, "--reset").seconds})
	}
	b.atMost(fmt.Sprintf("an entry of %d uses, against loading the model and encoding them", len(passages)), measured.median("entry")/measured.median("alone"), 1.5)
	b.show("  the corpus's first entry, which reads the words that name senses", cold/measured.median("alone"))
}

// vocabulary reads every word of texts in which nothing changed, and of the German plays.
func (b *bench) vocabulary() {
	_, database := b.rankPlanted(withThreads, b.plantedCorpus(unchanged, 1))
	changes := b.entryRows(database, "--all")
	b.atMost(fmt.Sprintf("unchanged: words with q of .05 or less, of %d", len(changes)),
		b.query(database, "SELECT count(*) AS n FROM sense_changes WHERE q <= 0.05")["n"], 2)
	if b.germanPlays == "" {
		fmt.Println("  The German plays need --gerdracor.")
		return
	}
	database = b.fresh("plays.duckdb")
	first := b.lexshift("run", database, b.germanPlays, "--lang", "de", "--periods", "1750..1820,1870..1930", "--top", "0", "--format", "csv")
	second := b.lexshift("senses", database, "--all", "--top", "0", "--format", "csv")
	atTop := map[string]bool{}
	for _, printed := range [][]byte{first.stdout, second.stdout} {
		rows := must(csv.NewReader(bytes.NewReader(printed)).ReadAll())
		for _, row := range rows[1 : 1+len(rows)/20] {
			atTop[row[slices.Index(rows[0], "word")]] = true
		}
	}
	textbook := slices.DeleteFunc(strings.Fields("witz zug artig billig gemein frauenzimmer blöde dirne"), func(word string) bool { return !atTop[word] })
	b.atLeast("German plays: of 8 textbook changes, in the top 5% of either ranking", float64(len(textbook)), 4)
	fmt.Println("   ", strings.Join(textbook, ", "))
	b.show("  minutes for senses --all", second.seconds/60)
	b.show("  its peak memory, MB", second.megabytes)
}
