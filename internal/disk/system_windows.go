package disk

import (
	"cmp"
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// ReplacesOpenFiles says whether a file can be removed or replaced while it is open.
const ReplacesOpenFiles = false

// shortages are the errors for a lack of room, the commonest last.
var shortages = []error{windows.ERROR_DISK_QUOTA_EXCEEDED, windows.ERROR_FILE_TOO_LARGE, windows.ERROR_HANDLE_DISK_FULL, windows.ERROR_DISK_FULL}

// FailAtSizeLimit does nothing, since a limit on the size of files is an error here in any case.
func FailAtSizeLimit() {}

// Nameless returns a new file in a folder, which the system removes when it is closed or its process ends.
func Nameless(folder, prefix string) (*os.File, error) {
	path := filepath.Join(cmp.Or(folder, os.TempDir()), prefix+rand.Text())
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}

// onlyItself opens a file or folder in order to change its mode.
const onlyItself = os.O_RDONLY

// accessOf knows nothing, since a file here has no mode, and takes its permissions from its folder.
func accessOf(fs.FileInfo) Access { return Access{} }

// IsPrivate takes any file for private, since it has no mode to go by. Ask it only about files in the user's own folders.
func IsPrivate(fs.FileInfo) bool { return true }
