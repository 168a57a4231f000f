package training

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/progress"
)

// method is a way to get comparable vectors for the periods of a run.
type method struct {
	name string
	// takes lists the flags that it has a use for, of those that not every method has.
	takes    []string
	defaults func(*Settings) // nil where Defaults has them
	plan     func(*job) plan
}

// plan is independent tasks, and what to do once they have all finished:
// give every period of the job its Rows and Vectors, in one space.
type plan struct {
	tasks  []task
	finish func() error
}

// task is work for one thread, which makes it repeatable bit for bit.
type task struct {
	cost int64 // in tokens of skip-gram or their like, which is what do reports
	do   func(context.Context, progress.Stage) error
}

var (
	skipGramFlags = []string{"epochs", "rate", "negative", "sample", "exponent"}
	gloveFlags    = []string{"epochs", "rate", "x-max"}
	chainFlags    = []string{"normalise", "centre"}
)

// The first method is the default.
var methods = []method{
	{"sgns-op", skipGramFlags, nil, func(j *job) plan { return j.separately(j.skipGram()) }},
	{"sgns-wi", skipGramFlags, nil, (*job).injected},
	{"sgns-vi", slices.Concat(skipGramFlags, chainFlags), nil, func(j *job) plan { return j.inChains(j.skipGram()) }},
	{"glove-op", gloveFlags, gloveDefaults, func(j *job) plan { return j.separately(j.glove()) }},
	{"glove-vi", slices.Concat(gloveFlags, chainFlags), gloveDefaults, func(j *job) plan { return j.inChains(j.glove()) }},
	{"ppmi", []string{"exponent"}, nil, (*job).counted},
}

// Methods returns the names that Settings.Method takes.
func Methods() (names []string) {
	for _, m := range methods {
		names = append(names, m.name)
	}
	return names
}

func findMethod(name string) (method, error) {
	for _, m := range methods {
		if m.name == name {
			return m, nil
		}
	}
	return method{}, fmt.Errorf("--method %q is unknown; choose from %s", name, strings.Join(Methods(), ", "))
}

// Ignores reports whether a flag, named without its dashes, belongs to other methods only.
func (s Settings) Ignores(flag string) bool {
	own, _ := findMethod(s.Method)
	return !slices.Contains(own.takes, flag) && slices.ContainsFunc(methods, func(m method) bool { return slices.Contains(m.takes, flag) })
}

// WithMethod returns default settings under a method, whose own defaults then replace the general ones.
func (s Settings) WithMethod(name string) Settings {
	if m, err := findMethod(name); err == nil && m.defaults != nil {
		m.defaults(&s)
	}
	s.Method = name
	return s
}
