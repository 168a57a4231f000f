package training

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"lexshift/store"
)

func TestAReadOnlyFileIsRefusedBeforeAnyTraining(t *testing.T) {
	// The file is no database, so any attempt to read it would give another error.
	file := store.File{Path: filepath.Join(t.TempDir(), "archived.duckdb")}
	if err := os.WriteFile(file.Path, []byte("unread"), 0o444); err != nil {
		t.Fatal(err)
	}
	if os.Getuid() == 0 { // root may write to any file, so the test asks as another user
		if err := syscall.Setreuid(65534, -1); err != nil {
			t.Fatal(err)
		}
		defer func() { _ = syscall.Setreuid(0, -1) }()
	}
	_, err := Run(t.Context(), file, Defaults())
	if err == nil || !strings.Contains(err.Error(), "cannot be changed, since the file is read-only") {
		t.Errorf("got %v", err)
	}
}
