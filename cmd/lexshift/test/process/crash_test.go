//go:build unix

package process

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"lexshift/cmd/lexshift/internal/demo"
	"lexshift/cmd/lexshift/test/program"
)

var (
	kills     = flag.Int("kills", 0, "how often to kill a command at a random moment; with any, each command that writes also meets a full disk")
	smallDisk = flag.String("small-disk", "", "a folder on a small file system, to be filled; without it, a limit on the size of files stands in")
)

// scenario is a command to disturb, with the folder that it starts from and the digests of what it leaves undisturbed.
type scenario struct {
	name            string
	args            []string
	start           string
	inSteps         bool // it may leave a part of its result, such as an empty database or one run of several
	earlier, result contents
	before          *contents // of the start, if the command stores all or nothing
	takes           time.Duration
}

// contents sums up a database. A run's causes and onsets stand apart, since they are stored after the run, in a step of their own.
type contents struct{ Stored, Findings string }

// digest sums up all that a database holds of some runs, and of its texts.
func digest(t *testing.T, path, runs string) contents {
	sums := func(tables, condition string) (queries []string) {
		for table := range strings.FieldsSeq(tables) {
			queries = append(queries, fmt.Sprintf("(SELECT count(*) || ':' || coalesce(bit_xor(hash(t)), 0) FROM %s t WHERE %s)", table, condition))
		}
		return queries
	}
	ofRuns := "run LIKE '" + runs + "'"
	findings := sums("causes onsets", ofRuns)
	stored := sums("periods period_documents vocabulary embeddings losses updates scores changes pooled_embeddings shifts", ofRuns)
	if runs == "%" {
		// An import of judgments changes the judged tables for every run of its corpus.
		stored = append(stored, sums("sentences judged_uses judged_senses judged_changes entry_uses sense_changes", "true")...)
		stored = append(stored, "(SELECT list(run ORDER BY position) FROM runs)", "(SELECT count(*) FROM judgments)")
	}
	query := fmt.Sprintf("SELECT concat_ws(' ', %s) AS stored, concat_ws(' ', %s) AS findings",
		strings.Join(stored, ", "), strings.Join(findings, ", "))
	var rows []contents
	program.Check(t, json.Unmarshal([]byte(lexshift(t, "sql", path, query, "--format", "json")), &rows))
	return rows[0]
}

func copyOf(t *testing.T, folder, within string) string {
	to, err := os.MkdirTemp(within, "")
	program.Check(t, err)
	program.Check(t, os.CopyFS(to, os.DirFS(folder)))
	return filepath.Join(to, "a.duckdb")
}

func (s scenario) on(path string) []string { return append([]string{s.args[0], path}, s.args[1:]...) }

// measure runs the command undisturbed, and records how long it takes and what it leaves.
// The result is taken from a run on the folder fresh, which has no kept tasks.
func (s *scenario) measure(t *testing.T, fresh string) {
	path := copyOf(t, s.start, t.TempDir())
	began := time.Now()
	lexshift(t, s.on(path)...)
	s.takes = time.Since(began)
	if fresh != s.start {
		path = copyOf(t, fresh, t.TempDir())
		lexshift(t, s.on(path)...)
	}
	s.earlier = digest(t, path, "earlier")
	s.result = digest(t, path, "%")
	if !s.inSteps {
		s.before = new(digest(t, copyOf(t, s.start, t.TempDir()), "%"))
	}
}

// recovers holds a disturbed database to its earlier run, and the repeated command to the undisturbed result.
func (s scenario) recovers(t *testing.T, path, what string) {
	t.Helper()
	if _, err := os.Stat(path); err == nil && digest(t, path, "earlier") != s.earlier {
		t.Errorf("%s, %s: the earlier run changed", s.name, what)
	}
	if s.before != nil {
		beforeFindings := contents{Stored: s.result.Stored, Findings: s.before.Findings}
		if got := digest(t, path, "%"); got != *s.before && got != beforeFindings && got != s.result {
			t.Errorf("%s, %s: it is half done:\n%s", s.name, what, got)
		}
	}
	lexshift(t, s.on(path)...)
	if got := digest(t, path, "%"); got != s.result {
		t.Errorf("%s, %s: repeated, it gives\n%s\nwant\n%s", s.name, what, got, s.result)
	}
	if _, err := os.Stat(path + ".work"); err == nil {
		t.Errorf("%s, %s: the work folder is left", s.name, what)
	}
	program.Check(t, os.RemoveAll(filepath.Dir(path)))
}

