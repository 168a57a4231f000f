package invocation

import (
	"regexp"
	"strings"
)

// WorkingFolder stands for the folder in which a command is run, until ShellWords writes it. Unicode leaves this code point to programs.
const WorkingFolder = "\ufdd1"

var plainInShell = regexp.MustCompile(`^[\pL\pM\pN_./:,=+@%-]+$`)

// ShellWords joins words so that a POSIX shell reads each as it is.
func ShellWords(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if !plainInShell.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
			word = strings.ReplaceAll(word, WorkingFolder, `'"$PWD"'`)
		}
		quoted[i] = word
	}
	return strings.Join(quoted, " ")
}
