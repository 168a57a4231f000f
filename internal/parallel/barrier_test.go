package parallel

import (
	"slices"
	"testing"
	"time"
)

func TestABarrierKeepsGoroutinesInStep(t *testing.T) {
	const rounds = 200
	for _, goroutines := range []int{1, 2, 16} {
		barrier, done, ended := Barrier{Goroutines: goroutines}, make([]int, goroutines), 0
		Shares(goroutines, goroutines, func(me, _, _ int) {
			for round := 1; round <= rounds; round++ {
				if round%50 == me {
					time.Sleep(2 * patience) // so that the others fall asleep
				}
				done[me] = round
				barrier.Wait(func() {
					if ended++; slices.Min(done) != round || slices.Max(done) != round {
						t.Errorf("round %d ended when the goroutines had done %v", round, done)
					}
				})
				if ended != round {
					t.Errorf("one of %d goroutines left round %d after %d had ended", goroutines, round, ended)
				}
			}
		})
	}
}
