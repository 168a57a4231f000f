package main

import (
	"github.com/spf13/pflag"

	"lexshift/internal/input/textfile"
	"lexshift/internal/input/wordlist"
)

// encodingFlag is --encoding, which covers every text file that a command reads.
type encodingFlag struct {
	textfile.Encoding
	name string
}

func (e *encodingFlag) define(flags *pflag.FlagSet) {
	e.name = "utf-8"
	flags.Var(e, "encoding", "encoding of text files without a byte-order mark, such as windows-1250")
}

func (e *encodingFlag) String() string { return e.name }
func (e *encodingFlag) Type() string   { return "NAME" }

func (e *encodingFlag) Set(name string) (err error) {
	e.name = name
	e.Encoding, err = textfile.ParseEncoding(name)
	return err
}

// readWords reads the file of a flag such as --words, if the flag was given.
func (e *encodingFlag) readWords(cl *call, path string) ([]string, error) {
	if path == "" {
		return nil, nil
	}
	return wordlist.Read(path, e.Encoding, cl.report)
}
