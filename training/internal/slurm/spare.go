package slurm

import (
	"context"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"lexshift/internal/progress"
)

// spareGPU returns a request for a job that needs no GPU, given one that asks for a GPU. It takes the first of these
// that the cluster would run: the job on the default nodes, the job on the GPU's nodes, and the request as it is.
// Many sites refuse a job without a GPU in the GPUs' partition, some have no default partition,
// and some accounts may use nothing but GPUs.
func (j Job) spareGPU(ctx context.Context, asked request, report progress.Reporter) request {
	onSameNodes := asked.withoutGPU()
	onDefaultNodes, leftOut := onSameNodes.withoutPlacement()
	if len(leftOut) > 0 && j.wouldRun(ctx, onDefaultNodes) {
		report.Note("The job that follows the tasks needs no GPU, so it also goes without %s.", strings.Join(leftOut, " "))
		return onDefaultNodes
	}
	if j.wouldRun(ctx, onSameNodes) {
		return onSameNodes
	}
	report.Note("The job that follows the tasks needs no GPU, but asks for one, since this cluster would not run it otherwise.")
	return asked
}

// These find a partition in the answer of sbatch --test-only, and its longest time in that of scontrol show partition.
var (
	chosenPartition = regexp.MustCompile(` in partition (\S+)`)
	maxTime         = regexp.MustCompile(`\bMaxTime=(\S+)`)
)

// wouldRun asks Slurm whether the job could start under a request. It submits nothing.
func (j Job) wouldRun(ctx context.Context, asked request) bool {
	j.After = ""
	sbatch := j.command(ctx, asked)
	sbatch.Args = append(sbatch.Args, "--test-only")
	answer, err := sbatch.CombinedOutput()
	if err != nil {
		return false
	}
	// Unless a site sets EnforcePartLimits, Slurm accepts a job that asks for more time than its partition allows, and never starts it.
	partition := chosenPartition.FindSubmatch(answer)
	return partition == nil || allowsTime(ctx, string(partition[1]), asked.valueOf("time"))
}

// allowsTime reports whether a partition takes a job of so long a time. A time or a limit that is not known is no obstacle.
func allowsTime(ctx context.Context, partition, time string) bool {
	description, _ := exec.CommandContext(ctx, "scontrol", "show", "partition", partition).Output() // some sites hide it
	match := maxTime.FindSubmatch(description)
	if match == nil {
		return true
	}
	limit := seconds(string(match[1]))
	return limit == 0 || seconds(time) <= limit
}

// seconds reads a time in one of Slurm's forms: M, M:S, H:M:S, D-H, D-H:M or D-H:M:S. Any other text, such as UNLIMITED, gives 0.
func seconds(time string) (total int) {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	fields := strings.Split(strings.Replace(time, "-", ":", 1), ":")
	units := []int{minute, 1}
	if strings.Contains(time, "-") {
		units = []int{day, hour, minute, 1}
	} else if len(fields) == 3 {
		units = []int{hour, minute, 1}
	}
	for i, field := range fields {
		number, err := strconv.Atoi(field)
		if err != nil || i >= len(units) {
			return 0
		}
		total += number * units[i]
	}
	return total
}
