package parallel

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"
)

func TestMapKeepsOrderAndStopsAnEndlessSource(t *testing.T) {
	endless := func(yield func(int) bool) {
		for i := 0; yield(i); i++ {
		}
	}
	want := 0
	for got := range Map(endless, 4, func(i int) int {
		for range i % 7 {
			runtime.Gosched()
		}
		return 2 * i
	}) {
		if got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
		if want += 2; want == 1000 {
			break
		}
	}
}

func TestEachDoesEveryJobOnceAndReturnsAnError(t *testing.T) {
	done, failure := make([]int, 100), errors.New("last job")
	err := Each(t.Context(), len(done), 1, func() func(context.Context, int) error {
		return func(_ context.Context, job int) error {
			if done[job]++; job == len(done)-1 {
				return failure
			}
			return nil
		}
	})
	if !errors.Is(err, failure) || slices.Min(done) != 1 || slices.Max(done) != 1 {
		t.Errorf("error %v, jobs done %v", err, done)
	}
}
