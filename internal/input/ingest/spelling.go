package ingest

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"lexshift/internal/input/tokenise"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// SpellingFile is the rules that one file gave to a corpus's spelling map.
type SpellingFile struct {
	Path  string             `json:"path"` // absolute
	Rules []tokenise.Variant `json:"rules"`
}

// RulesOf returns the rules that make a spelling map again.
func RulesOf(spelling tokenise.Spelling) (rules []tokenise.Variant) {
	const place = "the corpus's map"
	for _, letters := range spelling.Letters {
		rules = append(rules, tokenise.Variant{From: letters[0], To: letters[1], Letters: true, Place: place})
	}
	for _, from := range slices.Sorted(maps.Keys(spelling.Words)) {
		rules = append(rules, tokenise.Variant{From: from, To: spelling.Words[from], Place: place})
	}
	return rules
}

// isVersionOf reports whether a file takes the place of an earlier one: it is the same file, also after its folder was moved.
func (f SpellingFile) isVersionOf(earlier SpellingFile) bool {
	if f.Path == earlier.Path {
		return true
	}
	_, err := os.Stat(earlier.Path)
	return filepath.Base(f.Path) == filepath.Base(earlier.Path) && errors.Is(err, os.ErrNotExist)
}

// SpellingChange says what a file did to a corpus's spelling map.
type SpellingChange struct {
	Files   []SpellingFile // that make the map now, the newest last
	Dropped []string       // the variants whose earlier rules no longer hold
}

// addSpelling returns the files of a map after some more were given. Files add up, and for one variant the newest wins.
// A file that is given again replaces its own rules, and one without rules clears the map.
func addSpelling(earlier, given []SpellingFile, rules tokenise.Rules) (change SpellingChange) {
	rules.Spelling = tokenise.Spelling{}
	tokeniser := tokenise.New(rules)
	normalised := func(rule tokenise.Variant) tokenise.Variant {
		return tokenise.Variant{From: tokeniser.Sentence(rule.From).Tokens, To: tokeniser.Sentence(rule.To).Tokens, Letters: rule.Letters}
	}
	variantOf := func(rule tokenise.Variant) tokenise.Variant {
		return normalised(tokenise.Variant{From: rule.From, Letters: rule.Letters})
	}
	change.Files = earlier
	for _, file := range given {
		change.Files = file.addTo(change.Files, variantOf)
	}
	settled := map[tokenise.Variant]bool{} // the rules that hold, or have been named as dropped
	for _, rule := range change.rules() {
		settled[normalised(rule)] = true
	}
	for _, file := range slices.Concat(earlier, given) {
		for _, rule := range file.Rules {
			if own := normalised(rule); !settled[own] {
				change.Dropped = append(change.Dropped, rule.From)
				settled[own] = true
			}
		}
	}
	return change
}

// addTo returns some earlier files, less the rules that this one replaces or overrules, and then this one.
// variantOf gives the same value for two rules that are about the same variant.
func (f SpellingFile) addTo(earlier []SpellingFile, variantOf func(tokenise.Variant) tokenise.Variant) (files []SpellingFile) {
	if len(f.Rules) == 0 {
		return nil
	}
	own := map[tokenise.Variant]bool{}
	for _, rule := range f.Rules {
		own[variantOf(rule)] = true
	}
	for _, file := range earlier {
		stillHold := slices.DeleteFunc(slices.Clone(file.Rules), func(rule tokenise.Variant) bool { return own[variantOf(rule)] })
		if len(stillHold) > 0 && !f.isVersionOf(file) {
			files = append(files, SpellingFile{file.Path, stillHold})
		}
	}
	return append(files, f)
}

// rules returns those of all the files, in order.
func (c SpellingChange) rules() (all []tokenise.Variant) {
	for _, file := range c.Files {
		all = append(all, file.Rules...)
	}
	return all
}

// report says what the map holds, what it lost, and how many stored sentences it changed.
func (c SpellingChange) report(respelt int64, report progress.Reporter) {
	var sources []string
	for _, file := range c.Files {
		sources = append(sources, say.Number(len(file.Rules))+" from "+filepath.Base(file.Path))
	}
	size := say.Count(len(c.rules()), "rule")
	if len(sources) > 1 {
		size += " (" + say.Some(sources) + ")"
	}
	report.Note("The spelling map has %s; it changed %s stored before. Earlier runs keep their own.", size, say.Count(respelt, "sentence"))
	say.IfAny(report, "This removed or overruled %s from before, for: %s.", "rule", c.Dropped)
}
