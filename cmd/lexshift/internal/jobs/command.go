// Package jobs does what a page asks for by running a command of lexshift in a child process.
// So a page and the command line cannot differ, the command that a page shows is the one that ran, and a failure cannot take the server with it.
package jobs

import (
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/invocation"
)

// Command is a command line without its database. It is run in the database's folder.
type Command struct {
	Name  string   `json:"name"`
	Args  []string `json:"args,omitempty"`  // those after the database
	Flags []string `json:"flags,omitempty"` // each as --name=value, or --name
}

// words returns the arguments of the program, so ordered that none of Args can be taken for a flag.
func (c Command) words(database string) []string {
	operands := slices.Concat([]string{filepath.Base(database)}, c.Args)
	looksLikeFlag := func(operand string) bool { return strings.HasPrefix(operand, "-") }
	if slices.ContainsFunc(operands, looksLikeFlag) {
		return slices.Concat([]string{c.Name}, c.Flags, []string{"--"}, operands)
	}
	return slices.Concat([]string{c.Name}, operands, c.Flags)
}

// Line returns the command as one would type it into a shell, in the folder of a database.
func (c Command) Line(database string) string {
	return "lexshift " + invocation.ShellWords(c.words(database)...)
}
