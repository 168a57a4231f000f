package training

import (
	"math"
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

// units is what the test shuffles, and where each sentence belongs.
type units struct {
	all       []contexttest.Unit
	documents []unitPlace
}

// unitPlace says that a document's sentence s is in the unit first + (before + s) / size.
type unitPlace struct{ first, before, size int }

func (u units) of(document, sentence int) int {
	place := u.documents[document]
	return place.first + (place.before+sentence)/place.size
}

// divideIntoUnits says where the units are not what was asked for.
func (j *job) divideIntoUnits() (u units) {
	u.documents, j.shuffled = make([]unitPlace, len(j.documents)), map[string]string{}
	var fewValues, fewDocuments []string
	lacking := 0
	for position, p := range j.periods {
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
				documents := slices.Concat(joined...)
				slices.Sort(documents)
				for _, document := range documents {
					u.documents[document] = unitPlace{first: len(u.all), size: math.MaxInt}
				}
				u.all = append(u.all, contexttest.Unit{Period: position, Passages: j.text.Of(documents)})
			}
		} else {
			j.cutIntoBlocks(position, &u)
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
	return u
}

// cutIntoBlocks adds a period's runs of sentences.
func (j *job) cutIntoBlocks(period int, u *units) {
	text := j.text.Of(j.periods[period].Documents)
	place := unitPlace{first: len(u.all), size: max(1, (text.Sentences()+blocks-1)/blocks)}
	for _, document := range j.periods[period].Documents {
		u.documents[document] = place
		place.before += j.text.Documents[document].Sentences()
	}
	for _, block := range text.Divide(place.size) {
		u.all = append(u.all, contexttest.Unit{Period: period, Passages: block})
	}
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
