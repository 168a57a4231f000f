package sqlfiles

import (
	"regexp"
	"slices"
	"strings"
)

// defined has the names of the views and macros that each format added, from format 1.
// The current format needs no entry until a later one follows it.
var defined = []string{
	`_vector_pair _one_minus_cosine cosine_distance euclidean_distance manhattan_distance canberra_distance braycurtis_distance
	_centred correlation_distance jensen_shannon apd _sum_of_vectors prt _models _counted _uses _too_rare_in _too_rare _passes
	word_changes turning_points appearances _replaced _spelled _nearest neighbours neighbours_by_period trajectory _joined
	_all_sentences _sentences_with _similarity concordance spelling_candidates senses sense_sentences`,
	`alignments reprint_shares collocates onset_curve`,
}

var definition = regexp.MustCompile(`CREATE OR REPLACE (?:VIEW|MACRO) (\w+)`)

// DefinedSince returns the views and macros of Definitions that a file of the given format does not have.
// Whatever bears such a name in that file is its owner's.
func DefinedSince(format int) (names []string) {
	old := strings.Fields(strings.Join(defined[:min(format, len(defined))], " "))
	for _, match := range definition.FindAllStringSubmatch(Definitions(), -1) {
		if !slices.Contains(old, match[1]) {
			names = append(names, match[1])
		}
	}
	return names
}
