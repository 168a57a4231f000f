// Package invocation describes a command as its user gave it, so that a run can say how it was made.
package invocation

import (
	"path/filepath"
	"slices"
	"strings"
)

// Command is one use of lexshift. A Go program that calls the packages directly may leave it empty.
type Command struct {
	Name   string   // ingest, drop, train, import or analyse
	Paths  []string // as typed
	Flags  []string // each as --name=value
	Folder string   // the working folder
}

// Has reports whether a flag, named without its dashes, was given.
func (c Command) Has(flag string) bool { return slices.ContainsFunc(c.Flags, named(flag)) }

// Value returns the last value that a flag was given, or "".
func (c Command) Value(flag string) (value string) {
	for _, given := range c.Flags {
		if named(flag)(given) {
			_, value, _ = strings.Cut(given, "=")
		}
	}
	return value
}

// Absolute returns a path that the command was given, as seen from anywhere.
func (c Command) Absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(c.Folder, path)
}

// With returns the command with a flag set to a value, or for the empty value without that flag.
func (c Command) With(flag, value string) Command {
	c.Flags = slices.DeleteFunc(slices.Clone(c.Flags), named(flag))
	if value != "" {
		c.Flags = append(c.Flags, "--"+flag+"="+value)
	}
	return c
}

func named(flag string) func(string) bool {
	return func(given string) bool { return strings.HasPrefix(given, "--"+flag+"=") }
}

// DemoFolderPrefix begins the name of the temporary folder in which the command demo writes its texts.
// A recorded ingest of such a folder is repeated by running the demo again.
const DemoFolderPrefix = "lexshift-demo-"