// firstRelease returns a folder with a database of format 1. Since lexshift sql writes it, that takes some other database.
func firstRelease(t *testing.T, other string) string {
	folder := t.TempDir()
	// The distances have twins in Go while lexshift runs, and a bare name would put the comments on those.
	dump := regexp.MustCompile(`COMMENT ON MACRO ([a-z_])`).ReplaceAllString(program.ReleasedDump(t, 1), "COMMENT ON MACRO old.main.$1")
	script := fmt.Sprintf("ATTACH '%s' AS old; USE old;\n%sUSE lexshift; DETACH old", filepath.Join(folder, "a.duckdb"), dump)
	lexshift(t, "sql", copyOf(t, filepath.Dir(other), t.TempDir()), "--write", program.WriteFile(t, "thaw.sql", script))
	return folder
}

// secondRelease returns a folder with a database of format 2, as that release wrote it.
func secondRelease(t *testing.T) string {
	unpacked, err := gzip.NewReader(strings.NewReader(program.ReadSource(t, "store/testdata/format2.duckdb.gz")))
	program.Check(t, err)
	content, err := io.ReadAll(unpacked)
	program.Check(t, err)
	return filepath.Dir(program.WriteFile(t, "a.duckdb", string(content)))
}

func TestNothingIsLost(t *testing.T) {
	build(t)
	texts, base := t.TempDir(), filepath.Join(t.TempDir(), "a.duckdb")
	program.Check(t, demo.Write(texts, 1))
	program.Check(t, program.KeepDemoAuthor(texts, "a"))
	quick := []string{"--split", "1950", "--epochs", "1", "--name"}
	lexshift(t, append([]string{"run", base, texts, "--dim", "16"}, append(quick, "earlier")...)...)
	lexshift(t, append([]string{"train", base, "--no-test", "--dim", "300"}, append(quick, "dropped")...)...)
	lexshift(t, "drop", base, "dropped")
	train := append([]string{"train", "--dim", "16", "--seeds", "2"}, append(quick, "later")...)

	// Behind a notebook's lock, a training names the process and keeps its tasks.
	locked := copyOf(t, filepath.Dir(base), t.TempDir())
	whileANotebookReads(t, locked, func() {
		notes, err := exec.Command("lexshift", append(scenario{args: train}.on(locked), "--wait", "0.2")...).CombinedOutput()
		program.WantAll(t, fmt.Sprint(err, string(notes)), "exit status 1", fmt.Sprintf("(PID %d)", os.Getpid()), "con.close()", "5 of 5 tasks are finished and kept")
	})

	untested := copyOf(t, filepath.Dir(base), t.TempDir())
	lexshift(t, append([]string{"train", untested, "--no-test", "--dim", "16"}, append(quick, "plain")...)...)

	commit := scenario{name: "commit", args: train, start: filepath.Dir(locked)}
	commit.measure(t, filepath.Dir(base))
	t.Run("every command", func(t *testing.T) {
		if *kills == 0 {
			t.Skip("this needs -kills")
		}
		sample := filepath.Join(t.TempDir(), "sample.jsonl")
		senses := filepath.Join(t.TempDir(), "ana.csv")
		judged := copyOf(t, filepath.Dir(untested), t.TempDir())
		lexshift(t, "annotate", judged, "export", sample, "mouse", "cloud", "virus", "--uses", "100")
		lexshift(t, "sql", judged, fmt.Sprintf("COPY (SELECT sentence_id AS id, 'sense ' || year // 40 AS sense FROM '%s') TO '%s'", sample, senses))
		revised := copyOf(t, filepath.Dir(base), t.TempDir()) // with a newer run, whose causes senses may change
		lexshift(t, append([]string{"train", revised, "--dim", "16"}, append(quick, "revised")...)...)
		entered := copyOf(t, filepath.Dir(base), t.TempDir())
		doubtful := lexshift(t, "senses", entered, "mouse", "--model", "corpus", "--show", "next", "--format", "csv")
		use, _, _ := strings.Cut(strings.Split(doubtful, "\n")[1], ",")
		correction := []string{"senses", "mouse", "--name", "1=animal", "--label", use + "=2"}
		scenarios := []scenario{
			{name: "first ingest", args: []string{"ingest", texts}, start: t.TempDir(), inSteps: true},
			{name: "ingest", args: []string{"ingest", texts, "--corpus", "second"}, start: filepath.Dir(base)},
			{name: "grid", args: append(slices.Clip(train), "--method", "sgns-op,sgns-vi"), start: filepath.Dir(base), inSteps: true},
			{name: "compact", args: []string{"compact"}, start: filepath.Dir(base)},
			{name: "analyse", args: []string{"analyse", "--run", "plain"}, start: filepath.Dir(untested)},
			{name: "annotate import", args: []string{"annotate", "import", senses, "--run", "plain"}, start: filepath.Dir(judged)},
			{name: "senses", args: []string{"senses", "--all", "--model", "corpus"}, start: filepath.Dir(revised), inSteps: true},
			{name: "correction", args: correction, start: filepath.Dir(entered)},
			{name: "migration from format 1", args: []string{"info"}, start: firstRelease(t, base)},
			{name: "migration from format 2", args: []string{"info"}, start: secondRelease(t)},
		}
		for i := range scenarios {
			scenarios[i].measure(t, scenarios[i].start)
		}
		scenarios = slices.Insert(scenarios, 3, commit)
		t.Run("kills", func(t *testing.T) { testKills(t, scenarios) })
		t.Run("torn writes", func(t *testing.T) { testTornWrites(t, scenarios) })
		t.Run("full disk", func(t *testing.T) { testFullDisk(t, scenarios) })
	})
	t.Run("damaged task", func(t *testing.T) {
		path := copyOf(t, commit.start, t.TempDir())
		files, _ := filepath.Glob(path + ".work/*/*.task")
		content, err := os.ReadFile(files[0])
		program.Check(t, err)
		content[len(content)/2] ^= 0x40
		program.Check(t, os.WriteFile(files[0], content, 0o644))
		notes, err := exec.Command("lexshift", commit.on(path)...).CombinedOutput()
		program.Check(t, err)
		program.WantAll(t, string(notes), "is damaged", "4 of 5 tasks are finished")
		commit.recovers(t, path, "damaged")
	})
	t.Run("killed just after an analysis or a scan is stored", func(t *testing.T) {
		scanned := copyOf(t, filepath.Dir(base), t.TempDir())
		lexshift(t, "senses", scanned, "mouse", "--model", "corpus") // which stores the model, so that a scan can begin without writing
		for _, s := range []scenario{
			{args: []string{"analyse", "--run", "plain"}, start: filepath.Dir(untested)},
			{args: []string{"analyse", "--run", "plain", "--name", "copy"}, start: filepath.Dir(untested)},
			{args: []string{"senses", "--all", "--model", "corpus"}, start: filepath.Dir(scanned)},
		} {
			path := copyOf(t, s.start, t.TempDir())
			command := append(s.on(path), "--wait", "0")
			whileANotebookReads(t, path, func() {
				_ = exec.Command("lexshift", command...).Run() // locked out, it keeps its work
			})
			kept := filepath.Dir(copyOf(t, path+".work", t.TempDir()))
			lexshift(t, command...)
			program.Check(t, os.CopyFS(path+".work", os.DirFS(kept)))
			lexshift(t, command...)
			if _, err := os.Stat(path + ".work"); err == nil {
				t.Errorf("%v leaves the work folder", s.args)
			}
		}
	})
	t.Run("an earlier twin", func(t *testing.T) {
		path, link := copyOf(t, filepath.Dir(base), t.TempDir()), filepath.Join(t.TempDir(), "link.duckdb")
		twin := scenario{args: []string{"train", "--dim", "16", "--split", "1950", "--epochs", "1", "--wait", "0"}}
		whileANotebookReads(t, path, func() {
			_ = exec.Command("lexshift", twin.on(path)...).Run()
		})
		program.Check(t, os.Symlink(path, link))
		notes, err := exec.Command("lexshift", twin.on(link)...).CombinedOutput()
		program.WantAll(t, fmt.Sprint(err, string(notes)), "3 of 3 tasks are finished", "Stored the run sgns-op-2")
	})
	t.Run("two at once", func(t *testing.T) {
		path := copyOf(t, filepath.Dir(base), t.TempDir())
		other := exec.Command("lexshift", append([]string{"train", path, "--dim", "16"}, append(quick, "other")...)...)
		program.Check(t, other.Start())
		lexshift(t, commit.on(path)...)
		program.Check(t, other.Wait())
		lexshift(t, "drop", path, "other")
		commit.recovers(t, path, "beside another")
	})
}

