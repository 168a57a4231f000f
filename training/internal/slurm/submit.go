package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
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
	// WithoutGPU says that the job needs no GPU, even if Options or the environment asks for one.
	WithoutGPU bool
}

// Installed reports whether sbatch is on PATH.
func Installed() bool {
	_, err := exec.LookPath("sbatch")
	return err == nil
}

// ErrJobFailed says that Slurm took a job, and that it failed while sbatch waited for it, as it does under its option --wait.
var ErrJobFailed = errors.New("the job failed")

// Submit sends the job and returns its number. The site's own warnings and refusals become notes.
func (j Job) Submit(ctx context.Context, report progress.Reporter) (number string, err error) {
	asked := newRequest(j.Options.Passed, os.Environ())
	if j.WithoutGPU && asked.wantsGPU() {
		asked = j.spareGPU(ctx, asked, report)
	}

	var remarks strings.Builder
	sbatch := j.command(ctx, asked)
	sbatch.Stderr = &remarks
	answer, err := sbatch.Output()
	for line := range strings.Lines(remarks.String()) {
		report.Note("%s", strings.TrimRight(line, "\r\n"))
	}
	// The answer is the number, or NUMBER;CLUSTER.
	number, _, _ = strings.Cut(strings.TrimSpace(string(answer)), ";")
	if err != nil && number != "" {
		return number, ErrJobFailed
	}
	return number, err
}

// command returns the call of sbatch that submits the job under a request.
func (j Job) command(ctx context.Context, asked request) *exec.Cmd {
	sbatch := exec.CommandContext(ctx, "sbatch", j.arguments(asked)...)
	sbatch.Env = asked.environment()
	sbatch.Stdin = strings.NewReader(j.Script)
	return sbatch
}

// arguments returns those of sbatch. A later option overrides an earlier one, so the user's stand after the defaults
// and before what must hold.
func (j Job) arguments(asked request) []string {
	arguments := slices.Concat([]string{"--job-name=lexshift"}, j.coreOptions(asked), asked.arguments())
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

// coreOptions returns the option that gives the job its Cores, or none if the request counts them in another way.
// sbatch refuses --cpus-per-task beside --cpus-per-gpu, and beside cores in --tres-per-task.
func (j Job) coreOptions(asked request) []string {
	hasCoresPerGPU := asked.valueOf("cpus-per-gpu") != ""
	switch {
	case asked.listsCores(), hasCoresPerGPU && asked.wantsGPU():
		return nil
	case hasCoresPerGPU: // with no GPU, that would bring a single core
		return []string{fmt.Sprint("--mincpus=", j.Cores)}
	default:
		return []string{fmt.Sprint("--cpus-per-task=", j.Cores)}
	}
}
