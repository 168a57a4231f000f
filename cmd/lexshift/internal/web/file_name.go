package web

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// These are the tables and figures that rest on more than the two periods of their page, and so are not named after those.
var (
	ofWholeCorpus = []string{"forms", "entry_uses", "entry_curve"}
	ofWholeRun    = []string{"neighbours", "map", "trajectory", "frequency", "senses", "judged", "judged_senses"}
)

// unnamedParameters are those of an address that a file's name does not list as settings. The first line has those that say
// what the file is of, and so open its name. The rest choose a file, a view or a part of it.
var unnamedParameters = []string{
	"run", "corpus", "model", "pair", "period", "word", "words", "query", "sense", "metric", "event",
	"token", "save", "rows", "title", "csv", forExcel, "page", "toggled", "bar", "all", "q", "yaw", "pitch", "zoom", "panx", "pany",
}

// switches are the parameters of checkboxes, whose value says nothing.
var switches = []string{"changed", "regex", "no-reprints"}

var unsafeInName = regexp.MustCompile(`[^\pL\pM\pN.-]+`)

// fileName returns the name under which a table or a figure is saved: what it is of, its settings, its own name, and a digest of
// its content. The rest of the name is shortened, and has no signs such as the * of a query, so only the digest keeps all files apart.
func (req *request) fileName(name, extension string, content []byte) string {
	const longestPart, longestStem = 50, 160 // in bytes, of which a file system takes 255
	parts, isOfRankings := req.comparedIn[name]
	if !isOfRankings {
		parts = slices.Concat(req.textsOf(name), req.wordsInName(), req.settingsInName())
	}
	var shortened []string
	for _, part := range parts {
		shortened = append(shortened, firstBytes(part, longestPart))
	}
	stem := firstBytes(strings.Join(shortened, " "), longestStem) + " " + firstBytes(name, longestPart)
	stem = strings.TrimLeft(unsafeInName.ReplaceAllString(stem, "_"), "_.-")
	digest := sha256.Sum256(content)
	return fmt.Sprintf("%s_%x.%s", stem, digest[:4], extension)
}

// firstBytes returns as many whole characters from the start of a text as fit into some bytes.
func firstBytes(text string, most int) string {
	return strings.ToValidUTF8(text[:min(len(text), most)], "")
}

// textsOf names the texts on which a table or a figure rests: the corpus or the run, with the model and the periods.
func (req *request) textsOf(name string) []string {
	c := req.Choice
	corpus := cmp.Or(req.Run.Corpus, c.Counting.Corpus)
	if slices.Contains(ofWholeCorpus, name) {
		return []string{corpus}
	}
	texts := []string{cmp.Or(c.Run, corpus), req.Model()}
	switch {
	case slices.Contains(ofWholeRun, name):
		return texts
	case req.Period != "" && req.Period != bothPeriods:
		return append(texts, req.Period)
	}
	return append(texts, c.A, c.B)
}

// wordsInName names the words that a file is of: those that were typed, or else the ranking or the list that they are taken from.
func (req *request) wordsInName() []string {
	c := req.Choice
	switch {
	case c.Word != "" || c.Words != nil:
		return []string{c.Word, strings.Join(c.Words, " "), c.Sense}
	case slices.Contains([]string{"ranking", "distances", "space"}, req.pageName()):
		return []string{c.Metric}
	case req.pageName() == "appearances":
		return []string{cmp.Or(req.Query.Get("event"), evidence.Appears)}
	}
	return nil
}

// settingsInName names the other parameters of the address, as in min-300.
func (req *request) settingsInName() (settings []string) {
	for _, name := range slices.Sorted(maps.Keys(req.Query)) {
		value := strings.TrimSpace(strings.Join(req.Query[name], " "))
		isOverridden := name == "top" && req.Choice.Words != nil
		if value == "" || isOverridden || slices.Contains(unnamedParameters, name) {
			continue
		}
		if slices.Contains(switches, name) {
			settings = append(settings, name)
		} else {
			settings = append(settings, name+"-"+value)
		}
	}
	return settings
}

// nameAfter has a table or a figure named after the rankings that are in it, and after some settings, instead of the page's run.
func (req *request) nameAfter(name string, rankings []evidence.Ranking, settings ...string) {
	var parts []string
	for i, ranking := range rankings {
		parts = append(parts, ranking.Name)
		if isLast := i+1 == len(rankings); isLast || !store.SamePeriods(ranking.Pair, rankings[i+1].Pair) {
			parts = append(parts, ranking.A, ranking.B)
		}
	}
	if req.comparedIn == nil {
		req.comparedIn = map[string][]string{}
	}
	req.comparedIn[name] = append(parts, settings...)
}
