package hub

import (
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Check examines a folder that the user brought by hand. It returns a *MissingFileError if a file that is not optional is absent,
// and a *HashError if a file does not have its pinned hash. It writes nothing in the folder.
func Check(folder string, files []File) error {
	if err := validateFiles(files); err != nil {
		return err
	}
	for _, file := range files {
		err := checkFile(filepath.Join(folder, file.Name), file.Name, file.SHA256)
		if errors.Is(err, fs.ErrNotExist) {
			if !file.Optional {
				return &MissingFileError{Repository: folder, Name: file.Name}
			}
		} else if err != nil {
			return err
		}
	}
	return nil
}

// checkFile returns nil if a file exists and has the wanted hash, which may be "" for any.
// Reading a model takes too long for every start, so a file that has passed is not read again until its size or time changes.
func checkFile(path, name, want string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file", path)
	}
	if want == "" || hasPassed(path, info, want) {
		return nil
	}
	if err := compareHash(path, name, want); err != nil {
		return err
	}
	notePassed(path, info, want)
	return nil
}

// compareHash reads a file, and returns a *HashError unless it has the wanted hash. A hash of 64 digits is the SHA-256 of the content.
// One of 40 is git's name for it: the SHA-1 of a short header and the content.
func compareHash(path, name, want string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if sha1Shape.MatchString(want) {
		info, err := file.Stat()
		if err != nil {
			return err
		}
		hash = sha1.New()
		_, _ = fmt.Fprintf(hash, "blob %d\x00", info.Size())
	}
	if _, err := io.Copy(hash, file); err != nil {
		return err
	}
	if got := hex.EncodeToString(hash.Sum(nil)); got != want {
		return &HashError{Name: name, Got: got, Want: want}
	}
	return nil
}

// recordPaths returns the places for the record that a file has passed. The first is where huggingface_hub lets other programs
// keep their files. The second, among the user's own caches, serves when the first is read-only.
func recordPaths(path string) []string {
	name := filepath.Join("lexshift", "hashes", "checked", hashOfText(realPath(path)))
	var paths []string
	assets := cmp.Or(expand(os.Getenv("HF_ASSETS_CACHE")), filepath.Join(homeFolder(), "assets"))
	if !startsAtHome(assets) {
		paths = append(paths, filepath.Join(assets, name))
	}
	if caches, err := os.UserCacheDir(); err == nil {
		paths = append(paths, filepath.Join(caches, name))
	}
	return paths
}

func record(info fs.FileInfo, hash string) string {
	return fmt.Sprintf("%s %d %d\n", hash, info.Size(), info.ModTime().UnixNano())
}

func hasPassed(path string, info fs.FileInfo, hash string) bool {
	for _, recordPath := range recordPaths(path) {
		content, _ := os.ReadFile(recordPath)
		if string(content) == record(info, hash) {
			return true
		}
	}
	return false
}

// notePassed records that a file has a hash, if there is a place that can be written.
func notePassed(path string, info fs.FileInfo, hash string) {
	for _, recordPath := range recordPaths(path) {
		if writeText(recordPath, record(info, hash)) == nil {
			return
		}
	}
}

func hashOfText(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
