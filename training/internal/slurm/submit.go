package slurm

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"lexshift/internal/progress"
)

// Job is one call of sbatch.
type Job struct {
	Script  string
	Options Options
	// Cores is how many the job gets, unless Options asks for another number.
	Cores int
	// Folder receives the job's output, in a file named Log. In that name, %a stands for the index in an array.
	Folder, Log string
	// Indices is the size of the job array. With 0, the job is no array.
	Indices int
	// After is the number of a job that must have ended first, if any.
	After string
	// WithoutGPU drops every request for a GPU, from Options and from the environment.
	WithoutGPU bool
}

// Installed reports whether sbatch is on PATH.
func Installed() bool {
	_, err := exec.LookPath("sbatch")
	return err == nil
}

// Submit sends the job and returns its number. The site's own warnings and refusals become notes.
func (j Job) Submit(ctx context.Context, report progress.Reporter) (number string, err error) {
	var remarks strings.Builder
	sbatch := exec.CommandContext(ctx, "sbatch", j.arguments()...)
	sbatch.Env = j.environment(os.Environ())
	sbatch.Stdin = strings.NewReader(j.Script)
	sbatch.Stderr = &remarks
	answer, err := sbatch.Output()
	for line := range strings.Lines(remarks.String()) {
		report.Note("%s", strings.TrimRight(line, "\r\n"))
	}
	if err != nil {
		return "", err
	}
	// The answer is the number, or NUMBER;CLUSTER.
	number, _, _ = strings.Cut(strings.TrimSpace(string(answer)), ";")
	return number, nil
}

// arguments returns those of sbatch. A later option overrides an earlier one, so the user's stand after the defaults
// and before what must hold.
func (j Job) arguments() []string {
	arguments := []string{"--job-name=lexshift", fmt.Sprint("--cpus-per-task=", j.Cores)}
	for _, option := range j.Options.Passed {
		if j.WithoutGPU && gpuOption.MatchString(longName(option)) {
			continue
		}
		arguments = append(arguments, option)
	}
	arguments = append(arguments, "--parsable", "--chdir="+j.Folder)
	if j.Indices > 0 {
		array := fmt.Sprintf("--array=0-%d", j.Indices-1)
		if j.Options.AtOnce > 0 {
			array += fmt.Sprint("%", j.Options.AtOnce)
		}
		arguments = append(arguments, array)
	}
	arguments = append(arguments, "--output="+j.Log)
	if j.After != "" {
		// A job that waited for success would wait for ever after a failure, and say nothing.
		arguments = append(arguments, "--dependency=afterany:"+j.After)
	}
	return arguments
}

// environment returns the variables that sbatch gets, of those that this process has. sbatch reads options from some of them.
func (j Job) environment(inherited []string) (kept []string) {
	for _, variable := range inherited {
		if strings.HasPrefix(variable, "SBATCH_ARRAY_INX=") { // it would make an array of any job
			continue
		}
		if j.WithoutGPU && gpuVariable.MatchString(variable) {
			continue
		}
		kept = append(kept, variable)
	}
	return kept
}
