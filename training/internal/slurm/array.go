package slurm

import (
	"context"
	"os/exec"
	"regexp"
	"strconv"
)

// usualArrayLimit is just below the limit that Slurm has unless a site sets another.
const usualArrayLimit = 1000

// IndexWord is the shell's word for the index that a job has in its array. In a job that is no array, it gives 0.
const IndexWord = `"${SLURM_ARRAY_TASK_ID:-0}"`

// ArrayLimit returns how many indices a job array may have on this cluster, and at most 1,000.
// It is 0 where the cluster has no job arrays.
func ArrayLimit(ctx context.Context) int {
	config, err := exec.CommandContext(ctx, "scontrol", "show", "config").Output()
	if err != nil { // some sites hide their configuration
		return usualArrayLimit
	}
	return arrayLimitIn(string(config))
}

// arraySetting matches the two settings that limit an array.
var arraySetting = regexp.MustCompile(`(?:MaxArraySize\s*= *|max_array_tasks=)(\d{1,9})`)

// arrayLimitIn reads the limit from the output of scontrol show config.
func arrayLimitIn(config string) int {
	limit := usualArrayLimit
	for _, match := range arraySetting.FindAllStringSubmatch(config, -1) {
		size, _ := strconv.Atoi(match[1]) // the pattern takes only numbers
		limit = min(limit, size)
	}
	return limit
}
