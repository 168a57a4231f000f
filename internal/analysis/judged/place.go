package judged

import (
	"regexp"
	"slices"
)

// Span is a period of a run, with the years of its documents.
type Span struct {
	Name        string
	First, Last *int32 // nil if they are undated
}

// Slicing is how a run divides its texts.
type Slicing struct {
	Periods []Span
	By      string // the field whose values make groups; "" if there are none
}

// Placement is the period that a use was given when it was imported for a run. It holds in every run with the same periods.
type Placement struct {
	Periods []string `json:"periods"`
	Period  string   `json:"period"`
}

// Foreign is what is known of the time of a use that was not drawn from the corpus.
type Foreign struct {
	Grouping   string
	Year       *int32
	Placements []Placement
}

// ordinal matches a grouping such as a DWUG's 1 and 2, which any field may happen to have among its values.
var ordinal = regexp.MustCompile(`^\d{1,2}$`)

// Place returns the period of a use, or "": the one that it was given among the same periods, else the one that its grouping
// names, else the only one that holds its year, if the periods are spans of time and nothing else.
func (s Slicing) Place(u Foreign) string {
	names := s.names()
	for _, given := range u.Placements {
		if slices.Equal(given.Periods, names) {
			return given.Period
		}
	}
	isCoincidence := s.By != "" && s.By != "grouping" && ordinal.MatchString(u.Grouping)
	if slices.Contains(names, u.Grouping) && !isCoincidence {
		return u.Grouping
	}
	if u.Year == nil || !s.isOfTime() {
		return ""
	}
	var holding []string
	for _, p := range s.Periods {
		if *u.Year >= *p.First && *u.Year <= *p.Last {
			holding = append(holding, p.Name)
		}
	}
	if len(holding) != 1 {
		return ""
	}
	return holding[0]
}

// ByOrder lets the groupings of one data set stand for the periods in their order, and returns each one's placement. It returns nil
// if any use has a period already, if their numbers differ, or if both have dates, which would then say otherwise.
func (s Slicing) ByOrder(set []Foreign) map[string]Placement {
	var groupings []string
	isDated := false
	for _, u := range set {
		if s.Place(u) != "" {
			return nil
		}
		groupings = append(groupings, u.Grouping)
		isDated = isDated || u.Year != nil
	}
	slices.Sort(groupings)
	groupings = slices.Compact(groupings)
	names := s.names()
	if len(groupings) != len(names) || isDated && s.Periods[0].First != nil && !slices.Equal(groupings, names) {
		return nil
	}
	placements := map[string]Placement{}
	for i, grouping := range groupings {
		placements[grouping] = Placement{names, names[i]}
	}
	return placements
}

func (s Slicing) names() (names []string) {
	for _, p := range s.Periods {
		names = append(names, p.Name)
	}
	return names
}

// isOfTime reports whether the periods are dated, are no groups, and share no more than a year at their edges.
// Folders of the same years are groups too.
func (s Slicing) isOfTime() bool {
	for i, p := range s.Periods {
		overlaps := func(other Span) bool { return *other.First < *p.Last && *p.First < *other.Last }
		if p.First == nil || slices.ContainsFunc(s.Periods[:i], overlaps) {
			return false
		}
	}
	return s.By == ""
}
