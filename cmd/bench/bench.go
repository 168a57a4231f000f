package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"time"

	"lexshift/internal/stats"
	"lexshift/internal/vec"
)

// threads is what the product and every peer get.
const threads = 2

const peers = "cmd/bench/peers"

type bench struct {
	norDiaChange                     string
	material, work, python, stanford string
	eltecEnglish, earlier            string
	germanPlays                      string
	alone                            bool
	missed                           int
}

// check ends the benchmark on an error: no figure after it could be trusted.
func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func (b *bench) prepare() {
	if b.work == "" {
		b.work = filepath.Join(must(os.UserCacheDir()), "lexshift-bench")
	}
	b.work = must(filepath.Abs(b.work))
	check(os.MkdirAll(b.work, 0o755))
	execute(nil, "go", "build", "-o", b.path("lexshift"), "./cmd/lexshift")
	if b.python == "" && !b.alone {
		execute(nil, "python3", "-m", "venv", b.path("venv"))
		b.python = b.path("venv", "bin", "python")
		execute(nil, b.python, "-m", "pip", "install", "-q", "-r", peers+"/requirements.txt")
	}
}

func (b *bench) path(parts ...string) string { return filepath.Join(b.work, filepath.Join(parts...)) }

// fresh returns a path in the work folder with nothing at it.
func (b *bench) fresh(name string) string {
	check(os.RemoveAll(b.path(name)))
	return b.path(name)
}

// once returns a folder in the work folder, and has it filled unless an earlier benchmark finished doing so.
func (b *bench) once(name string, fill func(folder string)) string {
	if _, err := os.Stat(b.path(name)); err != nil {
		partial := b.fresh(name + ".partial")
		check(os.Mkdir(partial, 0o755))
		fill(partial)
		check(os.Rename(partial, b.path(name)))
	}
	return b.path(name)
}

// corpus returns the folder of an unpacked archive.
func (b *bench) corpus(name string) string {
	return b.once(name, func(folder string) {
		execute(nil, "tar", "-xf", filepath.Join(b.material, "data", name+".tar.xz"), "-C", folder, "--strip-components=1")
	})
}

// outcome is what a program printed and cost.
type outcome struct {
	stdout, stderr          []byte
	seconds, cpu, megabytes float64
}

func execute(environment []string, program string, args ...string) outcome {
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), environment...)
	return measure(command)
}

func measure(command *exec.Cmd) outcome {
	var stdout, stderr bytes.Buffer
	if command.Stderr = &stderr; command.Stdout == nil {
		command.Stdout = &stdout
	}
	began := time.Now()
	if err := command.Run(); err != nil {
		check(fmt.Errorf("%v: %w\n%s", command.Args, err, &stderr))
	}
	peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" { // which counts bytes where Linux counts kilobytes
		peak /= 1024
	}
	cpu := command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	return outcome{stdout.Bytes(), stderr.Bytes(), time.Since(began).Seconds(), cpu.Seconds(), peak}
}

var withThreads = []string{"GOMAXPROCS=" + strconv.Itoa(threads)}

type kernel struct {
	name        string
	environment []string
}

// kernels returns the one that lexshift chooses here, and after AVX-512 also AVX2.
func kernels() []kernel {
	chosen := []kernel{{vec.Kernel(), withThreads}}
	if vec.Kernel() == "avx512" {
		chosen = append(chosen, kernel{"avx2", append(slices.Clone(withThreads), "GODEBUG=cpu.avx512f=off")})
	}
	return chosen
}

func (b *bench) lexshift(args ...string) outcome {
	return execute(withThreads, b.path("lexshift"), args...)
}

func (b *bench) gensim(args ...string) outcome {
	return execute(nil, b.python, slices.Concat([]string{peers + "/gensim_peer.py", "--workers", strconv.Itoa(threads)}, args)...)
}

// numbers reads a JSON object of numbers.
func (o outcome) numbers() (values map[string]float64) {
	check(json.Unmarshal(o.stdout, &values))
	return values
}

// query returns the one row of numbers that a query gives.
func (b *bench) query(database, query string) map[string]float64 {
	var rows []map[string]float64
	check(json.Unmarshal(b.lexshift("sql", database, query, "--format", "json").stdout, &rows))
	return rows[0]
}

func (b *bench) show(label string, value float64) { fmt.Printf("  %-72s %9.4g\n", label, value) }

func (b *bench) atLeast(label string, value, target float64) {
	b.judge(label, value, value >= target, fmt.Sprint("at least ", target))
}

func (b *bench) atMost(label string, value, target float64) {
	b.judge(label, value, value <= target, fmt.Sprint("at most ", target))
}

func (b *bench) judge(label string, value float64, met bool, target string) {
	if !met {
		b.missed++
		target += ": MISSED"
	}
	fmt.Printf("  %-72s %9.4g   %s\n", label, value, target)
}

// series collects repeated measurements by name.
type series map[string][]float64

func (s series) add(prefix string, values map[string]float64) {
	for name, value := range values {
		s[prefix+name] = append(s[prefix+name], value)
	}
}

func (s series) sum(name string) (sum float64) {
	if len(s[name]) == 0 {
		check(fmt.Errorf("nothing measured %q", name))
	}
	for _, value := range s[name] {
		sum += value
	}
	return sum
}

func (s series) mean(name string) float64 { return s.sum(name) / float64(len(s[name])) }

func (s series) median(name string) float64 {
	return stats.Median(s[name])
}
