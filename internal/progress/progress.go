// Package progress is how long work tells its caller what it is doing.
package progress

import (
	"fmt"
	"sync"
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
