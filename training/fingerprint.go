package training

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"lexshift/internal/disk"
	"lexshift/internal/version"
	"lexshift/store"
)

// takeFingerprint names the run after all that decides its result, but for the processor.
func (j *job) takeFingerprint() error {
	s := j.Settings
	s.Threads, s.Memory, s.Paths = 0, 0, nil
	hash := sha256.New()
	encoder := json.NewEncoder(hash)
	err := encoder.Encode([]any{version.String(), s, s.Corpus, s.Words, s.Phrases, j.targetsGiven, j.rules, j.models, store.Hash(j.documents), j.periods})
	for _, d := range j.documents {
		err = cmp.Or(err, encoder.Encode([]any{d.ID, d.Tokens, d.Unit}))
	}
	files, _ := os.ReadDir(j.Model) // of an encoder, unless it comes from the Hub
	for _, file := range files {
		if info, absent := os.Stat(filepath.Join(j.Model, file.Name())); absent == nil && j.models == nil {
			err = cmp.Or(err, encoder.Encode([]any{info.Name(), info.Size(), info.ModTime().Unix()}))
		}
	}
	j.fingerprint = fmt.Sprintf("%x", hash.Sum(nil)[:10])
	return err
}

// sinceFile holds the position of the newest run when the command was first given.
func (j *job) sinceFile() string { return filepath.Join(j.folder(), "since") }

func (j *job) recallSince(ctx context.Context, db *store.DB) error {
	if j.since != "" {
		return nil
	}
	if text, err := os.ReadFile(j.sinceFile()); err == nil {
		j.since = string(text)
		return nil
	}
	newest, err := db.Strings(ctx, "SELECT coalesce(max(position), 0) FROM runs")
	j.since = append(newest, "")[0]
	return err
}

func (j *job) keepSince() error {
	return disk.Replace(j.sinceFile(), func(w io.Writer) error {
		_, err := io.WriteString(w, j.since)
		return err
	})
}

// findStored returns the run that this job would repeat: the one of its name, or without one, any since the command was first given.
func (j *job) findStored(ctx context.Context, db *store.DB) (string, error) {
	runs, err := db.Strings(ctx, `SELECT run FROM runs WHERE (params->>'fingerprint') = $1
		AND if($2 = '', position > try_cast($3::VARCHAR AS INTEGER), run = $2) ORDER BY position DESC`, j.fingerprint, j.Name, j.since)
	return append(runs, "")[0], err
}
