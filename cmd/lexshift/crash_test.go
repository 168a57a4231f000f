package main

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"lexshift/cmd/lexshift/internal/demo"
	"lexshift/store"
)

var (
	kills     = flag.Int("kills", 10, "how often to kill a command at a random moment")
	smallDisk = flag.String("small-disk", "", "a folder on a small file system, to be filled; without it, a limit on the size of files stands in")
)

// mishap is a command, with the folder that it starts from and what it makes of it undisturbed.
type mishap struct {
	name            string
	args            []string
	start           string
	earlier, result string
	takes           time.Duration
}

// digest sums up all that a database holds of some runs, and of its texts.
func digest(t *testing.T, path, runs string) string {
	var parts []string
	for _, table := range strings.Fields("periods period_documents vocabulary embeddings losses updates scores changes") {
		parts = append(parts, fmt.Sprintf("(SELECT count(*) || ':' || coalesce(bit_xor(hash(t)), 0) FROM %s t WHERE run LIKE '%s')", table, runs))
	}
	if runs == "%" {
		parts = append(parts, "(SELECT count(*) || ':' || bit_xor(hash(t)) FROM sentences t)", "(SELECT list(run ORDER BY position) FROM runs)")
	}
	return lexshift(t, "sql", path, "SELECT concat_ws(' ', "+strings.Join(parts, ", ")+") AS digest", "--format", "csv")
}

func copyOf(t *testing.T, folder, within string) string {
	to, err := os.MkdirTemp(within, "")
	check(t, err)
	check(t, os.CopyFS(to, os.DirFS(folder)))
	return filepath.Join(to, "a.duckdb")
}

func (m mishap) on(path string) []string { return append([]string{m.args[0], path}, m.args[1:]...) }

// recovers holds a disturbed database to its earlier run, and the repeated command to the undisturbed result.
func (m mishap) recovers(t *testing.T, path, what string) {
	t.Helper()
	if _, err := os.Stat(path); err == nil && digest(t, path, "earlier") != m.earlier {
		t.Errorf("%s, %s: the earlier run changed", m.name, what)
	}
	lexshift(t, m.on(path)...)
	if got := digest(t, path, "%"); got != m.result {
		t.Errorf("%s, %s: repeated, it gives\n%swant\n%s", m.name, what, got, m.result)
	}
	if _, err := os.Stat(path + ".work"); err == nil {
		t.Errorf("%s, %s: the work folder is left", m.name, what)
	}
	check(t, os.RemoveAll(filepath.Dir(path)))
}

