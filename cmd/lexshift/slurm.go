package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/pflag"

	"lexshift/internal/say"
	"lexshift/training"
)

// slurmFlags is the flags with which train sends its runs to a cluster.
type slurmFlags struct {
	enabled bool
	options []string
	atOnce  int
	cluster training.Cluster // set by validate
}

func (s *slurmFlags) define(flags *pflag.FlagSet) {
	flags.BoolVar(&s.enabled, "slurm", false,
		"submit the tasks as a job array, with a job that stores the runs; each gets --threads cores, or else one")
	flags.StringArrayVar(&s.options, "sbatch", nil,
		"pass this `OPTION` to sbatch, as in --sbatch=--partition=long; may be repeated")
	flags.IntVar(&s.atOnce, "at-once", 0, "let Slurm run at most `N` of the tasks at a time (default: no limit)")
}

func (s *slurmFlags) validate(cl *call) (err error) {
	if !s.enabled && (s.options != nil || s.atOnce != 0) {
		return errors.New("--sbatch and --at-once go with --slurm")
	}
	s.cluster, err = training.NewCluster(s.options, s.atOnce, cl.report)
	return err
}

// submit sends the runs, and prints the numbers of the jobs.
func (s *slurmFlags) submit(ctx context.Context, cl *call, path string, runs []training.GridRun) error {
	if cl.typed["threads"] == nil { // the login node's cores say nothing of what a job should get
		for i := range runs {
			runs[i].Threads = 1
		}
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	sent, err := s.cluster.Submit(ctx, cl.database(path), runs, program)
	if errors.Is(err, training.ErrAllStored) {
		return nil
	}
	if err != nil {
		return err
	}
	cl.report.Note("Submitted %s, and the job %s to store %s. The logs go to %s. If a task fails, repeat the command.",
		say.Count(sent.Tasks, "task"), sent.StoringJob, say.Count(len(runs), "run"), sent.Folder)
	if sent.TasksJob == "" {
		return cl.show(sent.StoringJob + "\n")
	}
	return cl.show(sent.TasksJob + "\n" + sent.StoringJob + "\n")
}
