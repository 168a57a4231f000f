package tokenise

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Forms gives the word that a run reads each of some forms as. A form is one token. It is replaced once, even if its word is
// a form too, and before any phrases are joined.
type Forms map[string]string

// Inverse returns a function that gives the stored tokens which are read as a word, the word itself first and the others in order.
// For a form that is no word, it gives those of its word.
func (f Forms) Inverse() func(word string) []string {
	others := map[string][]string{}
	for form, word := range f {
		others[word] = append(others[word], form)
	}
	return func(word string) (tokens []string) {
		if others[word] == nil {
			word = cmp.Or(f[word], word)
		}
		if f[word] == "" {
			tokens = []string{word}
		}
		return append(tokens, slices.Sorted(slices.Values(others[word]))...)
	}
}

// FindJoinedWords is FindWords for the vocabulary of a run with forms, where a typed form finds its word, also within a phrase.
// A word of the vocabulary always stands for itself.
func (r Rules) FindJoinedWords(typed []string, vocabulary map[string]int64, forms Forms) []string {
	if len(forms) == 0 {
		return r.FindWords(typed, vocabulary)
	}
	known := make(map[string]int64, len(vocabulary)+len(forms))
	for form := range forms {
		known[form] = 0
	}
	maps.Copy(known, vocabulary)
	words := r.FindWords(typed, known)
	for i, word := range words {
		if _, isWord := vocabulary[word]; isWord {
			continue
		}
		parts := strings.Split(word, " ")
		for at, part := range parts {
			if _, isWord := vocabulary[part]; !isWord {
				parts[at] = cmp.Or(forms[part], part)
			}
		}
		words[i] = strings.Join(parts, " ")
	}
	return words
}

// LemmaRow is a row of a table of lemmas as a user wrote it.
type LemmaRow struct {
	Form, Lemma string
	Count       int64 // how often the form has this lemma; 1 if the table does not say
}

// Lemmatised is what a table of lemmas makes of a vocabulary. Its lists are of forms, in order.
type Lemmatised struct {
	Forms Forms
	// Unmatched are not in the vocabulary. They are given as the table has them.
	Unmatched []string
	// Ambiguous have several lemmas and took the likeliest. Tied have no likeliest one, and stay as they are.
	Ambiguous, Tied []string
	// Compound have a lemma of several tokens, and stay as they are.
	Compound []string
}

// Lemmatise puts a table in the corpus's spelling, as FindWords does, and gives each form of the vocabulary the lemma whose
// rows have the greatest Count together.
func (r Rules) Lemmatise(table []LemmaRow, vocabulary map[string]int64) Lemmatised {
	typed := make([]string, 0, 2*len(table))
	for _, row := range table {
		typed = append(typed, row.Form, row.Lemma)
	}
	spelt := r.FindWords(typed, vocabulary)
	result := Lemmatised{Forms: Forms{}}
	counts := map[string]map[string]int64{} // by form and lemma
	for i, row := range table {
		form, lemma := spelt[2*i], spelt[2*i+1]
		if _, occurs := vocabulary[form]; !occurs {
			result.Unmatched = append(result.Unmatched, row.Form)
			continue
		}
		if counts[form] == nil {
			counts[form] = map[string]int64{}
		}
		counts[form][lemma] += row.Count
	}
	slices.Sort(result.Unmatched)
	result.Unmatched = slices.Compact(result.Unmatched)
	for _, form := range slices.Sorted(maps.Keys(counts)) {
		result.choose(form, counts[form])
	}
	return result
}

// choose records what becomes of a form, given the count of each of its lemmas.
func (l *Lemmatised) choose(form string, counts map[string]int64) {
	lemmas := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Compare(counts[b], counts[a]) })
	switch {
	case len(lemmas) > 1 && counts[lemmas[0]] == counts[lemmas[1]]:
		l.Tied = append(l.Tied, form)
		return
	case strings.Contains(lemmas[0], " "):
		l.Compound = append(l.Compound, form)
		return
	case len(lemmas) > 1:
		l.Ambiguous = append(l.Ambiguous, form)
	}
	if lemmas[0] != form {
		l.Forms[form] = lemmas[0]
	}
}
