package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// rareWords have under 1,000 uses in ungdc.
var rareWords = []string{"glasnost", "railroad", "tsunami"}

// studied returns a database with a run of some texts, which a program has made for this benchmark or an earlier one.
func (b *bench) studied(program, name string, textsAndFlags ...string) string {
	folder := b.once(name, func(folder string) {
		execute(withThreads, program, append([]string{"run", filepath.Join(folder, "texts.duckdb")}, textsAndFlags...)...)
	})
	return filepath.Join(folder, "texts.duckdb")
}

// inTurn runs some commands one after another, so many times over, and returns the median of each one's seconds.
func inTurn(times int, commands ...[]string) (medians []float64) {
	seconds := series{}
	for range times {
		for i, command := range commands {
			seconds.add("", map[string]float64{fmt.Sprint(i): execute(withThreads, command[0], command[1:]...).seconds})
		}
	}
	for i := range commands {
		medians = append(medians, seconds.median(fmt.Sprint(i)))
	}
	return medians
}

// search times questions about ungdc, and holds its file and a word's page to those of the earlier program.
func (b *bench) search() {
	program := b.path("lexshift")
	texts := append([]string{b.corpus("ungdc")}, ungdcDecades...)
	b.fresh("searched")
	database := b.studied(program, "searched", texts...)
	for _, word := range rareWords {
		seconds := inTurn(15, []string{program, "sql", database, "select 1"},
			[]string{program, "frequency", database, word}, []string{program, "concordance", database, word})
		b.atMost(fmt.Sprintf("frequency %s, in times select 1 (%.0f ms)", word, 1000*seconds[0]), seconds[1]/seconds[0], 2)
		b.atMost("  concordance", seconds[2]/seconds[0], 2)
	}
	if b.earlier == "" {
		fmt.Println("  the file and the pages need --earlier")
		return
	}
	earlier := b.studied(b.earlier, "searched-earlier", texts...)
	b.atMost("the file, in times the earlier", float64(must(os.Stat(database)).Size())/float64(must(os.Stat(earlier)).Size()), 1.3)
	ours, theirs, measured := serve(program, database), serve(b.earlier, earlier), series{}
	defer ours.stop()
	defer theirs.stop()
	for visit, word := range append(b.topWords(database, 5), "the", "peace", "entitled", "railway") {
		opening, whole := ours.getParts("word?word="+word, endOfOpening)
		measured.add("", map[string]float64{
			"opening": opening, "whole": whole, "earlier": theirs.get("word?word=" + word), "ranking": theirs.get(fmt.Sprint("ranking?visit=", visit)),
		})
	}
	ranking := measured.median("ranking")
	b.atMost(fmt.Sprintf("a word's first screen, in times the earlier ranking page (%.0f ms)", ranking), measured.median("opening")/ranking, 2)
	b.atMost("  its whole page", measured.median("whole")/ranking, 6)
	b.show("  the earlier program's", measured.median("earlier")/ranking)
}

// endOfOpening stands in a word's page after its verdict, cautions, cause and onset.
const endOfOpening = `id="evidence"`

// searchLarge times questions about ten times ungdc. One epoch of training is enough, since only the questions are timed.
func (b *bench) searchLarge() {
	program := b.path("lexshift")
	flags := []string{"--split", "1990", "--epochs", "1", "--memory", "2GB"}
	small := b.studied(program, "once", append([]string{b.corpus("ungdc")}, flags...)...)
	large := b.studied(program, "ten-times", append([]string{b.copies(10)}, flags...)...)
	b.show("millions of tokens", b.query(large, "SELECT sum(tokens) / 1e6 AS tokens FROM documents")["tokens"])
	for _, uses := range []int{30, 300, 900} {
		inSmall, inLarge := b.wordWith(small, uses), b.wordWith(large, uses)
		for _, command := range []string{"frequency", "concordance"} {
			seconds := inTurn(15, []string{program, command, small, inSmall}, []string{program, command, large, inLarge})
			b.atMost(fmt.Sprintf("%s of %d uses, in times that on ungdc (%.0f ms)", command, uses, 1000*seconds[0]), seconds[1]/seconds[0], 1.5)
		}
	}
	if b.earlier == "" {
		fmt.Println("  explain needs --earlier")
		return
	}
	earlier := b.studied(b.earlier, "ten-times-earlier", append([]string{b.copies(10)}, flags...)...)
	for _, word := range []string{"glasnost", "entitled", "peace", "the"} {
		seconds := inTurn(3, []string{b.earlier, "explain", earlier, word}, []string{program, "explain", large, word})
		b.atMost(fmt.Sprintf("explain %s, in times the earlier (%.1f s)", word, seconds[0]), seconds[1]/seconds[0], 0.2)
	}
}

// wordWith returns the word of a database whose uses are nearest to a number, among those that are spread over many documents.
func (b *bench) wordWith(database string, uses int) string {
	query := fmt.Sprintf("SELECT word FROM word_counts GROUP BY word HAVING 2 * count(*) > sum(count) ORDER BY abs(sum(count) - %d), word LIMIT 1", uses)
	return records(b.lexshift("sql", database, query, "--format", "csv"))[0]["word"]
}

// column returns the values of the one column that a query gives.
func (b *bench) column(database, query string) []string {
	printed := b.lexshift("sql", database, "SELECT v FROM ("+query+") t(v)", "--format", "json").stdout
	var rows []struct{ V string }
	check(json.Unmarshal(printed, &rows))
	values := make([]string, len(rows))
	for i, row := range rows {
		values[i] = row.V
	}
	return values
}
