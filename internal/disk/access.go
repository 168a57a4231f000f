package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Access says who may read and write a file, so that what is kept beside it can be open to the same people and no others.
// The zero Access leaves that to the system: to the umask, and on Windows to the folder.
type Access struct {
	known        bool
	mode         fs.FileMode
	owner, group int
	list         string // the access list, if there is one
}

// AccessOf returns the Access of a file, which it does not open. That of a file which cannot be examined is the zero Access.
func AccessOf(path string) Access {
	info, err := os.Stat(path)
	if err != nil {
		return Access{}
	}
	access := accessOf(info)
	access.list = accessList(path)
	return access
}

// Restricted reports whether some user of the machine may not read the file.
func (a Access) Restricted() bool { return a.known && (a.mode&0o044 != 0o044 || a.list != "") }

// modeFor returns the mode of a side file. Its owner can always write it, and whoever may read a folder or a program may enter or run it.
func (a Access) modeFor(info fs.FileInfo) fs.FileMode {
	mode := a.mode | 0o600
	if info.IsDir() || info.Mode()&0o100 != 0 {
		mode |= mode & 0o444 >> 2
	}
	return mode
}

// grant gives an open file or folder this Access, as far as the system lets this user. If the file cannot have the same group and list,
// its own group gets no more than everybody does. Some file systems have no modes and refuse every change, so a refusal is no error.
func (a Access) grant(file *os.File) {
	info, err := file.Stat()
	if err != nil || !a.known {
		return
	}
	mode := a.modeFor(info)
	hasGroup := accessOf(info).group == a.group || file.Chown(-1, a.group) == nil
	if !hasGroup || setAccessList(file, a.list, mode&0o100 != 0) != nil {
		mode &^= 0o070 &^ (mode << 3)
	}
	_ = file.Chmod(mode | info.Mode()&fs.ModeSetgid)
	_ = file.Chown(a.owner, -1) // only root can, whose files would otherwise lock the owner out
}

// atBirth returns the mode with which to make a file or folder: until grant, it is for its maker alone.
func (a Access) atBirth(usual fs.FileMode) fs.FileMode {
	if a.known {
		return usual & 0o700
	}
	return usual
}

// create makes a file that does not exist yet, and opens it to write. The usual mode says whether it is a program.
func (a Access) create(path string, usual fs.FileMode) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, a.atBirth(usual))
	if err == nil {
		a.grant(file)
	}
	return file, err
}

// MakeFile makes an empty file, unless the name is taken.
func (a Access) MakeFile(path string) error {
	file, err := a.create(path, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

// MakeFolder makes a folder and those on the way to it. It leaves alone those that exist.
func (a Access) MakeFolder(path string) error {
	err := os.Mkdir(path, a.atBirth(0o777))
	if parent := filepath.Dir(path); errors.Is(err, fs.ErrNotExist) && parent != path {
		if err := a.MakeFolder(parent); err != nil {
			return err
		}
		err = os.Mkdir(path, a.atBirth(0o777))
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err == nil {
		a.Impose(path)
	}
	return err
}

// Replace writes a file whole or not at all, and makes the folders on the way.
func (a Access) Replace(path string, write func(io.Writer) error) error {
	return a.replace(path, 0o666, write)
}

// ReplaceProgram is Replace for a file that is to be run.
func (a Access) ReplaceProgram(path string, write func(io.Writer) error) error {
	return a.replace(path, 0o777, write)
}

func (a Access) replace(path string, usual fs.FileMode, write func(io.Writer) error) error {
	if err := a.MakeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	draft := NewDraft(path)
	defer draft.Discard()
	file, err := a.create(draft.Scratch, usual)
	if err != nil {
		return err
	}
	if err := fill(file, write); err != nil {
		return err
	}
	return draft.Publish()
}

// Impose gives this Access to a file, or to a folder and all in it, unless that file or folder plainly has it already. It follows no link.
// It opens the file, so it would drop this process's lock on a database.
func (a Access) Impose(path string) {
	info, err := os.Lstat(path)
	if err != nil || !a.known {
		return
	}
	own := accessOf(info)
	rightOwner := own.owner == a.owner || os.Geteuid() != 0
	if info.Mode().Perm() == a.modeFor(info) && own.group == a.group && rightOwner && a.list == "" && accessList(path) == "" {
		return
	}
	if file, err := os.OpenFile(path, onlyItself, 0); err == nil {
		a.grant(file)
		_ = file.Close()
	}
	if info.IsDir() {
		a.imposeWithin(path, info)
	}
}

// imposeWithin works through an os.Root, so that a link which someone else puts in a shared folder cannot lead out of it.
func (a Access) imposeWithin(path string, folder fs.FileInfo) {
	root, err := os.OpenRoot(path)
	if err != nil {
		return
	}
	defer func() { _ = root.Close() }()
	if opened, err := root.Stat("."); err != nil || !os.SameFile(folder, opened) {
		return
	}
	_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() && !entry.Type().IsRegular() {
			return nil
		}
		if file, err := root.OpenFile(name, onlyItself, 0); err == nil {
			a.grant(file)
			_ = file.Close()
		}
		return nil
	})
}
