package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/cmd/lexshift/internal/terminal"
	"lexshift/internal/vec"
	"lexshift/internal/version"
)

// command is one verb of the command line.
type command struct {
	name      string
	arguments string // as help shows them: [X] is optional, X... repeats
	summary   string
	details   string
	examples  string
	// wait is the default of --wait, where it is not lockWait.
	wait time.Duration
	// define declares the flags and returns what runs once they are parsed.
	define func(flags *pflag.FlagSet) func(ctx context.Context, args []string) error
}

var commands = []command{demoCommand, runCommand, ingestCommand, trainCommand, rankCommand, explainCommand, evalCommand, sqlCommand, serveCommand, plotCommand, importCommand, exportCommand, infoCommand, dropCommand, compactCommand, jobCommand}

// usageError is a command line that is wrong whatever the files hold. It exits with 2.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// report carries notes and progress to standard error; results go to standard output.
var report = terminal.New(os.Stderr)

func formatFlag(flags *pflag.FlagSet) *output.Format {
	format := output.Table
	flags.Var(&format, "format", "how to print the rows")
	return &format
}

func dispatch(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return usagef("name a command\n\n%s", strings.TrimSpace(overview()))
	}
	switch args[0] {
	case "--version", "version":
		return show(fmt.Sprintf("lexshift %s (kernel %s)\n", version.String(), vec.Kernel()))
	case "help", "--help", "-h":
		if len(args) == 1 || strings.HasPrefix(args[1], "-") || args[1] == "help" {
			return show(overview())
		}
		args = []string{args[1], "--help"}
	}
	for _, c := range commands {
		if c.name == args[0] {
			return c.run(ctx, args[1:])
		}
	}
	return usagef("there is no command %q; lexshift help lists them", args[0])
}

func show(text string) error {
	_, err := io.WriteString(os.Stdout, text)
	return err
}

func (c command) flags() (*pflag.FlagSet, func(context.Context, []string) error) {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SortFlags, flags.Usage = false, func() {}
	flags.SetOutput(io.Discard)
	run := c.define(flags)
	defineAccess(flags, c.wait)
	return flags, run
}

func (c command) run(ctx context.Context, args []string) error {
	flags, run := c.flags()
	if err := flags.Parse(args); errors.Is(err, pflag.ErrHelp) {
		return show(c.help())
	} else if err != nil {
		problem, _, _ := strings.Cut(err.Error(), ": strconv.")
		return usagef("%s; see lexshift %s --help", problem, c.name)
	}
	names := strings.Fields(c.arguments)
	if given := flags.NArg(); given < len(names) && !strings.HasPrefix(names[given], "[") {
		return usagef("%s is missing; write lexshift %s %s", strings.TrimSuffix(names[given], "..."), c.name, c.arguments)
	} else if given > len(names) && !strings.Contains(c.arguments, "...") {
		return usagef("%q is one argument too many; write lexshift %s %s, with quotes around an argument that holds spaces", flags.Arg(len(names)), c.name, c.arguments)
	}
	return run(ctx, flags.Args())
}

func (c command) help() string {
	flags, _ := c.flags()
	return fmt.Sprintf("%s.\n\nUsage:\n  lexshift %s %s [flags]\n\n%s\n\nFlags:\n%s\nExamples:\n  %s\n",
		c.summary, c.name, c.arguments, c.details, flags.FlagUsagesWrapped(118), strings.ReplaceAll(c.examples, "\n", "\n  "))
}

func overview() string {
	text := "lexshift finds the words whose meaning changed between periods of a corpus.\n\nCommands:\n"
	for _, c := range commands {
		text += fmt.Sprintf("  %-8s %-15s %s\n", c.name, c.arguments, c.summary)
	}
	return text + `
DB is a DuckDB file that holds the corpora, vectors and scores. Results go to standard output and notes to
standard error. Exit status: 0 success, 1 failure, 2 wrong usage.

Examples:
  lexshift demo
  lexshift run speeches.duckdb speeches/ --split 1900
  lexshift help run
  lexshift --version
`
}
