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
		{"--arr=0-99%4 -HQ --out=a.log", 0, "-H", 4, 3},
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
		"--test":            "would keep the tasks from being submitted",
		"-V":                "would keep the tasks from being submitted",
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
	options := Options{Passed: strings.Fields("--gres=gpu:1 --partition=gpu"), AtOnce: 2}
	for want, job := range map[string]Job{
		"--job-name=lexshift --cpus-per-task=4 --gres=gpu:1 --partition=gpu --parsable --chdir=/logs --array=0-4%2 --output=%a.log": {
			Options: options, Cores: 4, Folder: "/logs", Log: "%a.log", Indices: 5,
		},
		"--job-name=lexshift --cpus-per-task=1 --parsable --chdir=/logs --output=a.log --dependency=afterany:7": {
			Cores: 1, Folder: "/logs", Log: "a.log", After: "7",
		},
		"--job-name=lexshift --cpus-per-task=1 --parsable --chdir=/logs --array=0-0 --output=a.log": {
			Cores: 1, Folder: "/logs", Log: "a.log", Indices: 1,
		},
	} {
		if got := strings.Join(job.arguments(newRequest(job.Options.Passed, nil)), " "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// requestOf reads variables and options from a line, in which the options are the words that begin with a hyphen.
func requestOf(line string) request {
	var options, variables []string
	for word := range strings.FieldsSeq(line) {
		if strings.HasPrefix(word, "-") {
			options = append(options, word)
		} else {
			variables = append(variables, word)
		}
	}
	return newRequest(unbundled(options), variables)
}

func lineOf(r request) string {
	return strings.Join(slices.Concat(r.environment(), r.arguments()), " ")
}

func TestCoresAreAskedForInAWayThatSbatchTakesBesideTheUsersOptions(t *testing.T) {
	for line, want := range map[string]string{
		"-c8 --gpus=1 --mem-per-gpu=4G":     "--cpus-per-task=4",
		"--tres-per-task=gres/gpu=1":        "--cpus-per-task=4",
		"--gres=gpu:1 --cpus-per-gpu=8":     "",
		"-G1 --cpus-per-g=8":                "",
		"SBATCH_CPUS_PER_GPU=8 -G1":         "",
		"--tres-per-task=gres/gpu=1,cpu=8":  "",
		"--tres-per-task=cpu:8":             "",
		"SBATCH_CPUS_PER_GPU=8":             "--mincpus=4",
		"--cpus-per-gpu=8 --gres=scratch:1": "--mincpus=4",
	} {
		if got := strings.Join(Job{Cores: 4}.coreOptions(requestOf(line)), " "); got != want {
			t.Errorf("%s gives %q, want %q", line, got, want)
		}
	}
}

func TestEveryWayToAskForAGPUIsRecognised(t *testing.T) {
	for line, want := range map[string]bool{
		"-G1": true, "-HG1": true, "--gpus=a100:10": true, "--gpus-per-n=1": true, "--gpus-per-socket=1": true, "--gpus-per-task=1": true,
		"--ntasks-per-gpu=1": true, "--gres=gpu": true, "--gres=scratch:1,gpu:a100:2": true, "--gres=shard:1": true, "--gres=mps:50": true,
		"--tres-per-task=gres/gpu=1": true, "SBATCH_GRES=gpu:1": true, "SBATCH_GPUS_PER_NODE=1": true,
		"-pgpu": false, "--gres=scratch:1": false, "--gres=gpu:0": false, "--gpus=0": false, "--ntasks=1": false,
		"--comment=gpu": false, "SBATCH_GPUS=": false, "GPUS=1": false,
	} {
		if got := requestOf(line).wantsGPU(); got != want {
			t.Errorf("%s asks for a GPU: %v", line, got)
		}
	}
}

func TestARequestLosesItsGPUsAndTheirPlaceAndKeepsTheRest(t *testing.T) {
	for line, want := range map[string]string{
		"-G1 --cpus-per-gpu=8 --gpu-bind=closest --gpu-freq=high --gres-flags=enforce-binding --ntasks-per-gpu=1": "",
		"-pgpu -qgpu -Ca100 -wnode -Fnodes --part=gpu --prefer=a100 --batch=a100 --reservation=course":            "",
		"SBATCH_ARRAY_INX=0-9 SBATCH_GPUS=1 SBATCH_PARTITION=gpu SBATCH_QOS=gpu SBATCH_CONSTRAINT=a100":           "",

		"-Ame -t5 --mem=8G --ntasks=1 --nodes=1 -xslow -Mother -HG1": "-Ame -t5 --mem=8G --ntasks=1 --nodes=1 -xslow -Mother -H",
		"--gres=gpu:1,scratch:10G --tres-per-task=cpu=2,gres/gpu=1":  "--gres=scratch:10G --tres-per-task=cpu=2",
		"--mem-per-gpu=32G": "--mem=32G",
		"SBATCH_MEM_PER_GPU=32G SBATCH_GRES=gpu,scratch PARTITION=gpu": "SBATCH_MEM_PER_NODE=32G SBATCH_GRES=scratch PARTITION=gpu",
	} {
		kept, _ := requestOf(line).withoutGPU().withoutPlacement()
		if got := lineOf(kept); got != want {
			t.Errorf("%s leaves %q, want %q", line, got, want)
		}
	}
}

func TestEachFormOfATimeIsRead(t *testing.T) {
	for time, want := range map[string]int{
		"90": 5400, "2:30": 150, "1:02:03": 3723, "1-2": 93600, "1-2:03": 93780, "1-02:03:04": 93784,
		"UNLIMITED": 0, "-1": 0, "": 0, "1:2:3:4": 0,
	} {
		if got := seconds(time); got != want {
			t.Errorf("%q is %d seconds, want %d", time, got, want)
		}
	}
}
