package training

import (
	"context"
	"testing"

	"lexshift/internal/progress"
	"lexshift/training/internal/work"
)

func TestFinishedTasksCostNothingMore(t *testing.T) {
	var j job
	j.Settings, j.work = Defaults(), work.Folder{Path: t.TempDir(), Report: progress.Silent{}, Warn: progress.Silent{}}
	for _, cost := range []int64{100, 20, 3} {
		j.plan.tasks = append(j.plan.tasks, work.Task{Cost: cost, Do: func(context.Context, work.Worker) error { return nil }})
	}
	if err := j.work.Perform(t.Context(), j.plan.tasks, []int{0}, work.Options{Threads: 1}); err != nil {
		t.Fatal(err)
	}
	if all, longest := j.costLeft(); all != 23 || longest != 20 {
		t.Errorf("%v is left, of which the longest task is %v; want 23 and 20", all, longest)
	}
}
