package disk

import (
	"cmp"
	"crypto/rand"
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
