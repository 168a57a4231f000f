package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lexshift/internal/cooccur"
	"lexshift/internal/encoded"
)

// gloveWindow and the other settings are GloVeInit's, at the default number of epochs.
const gloveWindow, gloveDim, gloveEpochs = 10, "50", "25"

// glove compares counting and training with Stanford's C programs, on the periods of the suite training.
func (b *bench) glove() {
	if b.stanford == "" {
		fmt.Println("  skipped: --glove names the folder with Stanford's vocab_count, cooccur, shuffle and glove")
		return
	}
	database := b.speeches()
	seconds := b.cpuToTrain(database, "glove", "--method", "glove-op", "--window", strconv.Itoa(gloveWindow), "--dim", gloveDim, "--epochs", gloveEpochs)
	measured := series{}
	for _, period := range []string{"2000..2007", "2008..2015"} {
		text, ours := b.periodText(database, "glove", period), b.fresh("ours.txt")
		b.lexshift("export", database, ours, "--period", period, "--format", "glove")
		cpu := b.stanfordCount(text) + b.stanfordRun("shuffle", b.path("counts.bin"), b.path("shuffled.bin"), "-memory", "4", "-seed", "1").cpu
		trained := b.stanfordRun("glove", os.DevNull, os.DevNull, "-input-file", "shuffled.bin", "-vocab-file", "vocab.txt", "-save-file", "theirs",
			"-threads", "1", "-vector-size", gloveDim, "-iter", gloveEpochs, "-x-max", "100", "-eta", "0.05", "-binary", "0", "-seed", "1")
		costs := regexp.MustCompile(`cost: ([\d.]+)`).FindAllSubmatch(trained.stderr, -1)
		measured.add("their_", map[string]float64{"cpu": cpu + trained.cpu, "cost": must(strconv.ParseFloat(string(costs[len(costs)-1][1]), 64))})
		measured.add("", b.query(database, "SELECT arg_max(loss, epoch) AS cost FROM losses WHERE run = 'glove' AND period = '"+period+"'"))
		if similarity := filepath.Join(b.corpus("samples"), "similarity"); !b.alone {
			measured.add("", b.gensim("similarity", ours, similarity).numbers())
			measured.add("their_", b.gensim("similarity", b.path("theirs.txt"), similarity).numbers())
		}
	}
	b.show("CPU seconds to count, train and align", seconds)
	b.atMost("  share of Stanford's", seconds/measured.sum("their_cpu"), 0.2)
	b.show("final cost, mean of both periods", measured.mean("cost"))
	b.atMost("  relative difference from Stanford's", math.Abs(measured.mean("cost")/measured.mean("their_cost")-1), 0.1)
	for _, test := range similarityTests {
		if !b.alone {
			b.show(test+", mean of both periods", measured.mean(test))
			b.atLeast("  less Stanford's", measured.mean(test)-measured.mean("their_"+test), -0.02)
		}
	}
	lines := strings.SplitAfter(b.periodText(database, "glove", "2000..2007"), "\n")
	b.compareCounts(strings.Join(lines[:10_000], ""))
}

// periodText returns a period's tokens, a sentence per line.
func (b *bench) periodText(database, run, period string) string {
	var rows []struct{ Text string }
	check(json.Unmarshal(b.lexshift("sql", database, fmt.Sprintf(`SELECT string_agg(s.tokens || chr(10), '' ORDER BY doc_id, position) AS text
		FROM sentences s JOIN period_documents USING (doc_id) WHERE run = '%s' AND period = '%s'`, run, period), "--format", "json").stdout, &rows))
	return rows[0].Text
}

// stanfordRun runs one of the programs in the work folder, between two files.
func (b *bench) stanfordRun(program, input, output string, args ...string) outcome {
	command := exec.Command(must(filepath.Abs(filepath.Join(b.stanford, program))), args...)
	in, out := must(os.Open(input)), must(os.Create(output))
	defer func() { _, _ = in.Close(), out.Close() }()
	command.Dir, command.Stdin, command.Stdout = b.work, in, out
	return measure(command)
}

// stanfordCount leaves vocab.txt and counts.bin in the work folder, and returns the CPU seconds.
func (b *bench) stanfordCount(text string) float64 {
	check(os.WriteFile(b.path("text.txt"), []byte(text), 0o644))
	return b.stanfordRun("vocab_count", b.path("text.txt"), b.path("vocab.txt"), "-min-count", "5").cpu +
		b.stanfordRun("cooccur", b.path("text.txt"), b.path("counts.bin"), "-vocab-file", "vocab.txt", "-window-size", strconv.Itoa(gloveWindow), "-memory", "4").cpu
}

func (b *bench) compareCounts(sentences string) {
	b.stanfordCount(sentences)
	type record struct {
		Row, Column int32 // from 1, in the order of vocab.txt
		Sum         float64
	}
	data := must(os.ReadFile(b.path("counts.bin")))
	records, theirs := make([]record, len(data)/binary.Size(record{})), map[[2]int32]float64{}
	check(binary.Read(bytes.NewReader(data), binary.NativeEndian, records))
	for _, r := range records {
		theirs[[2]int32{r.Row - 1, r.Column - 1}] += r.Sum
	}

	builder := must(encoded.NewBuilder(b.work, 1))
	for line := range strings.Lines(sentences) {
		builder.Add(0, strings.TrimSuffix(line, "\n"))
	}
	text := must(builder.Finish())
	defer text.Close()
	indexed, uses := encoded.Indexed{Passages: text.Documents[0], Rows: slices.Repeat([]int32{-1}, len(text.Words))}, must(text.Tally([]int{0})).Uses
	for line := range strings.Lines(string(must(os.ReadFile(b.path("vocab.txt"))))) {
		id := slices.Index(text.Words, strings.Fields(line)[0])
		indexed.Rows[id], indexed.Counts = int32(len(indexed.Counts)), append(indexed.Counts, uses[id])
	}
	differing, cells := 0, len(theirs)
	check(cooccur.Count(context.Background(), indexed, cooccur.Harmonic(gloveWindow), 1<<30, func(row int32, columns []int32, sums []float64) error {
		for _, column := range columns {
			if math.Abs(theirs[[2]int32{row, column}]/sums[column]-1) > 1e-9 {
				differing++
			}
			delete(theirs, [2]int32{row, column})
		}
		return nil
	}))
	b.show("co-occurrence counts in 10,000 sentences", float64(cells))
	b.atMost("  those that differ from Stanford's", float64(differing+len(theirs)), 0)
}
