package disk

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// writing returns a function that writes a text and then ends with an error, which may be nil.
func writing(text string, end error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, end)
	}
}

// wantFolder checks the text of a file, and the names of all that are in its folder.
func wantFolder(t *testing.T, path, text string, names ...string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if string(got) != text || !slices.EqualFunc(entries, names, func(e os.DirEntry, name string) bool { return e.Name() == name }) {
		t.Errorf("the file holds %q among %v, want %q among %v", got, entries, text, names)
	}
}

func TestAFailedReplaceLeavesTheOldFileAndNoOther(t *testing.T) {
	path, failure := filepath.Join(t.TempDir(), "new", "a.txt"), errors.New("no more")
	if err := (Access{}).Replace(path, writing("old", nil)); err != nil {
		t.Fatal(err)
	}
	if err := (Access{}).Replace(path, writing("half", failure)); !errors.Is(err, failure) {
		t.Errorf("the error is %v", err)
	}
	wantFolder(t, path, "old", "a.txt")
}

func TestPublishNewKeepsAFileThatCameFirst(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.txt")
	for _, text := range []string{"first", "second"} {
		draft := NewDraft(path)
		if err := draft.Write(writing(text, nil)); err != nil {
			t.Fatal(err)
		}
		if published, err := draft.PublishNew(); err != nil || published != (text == "first") {
			t.Errorf("%s: published is %v, %v", text, published, err)
		}
		draft.Discard()
	}
	wantFolder(t, path, "first", "a.txt")
}

func TestSweepRemovesOnlyScratchFilesOfItsPath(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	other := ScratchName(path + "b")
	for _, name := range []string{path, path + ".mine.tmp", other, ScratchName(path), ScratchName(path) + ".wal"} {
		if err := os.WriteFile(name, []byte("kept"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	Sweep(path)
	wantFolder(t, path, "kept", "a", "a.mine.tmp", filepath.Base(other))
}
