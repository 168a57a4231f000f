package slurm

import (
	"regexp"
	"slices"
	"strings"
)

// These are the long names of sbatch's options that bear on GPUs.
var (
	// gpuCounts ask for GPUs.
	gpuCounts = []string{"gpus", "gpus-per-node", "gpus-per-socket", "gpus-per-task", "ntasks-per-gpu"}
	// gpuDetails mean nothing to a job without a GPU.
	gpuDetails = []string{"cpus-per-gpu", "gpu-bind", "gpu-freq", "gres-flags", "tres-bind"}
	// resourceLists take a list such as gpu:1,scratch:10G, which may or may not have GPUs in it.
	resourceLists = []string{"gres", "tres-per-task"}
	// placements choose the nodes or the queue. In a request for GPUs, they choose those that have GPUs.
	placements = []string{"partition", "qos", "constraint", "prefer", "batch", "nodelist", "nodefile", "reservation"}
)

// These match an item of a list of resources. Slurm's mps and shard are parts of a GPU.
var (
	gpuItem  = regexp.MustCompile(`^(gres[:/])?(gpu|mps|shard)([:=]|$)`)
	cpuItem  = regexp.MustCompile(`^cpu[:=]`)
	zeroItem = regexp.MustCompile(`(^|[:=])0$`)
)

// request is all that the user tells sbatch: the whole environment, and then the options, which override it.
type request []setting

func newRequest(options, environment []string) (r request) {
	for _, variable := range environment {
		if !strings.HasPrefix(variable, "SBATCH_ARRAY_INX=") { // it would make an array of any job
			r = append(r, readVariable(variable))
		}
	}
	for _, option := range options {
		r = append(r, readOption(option))
	}
	return r
}

func (r request) arguments() (options []string) {
	for _, s := range r {
		if !s.isVariable {
			options = append(options, s.text)
		}
	}
	return options
}

func (r request) environment() []string {
	variables := []string{} // with nil, a command would inherit every variable
	for _, s := range r {
		if s.isVariable {
			variables = append(variables, s.text)
		}
	}
	return variables
}

// valueOf returns the value that holds for an option, or "". The last setting wins.
func (r request) valueOf(name string) (value string) {
	for _, s := range r {
		if s.name == name {
			value = s.value
		}
	}
	return value
}

// listsCores reports whether the request has cores among the resources of a task.
func (r request) listsCores() bool {
	return slices.ContainsFunc(strings.Split(r.valueOf("tres-per-task"), ","), cpuItem.MatchString)
}

// wantsGPU reports whether the request asks for a GPU, or a part of one.
func (r request) wantsGPU() bool {
	for _, s := range r {
		isCount, isList := slices.Contains(gpuCounts, s.name), slices.Contains(resourceLists, s.name)
		for item := range strings.SplitSeq(s.value, ",") {
			isGPU := isCount || isList && gpuItem.MatchString(item)
			if isGPU && item != "" && !zeroItem.MatchString(item) {
				return true
			}
		}
	}
	return false
}

// withoutGPU returns the request less its GPUs. It keeps the other resources, and the memory that one GPU would have brought.
func (r request) withoutGPU() (kept request) {
	for _, s := range r {
		switch {
		case slices.Contains(gpuCounts, s.name), slices.Contains(gpuDetails, s.name):
			continue
		case slices.Contains(resourceLists, s.name):
			others := slices.DeleteFunc(strings.Split(s.value, ","), gpuItem.MatchString)
			if len(others) > 0 {
				kept = append(kept, s.replaced(s.name, strings.Join(others, ",")))
			}
		case s.name == "mem-per-gpu":
			kept = append(kept, s.replaced("mem", s.value))
		default:
			kept = append(kept, s)
		}
	}
	return kept
}

// withoutPlacement returns the request less its choice of nodes and queue, and the settings that made that choice.
func (r request) withoutPlacement() (kept request, leftOut []string) {
	for _, s := range r {
		if slices.Contains(placements, s.name) {
			leftOut = append(leftOut, s.text)
		} else {
			kept = append(kept, s)
		}
	}
	return kept, leftOut
}
