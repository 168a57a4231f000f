package corpus

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/sheet"
	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/input/unpack"
)

// pieceBytes is about how much text a piece holds.
const pieceBytes = 1 << 18

// source is one file being read. A format's reader calls begin for each document and add for its text.
type source struct {
	*Reader
	file       unpack.File
	root, stem string
	format     Format        // as which it is read
	content    *bufio.Reader // once it has been opened

	piece Piece // of the open document, if there is one
	hash  hash.Hash

	passagesWithWords int // so far, by which a reader can tell whether a part of the file gave any

	documents   int
	size        int // of its text so far, in bytes
	texts       textValues
	marks       map[string]int
	roles       map[[2]string]role // of the members of JSON records, by their parent and key
	textsBeside []string           // of the lists beside the last list of JSON records, such as the posts that these refer to

	hasText, hasLemmas, hasTags bool
	hasMojibake                 bool
	beside                      bool // whether it holds a benchmark's targets or labels, and so no document

	columns map[string]*metadata.Columns // by the names of their fields
	first   *metadata.Columns
	pending metadata.Pending
}

func newSource(r *Reader, file unpack.File, root string) *source {
	stem, _, _ := unpack.SplitName(file.Path)
	if isTable(root) {
		stem = strings.TrimPrefix(root, tablePrefix)
	}
	return &source{Reader: r, file: file, root: root, stem: stem, hash: sha256.New(), marks: map[string]int{}, columns: map[string]*metadata.Columns{}}
}

// open gives use the file's content. A reader may call it again after another has only peeked.
func (s *source) open(use func(*bufio.Reader) error) error {
	if s.content != nil {
		return use(s.content)
	}
	return s.file.Read(func(content *bufio.Reader) error {
		s.content = content
		return use(content)
	})
}

// lines adapts a reader of lines to the table of formats.
func lines(read func(*source, *textfile.Lines) error) func(*source) error {
	return func(s *source) error {
		return s.open(func(content *bufio.Reader) error { return s.readLines(content, read) })
	}
}

func (s *source) readLines(content io.Reader, read func(*source, *textfile.Lines) error) error {
	lines := s.Encoding.Lines(content, s.file.Name)
	err := read(s, lines)
	return cmp.Or(lines.Err(), err)
}

func (s *source) errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s: %w", sheet.Row{Line: line}.Place(s.file.Name), fmt.Errorf(format, args...))
}

// begin ends the open document and opens another. The label tells it from others in its file, and is "" for a file's only one.
func (s *source) begin(id, label string) (*Document, error) {
	if err := s.end(); err != nil {
		return nil, err
	}
	if s.Preview && s.documents >= PreviewRows {
		return nil, errEnough
	}
	d := &Document{Root: s.root, Format: s.format}
	d.ID, d.Strip, d.Record.Name = id, s.Rules.Strip, metadata.Facts{Title: s.stem}
	var ambiguous bool
	if d.Record.Name.Date, ambiguous = date.FromName(s.stem); ambiguous {
		d.Record.Name.Doubt = metadata.SeveralYears
	}
	if label != "" {
		d.Mark = "#" + label
		for base := d.Mark; s.marks[d.Mark] > 0; d.Mark = fmt.Sprint(base, "~", s.marks[base]) {
			s.marks[base]++
		}
		s.marks[d.Mark]++
		d.Record.Name.Title = cmp.Or(id, s.stem+" "+label)
	}
	d.Source, d.Name = s.file.Path+d.Mark, s.file.Name+d.Mark
	s.piece, s.documents = Piece{Document: d, First: true}, s.documents+1
	return d, nil
}

// beginPart is begin for formats whose files hold one document or several, and do not say which in advance.
func (s *source) beginPart(id string) (*Document, error) {
	if s.documents == 0 && (id == "" || id == s.stem) {
		return s.begin(id, "")
	}
	return s.begin(id, cmp.Or(id, fmt.Sprint(s.documents+1)))
}

