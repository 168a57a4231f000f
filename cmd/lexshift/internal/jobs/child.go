package jobs

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"lexshift/internal/progress"
)

// marker is the variable by which a process knows that a Runner started it.
const marker = "LEXSHIFT_JOB"

// event is a line that a child writes to its standard error. It has one of its fields.
type event struct {
	Note     string    `json:"note,omitempty"`
	Progress *Progress `json:"progress,omitempty"`
	Problem  string    `json:"problem,omitempty"`
	// Interrupted says that the command was asked to end, and did not fail by itself.
	Interrupted bool `json:"interrupted,omitempty"`
}

// Progress is how far the present stage of a job has come.
type Progress struct {
	Stage string        `json:"stage"`
	Share float64       `json:"share"` // from 0 to 1; 0 also where the size of the stage is not known
	Left  time.Duration `json:"left"`  // 0 until it can be told
}

// Child is the progress.Reporter of a process that a Runner started.
type Child struct {
	mutex sync.Mutex
	out   *json.Encoder
}

// AsChild returns nil, unless a Runner started this process. The context then also ends when the standard input closes,
// which is how a Runner stops a job on any system, and which happens too if the server is killed.
func AsChild(ctx context.Context) (context.Context, *Child) {
	if os.Getenv(marker) == "" {
		return ctx, nil
	}
	_ = os.Unsetenv(marker) // so that its own children are ordinary processes
	ctx, stop := context.WithCancel(ctx)
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
		time.AfterFunc(timeToStop, func() { os.Exit(1) })
	}()
	return ctx, &Child{out: json.NewEncoder(os.Stderr)}
}

// timeToStop is how long a child that was asked to end may go on. Ending it at once is safe too, but leaves scratch files.
const timeToStop = 20 * time.Second

func (c *Child) send(e event) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	_ = c.out.Encode(e) // the server has gone
}

// Note passes a note on to the page.
func (c *Child) Note(format string, args ...any) { c.send(event{Note: fmt.Sprintf(format, args...)}) }

// End tells the Runner what came of the command, and returns the status with which to exit.
func (c *Child) End(ctx context.Context, err error) int {
	if err == nil {
		return 0
	}
	c.send(event{Problem: err.Error(), Interrupted: ctx.Err() != nil})
	return 1
}

// Start begins a stage. One of unknown size has the total 0.
func (c *Child) Start(name string, total int64) progress.Stage {
	c.send(event{Progress: &Progress{Stage: name}})
	return &stage{child: c, name: name, total: total, began: time.Now()}
}

// stage reports its progress a few times a second at most.
type stage struct {
	child       *Child
	mutex       sync.Mutex
	name        string
	total, done int64
	began, sent time.Time
}

func (s *stage) Advance(units int64) {
	const pause, untilEstimate = 200 * time.Millisecond, time.Second
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.done += units
	if s.total <= 0 || time.Since(s.sent) < pause {
		return
	}
	s.sent = time.Now()
	now := Progress{Stage: s.name, Share: min(float64(s.done)/float64(s.total), 1)}
	if elapsed := time.Since(s.began); elapsed > untilEstimate {
		now.Left = progress.TimeLeft(elapsed, s.done, s.total)
	}
	s.child.send(event{Progress: &now})
}

func (s *stage) Rename(name string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.name = name
}

func (s *stage) End() { s.child.send(event{Progress: &Progress{}}) }
