package slurm

import "strings"

// Quote returns the word that a POSIX shell reads as exactly this text.
func Quote(text string) string {
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// Script returns a shell script that runs one command in a folder. The shell reads the command's words, so Quote them.
func Script(folder string, words ...string) string {
	return "#!/bin/sh\n" +
		"cd " + Quote(folder) + "\n" +
		"exec " + strings.Join(words, " ") + "\n"
}
