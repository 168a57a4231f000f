package main

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"lexshift/internal/encoder"
	"lexshift/internal/encoder/pieces"
	"lexshift/internal/progress"
	"lexshift/internal/vec"
)

// families has a model for each architecture, and for each kind of tokenizer: WordPiece, BPE and Unigram.
var families = []string{"google-bert/bert-base-uncased", "FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base"}

func findModel(name string) encoder.Model {
	return must(encoder.Find(context.Background(), name, progress.Silent{}))
}

// encoderPeer runs a command of the peer on some uses, and returns its figures and the file that it wrote.
func (b *bench) encoderPeer(command string, model encoder.Model, uses []encoder.Use) (map[string]float64, []byte) {
	input, output := b.keep("uses.json", must(json.Marshal(uses))), b.fresh("peer.out")
	figures := execute(nil, b.python, peers+"/encoder_peer.py", command, model.Folder, input, output).numbers()
	return figures, must(os.ReadFile(output))
}

// embed returns the vectors of some uses, and how many it made in a second.
func embed(model encoder.Model, uses []encoder.Use, int8 bool) (vectors vec.Matrix, speed float64) {
	options := encoder.Options{Layers: []int{-1}, MaxPieces: 128, Threads: threads, Int8: int8}
	loaded := must(encoder.Load(context.Background(), model, options))
	defer func() { check(loaded.Close()) }()
	began := time.Now()
	vectors = must(loaded.Embed(context.Background(), uses, func(int) {}))
	return vectors, float64(len(uses)) / time.Since(began).Seconds()
}

func matrixOf(written []byte, rows int) vec.Matrix {
	m := vec.NewMatrix(rows, len(written)/4/rows)
	for row := range rows {
		must(binary.Decode(written[4*row*m.Dim:], binary.LittleEndian, m.Row(row)))
	}
	return m
}

// cosines returns the least and the mean cosine between the rows of two matrices.
func cosines(a, b vec.Matrix) (least, mean float64) {
	least = 1
	for row := range a.Rows {
		ab, aa, bb := vec.Products(a.Row(row), b.Row(row))
		least = min(least, ab/math.Sqrt(aa*bb))
		mean += ab / math.Sqrt(aa*bb) / float64(a.Rows)
	}
	return least, mean
}

// evenly returns so many uses, from all over a list.
func evenly(uses []encoder.Use, count int) (chosen []encoder.Use) {
	for i := range count {
		chosen = append(chosen, uses[i*len(uses)/count])
	}
	return chosen
}

// parity holds the pieces to those of tokenizers, and the vectors to those of transformers.
func (b *bench) parity() {
	if b.alone {
		fmt.Println("  skipped: it needs Python")
		return
	}
	var all []encoder.Use
	for _, set := range fiveSets {
		all = append(all, usesIn(b.judgedSet(set))...)
	}
	b.show("sentences of the five sets", float64(len(all)))
	sample := evenly(all, 100)
	for _, name := range append(slices.Clone(families), encoder.Small) {
		model := findModel(name)
		model.Adapter = nil
		var want [][][3]int
		_, written := b.encoderPeer("split", model, all)
		check(json.Unmarshal(written, &want))
		tokenizer := must(pieces.Load(filepath.Join(model.Folder, "tokenizer.json")))
		differing := 0
		for i, use := range all {
			same := func(p pieces.Piece, w [3]int) bool { return [3]int{int(p.ID), p.Start, p.End} == w }
			if !slices.EqualFunc(tokenizer.Split(use.Text), want[i], same) {
				differing++
			}
		}
		b.atMost(name+": sentences with other ids or offsets", float64(differing), 0)

		_, written = b.encoderPeer("embed", model, sample)
		exact, _ := embed(model, sample, false)
		least, _ := cosines(exact, matrixOf(written, len(sample)))
		b.atMost("  1 - the least cosine in 32 bits, of 100 uses", 1-least, 0.0001)
		rounded, _ := embed(model, sample, true)
		_, mean := cosines(rounded, matrixOf(written, len(sample)))
		b.atLeast("  the mean cosine in 8 bits", mean, 0.995)
	}
}

// encoderSpeed times the base of lexshift-small, which is as fast as it is with its adapter, and then the whole command.
func (b *bench) encoderSpeed() {
	if b.alone {
		fmt.Println("  skipped: it needs Python")
		return
	}
	folder := b.judgedSet("en")
	model, uses := findModel(encoder.Small), evenly(usesIn(folder), 1000)
	model.Adapter = nil
	_, before := embed(model, uses, true)
	worker, exact := b.encoderPeer("embed", model, uses)
	vectors, between := embed(model, uses, true)
	onnx, written := b.encoderPeer("onnx", model, uses)
	_, after := embed(model, uses, true)
	speed := (before + between + after) / 3
	b.show("uses a second", speed)
	b.atLeast("  times the Python worker's", speed/worker["speed"], 1.8)
	b.atLeast("  times ONNX Runtime's in 8 bits", speed/onnx["speed"], 0.9)
	_, ours := cosines(vectors, matrixOf(exact, len(uses)))
	_, theirs := cosines(matrixOf(written, len(uses)), matrixOf(exact, len(uses)))
	b.show("mean cosine with the worker's vectors", ours)
	b.show("  ONNX Runtime's", theirs)

	database := b.fresh("encoder.duckdb")
	b.lexshift("ingest", database, folder)
	train := []string{"train", database, "--method", "transformer", "--no-test"}
	few := slices.Concat(train, []string{"--words", b.keep("words.txt", []byte("plane_nn\n")), "--max-uses", "2", "--min-count", "1"})
	measured := series{}
	for round := range 3 {
		measured.add("", map[string]float64{
			"here":   b.lexshift(slices.Concat(few, []string{"--seed", strconv.Itoa(round)})...).seconds,
			"python": b.lexshift(slices.Concat(few, []string{"--seed", strconv.Itoa(round), "--python", b.python})...).seconds,
		})
	}
	b.show("seconds for a whole command that embeds four uses, median of 3", measured.median("here"))
	b.atMost("  share of the time under --python", measured.median("here")/measured.median("python"), 0.2)
}
