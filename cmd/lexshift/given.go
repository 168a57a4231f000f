package main

import (
	"os"

	"github.com/spf13/pflag"

	"lexshift/internal/input/tokenise"
	"lexshift/internal/invocation"
)

// declaredBy calls define, and returns the names of the flags that it declared.
func declaredBy(flags *pflag.FlagSet, define func()) (names []string) {
	earlier := map[string]bool{}
	flags.VisitAll(func(flag *pflag.Flag) { earlier[flag.Name] = true })
	define()
	flags.VisitAll(func(flag *pflag.Flag) {
		if !earlier[flag.Name] {
			names = append(names, flag.Name)
		}
	})
	return names
}

// recordFlags calls define, and returns a function that describes the command once it has been parsed:
// with those of the flags declared by define that were given.
func recordFlags(cl *call, flags *pflag.FlagSet, name string, define func()) func(paths []string) invocation.Command {
	own := declaredBy(flags, define)
	return func(paths []string) invocation.Command { return givenCommand(cl, name, paths, own) }
}

// givenCommand describes a parsed command with those of the named flags that it was given.
func givenCommand(cl *call, name string, paths, flags []string) invocation.Command {
	command := invocation.Command{Name: name, Paths: paths}
	command.Folder, _ = os.Getwd() // stays empty if the folder is gone
	for _, flag := range flags {
		for _, text := range cl.typed[flag] {
			command.Flags = append(command.Flags, "--"+flag+"="+text)
		}
	}
	return command
}

// takesSeveral reports whether a flag keeps every value that it is given.
func takesSeveral(flag *pflag.Flag) bool {
	_, isList := flag.Value.(pflag.SliceValue)
	_, isPatterns := flag.Value.(*tokenise.Patterns)
	return isList || isPatterns || flag.Value.Type() == "ints"
}

// parseFlags is flags.Parse, and fills cl.typed. Where a flag's second value drops its first, it says so.
// That is no error, since scripts override a flag in this way.
func parseFlags(cl *call, flags *pflag.FlagSet, args []string) error {
	return flags.ParseAll(args, func(flag *pflag.Flag, text string) error {
		if earlier := cl.typed[flag.Name]; earlier != nil && !takesSeveral(flag) {
			if dropped := earlier[len(earlier)-1]; dropped != text {
				cl.report.Note("--%s takes one value and is given twice: %q counts, and %q does not.", flag.Name, text, dropped)
			}
		}
		cl.typed[flag.Name] = append(cl.typed[flag.Name], text)
		return flags.Set(flag.Name, text)
	})
}
