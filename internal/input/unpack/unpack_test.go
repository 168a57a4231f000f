package unpack

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// entry is a file in an archive, or one that came out of it.
type entry struct{ name, content string }

func zipped(entries ...entry) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, e := range entries {
		must(io.WriteString(must(archive.CreateHeader(&zip.FileHeader{Name: e.name})), e.content))
	}
	check(archive.Close())
	return out.String()
}

func tarred(entries ...entry) string {
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for _, e := range entries {
		check(archive.WriteHeader(&tar.Header{Name: e.name, Size: int64(len(e.content))}))
		must(io.WriteString(archive, e.content))
	}
	check(archive.Close())
	return out.String()
}

func compressed(compression, content string) string {
	var out bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "":
		return content
	case ".gz":
		w = must(gzip.NewWriterLevel(&out, gzip.BestSpeed))
	case ".xz":
		w = must(xz.WriterConfig{DictCap: 1 << 12}.NewWriter(&out))
	case ".zst":
		w = must(zstd.NewWriter(&out, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<16), zstd.WithEncoderConcurrency(1)))
	}
	must(io.WriteString(w, content))
	check(w.Close())
	return out.String()
}

func onDisk(t *testing.T, name, content string) (File, *Meter) {
	path := filepath.Join(t.TempDir(), name)
	check(os.WriteFile(path, []byte(content), 0o644))
	meter := &Meter{Size: int64(len(content))}
	return OnDisk(path, name, meter), meter
}

// contents returns every file inside a file, however deep. A link has the content "link".
func contents(f File) (entries []entry, err error) {
	name := filepath.ToSlash(f.Name)
	if f.Link {
		return []entry{{name, "link"}}, nil
	}
	if IsArchive(f.Path) {
		err = f.Members(func(member File) error {
			inside, err := contents(member)
			entries = append(entries, inside...)
			return err
		})
		return entries, err
	}
	err = f.Read(func(r *bufio.Reader) error {
		content, err := io.ReadAll(r)
		entries = []entry{{name, string(content)}}
		return err
	})
	return entries, err
}

func expect(t *testing.T, name, content string, want ...entry) {
	t.Helper()
	file, _ := onDisk(t, name, content)
	if got, err := contents(file); err != nil || !slices.Equal(got, want) {
		t.Errorf("%s holds %q, with the error %v; want %q", name, got, err, want)
	}
}

func TestSplitName(t *testing.T) {
	for name, want := range map[string][3]string{
		"folder.d/Speech.TXT": {"Speech", ".txt", ""},
		"a.b.conllu.GZ":       {"a.b", ".conllu", ".gz"},
		"all.tar.zst":         {"all", ".tar", ".zst"},
		"all.TGZ":             {"all", ".tar", ".gz"},
		"all.tbz2":            {"all", ".tar", ".bz2"},
		"speech.1901":         {"speech.1901", "", ""},
		"speech.1901.03.xz":   {"speech.1901.03", "", ".xz"},
		"README":              {"README", "", ""},
		"texts.7z":            {"texts", ".7z", ""},
	} {
		stem, extension, compression := SplitName(name)
		if got := [3]string{stem, extension, compression}; got != want {
			t.Errorf("%s gives %q, want %q", name, got, want)
		}
	}
}

// The bytes are what the programs gzip, bzip2, xz and zstd make of the text.
func TestFilesOfTheUsualProgramsAreRead(t *testing.T) {
	for name, packed := range map[string]string{
		"a.txt.gz":  "1f8b08000000000000030bc9485528c94c4905002a6dfd0a08000000",
		"a.txt.bz2": "425a683931415926535961a3e26e000000938040000400066004002000310c01069b47e004945dc914e14241868f89b8",
		"a.txt.xz": "fd377a585a000004e6d6b4460200210116000000742fe5a3010007546865207469646500" +
			"df5acb2ce50a202600012008bb19d9bb1fb6f37d010000000004595a",
		"a.txt.zst": "28b52ffd04584100005468652074696465651aad2f",
	} {
		content := string(must(hex.DecodeString(packed)))
		expect(t, name, content, entry{name, "The tide"})
		// Parallel compressors, and cat, put several streams into one file.
		expect(t, name, content+content, entry{name, "The tideThe tide"})
	}
}

