package pieces

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// maxClusterBytes is the length of the longest grapheme cluster that is looked up whole. A longer one goes character by character.
const maxClusterBytes = 5

// A charsMap is SentencePiece's compiled table of normalisation rules. In the file, it is the length in bytes of a trie,
// the trie, and the replacements.
type charsMap struct {
	units        []unit // A double-array trie over bytes, whose values are offsets into replacements.
	replacements string // Each ends with a zero byte.
}

// A unit is a node of the trie, packed as the Darts-clone library packs it.
type unit uint32

func (u unit) label() uint32  { return uint32(u) & 0x800000FF }
func (u unit) endsKey() bool  { return u&0x100 != 0 }
func (u unit) value() uint32  { return uint32(u) & 0x7FFFFFFF }
func (u unit) offset() uint32 { return uint32(u>>10) << (u & 0x200 >> 6) }

func newPrecompiled(c *component) normalizer {
	var data []byte
	c.required("precompiled_charsmap", &data)
	if len(data) < 4 {
		c.fail("the map is cut short")
		return nil
	}
	trieBytes := int64(binary.LittleEndian.Uint32(data))
	data = data[4:]
	if trieBytes == 0 || trieBytes%4 != 0 || trieBytes > int64(len(data)) || !utf8.Valid(data[trieBytes:]) {
		c.fail("the map is damaged")
		return nil
	}
	m := &charsMap{units: make([]unit, trieBytes/4), replacements: string(data[trieBytes:])}
	for i := range m.units {
		m.units[i] = unit(binary.LittleEndian.Uint32(data[4*i:]))
	}
	if !m.consistent() {
		c.fail("the map points outside itself")
	}
	return m.normalize
}

// consistent reports whether each key of the trie has a value that lies among the replacements.
func (m *charsMap) consistent() bool {
	for i, u := range m.units {
		if u.label() > 0xFF || !u.endsKey() {
			continue
		}
		leaf := uint32(i) ^ u.offset()
		if leaf >= uint32(len(m.units)) || m.units[leaf].value() > uint32(len(m.replacements)) {
			return false
		}
	}
	return true
}

// lookUp returns the replacement for the shortest key that begins a text. SentencePiece itself takes the longest,
// but tokenizers takes the shortest and lets it replace the whole text.
func (m *charsMap) lookUp(text string) (replacement string, found bool) {
	position := m.units[0].offset()
	for i := 0; i < len(text) && text[i] != 0; i++ {
		position ^= uint32(text[i])
		if position >= uint32(len(m.units)) || m.units[position].label() != uint32(text[i]) {
			break
		}
		u := m.units[position]
		position ^= u.offset()
		if u.endsKey() {
			replacement, _, _ = strings.Cut(m.replacements[m.units[position].value():], "\x00")
			return replacement, true
		}
	}
	return "", false
}

func (m *charsMap) normalize(text []char) []char {
	edits := make([]edit, 0, len(text))
	clusters := graphemes.FromString(stringOf(text))
	for clusters.Next() {
		cluster := clusters.Value()
		length := utf8.RuneCountInString(cluster)
		if length > 1 && len(cluster) <= maxClusterBytes {
			if replacement, found := m.lookUp(cluster); found {
				edits = appendReplacement(edits, replacement, int32(length))
				continue
			}
		}
		for i, r := range cluster {
			replacement, found := m.lookUp(cluster[i : i+utf8.RuneLen(r)])
			if found {
				edits = appendReplacement(edits, replacement, 1)
			} else {
				edits = append(edits, edit{r, 1})
			}
		}
	}
	return applyEdits(text, edits)
}

// appendReplacement appends the edits that replace a number of characters. They are replaced one for one, and any left over are charged to
// the last edit. Characters removed from the very start have no such edit, so all later offsets fall short by their number, as in tokenizers.
func appendReplacement(edits []edit, replacement string, replaced int32) []edit {
	for _, r := range replacement {
		share := min(replaced, 1)
		edits = append(edits, edit{r, share})
		replaced -= share
	}
	if len(edits) > 0 {
		edits[len(edits)-1].replaces += replaced
	}
	return edits
}
