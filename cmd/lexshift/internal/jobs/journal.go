package jobs

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"lexshift/internal/disk"
)

// journalPath returns the file in which a database's jobs are recorded. A job gets a line of JSON when it is taken on, and another when it ends.
func journalPath(database string) string {
	return filepath.Join(disk.FilesFolder(database), "activity.jsonl")
}

// record adds a job's present state to the journal. The line break comes first, so that a line which a crash cut short spoils no other.
func record(database string, job Job) error {
	line, err := json.Marshal(job)
	if err != nil {
		return err
	}
	file, err := openBeside(database, journalPath(database))
	if err != nil {
		return err
	}
	_, err = file.Write(append([]byte("\n"), line...))
	return errors.Join(err, file.Close())
}

// openBeside opens a file to add to. If need be it makes that and its folder, for those who may read the database.
func openBeside(database, path string) (*os.File, error) {
	access := disk.AccessOf(database)
	if err := access.MakeFolder(filepath.Dir(path)); err != nil {
		return nil, err
	}
	if err := access.MakeFile(path); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_RDWR|os.O_APPEND, 0)
}

// recorded returns the jobs of a journal, the oldest first. One that never ended was interrupted.
func recorded(database string) ([]*Job, error) {
	text, err := os.ReadFile(journalPath(database))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var all []*Job
	byID := map[string]*Job{}
	for line := range bytes.Lines(text) {
		var job Job
		if json.Unmarshal(line, &job) != nil {
			continue
		}
		if job.IsActive() {
			job.State = Interrupted
		}
		if earlier := byID[job.ID]; earlier != nil {
			*earlier = job
			continue
		}
		byID[job.ID] = &job
		all = append(all, &job)
	}
	return all, nil
}
