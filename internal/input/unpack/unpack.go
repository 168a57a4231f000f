// Package unpack streams the files inside archives and compressed files, within limits.
package unpack

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"golang.org/x/text/encoding/charmap"
)

var decompressors = map[string]func(io.Reader) (io.ReadCloser, error){
	".gz":  func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) },
	".bz2": func(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(bzip2.NewReader(r)), nil },
	".xz": func(r io.Reader) (io.ReadCloser, error) {
		decoder, err := xz.NewReader(&xzSource{Reader: r})
		return io.NopCloser(decoder), err
	},
	".zst": func(r io.Reader) (io.ReadCloser, error) {
		decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(1<<31))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	},
}

var tarballs = map[string]string{".tgz": ".gz", ".tbz2": ".bz2", ".tbz": ".bz2", ".txz": ".xz", ".tzst": ".zst"}

// SplitName returns a file's name without folder and extensions, and in lower case its own extension and that of its compression.
func SplitName(name string) (stem, extension, compression string) {
	stem = filepath.Base(name)
	last := strings.ToLower(filepath.Ext(stem))
	if tarballs[last] != "" {
		return stem[:len(stem)-len(last)], ".tar", tarballs[last]
	}
	if decompressors[last] != nil {
		stem, compression = stem[:len(stem)-len(last)], last
	}
	extension = filepath.Ext(stem)
	if strings.Trim(extension, ".0123456789") == "" { // speech.1901
		return stem, "", compression
	}
	return strings.TrimSuffix(stem, extension), strings.ToLower(extension), compression
}

// IsArchive reports whether the name is that of a zip or tar file.
func IsArchive(name string) bool {
	_, extension, _ := SplitName(name)
	return extension == ".zip" || extension == ".tar"
}

// File is a file on disk or in an archive. One in an archive can be read once, while it is being visited.
type File struct {
	Path string // a member's continues that of its archive, as if that were a folder
	Name string // the same, as the user would type it
	// Link says that it is a link or a device in an archive, and has no content.
	Link bool

	open  func() (io.ReadCloser, error) // nil on disk
	depth int
	meter *Meter
}

// OnDisk returns a file whose reading, and that of its members, goes on the meter.
func OnDisk(path, name string, meter *Meter) File { return File{Path: path, Name: name, meter: meter} }

// Read gives use the content, decompressed.
func (f File) Read(use func(*bufio.Reader) error) error {
	open, count := f.open, f.meter.unpacked
	if open == nil {
		open, count = func() (io.ReadCloser, error) { return os.Open(f.Path) }, f.meter.fromDisk
	}
	opened, err := open()
	if err != nil {
		return f.damaged(err)
	}
	defer func() { _ = opened.Close() }()
	content := bufio.NewReaderSize(count(opened), BufferSize)
	if _, _, compression := SplitName(f.Path); compression != "" {
		decompressed, err := decompressors[compression](content)
		if err != nil {
			return fmt.Errorf("%s is not a %s file (%w); unpack or rename it", f.Name, compression, err)
		}
		defer func() { _ = decompressed.Close() }()
		content = bufio.NewReaderSize(f.meter.unpacked(decompressed), BufferSize)
	}
	return use(content)
}

// BufferSize is how far the reader that Read gives can peek.
const BufferSize = 1 << 16

// Spool gives use the path of the content on disk, for formats that cannot be read from start to end.
func (f File) Spool(use func(path string) error) error {
	_, extension, compression := SplitName(f.Path)
	if f.open == nil && compression == "" {
		return use(f.Path)
	}
	copied, err := os.CreateTemp("", "lexshift-*"+extension)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(copied.Name()) }()
	err = f.Read(func(r *bufio.Reader) error {
		_, err := r.WriteTo(copied)
		return f.damaged(err)
	})
	if err := errors.Join(err, copied.Close()); err != nil {
		return err
	}
	return use(copied.Name())
}

