package pieces

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The Unicode normal forms are built here from what package norm knows of single characters. Given a whole text, norm would not say
// where each character came from, and would insert U+034F into a run of more than 30 marks, which tokenizers does not do.

// decomposer returns the normaliser for norm.NFD or norm.NFKD.
func decomposer(form norm.Form) normalizer {
	return func(text []char) []char {
		return applyEdits(text, decompose(form, text))
	}
}

// composer returns the normaliser for NFC, given norm.NFD, or for NFKC, given norm.NFKD.
func composer(form norm.Form) normalizer {
	return func(text []char) []char {
		return applyEdits(text, compose(decompose(form, text)))
	}
}

// decompose replaces each character by its decomposition, and puts each run of marks into canonical order.
func decompose(form norm.Form, text []char) []edit {
	edits := make([]edit, 0, len(text))
	for _, c := range text {
		if !decomposable.has(c.r) {
			edits = append(edits, edit{c.r, 1})
			continue
		}
		replaces := int32(1)
		for _, part := range form.String(string(c.r)) {
			edits = append(edits, edit{part, replaces})
			replaces = 0
		}
	}

	for start := 0; start < len(edits); {
		end := start
		for end < len(edits) && nonStarter.has(edits[end].r) {
			end++
		}
		if end-start > 1 {
			slices.SortStableFunc(edits[start:end], func(a, b edit) int {
				return cmp.Compare(combiningClass(a.r), combiningClass(b.r))
			})
		}
		start = end + 1
	}
	return edits
}

// compose applies canonical composition (Unicode Standard Annex 15) to decomposed text, in place.
func compose(edits []edit) []edit {
	composed := edits[:0]
	starter := -1 // The index in composed of the last character of combining class zero.
	for _, e := range edits {
		class := combiningClass(e.r)
		last := len(composed) - 1
		if starter >= 0 && (starter == last || combiningClass(composed[last].r) < class) {
			if composite, ok := composePair(composed[starter].r, e.r); ok {
				composed[starter].r = composite
				composed[starter].replaces += e.replaces
				continue
			}
		}
		if class == 0 {
			starter = len(composed)
		}
		composed = append(composed, e)
	}
	return composed
}

// composePair returns the character that two make together, if there is one.
func composePair(first, second rune) (rune, bool) {
	if norm.NFC.PropertiesString(string(second)).BoundaryBefore() {
		return 0, false
	}
	pair := norm.NFC.String(string(first) + string(second))
	composite, size := utf8.DecodeRuneInString(pair)
	return composite, size == len(pair) && decomposable.has(composite)
}

// combiningClass returns the canonical combining class of a character that has no decomposition.
func combiningClass(r rune) uint8 {
	if !nonStarter.has(r) {
		return 0
	}
	return norm.NFD.PropertiesString(string(r)).CCC()
}
