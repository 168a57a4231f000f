package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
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
	atOnce  int
	flags   *pflag.FlagSet
}

func (s *slurmFlags) define(flags *pflag.FlagSet) {
	s.flags = flags
	flags.BoolVar(&s.enabled, "slurm", false, "submit the tasks as a job array, with a job that stores the runs; each gets --threads cores, or else one")
	flags.StringArrayVar(&s.options, "sbatch", nil, "pass this `OPTION` to sbatch, as in --sbatch=--partition=long; may be repeated")
	flags.IntVar(&s.atOnce, "at-once", 0, "let Slurm run at most `N` of the tasks at a time (default: no limit)")
}

func (s *slurmFlags) validate(cl *call) error {
	if !s.enabled && (s.options != nil || s.atOnce != 0) {
		return errors.New("--sbatch and --at-once go with --slurm")
	}
	var passed []string
	for _, option := range s.options {
		if !strings.HasPrefix(option, "-") || strings.Contains(option, " -") {
			return fmt.Errorf("--sbatch %q: give one option each time, with its value, as in --sbatch=--time=2:00:00", option)
		}
		switch sbatchName(option) {
		case "wrap", "test-only":
			return fmt.Errorf("--sbatch %s would keep the tasks from being submitted; leave it out", option)
		case "array":
			_, limit, _ := strings.Cut(option, "%")
			asked, _ := strconv.Atoi(limit)
			s.atOnce = cmp.Or(s.atOnce, asked)
			cl.report.Note("lexshift numbers the array itself, so of --sbatch %s only a limit after %% counts. --at-once says the same.", option)
		case "quiet", "output", "chdir":
			cl.report.Note("Left out --sbatch %s, since lexshift needs the jobs' numbers, and keeps their logs in its own folder.", option)
		default:
			passed = append(passed, option)
		}
	}
	s.options = passed
	return say.Within("--at-once", s.atOnce, 0, 4_000_000)
}

// submit sends the tasks that are not yet finished, and prints the numbers of the jobs.
func (s *slurmFlags) submit(ctx context.Context, cl *call, path string, runs []training.GridRun) (err error) {
	if _, err := exec.LookPath("sbatch"); err != nil {
		return errors.New("--slurm needs sbatch on PATH; run this on the cluster's login node, with the database on a file system that its nodes share")
	}
	var sub submission
	if sub.Database, err = filepath.Abs(path); err != nil {
		return err
	}
	batch, stored := newBatch(cl, sub.Database), 0
	batch.KeepTexts = true
	for _, c := range runs {
		if !s.flags.Changed("threads") {
			c.Threads = 1
		}
		share, err := batch.Divide(ctx, c.Settings)
		if err != nil {
			return err
		}
		if batch.File.Report = (progress.Silent{}); share.Stored != "" {
			cl.report.Note("The run %s has these texts and settings already.", share.Stored)
			stored++
		}
		sub.Runs = append(sub.Runs, newSubmittedRun(c, share))
	}
	if stored == len(runs) {
		return nil
	}
	sub.Limit = arrayLimit(ctx)
	folder := filepath.Join(training.WorkFolder(sub.Database), fmt.Sprintf("slurm-%s-%d", time.Now().Format("20060102-150405"), os.Getpid()))
	if err := sub.write(folder); err != nil {
		return errors.Join(err, os.RemoveAll(folder))
	}
	return s.send(ctx, cl, sub, folder)
}

// write copies the program too, so that every node can reach it and all run one version.
func (s submission) write(folder string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	shared := disk.AccessOf(s.Database) // the folder has it too, and so guards the logs, which Slurm makes
	return errors.Join(
		shared.Replace(filepath.Join(folder, submissionFile), func(w io.Writer) error { return json.NewEncoder(w).Encode(s) }),
		shared.ReplaceProgram(filepath.Join(folder, programFile), func(w io.Writer) error {
			file, err := os.Open(program)
			if err == nil {
				_, err = io.Copy(w, file)
				err = errors.Join(err, file.Close())
			}
			return err
		}))
}

func (s *slurmFlags) send(ctx context.Context, cl *call, sub submission, folder string) error {
	here, err := os.Getwd() // a relative --model or --python starts from it
	if err != nil {
		return err
	}
	sbatch := func(argument string, options ...string) (string, error) {
		given, environment := s.options, slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "SBATCH_ARRAY_INX=") })
		if argument == "" { // the job that stores the runs
			given, environment = slices.DeleteFunc(slices.Clone(given), func(option string) bool { return asksForGPU(sbatchName(option)) }), slices.DeleteFunc(environment, asksForGPU)
		}
		options = slices.Concat([]string{"--job-name=lexshift", fmt.Sprint("--cpus-per-task=", sub.Runs[0].Settings.Threads)}, given, []string{"--parsable", "--chdir=" + folder}, options)
		command := exec.CommandContext(ctx, "sbatch", options...)
		command.Env = environment
		command.Stderr = cl.stderr
		command.Stdin = strings.NewReader(fmt.Sprintf("#!/bin/sh\ncd %s\nexec %s job %s %s --wait %v --memory %d\n",
			shellQuoted(here), shellQuoted(filepath.Join(folder, programFile)), shellQuoted(folder), argument, cl.wait, cl.memory))
		out, err := command.Output()
		id, _, _ := strings.Cut(strings.TrimSpace(string(out)), ";")
		return id, err
	}
	var jobs []string
	committing := []string{"--output=commit.log"}
	if sub.tasks() > 0 {
		options := []string{fmt.Sprintf("--array=0-%d", sub.arraySize()-1), "--output=task-%a.log"}
		if sub.Limit == noArrays {
			options = []string{"--output=task-0.log"}
			cl.report.Note("This cluster has no job arrays, so one job does all the tasks.")
		} else if s.atOnce > 0 {
			options[0] += fmt.Sprint("%", s.atOnce)
		}
		array, err := sbatch(`"${SLURM_ARRAY_TASK_ID:-0}"`, options...)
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
	cl.report.Note("Submitted %s, and the job %s to store %s. The logs go to %s. If a task fails, repeat the command.",
		say.Count(sub.tasks(), "task"), commit, say.Count(len(sub.Runs), "run"), folder)
	return cl.show(strings.Join(append(jobs, commit), "\n") + "\n")
}

func shellQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
