package main

import (
	"context"
	"slices"

	"github.com/spf13/pflag"

	"lexshift/internal/input/tokenise"
	"lexshift/internal/input/wordlist"
	"lexshift/training"
)

// settingValue is the pflag.Value of a row of the table of settings. It keeps what it is given in values, under the setting's name.
type settingValue struct {
	training.Setting
	values map[string][]string
}

func (v settingValue) String() string { return "" }

func (v settingValue) Set(typed string) (err error) {
	if earlier := v.values[v.Name]; v.Type() == "ints" && earlier != nil {
		typed = earlier[0] + "," + typed
	}
	v.values[v.Name], err = v.Parse(typed)
	return err
}

// defineSettings declares the flags of the named settings, or without names of all, and returns the map that gets their values.
func defineSettings(flags *pflag.FlagSet, names ...string) map[string][]string {
	values := map[string][]string{}
	for _, setting := range training.AllSettings() {
		if names != nil && !slices.Contains(names, setting.Name) {
			continue
		}
		inGroup(flags, setting.Group, func() {
			if flag := flags.VarPF(settingValue{setting, values}, setting.Name, "", setting.Help()); setting.Type() == "bool" {
				flag.NoOptDefVal, flag.DefValue = "true", "false"
			}
		})
	}
	return values
}

// trainFlags are the flags that train and run share, and the runs that they ask for.
type trainFlags struct {
	request                     training.Request
	like, phrasesFile, goldFile string
	lemmasFile                  string
	flags                       *pflag.FlagSet
	declared                    []string
	runs                        []training.GridRun
}

func (t *trainFlags) define(flags *pflag.FlagSet) {
	t.flags = flags
	t.declared = declaredBy(flags, func() {
		t.request.Values = defineSettings(flags)
		inGroup(flags, training.GroupCommon, func() {
			flags.StringVar(&t.like, "like", "", "repeat this `RUN`: its settings, periods and words, but for the flags that are given")
		})
		inGroup(flags, training.GroupTexts, func() {
			flags.StringVar(&t.phrasesFile, "phrases", "", "`FILE` of expressions, such as human rights, that count as one word in this run")
			flags.StringVar(&t.lemmasFile, "lemmas", "", "`FILE` with the columns form and lemma: this run reads each form as its lemma")
			flags.StringVar(&t.goldFile, "gold", "", "take the words of this gold list or `FOLDER` as targets")
		})
		inGroup(flags, training.GroupModel, func() {
			flags.StringVar(&t.request.Preset, "preset", "", "start from a paper's settings, by `NAME`: romanian or gloveinit")
		})
	})
}

// resolve turns the flags into runs. Only --like reads the database at path.
func (t *trainFlags) resolve(ctx context.Context, cl *call, path string, rule ruleFlags) (err error) {
	t.request.Rule = rule.Change
	t.request.Command = givenCommand(cl, "train", nil, append(t.declared, "words", "max-q", "min-score", "threshold", "encoding"))
	if t.like != "" {
		like, err := training.Like(ctx, cl.database(path), t.like)
		if err != nil {
			return err
		}
		t.request.Like = &like
	}
	var notes []string
	if t.runs, notes, err = t.request.Runs(); err != nil {
		return usageError{err}
	}
	for _, note := range notes {
		cl.report.Note("%s", note)
	}
	t.each(func(s *training.Settings) { s.Memory, s.MemoryIsLimit = cl.memory, t.flags.Changed("memory") })
	return nil
}

// each applies a change to the settings of every run.
func (t *trainFlags) each(change func(*training.Settings)) {
	for i := range t.runs {
		change(&t.runs[i].Settings)
	}
}

// readLists gives the runs the targets, phrases and lemmas of the files that were named, and returns those targets.
func (t *trainFlags) readLists(cl *call, encoding encodingFlag, wordsFile string) (words []string, err error) {
	if words, err = encoding.readWords(cl, wordsFile); err != nil {
		return nil, err
	}
	phrases, err := encoding.readWords(cl, t.phrasesFile)
	if err != nil {
		return nil, err
	}
	if t.goldFile != "" {
		lists, err := wordlist.GoldReader{Encoding: encoding.Encoding, Report: cl.report}.Read([]string{t.goldFile})
		if err != nil {
			return nil, err
		}
		for _, list := range lists {
			for _, label := range list.Labels {
				words = append(words, label.Word)
			}
		}
	}
	t.each(func(s *training.Settings) {
		if words != nil {
			s.Words = words
		}
		if phrases != nil {
			s.Phrases = phrases
		}
	})
	return words, t.readLemmas(cl, encoding)
}

// readLemmas gives the runs the table of --lemmas. The empty name takes away the one that --like gave them.
func (t *trainFlags) readLemmas(cl *call, encoding encodingFlag) (err error) {
	if !t.flags.Changed("lemmas") {
		return nil
	}
	var path string
	var table []tokenise.LemmaRow
	if t.lemmasFile != "" {
		path = t.request.Command.Absolute(t.lemmasFile)
		if table, err = wordlist.ReadLemmas(t.lemmasFile, encoding.Encoding, cl.report); err != nil {
			return err
		}
	}
	for i := range t.runs {
		t.runs[i].Lemmas, t.runs[i].LemmaTable = path, table
		if err := t.runs[i].Validate(); err != nil {
			return usageError{err}
		}
	}
	return nil
}
