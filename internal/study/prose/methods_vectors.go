package prose

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	pretrained "lexshift/internal/encoder"
	"lexshift/internal/params"
	"lexshift/internal/say"
)

// describeVectors says how a run's vectors were made, and how those of its periods became comparable.
func (m *Methods) describeVectors(f runFacts) {
	model, comparable, _ := strings.Cut(f.Method, "-")
	size := fmt.Sprintf("%d dimensions, a window of %s on each side", f.Dim, say.Count(f.Window, "word"))
	epochs := say.Count(f.Epochs, "epoch")
	switch model {
	case "sgns":
		m.say("Word vectors were trained by skip-gram with negative sampling %s, with %s, %s, %s drawn by their counts to the power %v, "+
			"a subsampling threshold of %v and a learning rate of %v.",
			m.cite("mikolov2013"), size, epochs, say.Count(f.Negative, "noise word"), f.Exponent, f.Sample, f.Rate)
	case "glove":
		m.say("Word vectors were trained by GloVe %s, with %s, %s, an x-max of %v and a learning rate of %v.",
			m.cite("pennington2014"), size, epochs, f.XMax, f.Rate)
	case "ppmi":
		m.say("Word vectors came from one truncated SVD of all periods' matrices of positive pointwise mutual information %s, "+
			"with %s and the counts of contexts raised to the power %v.", m.cite("levy2015"), size, f.Exponent)
	case "elmo":
		m.describeELMo(f)
	case "transformer":
		m.describeEncoder(f)
	default:
		aligned := f.Aligned != nil && *f.Aligned
		m.say("The vectors, of %d dimensions, were trained elsewhere%s.", f.Dim, onlyIf(aligned, " and aligned by orthogonal Procrustes"))
		return
	}
	m.describeComparability(f, comparable)
	m.say("A word needed %s in a period. The seed was %d%s.", say.Count(f.MinCount, "use"), f.Seed,
		onlyIf(f.Seeds > 1, fmt.Sprintf(", and %d models were averaged for each period", f.Seeds)))
	if study, isKnown := studiesOfPresets[f.Preset]; isKnown {
		m.say("These settings began from those of an earlier study %s.", m.cite(study))
	}
}

// studiesOfPresets has the key of the reference whose settings each preset has.
var studiesOfPresets = map[string]string{"romanian": "truica2023", "gloveinit": "jain2020"}

// describeComparability takes the part of the method's name after its hyphen.
func (m *Methods) describeComparability(f runFacts, way string) {
	switch way {
	case "op":
		lengths := "after scaling the vectors to unit length"
		if f.KeepLengths {
			lengths = "keeping the vectors' lengths"
		}
		m.say("Each period had its own model, and the models were aligned by orthogonal Procrustes %s, %s.", m.cite("hamilton2016"), lengths)
	case "wi":
		moving := "word"
		if f.OnlyTargetsMove {
			moving = "target"
		}
		m.say("One model was trained on all periods, in which each %s had a vector for each period %s.", moving, m.cite("dubossarsky2019"))
	case "vi":
		m.say("Each period's model started from that of the period before %s%s%s.",
			m.cite("kim2014"), onlyIf(f.Normalise, ", scaled to unit length"), onlyIf(f.Centre, ", centred"))
	}
}

func (m *Methods) describeELMo(f runFacts) {
	var origin string
	switch {
	case f.Model != "":
		origin = "taken from the run " + f.Model
	case f.Joint:
		origin = "trained for " + say.Count(f.Epochs, "epoch") + " on all periods together"
	default:
		origin = "trained for " + say.Count(f.Epochs, "epoch") + " on each period"
	}
	m.say("Up to %d uses of each target in each period were embedded by ELMo models %s of %d dimensions and %s, %s.",
		f.MaxUses, m.cite("peters2018"), f.Dim, say.Count(f.LSTMLayers, "LSTM layer"), origin)
}

func (m *Methods) describeEncoder(f runFacts) {
	encoder := cmp.Or(f.Encoder, new(params.Encoder))
	model := f.Model
	if strings.Contains(strings.ToLower(filepath.Base(model)), "xl-lexeme") {
		model += " " + m.cite("cassotti2023")
	}
	if encoder.Adapter != "" {
		model = fmt.Sprintf("%s, which is lexshift's adapter %s, trained on SemCor and on wordnets, for the base %s",
			pretrained.Small, encoder.Adapter, pretrained.SmallBase.Name)
	}
	if encoder.Revision != "" {
		model += " in its revision " + encoder.Revision
	}
	layers := "its last layer"
	if !slices.Equal(f.Layers, []int{-1}) {
		layers = fmt.Sprintf("the layers %s (0 is the input and -1 the last)", strings.Trim(fmt.Sprint(f.Layers), "[]"))
	}
	m.say("Up to %d uses of each target in each period were embedded by the model %s, from %s over at most %d word pieces.",
		f.MaxUses, model, layers, f.MaxPieces)
	if f.Bits == 8 {
		m.say("Its linear layers were computed in 8 bits.")
	}
	if encoder.Marked {
		m.say("The word stood between marks, and its vector is the mean over the whole passage.")
	}
}
