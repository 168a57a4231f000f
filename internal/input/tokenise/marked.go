package tokenise

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// LanguageField is the field of a document that has the language of most of its text, as its markup gives it.
// A field that is called language will not do, since in many corpora that is the author's own, or the original's.
const LanguageField = "text_language"

// ForeignIn returns, for each of the sentences that were made of a passage, the characters that its source marks as
// in another language. It is nil if the passage has no such mark.
//
// A sentence's text is not quite a piece of the passage's, since lines are joined and things are removed.
// So each of its words is looked up in the passage, from where the last one was found.
func (p Passage) ForeignIn(sentences []Sentence) (marks [][][2]int) {
	if len(p.Foreign) == 0 {
		return nil
	}
	rest := unread{text: p.Text, marks: p.Foreign}
	for _, sentence := range sentences {
		marks = append(marks, rest.takeSentence(sentence.Text))
	}
	return marks
}

// unread is what follows the words of a passage that have been looked up.
type unread struct {
	text  string   // of the whole passage
	from  int      // in bytes
	marks [][2]int // that end later
}

// takeSentence reads the next sentence, and returns its marks.
// A mark that has all its words takes in its punctuation too.
func (u *unread) takeSentence(sentence string) (marks [][2]int) {
	characters, isOpen, isWhole := 0, false, true
	for _, word := range strings.FieldsFunc(sentence, func(r rune) bool { return !inWord(r) && !unicode.IsNumber(r) }) {
		var before string
		before, sentence, _ = strings.Cut(sentence, word)
		start := characters + utf8.RuneCountInString(before)
		characters = start + utf8.RuneCountInString(word)
		isMarked := u.takeWord(word)
		if isMarked && !isOpen {
			marks = append(marks, [2]int{start, characters})
		} else if isMarked {
			marks[len(marks)-1][1] = characters
		}
		isOpen = isMarked
		isWhole = isWhole && isMarked
	}
	if isWhole && marks != nil {
		marks[0] = [2]int{0, characters + utf8.RuneCountInString(sentence)}
	}
	return marks
}

// takeWord reads up to the end of a word, and reports whether the middle of that word is marked.
// A word that cleaning has made is not found, and goes with the place where the last one ended.
func (u *unread) takeWord(word string) (isMarked bool) {
	const reach = 1 << 12 // bytes, which is more than is usually removed between two words
	middle := u.from
	if at := strings.Index(u.text[u.from:min(u.from+reach, len(u.text))], word); at >= 0 {
		middle += at + len(word)/2
		u.from += at + len(word)
	}
	for len(u.marks) > 0 && u.marks[0][1] <= middle {
		u.marks = u.marks[1:]
	}
	return len(u.marks) > 0 && u.marks[0][0] <= middle
}
