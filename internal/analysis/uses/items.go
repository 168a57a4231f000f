package uses

import (
	"iter"
	"slices"
	"strings"

	"lexshift/internal/input/tokenise"
)

// Items finds sets of forms that each count as one item, such as those of the pattern train*. A form is stored tokens joined
// by spaces. The items do not hide each other, nor any word of the run. The zero value has none.
type Items struct {
	names        map[string]bool
	byFirstToken map[string][]*item
}

// item is the forms of one name, and the most tokens that any of them has.
type item struct {
	name    string
	forms   map[string]bool
	longest int
}

// NewItems takes the forms of each item by its name.
func NewItems(forms map[string][]string) Items {
	items := Items{map[string]bool{}, map[string][]*item{}}
	for name, own := range forms {
		items.names[name] = true
		it := &item{name: name, forms: map[string]bool{}}
		for _, form := range own {
			it.forms[form] = true
			it.longest = max(it.longest, tokenise.Length(form))
			first, _, _ := strings.Cut(form, " ")
			if !slices.Contains(items.byFirstToken[first], it) {
				items.byFirstToken[first] = append(items.byFirstToken[first], it)
			}
		}
	}
	return items
}

// Place is where a use begins: the id of its document, the position of its sentence, and the stored tokens before it there.
type Place struct {
	Document        int64
	Position, Token int
}

// Match is a use of an item, from one stored token up to another, both counted from 0.
type Match struct {
	Name       string
	Start, End int
}

// In yields the matches in a stored sentence from the left. As in a search, an item takes its longest form at each place,
// and leaves out a match that lies within another.
func (items Items) In(tokens string) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		var ends map[*item]int // of the last match of each item that has phrases
		for at, rest := 0, tokens; rest != "" && len(items.byFirstToken) > 0; at++ {
			token, after, _ := strings.Cut(rest, " ")
			for _, it := range items.byFirstToken[token] {
				length := it.lengthAtStart(rest)
				if length == 0 || at+length <= ends[it] {
					continue
				}
				if length > 1 {
					if ends == nil {
						ends = map[*item]int{}
					}
					ends[it] = at + length
				}
				if !yield(Match{it.name, at, at + length}) {
					return
				}
			}
			rest = after
		}
	}
}

// lengthAtStart returns the number of tokens in the longest form that some tokens begin with, or 0 if they begin with none.
func (it *item) lengthAtStart(tokens string) (longest int) {
	length, end := 0, -1
	for token := range strings.SplitSeq(tokens, " ") {
		length++
		end += 1 + len(token)
		if it.forms[tokens[:end]] {
			longest = length
		}
		if length == it.longest {
			break
		}
	}
	return longest
}
