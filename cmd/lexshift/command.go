package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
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
	define func(cl *call, flags *pflag.FlagSet) func(ctx context.Context, args []string) error
}

// commandGroups holds the commands as lexshift --help shows them.
var commandGroups = []struct {
	heading  string
	commands []command
}{
	{"Start here", []command{demoCommand, runCommand}},
	{"Step by step", []command{ingestCommand, trainCommand, importCommand, analyseCommand}},
	{"Search the corpus", []command{concordanceCommand, frequencyCommand, keywordsCommand, sensesCommand}},
	{"Ask a run", []command{
		rankCommand, explainCommand, usesCommand, whenCommand,
		relateCommand, contrastCommand, sqlCommand, serveCommand,
	}},
	{"Check and publish", []command{annotateCommand, evalCommand, plotCommand, reportCommand, exportCommand}},
	{"Look after the file", []command{infoCommand, dropCommand, compactCommand, jobCommand}},
}

var commands = func() (all []command) {
	for _, group := range commandGroups {
		all = append(all, group.commands...)
	}
	return all
}()

// usageError is a command line that is wrong whatever the files hold. It exits with 2.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func formatFlag(flags *pflag.FlagSet) *output.Format {
	format := output.Table
	flags.Var(&format, "format", "how to print the rows")
	return &format
}

func dispatch(ctx context.Context, cl *call, args []string) error {
	if len(args) == 0 {
		return usagef("name a command\n\n%s", strings.TrimSpace(overview()))
	}
	switch args[0] {
	case "--version":
		return cl.show(fmt.Sprintf("lexshift %s (kernel %s)\n", version.String(), vec.Kernel()))
	case "help", "--help", "-h":
		if slices.Equal(args[1:], []string{"--format", "json"}) {
			return describeCommands(cl)
		}
		if len(args) == 1 || strings.HasPrefix(args[1], "-") || args[1] == "help" {
			return cl.show(overview())
		}
		args = []string{args[1], "--help"}
	}
	for _, c := range commands {
		if c.name == args[0] {
			return c.run(ctx, cl, args[1:])
		}
	}
	return usagef("there is no command %q; lexshift help lists them", args[0])
}

func (c command) flags(cl *call) (*pflag.FlagSet, func(context.Context, []string) error) {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SortFlags, flags.Usage = false, func() {}
	flags.SetOutput(io.Discard)
	run := c.define(cl, flags)
	cl.defineAccess(flags, c.wait)
	return flags, run
}

func (c command) run(ctx context.Context, cl *call, args []string) error {
	flags, run := c.flags(cl)
	err := parseFlags(cl, flags, args)
	if errors.Is(err, pflag.ErrHelp) {
		return cl.show(c.help())
	}
	if err != nil {
		problem, _, _ := strings.Cut(err.Error(), ": strconv.")
		return usagef("%s; see lexshift %s --help", problem, c.name)
	}
	if err := c.checkArguments(flags.Args()); err != nil {
		return err
	}
	if runtime.GOOS == "windows" && strings.Contains(c.arguments, "PATH...") {
		return run(ctx, withMatches(flags.Args()))
	}
	return run(ctx, flags.Args())
}

// checkArguments refuses fewer or more arguments than the command's help shows.
func (c command) checkArguments(given []string) error {
	names := strings.Fields(c.arguments)
	if len(given) < len(names) && !strings.HasPrefix(names[len(given)], "[") {
		missing := strings.TrimSuffix(names[len(given)], "...")
		return usagef("%s is missing; write lexshift %s %s", missing, c.name, c.arguments)
	}
	if len(given) > len(names) && !strings.Contains(c.arguments, "...") {
		return usagef("%q is one argument too many; write lexshift %s %s, with quotes around an argument that holds spaces",
			given[len(names)], c.name, c.arguments)
	}
	return nil
}

// withMatches replaces each argument such as texts\*.txt by the files that it matches, if any, since Windows' shells do not.
func withMatches(args []string) (all []string) {
	for _, arg := range args {
		matches, _ := filepath.Glob(strings.ReplaceAll(arg, "[", "[[]")) // brackets are ordinary letters there
		if matches == nil || !strings.ContainsAny(arg, "*?") {
			matches = []string{arg}
		}
		all = append(all, matches...)
	}
	return all
}
