package main

import (
	"cmp"
	"io"
	"time"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/terminal"
	"lexshift/internal/progress"
	"lexshift/store"
	"lexshift/training"
)

// call is one run of one command: its streams, and the flags that every command has.
// Commands keep nothing in package variables, so one process can run several at once.
type call struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// report carries notes and progress to stderr. Results go to stdout.
	report progress.Reporter

	wait   time.Duration // --wait
	memory int64         // --memory
	// typed holds, by a flag's name, each value that the command line gave it.
	typed map[string][]string
}

func newCall(stdin io.Reader, stdout, stderr io.Writer) *call {
	return &call{
		stdin:  stdin,
		stdout: stdout,
		stderr: stderr,
		report: terminal.New(stderr),
		typed:  map[string][]string{},
	}
}

// defineAccess declares --wait and --memory. The default of --wait is lockWait, unless the command has its own.
func (cl *call) defineAccess(flags *pflag.FlagSet, commandWait time.Duration) {
	cl.wait = cmp.Or(commandWait, lockWait)
	cl.memory = training.Defaults().Memory
	flags.Var((*duration)(&cl.wait), "wait", "how long to wait while another process holds DB")
	flags.Var((*byteSize)(&cl.memory), "memory", "memory to stay within; the rest goes to disk beside DB")
}

// database returns the file at a path, to be opened as --wait and --memory say.
func (cl *call) database(path string) store.File {
	return store.File{Path: path, Wait: cl.wait, Memory: cl.memory, Report: cl.report}
}

// show prints a text as the command's result.
func (cl *call) show(text string) error {
	_, err := io.WriteString(cl.stdout, text)
	return err
}
