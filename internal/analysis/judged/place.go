package judged

import "slices"

// Span is a period of a run, with the years of its documents.
type Span struct {
	Name        string
	First, Last *int32 // nil if they are undated
}

// Foreign is what is known of the time of a use that was not drawn from the corpus.
type Foreign struct {
	Grouping string
	Year     *int32
}

// Place returns the period of each use, or "": the one that its grouping names, or else the only one that holds its year.
// If that places none, their years cannot be compared with the periods', and there are as many groupings as periods,
// the groupings stand for the periods in their order, and byOrder is true.
func Place(uses []Foreign, periods []Span) (placed []string, byOrder bool) {
	var groupings []string
	byOrder = len(periods) > 0
	for _, u := range uses {
		period := u.period(periods)
		placed, groupings = append(placed, period), append(groupings, u.Grouping)
		byOrder = byOrder && period == "" && (u.Year == nil || periods[0].First == nil)
	}
	slices.Sort(groupings)
	groupings = slices.Compact(groupings)
	if !byOrder || len(groupings) != len(periods) {
		return placed, false
	}
	for i, u := range uses {
		placed[i] = periods[slices.Index(groupings, u.Grouping)].Name
	}
	return placed, true
}

func (u Foreign) period(periods []Span) string {
	var holding []string
	for _, p := range periods {
		if p.Name == u.Grouping {
			return p.Name
		}
		if u.Year != nil && p.First != nil && *u.Year >= *p.First && *u.Year <= *p.Last {
			holding = append(holding, p.Name)
		}
	}
	if len(holding) != 1 {
		return ""
	}
	return holding[0]
}
