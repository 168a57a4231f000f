// Command lexshift finds the words whose meaning changed between periods of a corpus.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"lexshift/cmd/lexshift/internal/console"
	"lexshift/cmd/lexshift/internal/desktop"
	"lexshift/cmd/lexshift/internal/jobs"
	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/disk"
)

func main() {
	console.AnswerIfChild()
	disk.FailAtSizeLimit()
	limitGarbage()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	cl := newCall(os.Stdin, os.Stdout, os.Stderr)
	args := os.Args[1:]
	if ctx, child := jobs.AsChild(ctx); child != nil {
		cl.report = child
		os.Exit(child.End(ctx, dispatch(ctx, cl, args)))
	}
	if len(args) == 0 && desktop.WasDoubleClicked() {
		args = []string{"serve"}
	}
	os.Exit(execute(ctx, cl, args))
}

// execute runs a command line and returns its exit status: 0 for success, 1 for a failure and 2 for wrong usage.
func execute(ctx context.Context, cl *call, args []string) int {
	err := dispatch(ctx, cl, args)
	if err == nil {
		return 0
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted; the database is whole, and the command can be repeated")
	}
	for line := range strings.SplitSeq("lexshift: "+err.Error(), "\n") {
		_, _ = fmt.Fprintln(cl.stderr, output.Printable(line))
	}
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage {
		return 2
	}
	return 1
}
