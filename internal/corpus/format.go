package corpus

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/unpack"
)

// Format names a kind of file. It is a pflag.Value.
type Format string

type format struct {
	name       Format
	aliases    string
	extensions string
	table      bool // whether it may as well be a table about the texts
	read       func(*source) error
}

var formats = []format{
	{"text", "txt plain", ".txt .text", false, readText},
	{"tei", "xml", ".tei", false, readTEI},
	{"conllu", "conll conll-u", ".conllu .conll .conllup", false, lines(readCoNLLU)},
	{"vrt", "vertical vert cwb", ".vrt .vert", false, lines(readVertical)},
	{"csv", "tsv", ".csv .tsv .tab", true, readDelimited},
	{"jsonl", "ndjson json", ".jsonl .ndjson", true, lines(readJSONLines)},
	{"parquet", "", ".parquet .pq", true, readParquet},
	{"xlsx", "excel", ".xlsx .xlsm", true, readWorkbook},
	{name: semEval},
	{name: dwug},
}

// The layouts of benchmarks' folders.
const (
	semEval Format = "semeval"
	dwug    Format = "dwug"
)

// unreadable are files that people bring and that hold no plain text.
const unreadable = ".pdf .doc .docx .odt .rtf .epub .xls .ods .numbers .7z .rar .duckdb"

// Formats lists the values of --input-format.
func Formats() string {
	var names []string
	for _, f := range formats {
		names = append(names, string(f.name))
	}
	return strings.Replace(strings.Join(names, ", "), "csv", "csv, tsv", 1)
}

func (f *Format) String() string { return string(*f) }

// Type names the value in help.
func (f *Format) Type() string { return "FORMAT" }

// Set takes a format's name, or another usual name for it.
func (f *Format) Set(text string) error {
	text = strings.ToLower(text)
	found := findFormat(func(f format) bool { return string(f.name) == text || listed(f.aliases, text) })
	if *f = found.name; *f == "" {
		return fmt.Errorf("choose from %s", Formats())
	}
	return nil
}

func findFormat(matches func(format) bool) format {
	if at := slices.IndexFunc(formats, matches); at >= 0 {
		return formats[at]
	}
	return format{}
}

func listed(list, word string) bool { return slices.Contains(strings.Fields(list), word) }

// choose returns the reader for the file.
func (s *source) choose() (func(*source) error, error) {
	if isTable(s.root) {
		return readDatabaseTable, nil
	}
	if s.Listing.roles != nil {
		if read := s.Listing.roles[s.file.Path]; read != nil {
			return read, nil
		}
		return nil, notText{reason: "not among the benchmark's texts and labels"}
	}
	_, extension, _ := unpack.SplitName(s.file.Path)
	own := findFormat(func(f format) bool { return listed(f.extensions, extension) })
	asked, isPath := findFormat(func(f format) bool { return f.name == s.Format }), s.file.Path == s.root
	switch {
	case s.Format == dwug: // a file of uses by itself
		return lines(readUses), nil
	case asked.read != nil && (isPath || !listed(unreadable, extension) && (asked.table || !own.table)):
		return asked.read, nil
	case listed(unreadable, extension):
		return nil, notText{"a kind of file that cannot be read", "save it as plain text, .csv, .xlsx or .zip"}
	case asked.read != nil:
		return nil, notText{reason: "a table"}
	case own.read != nil:
		return own.read, nil
	case extension == ".xml":
		return readXML, nil
	case extension == ".json" && isPath: // in folders these are mostly metadata, or copies of the texts
		return lines(readJSONLines), nil
	case extension == "" || isPath:
		return readText, nil
	}
	return nil, notText{reason: "of no known format (see --input-format)"}
}

var (
	teiRoot   = regexp.MustCompile(`<(?:\w+:)?(?:TEI|teiCorpus)\b`)
	tokenLine = regexp.MustCompile(`(?m)^[^<>\s]+\t[^<>\s]`)
)

// readXML tells TEI from the vertical files that are often named .xml too.
func readXML(s *source) error {
	return s.file.Read(func(content *bufio.Reader) error {
		raw, _ := content.Peek(unpack.BufferSize) // the reader meets any error again
		start, _ := io.ReadAll(s.Encoding.Decode(bytes.NewReader(raw)))
		if !teiRoot.Match(start) && tokenLine.Match(start) {
			return s.readLines(content, readVertical)
		}
		return parseTEI(s, content)
	})
}
