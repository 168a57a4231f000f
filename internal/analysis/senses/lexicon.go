package senses

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"lexshift/internal/vec"
)

// Lexicon has a vector for each of a corpus's common words by itself, in the space of the first part of the uses' vectors.
type Lexicon struct {
	Words      []string
	directions vec.Matrix // from the mean
	mean       []float32
	// commonness is what a word's frequency adds to its cosine. A rare word is a worse name, and its vector is less sure.
	commonness []float32
}

// NewLexicon takes the vectors over. There is at least one.
func NewLexicon(words []string, vectors vec.Matrix, counts Counts) *Lexicon {
	const perDoubling, enough = 0.012, 200
	vectors.NormaliseRows()
	l := &Lexicon{Words: words, directions: vectors, mean: vectors.Mean()}
	vectors.Subtract(l.mean)
	vectors.NormaliseRows()
	for _, word := range words {
		l.commonness = append(l.commonness, float32(perDoubling*math.Log2(float64(min(counts.Uses[word]+1, enough)))))
	}
	return l
}

// direction returns the direction in which a vector lies from the mean word.
func (l *Lexicon) direction(vector []float32) []float32 {
	direction := slices.Clone(vector)
	vec.AddScaled(direction, -1, l.mean)
	vec.Normalise(direction)
	return direction
}

// IsVague reports whether the centre of a sense lies so near the mean word that the words nearest it are chance.
// That is where lexshift-small puts a word that it does not know. A lexicon of a few words has no mean to tell by.
func (l *Lexicon) IsVague(sense []float32) bool {
	const fewestWords, leastDistance = 1000, 0.35
	return len(l.Words) >= fewestWords && distance(sense, l.mean) < leastDistance
}

func distance(a, b []float32) float64 {
	ab, aa, bb := vec.Products(a, b)
	return math.Sqrt(max(aa+bb-2*ab, 0))
}

// Distinct returns what sets a sense apart: the direction of its centre, less half of that of the centre of all the word's uses.
func (l *Lexicon) Distinct(sense, word []float32) []float32 {
	distinct := l.direction(sense)
	vec.AddScaled(distinct, -0.5, l.direction(word))
	vec.Normalise(distinct)
	return distinct
}

// InCompany is Distinct for a model whose vectors describe only what stands around a use. What could stand for the word
// is then like the word itself, which has the given vector, and at home in the sense's company.
func (l *Lexicon) InCompany(sense, word, itself []float32) []float32 {
	company := slices.Clone(sense)
	vec.AddScaled(company, -0.5, word)
	vec.Normalise(company)
	if itself != nil {
		vec.AddScaled(company, 1, l.direction(itself))
	}
	vec.Normalise(company)
	return company
}

// StandIns returns so many words that lie nearest a direction. None is a form of another, or of one of the word's own forms.
func (l *Lexicon) StandIns(direction []float32, forms []string, most int) (words []string) {
	merits := make([]float32, len(l.Words))
	order := make([]int, len(l.Words))
	for row := range l.Words {
		merits[row] = vec.Dot(direction, l.directions.Row(row)) + l.commonness[row]
		order[row] = row
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(merits[b], merits[a]) })
	for _, row := range order {
		if len(words) == most {
			break
		}
		isKin := func(other string) bool { return areKin(other, l.Words[row]) }
		if !slices.ContainsFunc(forms, isKin) && !slices.ContainsFunc(words, isKin) {
			words = append(words, l.Words[row])
		}
	}
	return words
}

// areKin reports whether two words look like forms or compounds of one: if one holds the other, or they begin alike
// for four letters and all but the last third of the shorter. Words of under three letters must be the same.
func areKin(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	if utf8.RuneCountInString(a) > utf8.RuneCountInString(b) {
		a, b = b, a
	}
	shorter := []rune(a)
	if len(shorter) < 3 {
		return a == b
	}
	stem := string(shorter[:min(len(shorter), max(4, len(shorter)-len(shorter)/3))])
	return strings.HasPrefix(b, stem) || len(shorter) > 3 && strings.Contains(b, a)
}

// leastFit is the cosine from which a group of uses fits a definition. Unrelated ones stay near 0.
const leastFit = 0.3

// Fit returns, for each use, the definition that it fits, or -1. The rows of definitions are in the space of the Lexicon.
//
// Whole groups of uses are matched, at half a sense's gap, since single uses would nearly all take one definition.
func (l *Lexicon) Fit(u Uses, definitions vec.Matrix) []int {
	definitions.NormaliseRows()
	fitted := slices.Repeat([]int{-1}, u.Len())
	word := u.Vectors.Mean()[:u.partDim()]
	for _, rows := range rowsOf(u.Divide(0.5)) {
		distinct := l.Distinct(u.Centre(rows), word)
		best := float32(leastFit)
		for definition := range definitions.Rows {
			fit := vec.Dot(distinct, l.direction(definitions.Row(definition)))
			if fit < best {
				continue
			}
			best = fit
			for _, row := range rows {
				fitted[row] = definition
			}
		}
	}
	return fitted
}
