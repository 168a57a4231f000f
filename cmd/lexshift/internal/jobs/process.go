package jobs

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Failure is a command's own account of why it failed.
type Failure string

func (f Failure) Error() string { return string(f) }

// ErrInterrupted is the error of a command that was asked to end.
var ErrInterrupted = errors.New("the command was stopped; the database is whole")

// execute runs a command until it or the context ends, passes on its notes and progress, and writes what it prints to out.
func (r *Runner) execute(ctx context.Context, c Command, out io.Writer, tell func(event)) error {
	child := exec.CommandContext(ctx, r.Program, c.words(r.Database)...)
	child.Dir = filepath.Dir(r.Database)
	child.Env = append(os.Environ(), marker+"=1")
	child.Stdout = out
	input, errInput := child.StdinPipe()
	events, errEvents := child.StderrPipe()
	if err := errors.Join(errInput, errEvents); err != nil {
		return err
	}
	child.Cancel = input.Close
	if err := child.Start(); err != nil {
		return interruptedOr(ctx, err)
	}
	last := readEvents(events, tell)
	err := child.Wait()
	switch {
	case child.ProcessState != nil && child.ProcessState.Success(): // even if it was asked to stop too late
		return nil
	case last.Interrupted:
		return ErrInterrupted
	case last.Problem != "":
		return Failure(last.Problem)
	}
	return interruptedOr(ctx, Failure(fmt.Sprintf("the command ended without a reason (%v), perhaps for lack of memory; the database is whole", err)))
}

func interruptedOr(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ErrInterrupted
	}
	return err
}

// readEvents passes on a child's notes and progress until it ends, and returns the event with its problem, if it had one.
// A line that is no event, as from a crash or a Python worker, counts as a note.
func readEvents(stream io.Reader, tell func(event)) (problem event) {
	lines := bufio.NewReader(stream)
	for {
		line, err := lines.ReadBytes('\n')
		var e event
		if json.Unmarshal(line, &e) != nil {
			e = event{Note: strings.TrimSpace(string(line))}
		}
		if e.Problem != "" {
			problem = e
		} else {
			tell(e)
		}
		if err != nil {
			return problem
		}
	}
}

// Ask runs a command that writes nothing, and returns what it printed and its notes. It is not recorded, and waits for no job.
func (r *Runner) Ask(ctx context.Context, c Command) (printed []byte, notes []string, err error) {
	var out bytes.Buffer
	err = r.execute(ctx, r.withFlags(c), &out, func(e event) {
		if e.Note != "" {
			notes = append(notes, e.Note)
		}
	})
	return out.Bytes(), notes, err
}
