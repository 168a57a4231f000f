// Package work does a run's independent tasks, and keeps each finished one on disk.
// That lets a repeated command go on after an interruption, and lets other processes share the work.
package work

import (
	"cmp"
	"context"
	"slices"

	"lexshift/internal/parallel"
	"lexshift/internal/progress"
	"lexshift/internal/vec"
)

// Task is work that one thread repeats bit for bit.
type Task struct {
	Cost int64 // in tokens of skip-gram or their like, which is what Do reports as progress
	// Results points to all that Do sets, which is what is kept on disk.
	Results []any
	Do      func(context.Context, Worker) error
	// Divisible says that Do can use several threads.
	Divisible bool
	Origin
}

// Origin is how a finished task was done.
type Origin struct {
	Kernel  string
	Threads int
}

// Worker is what a task has at its disposal.
type Worker struct {
	progress.Stage
	Threads int
	AtOnce  int // how many tasks run side by side, and share the memory
}

// Options say how tasks are spread over the cores.
type Options struct {
	Stage   string // the name under which progress is shown
	Threads int
	Hogwild bool // whether spare threads may share a task, which no seed then repeats
	Shards  int  // if over 1, so many threads can share each task and leave its result the same
	// MostAtOnce, unless 0, is how many tasks the memory has room for.
	MostAtOnce int
	// MustKeep makes it an error if a task cannot be kept, as it is when the result is for another process.
	MustKeep bool
	// Idle, unless nil, is called when the first thread finds no task left, while the others may still be at theirs.
	Idle func()
}

// Complete reads the results of the tasks that are kept in the folder, and does the others.
func (f Folder) Complete(ctx context.Context, tasks []Task, options Options) error {
	var left []int
	for i := range tasks {
		if !f.restore(i, &tasks[i]) {
			left = append(left, i)
		}
	}
	if done := len(tasks) - len(left); done > 0 {
		f.Report.Note("Going on from %s: %d of %d tasks are finished.", f.Path, done, len(tasks))
	}
	return f.Perform(ctx, tasks, left, options)
}

// Perform does the chosen tasks and keeps their results. The longest start first, so that the threads end together.
func (f Folder) Perform(ctx context.Context, tasks []Task, chosen []int, options Options) error {
	slices.SortStableFunc(chosen, func(a, b int) int { return cmp.Compare(tasks[b].Cost, tasks[a].Cost) })
	var total int64
	var costs []int64
	for _, i := range chosen {
		total, costs = total+tasks[i].Cost, append(costs, tasks[i].Cost)
	}
	threads := shareThreads(tasks, chosen, options)
	if options.Hogwild && slices.ContainsFunc(threads, func(n int) bool { return n > 1 }) {
		f.Warn.Note("--hogwild puts up to %d threads on one model, so the seed will not repeat this run.", slices.Max(threads))
	} else if options.Hogwild && len(chosen) > 0 {
		f.Report.Note("--hogwild has no effect, since the tasks leave no thread to spare.")
	}
	stage := f.Report.Start(options.Stage, total)
	defer stage.End()
	atOnce := options.AtOnce(costs)
	return parallel.Each(ctx, len(chosen)+1, max(atOnce, 1), func() func(context.Context, int) error {
		return func(ctx context.Context, place int) error {
			if place == len(chosen) {
				if options.Idle != nil {
					options.Idle()
				}
				return nil
			}
			task := &tasks[chosen[place]]
			if err := task.Do(ctx, Worker{stage, threads[place], atOnce}); err != nil {
				return err
			}
			task.Origin = Origin{vec.Kernel(), threads[place]}
			return f.keep(ctx, chosen[place], task, options.MustKeep)
		}
	})
}
