package web

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"lexshift/internal/disk"
)

// Right is what a token allows. Each has a token of its own, so that an address which was passed on for reading never comes to write.
type Right string

// The rights, as the names of their tokens' files end.
const (
	ToRead  Right = "read"
	ToWrite Right = "write"
)

// KeptToken returns the token that opens a database's pages. It is the same at every start, so that bookmarks last, and each database
// has its own, so that an address which is passed on opens no other. If it cannot be kept, a new one comes with the error.
func KeptToken(database string, right Right) (string, error) {
	fresh := rand.Text()
	path, err := tokenFile(database, right)
	if err != nil {
		return fresh, err
	}
	if kept, found := readToken(path); found {
		return kept, nil
	}
	if err := writeToken(path, fresh); err != nil {
		return fresh, err
	}
	if kept, found := readToken(path); found { // which is that of another server, if that was quicker
		return kept, nil
	}
	_ = os.Remove(path)
	return rand.Text(), fmt.Errorf("other users could read %s", path)
}

// tokenFile returns where the token of a database is kept. Every path to one database gives the same file.
func tokenFile(database string, right Right) (string, error) {
	settings, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	if database, err = filepath.Abs(database); err != nil {
		return "", err
	}
	if database, err = filepath.EvalSymlinks(database); err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(database))
	return filepath.Join(settings, "lexshift", "tokens", fmt.Sprintf("%s-%x-%s", filepath.Base(database), sum[:12], right)), nil
}

var wholeToken = regexp.MustCompile(`^[A-Z2-7]{26,}$`)

// readToken finds no token in a file that is damaged, or that another user may have read or written.
func readToken(path string) (token string, found bool) {
	info, err := os.Lstat(path)
	if err != nil || !disk.IsPrivate(info) {
		return "", false
	}
	text, err := os.ReadFile(path)
	return string(text), err == nil && wholeToken.Match(text)
}

// writeToken keeps a token, unless the file has a good one by now.
func writeToken(path, token string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "draft") // which only its owner can read
	if err != nil {
		return err
	}
	draft := disk.Draft{Path: path, Scratch: file.Name()}
	defer draft.Discard()
	_, err = io.WriteString(file, token)
	if err := cmp.Or(err, file.Close()); err != nil {
		return err
	}
	if published, err := draft.PublishNew(); published || err != nil {
		return err
	}
	if _, found := readToken(path); found {
		return nil
	}
	return draft.Publish()
}
