package training

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"time"

	"lexshift/internal/disk"
)

// WorkFolder is where the trainings of a database keep what they have not yet stored, each in a folder of its own.
func WorkFolder(database string) string { return disk.Target(database) + ".work" }

// folder is the command's own: one that differs only in the name must not clear it.
func (j *job) folder() string {
	return filepath.Join(WorkFolder(j.file.Path), fmt.Sprintf("%s-%08x", j.fingerprint, crc32.ChecksumIEEE([]byte(j.Name))))
}

func (j *job) taskFile(task int) string { return filepath.Join(j.folder(), fmt.Sprint(task, ".task")) }

// keep writes a finished task's results. On a full disk it waits as it would for a lock, since they are nowhere else.
func (j *job) keep(ctx context.Context, task int) error {
	t := &j.plan.tasks[task]
	write := func(w io.Writer) error {
		sum := crc32.NewIEEE()
		encoder := gob.NewEncoder(io.MultiWriter(w, sum))
		for _, result := range append([]any{&t.origin}, t.results...) {
			if err := encoder.Encode(result); err != nil {
				return err
			}
		}
		_, err := w.Write(sum.Sum(nil))
		return err
	}
	try := func() error { return cmp.Or(j.keepSince(), disk.Replace(j.taskFile(task), write)) }
	err := try()
	if disk.Full(err) && j.file.Wait > 0 {
		j.report.Note("The disk of %s is full, and a finished task cannot be kept; free some space. Waiting up to %v (see --wait).", j.file.Path, j.file.Wait)
	}
	for began := time.Now(); disk.Full(err) && time.Since(began) < j.file.Wait && ctx.Err() == nil; {
		time.Sleep(min(j.file.Wait, time.Second))
		err = try()
	}
	if disk.Full(err) || err != nil && j.mustKeep {
		return fmt.Errorf("a finished task cannot be kept; free some space beside the database, or check that you may write there: %w", err)
	} else if err != nil {
		j.report.Note("Warning: a finished task cannot be kept, and an interruption would lose it: %v.", err)
	}
	return nil
}

// restore reads a task's results, and reports whether it could.
func (j *job) restore(task int) bool {
	file, err := os.Open(j.taskFile(task))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	t := &j.plan.tasks[task]
	err = checkSum(file)
	decoder := gob.NewDecoder(bufio.NewReader(file))
	for _, result := range append([]any{&t.origin}, t.results...) {
		if err == nil {
			err = decoder.Decode(result)
		}
	}
	if err != nil {
		j.report.Note("%s is damaged, so its task is done again.", file.Name())
	}
	return err == nil
}

// checkSum holds a file to the CRC at its end.
func checkSum(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	sum, stored := crc32.NewIEEE(), make([]byte, crc32.Size)
	_, errSum := io.Copy(sum, io.NewSectionReader(file, 0, max(0, info.Size()-crc32.Size)))
	if _, err := file.ReadAt(stored, info.Size()-crc32.Size); err != nil || errSum != nil || string(stored) != string(sum.Sum(nil)) {
		return cmp.Or(err, errSum, io.ErrUnexpectedEOF)
	}
	return nil
}

func (j *job) unfinished() (tasks []int) {
	for task := range j.plan.tasks {
		if _, err := os.Stat(j.taskFile(task)); err != nil {
			tasks = append(tasks, task)
		}
	}
	return tasks
}

func (j *job) tellWhatIsKept(err error) error {
	if kept := len(j.plan.tasks) - len(j.unfinished()); kept > 0 {
		j.report.Note("%d of %d tasks are finished and kept in %s. The same command goes on from them.", kept, len(j.plan.tasks), j.folder())
	}
	return err
}

// clearFolder leaves what a repeated command needs in order to find the stored run.
func (j *job) clearFolder() {
	entries, _ := os.ReadDir(j.folder())
	for _, entry := range entries {
		if path := filepath.Join(j.folder(), entry.Name()); path != j.sinceFile() {
			_ = os.Remove(path)
		}
	}
}
