package pieces

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// maxID is far above the ids of any real vocabulary, and leaves room in an int32 for those of added tokens.
const maxID = 1 << 30

// A vocabulary holds a model's tokens.
type vocabulary struct {
	*trie             // From a token to its id.
	entries int       // How many tokens there are.
	size    int       // The greatest id plus one.
	scores  []float64 // Log probabilities by id, which only Unigram has.
}

// id returns the id of a token, or absent.
func (v *vocabulary) id(token string) int32 {
	node := v.node(token)
	if node == absent {
		return absent
	}
	return v.value(node)
}

// UnmarshalJSONFrom reads an object from tokens to ids, or Unigram's list of pairs of a token and its score.
func (v *vocabulary) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	const bytesPerToken = 32 // About what the largest real files have. A trie of the right size need not be rehashed as it fills.
	*v = vocabulary{trie: newTrie(len(decoder.UnreadBuffer()) / bytesPerToken)}
	opening, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	var readEntry func(*jsontext.Decoder) error
	switch opening.Kind() {
	case '{':
		readEntry = v.readTokenAndID
	case '[':
		readEntry = v.readTokenAndScore
	default:
		return errors.New("a vocabulary must be an object or a list")
	}
	for decoder.PeekKind() != '}' && decoder.PeekKind() != ']' {
		if err := readEntry(decoder); err != nil {
			return err
		}
	}
	_, err = decoder.ReadToken()
	return err
}

func (v *vocabulary) readTokenAndID(decoder *jsontext.Decoder) error {
	token, number, err := readStringAndNumber(decoder)
	if err != nil {
		return err
	}
	id, err := strconv.Atoi(string(number))
	if err != nil || id < 0 || id > maxID {
		return fmt.Errorf("the token %q has the id %s", token, number)
	}
	if v.put(token, int32(id)) {
		v.entries++
	}
	v.size = max(v.size, id+1)
	return nil
}

func (v *vocabulary) readTokenAndScore(decoder *jsontext.Decoder) error {
	if _, err := expect(decoder, '['); err != nil {
		return err
	}
	token, number, err := readStringAndNumber(decoder)
	if err != nil {
		return err
	}
	score, err := parseScore(number)
	if err != nil {
		return err
	}
	v.put(token, int32(len(v.scores)))
	v.scores = append(v.scores, score)
	v.entries++
	v.size++
	_, err = expect(decoder, ']')
	return err
}

// readStringAndNumber reads a string and the number after it. The number's text is valid until the decoder reads on.
func readStringAndNumber(decoder *jsontext.Decoder) (string, []byte, error) {
	first, err := expect(decoder, '"')
	if err != nil {
		return "", nil, err
	}
	text := first.String()
	number, err := decoder.ReadValue()
	if err == nil && number.Kind() != '0' {
		err = fmt.Errorf("the token %q has no number", text)
	}
	return text, number, err
}

func expect(decoder *jsontext.Decoder, kind jsontext.Kind) (jsontext.Token, error) {
	next, err := decoder.ReadToken()
	if err == nil && next.Kind() != kind {
		err = fmt.Errorf("found %v in place of %v", next.Kind(), kind)
	}
	return next, err
}

// parseScore reads a JSON number as tokenizers does: it rounds the digits to a float64 as a whole number, and then scales that by a
// power of ten. The result may be one bit from what strconv gives, and that bit decides between splits of otherwise equal score.
func parseScore(number []byte) (float64, error) {
	digits, negative := bytes.CutPrefix(number, []byte("-"))
	exponent := 0
	if e := max(bytes.IndexByte(digits, 'e'), bytes.IndexByte(digits, 'E')); e >= 0 {
		written, err := strconv.ParseInt(string(digits[e+1:]), 10, 16)
		if err != nil {
			return 0, fmt.Errorf("the score %s is out of range", number)
		}
		exponent = int(written)
		digits = digits[:e]
	}
	if point := bytes.IndexByte(digits, '.'); point >= 0 {
		exponent -= len(digits) - point - 1
	}
	var significand uint64
	for _, digit := range digits {
		switch {
		case digit == '.':
		case significand > (math.MaxUint64-9)/10:
			exponent++ // Digits that do not fit in 64 bits are dropped.
		default:
			significand = 10*significand + uint64(digit-'0')
		}
	}

	score := float64(significand)
	if exponent < 0 {
		score /= math.Pow10(-exponent)
	} else {
		score *= math.Pow10(exponent)
	}
	if math.IsInf(score, 0) || math.IsNaN(score) {
		return 0, fmt.Errorf("the score %s is out of range", number)
	}
	if negative {
		score = -score
	}
	return score, nil
}
