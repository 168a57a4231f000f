// Package disk writes files so that a crash leaves the old one or the new one, and never a part.
package disk

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Replace writes a file under another name, and gives it its own once it is on the disk. It makes the folders on the way.
func Replace(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path+"."+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	buffered := bufio.NewWriter(file)
	if err := cmp.Or(write(buffered), buffered.Flush(), file.Sync(), file.Close()); err != nil {
		return err
	}
	return Rename(file.Name(), path)
}

// Rename is os.Rename, and then asks for the new name to reach the disk. Not every file system can.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(to)); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
	return nil
}

// Full reports whether an error is for lack of space or quota. It goes by the words, since DuckDB gives no more.
func Full(err error) bool {
	return err != nil && slices.ContainsFunc([]error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}, func(cause error) bool {
		return errors.Is(err, cause) || strings.Contains(strings.ToLower(err.Error()), cause.Error())
	})
}

// Target follows a symbolic link, also to a file that does not exist yet. Any other path stays as it is.
func Target(path string) string {
	for range 40 {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.EvalSymlinks(filepath.Dir(path)); !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		path = target
	}
	return path
}
