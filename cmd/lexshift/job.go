package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"lexshift/training"
)

var jobCommand = command{
	name:      "job",
	arguments: "FOLDER [INDEX]",
	summary:   "Do a part of what train --slurm submitted",
	details: `Slurm runs this for you. FOLDER is the submission's, in DB.work. With an INDEX of the job array, it does that task and
keeps the result; without, it stores the runs whose tasks have all finished.`,
	examples: "lexshift job speeches.duckdb.work/slurm-20260301-120000-123 4",
	wait:     trainingWait,
	define: func(cl *call, _ *pflag.FlagSet) func(context.Context, []string) error {
		return func(ctx context.Context, args []string) error {
			s, err := readSubmission(args[0])
			if err != nil {
				return fmt.Errorf("%s is no open submission of train --slurm: %w", args[0], err)
			}
			if len(args) == 1 {
				return s.commit(ctx, cl, args[0])
			}
			index, err := strconv.Atoi(args[1])
			if err != nil || index < 0 || index >= s.arraySize() {
				return usagef("INDEX %s is not in this job array, which has %d from 0 on", args[1], s.arraySize())
			}
			return s.work(ctx, cl, index)
		}
	},
}

// submission is what the jobs of one train --slurm need to know.
type submission struct {
	Database string
	Runs     []submittedRun
	Limit    int // on the size of the job array
}

// submittedRun also holds the settings that are no part of their JSON.
type submittedRun struct {
	Title                string
	Share                training.Share
	Settings             training.Settings
	Name, Corpus, Python string
	Words, Phrases       []string
	Candidates           int
	Command              training.Command
}

func newSubmittedRun(c training.GridRun, share training.Share) submittedRun {
	return submittedRun{cmp.Or(c.Name, c.Label, c.Method), share, c.Settings, c.Name, c.Corpus, c.Python, c.Words, c.Phrases, c.Candidates, c.Command}
}

func (r submittedRun) settings() training.Settings {
	s := r.Settings
	s.Name, s.Corpus, s.Python, s.Words, s.Phrases, s.Candidates, s.Command = r.Name, r.Corpus, r.Python, r.Words, r.Phrases, r.Candidates, r.Command
	return s
}

// The files of a submission, beside its logs.
const (
	submissionFile = "submission.json"
	programFile    = "lexshift"
)

func (s submission) tasks() (tasks int) {
	for _, run := range s.Runs {
		tasks += len(run.Share.Unfinished)
	}
	return tasks
}

func (s submission) arraySize() int { return min(s.tasks(), max(cmp.Or(s.Limit, usualArray), 1)) }

func readSubmission(folder string) (s submission, err error) {
	text, err := os.ReadFile(filepath.Join(folder, submissionFile))
	if err != nil {
		return s, err
	}
	err = json.Unmarshal(text, &s)
	return s, err
}

func (s submission) work(ctx context.Context, cl *call, index int) (err error) {
	batch, n := newBatch(cl, s.Database), 0
	for _, run := range s.Runs {
		for _, task := range run.Share.Unfinished {
			if n++; (n-1)%s.arraySize() == index {
				cl.report.Note("Task %d of %s, at %s.", task, run.Title, time.Now().Format(time.DateTime))
				err = errors.Join(err, batch.DoTask(ctx, run.settings(), run.Share, task))
			}
		}
	}
	return err
}

func (s submission) commit(ctx context.Context, cl *call, folder string) (failures error) {
	batch := newBatch(cl, s.Database)
	for _, run := range s.Runs {
		if _, err := batch.Commit(ctx, run.settings(), run.Share); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", run.Title, err))
		}
	}
	if failures != nil {
		return fmt.Errorf("%w\nThe logs in %s say why. Once that is mended, repeat the train command, which submits only what is missing", failures, folder)
	}
	batch.End()
	return errors.Join(os.Remove(filepath.Join(folder, submissionFile)), os.Remove(filepath.Join(folder, programFile)))
}
