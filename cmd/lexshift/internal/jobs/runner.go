package jobs

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// State is where a job stands.
type State string

// A job waits for its turn, runs, and ends in one of the other states.
const (
	Waiting     State = "waiting"
	Running     State = "running"
	Done        State = "done"
	Failed      State = "failed"
	Interrupted State = "stopped" // by a person, or because the server ended
)

// Task is a command, with what a page needs to speak of it. One without a title is neither listed nor recorded.
// That is for labels, which must leave no trace once their annotator is removed.
type Task struct {
	Command Command `json:"command"`
	Title   string  `json:"title,omitempty"`
	Result  string  `json:"result,omitempty"` // the address of the page that shows what it made
	Form    string  `json:"form,omitempty"`   // the address of the page on which it can be changed
}

// Job is one attempt at a Task.
type Job struct {
	Task
	ID       string    `json:"id"`
	State    State     `json:"state"`
	Asked    time.Time `json:"asked"`
	Notes    []string  `json:"notes,omitempty"`
	Problem  string    `json:"problem,omitempty"`
	Progress Progress  `json:"-"`
	// IsStopping says that it was asked to stop, and has not done so yet.
	IsStopping bool `json:"-"`

	stop context.CancelFunc
}

// IsActive reports whether the job has yet to end.
func (j Job) IsActive() bool { return j.State == Waiting || j.State == Running }

// Runner runs the jobs of one database, and keeps their record beside it. Long jobs take turns in the order in which they came.
// Short ones take turns among themselves, and so need not wait for a training.
type Runner struct {
	Program  string   // the path of lexshift
	Database string   // its absolute path
	Flags    []string // that every command gets

	short   sync.Mutex // held while a short job runs
	running sync.WaitGroup

	mutex    sync.Mutex
	jobs     []*Job
	lastLong chan struct{} // closed once all the long jobs so far have ended
	lock     *os.File      // held while there are long jobs
	isClosed bool
}

// Load reads the record of earlier jobs. Call it before anything else.
func (r *Runner) Load() (err error) {
	r.lastLong = make(chan struct{})
	close(r.lastLong)
	r.jobs, err = recorded(r.Database)
	return err
}

// Close stops all jobs, and returns once their processes have ended.
func (r *Runner) Close() {
	r.mutex.Lock()
	r.isClosed = true
	for _, job := range r.jobs {
		if job.IsActive() {
			job.stop()
		}
	}
	r.mutex.Unlock()
	r.running.Wait()
}

// withFlags returns a command with those of the Runner's flags that it lacks.
func (r *Runner) withFlags(c Command) Command {
	c.Flags = slices.Clone(c.Flags)
	for _, flag := range r.Flags {
		if !slices.Contains(c.Flags, flag) {
			c.Flags = append(c.Flags, flag)
		}
	}
	return c
}

// admit records a new job, and returns it with the context that stopping it ends. The caller holds the mutex, and must call run.
func (r *Runner) admit(task Task) (context.Context, *Job, error) {
	if r.isClosed {
		return nil, nil, ErrInterrupted
	}
	task.Command = r.withFlags(task.Command)
	job := &Job{Task: task, ID: strings.ToLower(rand.Text()[:10]), State: Waiting, Asked: time.Now()}
	if err := r.record(job); err != nil {
		return nil, nil, fmt.Errorf("nothing can be written beside the database: %w", err)
	}
	var ctx context.Context
	ctx, job.stop = context.WithCancel(context.Background())
	r.jobs = append(r.jobs, job)
	r.running.Add(1)
	return ctx, job, nil
}

// Perform runs a short task and returns its notes. It goes on even if the page that asked for it is closed.
func (r *Runner) Perform(task Task) (notes []string, err error) {
	r.short.Lock()
	defer r.short.Unlock()
	r.mutex.Lock()
	ctx, job, err := r.admit(task)
	r.mutex.Unlock()
	if err != nil {
		return nil, err
	}
	err = r.run(ctx, job)
	return job.Notes, err
}

// Start takes on a long task, and returns the ID of its job. If the same command is under way, as after a double click, it returns that job's.
func (r *Runner) Start(task Task) (id string, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	words := r.withFlags(task.Command).words(r.Database)
	for _, job := range r.jobs {
		if job.IsActive() && !job.IsStopping && slices.Equal(job.Command.words(r.Database), words) {
			return job.ID, nil
		}
	}
	if err := r.lockOutOthers(); err != nil {
		return "", err
	}
	ctx, job, err := r.admit(task)
	if err != nil {
		r.unlockIfIdle()
		return "", err
	}
	earlier, own := r.lastLong, make(chan struct{})
	r.lastLong = own
	go func() {
		defer close(own)
		select {
		case <-earlier:
		case <-ctx.Done():
		}
		_ = r.run(ctx, job) // the job has the error
		<-earlier
	}()
	return job.ID, nil
}

// mostNotes is how many a job keeps. Of more, it keeps the first, a line that says so, and the last.
const mostNotes = 500

func (r *Runner) run(ctx context.Context, job *Job) error {
	defer r.running.Done()
	defer job.stop()
	r.change(func() { job.State = Running })
	err := r.execute(ctx, job.Command, io.Discard, func(e event) {
		r.change(func() { job.take(e) })
	})
	r.change(func() {
		job.IsStopping = false
		switch {
		case err == nil:
			job.State = Done
		case errors.Is(err, ErrInterrupted):
			job.State = Interrupted
		default:
			job.State, job.Problem = Failed, err.Error()
		}
		if err := r.record(job); err != nil {
			job.Notes = append(job.Notes, fmt.Sprintf("The end of this job could not be recorded: %v.", err))
		}
		r.jobs = slices.DeleteFunc(r.jobs, func(other *Job) bool { return other == job && job.Title == "" })
		r.unlockIfIdle()
	})
	return err
}

func (r *Runner) record(job *Job) error {
	if job.Title == "" {
		return nil
	}
	return record(r.Database, *job)
}

func (j *Job) take(e event) {
	if e.Progress != nil {
		j.Progress = *e.Progress
	}
	if e.Note == "" {
		return
	}
	j.Notes = append(j.Notes, e.Note)
	if len(j.Notes) > mostNotes {
		j.Notes = slices.Concat(j.Notes[:mostNotes/2], []string{"Some notes are left out here."}, j.Notes[mostNotes/2+2:])
	}
}

func (r *Runner) change(do func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	do()
}

// Stop asks a job to end. It does nothing to one that has ended.
func (r *Runner) Stop(id string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, job := range r.jobs {
		if job.ID == id && job.IsActive() {
			job.IsStopping = true
			job.stop()
		}
	}
}

// Jobs returns all jobs as they stand now, the newest first.
func (r *Runner) Jobs() []Job {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	all := make([]Job, 0, len(r.jobs))
	for _, job := range slices.Backward(r.jobs) {
		if job.Title != "" {
			all = append(all, *job)
		}
	}
	return all
}

// UnderWay returns the title of the oldest job that has one and has yet to end, or "".
func (r *Runner) UnderWay() string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, job := range r.jobs {
		if job.IsActive() && job.Title != "" {
			return job.Title
		}
	}
	return ""
}
