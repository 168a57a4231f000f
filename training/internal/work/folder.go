package work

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
	"strconv"
	"time"

	"lexshift/internal/disk"
	"lexshift/internal/progress"
)

// Folder holds the finished tasks of one run, each in a file named by its place among them.
type Folder struct {
	Path string
	// Access is the database's, since what is kept here gives away its texts.
	Access disk.Access
	// Since is the position of the database's newest run when the command was first given. It is kept with the tasks,
	// so that a repeated command can tell the run that it stored itself from an older one with the same settings.
	Since        int
	Wait         time.Duration // for space on a full disk
	Report, Warn progress.Reporter
}

const sinceFile = "since"

// KeptSince returns the Since that an earlier command left in the folder, if one did.
func (f Folder) KeptSince() (since int, found bool) {
	text, errRead := os.ReadFile(filepath.Join(f.Path, sinceFile))
	since, err := strconv.Atoi(string(text))
	return since, errRead == nil && err == nil
}

func (f Folder) taskFile(place int) string { return filepath.Join(f.Path, fmt.Sprint(place, ".task")) }

// stored points to all that a task's file holds.
func (t *Task) stored() []any { return append([]any{&t.Origin}, t.Results...) }

// keep writes a finished task's results. On a full disk it waits as it would for a lock, since they are nowhere else.
func (f Folder) keep(ctx context.Context, place int, task *Task, must bool) error {
	err := f.write(place, task)
	if disk.Full(err) && f.Wait > 0 {
		f.Report.Note("The disk of %s is full, and a finished task cannot be kept; free some space. Waiting up to %v (see --wait).", f.Path, f.Wait)
	}
	for began := time.Now(); disk.Full(err) && time.Since(began) < f.Wait && ctx.Err() == nil; {
		time.Sleep(min(f.Wait, time.Second))
		err = f.write(place, task)
	}
	if disk.Full(err) || err != nil && must {
		return fmt.Errorf("a finished task cannot be kept; free some space beside the database, or check that you may write there: %w", err)
	} else if err != nil {
		f.Report.Note("Warning: a finished task cannot be kept, and an interruption would lose it: %v.", err)
	}
	return nil
}

// write stores Since, and then the task's results.
func (f Folder) write(place int, task *Task) error {
	if err := f.Access.Replace(filepath.Join(f.Path, sinceFile), func(w io.Writer) error {
		_, err := fmt.Fprint(w, f.Since)
		return err
	}); err != nil {
		return err
	}
	return f.writeSummed(f.taskFile(place), func(w io.Writer) error {
		encoder := gob.NewEncoder(w)
		for _, result := range task.stored() {
			if err := encoder.Encode(result); err != nil {
				return err
			}
		}
		return nil
	})
}

// writeSummed writes a file whole, and ends it with the CRC of all that goes before.
func (f Folder) writeSummed(path string, write func(io.Writer) error) error {
	return f.Access.Replace(path, func(w io.Writer) error {
		sum := crc32.NewIEEE()
		if err := write(io.MultiWriter(w, sum)); err != nil {
			return err
		}
		_, err := w.Write(sum.Sum(nil))
		return err
	})
}

// restore reads a task's results, and reports whether it could.
func (f Folder) restore(place int, task *Task) bool {
	file, err := os.Open(f.taskFile(place))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	err = checkSum(file)
	decoder := gob.NewDecoder(bufio.NewReader(file))
	for _, result := range task.stored() {
		if err == nil {
			err = decoder.Decode(result)
		}
	}
	if err != nil {
		f.Report.Note("%s is damaged, so its task is done again.", file.Name())
	}
	return err == nil
}

// checkSum returns an error unless the file ends in the CRC of all that goes before.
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

// Unfinished returns the places, among so many tasks, of those that have no file in the folder.
func (f Folder) Unfinished(tasks int) (places []int) {
	for place := range tasks {
		if _, err := os.Stat(f.taskFile(place)); err != nil {
			places = append(places, place)
		}
	}
	return places
}

// Clear removes the tasks and the text, and leaves what a repeated command needs in order to find the stored run.
func (f Folder) Clear() {
	entries, _ := os.ReadDir(f.Path)
	for _, entry := range entries {
		if entry.Name() != sinceFile {
			_ = os.Remove(filepath.Join(f.Path, entry.Name()))
		}
	}
}

// Remove deletes the folder, and the one around it if that is then empty.
func (f Folder) Remove() { _, _ = os.RemoveAll(f.Path), os.Remove(filepath.Dir(f.Path)) }
