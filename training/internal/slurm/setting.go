package slurm

import (
	"slices"
	"strings"
)

// setting is one thing that sbatch is told, by an option or by a variable of the environment.
type setting struct {
	// text is the option as it was typed, or the variable as NAME=VALUE.
	text       string
	isVariable bool
	// name is the long name of the option, in whatever way it was spelt. It is "" for a setting that this package need not know.
	name, value string
}

// shortNames has the long names of those short options of sbatch that this package must recognise.
var shortNames = map[string]string{
	"-a": "array", "-C": "constraint", "-D": "chdir", "-F": "nodefile", "-G": "gpus", "-h": "help",
	"-o": "output", "-p": "partition", "-Q": "quiet", "-q": "qos", "-t": "time", "-V": "version", "-w": "nodelist",
}

// longNames has the long options that this package must recognise. It also has mem and ntasks, which are options of their own,
// and would otherwise pass for abbreviations.
var longNames = slices.Concat(gpuCounts, gpuDetails, resourceLists, placements, []string{
	"array", "chdir", "help", "mem", "mem-per-gpu", "ntasks", "output", "quiet", "test-only", "time", "usage", "version", "wrap",
})

// readOption reads an option such as -pgpu, --partition=gpu or --part=gpu.
func readOption(text string) setting {
	long, isLong := strings.CutPrefix(text, "--")
	if !isLong {
		end := min(2, len(text))
		return setting{text: text, name: shortNames[text[:end]], value: text[end:]}
	}
	name, value := long, ""
	if end := strings.IndexAny(long, "= "); end >= 0 {
		name, value = long[:end], long[end+1:]
	}
	return setting{text: text, name: fullName(name), value: value}
}

// fullName returns the one of longNames that a name is or abbreviates. It returns "" if there is none, or more than one.
func fullName(name string) (full string) {
	if slices.Contains(longNames, name) {
		return name
	}
	for _, known := range longNames {
		if !strings.HasPrefix(known, name) {
			continue
		}
		if full != "" {
			return ""
		}
		full = known
	}
	return full
}

// readVariable reads a variable such as SBATCH_CPUS_PER_GPU=4, which sbatch takes for the option --cpus-per-gpu=4.
func readVariable(text string) setting {
	variable, value, _ := strings.Cut(text, "=")
	s := setting{text: text, isVariable: true, value: value}
	if rest, isForSbatch := strings.CutPrefix(variable, "SBATCH_"); isForSbatch {
		s.name = strings.ReplaceAll(strings.ToLower(rest), "_", "-")
	}
	if s.name == "timelimit" {
		s.name = "time"
	}
	return s
}

// replaced returns the setting of another option or value, given in the same way as this one.
func (s setting) replaced(name, value string) setting {
	if !s.isVariable {
		return readOption("--" + name + "=" + value)
	}
	if name == "mem" {
		name = "mem-per-node" // its variable has the longer name
	}
	return readVariable("SBATCH_" + strings.ReplaceAll(strings.ToUpper(name), "-", "_") + "=" + value)
}

// switches has the letters of sbatch's short options that take no value, and can therefore have another option joined to them.
const switches = "HhOQsVvW"

// unbundled returns the options with each bundle taken apart, so that -HG1 becomes -H and -G1.
func unbundled(typed []string) (options []string) {
	for _, option := range typed {
		for len(option) > 2 && option[0] == '-' && strings.Contains(switches, option[1:2]) {
			options = append(options, option[:2])
			option = "-" + option[2:]
		}
		options = append(options, option)
	}
	return options
}
