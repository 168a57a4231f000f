//go:build !unix

package bert

// release does nothing on Windows, which takes back the pages of a mapped file by itself.
func release([]byte) {}
