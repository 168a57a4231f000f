package ingest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/input/tokenise"
	"lexshift/internal/say"
)

// firstCorpus names a corpus that was given no name.
const firstCorpus = "main"

// openCorpus returns the name and rules of the corpus to add to, which it creates if there is none and there are PATHs.
func (in ingestion) openCorpus() (string, tokenise.Rules, error) {
	name, rules, isNew, err := in.findCorpus()
	if isNew {
		err = in.store.CreateCorpus(name, rules)
	}
	return name, rules, err
}

// findCorpus is openCorpus without the creating.
func (in ingestion) findCorpus() (name string, rules tokenise.Rules, isNew bool, err error) {
	asked := in.job.Rules
	asked.Tokenized, asked.Version = asked.Tokenized || in.listing.Tokenized, tokenise.Latest
	asked.KeepCase = asked.KeepCase && !asked.Tokenized // which keeps it anyway
	name = cmp.Or(in.listing.Corpus, in.job.Corpus)
	found, absent, err := in.store.FindCorpus(name)
	if absent && len(in.listing.Roots) > 0 {
		return cmp.Or(name, firstCorpus), asked, true, nil
	}
	if err == nil {
		rules, err = in.store.Rules(found)
	}
	if err != nil {
		return "", asked, false, err
	}
	inherited, err := inheritedFlags(found, asked, rules)
	if len(inherited) > 0 && len(in.listing.Roots) > 0 {
		in.report.Note("The corpus %s keeps its %s.", found, strings.Join(inherited, ", "))
	}
	if lacks := rules.Lacks(); lacks != "" && len(in.listing.Roots) > 0 {
		in.report.Note("The corpus %s keeps the rules for words that it was made with. Only a new one (--corpus NAME) has %s.", found, lacks)
	}
	return found, rules, false, err
}

// inheritedFlags returns the flags that a corpus was made with and that were not given again.
// It fails if one that was given contradicts the corpus.
func inheritedFlags(corpus string, asked, stored tokenise.Rules) (inherited []string, err error) {
	// valueOf returns the value of a flag that takes none.
	valueOf := func(isSet bool) string {
		if isSet {
			return " "
		}
		return ""
	}
	for _, flag := range []struct{ name, asked, stored, unset string }{
		{"--tokenized", valueOf(asked.Tokenized), valueOf(stored.Tokenized), ""},
		{"--keep-case", valueOf(asked.KeepCase && !stored.Tokenized), valueOf(stored.KeepCase), ""},
		{"--lang", string(asked.Language), string(stored.Language), ""},
		{"--token", string(asked.Token), string(stored.Token), string(tokenise.Form)},
	} {
		written := strings.TrimSpace(flag.name + " " + flag.stored)
		had := "with " + written
		if flag.stored == flag.unset {
			had = "without " + flag.name
		} else if flag.asked == "" {
			inherited = append(inherited, written)
		}
		if flag.asked != "" && flag.asked != flag.stored {
			return nil, fmt.Errorf("the corpus %q was ingested %s; do the same, or start another corpus with --corpus NAME", corpus, had)
		}
	}
	if asked.Strip == nil && len(stored.Strip) > 0 {
		inherited = append(inherited, "--strip")
	}
	return inherited, nil
}

// withJobRules returns a corpus's rules with the job's patterns to strip and its spelling file, where it has them.
func (in ingestion) withJobRules(corpus string, rules tokenise.Rules) (_ tokenise.Rules, change SpellingChange, err error) {
	if in.job.Rules.Strip != nil {
		rules.Strip = slices.DeleteFunc(slices.Clone(in.job.Rules.Strip), func(pattern string) bool { return pattern == "" })
	}
	if in.job.Spelling == nil {
		return rules, change, nil
	}
	var earlier []SpellingFile
	if rules.Spelling.Version > 0 {
		if earlier, err = in.store.SpellingFiles(corpus); err != nil {
			return rules, change, err
		}
	}
	change = addSpelling(earlier, in.job.Spelling, rules)
	spelling, err := rules.NewSpelling(change.rules())
	if err == nil && !spelling.Equal(rules.Spelling) {
		spelling.Version = rules.Spelling.Version + 1
		rules.Spelling = spelling
	}
	return rules, change, err
}

// updateRules stores withJobRules, and respells the stored sentences. It returns the rules that now hold, and whether
// they differ from the old ones.
func (in ingestion) updateRules(old tokenise.Rules, result *Result) (rules tokenise.Rules, changed bool, err error) {
	rules, result.Spelling, err = in.withJobRules(result.Corpus, old)
	if err == nil && in.job.Rules.Strip != nil {
		lost := slices.DeleteFunc(slices.Clone(old.Strip), func(pattern string) bool { return slices.Contains(rules.Strip, pattern) })
		say.IfAny(in.report, "--strip takes the place of %s that the corpus had: %s. Give each one that is to stay.", "pattern", lost)
		err = in.store.SetStrip(result.Corpus, rules.Strip)
	}
	if err == nil && in.job.Spelling != nil {
		err = in.store.SetSpellingFiles(result.Corpus, result.Spelling.Files)
	}
	if err != nil || rules.Spelling.Version == old.Spelling.Version {
		return rules, !slices.Equal(rules.Strip, old.Strip), err
	}
	result.Respelt, err = in.store.Respell(result.Corpus, rules.Spelling, tokenise.New(rules).Respell)
	return rules, true, err
}
