package slurm

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/progress"
)

// notes is a reporter that keeps its notes.
type notes struct {
	progress.Silent
	lines []string
}

func (n *notes) Note(format string, args ...any) {
	n.lines = append(n.lines, fmt.Sprintf(format, args...))
}

func TestOptionsThatLexshiftSetsItselfAreLeftOutWithANote(t *testing.T) {
	for _, c := range []struct {
		typed                 string
		atOnce                int
		passed                string
		wantAtOnce, wantNotes int
	}{
		{"--time=5 -pgpu --exclusive", 0, "--time=5 -pgpu --exclusive", 0, 0},
		{"--array=0-99%4 --mem=8G", 0, "--mem=8G", 4, 1},
		{"-a0-99%4", 2, "", 2, 1},
		{"--array=0-99", 0, "", 0, 1},
		{"-Q --quiet -oa.log --output=a.log -D/a --chdir=/a --open-mode=append", 3, "--open-mode=append", 3, 6},
	} {
		var report notes
		got, err := ParseOptions(strings.Fields(c.typed), c.atOnce, &report)
		if err != nil || strings.Join(got.Passed, " ") != c.passed || got.AtOnce != c.wantAtOnce || len(report.lines) != c.wantNotes {
			t.Errorf("%s gives %+v, the notes %q and %v", c.typed, got, report.lines, err)
		}
	}
}

func TestOptionsThatCannotWorkAreRefused(t *testing.T) {
	for option, want := range map[string]string{
		"":                  "give one option each time",
		"time=5":            "give one option each time",
		"--time=5 --mem=8G": "give one option each time",
		"--wrap echo":       "would keep the tasks from being submitted",
		"--test-only":       "would keep the tasks from being submitted",
		"--array=0-9%-1":    "--at-once",
	} {
		_, err := ParseOptions([]string{option}, 0, progress.Silent{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", option, err)
		}
	}
}

func TestTheSmallestLimitOnArraysCounts(t *testing.T) {
	for config, want := range map[string]int{
		"":                                1000,
		"MaxArraySize            = 50000": 1000,
		"MaxArraySize            = 200":   200,
		"MaxArraySize            = 0":     0,
		"MaxArraySize = 200\nSchedulerParameters = bf_continue,max_array_tasks=30": 30,
		"MaxArraySize = 20\nSchedulerParameters = max_array_tasks=30":              20,
	} {
		if got := arrayLimitIn(config); got != want {
			t.Errorf("%q gives %d, want %d", config, got, want)
		}
	}
}

func TestArguments(t *testing.T) {
	options := Options{Passed: strings.Fields("--gres=gpu:1 -G1 --mem-per-gpu=4G --partition=gpu"), AtOnce: 2}
	for want, job := range map[string]Job{
		"--job-name=lexshift --cpus-per-task=4 --gres=gpu:1 -G1 --mem-per-gpu=4G --partition=gpu " +
			"--parsable --chdir=/logs --array=0-4%2 --output=%a.log": {
			Options: options, Cores: 4, Folder: "/logs", Log: "%a.log", Indices: 5,
		},
		"--job-name=lexshift --cpus-per-task=1 --partition=gpu --parsable --chdir=/logs --output=a.log --dependency=afterany:7": {
			Options: options, Cores: 1, Folder: "/logs", Log: "a.log", After: "7", WithoutGPU: true,
		},
		"--job-name=lexshift --cpus-per-task=1 --parsable --chdir=/logs --array=0-0 --output=a.log": {
			Cores: 1, Folder: "/logs", Log: "a.log", Indices: 1,
		},
	} {
		if got := strings.Join(job.arguments(), " "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestEnvironment(t *testing.T) {
	inherited := strings.Fields("SBATCH_ARRAY_INX=0-9 SBATCH_GPUS=1 SBATCH_GRES=gpu SBATCH_PARTITION=GPU gpu_model=a")
	if got := (Job{}).environment(inherited); !slices.Equal(got, inherited[1:]) {
		t.Errorf("a job gets %q", got)
	}
	if got := (Job{WithoutGPU: true}).environment(inherited); !slices.Equal(got, inherited[3:]) {
		t.Errorf("a job without a GPU gets %q", got)
	}
}
