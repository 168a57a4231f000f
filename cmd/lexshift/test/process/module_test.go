//go:build unix

package process

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

func TestTheManualsProgramFindsAPlantedChangeFromAnotherModule(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	t.Parallel()
	root := program.Root(t)
	_, source, _ := strings.Cut(program.ReadSource(t, "docs/reference/go.md"), "```go\n")
	source, _, _ = strings.Cut(source, "```")
	// The checkout's own requirements stand in for go mod tidy, which would use the network.
	module := strings.Replace(program.ReadSource(t, "go.mod"), "module lexshift", "module study", 1) + fmt.Sprintf("require lexshift v0.0.0\nreplace lexshift => %q\n", root)
	files := map[string]string{"main.go": source, "go.mod": module, "go.sum": program.ReadSource(t, "go.sum")}
	for year := 1880; year < 1920; year += 2 {
		files[fmt.Sprintf("texts/%d.txt", year)] = text(year)
	}
	folder := t.TempDir()
	program.Check(t, os.Mkdir(filepath.Join(folder, "texts"), 0o777))
	for name, content := range files {
		program.Check(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666))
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
