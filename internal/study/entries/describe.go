package entries

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/encoder"
	"lexshift/internal/input/query"
	"lexshift/store"
)

// standIns is how many words that could stand for a sense are kept, and nameWords how many of them name it.
const standIns, nameWords = 8, 3

// describe sets all that follows for the senses from their uses, which have been quoted and classified.
func (e *Entry) describe(l lexicon) {
	labels, units := make([]int, len(e.Uses)), make([]int, len(e.Uses))
	contexts := make([]senses.Context, len(e.Uses))
	for i, u := range e.Uses {
		labels[i], units[i], contexts[i] = e.place(u.Sense), u.Unit, u.context
		if u.IsDoubtful {
			labels[i] = -1
		}
	}
	collocates := senses.Collocates(contexts, labels, units, len(e.Senses), e.corpus.counts)
	forms := e.forms()
	var names []string // the words that name a sense so far
	for at := range e.Senses {
		s := &e.Senses[at]
		members := e.members(s.Sense)
		s.Collocates = slices.DeleteFunc(collocates[at], func(word string) bool { return slices.Contains(forms, word) })
		s.StandIns = e.standInsFor(members, forms, l)
		s.Uses = int64(math.Round(weightOf(members)))
		s.FirstYear = yearOf(e.surest(*s, e.dated()))
		s.LastYear = yearOf(e.surest(*s, reversed(e.dated())))
		switch {
		case s.NamedBy != ByModel:
		case s.Kind != senses.Sense:
			s.Name = cmp.Or(asWritten(*s, members), s.Name, e.Word)
		case s.StandIns == nil && len(s.Collocates) > 0:
			s.Name = "with " + strings.Join(s.Collocates[:min(nameWords, len(s.Collocates))], ", ")
		default:
			unused := slices.DeleteFunc(slices.Clone(s.StandIns), func(word string) bool { return slices.Contains(names, word) })
			unused = unused[:min(nameWords, len(unused))]
			s.Name = cmp.Or(strings.Join(unused, ", "), s.Name, e.Word)
			names = append(names, unused...)
		}
	}
}

// weightOf returns how many of the corpus's uses some stand for. One of two senses counts a half.
func weightOf(uses []*Use) (weight float64) {
	for _, u := range uses {
		weight += u.Weight / float64(max(len(u.Labels), 1))
	}
	return weight
}

func yearOf(u *Use) *int {
	if u == nil {
		return nil
	}
	return &u.Document.Date.Year
}

// forms returns the words of the entry's query, and those that its uses are written with.
func (e *Entry) forms() []string {
	forms := map[string]bool{}
	for _, term := range query.WordsOf(strings.ReplaceAll(e.Word, ",", " ")) {
		forms[term.Text] = true
	}
	for _, u := range e.Uses {
		_, written, _ := u.Passage.InContext(0)
		for _, word := range strings.Fields(strings.ToLower(written)) {
			forms[word] = true
		}
	}
	return slices.Sorted(maps.Keys(forms))
}

// standInsFor returns the words of the corpus that could best stand for the word in some of its uses.
// It returns none where the model hardly knows the word in that sense.
func (e *Entry) standInsFor(members []*Use, forms []string, l lexicon) []string {
	if len(members) == 0 || l.Lexicon == nil {
		return nil
	}
	centre, all := e.centreOf(members), e.centreOf(e.Uses)
	if e.Model != CorpusModel {
		dim := len(centre) / len(scaleOf(e.Model).Weights)
		if encoder.IsSmall(e.Model) && l.IsVague(centre[:dim]) {
			return nil
		}
		return l.StandIns(l.Distinct(centre[:dim], all[:dim]), forms, standIns)
	}
	commonest := slices.MaxFunc(forms, func(a, b string) int { return cmp.Compare(e.corpus.counts.Uses[a], e.corpus.counts.Uses[b]) })
	return l.StandIns(l.InCompany(centre, all, l.vectors[commonest]), forms, standIns)
}

// asWritten returns the commonest way in which the uses of a name or a phrase are written, or "" if it has none.
func asWritten(s store.EntrySense, members []*Use) string {
	const reach = 80
	before, after := len(strings.Fields(s.WordsBefore)), len(strings.Fields(s.WordsAfter))
	counts := map[string]int{}
	for _, u := range members {
		left, word, right := u.Passage.InContext(reach)
		leftWords, rightWords := strings.FieldsFunc(left, isBetweenWords), strings.FieldsFunc(right, isBetweenWords)
		words := slices.Concat(leftWords[max(0, len(leftWords)-before):], []string{word}, rightWords[:min(after, len(rightWords))])
		counts[strings.Join(words, " ")]++
	}
	if len(counts) == 0 {
		return ""
	}
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return counts[a] - counts[b] })
}

func isBetweenWords(r rune) bool {
	return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) && !strings.ContainsRune("'’-", r)
}