func TestNothingIsLost(t *testing.T) {
	t.Parallel()
	texts, base := t.TempDir(), filepath.Join(t.TempDir(), "a.duckdb")
	check(t, demo.Write(texts, 1))
	quick := []string{"--split", "1950", "--epochs", "1", "--name"}
	lexshift(t, append([]string{"run", base, texts, "--dim", "16"}, append(quick, "earlier")...)...)
	lexshift(t, append([]string{"train", base, "--no-test", "--dim", "300"}, append(quick, "dropped")...)...)
	lexshift(t, "drop", base, "dropped")
	train := append([]string{"train", "--dim", "16", "--seeds", "2"}, append(quick, "later")...)

	// Behind a notebook's lock, a training names the process and keeps its tasks.
	locked := copyOf(t, filepath.Dir(base), t.TempDir())
	check(t, store.File{Path: locked}.Use(t.Context(), store.Read, func(*store.DB) error {
		notes, err := exec.Command("lexshift", append(mishap{args: train}.on(locked), "--wait", "0.2")...).CombinedOutput()
		wantAll(t, fmt.Sprint(err, string(notes)), "exit status 1", fmt.Sprintf("(PID %d)", os.Getpid()), "con.close()", "5 of 5 tasks are finished and kept")
		return nil
	}))

	mishaps := []mishap{
		{name: "first ingest", args: []string{"ingest", texts}, start: t.TempDir()},
		{name: "ingest", args: []string{"ingest", texts, "--corpus", "second"}, start: filepath.Dir(base)},
		{name: "grid", args: append(train[:len(train):len(train)], "--method", "sgns-op,sgns-vi"), start: filepath.Dir(base)},
		{name: "commit", args: train, start: filepath.Dir(locked)},
		{name: "compact", args: []string{"compact"}, start: filepath.Dir(base)},
	}
	for i := range mishaps {
		m := &mishaps[i]
		path, began := copyOf(t, m.start, t.TempDir()), time.Now()
		if m.name == "commit" { // undisturbed, it trains too
			lexshift(t, m.on(path)...)
			m.takes, path = time.Since(began), copyOf(t, filepath.Dir(base), t.TempDir())
		}
		if lexshift(t, m.on(path)...); m.takes == 0 {
			m.takes = time.Since(began)
		}
		m.earlier, m.result = digest(t, path, "earlier"), digest(t, path, "%")
	}
	t.Run("kills", func(t *testing.T) { testKills(t, mishaps) })
	t.Run("full disk", func(t *testing.T) { testFullDisk(t, mishaps) })
	t.Run("damaged task", func(t *testing.T) {
		path := copyOf(t, mishaps[3].start, t.TempDir())
		files, _ := filepath.Glob(path + ".work/*/*.task")
		content, err := os.ReadFile(files[0])
		check(t, err)
		content[len(content)/2] ^= 0x40
		check(t, os.WriteFile(files[0], content, 0o644))
		notes, err := exec.Command("lexshift", mishaps[3].on(path)...).CombinedOutput()
		check(t, err)
		wantAll(t, string(notes), "is damaged", "4 of 5 tasks are finished")
		mishaps[3].recovers(t, path, "damaged")
	})
	t.Run("an earlier twin", func(t *testing.T) {
		path, link := copyOf(t, filepath.Dir(base), t.TempDir()), filepath.Join(t.TempDir(), "link.duckdb")
		twin := mishap{args: []string{"train", "--dim", "16", "--split", "1950", "--epochs", "1", "--wait", "0"}}
		check(t, store.File{Path: path}.Use(t.Context(), store.Read, func(*store.DB) error {
			_ = exec.Command("lexshift", twin.on(path)...).Run()
			return os.Symlink(path, link)
		}))
		notes, err := exec.Command("lexshift", twin.on(link)...).CombinedOutput()
		wantAll(t, fmt.Sprint(err, string(notes)), "3 of 3 tasks are finished", "Stored the run sgns-op-2")
	})
	t.Run("two at once", func(t *testing.T) {
		path := copyOf(t, filepath.Dir(base), t.TempDir())
		other := exec.Command("lexshift", append([]string{"train", path, "--dim", "16"}, append(quick, "other")...)...)
		check(t, other.Start())
		lexshift(t, mishaps[3].on(path)...)
		check(t, other.Wait())
		lexshift(t, "drop", path, "other")
		mishaps[3].recovers(t, path, "beside another")
	})
}

func testKills(t *testing.T, mishaps []mishap) {
	random, hit := rand.New(rand.NewPCG(1, 2)), 0
	for i := 0; hit < *kills && i < 3**kills; i++ {
		m, signal := mishaps[i%len(mishaps)], syscall.SIGKILL
		if i%7 == 2 {
			signal = syscall.SIGINT
		}
		path, after := copyOf(t, m.start, t.TempDir()), time.Duration(random.Float64()*float64(m.takes))
		command := exec.Command("lexshift", m.on(path)...)
		check(t, command.Start())
		timer := time.AfterFunc(after, func() { _ = command.Process.Signal(signal) })
		if command.Wait() != nil {
			hit++
		}
		timer.Stop()
		m.recovers(t, path, fmt.Sprint(signal, " after ", after))
	}
	if t.Log(hit, "commands were cut short"); hit == 0 {
		t.Error("that is none")
	}
}

func testFullDisk(t *testing.T, mishaps []mishap) {
	failed := 0
	for i, m := range mishaps {
		for _, room := range []int64{40 << 10, 1500 << 10, 2500 << 10} {
			if *smallDisk == "" && (room > 40<<10) == (i%2 == 0) || *smallDisk == "" && room > 2000<<10 {
				continue
			}
			path, limit := copyOf(t, m.start, cmp.Or(*smallDisk, t.TempDir())), fmt.Sprint(room/512)
			ballast := filepath.Join(*smallDisk, "ballast")
			if *smallDisk != "" {
				var space syscall.Statfs_t
				check(t, syscall.Statfs(*smallDisk, &space))
				check(t, os.WriteFile(ballast, make([]byte, int64(space.Bavail)*int64(space.Bsize)-room), 0o644)) //nolint:unconvert // its type differs between systems
				limit = "unlimited"
			}
			notes, err := exec.Command("sh", append([]string{"-c", `ulimit -f $0; exec lexshift "$@" --wait 0`, limit}, m.on(path)...)...).CombinedOutput()
			if err != nil {
				failed++
				if !strings.Contains(string(notes), "free some space") {
					t.Errorf("%s with %d bytes free gives no advice: %s", m.name, room, notes)
				}
			}
			if *smallDisk != "" {
				check(t, os.Remove(ballast))
			}
			m.recovers(t, path, fmt.Sprint(room, " bytes free"))
		}
	}
	if t.Log(failed, "commands met the full disk"); failed < 3 {
		t.Error("that is too few")
	}
}
