package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"lexshift/internal/disk"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/training"
)

type slurmFlags struct {
	enabled bool
	options []string
	flags   *pflag.FlagSet
}

func (s *slurmFlags) define(flags *pflag.FlagSet) {
	s.flags = flags
	flags.BoolVar(&s.enabled, "slurm", false, "submit the tasks as a job array, with a job that stores the runs; each gets --threads cores, or else one")
	flags.StringArrayVar(&s.options, "sbatch", nil, "pass this `OPTION` to sbatch, as in --sbatch=--partition=long; may be repeated")
}

func (s *slurmFlags) validate() error {
	if !s.enabled && s.options != nil {
		return errors.New("--sbatch goes with --slurm")
	}
	for _, option := range s.options {
		if !strings.HasPrefix(option, "-") || strings.Contains(option, " -") {
			return fmt.Errorf("--sbatch %q: give one option each time, with its value, as in --sbatch=--time=2:00:00", option)
		}
	}
	return nil
}

// submit sends the tasks that are not yet finished, and prints the numbers of the jobs.
func (s *slurmFlags) submit(ctx context.Context, path string, cells []cell) (err error) {
	if _, err := exec.LookPath("sbatch"); err != nil {
		return errors.New("--slurm needs sbatch on PATH; run this on the cluster's login node, with the database on a file system that its nodes share")
	}
	var sub submission
	if sub.Database, err = filepath.Abs(path); err != nil {
		return err
	}
	batch, stored := newBatch(sub.Database), 0
	for _, c := range cells {
		if !s.flags.Changed("threads") {
			c.Threads = 1
		}
		share, err := batch.Divide(ctx, c.Settings)
		if err != nil {
			return err
		}
		if batch.File.Report = (progress.Silent{}); share.Stored != "" {
			report.Note("The run %s has these texts and settings already.", share.Stored)
			stored++
		}
		sub.Runs = append(sub.Runs, newSubmittedRun(c, share))
	}
	if stored == len(cells) {
		return nil
	}
	folder := filepath.Join(training.WorkFolder(sub.Database), fmt.Sprintf("slurm-%s-%d", time.Now().Format("20060102-150405"), os.Getpid()))
	if err := sub.write(folder); err != nil {
		return errors.Join(err, os.RemoveAll(folder))
	}
	return s.send(ctx, sub, folder)
}

// write copies the program too, so that every node can reach it and all run one version.
func (s submission) write(folder string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	return errors.Join(
		disk.Replace(filepath.Join(folder, submissionFile), func(w io.Writer) error { return json.NewEncoder(w).Encode(s) }),
		disk.Replace(filepath.Join(folder, programFile), func(w io.Writer) error {
			file, err := os.Open(program)
			if err == nil {
				_, err = io.Copy(w, file)
				err = errors.Join(err, file.Close())
			}
			return err
		}),
		os.Chmod(filepath.Join(folder, programFile), 0o755))
}

func (s *slurmFlags) send(ctx context.Context, sub submission, folder string) error {
	here, err := os.Getwd() // a relative --model or --python starts from it
	if err != nil {
		return err
	}
	sbatch := func(argument string, options ...string) (string, error) {
		options = slices.Concat([]string{"--job-name=lexshift", fmt.Sprint("--cpus-per-task=", sub.Runs[0].Settings.Threads)}, s.options, []string{"--parsable", "--chdir=" + folder}, options)
		command := exec.CommandContext(ctx, "sbatch", options...)
		command.Stderr = os.Stderr
		command.Stdin = strings.NewReader(fmt.Sprintf("#!/bin/sh\ncd %s\nexec %s job %s %s --wait %v --memory %d\n",
			shellQuoted(here), shellQuoted(filepath.Join(folder, programFile)), shellQuoted(folder), argument, access.Wait, access.Memory))
		out, err := command.Output()
		id, _, _ := strings.Cut(strings.TrimSpace(string(out)), ";")
		return id, err
	}
	var jobs []string
	committing := []string{"--output=commit.log"}
	if sub.tasks() > 0 {
		array, err := sbatch(`"$SLURM_ARRAY_TASK_ID"`, fmt.Sprintf("--array=0-%d", sub.arraySize()-1), "--output=task-%a.log")
		if err != nil {
			_, _ = os.RemoveAll(folder), os.Remove(filepath.Dir(folder))
			return fmt.Errorf("sbatch refused the tasks (%w); --sbatch passes it a partition, account or time", err)
		}
		// After any end, since a job that waits for success would wait for ever and say nothing.
		jobs, committing = append(jobs, array), append(committing, "--dependency=afterany:"+array)
	}
	commit, err := sbatch("", committing...)
	if err != nil {
		return fmt.Errorf("sbatch refused the job that stores the runs (%w); once the tasks have finished, repeat the command", err)
	}
	report.Note("Submitted %s, and the job %s to store %s. The logs go to %s. If a task fails, repeat the command.",
		say.Count(sub.tasks(), "task"), commit, say.Count(len(sub.Runs), "run"), folder)
	return show(strings.Join(append(jobs, commit), "\n") + "\n")
}

func shellQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
