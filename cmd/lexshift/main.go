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
	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/disk"
)

func main() {
	console.AnswerIfChild()
	disk.FailAtSizeLimit()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	err := dispatch(ctx, os.Args[1:])
	if err == nil {
		return
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted; the database is whole, and the command can be repeated")
	}
	for line := range strings.SplitSeq("lexshift: "+err.Error(), "\n") {
		fmt.Fprintln(os.Stderr, output.Printable(line))
	}
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage {
		os.Exit(2)
	}
	os.Exit(1)
}
