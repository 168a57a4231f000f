package desktop

import (
	"os"
	"path/filepath"
	"strings"

	"lexshift/internal/disk"
)

// A server holds the lock of the first file for as long as it runs, and keeps its machine's name and its address in the second.
const lockFile, addressFile = ".serving.lock", ".serving"

// Announce says that this process serves a folder at an address, until it calls withdraw or ends.
// It does nothing if another process has said so, or if the folder has no locks.
func Announce(folder, address string) (withdraw func()) {
	lock, err := os.OpenFile(filepath.Join(folder, lockFile), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return func() {}
	}
	if isTaken, _ := disk.TryLock(lock); isTaken {
		machine, _ := os.Hostname()
		_ = os.WriteFile(filepath.Join(folder, addressFile), []byte(machine+"\n"+address), 0o600)
	}
	return func() { _ = lock.Close() }
}

// Announced returns the address at which a process of this machine serves a folder, or "" if none does.
// A second double click then leads to that server, which knows the jobs that are under way.
func Announced(folder string) (address string) {
	lock, err := os.OpenFile(filepath.Join(folder, lockFile), os.O_RDWR, 0)
	if err != nil {
		return ""
	}
	defer func() { _ = lock.Close() }()
	if wasFree, err := disk.TryLock(lock); wasFree || err != nil {
		return ""
	}
	text, _ := os.ReadFile(filepath.Join(folder, addressFile))
	machine, address, _ := strings.Cut(string(text), "\n")
	if own, _ := os.Hostname(); machine != own {
		return ""
	}
	return address
}
