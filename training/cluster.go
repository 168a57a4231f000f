package training

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"lexshift/internal/disk"
	"lexshift/internal/progress"
	"lexshift/store"
	"lexshift/training/internal/slurm"
)

// Cluster sends runs to Slurm, as lexshift train --slurm does. Each job calls lexshift job, which opens the Submission.
type Cluster struct {
	options slurm.Options
}

// NewCluster checks the user's options for sbatch, and the number of tasks that may run at once, where 0 sets no limit.
func NewCluster(sbatchOptions []string, atOnce int, report progress.Reporter) (Cluster, error) {
	options, err := slurm.ParseOptions(sbatchOptions, atOnce, report)
	return Cluster{options: options}, err
}

// Submitted is what a Cluster has sent.
type Submitted struct {
	Tasks int
	// TasksJob and StoringJob are the numbers of the two jobs. The first is "" if every task had been finished before.
	TasksJob, StoringJob string
	// Folder holds the submission, and receives the jobs' logs.
	Folder string
}

// ErrAllStored says that there was nothing to submit, since the database has every run already.
var ErrAllStored = errors.New("every run is stored already")

// Submit sends the unfinished tasks of the runs as one job array, and a job that stores the runs after them.
// Program is the path of the lexshift that the jobs are to run.
func (c Cluster) Submit(ctx context.Context, file store.File, runs []GridRun, program string) (Submitted, error) {
	if !slurm.Installed() {
		return Submitted{}, errors.New("--slurm needs sbatch on PATH; " +
			"run this on the cluster's login node, with the database on a file system that its nodes share")
	}
	submission, err := newSubmission(ctx, file, runs)
	if err != nil {
		return Submitted{}, err
	}
	arrayLimit := slurm.ArrayLimit(ctx)
	submission.Indices = min(submission.tasks(), max(arrayLimit, 1))
	if err := submission.write(program); err != nil {
		return Submitted{}, errors.Join(err, os.RemoveAll(submission.folder))
	}

	sent := Submitted{Tasks: submission.tasks(), Folder: submission.folder}
	if sent.Tasks > 0 {
		sent.TasksJob, err = c.sendTasks(ctx, file, submission, arrayLimit > 0)
		if err != nil && !errors.Is(err, slurm.ErrJobFailed) { // the storing job reports the tasks that failed
			_ = os.RemoveAll(submission.folder)
			_ = os.Remove(filepath.Dir(submission.folder)) // which fails, as it should, if that holds anything else
			return Submitted{}, fmt.Errorf("sbatch refused the tasks (%w); --sbatch passes it a partition, account or time", err)
		}
	}
	sent.StoringJob, err = c.sendStoring(ctx, file, submission, sent.TasksJob)
	if errors.Is(err, slurm.ErrJobFailed) {
		return Submitted{}, fmt.Errorf("the job %s did not store every run; the logs in %s say why", sent.StoringJob, sent.Folder)
	}
	if err != nil {
		return Submitted{}, fmt.Errorf("sbatch refused the job that stores the runs (%w); "+
			"once the tasks have finished, repeat the command", err)
	}
	return sent, nil
}

// newSubmission checks each run, finds its unfinished tasks, and leaves its text where they will read it.
func newSubmission(ctx context.Context, file store.File, runs []GridRun) (Submission, error) {
	database, err := filepath.Abs(file.Path)
	if err != nil {
		return Submission{}, err
	}
	name := fmt.Sprintf("slurm-%s-%d", time.Now().Format("20060102-150405"), os.Getpid())
	submission := Submission{Database: database, folder: filepath.Join(disk.WorkFolder(database), name)}

	batch := &Batch{File: file, keepTexts: true}
	batch.File.Path = database
	stored := 0
	for _, run := range runs {
		share, err := batch.Divide(ctx, run.Settings)
		if err != nil {
			return Submission{}, err
		}
		batch.File.Report = progress.Silent{} // the later runs would repeat the notes about the texts
		if share.LacksFindings {
			file.Reporter().Note("The run %s is stored already, and now gets its causes and onsets.", share.Stored)
		} else if share.Stored != "" {
			file.Reporter().Note("The run %s has these texts and settings already.", share.Stored)
			stored++
		}
		submission.Runs = append(submission.Runs, newSubmittedRun(run, share))
	}
	if stored == len(runs) {
		return Submission{}, ErrAllStored
	}
	return submission, nil
}

func (c Cluster) sendTasks(ctx context.Context, file store.File, s Submission, hasArrays bool) (number string, err error) {
	job, err := c.job(file, s, slurm.IndexWord)
	if err != nil {
		return "", err
	}
	if hasArrays {
		job.Indices = s.Indices
		job.Log = "task-%a.log"
	} else {
		job.Log = "task-0.log"
		file.Reporter().Note("This cluster has no job arrays, so one job does all the tasks.")
	}
	return job.Submit(ctx, file.Reporter())
}

func (c Cluster) sendStoring(ctx context.Context, file store.File, s Submission, after string) (number string, err error) {
	job, err := c.job(file, s, "")
	if err != nil {
		return "", err
	}
	job.Log = "commit.log"
	job.After = after
	job.WithoutGPU = true
	return job.Submit(ctx, file.Reporter())
}

// job returns a job that runs lexshift job on a submission. Index is the shell's word for its INDEX, or "" for none.
func (c Cluster) job(file store.File, s Submission, index string) (slurm.Job, error) {
	here, err := os.Getwd() // a relative --model or --python starts from it
	if err != nil {
		return slurm.Job{}, err
	}
	program := filepath.Join(s.folder, programFile)
	words := []string{slurm.Quote(program), "job", slurm.Quote(s.folder), index, "--wait", file.Wait.String()}
	if file.Memory > 0 {
		words = append(words, "--memory", fmt.Sprint(file.Memory))
	}
	return slurm.Job{
		Script:  slurm.Script(here, words...),
		Options: c.options,
		Cores:   s.Runs[0].Settings.Threads,
		Folder:  s.folder,
	}, nil
}
