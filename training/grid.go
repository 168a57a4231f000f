package training

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/invocation"
	"lexshift/internal/period"
	"lexshift/internal/rule"
)

// maxGrid keeps a slip of the keyboard from starting weeks of training.
const maxGrid = 200

// Request is what a command asks for, which is one run or a grid of them.
type Request struct {
	// Values holds what Setting.Parse returned for each flag that was given, by its name.
	Values map[string][]string
	Preset string
	Rule   rule.Change
	// Like, unless nil, is what the function Like returned for an earlier run.
	Like    *Settings
	Command invocation.Command
}

// GridRun is one run of a request.
type GridRun struct {
	Settings
	Label string // the values that tell it from the others, as in dim50-window5
}

// Runs returns a valid run for each combination of the values, and a note for each flag that does nothing.
// A method's defaults yield to the earlier run, that to the preset, and that to the flags.
func (r Request) Runs() (runs []GridRun, notes []string, err error) {
	preset, known := presets[strings.ToLower(r.Preset)]
	if !known && r.Preset != "" {
		return nil, nil, fmt.Errorf("--preset %q is unknown; choose from %s", r.Preset, strings.Join(slices.Sorted(maps.Keys(presets)), ", "))
	}
	combinations, err := r.combinations()
	if err != nil {
		return nil, nil, err
	}
	for _, given := range combinations {
		run, idle, err := r.run(given, preset)
		if err != nil {
			return nil, nil, err
		}
		notes = append(notes, idle...)
		if !slices.ContainsFunc(runs, func(other GridRun) bool { return other.Label == run.Label }) {
			runs = append(runs, run)
		}
	}
	return runs, slices.Compact(slices.Sorted(slices.Values(notes))), nil
}

// AnalyseOptions returns what the request asks of a stored run. Its values are those of the AnalyseSettings.
func (r Request) AnalyseOptions(run string) (AnalyseOptions, error) {
	runs, _, err := r.Runs()
	if err != nil {
		return AnalyseOptions{}, err
	}
	s := runs[0]
	return AnalyseOptions{Run: run, Unit: s.Unit, Rule: r.Rule, Name: s.Name, Corpus: s.Corpus, Spec: s.Spec, Where: s.Where, Threads: s.Threads, Command: r.Command}, nil
}

// combinations returns each way to take one value of every given setting. The last setting varies fastest.
func (r Request) combinations() ([]map[string]string, error) {
	combinations := []map[string]string{{}}
	for _, setting := range AllSettings() {
		values := r.Values[setting.Name]
		if values == nil {
			continue
		}
		if len(combinations)*len(values) > maxGrid {
			return nil, fmt.Errorf("the grid has more than %d runs, which is the limit; give fewer values", maxGrid)
		}
		var longer []map[string]string
		for _, combination := range combinations {
			for _, value := range values {
				longer = append(longer, maps.Clone(combination))
				longer[len(longer)-1][setting.Name] = value
			}
		}
		combinations = longer
	}
	return combinations, nil
}

// run returns the run of one combination, and a note for each given flag that it has no use for.
func (r Request) run(given, preset map[string]string) (run GridRun, idle []string, err error) {
	run.Settings = r.start(cmp.Or(given["method"], preset["method"]), given)
	run.Preset, run.Command = strings.ToLower(r.Preset), r.Command
	var label []string
	for _, setting := range table(&run.Settings) {
		value, isGiven := given[setting.Name]
		switch {
		case isGiven && !setting.takenBy(run.method()):
			idle = append(idle, fmt.Sprintf("%s has no use for --%s.", run.Method, setting.Name))
			run.Command = run.Command.With(setting.Name, "")
		case isGiven && setting.needs != "" && given[setting.needs] == "":
			idle = append(idle, fmt.Sprintf("--%s does nothing without --%s.", setting.Name, setting.needs))
			err = setting.set(value)
		case isGiven:
			if err = setting.set(value); len(r.Values[setting.Name]) > 1 {
				label = append(label, strings.TrimPrefix(setting.Name, "method")+value)
				run.Command = run.Command.With(setting.Name, value)
			}
		case preset[setting.Name] != "" && setting.takenBy(run.method()):
			err = setting.set(preset[setting.Name])
		}
		if err != nil {
			return run, nil, fmt.Errorf("--%s: %w", setting.Name, err)
		}
	}
	if run.Label = strings.Join(label, "-"); run.Name != "" && run.Label != "" {
		run.Name += "-" + run.Label
		run.Command = run.Command.With("name", run.Name)
	}
	if run.Rule, err = cmp.Or(r.Rule, rule.Change{Threshold: preset["threshold"]}).Apply(run.Rule); err != nil {
		return run, nil, err
	}
	return run, idle, run.Validate()
}

// start returns the settings of a method before the preset and the flags apply: its defaults, or those of the earlier run.
// Under another method than that run's, what it had only by its own method's default is not taken over.
func (r Request) start(method string, given map[string]string) Settings {
	if r.Like == nil {
		return Defaults().WithMethod(cmp.Or(method, methods[0].name))
	}
	s := *r.Like
	if method != "" && method != s.Method {
		old, fresh := Defaults().WithMethod(s.Method), Defaults().WithMethod(method)
		olds, freshes := table(&old), table(&fresh)
		for i, setting := range table(&s) {
			if setting.text() == olds[i].text() || !setting.takenBy(fresh.method()) || setting.Name == "model" {
				_ = setting.set(freshes[i].text()) // a value that was written by text
			}
		}
		s.Method = method
	}
	// A flag also replaces those that it cannot stand beside.
	if cmp.Or(given["split"], given["periods"], given["every"]) != "" {
		s.Spec = period.Spec{By: s.By}
	}
	if given["corpus"] != "" && given["corpus"] != s.Corpus {
		s.Paths = nil
	}
	if given["hogwild"] == "true" {
		s.Shards = 0
	}
	if given["stems"] == "true" {
		s.Lemmas, s.LemmaTable = "", nil
	}
	if r.Command.Has("lemmas") {
		s.Stems = false
	}
	if given["unit"] != "" {
		s.NoTest = false
	}
	if given["no-test"] == "true" && !s.method().ofUses() {
		s.Unit = ""
	}
	return s
}
