package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"lexshift/internal/disk"
)

// refuseLocks makes every fcntl(F_SETLK) of this process fail, as on a file system without locks.
func refuseLocks(t *testing.T, errno syscall.Errno) {
	const load, equals, answer = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, unix.BPF_RET | unix.BPF_K
	const callNumber, secondArgument = 0, 24 // offsets in seccomp_data
	filter := []unix.SockFilter{
		{Code: load, K: callNumber}, {Code: equals, K: unix.SYS_FCNTL, Jf: 3},
		{Code: load, K: secondArgument}, {Code: equals, K: unix.F_SETLK, Jf: 1},
		{Code: answer, K: unix.SECCOMP_RET_ERRNO | uint32(errno)}, {Code: answer, K: unix.SECCOMP_RET_ALLOW},
	}
	runtime.LockOSThread()
	check(t, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, failure := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program))); failure != 0 {
		t.Fatal(failure)
	}
}

func TestAFileSystemWithoutLocksIsRefusedAndNotWaitedFor(t *testing.T) {
	t.Parallel()
	slow(t)
	causes := map[string]syscall.Errno{"NFS": syscall.ENOLCK, "Lustre": syscall.ENOSYS, "FUSE": syscall.ENOTSUP}
	file, role := childFile()
	if role == "" {
		if _, err := unix.PrctlRetInt(unix.PR_GET_SECCOMP, 0, 0, 0, 0); err != nil {
			t.Skip("this system, or its emulator, cannot filter system calls")
		}
		file = ingested(t)
		for role := range causes {
			inChild(t, file, role)
		}
		return
	}
	refuseLocks(t, causes[role])
	file.Report = onNote{do: func() { t.Fatal("it waits") }}
	for _, file.Path = range []string{file.Path, file.Path + "2"} {
		if err := file.Use(t.Context(), Create, nothing); err == nil || errors.Is(err, ErrBusy) || !strings.HasPrefix(err.Error(), file.Path+" cannot be locked ("+causes[role].Error()) {
			t.Fatalf("got %v", err)
		}
	}
	fmt.Println("ready")
}

func TestAFullDiskIsToldPlainly(t *testing.T) {
	t.Parallel()
	slow(t)
	file, role := childFile()
	if role == "" {
		file = ingested(t)
		inChild(t, file, "writer")
		if got := ask(t, file, "SELECT count(*) FROM documents"); got[0] != "1" {
			t.Errorf("%v documents", got)
		}
		return
	}
	text, copied := filepath.Join(filepath.Dir(file.Path), "1950.txt"), filepath.Join(filepath.Dir(file.Path), "copy.csv")
	check(t, os.WriteFile(text, []byte(strings.Repeat(rand.Text()+". ", 1000)), 0o644))
	signal.Ignore(syscall.SIGXFSZ) // as the program does, since the signal would kill it on a thread of DuckDB's
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1000, Max: 1000}))
	_, errOld := file.Ingest(t.Context(), Texts{Paths: []string{text}})
	_, errNew := File{Path: file.Path + "2"}.Ingest(t.Context(), Texts{Paths: []string{text}})
	errCopy := file.Use(t.Context(), Read, func(db *DB) error { return db.exec(t.Context(), "COPY (FROM range(10000)) TO "+Literal(copied)) })
	for path, err := range map[string]error{file.Path: errOld, file.Path + "2": errNew, copied: errCopy} {
		if !disk.Full(err) || !strings.HasPrefix(err.Error(), "there is no room to write "+path+" (file too large). What") {
			t.Fatalf("got %v", err)
		}
	}
	fmt.Println("ready")
}

func TestAnOlderFileAnswersWhenItCannotBeWritten(t *testing.T) {
	slow(t)
	file, role := childFile()
	if role != "" {
		if os.Getuid() == 0 { // root may write to any file
			check(t, syscall.Setuid(65534))
		}
		checkWhole(t, file, nil)
		wantError(t, file.Use(t.Context(), Write, nothing), file.Path+" cannot be changed, since "+role, "is read-only; make that writable")
		if !t.Failed() {
			fmt.Println("ready")
		}
		return
	}
	for readOnly, mode := range map[string]os.FileMode{"the file": 0o444, "its folder": 0o666} {
		file, _ = thawed(t, 1)
		wantUntouched(t, file)
		folder := filepath.Dir(file.Path)
		temporary := ownTemporaryFolder(t)
		check(t, os.Chmod(file.Path, mode))
		check(t, os.Chmod(folder, 0o555))
		check(t, os.Chmod(filepath.Dir(folder), 0o755))
		check(t, os.Chmod(temporary, 0o777))
		t.Cleanup(func() { _ = os.Chmod(folder, 0o755) })
		inChild(t, file, readOnly)
		wantCopies(t, temporary, 0)
	}
}
