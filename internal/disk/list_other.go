//go:build !linux

package disk

import "os"

// Only Linux has access lists that change what a file's mode means.

func accessList(string) string { return "" }

func setAccessList(*os.File, string, bool) error { return nil }
