// Package module tests the exported Go from outside, where nothing under internal can be imported.
package module

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheManualsProgramFindsAPlantedChangeFromAnotherModule(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	root, err := filepath.Abs("../../../..")
	check(t, err)
	read := func(name string) string {
		content, err := os.ReadFile(filepath.Join(root, name))
		check(t, err)
		return string(content)
	}
	_, program, _ := strings.Cut(read("docs/reference/go.md"), "```go\n")
	program, _, _ = strings.Cut(program, "```")
	// The checkout's own requirements stand in for go mod tidy, which would use the network.
	module := strings.Replace(read("go.mod"), "module lexshift", "module study", 1) + fmt.Sprintf("require lexshift v0.0.0\nreplace lexshift => %q\n", root)
	files := map[string]string{"main.go": program, "go.mod": module, "go.sum": read("go.sum")}
	for year := 1880; year < 1920; year += 2 {
		files[fmt.Sprintf("texts/%d.txt", year)] = text(year)
	}
	folder := t.TempDir()
	check(t, os.Mkdir(filepath.Join(folder, "texts"), 0o777))
	for name, content := range files {
		check(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666))
	}

	var notes strings.Builder
	run := exec.CommandContext(t.Context(), "go", "run", ".", "texts")
	run.Dir, run.Env, run.Stderr = folder, append(os.Environ(), "GOPROXY=off", "GOWORK=off"), &notes
	printed, err := run.Output()
	if words := strings.Fields(string(printed)); err != nil || len(words) != 5 || words[0] != "mouse" || notes.Len() > 0 {
		t.Errorf("it printed %q and %q, and ended with %v", printed, &notes, err)
	}
}

// text returns sentences that each keep to one of four topics. The word mouse goes from the first topic to the second in 1900.
func text(year int) string {
	random := rand.New(rand.NewPCG(uint64(year), 0))
	var text strings.Builder
	for sentence := range 200 {
		topic := sentence % 4
		for range 8 {
			if topic == year/1900 && random.IntN(20) == 0 {
				text.WriteString("mouse ")
			} else {
				fmt.Fprintf(&text, "%co%c ", 'b'+topic, 'a'+random.IntN(20))
			}
		}
		text.WriteString(".\n\n")
	}
	return text.String()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
