package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"lexshift/internal/encoder"
)

// fiveSets are folders of uses whose change people have judged.
var fiveSets = []string{"en", "no1", "no2", "ru", "zh"}

func (b *bench) judgedSet(name string) string {
	if name == "en" {
		return b.corpus("dwug-en")
	}
	return filepath.Join(b.corpus("judged"), name)
}

// eachUseFile calls do with the path and the rows of each word's uses.csv. The first row is the header.
func eachUseFile(folder string, do func(path string, rows [][]string)) {
	for _, path := range must(filepath.Glob(filepath.Join(folder, "data", "*", "uses.csv"))) {
		var rows [][]string
		for line := range strings.Lines(string(must(os.ReadFile(path)))) {
			rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
		}
		do(path, rows)
	}
}

func usesIn(folder string) (uses []encoder.Use) {
	eachUseFile(folder, func(_ string, rows [][]string) {
		context, span := slices.Index(rows[0], "context"), slices.Index(rows[0], "indexes_target_token")
		for _, row := range rows[1:] {
			use := encoder.Use{Text: row[context]}
			must(fmt.Sscanf(row[span], "%d:%d", &use.Start, &use.End))
			uses = append(uses, use)
		}
	})
	return uses
}

// misread returns a text with 5% of its letters replaced, also in the target: by a letter that looks alike, or else by any other.
func misread(text string, random *rand.Rand) string {
	const letters, lookalikes = "aceghilmnorstuy", "oecqblinuctfrnv"
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) || random.Float64() >= 0.05 {
			return r
		}
		if at := strings.IndexRune(letters, r); at >= 0 {
			return rune(lookalikes[at])
		}
		return 'a' + (unicode.ToLower(r)-'a'+1+random.Int32N(25))%26
	}, text)
}

// misreadSet returns a copy of a set's uses as bad OCR would have read them.
func (b *bench) misreadSet(name string) string {
	random := rand.New(rand.NewPCG(1, 1))
	return b.once(name+"-misread", func(folder string) {
		eachUseFile(b.judgedSet(name), func(path string, rows [][]string) {
			var text strings.Builder
			for i, row := range rows {
				var cells []string
				for _, column := range []string{"lemma", "grouping", "identifier", "indexes_target_token", "context"} {
					cells = append(cells, row[slices.Index(rows[0], column)])
				}
				if i > 0 {
					cells[len(cells)-1] = misread(cells[len(cells)-1], random)
				}
				text.WriteString(strings.Join(cells, "\t") + "\n")
			}
			word := filepath.Join(folder, "data", filepath.Base(filepath.Dir(path)))
			check(os.MkdirAll(word, 0o755))
			check(os.WriteFile(filepath.Join(word, "uses.csv"), []byte(text.String()), 0o644))
		})
	})
}

// rhoOn returns Spearman's rho between people's change in a set and the default encoder's score on a folder, and the run's peak memory.
func (b *bench) rhoOn(set, folder string, flags ...string) (rho, megabytes float64) {
	command := []string{"run", b.fresh(filepath.Base(folder) + "-judged.duckdb"), folder, "--method", "transformer", "--top", "0", "--format", "csv"}
	ranked := b.lexshift(append(command, flags...)...)
	grader := filepath.Join(b.material, "tools", "senses")
	graded := execute(nil, "python3", grader, "grade", b.judgedSet(set), "--change", b.keep("change.csv", ranked.stdout))
	return graded.numbers()["rho"], ranked.megabytes
}

// agreement holds the score under lexshift-small to people's judgments.
func (b *bench) agreement() {
	measured := series{}
	for _, set := range fiveSets {
		rho, megabytes := b.rhoOn(set, b.judgedSet(set))
		b.show("Spearman's rho on "+set, rho)
		measured.add("", map[string]float64{"rho": rho, "megabytes": megabytes})
	}
	english := measured["rho"][0]
	b.atLeast("the mean", measured.mean("rho"), 0.63)
	b.atLeast("on en", english, 0.66)
	b.atMost("peak memory of the largest run, MB", slices.Max(measured["megabytes"]), 500)
	noisy, _ := b.rhoOn("en", b.misreadSet("en"))
	b.atMost("the fall on en when 5% of the letters are wrong", english-noisy, 0.08)
	for _, set := range fiveSets {
		rho, _ := b.rhoOn(set, b.judgedSet(set), "--bits", "32")
		measured.add("", map[string]float64{"exact": rho})
	}
	gap := measured.mean("rho") - measured.mean("exact")
	b.atMost("the gap between the means in 8 bits and in 32", max(gap, -gap), 0.01)
}

// besideOwnVectors shows how well lexshift-small and the default method rank the words of a gold list.
func (b *bench) besideOwnVectors(label, database, gold string) {
	b.lexshift("train", database, "--name", "own")
	b.lexshift("train", database, "--name", "small", "--method", "transformer", "--gold", gold, "--max-uses", "100", "--no-test")
	b.lexshift("eval", database, gold, "--run", "all")
	rho := b.query(database, "PIVOT (SELECT run, spearman FROM evaluations WHERE metric = 'score') ON run USING max(spearman)")
	b.show(label+": Spearman's rho of lexshift-small", rho["small"])
	b.show("  of the corpus's own vectors", rho["own"])
}

// languages tries lexshift-small on Latin, which its base has not read, and on changes planted in old Romanian novels.
func (b *bench) languages() {
	database, gold := b.latinDatabase()
	b.besideOwnVectors("Latin", database, gold)

	texts := b.once("eltec-rom-texts", func(folder string) {
		database := b.fresh("novels.duckdb")
		b.lexshift("ingest", database, filepath.Join(b.corpus("eltec-rom"), "level1"), "--lang", "ro")
		const query = `SELECT doc_id || '_' || year || '.txt' AS name, string_agg(text, chr(10) ORDER BY position) AS text
			FROM sentences JOIN documents USING (doc_id) WHERE year IS NOT NULL GROUP BY doc_id, year`
		var novels []struct{ Name, Text string }
		check(json.Unmarshal(b.lexshift("sql", database, query, "--format", "json").stdout, &novels))
		for _, novel := range novels {
			check(os.WriteFile(filepath.Join(folder, novel.Name), []byte(novel.Text), 0o644))
		}
	})
	folder := b.once("romanian-planted", func(folder string) { b.plant("make", texts, folder, "--split", "1890") })
	database = b.ingestPlanted(folder)
	b.besideOwnVectors("Romanian", database, b.plantedGold(database, folder))
}
