package main

import (
	"context"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// sbatchName returns the long name of an option of sbatch, such as array for -a0-9 or --array=0-9. A short one that lexshift need not know gives "".
func sbatchName(option string) string {
	if long, isLong := strings.CutPrefix(option, "--"); isLong {
		return long[:strings.IndexAny(long+"=", "= ")]
	}
	return map[string]string{"-a": "array", "-D": "chdir", "-G": "gpus", "-o": "output", "-Q": "quiet"}[option[:min(2, len(option))]]
}

var gpuRequest = regexp.MustCompile(`^(?:[a-z-]*|SBATCH_[A-Z_]*)(?:gpu|gres|GPU|GRES)`)

// asksForGPU reports whether the long name of an option of sbatch, or a variable of the environment that stands for one, is about GPUs.
func asksForGPU(name string) bool { return gpuRequest.MatchString(name) }

// The limits on the size of a job array: Slurm's own unless told otherwise, less one, and that of a cluster which has none.
const (
	usualArray = 1000
	noArrays   = -1
)

var arraySetting = regexp.MustCompile(`(?:MaxArraySize\s*= *|max_array_tasks=)(\d+)`)

// arrayLimit returns how many indices a job array may have on this cluster, and at most usualArray. With more tasks, each index does several.
func arrayLimit(ctx context.Context) int {
	limit := usualArray
	config, _ := exec.CommandContext(ctx, "scontrol", "show", "config").Output() // some sites hide it
	for _, match := range arraySetting.FindAllSubmatch(config, -1) {
		size, _ := strconv.Atoi(string(match[1]))
		if limit = min(limit, size); size == 0 {
			return noArrays
		}
	}
	return limit
}