// randomFile returns a text or an archive of such files, which may be compressed, and the texts in it.
func randomFile(random *rand.Rand, stem string, depth int) (file entry, texts []entry) {
	compression := []string{"", ".gz", ".xz", ".zst"}[random.IntN(4)]
	if depth == MaxDepth || random.IntN(MaxDepth+1) < depth {
		text := strings.Repeat(fmt.Sprint(random.Int(), " "), random.IntN(40))
		name := stem + ".txt" + compression
		return entry{name, compressed(compression, text)}, []entry{{name, text}}
	}
	extension, pack := ".tar", tarred
	if random.IntN(2) == 0 {
		extension, pack = ".zip", zipped
	}
	name := stem + extension + compression
	var members []entry
	for i := range random.IntN(4) {
		member, inside := randomFile(random, fmt.Sprint("folder/é", 9-i), depth+1)
		members = append(members, member)
		for _, text := range inside {
			texts = append(texts, entry{name + "/" + text.name, text.content})
		}
	}
	return entry{name, compressed(compression, pack(members...))}, texts
}

func TestWhatIsPackedComesOutInOrderAndLeavesNoTemporaryFile(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary)
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		file, texts := randomFile(random, "all", 0)
		expect(t, file.name, file.content, texts...)
	}
	if left := must(os.ReadDir(temporary)); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}

func TestNamesStayInsideTheirArchive(t *testing.T) {
	members := []entry{{"../up.txt", "a"}, {"/root.txt", "b"}, {`windows\path.txt`, "c"}, {"./folder/", ""}, {"./x/../dot.txt", "d"}}
	for name, content := range map[string]string{"a.zip": zipped(members...), "a.tar": tarred(members...)} {
		expect(t, name, content,
			entry{name + "/up.txt", "a"}, entry{name + "/root.txt", "b"},
			entry{name + "/windows/path.txt", "c"}, entry{name + "/dot.txt", "d"})
	}
}

func TestAnOldZipNameIsInCodePage437(t *testing.T) {
	expect(t, "a.zip", zipped(entry{"caf\x82.txt", "a"}), entry{"a.zip/café.txt", "a"})
}

func TestLinksAreMarked(t *testing.T) {
	var asTar, asZip bytes.Buffer
	tarFile := tar.NewWriter(&asTar)
	check(tarFile.WriteHeader(&tar.Header{Name: "soft.txt", Typeflag: tar.TypeSymlink, Linkname: "other.txt"}))
	check(tarFile.WriteHeader(&tar.Header{Name: "hard.txt", Typeflag: tar.TypeLink, Linkname: "other.txt"}))
	check(tarFile.Close())
	expect(t, "a.tar", asTar.String(), entry{"a.tar/soft.txt", "link"}, entry{"a.tar/hard.txt", "link"})

	zipFile := zip.NewWriter(&asZip)
	header := &zip.FileHeader{Name: "soft.txt"}
	header.SetMode(fs.ModeSymlink)
	must(io.WriteString(must(zipFile.CreateHeader(header)), "other.txt"))
	check(zipFile.Close())
	expect(t, "a.zip", asZip.String(), entry{"a.zip/soft.txt", "link"})
}

