package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"lexshift/internal/vec"
)

// fastest returns the least seconds that some work takes in several tries, which leaves out what other programs took of the core.
func fastest(work func()) float64 {
	least := math.Inf(1)
	for range 20 {
		began := time.Now()
		work()
		least = min(least, time.Since(began).Seconds())
	}
	return least
}

// limits sets each kernel, on one core, beside what limits it. For arithmetic that is the speed of NumPy's dense product.
// For rows that are out of the cache it is the time of a bare pass that only adds to the same rows.
func (b *bench) limits() {
	const dim, steps, side = 100, 50_000, 512
	random := rand.New(rand.NewPCG(1, 2))
	var best float64
	if !b.alone {
		best = b.usagePeer("product", fmt.Sprint(side))["gflops"]
		b.show("NumPy's product of two matrices of 512 by 512, GFLOP/s", best)
	}
	arithmetic := func(label string, operations float64, work func()) {
		speed := operations / fastest(work) / 1e9
		if b.show(label+", GFLOP/s", speed); !b.alone {
			b.show("  share of NumPy's", speed/best)
		}
	}
	factor, product := vec.NewMatrix(side, side), vec.NewMatrix(side, side)
	var packed vec.Packed
	packed.Pack(factor)
	arithmetic("the same product, as ELMo makes it", 2*side*side*side, func() { vec.MultiplyAdd(product, factor, &packed) })

	for _, rows := range []int32{200, 20_000, 200_000} {
		text := make([]int32, (vec.Targets+1)*steps)
		for i := range text {
			text[i] = random.Int32N(rows)
		}
		in, out := vec.NewRandomAccessMatrix(int(rows), dim), vec.NewRandomAccessMatrix(int(rows), dim)
		queue := vec.NewSkipGram(in, out)
		reaches := random.Perm(steps)
		skipGram := func() { // windows of 2 to 10 contexts, 6 on average, as with --window 5
			queue.Begin(text[:steps+10])
			for i, drawn := range reaches {
				at, reach := i+5, 1+drawn%5
				if queue.Add((*[vec.Targets]int32)(text[steps+i*vec.Targets:]), 2*vec.Positive-1, at-reach, at+1+reach, at); i%128 == 127 {
					queue.Apply(0.01)
				}
			}
			queue.Apply(0.01)
		}
		// Each pair of a context and a target takes three products of two operations for each dimension.
		arithmetic(fmt.Sprintf("skip-gram on %d words, all equally frequent", rows), steps*6*vec.Targets*6*dim, skipGram)
		if rows < 200_000 {
			continue
		}
		touch := func(m vec.Matrix, rows []int32) func() {
			added := make([]float32, m.Dim)
			return func() {
				for _, row := range rows {
					vec.AddScaled(m.Row(int(row)), 1, added)
				}
			}
		}
		b.show("  its time, over that of a bare pass", fastest(skipGram)/(fastest(touch(in, text[:steps]))+fastest(touch(out, text[steps:]))))

		words, contexts, cells := vec.NewGloVeSide(int(rows), dim), vec.NewGloVeSide(int(rows), dim), make([]vec.Cell, 3*steps)
		for i := range cells {
			cells[i] = vec.Cell{Row: text[2*i], Column: text[2*i+1], Value: 1, Weight: 1}
			text[2*i+1] += rows // for the bare pass, which has both sides in one matrix
		}
		withSquares := vec.NewRandomAccessMatrix(2*int(rows), 2*dim)
		b.show("GloVe on as many words: its time, over that of a bare pass", fastest(func() { vec.GloVe(words, contexts, cells, 0.05) })/fastest(touch(withSquares, text[:2*len(cells)])))
	}
}