// Members visits the files of an archive in the order in which they are stored, until visit fails.
func (f File) Members(visit func(File) error) error {
	if f.depth == MaxDepth {
		return fmt.Errorf("%s lies inside %d other archives, which is the limit; unpack the outer ones", f.Name, MaxDepth)
	}
	_, extension, compression := SplitName(f.Path)
	if extension == ".zip" {
		return f.Spool(func(path string) error { return f.zipMembers(path, visit) })
	}
	return f.Read(func(r *bufio.Reader) error {
		source := &endWatcher{Reader: r}
		for archive := tar.NewReader(source); ; {
			header, err := archive.Next()
			switch {
			case errors.Is(err, io.EOF) && source.passedEnd && compression == "":
				// It lacks the empty blocks that close an archive. Where it is compressed, a checksum shows whether it is whole.
				return f.damaged(io.ErrUnexpectedEOF)
			case errors.Is(err, io.EOF):
				_, err = r.WriteTo(io.Discard) // the checksum comes last
				return f.damaged(err)
			case err != nil:
				return f.damaged(err)
			case header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader:
				continue
			}
			member := f.member(header.Name, func() (io.ReadCloser, error) { return io.NopCloser(archive), nil })
			member.Link = header.Typeflag != tar.TypeReg && header.Typeflag != tar.TypeGNUSparse
			if err := visit(member); err != nil {
				return err
			}
		}
	})
}

// Parts gives use the files inside a document that is a zip file, as those of Word and EPUB are, by their paths in it.
// They can be read in any order while use runs.
func (f File) Parts(use func(parts map[string]File) error) error {
	return f.Spool(func(path string) error {
		return f.inZip(path, func(entries []*zip.File) error {
			parts := map[string]File{}
			for _, entry := range entries {
				part := f.zipMember(entry)
				parts[filepath.ToSlash(part.Path[len(f.Path)+1:])] = part
			}
			return use(parts)
		})
	})
}

func (f File) zipMembers(path string, visit func(File) error) error {
	return f.inZip(path, func(entries []*zip.File) error {
		for _, entry := range entries {
			if err := visit(f.zipMember(entry)); err != nil {
				return err
			}
		}
		return nil
	})
}

// inZip gives use the entries of a zip file that are no folders.
func (f File) inZip(path string, use func([]*zip.File) error) error {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return f.damaged(err)
	}
	defer func() { _ = archive.Close() }()
	return use(slices.DeleteFunc(slices.Clone(archive.File), func(entry *zip.File) bool { return entry.Mode().IsDir() }))
}

func (f File) zipMember(entry *zip.File) File {
	member := f.member(zipName(entry), func() (io.ReadCloser, error) {
		if entry.Flags&1 != 0 {
			return nil, errors.New("it has a password")
		}
		return entry.Open()
	})
	if member.Link = !entry.Mode().IsRegular(); f.open == nil {
		f.meter.addFromDisk(int64(min(entry.CompressedSize64, 1<<62)))
	}
	return member
}

// zipName reads a name that is not UTF-8 in the code page that the format prescribes.
func zipName(entry *zip.File) string {
	if utf8.ValidString(entry.Name) {
		return entry.Name
	}
	name, _ := charmap.CodePage437.NewDecoder().String(entry.Name)
	return name
}

func (f File) member(name string, open func() (io.ReadCloser, error)) File {
	inside := filepath.FromSlash(path.Clean("/" + strings.ReplaceAll(name, `\`, "/")))
	return File{Path: f.Path + inside, Name: f.Name + inside, open: open, depth: f.depth + 1, meter: f.meter}
}

func (f File) damaged(err error) error {
	if _, onDisk := errors.AsType[*os.PathError](err); err == nil || onDisk {
		return err
	}
	if errors.Is(err, ErrExpands) {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	return fmt.Errorf("%s cannot be unpacked (%w); fetch it again, or unpack it yourself", f.Name, err)
}
