package main

import (
	"context"
	"strconv"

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
			submission, err := training.OpenSubmission(args[0])
			if err != nil {
				return err
			}
			batch := newBatch(cl, submission.Database)
			if len(args) == 1 {
				return submission.Store(ctx, batch)
			}
			index, err := strconv.Atoi(args[1])
			if err != nil || index < 0 || index >= submission.Indices {
				return usagef("INDEX %s is not in this job array, which has %d from 0 on", args[1], submission.Indices)
			}
			return submission.Work(ctx, batch, index)
		}
	},
}
