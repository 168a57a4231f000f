package disk

import (
	"os"

	"golang.org/x/sys/unix"
)

// A file that setfacl has opened to single users has an access list. The group's bits of its mode are then only a limit
// on that list, and would open a file without the list to the whole group.

const listAttribute = "system.posix_acl_access"

// accessList returns the list of a file as the system stores it, or "" if it has none.
func accessList(path string) string {
	size, err := unix.Getxattr(path, listAttribute, nil)
	if err != nil {
		return ""
	}
	list := make([]byte, size)
	if size, err = unix.Getxattr(path, listAttribute, list); err != nil {
		return ""
	}
	return string(list[:size])
}

// setAccessList gives a file a list, or for "" takes away the one that it has from its folder. If runs is true, whoever may read may also run or enter.
func setAccessList(file *os.File, list string, runs bool) error {
	if list == "" {
		_ = unix.Fremovexattr(int(file.Fd()), listAttribute) // it seldom has one
		return nil
	}
	const firstRights, entrySize = 6, 8 // after a version of four bytes, each entry has two for its kind, two for its rights and four for an id
	entries := []byte(list)
	for at := firstRights; runs && at < len(entries); at += entrySize {
		entries[at] |= entries[at] & 0o4 >> 2
	}
	return unix.Fsetxattr(int(file.Fd()), listAttribute, entries, 0)
}
