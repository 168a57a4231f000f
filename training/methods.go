package training

import (
	"context"
	"fmt"
	"strings"

	"lexshift/internal/progress"
)

// method is a way to get comparable vectors for the periods of a run.
type method struct {
	name string
	// plan returns independent tasks, and what to do once they have all finished:
	// give every period of the job its Rows and Vectors, in one space.
	plan func(*job) (tasks []task, finish func() error)
}

// The first method is the default.
var methods = []method{
	{"sgns-op", planSGNSOP},
}

// task is work for one thread, which makes it repeatable bit for bit.
type task struct {
	cost int64 // in the units that do reports
	do   func(context.Context, progress.Stage) error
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
