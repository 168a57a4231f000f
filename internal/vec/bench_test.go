package vec

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func BenchmarkSkipGram(b *testing.B) {
	for _, set := range supported {
		for _, rows := range []int{200, 20000} {
			b.Run(fmt.Sprintf("%s/rows=%d", set.name, rows), func(b *testing.B) {
				rng := rand.New(rand.NewPCG(1, 2))
				queue := NewSkipGram(NewRandomAccessMatrix(rows, 100), NewRandomAccessMatrix(rows, 100))
				const steps = 20000
				text := make([]int32, steps+10)
				for i := range text {
					text[i] = rng.Int32N(int32(rows))
				}
				queue.Begin(text)
				for i := 5; i < steps+5; i++ {
					targets := [Targets]int32{text[i]}
					for j := 1; j < Targets; j++ {
						targets[j] = rng.Int32N(int32(rows))
					}
					reach := 1 + rng.IntN(5)
					queue.Add(&targets, 2*Positive-1, i-reach, i+1+reach, i)
				}
				for b.Loop() {
					set.skipGram(queue.in, queue.out, queue.steps[:queue.used], 0.01)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*steps), "ns/step")
			})
		}
	}
}
