// Package progress is how long work tells its caller what it is doing.
package progress

import (
	"fmt"
	"sync"
	"time"
)

// Reporter receives notes and progress, from any goroutine.
type Reporter interface {
	// Note tells the user something that is not a result.
	Note(format string, args ...any)
	// Start begins a stage of total units of work. One stage runs at a time.
	Start(name string, total int64) Stage
}

// Stage is a piece of work under way.
type Stage interface {
	Advance(units int64)
	End()
}

// TimeLeft returns how long some work will still take at its pace so far, in whole seconds and at least one. It is 0 if nothing is done yet.
func TimeLeft(elapsed time.Duration, done, total int64) time.Duration {
	if done <= 0 {
		return 0
	}
	left := time.Duration(float64(elapsed) * float64(total-done) / float64(done))
	return max(left.Round(time.Second), time.Second)
}

// Silent is a Reporter that drops everything.
type Silent struct{}

func (Silent) Note(string, ...any)       {}
func (Silent) Start(string, int64) Stage { return Silent{} }
func (Silent) Advance(int64)             {}
func (Silent) End()                      {}

// Warnings is a Reporter that also remembers its notes. A step gets one for what a run should keep of its own limits.
type Warnings struct {
	Reporter
	mutex sync.Mutex
	lines []string
}

// Note passes the note on and remembers it.
func (w *Warnings) Note(format string, args ...any) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.lines = append(w.lines, fmt.Sprintf(format, args...))
	w.Reporter.Note(format, args...)
}

// Lines returns the notes so far, in order.
func (w *Warnings) Lines() []string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.lines
}
