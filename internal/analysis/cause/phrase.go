package cause

import (
	"cmp"
	"math"
	"strings"

	"lexshift/internal/analysis/uses"
)

const (
	// functionShare is the share of all tokens from which a word is taken for a function word. About sixty words have it.
	functionShare = 0.002
	// phraseLeft stands in for littleLeft. A word's other uses are more varied than a phrase, so the same move weighs more among them.
	phraseLeft = 2.0 / 3
)

// shapes lists how many words a phrase may have before the word and after it, the shortest first.
var shapes = [][2]int{{1, 0}, {0, 1}, {2, 0}, {1, 1}, {0, 2}, {3, 0}, {0, 3}}

// phrase is a run of words around a use.
type phrase struct {
	shape int
	words [4]int32 // the word itself among them; the rest are 0
}

// phraseAt returns the phrase of a shape at a use, or false if the sentence ends before it does.
func phraseAt(u *uses.Use, shape int) (p phrase, found bool) {
	p.shape = shape
	for i := range shapes[shape][0] + 1 + shapes[shape][1] {
		if p.words[i] = u.At(i - shapes[shape][0]); p.words[i] == uses.None {
			return p, false
		}
	}
	return p, true
}

func (p phrase) ids() []int32 { return p.words[:shapes[p.shape][0]+1+shapes[p.shape][1]] }

func (p phrase) has(u *uses.Use) bool {
	own, found := phraseAt(u, p.shape)
	return found && own == p
}

// isFixed reports whether a phrase reaches as far as a word with a meaning of its own. With function words alone it shows
// the word's grammar, as "want of" and "want to" do, and a change of that is one of meaning.
func (w word) isFixed(p phrase) bool {
	ids := p.ids()
	return shapes[p.shape][0] > 0 && w.space.Share(ids[0]) < functionShare || shapes[p.shape][1] > 0 && w.space.Share(ids[len(ids)-1]) < functionShare
}

func (w word) spell(p phrase) string { return strings.Join(w.space.Spell(p.ids(), len(p.words)), " ") }

// leadingPhrases returns for each side the fixed phrase whose share there most exceeds its share on the other, and by how much.
func (w word) leadingPhrases() (leading [2]phrase, leads [2]float64) {
	counts := map[phrase][2]int{}
	for side := range w.uses {
		for i := range w.uses[side] {
			for shape := range shapes {
				if p, found := phraseAt(&w.uses[side][i], shape); found {
					count := counts[p]
					count[side]++
					counts[p] = count
				}
			}
		}
	}
	for p, count := range counts {
		gain := float64(count[1])/float64(len(w.uses[1])) - float64(count[0])/float64(len(w.uses[0]))
		side, lead := 1, math.Abs(gain)
		if gain < 0 {
			side = 0
		}
		if lead < leads[side] || lead == 0 || count[side] < 3 || !w.isFixed(p) {
			continue
		}
		if lead > leads[side] || cmp.Or(p.shape-leading[side].shape, strings.Compare(w.spell(p), w.spell(leading[side]))) < 0 {
			leading[side], leads[side] = p, lead
		}
	}
	return leading, leads
}

// phrases returns the signal of the phrase whose share moved most. If the other period has a phrase of its own, as when
// "regular session" gives way to "regular migration", and less is left without both, both are set aside.
func (w word) phrases() Signal {
	leading, leads := w.leadingPhrases()
	side := 1
	if leads[0] > leads[1] {
		side = 0
	}
	if leads[side] == 0 {
		return Signal{Left: math.NaN()}
	}
	main, other := leading[side], leading[1-side]
	s := w.setAside(w.spell(main), main.has)
	s.because = s.What + ": " + w.part(s.Shares[side], side)
	if leads[1-side] >= largePart/2 && !s.leavesUnder(phraseLeft) {
		if both := w.setAside("", func(u *uses.Use) bool { return main.has(u) || other.has(u) }); both.leavesUnder(phraseLeft) {
			s.Left, s.because = both.Left, s.because+"; "+w.spell(other)+": "+w.part(w.setAside("", other.has).Shares[1-side], 1-side)
		}
	}
	s.holds = s.most >= fewestOfKind && leads[side] >= largePart && s.leavesUnder(phraseLeft)
	return s
}
