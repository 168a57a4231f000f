package training

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/store"
)

// method is a way to get comparable vectors for the periods of a run.
type method struct {
	name string
	// takes lists the flags that it has a use for, of those that not every method has.
	takes    []string
	defaults func(*Settings) // nil where Defaults has them
	// recall, unless nil, reads what it needs of the database before the corpus is read.
	recall func(*job, context.Context, *store.DB) error
	// ofUses says that it gives a vector to each sampled use of the targets, and none to words.
	ofUses bool
	plan   func(*job) plan
}

var (
	wordFlags     = []string{"dim", "window", "seeds"}
	skipGramFlags = slices.Concat(wordFlags, []string{"epochs", "rate", "negative", "sample", "exponent", "hogwild"})
	gloveFlags    = slices.Concat(wordFlags, []string{"epochs", "rate", "x-max", "hogwild"})
	chainFlags    = []string{"normalise", "centre"}
	useFlags      = []string{"max-uses", "model", "layers"}
)

// The first method is the default.
var methods = []method{
	{name: "sgns-op", takes: skipGramFlags, plan: func(j *job) plan { return j.separately(j.skipGram()) }},
	{name: "sgns-wi", takes: skipGramFlags, plan: (*job).injected},
	{name: "sgns-vi", takes: slices.Concat(skipGramFlags, chainFlags), plan: func(j *job) plan { return j.inChains(j.skipGram()) }},
	{name: "glove-op", takes: gloveFlags, defaults: gloveDefaults, plan: func(j *job) plan { return j.separately(j.glove()) }},
	{name: "glove-vi", takes: slices.Concat(gloveFlags, chainFlags), defaults: gloveDefaults, plan: func(j *job) plan { return j.inChains(j.glove()) }},
	{name: "ppmi", takes: slices.Concat(wordFlags, []string{"exponent"}), plan: (*job).counted},
	{
		name: "elmo", takes: slices.Concat(useFlags, []string{"dim", "epochs", "rate", "negative", "char-dim", "filters", "highways", "lstm-layers", "joint"}),
		defaults: elmoDefaults, recall: (*job).recallELMo, ofUses: true, plan: (*job).languageModels,
	},
	{name: "transformer", takes: slices.Concat(useFlags, []string{"max-pieces", "mark", "python"}), defaults: transformerDefaults, ofUses: true, plan: (*job).pretrained},
}

// WordMethods returns those of Methods that give every word a vector.
func WordMethods() []string {
	return slices.DeleteFunc(Methods(), func(name string) bool { m, _ := findMethod(name); return m.ofUses })
}

// Methods returns the names that Settings.Method takes.
func Methods() (names []string) {
	for _, m := range methods {
		names = append(names, m.name)
	}
	return names
}

func findMethod(name string) (method, error) {
	for _, m := range methods {
		if m.name == name {
			return m, nil
		}
	}
	return method{}, fmt.Errorf("--method %q is unknown; choose from %s", name, strings.Join(Methods(), ", "))
}

// Ignores reports whether a flag, named without its dashes, belongs to other methods only.
func (s Settings) Ignores(flag string) bool {
	own, _ := findMethod(s.Method)
	return !slices.Contains(own.takes, flag) && slices.ContainsFunc(methods, func(m method) bool { return slices.Contains(m.takes, flag) })
}

// unused returns the keys of params that belong to other methods only.
func (s Settings) unused() (keys []string) {
	for _, m := range methods {
		for _, flag := range m.takes {
			if s.Ignores(flag) {
				keys = append(keys, strings.ReplaceAll(flag, "-", "_"))
			}
		}
	}
	return keys
}

// WithMethod returns default settings under a method, whose own defaults then replace the general ones.
func (s Settings) WithMethod(name string) Settings {
	if m, err := findMethod(name); err == nil && m.defaults != nil {
		m.defaults(&s)
	}
	s.Method = name
	return s
}
