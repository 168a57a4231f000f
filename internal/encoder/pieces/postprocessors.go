package pieces

import (
	"slices"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A postProcessor is what all the post-processors of a file do to one sentence.
type postProcessor struct {
	opening, closing []int32
	trimmers         []trimmer
}

func (t *Tokenizer) addPostProcessor(c *component) {
	switch c.kind {
	case "TemplateProcessing":
		opening, closing := readTemplate(c)
		t.setFrame(c, opening, closing)
	case "BertProcessing":
		t.setFrame(c, readSpecialID(c, "cls"), readSpecialID(c, "sep"))
	case "RobertaProcessing":
		t.setFrame(c, readSpecialID(c, "cls"), readSpecialID(c, "sep"))
		t.addTrimmer(c)
	case "ByteLevel":
		c.skip("use_regex") // Only the pre-tokenizer's option of this name has an effect.
		t.addTrimmer(c)
	default:
		c.unsupported("this type")
	}
}

func (t *Tokenizer) setFrame(c *component, opening, closing []int32) {
	if len(t.post.opening)+len(t.post.closing) > 0 {
		c.unsupported("a second set of special tokens")
	}
	for _, id := range slices.Concat(opening, closing) {
		if id < 0 || int(id) >= t.Size() {
			c.fail("the special id %d is outside the vocabulary", id)
		}
	}
	t.post.opening = opening
	t.post.closing = closing
}

// readSpecialID returns the id from an option that is a pair of a token and its id.
func readSpecialID(c *component, name string) []int32 {
	var pair [2]jsontext.Value
	c.required(name, &pair)
	var id int32
	if pair[1].Kind() != '0' || json.Unmarshal(pair[1], &id) != nil {
		c.fail("%s has no id", name)
	}
	return []int32{id}
}

// readTemplate returns the ids before and after the sentence in the template for a single one.
func readTemplate(c *component) (opening, closing []int32) {
	type slot struct {
		Name   string `json:"id"`
		TypeID int    `json:"type_id"`
	}
	var template []struct{ SpecialToken, Sequence slot }
	var specials map[string]struct {
		IDs []int32 `json:"ids"`
	}
	c.required("single", &template)
	c.required("special_tokens", &specials)
	c.skip("pair")

	sentences := 0
	for _, item := range template {
		special, defined := specials[item.SpecialToken.Name]
		switch {
		case item.SpecialToken.TypeID != 0 || item.Sequence.TypeID != 0:
			c.unsupported("a type_id other than 0 for a single sentence")
		case item.Sequence.Name == "A":
			sentences++
		case !defined:
			c.fail("the special token %q is not defined", item.SpecialToken.Name)
		case sentences == 0:
			opening = append(opening, special.IDs...)
		default:
			closing = append(closing, special.IDs...)
		}
	}
	if sentences != 1 {
		c.unsupported("a template that does not have the sentence exactly once")
	}
	return opening, closing
}

// A trimmer takes the spaces at the ends of each token out of its offsets.
type trimmer struct {
	addPrefixSpace bool // One space at the start of the text is then taken to be the added one, which has no width to trim.
}

func (t *Tokenizer) addTrimmer(c *component) {
	var trimOffsets bool
	c.optional("trim_offsets", &trimOffsets)
	if !trimOffsets {
		c.skip("add_prefix_space")
		return
	}
	// Trimming goes by a token's spelling, which under WordPiece is not the characters that it covers.
	if _, isWordPiece := t.model.(*wordPiece); isWordPiece {
		c.unsupported("trim_offsets with WordPiece")
	}
	t.post.trimmers = append(t.post.trimmers, trimmer{c.flag("add_prefix_space")})
}

func (t trimmer) trim(pieces []Piece, tokens []token) {
	for i := range pieces {
		piece := &pieces[i]
		before := leading(tokens[i].chars, isTrimmed)
		after := trailing(tokens[i].chars, isTrimmed)
		if t.addPrefixSpace && before == 1 && (i == 0 || piece.Start == 0) {
			before = 0
		}
		piece.Start = min(piece.Start+before, piece.End)
		if after <= piece.End {
			piece.End = max(piece.End-after, piece.Start)
		}
	}
}

func isTrimmed(r rune) bool {
	return r == byteAlphabet[' '] || unicode.IsSpace(r)
}