func testKills(t *testing.T, scenarios []scenario) {
	random, hit := rand.New(rand.NewPCG(1, 2)), 0
	for i := 0; hit < *kills && i < 3**kills; i++ {
		s, signal := scenarios[i%len(scenarios)], syscall.SIGKILL
		if i%7 == 2 {
			signal = syscall.SIGINT
		}
		// Under -artifacts, a file that cannot be read any more is kept.
		path, after := copyOf(t, s.start, t.ArtifactDir()), time.Duration(random.Float64()*float64(s.takes))
		command := exec.Command("lexshift", s.on(path)...)
		program.Check(t, command.Start())
		timer := time.AfterFunc(after, func() { _ = command.Process.Signal(signal) })
		if command.Wait() != nil {
			hit++
		}
		timer.Stop()
		s.recovers(t, path, fmt.Sprint(signal, " after ", after))
	}
	if t.Log(hit, "commands were cut short"); hit == 0 {
		t.Error("that is none")
	}
}

func testFullDisk(t *testing.T, scenarios []scenario) {
	failed := 0
	for i, s := range scenarios {
		for _, room := range []int64{40 << 10, 1500 << 10, 2500 << 10} {
			if *smallDisk == "" && (room > 40<<10) == (i%2 == 0) || *smallDisk == "" && room > 2000<<10 {
				continue
			}
			path, limit := copyOf(t, s.start, cmp.Or(*smallDisk, t.TempDir())), fmt.Sprint(room/512)
			ballast := filepath.Join(*smallDisk, "ballast")
			if *smallDisk != "" {
				var space syscall.Statfs_t
				program.Check(t, syscall.Statfs(*smallDisk, &space))
				program.Check(t, os.WriteFile(ballast, make([]byte, int64(space.Bavail)*int64(space.Bsize)-room), 0o644)) //nolint:unconvert // its type differs between systems
				limit = "unlimited"
			}
			notes, err := exec.Command("sh", append([]string{"-c", `ulimit -f $0; exec lexshift "$@" --wait 0`, limit}, s.on(path)...)...).CombinedOutput()
			if err != nil {
				failed++
				if !strings.Contains(string(notes), "free some space") {
					t.Errorf("%s with %d bytes free gives no advice: %s", s.name, room, notes)
				}
			}
			if *smallDisk != "" {
				program.Check(t, os.Remove(ballast))
			}
			s.recovers(t, path, fmt.Sprint(room, " bytes free"))
		}
	}
	if t.Log(failed, "commands met the full disk"); failed < 3 {
		t.Error("that is too few")
	}
}
