package corpus

import (
	"bufio"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/articles"
	"lexshift/internal/input/unpack"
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
	{plainText, "txt plain", ".txt .text", false, longLines(readText)},
	{"gutenberg", "", "", false, longLines(readGutenberg)},
	{"html", "htm xhtml", ".html .htm .xhtml", false, readHTML},
	{"docx", "word", ".docx .docm", false, readWord},
	{"epub", "", ".epub", false, readEPUB},
	{"pdf", "", ".pdf", false, readPDF},
	{"tei", "xml", ".tei", false, readTEI},
	{"alto", "", ".alto", false, readPages},
	{"page", "pagexml", "", false, readPages},
	{"conllu", "conll conll-u", ".conllu .conll .conllup", false, lines(readCoNLLU)},
	{"vrt", "vertical vert cwb", ".vrt .vert", false, lines(readVertical)},
	{"coha", "coca wlp", ".wlp", false, lines(readCOHA)},
	{"lines", "parlamint leipzig", "", false, lines(readIDLines)},
	{manyTexts, "nexis lexisnexis", ".ris .nbib .ciw .enw .mbox", false, longLines(readArticles)},
	{"csv", "tsv", ".csv .tsv .tab", true, readDelimited},
	{"jsonl", "ndjson json", ".jsonl .ndjson", true, lines(readJSONLines)},
	{"parquet", "", ".parquet .pq", true, readParquet},
	{"xlsx", "excel", ".xlsx .xlsm", true, readWorkbook},
	{name: semEval},
	{name: dwug},
}

const plainText Format = "text"

// The layouts of benchmarks' folders.
const (
	semEval Format = "semeval"
	dwug    Format = "dwug"
)

// unreadable are files that people bring and that hold no plain text.
const unreadable = ".doc .odt .rtf .xls .ods .numbers .7z .rar .duckdb"

// typeset are the formats whose files can be read as no other.
const typeset = "docx epub pdf"

// Formats lists the values of --input-format.
func Formats() string {
	var names []string
	for _, f := range formats {
		names = append(names, string(f.name))
	}
	return strings.Replace(strings.Join(names, ", "), "csv", "csv, tsv", 1)
}

func (f *Format) String() string { return string(*f) }

// IsTable reports whether the format has a document in each row or record.
func (f Format) IsTable() bool { return named(f).table }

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

func named(name Format) format { return findFormat(func(f format) bool { return f.name == name }) }

// readAs reads the file in a format.
func (s *source) readAs(name Format) error {
	s.format = name
	return named(name).read(s)
}

// sideFile matches the names of what archives hold beside their texts, where the content would pass for prose.
var sideFile = regexp.MustCompile(`(?i)^(?:(?:read_?me|licen[cs]e|copying|copyright|changelog|citation)(?:[-_.]\pL{2,5})?` +
	`|mimetype|bagit|bag-info|(?:tag)?manifest-\w+|(?:md5|sha\d+)sums?)$`)

// read reads the file in the format that its role, the flag, its extension or else its content calls for.
func (s *source) read() error {
	if isTable(s.root) {
		s.format = "table"
		return readDatabaseTable(s)
	}
	if s.Listing.roles != nil {
		if read := s.Listing.roles[s.file.Path]; read != nil {
			return read(s)
		}
		return notText{reason: "not among the benchmark's texts and labels"}
	}
	_, extension, _ := unpack.SplitName(s.file.Path)
	if s.Listing.books[s.file.Path] != nil {
		extension = ".epub"
		if s.Format != "" && s.Format != "epub" {
			return notText{"an unpacked EPUB", "leave out --input-format, or give its folder of chapters"}
		}
	}
	own := findFormat(func(f format) bool { return listed(f.extensions, extension) })
	asked, isPath := named(s.Format), s.file.Path == s.root
	switch {
	case s.Format == dwug: // a file of uses by itself
		return lines(readUses)(s)
	case !isPath && own.name == "csv" && metaSuffix.MatchString(s.stem):
		return readMetaTable(s)
	case asked.read != nil && !isPath && asked.name != own.name && listed(typeset, string(own.name)):
		return notText{"not of the format that --input-format names", "leave that out"}
	case !isPath && listed(typeset, string(own.name)) && (s.Rules.Token.Lemmas() || s.Rules.Tokenized):
		return notText{reason: "prose, where tokens or lemmas are asked for"}
	case asked.read != nil && (isPath || !listed(unreadable, extension) && (asked.table || !own.table)):
		return s.readAs(asked.name)
	case extension == ".doc":
		return oldWordFile
	case listed(unreadable, extension):
		return notText{"a kind of file that cannot be read", "save it as plain text, .csv, .xlsx or .zip"}
	case asked.read != nil:
		return notText{reason: "a table"}
	case !isPath && !own.table && sideFile.MatchString(s.stem):
		return notText{reason: "a note beside the texts (give it as a PATH to read it)"}
	case own.read != nil && own.name != plainText:
		return s.readAs(own.name)
	case extension == ".json" && isPath:
		return s.readAs("jsonl")
	case extension == ".json":
		return s.readJSONInFolder()
	case own.name == plainText || extension == ".xml" || extension == "" || isPath:
		return s.readByContent(extension == ".xml")
	}
	return s.readUnknown()
}

// readJSONInFolder reads a JSON file if it begins as one of texts does. Many in a folder hold settings or metadata, in any shape.
func (s *source) readJSONInFolder() error {
	return s.open(func(content *bufio.Reader) error {
		raw, err := content.Peek(unpack.BufferSize)
		if start := newSample(s.Encoding, raw, err != nil); !s.hasJSONTexts(start.text) {
			return notText{reason: "JSON without a key for texts near its start (see --text-column)"}
		}
		return s.readAs("jsonl")
	})
}

// readByContent reads the file as what its start looks like.
func (s *source) readByContent(isXML bool) error {
	return s.open(func(content *bufio.Reader) error {
		raw, err := content.Peek(unpack.BufferSize) // the reader meets any error again
		start := newSample(s.Encoding, raw, err != nil)
		if isXML && (start.markupFormat() != "" || !articles.IsKeyed(start.text)) {
			return s.readAs(cmp.Or(start.markupFormat(), "tei"))
		}
		name, err := s.judge(start)
		if err != nil {
			return err
		}
		return s.readAs(name)
	})
}
