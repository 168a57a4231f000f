package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"

	"lexshift/internal/parallel"
	"lexshift/internal/progress"
	"lexshift/internal/vec"
	"lexshift/training/static"
)

// plan is independent tasks, and what to do once they have all finished: give every period of the job its Rows and Vectors,
// in one space, or give the job its models.
type plan struct {
	refusal error  // if the tasks should not begin
	stage   string // what the tasks do, unless that is training
	tasks   []task
	finish  func() error
}

// task is work that one thread repeats bit for bit.
type task struct {
	cost int64 // in tokens of skip-gram or their like, which is what do reports
	// results points to all that do sets, which is kept on disk.
	results []any
	do      func(context.Context, worker) error
	// divisible says that do can use several threads.
	divisible bool
	origin
}

// origin is how a task was done.
type origin struct {
	Kernel  string
	Threads int
}

// worker is what a task has at its disposal.
type worker struct {
	progress.Stage
	threads int
}

func (j *job) train(ctx context.Context) error {
	var left []int
	for i := range j.plan.tasks {
		if !j.restore(i) {
			left = append(left, i)
		}
	}
	if done := len(j.plan.tasks) - len(left); done > 0 {
		j.report.Note("Going on from %s: %d of %d tasks are finished.", j.folder(), done, len(j.plan.tasks))
	}
	if err := j.perform(ctx, left); err != nil {
		return err
	}
	return j.plan.finish()
}

// shortCost is some minutes of work. Within it, a few more tasks than cores take turns, so that no core idles through
// the last one. Beyond it, finishing and keeping some tasks early matters more.
const shortCost = 4e9

// perform does some tasks on the run's threads, the longest first so that the threads end together.
func (j *job) perform(ctx context.Context, chosen []int) error {
	tasks := j.plan.tasks
	slices.SortStableFunc(chosen, func(a, b int) int { return cmp.Compare(tasks[b].cost, tasks[a].cost) })
	var total int64
	for _, i := range chosen {
		total += tasks[i].cost
	}
	threads := j.shareThreads(chosen)
	stage := j.report.Start(cmp.Or(j.plan.stage, "Training"), total)
	defer stage.End()
	j.atOnce = min(len(chosen), j.Threads)
	if len(chosen) < 2*j.Threads && j.Threads >= runtime.GOMAXPROCS(0) && total < shortCost {
		j.atOnce = len(chosen)
	}
	err := parallel.Each(ctx, len(chosen), j.atOnce, func() func(context.Context, int) error {
		return func(ctx context.Context, place int) error {
			t := &tasks[chosen[place]]
			if err := t.do(ctx, worker{stage, threads[place]}); err != nil {
				return err
			}
			t.origin = origin{vec.Kernel(), threads[place]}
			return j.keep(ctx, chosen[place])
		}
	})
	if errors.Is(err, static.ErrDiverged) { // as it would again
		_, _ = os.RemoveAll(j.folder()), os.Remove(WorkFolder(j.file.Path))
		return fmt.Errorf("%w, and the run is not stored; use a lower --rate than %v", err, j.Rate)
	}
	return err
}

// shareThreads gives each task one thread. Under Hogwild, each spare one goes to the task that would end last.
func (j *job) shareThreads(chosen []int) []int {
	threads := slices.Repeat([]int{1}, len(chosen))
	for spare := j.Threads - len(chosen); j.Hogwild && spare > 0; spare-- {
		slowest, longest := -1, math.Inf(-1)
		for place, i := range chosen {
			if t := j.plan.tasks[i]; t.divisible && float64(t.cost)/float64(threads[place]) > longest {
				slowest, longest = place, float64(t.cost)/float64(threads[place])
			}
		}
		if slowest >= 0 {
			threads[slowest]++
		}
	}
	if shared := slices.ContainsFunc(threads, func(n int) bool { return n > 1 }); shared {
		j.report.Note("--hogwild puts up to %d threads on one model, so the seed will not repeat this run.", slices.Max(threads))
	} else if j.Hogwild && len(chosen) > 0 {
		j.report.Note("--hogwild has no effect, since the tasks leave no thread to spare.")
	}
	return threads
}
