package training

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// Share names a run's tasks for other processes, which do them with doTask and then call commit.
type Share struct {
	Fingerprint, Since string
	Unfinished         []int
	Stored             string // the run's name, if it is in the database already
	LacksFindings      bool   // whether that run is still to get its causes and onsets
}

// Divide checks that the run can be trained, and says what is left to do.
// A pooled model that an earlier run of the batch will have is no task of this one, so commit the runs in the same order.
func (b *Batch) Divide(ctx context.Context, settings Settings) (Share, error) {
	j, err := b.open(ctx, settings, nil)
	if err != nil {
		return Share{}, err
	}
	defer j.run.Close()
	if err := j.fetch(ctx); err != nil {
		return Share{}, err
	}
	tasks := len(j.plan.tasks)
	if run, givenOut := b.pooled[j.pooledKey]; givenOut && run == "" && j.trainsPooled() {
		tasks--
	}
	b.havePooled(j, j.stored)
	return Share{j.fingerprint, strconv.Itoa(j.work.Since), j.work.Unfinished(tasks), j.stored, j.lacksFindings}, nil
}

// openShare opens the job of a share, and refuses one that is no longer what was given out.
func (b *Batch) openShare(ctx context.Context, settings Settings, share Share) (*job, error) {
	var since *int
	if position, err := strconv.Atoi(share.Since); err == nil {
		since = &position
	}
	j, err := b.open(ctx, settings, since)
	if err == nil && j.fingerprint != share.Fingerprint {
		j.run.Close()
		return nil, errors.New("the corpus or the model has changed since the tasks were given out")
	}
	return j, err
}

// doTask does one task of a share, and keeps its result in the WorkFolder.
func (b *Batch) doTask(ctx context.Context, settings Settings, share Share, task int) error {
	j, err := b.openShare(ctx, settings, share)
	if err != nil {
		return err
	}
	defer j.run.Close()
	if !slices.Contains(j.work.Unfinished(len(j.plan.tasks)), task) {
		return nil
	}
	options := j.workOptions()
	options.MustKeep = true
	if err := j.work.Perform(ctx, j.plan.tasks, []int{task}, options); err != nil {
		return j.afterFailure(err)
	}
	return nil
}

// commit is Run for a share, and refuses to do tasks that were given to others. If the run that was to supply the pooled model
// has not been stored, it trains that model itself.
func (b *Batch) commit(ctx context.Context, settings Settings, share Share) (string, error) {
	j, err := b.openShare(ctx, settings, share)
	if err != nil {
		return "", err
	}
	defer j.run.Close()
	tasks := len(j.plan.tasks)
	if j.trainsPooled() && !slices.Contains(share.Unfinished, tasks-1) {
		tasks--
	}
	if left := j.work.Unfinished(tasks); len(left) > 0 {
		return "", fmt.Errorf("%d of its %d tasks did not finish", len(left), len(j.plan.tasks))
	}
	return b.complete(ctx, j)
}
