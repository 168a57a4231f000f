package disk

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

// listFor returns the access list that gives some rights to the owner and to the user 4242, and none to the group or to others.
func listFor(rights byte) string {
	const noID = "\xff\xff\xff\xff"
	r := string([]byte{0, rights, 0})
	return "\x02\x00\x00\x00" + "\x01" + r + noID + "\x02" + r + "\x92\x10\x00\x00" + "\x04\x00\x00\x00" + noID + "\x10" + r + noID + "\x20\x00\x00\x00" + noID
}

func TestSideFilesTakeAnAccessList(t *testing.T) {
	database := filepath.Join(t.TempDir(), "a")
	if err := os.WriteFile(database, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := unix.Setxattr(database, listAttribute, []byte(listFor(0o6)), 0); err != nil {
		t.Skip("this file system has no access lists: ", err)
	}
	task := filepath.Join(WorkFolder(database), "task")
	if err := AccessOf(database).Replace(task, writing("text", nil)); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{task: listFor(0o6), WorkFolder(database): listFor(0o7)} {
		if got := accessList(path); got != want {
			t.Errorf("%s has the list %q, want %q", path, got, want)
		}
	}
}
