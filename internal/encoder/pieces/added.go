package pieces

import (
	"fmt"
	"unicode"
)

// An addedToken is a string, such as <mask>, that is one piece wherever it stands in the text.
type addedToken struct {
	Content    string `json:"content"`
	SingleWord bool   `json:"single_word"` // It does not count inside a word.
	StripLeft  bool   `json:"lstrip"`      // It takes in the spaces before it.
	StripRight bool   `json:"rstrip"`      // It takes in the spaces after it.
	Normalized bool   `json:"normalized"`  // It is looked for in the normalised text.
}

// addedTokens are all the added tokens of a file, parted by whether they are looked for before or after normalisation.
type addedTokens struct {
	raw, normalized matcher
	ids             map[string]int32
	size            int // The greatest id plus one.
}

// A matcher finds added tokens in a text.
type matcher struct {
	patterns *trie // From what is looked for to the id. It is nil if there are no tokens.
	tokens   map[int32]addedToken
}

// newAddedTokens numbers the tokens as tokenizers does, which passes over the ids written beside them:
// a token keeps its id in the vocabulary, and the others follow the vocabulary in the order of the list.
func newAddedTokens(list []addedToken, vocabulary *vocabulary, normalizers []normalizer) (*addedTokens, error) {
	added := &addedTokens{ids: map[string]int32{}}
	nextID := int32(vocabulary.entries)
	byID := map[int32]addedToken{}
	stripsRight := false
	for _, token := range list {
		if token.Content == "" {
			continue
		}
		id, repeated := added.ids[token.Content]
		if !repeated {
			id = vocabulary.id(token.Content)
		}
		if id == absent {
			id = nextID
			nextID++
		}
		added.ids[token.Content] = id
		added.size = max(added.size, int(id)+1)
		byID[id] = token
		stripsRight = stripsRight || token.StripRight
	}

	for id, token := range byID {
		m := &added.raw
		pattern := charsOf(token.Content)
		if token.Normalized {
			m = &added.normalized
			pattern = normalize(normalizers, pattern)
		}
		// In tokenizers, two matches can claim the same spaces, and it is left to chance which of two equal patterns wins.
		if stripsRight && leading(pattern, unicode.IsSpace) > 0 {
			return nil, fmt.Errorf("the added token %q, which begins with a space, is %w together with rstrip", token.Content, ErrUnsupported)
		}
		if len(pattern) == 0 || !m.add(stringOf(pattern), id, token) {
			return nil, fmt.Errorf("the added token %q, which is normalised to nothing or to another, is %w", token.Content, ErrUnsupported)
		}
	}
	return added, nil
}

// add reports whether the pattern is new.
func (m *matcher) add(pattern string, id int32, token addedToken) bool {
	if m.patterns == nil {
		m.patterns = newTrie(0)
		m.tokens = map[int32]addedToken{}
	}
	m.tokens[id] = token
	return m.patterns.put(pattern, id)
}

// cut goes through a text from the left. It appends the longest added token at each place to work.tokens,
// and calls between for each stretch around them that is not empty.
func (m *matcher) cut(work *workspace, text []char, between func([]char)) {
	done := 0
	for next := 0; m.patterns != nil && next < len(text); {
		id, length := m.patterns.longest(root, text[next:])
		if id == absent {
			next++
			continue
		}
		start, end := next, next+length
		next = end
		added := m.tokens[id]
		if added.SingleWord && touchesWord(text, start, end) {
			continue
		}
		if added.StripLeft {
			start -= trailing(text[done:start], unicode.IsSpace)
		}
		if added.StripRight {
			end += leading(text[end:], unicode.IsSpace)
		}
		if done < start {
			between(text[done:start])
		}
		work.tokens = append(work.tokens, token{id, text[start:end]})
		done = end
	}
	if done < len(text) {
		between(text[done:])
	}
}

// touchesWord reports whether a word character stands just before or just after text[start:end].
func touchesWord(text []char, start, end int) bool {
	before := start > 0 && isWordCharacter(text[start-1].r)
	after := end < len(text) && isWordCharacter(text[end].r)
	return before || after
}
