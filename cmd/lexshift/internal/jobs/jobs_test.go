package jobs

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// TestMain lets this binary be the child. The command wait goes on until it is stopped, fail fails, crash exits, and any other says its arguments.
func TestMain(m *testing.M) {
	ctx, child := AsChild(context.Background())
	if child == nil {
		m.Run()
		return
	}
	var err error
	switch os.Args[1] {
	case "wait":
		child.Start("Waiting", 4).Advance(1)
		<-ctx.Done()
		err = ctx.Err()
	case "fail":
		err = errors.New("it cannot be done")
	case "crash":
		os.Exit(7)
	default:
		child.Note("%s", strings.Join(os.Args[1:], "|"))
	}
	os.Exit(child.End(ctx, err))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func runnerOf(t *testing.T, database string) *Runner {
	self, err := os.Executable()
	check(t, err)
	r := &Runner{Program: self, Database: database}
	check(t, r.Load())
	t.Cleanup(r.Close)
	return r
}

func start(t *testing.T, r *Runner, name string, args ...string) (id string) {
	id, err := r.Start(Task{Title: name, Command: Command{Name: name, Args: args}})
	check(t, err)
	return id
}

func states(r *Runner) (oldestFirst []State) {
	for _, job := range slices.Backward(r.Jobs()) {
		oldestFirst = append(oldestFirst, job.State)
	}
	return oldestFirst
}

func await(t *testing.T, r *Runner, want ...State) {
	t.Helper()
	for began := time.Now(); !slices.Equal(states(r), want); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatalf("the jobs are %v, and never %v", states(r), want)
		}
	}
}

func TestLongJobsTakeTurnsAndShortOnesDoNotWait(t *testing.T) {
	r := runnerOf(t, filepath.Join(t.TempDir(), "a.duckdb"))
	first, second := start(t, r, "wait", "1"), start(t, r, "wait", "2")
	start(t, r, "say")
	if again := start(t, r, "wait", "1"); again != first {
		t.Error("a double click made two jobs")
	}
	await(t, r, Running, Waiting, Waiting)
	notes, err := r.Perform(Task{Command: Command{Name: "say", Args: []string{"--help"}, Flags: []string{"--top=1"}}})
	if want := "say|--top=1|--|a.duckdb|--help"; err != nil || !slices.Equal(notes, []string{want}) {
		t.Errorf("the short job said %q, %v; want %s", notes, err, want)
	}
	r.Stop(second)
	await(t, r, Running, Interrupted, Waiting)
	other := runnerOf(t, r.Database)
	if _, err := other.Start(Task{Title: "say", Command: Command{Name: "say"}}); !errors.Is(err, ErrOtherServer) {
		t.Errorf("a second server started a job beside the first's: %v", err)
	}
	r.Stop(first)
	await(t, r, Interrupted, Interrupted, Done)
	start(t, other, "say")
	if journal, _ := os.ReadFile(journalPath(r.Database)); strings.Contains(string(journal), "--help") {
		t.Error("a task without a title was recorded")
	}
}

func TestAFailureHasItsReason(t *testing.T) {
	r := runnerOf(t, filepath.Join(t.TempDir(), "a.duckdb"))
	for name, want := range map[string]string{"fail": "it cannot be done", "crash": "exit status 7"} {
		if _, err := r.Perform(Task{Command: Command{Name: name}}); !errors.As(err, new(Failure)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheRecordOutlastsACrashInTheMiddleOfALine(t *testing.T) {
	database := filepath.Join(t.TempDir(), "a.duckdb")
	task := Task{Title: "Training"}
	check(t, record(database, Job{Task: task, ID: "done", State: Waiting}))
	check(t, record(database, Job{Task: task, ID: "done", State: Done}))
	check(t, record(database, Job{Task: task, ID: "killed", State: Waiting}))
	check(t, record(database, Job{Task: task, ID: "killed", State: Done}))
	whole, err := os.ReadFile(journalPath(database))
	check(t, err)
	check(t, os.Truncate(journalPath(database), int64(len(whole)-5)))
	r := runnerOf(t, database)
	start(t, r, "fail")
	await(t, r, Done, Interrupted, Failed)
	await(t, runnerOf(t, database), Done, Interrupted, Failed)
}
