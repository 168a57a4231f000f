package duckfile

import (
	"bytes"
	"compress/gzip"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

// released returns a database that DuckDB wrote.
func released(t *testing.T) []byte {
	packed, err := os.ReadFile("../../store/testdata/format2.duckdb.gz")
	if err != nil {
		t.Fatal(err)
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	content, err := io.ReadAll(unpacked)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestOnlyAChangedBlockWithAFreeSlotIsAMismatch(t *testing.T) {
	content := released(t)
	if found := Mismatches(bytes.NewReader(content)); len(found) > 0 {
		t.Fatalf("a whole file has the mismatches %v", found)
	}
	blocks, named := 0, 0
	for at := HeadersBytes; at < len(content); at += UsualBlockBytes {
		content[at] ^= 1
		found := Mismatches(bytes.NewReader(content))
		content[at] ^= 1
		if len(found) > 1 || len(found) == 1 && found[0].offset != int64(at) {
			t.Errorf("a change at %d gives %v", at, found)
		}
		blocks++
		named += len(found)
	}
	if named == 0 || named == blocks {
		t.Errorf("%d of %d blocks are checked", named, blocks)
	}
}

func TestAGarbledFreeListNamesNoPlaceOutsideTheBlocks(t *testing.T) {
	whole := released(t)
	header, _ := currentHeader(bytes.NewReader(whole))
	const slotBytes = 4088
	slot := int(header.offsetOf(uint64(header.FreeList<<8>>8))) + wordBytes + int(header.FreeList>>56)*slotBytes
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		content := slices.Clone(whole)
		content[slot+random.IntN(100)] = byte(random.Uint32())
		for _, mismatch := range Mismatches(bytes.NewReader(content)) {
			if mismatch.offset >= int64(len(content)) || mismatch.offset%UsualBlockBytes != HeadersBytes {
				t.Fatalf("a mismatch at %d", mismatch.offset)
			}
		}
	}
	for _, length := range []int{0, 100, HeadersBytes, slot + 20} {
		if found := Mismatches(bytes.NewReader(whole[:length])); len(found) > 0 {
			t.Errorf("the first %d bytes give %v", length, found)
		}
	}
}
