// Package textfile turns the bytes of users' files into checked UTF-8 text.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding is the character encoding of files without a byte-order mark. The zero value is UTF-8.
type Encoding struct{ fallback encoding.Encoding }

// ParseEncoding takes a name as browsers know it, such as windows-1250 or latin1.
func ParseEncoding(name string) (Encoding, error) {
	found, err := htmlindex.Get(name)
	if err != nil {
		return Encoding{}, fmt.Errorf("%q is not a known encoding; use a name such as utf-8, windows-1252, iso-8859-2 or utf-16le", name)
	}
	if found == unicode.UTF8 {
		return Encoding{}, nil // its decoder would hide bad bytes behind U+FFFD
	}
	return Encoding{found}, nil
}

// IsDefault reports whether no other encoding than UTF-8 was named.
func (e Encoding) IsDefault() bool { return e.fallback == nil }

// Decode returns r as UTF-8 without a byte-order mark. Bytes that were meant as UTF-8 pass unchanged, for Check.
func (e Encoding) Decode(r io.Reader) io.Reader { return transform.NewReader(r, e.decoder()) }

func (e Encoding) decoder() transform.Transformer {
	if e.fallback == nil {
		return unicode.BOMOverride(transform.Nop)
	}
	return unicode.BOMOverride(e.fallback.NewDecoder())
}

// Start returns the first bytes of a file as text, unchecked, since they may end inside a character.
func (e Encoding) Start(raw []byte) string {
	text, _, _ := transform.String(e.decoder(), string(raw))
	return text
}

// ReadAll returns the checked text of r, with every line ending as "\n".
func (e Encoding) ReadAll(r io.Reader, name string) (string, error) {
	var text strings.Builder
	if _, err := io.Copy(&text, e.Decode(r)); err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	lines := strings.ReplaceAll(strings.ReplaceAll(text.String(), "\r\n", "\n"), "\r", "\n")
	return lines, Check(lines, name, 1)
}

// ReadFile is ReadAll on a file.
func (e Encoding) ReadFile(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", Explain(path, err)
	}
	return e.ReadAll(bytes.NewReader(data), path)
}

// Check refuses text that is not UTF-8 or holds a NUL. The text begins at firstLine of the named file.
func Check(text, name string, firstLine int) error {
	at, problem := strings.IndexByte(text, 0), "holds a NUL byte, so it is not plain text; if it is UTF-16, add --encoding utf-16le"
	if at < 0 {
		if utf8.ValidString(text) {
			return nil
		}
		for at = range text {
			if r, size := utf8.DecodeRuneInString(text[at:]); r == utf8.RuneError && size == 1 {
				break
			}
		}
		problem = fmt.Sprintf("byte 0x%02X is not UTF-8; save the file as UTF-8, or name its encoding, as in --encoding windows-1252", text[at])
	}
	return fmt.Errorf("%s, line %d: %s", name, firstLine+strings.Count(text[:at], "\n"), problem)
}

// Explain rewords the failure to open a path.
func Explain(path string, err error) error {
	if os.IsNotExist(err) {
		return fmt.Errorf("%s: no such file or folder; check the path", path)
	}
	return err
}
