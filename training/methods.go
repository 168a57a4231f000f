package training

import (
	"context"
	"fmt"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/params"
	"lexshift/store"
	"lexshift/training/internal/work"
)

// method is a way to get comparable vectors for the periods of a run.
type method struct {
	name   string
	family family // decides which settings it takes, and their defaults
	plan   func(*input) (plan, error)
}

// The first method is the default.
var methods = []method{
	{"sgns-op", skipGram | rotated, func(in *input) (plan, error) { return planSeparate(in, skipGramTrainer(in.Settings)), nil }},
	{"sgns-wi", skipGram, planInjection},
	{"sgns-vi", skipGram | chained, func(in *input) (plan, error) { return planChains(in, skipGramTrainer(in.Settings)), nil }},
	{"glove-op", gloVe | rotated, func(in *input) (plan, error) { return planSeparate(in, gloVeTrainer(in)), nil }},
	{"glove-vi", gloVe | chained, func(in *input) (plan, error) { return planChains(in, gloVeTrainer(in)), nil }},
	{"ppmi", counting, planPPMI},
	{"elmo", eLMo, planELMo},
	{"transformer", encoder, planTransformer},
}

// plan is a method's independent tasks, and what makes one result of theirs once they have all finished.
type plan struct {
	stage string // what the tasks do, unless that is training
	// fetch, unless nil, downloads what the first task needs. That task calls it too, but a cluster's nodes may have no network.
	fetch  func(context.Context) error
	tasks  []work.Task
	finish func() (trained, error)
}

// trained is what a method returns.
type trained struct {
	periods []analysis.Period // those of the input, with their vectors in one space unless the method gives vectors to uses
	models  []analysis.Model  // of a method that does
	losses  []store.Loss
	tied    bool // whether the words other than the targets have one vector for all periods
	encoder *params.Encoder
}

// family is a set of kinds of method.
type family uint

const (
	skipGram family = 1 << iota
	gloVe
	counting
	chained
	eLMo
	encoder
	rotated
)

// families has the name that help gives each.
var families = []struct {
	family
	name string
}{{skipGram, "sgns"}, {gloVe, "glove"}, {counting, "ppmi"}, {chained, "the -vi methods"}, {rotated, "the -op methods"}, {eLMo, "elmo"}, {encoder, "transformer"}}

func (f family) String() string {
	var names []string
	for _, one := range families {
		if f&one.family != 0 {
			names = append(names, one.name)
		}
	}
	return strings.Join(names, ", ")
}

// ofUses reports whether the method gives a vector to each sampled use of the targets, and none to words.
func (m method) ofUses() bool { return m.family&(eLMo|encoder) != 0 }

// WordMethods returns those of Methods that give every word a vector.
func WordMethods() []string {
	var names []string
	for _, m := range methods {
		if !m.ofUses() {
			names = append(names, m.name)
		}
	}
	return names
}

// Methods returns the names that Settings.Method takes.
func Methods() (names []string) {
	for _, m := range methods {
		names = append(names, m.name)
	}
	return names
}

func methodList() string { return strings.Join(Methods(), ", ") }

func findMethod(name string) (method, error) {
	for _, m := range methods {
		if m.name == name {
			return m, nil
		}
	}
	return method{}, fmt.Errorf("--method %q is unknown; choose from %s", name, methodList())
}

// method returns the method of the settings, or for an unknown one, such as an import's, one of no family.
func (s Settings) method() method {
	m, _ := findMethod(s.Method)
	return m
}