func TestRefusalsNameTheFileAndTheCause(t *testing.T) {
	nested := entry{"a.txt", "text"}
	for range MaxDepth + 1 {
		nested = entry{"a.tar", tarred(nested)}
	}
	var locked bytes.Buffer
	archive := zip.NewWriter(&locked)
	must(archive.CreateHeader(&zip.FileHeader{Name: "b.txt", Flags: 1}))
	check(archive.Close())
	badChecksum := []byte(compressed(".gz", tarred(entry{"a.txt", "text"})))
	badChecksum[len(badChecksum)-5] ^= 1

	for _, c := range []struct{ name, content, want string }{
		{"a.tar", nested.content, "inside 3 other archives"},
		{"a.zip", locked.String(), "b.txt cannot be unpacked (it has a password)"},
		{"a.zip", "plain text", "a.zip cannot be unpacked"},
		{"a.tar", "plain text", "a.tar cannot be unpacked"},
		{"a.tgz", string(badChecksum), "a.tgz cannot be unpacked"},
		{"a.txt.gz", "some plain text", "a.txt.gz is not a .gz file"},
		{"a.txt.xz", "some plain text", "a.txt.xz is not a .xz file"},
	} {
		file, _ := onDisk(t, c.name, c.content)
		if _, err := contents(file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v, want %q", c.name, err, c.want)
		}
	}
}

// A download that broke off must not pass for a smaller corpus.
func TestAFileThatIsCutShortIsAnError(t *testing.T) {
	members := []entry{{"a.txt", "The tide rose."}, {"b.txt", "The tide fell."}}
	for _, whole := range []entry{
		{"a.zip", zipped(members...)},
		{"a.tar", tarred(members...)},
		{"a.tar.gz", compressed(".gz", tarred(members...))},
		{"a.txt.gz", compressed(".gz", "The tide rose.")},
		{"a.txt.xz", compressed(".xz", "The tide rose.")},
		{"a.txt.zst", compressed(".zst", "The tide rose.")},
	} {
		file, _ := onDisk(t, whole.name, whole.content)
		step := 1
		if len(whole.content) > 500 {
			step = 73
		}
		for size := 1; size < len(whole.content); size += step {
			check(os.WriteFile(file.Path, []byte(whole.content[:size]), 0o644))
			if got, err := contents(file); err == nil {
				t.Errorf("the first %d of the %d bytes of %s give %q and no error", size, len(whole.content), whole.name, got)
			}
		}
	}
}

func TestWholeFilesWithUnusualEndsAreRead(t *testing.T) {
	expect(t, "a.txt.xz", compressed(".xz", "padded")+"\x00\x00\x00\x00", entry{"a.txt.xz", "padded"})
	unclosed := tarred(entry{"a.txt", "text"})[:1024]
	expect(t, "a.tgz", compressed(".gz", unclosed), entry{"a.tgz/a.txt", "text"})
}

func TestAFileMayExpandTo64MBAnd200TimesItsSize(t *testing.T) {
	megabyte := compressed(".zst", strings.Repeat("a", 1<<20))
	for megabytes, want := range map[int]error{64: nil, 80: ErrExpands} {
		file, meter := onDisk(t, "a.txt.zst", strings.Repeat(megabyte, megabytes))
		var read int64
		err := file.Read(func(r *bufio.Reader) (err error) {
			read, err = io.Copy(io.Discard, r)
			return err
		})
		if !errors.Is(err, want) || read < 64<<20 || read > 64<<20+200*meter.Size || meter.FromDisk != meter.Size {
			t.Errorf("%d MB in %d bytes: read %d from %d, with the error %v", megabytes, meter.Size, read, meter.FromDisk, err)
		}
	}
}

func TestMembersShareTheAllowanceOfTheirArchive(t *testing.T) {
	member := entry{"a.txt.zst", strings.Repeat(compressed(".zst", strings.Repeat("a", 1<<20)), 60)}
	file, meter := onDisk(t, "a.tar.gz", compressed(".gz", tarred(member, member, member)))
	whole := 0
	err := file.Members(func(f File) error {
		return f.Read(func(r *bufio.Reader) error {
			_, err := io.Copy(io.Discard, r)
			if err == nil {
				whole++
			}
			return err
		})
	})
	if !errors.Is(err, ErrExpands) || whole != 2 || !meter.Exceeded() {
		t.Errorf("read %d members of 60 MB whole, with the error %v", whole, err)
	}
}
