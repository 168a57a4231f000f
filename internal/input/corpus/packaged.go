package corpus

import (
	"archive/zip"
	"bufio"
	"encoding/xml"
	"errors"
	"io"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"lexshift/internal/input/unpack"
)

const notesLeftOut = "Left out the footnotes and endnotes of Word and EPUB files, which are no running text."

var onlyPictures = notText{"a scan without text", "an OCR program can make text of its pictures"}

// parts are the files inside a Word file or an EPUB, by their paths in lower case.
type parts map[string]unpack.File

// readParts gives use the parts of the file. One that is no whole zip file is refused for the given reason.
func (s *source) readParts(broken notText, use func(parts) error) error {
	if unpacked := s.Listing.books[s.file.Path]; unpacked != nil {
		all := parts{}
		for _, name := range unpacked {
			all[strings.ToLower(name)] = unpack.OnDisk(filepath.Join(s.file.Path, name), filepath.Join(s.file.Name, name), &s.meter)
		}
		return use(all)
	}
	opened := false
	err := s.file.Parts(func(files map[string]unpack.File) error {
		opened = true
		all := parts{}
		for name, file := range files {
			all[strings.ToLower(name)] = file
		}
		return use(all)
	})
	if !opened && (errors.Is(err, zip.ErrFormat) || errors.Is(err, io.EOF)) {
		return broken
	}
	return err
}

// partPath returns the path of the part that another one refers to.
func partPath(from, reference string) string {
	reference, _, _ = strings.Cut(reference, "#")
	if unescaped, err := url.PathUnescape(reference); err == nil {
		reference = unescaped
	}
	if !strings.HasPrefix(reference, "/") {
		reference = path.Join(path.Dir(from), reference)
	}
	return strings.ToLower(strings.TrimPrefix(reference, "/"))
}

// readXML calls use when the root element of a part has opened. A part says its own encoding, whatever --encoding says.
func readXML(part unpack.File, use func(x *xmlReader, root xml.StartElement) error) error {
	return part.Read(func(content *bufio.Reader) error {
		x := newXMLReader(&source{Reader: &Reader{}, file: part}, content)
		return x.children(func(token xml.Token) error {
			if root, opens := token.(xml.StartElement); opens {
				return use(x, root)
			}
			return nil
		})
	})
}

// tree returns a small part whole, or nil if there is none of that path.
func (p parts) tree(path string) (root *node, err error) {
	if part, found := p[path]; found {
		err = readXML(part, func(x *xmlReader, start xml.StartElement) error {
			root, err = x.node(start)
			return err
		})
	}
	return root, err
}
