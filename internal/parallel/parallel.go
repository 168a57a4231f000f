// Package parallel spreads work over goroutines so that the result does not depend on their number.
package parallel

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Map yields f of each item in the items' order, working on a few items ahead.
// It returns only when items and every call of f have stopped.
func Map[T, R any](items iter.Seq[T], workers int, f func(T) R) iter.Seq[R] {
	return func(yield func(R) bool) {
		pending, stop := make(chan chan R, 2*workers), make(chan struct{})
		busy := make(chan struct{}, workers)
		var running sync.WaitGroup
		defer running.Wait()
		defer close(stop)
		running.Go(func() {
			defer close(pending)
			for item := range items {
				result := make(chan R, 1)
				select {
				case pending <- result:
				case <-stop:
					return
				}
				busy <- struct{}{}
				running.Go(func() {
					result <- f(item)
					<-busy
				})
			}
		})
		for result := range pending {
			if !yield(<-result) {
				return
			}
		}
	}
}

// Each does the jobs 0 to n-1, starting them in that order, and stops at the first error.
// Each worker calls newWorker once, which is the place for its scratch memory.
func Each(ctx context.Context, n, workers int, newWorker func() func(ctx context.Context, job int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(n, workers) {
		group.Go(func() error {
			do := newWorker()
			for job := int(next.Add(1)) - 1; job < n; job = int(next.Add(1)) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := do(ctx, job); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// Shares cuts the numbers below n into so many ranges, and does them all at once.
func Shares(n, shares int, do func(share, from, to int)) {
	var running sync.WaitGroup
	for share := 1; share < shares; share++ {
		running.Go(func() { do(share, share*n/shares, (share+1)*n/shares) })
	}
	do(0, 0, n/shares)
	running.Wait()
}

// Answers returns the answer for each question, in their order, and finds them on so many threads.
func Answers[Question, Answer any](ctx context.Context, questions []Question, threads int, answer func(Question) Answer) ([]Answer, error) {
	answers := make([]Answer, len(questions))
	err := Each(ctx, len(questions), threads, func() func(context.Context, int) error {
		return func(_ context.Context, i int) error {
			answers[i] = answer(questions[i])
			return nil
		}
	})
	return answers, err
}
