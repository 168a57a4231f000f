// Package slurm submits shell scripts to a Slurm cluster through sbatch. It knows nothing of what they do.
package slurm

import (
	"fmt"
	"strconv"
	"strings"

	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// Options is what the user asks of Slurm.
type Options struct {
	// Passed holds the options that sbatch gets as they were typed, one to an element.
	Passed []string
	// AtOnce is how many indices of a job array may run at a time. 0 sets no limit.
	AtOnce int
}

// mostAtOnce is the largest array that Slurm can be set up for.
const mostAtOnce = 4_000_000

// ParseOptions checks the values of --sbatch and --at-once.
// It leaves out, with a note, the options that would undo what Submit sets itself.
func ParseOptions(typed []string, atOnce int, report progress.Reporter) (Options, error) {
	options := Options{AtOnce: atOnce}
	for _, option := range unbundled(typed) {
		if !strings.HasPrefix(option, "-") || strings.Contains(option, " -") {
			return Options{}, fmt.Errorf("--sbatch %q: give one option each time, with its value, as in --sbatch=--time=2:00:00", option)
		}
		switch readOption(option).name {
		case "wrap", "test-only", "help", "usage", "version":
			return Options{}, fmt.Errorf("--sbatch %s would keep the tasks from being submitted; leave it out", option)
		case "array":
			if options.AtOnce == 0 {
				options.AtOnce = limitOfArray(option)
			}
			report.Note("lexshift numbers the array itself, so of --sbatch %s only a limit after %% counts. "+
				"--at-once says the same.", option)
		case "quiet", "output", "chdir":
			report.Note("Left out --sbatch %s, since lexshift needs the jobs' numbers, "+
				"and keeps their logs in its own folder.", option)
		default:
			options.Passed = append(options.Passed, option)
		}
	}
	return options, say.Within("--at-once", options.AtOnce, 0, mostAtOnce)
}

// limitOfArray returns the 4 of --array=0-99%4, or 0 if the option has no such number.
func limitOfArray(option string) int {
	_, text, _ := strings.Cut(option, "%")
	limit, err := strconv.Atoi(text)
	if err != nil {
		return 0
	}
	return limit
}
