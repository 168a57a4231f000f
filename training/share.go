package training

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Share names a run's tasks for other processes, which do them with DoTask and then call Commit.
type Share struct {
	Fingerprint, Since string
	Unfinished         []int
	Stored             string // the run's name, if it is in the database already
}

// Divide checks that the run can be trained, and says what is left to do.
func (b *Batch) Divide(ctx context.Context, settings Settings) (share Share, err error) {
	err = b.open(ctx, settings, "", func(j *job) error {
		share = Share{j.fingerprint, j.since, j.unfinished(), j.stored}
		return nil
	})
	return share, err
}

func (b *Batch) openShare(ctx context.Context, settings Settings, share Share, do func(*job) error) error {
	return b.open(ctx, settings, share.Since, func(j *job) error {
		if j.fingerprint != share.Fingerprint {
			return errors.New("the corpus or the model has changed since the tasks were given out")
		}
		return do(j)
	})
}

// DoTask does one task of a share, and keeps its result in the WorkFolder.
func (b *Batch) DoTask(ctx context.Context, settings Settings, share Share, task int) error {
	return b.openShare(ctx, settings, share, func(j *job) error {
		if !slices.Contains(j.unfinished(), task) {
			return nil
		}
		j.mustKeep = true
		return j.perform(ctx, []int{task})
	})
}

// Commit is Run for a share, and refuses to do tasks that were given to others.
func (b *Batch) Commit(ctx context.Context, settings Settings, share Share) (name string, err error) {
	err = b.openShare(ctx, settings, share, func(j *job) error {
		if left := j.unfinished(); len(left) > 0 {
			return fmt.Errorf("%d of its %d tasks did not finish", len(left), len(j.plan.tasks))
		}
		name, err = b.complete(ctx, j)
		return err
	})
	return name, err
}
