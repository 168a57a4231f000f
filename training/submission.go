package training

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"lexshift/internal/disk"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/invocation"
)

// The files that a submission's folder holds until its runs are stored. The logs beside them stay.
const (
	submissionFile = "submission.json"
	programFile    = "lexshift"
)

// Submission is what the jobs of one Cluster.Submit need to know. They read it from its folder.
type Submission struct {
	Database string // its absolute path
	Runs     []submittedRun
	// Indices is the size of the job array. With more tasks than that, each index does several.
	Indices int

	folder string
}

// submittedRun is a run of a submission.
type submittedRun struct {
	Title    string // for the logs
	Share    Share
	Settings Settings

	// These are the fields that the JSON of Settings leaves out.
	Name, Corpus, Python string
	Words, Phrases       []string
	LemmaTable           []tokenise.LemmaRow
	Candidates           int
	Command              invocation.Command
}

func newSubmittedRun(run GridRun, share Share) submittedRun {
	return submittedRun{
		Title:      cmp.Or(run.Name, run.Label, run.Method),
		Share:      share,
		Settings:   run.Settings,
		Name:       run.Name,
		Corpus:     run.Corpus,
		Python:     run.Python,
		Words:      run.Words,
		Phrases:    run.Phrases,
		LemmaTable: run.LemmaTable,
		Candidates: run.Candidates,
		Command:    run.Command,
	}
}

// settings puts together what newSubmittedRun took apart.
func (r submittedRun) settings() Settings {
	s := r.Settings
	s.Name = r.Name
	s.Corpus = r.Corpus
	s.Python = r.Python
	s.Words = r.Words
	s.Phrases = r.Phrases
	s.LemmaTable = r.LemmaTable
	s.Candidates = r.Candidates
	s.Command = r.Command
	return s
}

// tasks returns how many were unfinished when the runs were submitted.
func (s Submission) tasks() (count int) {
	for _, run := range s.Runs {
		count += len(run.Share.Unfinished)
	}
	return count
}

// write fills the submission's folder. It copies the program there, so that every node can reach it and all run one version.
// The folder is as private as the database, and so guards the logs too, which Slurm makes.
func (s Submission) write(program string) error {
	access := disk.AccessOf(s.Database)
	err := access.Replace(filepath.Join(s.folder, submissionFile), func(w io.Writer) error {
		return json.NewEncoder(w).Encode(s)
	})
	if err != nil {
		return err
	}
	return access.ReplaceProgram(filepath.Join(s.folder, programFile), func(w io.Writer) error {
		original, err := os.Open(program)
		if err != nil {
			return err
		}
		_, err = io.Copy(w, original)
		return errors.Join(err, original.Close())
	})
}

// OpenSubmission reads the submission in a folder.
func OpenSubmission(folder string) (Submission, error) {
	s := Submission{folder: folder}
	text, err := os.ReadFile(filepath.Join(folder, submissionFile))
	if err == nil {
		err = json.Unmarshal(text, &s)
	}
	if err != nil {
		return Submission{}, fmt.Errorf("%s is no open submission of train --slurm: %w", folder, err)
	}
	return s, nil
}

// Work does the tasks that fall to an index of the job array, in a new batch on the submission's Database.
// The tasks are dealt out to the indices in turn. One that fails does not stop the others.
func (s Submission) Work(ctx context.Context, batch *Batch, index int) error {
	var failures []error
	dealt := 0
	for _, run := range s.Runs {
		for _, task := range run.Share.Unfinished {
			if dealt%s.Indices == index {
				batch.File.Reporter().Note("Task %d of %s, at %s.", task, run.Title, time.Now().Format(time.DateTime))
				failures = append(failures, batch.doTask(ctx, run.settings(), run.Share, task))
			}
			dealt++
		}
	}
	return errors.Join(failures...)
}

// Store stores each run whose tasks have all finished, in a new batch on the submission's Database.
// Once all are stored, the submission is closed, and only its logs are left.
func (s Submission) Store(ctx context.Context, batch *Batch) error {
	var failures []error
	for _, run := range s.Runs {
		if _, err := batch.commit(ctx, run.settings(), run.Share); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", run.Title, err))
		}
	}
	if len(failures) > 0 {
		return fmt.Errorf("%w\nThe logs in %s say why. Once that is mended, repeat the train command, "+
			"which submits only what is missing", errors.Join(failures...), s.folder)
	}
	batch.End()
	return errors.Join(
		os.Remove(filepath.Join(s.folder, submissionFile)),
		os.Remove(filepath.Join(s.folder, programFile)),
	)
}
