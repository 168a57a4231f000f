package ingest

import (
	"slices"
	"unicode"
)

// sketch stands for a text's pairs of neighbouring words. It has the least of their digests, of which similar texts share many.
type sketch struct {
	least    []uint32 // in order
	previous uint32   // the digest of the last word
	words    int
}

const sketchDigests = 64

func (s *sketch) add(text string) {
	const prime = 16777619 // of the hash FNV-1a
	var word uint32
	for _, r := range text {
		if small := r | ' '; 'a' <= small && small <= 'z' {
			word = (word ^ uint32(small)) * prime
		} else if r > unicode.MaxASCII && unicode.IsLetter(r) {
			word = (word ^ uint32(unicode.ToLower(unicode.ToUpper(r)))) * prime
		} else if word != 0 {
			s.addWord(word)
			word = 0
		}
	}
	if word != 0 {
		s.addWord(word)
	}
}

func (s *sketch) addWord(word uint32) {
	pair := uint32((uint64(s.previous)<<32 | uint64(word)) * 0x9E3779B97F4A7C15 >> 32)
	s.previous = word
	s.words++
	if len(s.least) == sketchDigests && pair >= s.least[sketchDigests-1] {
		return
	}
	if at, has := slices.BinarySearch(s.least, pair); !has {
		s.least = slices.Insert(s.least[:min(len(s.least), sketchDigests-1)], at, pair)
	}
}

// compare returns the share of their pairs that two texts have in common, and how many times as long as the other the longer is.
// Two readings of one scan share two fifths or more, and two texts on one subject far fewer.
func (s sketch) compare(other sketch) (share, lengths float64) {
	either := slices.Concat(s.least, other.least)
	slices.Sort(either)
	either = slices.Compact(either)
	either = either[:min(len(either), sketchDigests)]
	shared := 0
	for _, pair := range either {
		if slices.Contains(s.least, pair) && slices.Contains(other.least, pair) {
			shared++
		}
	}
	return float64(shared) / float64(len(either)), float64(max(s.words, other.words)) / float64(min(s.words, other.words))
}
