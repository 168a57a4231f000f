package training

import (
	"slices"

	"lexshift/internal/say"
	"lexshift/training/contexttest"
)

const (
	// minUnits in each of two periods allow 184,756 shuffles, enough for a p that survives testing a whole vocabulary.
	minUnits = 10
	// blocks is how many runs of sentences a period with too few documents is cut into.
	blocks = 200
	// maxUnits bounds the test's memory. Past it, units that follow each other are joined, which is no less valid.
	maxUnits = 10_000
)

// units gathers the sentences of each unit.
func (j *job) units() (units []contexttest.Unit) {
	numbers := j.sentenceUnits()
	for position, p := range j.periods {
		for _, document := range p.Documents {
			for i, sentence := range j.text.Sentences([]int{document}) {
				unit := int(numbers[document][i])
				for len(units) <= unit {
					units = append(units, contexttest.Unit{Period: position})
				}
				units[unit].Sentences = append(units[unit].Sentences, sentence)
			}
		}
	}
	return units
}

// sentenceUnits divides each period into what the test shuffles, and says where that is not what was asked for.
// It returns the number of the unit by document and sentence.
func (j *job) sentenceUnits() [][]int32 {
	numbers, units := make([][]int32, len(j.documents)), 0
	j.shuffled = map[string]string{}
	var fewValues, fewDocuments []string
	lacking := 0
	for _, p := range j.periods {
		var groups [][]int
		kind := "documents"
		if j.Unit != "" {
			var without int
			groups, without = j.groupByUnit(p.Documents)
			if lacking += without; len(groups) >= minUnits {
				kind = j.Unit
			} else {
				groups, fewValues = nil, append(fewValues, p.Name)
			}
		}
		if groups == nil {
			groups = slices.Collect(slices.Chunk(p.Documents, 1))
		}
		if len(groups) >= minUnits {
			for joined := range slices.Chunk(groups, (len(groups)+maxUnits-1)/maxUnits) {
				for _, document := range slices.Concat(joined...) {
					numbers[document] = slices.Repeat([]int32{int32(units)}, len(j.text.Documents[document].Ends))
				}
				units++
			}
		} else {
			units += j.cutIntoBlocks(p.Documents, units, numbers)
			kind, fewDocuments = "blocks of sentences", append(fewDocuments, p.Name)
		}
		j.shuffled[p.Name] = kind
	}
	if lacking > 0 {
		j.report.Note("No %s for %s; each is shuffled by itself.", j.Unit, say.Count(lacking, "document"))
	}
	if len(fewValues) > 0 {
		j.report.Note("Fewer than %d values of %s in %s, too few to shuffle: p and q do not guard against the habits of one %[2]s there.", minUnits, j.Unit, say.Some(fewValues))
	}
	if len(fewDocuments) > 0 {
		j.report.Note("Fewer than %d documents in %s, so the context test shuffles blocks of sentences there; one text's habits can then pass for change.", minUnits, say.Some(fewDocuments))
	}
	return numbers
}

// cutIntoBlocks numbers runs of sentences from first on, and returns how many there are.
func (j *job) cutIntoBlocks(documents []int, first int, numbers [][]int32) int {
	size, seen := (len(j.text.Sentences(documents))+blocks-1)/blocks, 0
	for _, document := range documents {
		for range j.text.Documents[document].Ends {
			numbers[document], seen = append(numbers[document], int32(first+seen/size)), seen+1
		}
	}
	return (seen + size - 1) / size
}

// groupByUnit joins the documents that share a value of --unit, and counts those that have none.
func (j *job) groupByUnit(documents []int) (groups [][]int, lacking int) {
	places := map[string]int{}
	for _, document := range documents {
		value := j.documents[document].Unit
		place, seen := places[value]
		if value == "" {
			lacking++
		}
		if !seen || value == "" {
			place, places[value], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[place] = append(groups[place], document)
	}
	return groups, lacking
}