func (s *source) add(p tokenise.Passage) error {
	if s.Preview && s.size >= previewBytes && len(s.piece.Passages) > 0 {
		return errEnough
	}
	s.size += len(p.Text)
	if s.piece.Size >= pieceBytes {
		if err := s.emit(s.piece); err != nil {
			return err
		}
		s.piece = Piece{Document: s.piece.Document}
	}
	_, _ = io.WriteString(s.hash, p.Text)
	if p.Single || p.Tokens != nil {
		_, _ = io.WriteString(s.hash, "\x00"+strings.Join(p.Tokens, " ")+"\x00")
	}
	if p.Foreign != nil { // the marks are stored with the text, so a change in them is an edit
		_, _ = fmt.Fprint(s.hash, p.Foreign)
	}
	if !s.hasMojibake && textfile.HasMojibake(p.Text) {
		s.hasMojibake, s.Mojibake = true, append(s.Mojibake, s.file.Name)
	}
	s.hasText = s.hasText || strings.TrimSpace(p.Text) != ""
	if hasLetter(p.Text) {
		s.passagesWithWords++
	}
	s.piece.Passages, s.piece.Size = append(s.piece.Passages, p), s.piece.Size+len(p.Text)
	return nil
}

func (s *source) end() error {
	piece := s.piece
	if s.piece = (Piece{}); piece.Document == nil {
		return nil
	}
	piece.Last, piece.Document.Hash = true, hex.EncodeToString(s.hash.Sum(nil))
	piece.Settled = piece.Document.Mark != "" && !piece.Document.Content.MayChange()
	s.hash.Reset()
	return s.emit(piece)
}

func (s *source) close() error {
	s.pending.Settle()
	switch {
	case s.texts.areLabels() && s.TextColumn == "":
		return s.texts.refusal()
	case s.hasText && s.Rules.Token.Lemmas() && !s.hasLemmas:
		return fmt.Errorf("%s has no lemmas for --token %s; use annotated files (CoNLL-U, vertical, TEI with <w lemma>), or a corpus without --token", s.file.Name, s.Rules.Token)
	case s.hasText && s.Rules.Token == tokenise.LemmaPOS && !s.hasTags:
		return fmt.Errorf("%s has no parts of speech for --token lemma_pos; use --token lemma", s.file.Name)
	case s.documents == 0 && !s.beside:
		if _, err := s.begin("", ""); err != nil { // to be counted as one without words
			return err
		}
	}
	return s.end()
}

// describe gives a document the date and the fields of a row, less the columns in taken.
func (s *source) describe(d *Document, place string, header sheet.Header, row sheet.Row, taken ...int) error {
	key := place + "\x00" + strings.Join(header, "\x00")
	columns := s.columns[key]
	if columns == nil {
		columns = metadata.NewColumns(place, header, s.Dates, taken...)
		s.first = cmp.Or(s.first, columns)
		columns.Follow(s.first)
		s.columns[key] = columns
	}
	if columns.Dated() && d.Mark != "" { // the year in the name of a file of many dates is that of none of them
		d.Record.Name.Date, d.Record.Name.Doubt = date.Date{}, ""
	}
	return s.pending.Read(columns, row, &d.Content)
}

// fields are named values, in the order in which they were first set.
type fields struct{ names, values []string }

func (f *fields) set(name, value string) {
	name = sheet.NewHeader([]string{name})[0]
	for i := range f.names {
		if f.names[i] == name {
			f.values[i] = value
			return
		}
	}
	f.names, f.values = append(f.names, name), append(f.values, value)
}

func (f fields) get(names ...string) string {
	return sheet.Row{Cells: f.values}.Cell(sheet.Header(f.names).Find(names...))
}

func (s *source) describeFields(d *Document, f fields, line int) error {
	return s.describe(d, s.file.Name, f.names, sheet.Row{Line: line, Cells: f.values})
}
